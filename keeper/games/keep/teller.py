"""What Keep records, and how it tells of the past."""

import json
from collections.abc import Sequence

from keeper.engine.commands import Reply
from keeper.engine.facts import Event
from keeper.engine.view import Block
from keeper.gamekit.game import Teller
from keeper.games.keep.delving import no_repeats, room_view
from keeper.games.keep.history import hauls, ledgers, stats, summary
from keeper.games.keep.model.content import ADDITIONS
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import KeepPlay, State
from keeper.games.keep.module import facts as module_facts
from keeper.games.keep.module import maps, progress, shelf
from keeper.games.keep.rules import areas, facts, hearsay
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.party.roster import DEPARTED
from keeper.games.keep.views.party import card
from keeper.games.keep.views.position import pack_summary
from keeper.games.keep.world import facts as world_facts
from keeper.games.keep.world import world_view
from keeper.store.logbook import Logbook

_ROUTE = """SELECT json_extract(data, '$.hexes') FROM log WHERE kind = 'journey'
    AND id > (SELECT max(id) FROM log WHERE kind = 'world')"""


class KeepTeller(Teller[State, Rules]):
    facts = (facts, world_facts, module_facts)
    hauled = ("gold", "item", "loot", "leave")
    remembered_at_places = "fight_end"
    status_after = {
        **dict.fromkeys(("won", "routed", "surrendered", "captured"), "cleared"),
        **dict.fromkeys(("fled", "lost"), "held"),
    }
    home = ("visit", "the Keep")
    fates = ("join", "leave", "fight_end", "prisoner")
    collections = (
        DEPARTED,
        foes.OWN_MONSTERS,
        areas.SITES,
        areas.ROOMS,
        no_repeats.DRAWN,
        ADDITIONS,
        *(shelf.BOOKS, shelf.PICTURES, progress.OPENED, progress.VISITED, maps.FOGS),
        hearsay.RUMORS,
    )

    tallies = summary.TALLIES

    episode = ("fight", "fight_end")

    def remark_after(self, ended: Event) -> str:
        return "the foes ran off" if summary.outcome_of(ended) == "routed" else ""

    def summary(self, logbook: Logbook, session: int) -> list[str]:
        return summary.of_session(logbook, session)

    def stats(self, logbook: Logbook, session: int | None) -> Reply:
        return stats.of(logbook, session)

    def sheets(self, state: State, rules: Rules) -> dict[str, list[Block]]:
        return {who.name: card(rules, who) for who in state.party}

    def maps(self, play: KeepPlay, logbook: Logbook) -> dict[str, list[Block]]:
        drawn = room_view.all_maps(play.documents)
        if world := play.state.world:
            route = [json.loads(text) for text in logbook.column(_ROUTE)]
            land: list[Block] = [world_view.drawn(world, route), *world_view.factions(world)]
            return {"The Borderlands": land} | drawn
        return drawn

    def recap(self, logbook: Logbook, session: int) -> list[str]:
        return summary.recap(logbook, session)

    def reminders(self, state: State) -> dict[str, str]:
        return {"Pack": pack_summary(state)} if state.pack else {}

    def record_of(self, play: KeepPlay, logbook: Logbook, who: str, session: int | None) -> Reply:
        return stats.record_of(play, logbook, who, session)

    def haul(self, logbook: Logbook, facts: Sequence[int]) -> Reply:
        return hauls.of(logbook, facts)

    def closing(self, state: State, rules: Rules) -> str:
        return summary.party_in_a_sentence(state)

    def fallen(self, play: KeepPlay, logbook: Logbook) -> dict[str, list[Block]]:
        return stats.fallen(play, logbook)

    def retold(self, episode: Sequence[Event]) -> str:
        return summary.fight_in_a_sentence(episode)

    def audit(self, logbook: Logbook, play: KeepPlay) -> list[str]:
        return ledgers.disagreements(logbook, play.state)
