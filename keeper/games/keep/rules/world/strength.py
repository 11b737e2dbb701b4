"""The Keep's strength changes only here, and every change is recorded."""

from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.dungeon.senses import pips
from keeper.games.keep.rules.state import Keep


def change(play: Keep, amount: int) -> None:
    """Once the story has ended, it stands."""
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


def news(play: Keep, text: str, faction: str = "", style: str = "luck") -> None:
    ledger.say(play, facts.News(day=play.state.present_world().day, faction=faction), text, style)
