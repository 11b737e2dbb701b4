"""The hex dungeon, as the shared code sees it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, get_args

from keeper.engine import runs
from keeper.engine.commands import declared_in
from keeper.engine.moves import Move, Step
from keeper.engine.tabletop import Tabletop
from keeper.engine.view import Block, Line
from keeper.gamekit import one_screen
from keeper.gamekit.run_game import BotStyles, RunGame
from keeper.games.hexdungeon import bot, tabletop, taps, view
from keeper.games.hexdungeon import commands as turn_commands
from keeper.games.hexdungeon.rules import facts, spoils, turns
from keeper.games.hexdungeon.rules.schema import Leaving, Rules
from keeper.games.hexdungeon.rules.state import Delve, State, Table

_SIMULATE_HELP = """leave= says when the bot heads for End: soon (at once), trophy (once that would
win), judge (when hurt or out of bosses, and three or four heroes after one boss), last (when
nothing is left) or all."""


class HexDungeon(RunGame[State, Rules, Delve]):
    name = "hexdungeon"
    title = "Hex dungeon"
    state_type = State
    rules_type = Rules
    content = ("difficulty", "bosses", "traits", "loot", "vaults", "advanced")
    facts = (runs, facts)
    own_commands = (*turn_commands.STEPS, *declared_in(turn_commands))
    bot_styles = BotStyles("leave", get_args(Leaving), _SIMULATE_HELP)
    setups = ("difficulty", "heroes", "tiles")
    start_help = """Begin a run. Alone, it is one hero on normal, and keeper lays the tiles.

    The difficulty is easy, normal or hard. There can be 1 to 4 heroes. With tiles=manual you choose
    where each drawn tile goes. The words alone will do, as in: start hard 2 manual

    With advanced, End turns up early and the bosses come after it. To win, slay one and get every
    hero out. Each further boss adds to the score but is stronger, and the dead lose their wealth.
    """

    def choices(self, rules: Rules) -> Mapping[str, Sequence[str]]:
        heroes = [str(count + 1) for count in range(len(rules.hero.names))]
        return {"difficulty": list(rules.difficulty), "heroes": heroes, "tiles": ["auto", "manual"]}

    def start(self, play: Table, setup: dict[str, str]) -> None:
        turns.start(play, setup)

    def position(self, run: Delve, rules: Rules) -> dict[str, Any]:
        return view.position(run, rules)

    def board(self, run: Delve, rules: Rules) -> list[Block]:
        return view.drawn(run, rules, one_screen.ROWS - 1)

    def after_move(self, play: Table) -> list[Block]:
        if not (run := self.live(play.state)) or not play.facts:
            usual = super().after_move(play)
            return one_screen.fitted(play, lambda rows: usual, view.MINOR)
        if any(fact.kind == "run" for fact in play.facts):
            for fact in play.facts:
                if fact.kind == "sighting":
                    fact.view = []  # the first map says the same, and needs room for its legend
        board = partial(view.drawn, run, self.rules_of(run.setup, play.rules))
        return one_screen.fitted(play, board, view.MINOR)

    def tabletop(self, run: Delve, rules: Rules) -> Tabletop:
        return tabletop.laid_out(run, rules)

    def taps(self, run: Delve, rules: Rules) -> Step:
        return taps.first(run, rules)

    def gauges(self, run: Delve, rules: Rules) -> list[Line]:
        return view.gauges(run, rules)

    def legal(self, run: Delve, rules: Rules) -> list[Move]:
        return bot.legal(run, rules)

    def choose(self, run: Delve, rules: Rules) -> Move:
        return bot.choose(run, rules)

    def prompt(self, state: State) -> str:
        return run.hero.name if (run := self.live(state)) else ""

    def score_if_resigned(self, run: Delve, rules: Rules) -> int:
        return spoils.score_if_resigned(run, rules)


GAME = HexDungeon()
