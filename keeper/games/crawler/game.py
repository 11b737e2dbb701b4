"""The crawler, as the shared code sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from keeper.engine import runs
from keeper.engine.commands import declared_in
from keeper.engine.view import Block, Line
from keeper.gamekit.game import Move
from keeper.gamekit.run_game import RunGame
from keeper.games.crawler import view
from keeper.games.crawler.bot import choosing
from keeper.games.crawler.commands import cards, turn
from keeper.games.crawler.rules import facts, rooms
from keeper.games.crawler.rules.schema import Rules
from keeper.games.crawler.rules.state import Crawl, Crawler, State


class CrawlerGame(RunGame[State, Rules, Crawl]):
    name = "crawler"
    title = "Dungeon crawler"
    state_type = State
    rules_type = Rules
    content = ("modes", "classes", "weapons", "cards", "bosses", "treasures", "advanced")
    facts = (runs, facts)
    numbered_moves = True
    own_commands = tuple(declared_in(turn, cards))
    setups = ("class", "mode")
    start_help = """Begin a crawl. Alone, it is a fighter on easy.

    The classes are fighter, magic-user and rake. The modes are beginner, easy, normal, hard and
    monster. The words alone will do, as in: start rake hard
    """
    primer = (
        ("start", "begin; or: start rake normal"),
        ("1", "play a move from the list by its number"),
        ("place 5:1a 2+2:1d", "or place the dice your own way"),
        ("card", "read your weapons, spells and items"),
        ("hint", "ask the bot; auto lets it play"),
    )

    def choices(self, rules: Rules) -> Mapping[str, Sequence[str]]:
        return {"class": list(rules.classes), "mode": list(rules.modes)}

    def start(self, play: Crawler, setup: dict[str, str]) -> None:
        rooms.start(play, setup)

    def position(self, run: Crawl, rules: Rules) -> dict[str, Any]:
        return view.position(run, rules)

    def board(self, run: Crawl, rules: Rules) -> list[Block]:
        return view.board(run, rules, [] if run.outcome else self.legal(run, rules))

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
