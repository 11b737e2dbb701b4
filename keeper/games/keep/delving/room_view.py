"""A room in words, and a map of as much of a dungeon as the party has seen."""

from keeper.engine.documents import Documents
from keeper.engine.english import capitalized, sentence
from keeper.engine.view import Block, Cell, Line, Map, Path, Piece, Span, Styled, Table, Text, aside
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules import alarm, areas, facts, layout
from keeper.games.keep.rules.areas import Room, Site
from keeper.games.keep.rules.layout import STEPS

_ACROSS, _DOWN = 8, 2
_LEGEND = "@ you · ! foes · $ treasure · * the goal · ? unexplored"
_PIECES = {
    "match": ("hero", "party", "You are here"),
    "bad": ("foe", "skull", "Foes"),
    "good": ("prize", "chest", "Treasure"),
    "notice": ("prize", "star", "The goal"),
}
"""What a page draws in a room, by the style of its box."""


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
    """Draw a room briefly, since its exits and treasure are in the menu that follows."""
    title = Styled(sentence(f"Room {room.number}: {room.name}"), "strong")
    sights = [each for each in _sights(site, room, is_new=False) if each.style in ("", "bad")]
    detail = f" {sentence(capitalized(room.detail))}" if room.detail and is_new else ""
    gauge = Styled(f"Alarm {alarm.pips(site.alarm, play.rules.delving.alarm)}", "notice")
    if site.awaits_goal_in(room):
        gauge = Styled(f"This is the place.  {gauge.text}", "notice")
    line: list[Span] = [Styled(f"{text}  ", style) for text, style, _ in sights[-1:]]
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
    seen = [title, *(text for text, style, _ in sights if style in ("", "bad"))]
    told = " ".join(seen) if is_new else ""
    play.record(
        facts.RoomEntered(number=room.number, name=room.name, cleared=not room.foes, told=told),
        " ".join([title, *(sight.text for sight in sights)]),
        view=in_view(play, site, room, is_new),
    )


def map_of(documents: Documents, site: Site, present: int | None = None) -> list[Block]:
    rooms = areas.rooms_of(documents, site)
    key = [(room.number, room.name, _state(room)) for room in rooms]
    goal = f"Goal{' (won)' if site.done else ''}: {site.goal}"
    return [plan_of(site, rooms, present), Table((), key), aside(goal)]


def plan_of(site: Site, rooms: list[Room], present: int | None) -> Map:
    marks: dict[tuple[int, int], Styled] = {(1, 1): Styled("out", "dim")}
    cells, pieces, paths, focus = [], [], [Path([(0, 0), (0, 0.65)], "passage")], None
    for room, place in zip(rooms, site.found, strict=True):
        cell, box = site.plan[place], _box(site, room, present)
        row, column = cell.y * _DOWN, cell.x * _ACROSS
        marks[row, column] = box
        go = f"explore {room.number}" if present not in (None, room.number) else ""
        style, about = "here" if room.number == present else "", f"Room {room.number}: {room.name}"
        cells.append(Cell(cell.x, cell.y, "room", style, str(room.number), "", about, go))
        if box.style:
            side, icon, about = _PIECES[box.style]
            pieces.append(Piece(cell.x + 0.3, cell.y - 0.27, side, icon, about=about, size=0.55))
        if room.number == present:
            focus = cell.x, cell.y
        for way, there in cell.exits.items():
            dx, dy = STEPS[way]
            passage = (row + dy, column + 2) if dy else (row, column + (5 if dx > 0 else -3))
            marks[passage] = Styled("│" if dy else "───", "dim")
            paths.append(Path([(cell.x, cell.y), (cell.x + dx, cell.y + dy)], "passage"))
            if there not in site.found:
                marks[row + dy * _DOWN, column + dx * _ACROSS] = Styled("( ? )", "dim")
                go = f"explore {way}" if room.number == present else ""
                about = f"Unexplored, to the {way}"
                unknown = Cell(cell.x + dx, cell.y + dy, "unknown", "", "?", "", about, go)
                cells.insert(len(cells) if go else 0, unknown)
    return Map(site.name, _lines(marks), _LEGEND, cells, pieces, paths, focus=focus)


def _box(site: Site, room: Room, present: int | None) -> Styled:
    mark, style = " ", ""
    if room.number == present:
        mark, style = "@", "match"
    elif room.foes:
        mark, style = "!", "bad"
    elif room.treasure:
        mark, style = "$", "good"
    elif site.has_goal_in(room):
        mark, style = "*", "notice"
    return Styled(f"[{room.number:2}{mark}]", style)


def _state(room: Room) -> Line:
    if room.foes:
        return Styled(room.foes.label, "bad")
    return Styled("treasure" if room.treasure else "", "good")


def _lines(marks: dict[tuple[int, int], Styled]) -> list[Line]:
    left = min(column for _, column in marks)
    lines: list[Line] = []
    for row in range(min(row for row, _ in marks), 2):
        line: list[str | Styled] = []
        at = left - 1
        for column in sorted(column for each, column in marks if each == row):
            line += " " * (column - at), marks[row, column]
            at = column + len(marks[row, column].text)
        lines.append(line)
    return lines


def all_maps(documents: Documents) -> dict[str, list[Block]]:
    return {site.name: map_of(documents, site) for site in documents.all(areas.SITES)}
