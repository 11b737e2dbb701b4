"""The board, with both rosters beside it."""

from itertools import zip_longest
from typing import Any

from keeper.engine.grid import Point, name_of
from keeper.engine.phrases import counted
from keeper.engine.view import GAP, Block, Line, Picture, Span, Styled, Text, aside, spans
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
    return {"phase": run.phase, "side": SIDES[run.side], "fighters": fighters, "walls": walls}


def _entry(rules: Rules, who: Fighter) -> Line:
    kind = rules.species[who.species]
    hp, weapon = f"{who.hp}/{kind.hp}", f"{who.weapon[:6]} {rules.weapons[who.weapon]}"
    figures = f"{hp:>5} {kind.moves:2} {kind.attack:2} {kind.defense:2} {weapon:8}"
    text = f" {figures} {who.skill:11} {'' if who.spent else who.ability}"
    if not who.hp:
        return Styled(f"{letter(who)}  fallen", "dim")
    return [Styled(letter(who), _COLORS[who.side]), text]


def drawn(run: Match, rules: Rules) -> list[Block]:
    standing, burning = {each.at: each for each in run.living()}, run.burning

    def cell(square: Point) -> Span:
        if who := standing.get(square):
            return Styled(letter(who), _COLORS[who.side])
        return Styled("###", "luck") if square in burning else Styled("·", "dim")

    rosters = [_entry(rules, each) for side in (1, 0) for each in run.team(side)]
    lines: list[Line] = [Styled(" " * (_BOARD_WIDTH + 2) + _HEADER, "dim")]
    for left, right in zip_longest(BOARD.drawn(cell), rosters):
        lines.append([*spans(left), Styled("│ ", "dim"), *spans(right)] if right else left)
    key = ", ".join(f"{name[0].upper()} {name}" for name in rules.species)
    walls = [
        aside(f"### {SIDES[w.side]}'s Firewall, for {counted(w.turns, 'more turn')}.")
        for w in run.walls
    ]
    legend = aside(f"Capitals are White. {key}.")
    return [GAP, Picture(lines), legend, *walls, *_due(run, rules)]


def _due(run: Match, rules: Rules) -> list[Block]:
    if run.outcome or run.phase == "play":
        return []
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
