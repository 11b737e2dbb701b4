"""Begins a world."""

from keeper.engine.play import SilentPlay
from keeper.games.keep.model import content
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules import ledger
from keeper.games.keep.world import calendar, facts, jobs, making, rumors, schemes, secrets

_SEEDS = range(2**40)


def begin(play: KeepPlay, seed: int | None = None) -> None:
    state, found = play.state, content.of(play.documents)
    dice = SilentPlay.seeded(None, None, play.pick(_SEEDS) if seed is None else seed)
    world = state.world = making.made(dice, found, play.rules)
    state.delve = state.met = state.scene = None
    text = content.filled(dice.pick(found.lists["openings"]), villain=world.villain.known_as)
    ledger.say(play, facts.WorldBegun(day=world.day, strength=world.strength), text)
    for person in world.people:
        world.file(
            "npc",
            person.name,
            f"{person.role}; {', '.join(person.tells)}; wants the {person.wants}",
        )
    for about in "villain", "traitor":
        world.file("thread", secrets.thread_of(world, about))
    calendar.stock_market(play)
    schemes.advance(play, world.factions[0])
    rumors.hear(play)
    jobs.refill(play)
