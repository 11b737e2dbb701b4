"""Rolls a dice expression, and shows the working."""

from collections import defaultdict
from collections.abc import Callable
from math import prod
from typing import Any, NamedTuple

from keeper.engine.dice import (
    LARGEST_TOTAL,
    MOST_DICE,
    Bracket,
    Chain,
    Dice,
    Negative,
    Node,
    parse,
    too_many_dice,
)
from keeper.engine.errors import KeeperError
from keeper.engine.play import Play

_MOST_ENUMERATED = 20


class Rolled(NamedTuple):
    total: int
    working: str

    def __str__(self) -> str:
        """Write `[4, 2] + 1 = 7`, or only the total when there is nothing to work out."""
        bare = self.working.strip("[]") == str(self.total)
        return str(self.total) if bare else f"{self.working} = {self.total}"


def roll(play: Play[Any, Any], expression: str, purpose: str, who: str = "") -> Rolled:
    return evaluate(parse(expression), lambda sides: play.roll(sides, purpose, who))


def evaluate(node: Node, die: Callable[[int], int]) -> Rolled:
    return _Roller(die).value(node)


def combine(left: int, sign: str, right: int) -> int:
    if sign == "/":
        if right == 0:
            raise KeeperError("The roll divides by zero.")
        return left // right
    return left * right if sign == "*" else left + right if sign == "+" else left - right


class _Roller:
    def __init__(self, die: Callable[[int], int]) -> None:
        self.die = die
        self.thrown = 0

    def value(self, node: Node) -> Rolled:
        if isinstance(node, Dice):
            return self.dice(node)
        if isinstance(node, Bracket):
            total, working = self.value(node.inner)
            return Rolled(total, f"({working})")
        if isinstance(node, Negative):
            total, working = self.value(node.inner)
            return Rolled(-total, f"-{working}")
        if isinstance(node, Chain):
            total, working = self.value(node.first)
            shown = [working]
            for sign, term in node.rest:
                rolled = self.value(term)
                total = _checked(combine(total, sign, rolled.total))
                shown += sign, rolled.working
            return Rolled(total, " ".join(shown))
        return Rolled(_checked(node), str(node))

    def throw(self, sides: int) -> int:
        self.thrown += 1
        if self.thrown > MOST_DICE:
            raise too_many_dice()
        return self.die(sides)

    def one(self, dice: Dice) -> Rolled:
        faces = [self.throw(dice.sides)]
        if dice.style == "fudge":
            return Rolled(faces[0] - 2, "-0+"[faces[0] - 1])
        if dice.style == "d66":
            total = faces[0] * 10 + self.throw(6)
            return Rolled(total, str(total))
        while dice.explodes and faces[-1] == dice.sides:
            faces.append(self.throw(dice.sides))
        return Rolled(sum(faces), "!+".join(map(str, faces)))

    def dice(self, dice: Dice) -> Rolled:
        rolls = [self.one(dice) for _ in range(dice.number)]
        ranked = sorted(range(len(rolls)), key=lambda i: rolls[i].total, reverse=dice.keep_high)
        kept = set(ranked[: dice.keep or None])
        shown = (r.working if i in kept else f"({r.working})" for i, r in enumerate(rolls))
        return Rolled(sum(rolls[i].total for i in kept), f"[{', '.join(shown)}]")


def _checked(total: int) -> int:
    if abs(total) > LARGEST_TOTAL:
        raise KeeperError(f"A roll cannot come to more than {LARGEST_TOTAL:,}.")
    return total


def distribution(expression: str, most: int = 20_000) -> dict[int, float] | None:
    """Give the chance of each total, or None if the dice can fall more than `most` ways."""
    node, chances = parse(expression), defaultdict[int, float](float)
    faces: list[list[int]] = []  # an odometer: each die's present face, and its sides
    thrown = 0

    def die(sides: int) -> int:
        nonlocal thrown
        if (thrown := thrown + 1) > len(faces):
            faces.append([1, sides])
        return faces[thrown - 1][0]

    for _ in range(most):
        thrown = 0
        total = evaluate(node, die).total
        if thrown > _MOST_ENUMERATED:
            return None
        chances[total] += 1 / prod(sides for _, sides in faces)
        while faces and faces[-1][0] == faces[-1][1]:
            faces.pop()
        if not faces:
            return dict(chances)
        faces[-1][0] += 1
    return None
