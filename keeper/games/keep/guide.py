"""What can be done in Keep, and what follows from it."""

from collections.abc import Set

from keeper.engine.english import sentence
from keeper.engine.moves import Move
from keeper.engine.view import Block, Map, Text, heading
from keeper.gamekit.context import Context
from keeper.gamekit.game import Guide
from keeper.games.keep import advice, aftermath, menus, slots
from keeper.games.keep.delving import maps, room_view
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import KeepPlay, State
from keeper.games.keep.rules import areas
from keeper.games.keep.world import epilogue, land, world_view
from keeper.games.keep.world.facts import Epilogue
from keeper.journal import trackers


class KeepGuide(Guide[State, Rules]):
    def takes_numbers(self, play: KeepPlay) -> bool:
        return play.rules.extras

    def after_command(self, play: KeepPlay) -> None:
        aftermath.play_out(play)
        if world := play.state.world:
            for each in world.to_file:
                trackers.file(play, each.kind, each.name, each.news, each.open)
            world.to_file = []
            if world.outcome and not world.epilogue_told and isinstance(play, Context):
                epilogue.tell(play, world)

    def after_move(self, play: KeepPlay) -> list[Block]:
        if any(isinstance(fact.payload, Epilogue) for fact in play.facts):
            return []
        is_asking = play.state.wound or play.state.foes_turn
        return menus.shown(play) if menus.has_a_menu(play) and not is_asking else []

    def moves(self, play: KeepPlay) -> list[Move]:
        return advice.moves(play)

    def hint(self, play: KeepPlay) -> Move:
        return advice.hint(play)

    def present_map(self, play: KeepPlay) -> Map | None:
        if (delve := play.state.delve) is None:
            return world_view.drawn(play.state.world) if play.state.world else None
        site = areas.site_named(play.documents, delve.site)
        return maps.plan_of(site, areas.rooms_of(play.documents, site), delve.room)

    def look(self, play: KeepPlay) -> list[Block]:
        state, seen = play.state, list[Block]()
        if state.delve:
            seen = room_view.in_view(play, *areas.here(play), is_new=True)
        elif state.world:
            waiting = state.scene or (state.met if state.world.standoff else None)
            seen = [heading(f"Day {state.world.day}: {land.where(state.world)}.")]
            seen += [Text(sentence(waiting.text))] if waiting else []
        return [*seen, *self.after_move(play)]

    def situations(self, state: State) -> Set[str]:
        return slots.situations(state)

    def fits(self, play: KeepPlay, slot: str, text: str) -> bool:
        return slots.fits(play, slot, text)
