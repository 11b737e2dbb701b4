"""Keep, as the shared code sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from keeper.engine.commands import Command
from keeper.engine.english import shortened
from keeper.engine.view import Block, Card, Line
from keeper.gamekit.game import Game, Guide, Teller
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import KeepPlay, State
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.views import cards, position
from keeper.games.keep.world import land


class KeepGame(Game[State, Rules]):
    name = "keep"
    title = "Keep"
    state_type = State
    rules_type = Rules
    content = (
        *("themes", "weapons", "bestiary", "recruits", "conditions", "powers"),
        *("knacks", "spells", "items", "gear", "delving", "world", "marks"),
    )
    switches = ("extras", "scars")
    preferences = {
        "luck": {
            "ask": "keeper asks at every wound",
            "save": "Luck is spent only to keep someone standing",
            "always": "Luck is spent on every wound",
            "never": "Luck is never spent on wounds",
        }
    }

    @cached_property
    def commands(self) -> Mapping[str, Sequence[Command]]:
        from keeper.games.keep.commands.catalog import GROUPS
        from keeper.games.keep.simulation import simulate

        return {**GROUPS, "Bot": [simulate]}

    @cached_property
    def guide(self) -> Guide[State, Rules]:
        from keeper.games.keep.guide import KeepGuide

        return KeepGuide()

    @cached_property
    def teller(self) -> Teller[State, Rules]:
        from keeper.games.keep.teller import KeepTeller

        return KeepTeller()

    def begin(self, rules: Rules) -> State:
        return State(bandages=rules.bandages.start)

    def status(self, state: State, rules: Rules) -> dict[str, Any]:
        return position.status_data(state, rules)

    def view(self, state: State, rules: Rules) -> list[Block]:
        return position.status_view(state, rules)

    def toolbar(self, state: State, rules: Rules) -> list[Line]:
        return position.toolbar(state, rules)

    def cards(self, state: State, rules: Rules) -> list[Card]:
        return cards.cards(state, rules)

    def prompt(self, state: State) -> str:
        if state.fight is None:
            return state.module.prompt if state.module else ""
        against = shortened(foes.roll_call(state.fight.standing), 24)
        return f"{against}, round {state.fight.round}"

    def mission(self, state: State) -> int | None:
        return state.mission.number if state.mission else None

    def next_step(self, state: State) -> str:
        if not state.party:
            return "Add someone, as in: add Aldric fighter str+1 shield, or add random"
        if state.module and not state.fight:
            return "Type look for your choices, and module for how much you have seen."
        if state.world and not state.fight:
            return "Type look for your choices, and world for how things stand."
        return "Type r to play a round." if state.fight and not state.foes_turn else ""

    def place(self, state: State) -> str | None:
        if state.delve:
            return f"{state.delve.site}, room {state.delve.room}"
        if state.module and state.module.at:
            return state.module.place
        return land.where(state.world) if state.world else None

    def players(self, state: State) -> list[str]:
        return list(state.by_name)

    def rules_in_force(self, play: KeepPlay) -> Rules:
        return foes.rules_in_force(play)

    def rules_changed(self, play: KeepPlay, before: Rules) -> None:
        from keeper.games.keep.delving import kinds
        from keeper.games.keep.rules.party import roster

        kinds.check_contents(play.rules)
        foes.move_into_rules(play)
        roster.follow_rules(play, before)


GAME = KeepGame()
