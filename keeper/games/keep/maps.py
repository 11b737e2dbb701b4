"""Draws as much of a dungeon as the party has seen."""

from keeper.engine.documents import Documents
from keeper.engine.view import Block, Line, Picture, Styled, Table, aside
from keeper.games.keep.rules.dungeon import sites
from keeper.games.keep.rules.dungeon.layout import STEPS
from keeper.games.keep.rules.dungeon.sites import Room, Site

_ACROSS, _DOWN = 8, 2
_LEGEND = "@ you · ! foes · $ treasure · * the goal · ? unexplored"


def drawn(documents: Documents, site: Site, present: int | None = None) -> list[Block]:
    rooms = [sites.room_of(documents, site, number) for number in range(1, len(site.found) + 1)]
    marks: dict[tuple[int, int], Styled] = {(1, 1): Styled("out", "dim")}
    for room, place in zip(rooms, site.found, strict=True):
        cell = site.plan[place]
        row, column = cell.y * _DOWN, cell.x * _ACROSS
        marks[row, column] = _box(site, room, present)
        for way, there in cell.exits.items():
            dx, dy = STEPS[way]
            passage = (row + dy, column + 2) if dy else (row, column + (5 if dx > 0 else -3))
            marks[passage] = Styled("│" if dy else "───", "dim")
            if there not in site.found:
                marks[row + dy * _DOWN, column + dx * _ACROSS] = Styled("( ? )", "dim")
    key = [(room.number, room.name, _state(room)) for room in rooms]
    goal = f"Goal{' (won)' if site.done else ''}: {site.goal}"
    return [Picture(_lines(marks)), aside(_LEGEND), Table((), key), aside(goal)]


def _box(site: Site, room: Room, present: int | None) -> Styled:
    mark, style = " ", ""
    if room.number == present:
        mark, style = "@", "match"
    elif room.foes:
        mark, style = "!", "bad"
    elif room.treasure:
        mark, style = "$", "good"
    elif site.found[room.number - 1] == site.goal_at:
        mark, style = "*", "luck"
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
    return {site.name: drawn(documents, site) for site in documents.all(sites.SITES)}
