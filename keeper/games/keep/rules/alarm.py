"""What a dungeon notices of the party, which is its alarm, and what the party learns of it."""

from itertools import pairwise

from keeper.engine.english import listed
from keeper.games.keep.model import content
from keeper.games.keep.model.effects import Effect
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules import areas, facts, layout, ledger


def is_listening(play: KeepPlay) -> bool:
    return play.rules.extras and play.state.delve is not None


def pips(alarm: int, size: int) -> str:
    return "●" * alarm + "○" * (size - alarm) if size <= 12 else f"{alarm}/{size}"


def change(play: KeepPlay, amount: int, why: str = "") -> None:
    """Move the alarm. With no reason, that shows only in the room's lines and on the toolbar."""
    if not (delve := play.state.delve) or not play.rules.extras:
        return
    site, size = areas.site_named(play.documents, delve.site), play.rules.delving.alarm
    if (now := max(0, min(size, site.alarm + amount))) == site.alarm:
        return
    site.alarm = delve.alarm = now
    areas.save_site(play, site)
    text = f"{why} Alarm {pips(now, size)}".strip()
    view = [ledger.line(play, text, "notice")] if why else []
    ledger.say(play, facts.Alarm(alarm=now, size=size), text, view=view)


def is_wary(play: KeepPlay) -> bool:
    delve = play.state.delve
    return delve is not None and (delve.alarm or 0) >= play.rules.delving.wary_at


def note_tactic(play: KeepPlay, tactic: str) -> None:
    """Note a tactic, which the dwellers may be ready for next time."""
    if (delve := play.state.delve) and play.rules.extras:
        site = areas.site_named(play.documents, delve.site)
        site.tactics.append(tactic)
        areas.save_site(play, site)


def reveal(play: KeepPlay) -> None:
    """Make all the hints true, and tell the party the way to the goal."""
    if not is_listening(play):
        return
    site, room = areas.here(play)
    hints = content.of(play.documents).hints
    for place, holds in enumerate(site.holds):
        if site.seems[place] != holds:
            site.seems[place], site.hints[place] = holds, play.pick(hints[holds])
    areas.save_site(play, site)
    start = site.place_of(room)
    route = layout.routes(site.plan, start, range(len(site.plan)))[site.goal_at]
    ways = [
        next(way for way, there in site.plan[here].exits.items() if there == onward)
        for here, onward in pairwise(route)
    ]
    text = f"The heart of the place lies {listed(ways, 'then')}." if ways and not site.done else ""
    ledger.say(play, facts.Quiet(), f"{text} No exit will mislead you now.".strip(), "good")


def would_matter(play: KeepPlay, effect: Effect) -> bool:
    if not is_listening(play) or play.state.delve is None:
        return False
    return (effect.reveal and not play.state.fight) or (
        effect.alarm < 0 and bool(play.state.delve.alarm)
    )


def apply(play: KeepPlay, effect: Effect) -> None:
    if effect.alarm:
        change(play, effect.alarm, "It grows quieter." if effect.alarm < 0 else "That was heard.")
    if effect.reveal and not play.state.fight:
        reveal(play)
