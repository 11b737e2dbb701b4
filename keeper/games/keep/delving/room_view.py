"""A room in words."""

from keeper.engine.english import capitalized, sentence
from keeper.engine.view import Block, Span, Styled, Text, aside
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules import alarm, facts, layout
from keeper.games.keep.rules.areas import Room, Site


def exits_of(site: Site, room: Room) -> str:
    exits = site.plan[site.place_of(room)].exits
    ways = [(way, exits[way]) for way in layout.STEPS if way in exits]
    onward = [way for way, place in ways if place not in site.found]
    back = [f"{way} to {site.found.index(place) + 1}" for way, place in ways if place in site.found]
    text = f"Ways on: {', '.join(onward)}." if onward else "No new way on."
    return f"{text} Back: {', '.join(back)}." if back else text


def _sights(site: Site, room: Room, is_new: bool) -> list[Styled]:
    at_goal = site.awaits_goal_in(room)
    lines = [
        (sentence(capitalized(room.detail)) if room.detail and is_new else "", ""),
        (sentence(room.wonder) if room.wonder else "", ""),
        (sentence(room.scene.text) if room.scene and not room.foes else "", ""),
        (sentence(room.trap.sign) if room.trap else "", "bad"),
        (f"This is the place: {sentence(site.goal)}" if at_goal else "", "notice"),
        (sentence(room.foes.text) if room.foes else "", "bad"),
        ("Something here is worth taking." if room.treasure and not room.foes else "", "good"),
    ]
    return [Styled(text, style) for text, style in lines if text]


def _in_three_lines(play: KeepPlay, site: Site, room: Room, is_new: bool) -> list[Block]:
    """With the extras, the exits and the treasure are in the menu that follows."""
    title = Styled(sentence(f"Room {room.number}: {room.name}"), "strong")
    sights = [each for each in _sights(site, room, is_new=False) if each.style in ("", "bad")]
    detail = f" {sentence(capitalized(room.detail))}" if room.detail and is_new else ""
    gauge = Styled(f"Alarm {alarm.pips(site.alarm, play.rules.delving.alarm)}", "notice")
    if site.awaits_goal_in(room):
        gauge = Styled(f"This is the place.  {gauge.text}", "notice")
    line: list[Span] = [Styled(f"{text}  ", style) for text, style in sights[-1:]]
    return [Text([title, detail], hang=2), Text([*line, gauge], 2)]


def in_view(play: KeepPlay, site: Site, room: Room, is_new: bool) -> list[Block]:
    if play.rules.extras:
        return _in_three_lines(play, site, room, is_new)
    view: list[Block] = [Text(Styled(f"Room {room.number}: {room.name}", "strong"), hang=2)]
    view += [Text(sight, 2) for sight in _sights(site, room, is_new)]
    hint = " Type fight, or reaction." if room.foes else " Type loot." if room.treasure else ""
    return [*view, aside(exits_of(site, room) + hint, 2)]


def record(play: KeepPlay, site: Site, room: Room, is_new: bool) -> None:
    if not play.telling:
        return
    title, sights = sentence(f"Room {room.number}: {room.name}"), _sights(site, room, is_new)
    seen = [title, *(text for text, style in sights if style in ("", "bad"))]
    told = " ".join(seen) if is_new else ""
    play.record(
        facts.RoomEntered(number=room.number, name=room.name, cleared=not room.foes, told=told),
        " ".join([title, *(sight.text for sight in sights)]),
        view=in_view(play, site, room, is_new),
    )
