"""Keep, as the shared code sees it."""

import json
from collections.abc import Sequence, Set
from typing import Any

from keeper.engine.args import Args
from keeper.engine.commands import Reply, declared_in
from keeper.engine.facts import Event
from keeper.engine.phrases import sentence, shortened
from keeper.engine.trials import Trial
from keeper.engine.view import Block, Line, Map, Text, heading
from keeper.gamekit.context import Context
from keeper.gamekit.game import Addition, Game, Move
from keeper.games.keep import land_view, maps, phrases, view
from keeper.games.keep.bots import campaigns, plain
from keeper.games.keep.bots.players import PLAYERS
from keeper.games.keep.commands import (
    parsing,
)
from keeper.games.keep.commands.catalog import GROUPS
from keeper.games.keep.history import (
    audit,
    epilogue,
    people,
    queries,
    records,
    stats,
    summary,
    telling,
)
from keeper.games.keep.history import world as world_queries
from keeper.games.keep.menus import present
from keeper.games.keep.rules import aftermath, facts
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.combat.blows import POLICIES
from keeper.games.keep.rules.content import ADDITIONS
from keeper.games.keep.rules.dungeon import describing, drawing, sites
from keeper.games.keep.rules.party import roster
from keeper.games.keep.rules.party.roster import DEPARTED
from keeper.games.keep.rules.schema import Rules
from keeper.games.keep.rules.state import Keep, State
from keeper.games.keep.rules.world import journeys
from keeper.journal import trackers
from keeper.store.logbook import Logbook

_ROUTE = """SELECT json_extract(data, '$.hexes') FROM log WHERE kind = 'journey'
    AND id > (SELECT max(id) FROM log WHERE kind = 'world')"""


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
        "delving",
        "world",
    )
    switches = ("extras",)
    facts = (facts,)
    collections = (
        DEPARTED,
        foes.OWN_MONSTERS,
        sites.SITES,
        sites.ROOMS,
        drawing.DRAWN,
        ADDITIONS,
    )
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
            "[FOE ...|world] [bot=]",
            "It plays the present fight, or one against the foes that you name. simulate world "
            "plays whole campaigns in new worlds, with a careful, careless or timid bot.",
            {"luck": POLICIES[1:], "bot": tuple(PLAYERS), **parsing.FOE_OPTIONS},
        ),
    }
    usual_trials = 1000
    tallies = summary.TALLIES
    episode = ("fight", "fight_end")
    primer = (
        ("add Aldric fighter str+1", "add a character, or: add random"),
        ("fight goblins", "start a fight; then r plays a round"),
        ("world new", "let keeper run a whole campaign"),
    )

    def __init__(self) -> None:
        self.commands = {
            **GROUPS,
            "World": [*GROUPS["World"], *declared_in(world_queries)],
            "Logbook": declared_in(queries, records),
        }

    def takes_numbers(self, play: Keep) -> bool:
        return play.rules.extras

    def trials_for(self, args: Args) -> int:
        return (
            campaigns.USUAL_GAMES
            if any(t.means("world") for t in args.tokens)
            else self.usual_trials
        )

    def after_command(self, play: Keep) -> None:
        aftermath.play_out(play)
        if world := play.state.world:
            for each in world.to_file:
                trackers.file(play, each.kind, each.name, each.news, each.open)
            world.to_file = []
            if world.outcome and not world.epilogue_told and isinstance(play, Context):
                epilogue.tell(play, world)

    def after_move(self, play: Keep) -> list[Block]:
        if any(isinstance(fact.payload, facts.Epilogue) for fact in play.facts):
            return []
        is_asking = play.state.wound or play.state.foes_turn
        return present.shown(play) if present.has_a_menu(play) and not is_asking else []

    def moves(self, play: Keep) -> list[Move]:
        return plain.moves(play)

    def hint(self, play: Keep) -> Move:
        return plain.hint(play)

    def auto(self, play: Keep, args: Args) -> Reply:
        return plain.auto(play, args)

    def trials(self, play: Keep, args: Args) -> list[Trial]:
        return plain.trials(play, args)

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
        if state.world and not state.fight:
            return "Type look for your choices, and world for how things stand."
        return "Type r to play a round." if state.fight and not state.foes_turn else ""

    def summary(self, logbook: Logbook, session: int) -> list[str]:
        return summary.of_session(logbook, session)

    def stats(self, logbook: Logbook, session: int | None) -> Reply:
        return stats.of(logbook, session)

    def sheets(self, state: State, rules: Rules) -> dict[str, list[Block]]:
        return {who.name: view.card(rules, who) for who in state.party}

    def maps(self, play: Keep) -> dict[str, list[Block]]:
        drawn = maps.all_maps(play.documents)
        if (world := play.state.world) and isinstance(play, Context):
            route = [json.loads(text) for text in play.logbook.column(_ROUTE)]
            land: list[Block] = [land_view.drawn(world, route), *land_view.factions(world)]
            return {"The Borderlands": land} | drawn
        return drawn

    def present_map(self, play: Keep) -> Map | None:
        if (delve := play.state.delve) is None:
            return land_view.drawn(play.state.world) if play.state.world else None
        site = sites.site_named(play.documents, delve.site)
        return maps.plan_of(site, sites.rooms_of(play.documents, site), delve.room)

    def look(self, play: Keep) -> list[Block]:
        state, seen = play.state, list[Block]()
        if state.delve:
            seen = describing.in_view(play, *sites.here(play), is_new=True)
        elif state.world:
            waiting = state.scene or (state.met if state.world.standoff else None)
            seen = [heading(f"Day {state.world.day}: {journeys.where(state.world)}.")]
            seen += [Text(sentence(waiting.text))] if waiting else []
        return [*seen, *self.after_move(play)]

    def recap(self, logbook: Logbook, session: int) -> list[str]:
        return summary.recap(logbook, session)

    def reminders(self, state: State) -> dict[str, str]:
        return {"Pack": view.in_the_pack(state)} if state.pack else {}

    def record_of(self, play: Keep, logbook: Logbook, who: str, session: int | None) -> Reply:
        return people.record_of(play, logbook, who, session)

    def fallen(self, play: Keep, logbook: Logbook) -> dict[str, list[Block]]:
        return people.fallen(play, logbook)

    def situations(self, state: State) -> Set[str]:
        return phrases.situations(state)

    def fits(self, play: Keep, slot: str, text: str) -> bool:
        return phrases.fits(play, slot, text)

    def place(self, state: State) -> str | None:
        if state.delve:
            return f"{state.delve.site}, room {state.delve.room}"
        return journeys.where(state.world) if state.world else None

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
