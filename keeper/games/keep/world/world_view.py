"""The world as far as the party knows it, to look at and as data. Nothing here reads a secret."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from keeper.engine.content import words
from keeper.engine.english import capitalized, sentence
from keeper.engine.view import Block, Line, Map, Path, Span, Spot, Styled, Table, Text, aside
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.world import Faction, Place, World
from keeper.games.keep.rules.alarm import pips
from keeper.games.keep.world import land

_GROUND = words("keep", "land")["ground"]
_WIDTH = 10
_ROW = 3**0.5 / 2
_LEGEND = "@ you · ! foes · * job · = road · x cut · T wood · ^ hills · ~ marsh · V ravine"


def data(world: World) -> dict[str, Any]:
    where = land.where(world)
    return {"day": world.day, "keep": world.strength, "outcome": world.outcome, "place": where}


def headline(world: World, rules: Rules) -> list[Line]:
    most = max(rules.world.strength, world.strength)
    style = "bad" if world.strength <= most // 3 else "good"
    return [f"Day {world.day}", ["Keep ", Styled(pips(world.strength, most), style)]]


def known_factions(world: World) -> list[Faction]:
    return [each for each in world.factions if world.place(each.lair).known]


def faction_row(world: World, faction: Faction) -> dict[str, Any]:
    return {
        "name": faction.name,
        "lair": faction.lair,
        "leader": faction.leader,
        "danger": faction.tier,
        "strength": faction.strength,
        "attitude": faction.attitude,
        "broken": bool(faction.broken_on),
        "steps": faction.step,
        "powers": [faction.trait, *faction.learned] if faction.met else None,
        "rival": faction.rival
        if faction.met and any(f.name == faction.rival for f in known_factions(world))
        else None,
    }


def factions(world: World) -> list[Block]:
    rows: list[Sequence[Line | int | None]] = []
    for each in known_factions(world):
        name, lair = capitalized(each.name), each.lair
        if each.broken_on:
            rows.append(
                (Styled(name, "dim"), Styled(lair, "dim"), None, "", Styled("broken", "dim"))
            )
            continue
        is_busy = each.quiet_until > world.day
        mood = f"busy until day {each.quiet_until}" if is_busy else each.attitude
        powers = [each.trait, *each.learned] if each.met else []
        size = len(each.scheme.steps)
        scheme = Styled(pips(each.step, size), "bad" if each.step == size else "notice")
        rows.append((Styled(name, "strong"), lair, each.tier, scheme, ", ".join([mood, *powers])))
    return [Table(("Faction", "Lair", "Danger", "Scheme", ""), rows)]


def clues(world: World, about: str) -> list[Block]:
    found = [each for each in world.found_clues if each.about == about]
    return [Text(f"- {sentence(each.text)}", hang=2) for each in found]


def secrets(world: World) -> list[Block]:
    view: list[Block] = []
    titles = {"villain": f"Behind it all: {world.villain_name}"}
    titles["traitor"] = f"The traitor: {world.traitor if world.caught else 'someone in the Keep'}"
    for about, title in titles.items():
        found = [] if about == "traitor" and world.caught else clues(world, about)
        view += Text(Styled(title, "strong")), *found
    if not world.found_clues:
        view.append(aside("No clues yet. Look in the deepest rooms of lairs and ruins."))
    return view


def _point(hex_: int) -> tuple[float, float]:
    column, row = land.column_and_row(hex_)
    return column + row % 2 / 2, round(row * _ROW, 3)


def _mark(world: World, place: Place) -> tuple[str, str]:
    if place.hex == world.at:
        return "@", "match"
    if world.job and world.job.place == place.name:
        return "*", "notice"
    if place.held_by or (place.danger and not place.won):
        return "!", "bad"
    return "", "dim" if place.won else "strong"


def drawn(world: World, route: Sequence[Sequence[int]] = ()) -> Map:
    shown = {place.hex: place for place in world.places if place.known}
    cut, lines = land.cut_roads(world), list[Line]()
    spots, paths = list[Spot](), list[Path]()
    for row in range(land.ROWS):
        upper: list[Span] = [" " * (row % 2 * _WIDTH // 2)]
        lower = list(upper)
        for at in range(row * land.COLUMNS, (row + 1) * land.COLUMNS):
            cell, place = world.hexes[at], shown.get(at)
            ground, color = _GROUND[cell.terrain] if cell.seen else ("?", "dim")
            label, terrain = "" if place else ground, cell.terrain if cell.seen else "Unseen"
            spots.append(Spot(*_point(at), "hex", label, style=color, about=terrain))
            if cell.road:
                ground = f"{ground[0]}{'xxx' if cell.road in cut else '==='}{ground[0]}"
            upper.append(Styled(ground.center(_WIDTH), color or "dim"))
            mark, style = (
                _mark(world, place) if place else ("@", "match") if at == world.at else ("", "")
            )
            word = place.name.removeprefix("The ").split()[0][: _WIDTH - 2] if place else ""
            left = (_WIDTH - len(mark + word)) // 2
            right = _WIDTH - left - len(mark + word)
            lower += " " * left, Styled(mark + word, style), " " * right
            if place or mark:
                go = f"travel {place.name}" if place and at != world.at else ""
                about = f"{place.name}: {land.described(world, place)}" if place else "You are here"
                caption = place.name.removeprefix("The ") if place else ""
                spots.append(Spot(*_point(at), "mark", mark, caption, style, go, about))
        lines += upper, lower
    for road in dict.fromkeys(cell.road for cell in world.hexes if cell.road):
        along = sorted((at for at, cell in enumerate(world.hexes) if cell.road == road), key=_point)
        points = [_point(at) for at in (world.places[0].hex, *along)]
        paths.append(Path(points, "cut" if road in cut else "road"))
    walked = {tuple(sorted(step)) for journey in route for step in pairwise(journey)}
    paths += [Path([_point(at) for at in step], "route") for step in sorted(walked)]
    return Map("the Borderlands", lines, _LEGEND, spots, paths)


def rumor_line(text: str, is_true: bool | None) -> Text:
    """Draw a rumor after its verdict, if that is known."""
    word, style = {None: ("?", "dim"), True: ("true", "good"), False: ("false", "bad")}[is_true]
    return Text([Styled(f"{word:7}", style), text], hang=7)
