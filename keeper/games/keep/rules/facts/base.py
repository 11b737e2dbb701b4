"""What all of Keep's facts share."""

from keeper.engine.facts import Event, Payload, safe


class KeepFact(Payload):
    round: int | None = None  # Set during a fight, whose number is then the fact's `ref`.


class Told(KeepFact):
    """A fact that belongs in the story."""

    in_story = True


def actor_of(event: Event) -> str:
    return safe(event.who).replace("(", "").replace(")", "")


def die_of(face: int, bonus: int) -> str:
    return f"d6{bonus:+d}={face + bonus}" if bonus else f"d6={face}"
