"""Keep, as the shared code sees it."""

from collections.abc import Sequence
from typing import Any

from keeper.engine.args import Args
from keeper.engine.commands import Reply, declared_in
from keeper.engine.facts import Event
from keeper.engine.game import Game, Move, Past
from keeper.engine.phrases import shortened
from keeper.engine.shelf import Shelf
from keeper.engine.trials import Trial
from keeper.engine.view import Block, Line
from keeper.games.keep import atlas, bot, view
from keeper.games.keep.commands import (
    bestiary,
    chances,
    combat,
    corrections,
    exploring,
    harm,
    importing,
    naming,
    roster,
    venture,
)
from keeper.games.keep.history import audit, queries, stats, summary, telling
from keeper.games.keep.rules import foes, party
from keeper.games.keep.rules.blows import POLICIES
from keeper.games.keep.rules.numbers import Rules
from keeper.games.keep.rules.state import Keep, State


class KeepGame(Game[State, Rules]):
    name = "keep"
    title = "Keep"
    state_type = State
    rules_type = Rules
    content = ("weapons", "bestiary", "recruits")
    routine = ("attack", "defense")
    usual_trials = 1000
    tallies = summary.TALLIES
    episode = ("fight", "fight_end")
    told = (
        *("join", "leave", "level", "mission", "briefing", "mission_end", "visit", "loot"),
        *("wound", "cast", "dungeon", "room", "encounter", "trap", "goal"),
    )
    primer = (
        ("add Aldric fighter str+1", "add a character, or: add random"),
        ("fight goblins", "start a fight"),
        ("r", "play a round; auto plays them all"),
        ("odds", "see what it is likely to cost"),
        ("bandage all", "patch up afterward"),
        ("note The door is warm.", "write in the logbook"),
        ("mission start", "get a job; then dungeon, explore, map"),
        ("ask Is it locked?", "consult the oracle"),
        ("luck foe=goblins", "ask about the past"),
        ("undo", "take anything back"),
    )

    def __init__(self) -> None:
        self.commands = {
            "Party": declared_in(roster, corrections, importing),
            "Fights": declared_in(combat, chances, harm, bestiary),
            "Adventure": declared_in(venture, exploring),
            "Logbook": declared_in(queries),
        }
        luck = {"luck": POLICIES[1:]}
        self.more_options = {"auto": luck, "simulate": {**luck, **naming.FOE_OPTIONS}}

    def moves(self, play: Keep) -> list[Move]:
        return bot.moves(play)

    def hint(self, play: Keep) -> Move:
        return bot.hint(play)

    def auto(self, play: Keep, args: Args) -> Reply:
        return bot.auto(play, args)

    def trials(self, play: Keep, args: Args) -> list[Trial]:
        return bot.trials(play, args)

    def begin(self, rules: Rules) -> State:
        return State(bandages=rules.bandages.start)

    def status(self, state: State, rules: Rules) -> dict[str, Any]:
        return view.status_data(state, rules)

    def view(self, state: State, rules: Rules) -> list[Block]:
        return view.status_view(state, rules)

    def toolbar(self, state: State, rules: Rules) -> list[Line]:
        return view.toolbar(state)

    def prompt(self, state: State) -> str:
        if state.fight is None:
            return ""
        against = shortened(foes.roll_call(state.fight.standing), 24)
        return f"{against}, round {state.fight.round}"

    def mission(self, state: State) -> int | None:
        return state.mission.number if state.mission else None

    def next_step(self, state: State) -> str:
        if not state.party:
            return "Add someone, as in: add Aldric fighter str+1 shield, or add random"
        return "Type r to play a round." if state.fight and not state.foes_turn else ""

    def summary(self, past: Past, session: int) -> list[str]:
        return summary.of_session(past, session)

    def stats(self, past: Past, session: int | None) -> Reply:
        return stats.of(past, session)

    def sheets(self, state: State, rules: Rules) -> dict[str, list[Block]]:
        return {who.name: view.card(rules, who) for who in state.party}

    def maps(self, shelf: Shelf) -> dict[str, list[Block]]:
        return atlas.all_maps(shelf)

    def place(self, state: State) -> str | None:
        return f"{state.delve.site}, room {state.delve.room}" if state.delve else None

    def players(self, state: State) -> list[str]:
        return list(state.by_name)

    def notation(self, event: Event) -> list[str] | None:
        return telling.notation(event)

    def retold(self, episode: Sequence[Event]) -> str:
        return telling.fight_in_a_sentence(episode)

    def audit(self, past: Past, state: State) -> list[str]:
        return audit.disagreements(past, state)

    def rules_changed(self, play: Keep, before: Rules) -> None:
        party.follow_rules(play, before)


GAME = KeepGame()
