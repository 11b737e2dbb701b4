"""The board, with both rosters beside it."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from keeper.engine.english import capitalized, counted, shortened
from keeper.engine.grid import Point, name_of
from keeper.engine.view import GAP, Block, Line, Picture, Span, Styled, Text, aside, spans
from keeper.gamekit import one_screen
from keeper.games.dive import wording
from keeper.games.dive.rules import legality
from keeper.games.dive.rules.schema import Rules
from keeper.games.dive.rules.state import BOARD, SIDES, Fighter, Match

_COLORS = ("good", "bad")
_HEADER = "     HP Mv At Df Weapon   Class       Ability"
_BOARD_WIDTH = 27


def letter(who: Fighter) -> str:
    return who.species[0].lower() if who.side else who.species[0].upper()


def position(run: Match) -> dict[str, Any]:
    fighters = [
        each.public("side", "species", "weapon", "skill", "ability", "spent", "hp", "stance")
        | {"at": name_of(each.at) if each.hp and BOARD.holds(each.at) else None}
        for each in run.fighters
    ]
    walls = [
        wall.public("side", "turns") | {"squares": [*map(name_of, wall.squares)]}
        for wall in run.walls
    ]
    turn = {"phase": run.phase, "side": SIDES[run.side], "acting": run.acting}
    return turn | {"fighters": fighters, "walls": walls}


def _entry(rules: Rules, who: Fighter) -> Line:
    kind = rules.species[who.species]
    hp, weapon = f"{who.hp}/{kind.hp}", f"{who.weapon[:6]} {rules.weapons[who.weapon]}"
    figures = f"{hp:>5} {kind.moves:2} {kind.attack:2} {kind.defense:2} {weapon:8}"
    text = f" {figures} {who.skill:11} {'' if who.spent else who.ability}"
    if not who.hp:
        return Styled(f"{letter(who)}  fallen", "dim")
    return [Styled(letter(who), _COLORS[who.side]), text]


def _picture(run: Match, rules: Rules) -> list[Block]:
    standing, burning = {each.at: each for each in run.living()}, run.burning

    def cell(square: Point) -> Span:
        if who := standing.get(square):
            return Styled(letter(who), _COLORS[who.side])
        return Styled("###", "notice") if square in burning else Styled("·", "dim")

    *ranks, files = BOARD.drawn(cell)
    rosters = [_entry(rules, each) for side in (1, 0) for each in run.team(side)]
    lines: list[Line] = [Styled(" " * (_BOARD_WIDTH + 2) + _HEADER, "dim")]
    for left, right in zip_longest(ranks, rosters):
        lines.append([*spans(left), Styled("│ ", "dim"), *spans(right)] if right else left)
    key = shortened(" ".join(map(capitalized, rules.species)), 30)
    lines.append([*spans(files), Styled(f"  {key}. Capitals are White.", "dim")])
    walls = [
        aside(f"### {SIDES[w.side]}'s Firewall, for {counted(w.turns, 'more turn')}.")
        for w in run.walls
    ]
    return [Picture(lines), *walls]


def _layouts(run: Match, rules: Rules) -> Iterator[list[Block]]:
    """Each is shorter than the last. The classes are explained until White's first turn."""
    board, due = _picture(run, rules), _due(run, rules)
    if not run.turns and not run.outcome and not run.acting:
        classes = wording.classes(rules).items()
        more = aside("Type classes for these and the abilities, and moves for what you can do.")
        lines = [Text([Styled(f"{name:13}", "strong"), text], 1, 13) for name, text in classes]
        flowing: list[Span] = []
        for name, text in classes:
            flowing += Styled(f"{name}: ", "strong"), f"{text}. "
        yield [GAP, *board, *lines, more, *due]
        yield [*board, *lines, more, *due]
        yield [*board, *lines, *due]
        yield [*board, Text(flowing), *due]
        yield [*board, aside("Type classes to see what each class and ability does."), *due]
    yield [GAP, *board, *due]
    yield [*board, *due]


def drawn(run: Match, rules: Rules, rows: int) -> list[Block]:
    return one_screen.first_within(rows, _layouts(run, rules))


def _due(run: Match, rules: Rules) -> list[Block]:
    if run.outcome:
        return []
    if run.phase == "play":
        return [Text(Styled(legality.still_to_attack(run), "notice"))] if run.acting else []
    if run.phase == "deploy":
        return [
            Text(f"{SIDES[run.side]}: type deploy, alone or with four squares of your home rank.")
        ]
    left = rules.open_to([each.pick for each in run.team(run.side)])
    lines = zip(("Species", "Weapon", "Class", "Ability"), left, strict=True)
    how = Text(f"{SIDES[run.side]}: type pick and one of each, or pick random.")
    return [how, *(Text(f"{title:8} {', '.join(names)}", 2, 9) for title, names in lines)]


def gauges(run: Match) -> list[Line]:
    pieces: list[Line] = []
    for side in 0, 1:
        team = (Styled(f"{letter(each)}{each.hp}", _COLORS[side]) for each in run.living(side))
        pieces += SIDES[side], *team, ""
    return [*pieces, f"Turn {run.plies // 2 + 1}"]
