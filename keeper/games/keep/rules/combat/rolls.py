"""The two dice of a blow, with their arithmetic, and the line that shows them."""

from typing import NamedTuple, NotRequired, TypedDict

from keeper.engine.facts import Die
from keeper.engine.phrases import arithmetic
from keeper.engine.view import Block, Line, Styled, Table, aside
from keeper.games.keep.rules.combat.blows import SIDES, band, succeeds
from keeper.games.keep.rules.party.sheet import Parts, total
from keeper.games.keep.rules.state import Foe, Keep


class Attempt(NamedTuple):
    die: Die
    bonus: int
    success: bool
    working: str


class Damage(NamedTuple):
    die: Die
    bonus: int
    hp: int
    working: str

    @property
    def result(self) -> str:
        return f"{self.hp} hp" if self.hp else "glancing blow"


def attempt(play: Keep, purpose: str, who: str, parts: Parts, target: int, of: str) -> Attempt:
    die, bonus = play.throw(SIDES, purpose, who, handful=True), total(parts)
    natural = not play.rules.dice.always_fails < die.face < play.rules.dice.always_succeeds
    working = (
        f"natural {die.face}" if natural else f"{arithmetic(die.face, *parts)} vs {of}{target}"
    )
    return Attempt(die, bonus, succeeds(play.rules, die.face, bonus, target), working)


def damage(play: Keep, purpose: str, who: str, parts: Parts) -> Damage:
    die, bonus = play.throw(SIDES, purpose, who), total(parts)
    return Damage(die, bonus, band(play.rules, die.face + bonus), arithmetic(die.face, *parts))


def dice_of(tried: Attempt, dealt: Damage | None) -> list[Die]:
    return [tried.die, dealt.die] if dealt else [tried.die]


class Figures(TypedDict):
    name: str
    success: bool
    bonus: int
    ac: int
    damage_bonus: NotRequired[int]
    hp: NotRequired[int]


def figures_of(tried: Attempt, dealt: Damage | None, foe: Foe) -> Figures:
    figures = Figures(name=foe.name, success=tried.success, bonus=tried.bonus, ac=foe.ac)
    if dealt:
        figures["damage_bonus"], figures["hp"] = dealt.bonus, dealt.hp
    return figures


def shown(play: Keep, title: str, who: str, tried: Attempt, *cells: Line) -> list[Block]:
    """One row of a round, under a title if the row before had another."""
    row = Table((), [(Styled(who, "strong"), tried.working, *cells)], indent=2)
    for fact in reversed(play.facts):
        if fact.kind in ("attack", "defense") and fact.view and fact.view[1:]:
            return [row] if fact.view[0] == aside(title) else [aside(title), row]
    return [aside(title), row]
