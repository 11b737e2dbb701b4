"""RADCrawl, as the shared code sees it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, get_args

from keeper.engine import runs
from keeper.engine.commands import declared_in
from keeper.engine.errors import KeeperError
from keeper.engine.moves import Move, Step
from keeper.engine.names import fold
from keeper.engine.play import Play
from keeper.engine.tabletop import Tabletop
from keeper.engine.trials import Outcome, Trial
from keeper.engine.view import Block, Line
from keeper.gamekit import one_screen
from keeper.gamekit.run_game import BotStyles, RunGame, Setup
from keeper.games.radcrawl import bot, tabletop, taps, view
from keeper.games.radcrawl import commands as own_commands
from keeper.games.radcrawl.rules import crawl, facts
from keeper.games.radcrawl.rules.schema import Rules, Tactics
from keeper.games.radcrawl.rules.state import Crawl, Show, State

_TACTICS = get_args(Tactics)
_SIMULATE_HELP = """simulate door weighs the choice before a fight: one row for fight, one for add.
tactics= says how the bot fights: simple, careful, charge (only attack all and end) or all."""


class RadcrawlGame(RunGame[State, Rules, Crawl]):
    name = "radcrawl"
    title = "RADCrawl"
    state_type = State
    rules_type = Rules
    content = (
        *("appetites", "weapons", "heroes", "terrain", "levels"),
        *("monsters", "dangers", "modifiers", "bosses", "rewards", "advanced"),
    )
    facts = (runs, facts)
    own_commands = tuple(declared_in(own_commands))
    bot_styles = BotStyles("tactics", _TACTICS, _SIMULATE_HELP)
    setups = ("heroes", "appetite")
    start_help = """Begin a crawl with four heroes. heroes=3 is the hard mode.

    appetite= only tells the bot when to add a Challenge. steady and bold add one while the monsters
    showing are weak enough, never takes one a room, twice takes two, and always takes three.

    With advanced, wounds last the floor, damage comes from Fame and not from floors, a shoved
    monster loses an attack, and monsters flank and tunnel.
    """

    def choices(self, rules: Rules) -> Mapping[str, Sequence[str]]:
        sizes = [str(size) for size in (len(rules.heroes), len(rules.heroes) - 1) if size]
        return {"heroes": sizes, "appetite": list(rules.appetites)}

    def start(self, play: Show, setup: dict[str, str]) -> None:
        crawl.start(play, setup)

    def position(self, run: Crawl, rules: Rules) -> dict[str, Any]:
        return view.position(run, rules)

    def board(self, run: Crawl, rules: Rules) -> list[Block]:
        return view.drawn(run, rules, one_screen.ROWS - 1, keep_room=True)

    def after_move(self, play: Show) -> list[Block]:
        if not (run := self.live(play.state)) or not play.facts:
            usual = super().after_move(play)
            return one_screen.fitted(play, lambda rows: usual, view.MINOR, view.brief)
        if len(play.facts) > 1 and play.facts[-1].kind == "challenge":
            play.facts[-1].view = []  # a new room's board says the same
        board = partial(view.drawn, run, self.rules_of(run.setup, play.rules))
        return one_screen.fitted(play, board, view.MINOR, view.brief)

    def tabletop(self, run: Crawl, rules: Rules) -> Tabletop:
        return tabletop.laid_out(run, rules)

    def taps(self, run: Crawl, rules: Rules) -> Step:
        return taps.first(run, rules)

    def gauges(self, run: Crawl, rules: Rules) -> list[Line]:
        return view.gauges(run, rules)

    def legal(self, run: Crawl, rules: Rules) -> list[Move]:
        return bot.legal(run, rules)

    def choose(self, run: Crawl, rules: Rules) -> Move:
        return bot.choose(run, rules)

    def prompt(self, state: State) -> str:
        run = self.live(state)
        return f"Room {run.floor}-{run.door}" if run else ""

    def score_if_resigned(self, run: Crawl, rules: Rules) -> int:
        return crawl.fame_in_defeat(run, rules)

    def trials(self, play: Show, setup: Setup) -> list[Trial]:
        """`simulate door` weighs the choice at hand: one row for fight and one for add."""
        if "door" not in map(fold, setup.words):
            return super().trials(play, setup)
        run = self.live(play.state)
        if not run or run.room.fighting or setup.words[1:] or setup.advanced or setup.options:
            raise KeeperError(
                "simulate door works before a fight, and takes only games=, seed= and tactics=."
            )
        saved = play.state.model_dump_json()
        return [
            Trial(move.command, partial(self._branch, play.rules, saved, move.command))
            for move in self.legal(run, self.rules_of(run.setup, play.rules))
        ]

    def _branch(self, rules: Rules, saved: str, line: str, seed: str) -> Outcome:
        play = Play(State.model_validate_json(saved), rules, f"{seed} {line}")
        self.act(play, line)
        return self._trial(rules, play.state.model_dump_json(), None, seed)


GAME = RadcrawlGame()
