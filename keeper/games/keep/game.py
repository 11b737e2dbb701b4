"""Keep, as the shared code sees it."""

from collections.abc import Sequence
from typing import Any

from keeper.engine.args import Args
from keeper.engine.commands import Reply, declared_in
from keeper.engine.documents import Documents
from keeper.engine.facts import Event
from keeper.engine.phrases import shortened
from keeper.engine.trials import Trial
from keeper.engine.view import Block, Line
from keeper.gamekit.game import Addition, Game, Move
from keeper.games.keep import bot, maps, view
from keeper.games.keep.commands import (
    bestiary,
    checks,
    combat,
    conditions,
    corrections,
    exploring,
    health,
    importing,
    items,
    missions,
    odds,
    parsing,
    party,
    spells,
    treasure,
)
from keeper.games.keep.history import audit, queries, records, stats, summary, telling
from keeper.games.keep.rules import facts
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.combat.blows import POLICIES
from keeper.games.keep.rules.dungeon import sites
from keeper.games.keep.rules.party import roster
from keeper.games.keep.rules.party.roster import DEPARTED
from keeper.games.keep.rules.schema import Rules
from keeper.games.keep.rules.state import Keep, State
from keeper.store.logbook import Logbook


class KeepGame(Game[State, Rules]):
    name = "keep"
    title = "Keep"
    state_type = State
    rules_type = Rules
    content = (
        "themes",
        "weapons",
        "bestiary",
        "recruits",
        "conditions",
        "powers",
        "knacks",
        "spells",
        "items",
        "gear",
    )
    switches = ("extras",)
    facts = (facts,)
    collections = (DEPARTED, foes.OWN_MONSTERS, sites.SITES, sites.ROOMS)
    preferences = {
        "luck": {
            "ask": "keeper asks at every wound",
            "save": "Luck is spent only to keep someone standing",
            "always": "Luck is spent on every wound",
            "never": "Luck is never spent on wounds",
        }
    }
    additions = {
        "set": Addition(
            "[luck ask|save|always|never]",
            "It also chooses when Luck is spent.",
            examples=["set luck save"],
        ),
        "auto": Addition(
            "[luck=POLICY]",
            "Luck is spent only to keep someone standing, unless luck= or set luck says otherwise.",
            {"luck": POLICIES[1:]},
        ),
        "simulate": Addition(
            "[FOE ...]",
            "It plays the present fight, or one against the foes that you name.",
            {"luck": POLICIES[1:], **parsing.FOE_OPTIONS},
        ),
    }
    usual_trials = 1000
    tallies = summary.TALLIES
    episode = ("fight", "fight_end")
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
            "Party": declared_in(party, corrections, importing),
            "Fights": declared_in(combat, odds, health, conditions, spells, checks, bestiary),
            "Adventure": declared_in(missions, treasure, items, exploring),
            "Logbook": declared_in(queries, records),
        }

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
        return view.toolbar(state, rules)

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

    def summary(self, logbook: Logbook, session: int) -> list[str]:
        return summary.of_session(logbook, session)

    def stats(self, logbook: Logbook, session: int | None) -> Reply:
        return stats.of(logbook, session)

    def sheets(self, state: State, rules: Rules) -> dict[str, list[Block]]:
        return {who.name: view.card(rules, who) for who in state.party}

    def maps(self, documents: Documents) -> dict[str, list[Block]]:
        return maps.all_maps(documents)

    def place(self, state: State) -> str | None:
        return f"{state.delve.site}, room {state.delve.room}" if state.delve else None

    def players(self, state: State) -> list[str]:
        return list(state.by_name)

    def retold(self, episode: Sequence[Event]) -> str:
        return telling.fight_in_a_sentence(episode)

    def audit(self, logbook: Logbook, play: Keep) -> list[str]:
        return audit.disagreements(logbook, play.state)

    def rules_in_force(self, play: Keep) -> Rules:
        return foes.rules_in_force(play)

    def rules_changed(self, play: Keep, before: Rules) -> None:
        foes.move_into_rules(play)
        roster.follow_rules(play, before)


GAME = KeepGame()
