"""The world as far as the party knows it, to look at and as data. Nothing here reads a secret."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from keeper.engine.content import words
from keeper.engine.english import capitalized, counted, listed
from keeper.engine.view import (
    Block,
    Cell,
    Label,
    Line,
    Map,
    Path,
    Piece,
    Span,
    Styled,
    Table,
    Text,
    aside,
)
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.world import Faction, Place, World
from keeper.games.keep.rules.alarm import pips
from keeper.games.keep.world import land, villain
from keeper.games.keep.world.secrets import as_found

_GROUND = words("keep", "land")["ground"]
_ICONS = {"keep": "castle", "wayside": "signpost", "haven": "house", "ruin": "ruin"}
_ICONS |= {"lair": "cave", "seat": "crown"}
_WIDTH = 10
_ROW = 3**0.5 / 2
_LEGEND = "@ you · ! foes · * job · = road · x cut · T wood · ^ hills · ~ marsh · V ravine"


def data(world: World) -> dict[str, Any]:
    where = land.where(world)
    return {"day": world.day, "keep": world.strength, "outcome": world.outcome, "place": where}


def headline(world: World, rules: Rules) -> list[Line]:
    most = max(rules.world.strength, world.strength)
    style = "bad" if world.strength <= most // 3 else "good"
    pieces: list[Line] = [f"Day {world.day}", ["Keep ", Styled(pips(world.strength, most), style)]]
    if world.march_ends and not world.outcome:
        what = "Host" if world.march_ends > world.day else "Assault"
        pieces.append(Styled(f"{what} in {villain.next_assault(world, rules) - world.day}", "bad"))
    return pieces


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
        "vassal": faction.is_vassal,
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
            fate = Styled("your vassals" if each.is_vassal else "broken", "dim")
            rows.append((Styled(name, "dim"), Styled(lair, "dim"), None, "", fate))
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
    return [Text(f"- {as_found(each)}", hang=2) for each in found]


def _alibis(world: World) -> list[Block]:
    cleared = [
        f"{each.name} ({each.alibi or 'wrongly accused'})"
        for each in world.people
        if (each.alibi or each.cleared) and not each.is_hero
    ]
    return [Text(f"- It is not {listed(cleared, 'or')}.", hang=2)] if cleared else []


def evidence(world: World, rules: Rules) -> list[Block]:
    """Lay out who knew of each job and whether it was given away, and then the clues."""
    rows = [
        (
            Styled("expected", "bad") if each.warned else Styled("quiet", "dim"),
            each.place,
            ", ".join(each.knows),
        )
        for each in world.outings
    ]
    rule = "The traitor knew of every job at which you were expected, and lies low for one "
    rule += f"in {rules.world.lies_low} of those that they know of."
    table = [Table(("You were", "At", "Who knew"), rows)] if rows else []
    return [*table, *clues(world, "traitor"), *_alibis(world), aside(rule)]


def plan(world: World, rules: Rules) -> list[Block]:
    """List the villain's powers and where each is undone, how to learn the rest, and the march."""
    roots = world.villain.roots
    lines = [
        f"{root.power.capitalize()}: " + ("undone." if root.undone else f"win {root.place}.")
        for root in roots
        if root.known
    ]
    if not world.outcome:
        if unknown := sum(not root.known for root in roots):
            how = "Each lair that you break shows one."
            if all(each.broken_on for each in world.factions) and not world.reprisals:
                how = "Try the ruins that you have not won."
            lines.append(f"{counted(unknown, 'power')} still unknown. {how}")
        if world.villain_name == world.villain.name:
            lines.append(f"You know its name, which costs it {rules.world.name_worth} hp.")
        if world.march_ends:
            lines.append(villain.threat(world, rules))
    return [Text(f"- {line}", hang=2) for line in lines]


def secrets(world: World, rules: Rules) -> list[Block]:
    view: list[Block] = []
    titles = {"villain": f"Behind it all: {world.villain_name}"}
    titles["traitor"] = f"The traitor: {world.traitor if world.caught else 'someone in the Keep'}"
    for about, title in titles.items():
        found = [] if about == "traitor" and world.caught else clues(world, about)
        view += Text(Styled(title, "strong")), *found
        if about == "villain":
            view += plan(world, rules)
        elif not world.caught:
            view += _alibis(world)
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


def _lines(world: World) -> list[Line]:
    shown = {place.hex: place for place in world.places if place.known}
    cut, lines = land.cut_roads(world), list[Line]()
    for row in range(land.ROWS):
        upper: list[Span] = [" " * (row % 2 * _WIDTH // 2)]
        lower = list(upper)
        for at in range(row * land.COLUMNS, (row + 1) * land.COLUMNS):
            cell, place = world.hexes[at], shown.get(at)
            ground, color = _GROUND[cell.terrain] if cell.seen else ("?", "dim")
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
        lines += upper, lower
    return lines


def _pieces(world: World, known: Sequence[Place]) -> list[Piece]:
    pieces = []
    for place in known:
        x, y = _point(place.hex)
        side = "foe" if place.held_by or (place.danger and not place.won) else ""
        about = f"{place.name}: {land.described(world, place)}"
        go = f"travel {place.name}" if place.hex != world.at else ""
        pieces.append(
            Piece(x, y - 0.1, f"place {side}", _ICONS[place.kind], "", about, go, size=0.7)
        )
        if world.job and world.job.place == place.name:
            pieces.append(Piece(x - 0.28, y - 0.3, "prize", "star", about="Your job", size=0.45))
    x, y = _point(world.at)
    if any(place.hex == world.at for place in known):
        x, y = x + 0.3, y - 0.3
    return [*pieces, Piece(x, y, "hero", "party", about="You are here", size=0.58)]


def drawn(world: World, route: Sequence[Sequence[int]] = ()) -> Map:
    known = [place for place in world.places if place.known]
    cut, paths, labels = land.cut_roads(world), [], []
    cells = [
        Cell(*_point(at), "hex", cell.terrain if cell.seen else "fog")
        for at, cell in enumerate(world.hexes)
    ]
    for place in known:
        x, y = _point(place.hex)
        labels.append(Label(x, y + 0.27, place.name.removeprefix("The ")))
    for road in dict.fromkeys(cell.road for cell in world.hexes if cell.road):
        along = sorted((at for at, cell in enumerate(world.hexes) if cell.road == road), key=_point)
        points = [_point(at) for at in (world.places[0].hex, *along)]
        paths.append(Path(points, "cut" if road in cut else "road"))
    walked = {tuple(sorted(step)) for journey in route for step in pairwise(journey)}
    paths += [Path([_point(at) for at in step], "route") for step in sorted(walked)]
    pieces, here = _pieces(world, known), _point(world.at)
    return Map("the Borderlands", _lines(world), _LEGEND, cells, pieces, paths, labels, here)


def rumor_line(text: Span, is_true: bool | None) -> Text:
    """Draw a rumor after its verdict, if that is known."""
    word, style = {None: ("?", "dim"), True: ("true", "good"), False: ("false", "bad")}[is_true]
    return Text([Styled(f"{word:7}", style), text], hang=7)
