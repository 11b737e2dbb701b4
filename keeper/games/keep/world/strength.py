"""The Keep's strength changes only here, and every change is recorded."""

from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.alarm import pips
from keeper.games.keep.world import facts


def change(play: KeepPlay, amount: int) -> None:
    """Move the Keep's strength, unless the story has ended."""
    world, most = play.state.present_world(), play.rules.world.strength
    now = max(0, min(max(most, world.strength), world.strength + amount))
    if world.outcome or now == world.strength:
        return
    fact = facts.KeepStrength(day=world.day, change=now - world.strength, strength=now)
    world.strength = now
    text = f"The Keep {fact.change:+d}: {pips(now, max(most, now))}"
    ledger.say(play, fact, text, "good" if fact.change > 0 else "bad")
    if not now:
        world.outcome = "lost"


def gain_in_words(play: KeepPlay, amount: int) -> str:
    """Say what a gain would come to, as the Keep has a most."""
    room = play.rules.world.strength - play.state.present_world().strength
    return f"the Keep +{min(amount, room)}" if room > 0 else "the Keep can be no stronger"


def news(play: KeepPlay, text: str, faction: str = "", style: str = "notice") -> None:
    ledger.say(play, facts.News(day=play.state.present_world().day, faction=faction), text, style)
