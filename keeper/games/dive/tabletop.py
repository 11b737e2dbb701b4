"""The board and both teams, for a page."""

from keeper.engine.english import capitalized, counted
from keeper.engine.grid import name_of
from keeper.engine.tabletop import Box, Card, Shelf, Tabletop
from keeper.engine.view import Piece
from keeper.gamekit import squares
from keeper.games.dive import wording
from keeper.games.dive.rules.schema import Rules
from keeper.games.dive.rules.state import BOARD, SIDES, Fighter, Match

_STYLES = ("hero", "foe")
_DRAWN = ("human", "elf", "dwarf", "orc", "golem")
"""Any other species is shown by its initial."""


def key_of(who: Fighter) -> str:
    return str(who)


def laid_out(run: Match, rules: Rules, in_hand: Fighter | None = None) -> Tabletop:
    flames = {
        square: squares.PLAIN._replace(
            style="unsafe", icon="flame", about=f"Firewall for {counted(wall.turns, 'more turn')}"
        )
        for wall in run.walls
        for square in wall.squares
    }
    pieces = [
        _piece(rules, each, in_hand is not None and key_of(each) == key_of(in_hand))
        for each in run.living()
        if BOARD.holds(each.at)
    ]
    teams = [
        Shelf(SIDES[side], [_card(rules, each) for each in run.team(side)], run.names[side])
        for side in (run.side, 1 - run.side)
    ]
    due = {"draft": "to pick", "deploy": "to deploy", "play": "to move"}[run.phase]
    board = None if run.phase == "draft" else squares.drawn(BOARD, flames, pieces)
    return Tabletop(f"Turn {run.plies // 2 + 1} · {SIDES[run.side]} {due}", board, teams)


def _icon(who: Fighter) -> str:
    return who.species if who.species in _DRAWN else ""


def _piece(rules: Rules, who: Fighter, is_in_hand: bool) -> Piece:
    return Piece(
        *squares.spot(BOARD, who.at),
        _STYLES[who.side] + (" chosen" if is_in_hand else ""),
        _icon(who),
        "" if _icon(who) else who.species[0].upper(),
        f"{who} on {name_of(who.at)}, {who.hp} HP",
        key=key_of(who),
        health=(who.hp, rules.species[who.species].hp),
    )


def _card(rules: Rules, who: Fighter) -> Card:
    kind, title = rules.species[who.species], capitalized(who.species)
    if not who.hp:
        return Card(title, ["Fallen"], _icon(who), "spent")
    figures = {"Move": kind.moves, "Attack": kind.attack, "Defense": kind.defense}
    figures["Range"] = rules.weapons[who.weapon]
    lines = [f"{capitalized(who.skill)}: {wording.classes(rules)[who.skill]}"] if who.skill else []
    if who.ability:
        lines.append(capitalized(who.ability) + (", used" if who.spent else ", once"))
    lines.append(f"Carries a {who.weapon}")
    boxes = [Box(label, value) for label, value in figures.items()]
    return Card(
        title, lines, _icon(who), _STYLES[who.side], (who.hp, kind.hp), boxes, (), key_of(who)
    )
