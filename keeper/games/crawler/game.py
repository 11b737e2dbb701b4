"""The crawler, as the shared code sees it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from keeper.engine import runs
from keeper.engine.commands import declared_in
from keeper.engine.moves import Move, Step
from keeper.engine.tabletop import Tabletop
from keeper.engine.view import Block, Line
from keeper.gamekit import one_screen, paragraphs
from keeper.gamekit.run_game import RunGame
from keeper.games.crawler import tabletop, taps, view
from keeper.games.crawler.bot import choosing
from keeper.games.crawler.commands import cards, turn
from keeper.games.crawler.rules import facts, rooms
from keeper.games.crawler.rules.schema import Rules
from keeper.games.crawler.rules.state import Crawl, Crawler, State
from keeper.games.crawler.view import position

_OPENERS = facts.Room.kind, facts.Throw.kind, runs.RunEnded.kind
_MINOR = facts.Throw.kind, facts.Cover.kind, facts.Focus.kind


class CrawlerGame(RunGame[State, Rules, Crawl]):
    name = "crawler"
    title = "Dungeon crawler"
    state_type = State
    rules_type = Rules
    content = ("modes", "classes", "weapons", "cards", "bosses", "treasures", "advanced")
    facts = (runs, facts)
    numbered_moves = True
    own_commands = (*declared_in(turn), cards.card)
    plain_commands = (cards.export,)
    setups = ("class", "mode")
    start_help = """Begin a crawl. Alone, it is a fighter on easy.

    The classes are fighter, magic-user and rake. The modes are beginner, easy, normal, hard and
    monster. The words alone will do, as in: start rake hard

    With advanced, you know the boss from the start, and each mode is harder than the last.
    """

    def choices(self, rules: Rules) -> Mapping[str, Sequence[str]]:
        return {"class": list(rules.classes), "mode": list(rules.modes)}

    def start(self, play: Crawler, setup: dict[str, str]) -> None:
        rooms.start(play, setup)

    def position(self, run: Crawl, rules: Rules) -> dict[str, Any]:
        return position(run, rules)

    def board(self, run: Crawl, rules: Rules) -> list[Block]:
        moves = [] if run.outcome else self.legal(run, rules)
        return view.board(run, rules, moves, one_screen.ROWS - 1)

    def after_move(self, play: Crawler) -> list[Block]:
        if not (run := self.live(play.state)):
            paragraphs.make_room(play, ending := super().after_move(play), _OPENERS)
            return ending
        rules = self.rules_of(run.setup, play.rules)
        board = partial(view.board, run, rules, self.legal(run, rules))
        paragraphs.make_room(play, board(one_screen.ROWS), _OPENERS)
        return one_screen.fitted(play, board, _MINOR)

    def tabletop(self, run: Crawl, rules: Rules) -> Tabletop:
        return tabletop.laid_out(run, rules)

    def taps(self, run: Crawl, rules: Rules) -> Step:
        return taps.first(run, rules)

    def gauges(self, run: Crawl, rules: Rules) -> list[Line]:
        return view.gauges(run, rules)

    def legal(self, run: Crawl, rules: Rules) -> list[Move]:
        return choosing.legal(run, rules)

    def choose(self, run: Crawl, rules: Rules) -> Move:
        return choosing.choose(run, rules)

    def prompt(self, state: State) -> str:
        return f"Room {run.at + 1}" if (run := self.live(state)) else ""

    def score_if_resigned(self, run: Crawl, rules: Rules) -> int:
        return rooms.score(run, rules, won=False)


GAME = CrawlerGame()
