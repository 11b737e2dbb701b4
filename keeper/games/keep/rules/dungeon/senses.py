"""What a dungeon notices of the party, which is its alarm, and what the party learns of it."""

from itertools import pairwise

from keeper.engine.phrases import listed
from keeper.games.keep.rules import content, facts, ledger
from keeper.games.keep.rules.dungeon import layout, sites
from keeper.games.keep.rules.effects.schema import Effect
from keeper.games.keep.rules.state import Keep


def is_listening(play: Keep) -> bool:
    return play.rules.extras and play.state.delve is not None


def pips(alarm: int, size: int) -> str:
    return "●" * alarm + "○" * (size - alarm) if size <= 12 else f"{alarm}/{size}"


def alarm(play: Keep, change: int, why: str = "") -> None:
    """With no reason given, it shows only in the room's own lines and on the toolbar."""
    if not (delve := play.state.delve) or not play.rules.extras:
        return
    site, size = sites.site_named(play.documents, delve.site), play.rules.delving.alarm
    if (now := max(0, min(size, site.alarm + change))) == site.alarm:
        return
    site.alarm = delve.alarm = now
    sites.keep_site(play, site)
    text = f"{why} Alarm {pips(now, size)}".strip()
    view = [ledger.line(play, text, "luck")] if why else []
    ledger.say(play, facts.Alarm(alarm=now, size=size), text, view=view)


def is_wary(play: Keep) -> bool:
    delve = play.state.delve
    return delve is not None and (delve.alarm or 0) >= play.rules.delving.wary_at


def notice(play: Keep, tactic: str) -> None:
    """The dwellers remember it, and may be ready for it next time."""
    if (delve := play.state.delve) and play.rules.extras:
        site = sites.site_named(play.documents, delve.site)
        site.tactics.append(tactic)
        sites.keep_site(play, site)


def reveal(play: Keep) -> None:
    """The hints all come true, and the party learns the way to the goal."""
    if not is_listening(play):
        return
    site, room = sites.here(play)
    hints = content.of(play.documents).hints
    for place, holds in enumerate(site.holds):
        if site.seems[place] != holds:
            site.seems[place], site.hints[place] = holds, play.pick(hints[holds])
    sites.keep_site(play, site)
    start = site.found[room.number - 1]
    route = layout.routes(site.plan, start, range(len(site.plan)))[site.goal_at]
    ways = [
        next(way for way, there in site.plan[here].exits.items() if there == onward)
        for here, onward in pairwise(route)
    ]
    text = f"The heart of the place lies {listed(ways, 'then')}." if ways and not site.done else ""
    ledger.say(play, facts.Quiet(), f"{text} No exit will mislead you now.".strip(), "good")


def would_matter(play: Keep, effect: Effect) -> bool:
    if not is_listening(play) or play.state.delve is None:
        return False
    return (effect.reveal and not play.state.fight) or (
        effect.alarm < 0 and bool(play.state.delve.alarm)
    )


def apply(play: Keep, effect: Effect) -> None:
    if effect.alarm:
        alarm(play, effect.alarm, "It grows quieter." if effect.alarm < 0 else "That was heard.")
    if effect.reveal and not play.state.fight:
        reveal(play)
