"""The small rules behind every roll of the d6. Play and the odds both use these."""

from bisect import bisect_right

from keeper.engine.english import arithmetic
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.rules.effects.traits import Parts

SIDES = 6
FACES = range(1, SIDES + 1)
POLICIES = ("ask", "save", "always", "never")


def succeeds(rules: Rules, face: int, bonus: int, target: int) -> bool:
    if face <= rules.dice.always_fails:
        return False
    return face >= rules.dice.always_succeeds or face + bonus >= target


def hits(rules: Rules, face: int, bonus: int, ac: int, helpless: bool) -> bool:
    """Tell whether an attack hits. Only a natural 1 misses a helpless foe."""
    return face > rules.dice.always_fails if helpless else succeeds(rules, face, bonus, ac)


def defends(rules: Rules, face: int, bonus: int, ac: int, helpless: bool) -> bool:
    """Tell whether a defense holds. A helpless character defends only on a natural 6."""
    return face == SIDES if helpless else succeeds(rules, face, bonus, ac)


def damage_to_hp(rules: Rules, total: int) -> int:
    """Give the hit points that a damage total costs. 0 is a glancing blow."""
    return bisect_right(rules.damage.bands, total)


def unasked(policy: str) -> str:
    """Give the policy to play by when there is nobody to ask."""
    return "save" if policy == "ask" else policy


def spends_luck(policy: str, wound: int, hp: int, disabling: bool = False) -> bool:
    return policy == "always" or (policy == "save" and (wound >= hp or disabling))


def working(rules: Rules, face: int, parts: Parts, target: str) -> str:
    if rules.dice.always_fails < face < rules.dice.always_succeeds:
        return f"{arithmetic(face, *parts)} vs {target}"
    return f"natural {face}"
