"""Dungeon Dive, as the shared code sees it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from keeper.engine import runs
from keeper.engine.commands import Reply, declared_in
from keeper.engine.english import listed
from keeper.engine.moves import Move, Step
from keeper.engine.runs import under_way
from keeper.engine.tabletop import Tabletop
from keeper.engine.view import Block, Line
from keeper.gamekit import one_screen, paragraphs
from keeper.gamekit.run_game import RunGame
from keeper.games.dive import tabletop, taps, view
from keeper.games.dive.bot import choosing
from keeper.games.dive.commands import deeds, preparing, shared
from keeper.games.dive.rules import facts, mustering
from keeper.games.dive.rules.schema import FILES, Rules
from keeper.games.dive.rules.state import SIDES, Dive, Match, State

_OPENERS = facts.Turn.kind, runs.RunEnded.kind
_MINOR = facts.Deploy.kind, facts.Draft.kind, facts.Wall.kind


class DiveGame(RunGame[State, Rules, Match]):
    name = "dive"
    title = "Dungeon Dive"
    state_type = State
    rules_type = Rules
    content = ("species", "weapons", "teams", "advanced")
    facts = (runs, facts)
    own_commands = tuple(declared_in(deeds, preparing))
    setups = ("bot", "team", "foe", "deploy")
    start_help = """Begin a match as White. Alone, it is the Wardens against the fair bot.

    bot= is easy, fair, hard, or none for two people. team= and foe= are a name from teams, random,
    or draft to pick each character. deploy=choose lets you place your own.

    With advanced, an attack can follow an ability, and the hard bot drafts a team against yours.
    """

    def choices(self, rules: Rules) -> Mapping[str, Sequence[str]]:
        teams = [*rules.teams, "random", "draft"]
        bots, deploying = (*choosing.LEVELS, "none"), ("usual", "choose")
        return {"bot": bots, "team": teams, "foe": ["any", *teams], "deploy": deploying}

    def start(self, play: Dive, setup: dict[str, str]) -> None:
        mustering.start(play, setup)
        shared.go_on(play, under_way(play.state.run))

    def position(self, run: Match, rules: Rules) -> dict[str, Any]:
        return view.position(run)

    def board(self, run: Match, rules: Rules) -> list[Block]:
        return view.drawn(run, rules, one_screen.ROWS - 1)

    def after_move(self, play: Dive) -> list[Block]:
        if not (run := self.live(play.state)):
            paragraphs.make_room(play, ending := super().after_move(play), _OPENERS)
            return ending
        board = partial(view.drawn, run, self.rules_of(run.setup, play.rules))
        paragraphs.make_room(play, board(one_screen.ROWS), _OPENERS)
        return one_screen.fitted(play, board, _MINOR)

    def tabletop(self, run: Match, rules: Rules) -> Tabletop:
        return tabletop.laid_out(run, rules)

    def taps(self, run: Match, rules: Rules) -> Step:
        return taps.first(run, rules, self.choose(run, rules))

    def gauges(self, run: Match, rules: Rules) -> list[Line]:
        return view.gauges(run)

    def prompt(self, state: State) -> str:
        return SIDES[run.side] if (run := self.live(state)) else ""

    def legal(self, run: Match, rules: Rules) -> list[Move]:
        if run.phase == "deploy":
            files = rules.match.usual_files
            usual = f"{files[0]} to {files[-1]}" if files in FILES else listed(files)
            return [Move("deploy", "deploy", f"on files {usual}")]
        if run.phase == "draft":
            first = mustering.drafted(rules, run, run.side, lambda names: names[0])
            return [
                Move("pick", "pick random", "fills the team"),
                Move("pick", f"pick {' '.join(first)}".strip()),
            ]
        found = choosing.sensible(run, rules)
        moves = [
            shared.as_move(action, f"worth about {score:.0f} HP" if score >= 1 else "")
            for score, action in found
        ]
        if run.acting and found and found[0].score < 0:
            return [Move("pass", "pass"), *moves]
        return [*moves, Move("pass", "pass")]

    def choose(self, run: Match, rules: Rules) -> Move:
        return self.legal(run, rules)[0]

    def auto(self, play: Dive, turns: int | None = None) -> Reply:
        run = under_way(play.state.run)
        run.on_autopilot = True
        reply = super().auto(play, turns)
        run.on_autopilot = False
        return reply


GAME = DiveGame()
