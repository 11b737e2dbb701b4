"""Draws as much of a dungeon as the party has seen."""

from keeper.engine.documents import Documents
from keeper.engine.view import Block, Line, Map, Path, Spot, Styled, Table, aside
from keeper.games.keep.rules import areas
from keeper.games.keep.rules.areas import Room, Site
from keeper.games.keep.rules.layout import STEPS

_ACROSS, _DOWN = 8, 2
_LEGEND = "@ you · ! foes · $ treasure · * the goal · ? unexplored"


def drawn(documents: Documents, site: Site, present: int | None = None) -> list[Block]:
    rooms = areas.rooms_of(documents, site)
    key = [(room.number, room.name, _state(room)) for room in rooms]
    goal = f"Goal{' (won)' if site.done else ''}: {site.goal}"
    return [plan_of(site, rooms, present), Table((), key), aside(goal)]


def plan_of(site: Site, rooms: list[Room], present: int | None) -> Map:
    marks: dict[tuple[int, int], Styled] = {(1, 1): Styled("out", "dim")}
    spots, paths = [], [Path([(0, 0), (0, 0.6)], "passage")]
    for room, place in zip(rooms, site.found, strict=True):
        cell, box = site.plan[place], _box(site, room, present)
        row, column = cell.y * _DOWN, cell.x * _ACROSS
        marks[row, column] = box
        go = f"explore {room.number}" if present not in (None, room.number) else ""
        label = box.text[1:-1].strip()
        spots.append(Spot(cell.x, cell.y, "room", label, "", box.style, go, room.name))
        for way, there in cell.exits.items():
            dx, dy = STEPS[way]
            passage = (row + dy, column + 2) if dy else (row, column + (5 if dx > 0 else -3))
            marks[passage] = Styled("│" if dy else "───", "dim")
            paths.append(Path([(cell.x, cell.y), (cell.x + dx, cell.y + dy)], "passage"))
            if there not in site.found:
                marks[row + dy * _DOWN, column + dx * _ACROSS] = Styled("( ? )", "dim")
                go = f"explore {way}" if room.number == present else ""
                spot = Spot(
                    cell.x + dx,
                    cell.y + dy,
                    "unknown",
                    "?",
                    command=go,
                    about=f"Unexplored, to the {way}",
                )
                spots.insert(len(spots) if go else 0, spot)
    return Map(site.name, _lines(marks), _LEGEND, spots, paths)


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
    return {site.name: drawn(documents, site) for site in documents.all(areas.SITES)}
