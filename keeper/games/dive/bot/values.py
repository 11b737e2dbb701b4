"""What a blow is worth on average, in HP."""

from functools import lru_cache

from keeper.games.dive.rules import fighting
from keeper.games.dive.rules.schema import Rules
from keeper.games.dive.rules.state import Fighter, Match

FACES = range(1, fighting.D20 + 1)
_A_KILL = 6


def loss(damage: float, hp: int) -> float:
    """The same damage is worth more on the wounded."""
    return min(damage, hp) * (1 + 3 / (hp + 3)) + (_A_KILL if damage >= hp else 0)


@lru_cache(maxsize=50_000)
def _opposed(edge: int, unopposed: bool, multiplier: float, hp: int) -> tuple[float, float]:
    """The mean worth and the mean damage."""
    rolls = [(a + edge, 0 if unopposed else d) for a in FACES for d in FACES]
    damages = [fighting.dealt(attack, defense, multiplier) for attack, defense in rolls]
    return sum(loss(each, hp) for each in damages) / len(rolls), sum(damages) / len(rolls)


@lru_cache(maxsize=50_000)
def _stopped(edge: int, unopposed: bool, multiplier: float, hp: int, least: int) -> float:
    """The mean worth that is lost to a shield which blocks on `least` or more."""
    rolls = [(a + edge, 0 if unopposed else d) for a in FACES for d in FACES if d >= least]
    return sum(loss(fighting.dealt(a, d, multiplier), hp) for a, d in rolls) / len(FACES) ** 2


def of_strike(run: Match, rules: Rules, who: Fighter, target: Fighter, kind: str) -> float:
    """Less what comes back."""
    multiplier = {"brute": rules.brute.multiplier, "marksman": rules.marksman.share}.get(kind, 1)
    guarding = fighting.would_guard(run, rules, target)
    edge = rules.species[who.species].attack
    edge -= 0 if guarding else rules.species[target.species].defense
    unopposed = guarding and rules.match.strict_defense
    worth, damage = _opposed(edge, unopposed, multiplier, target.hp)
    back = damage * rules.brute.recoil if kind == "brute" else 0
    if guarding and target.skill == "shield":
        back += damage * rules.shield.reflects * 1.1
        if rules.shield.strong_blocks:
            worth -= _stopped(edge, unopposed, multiplier, target.hp, rules.shield.strong_on)
    elif guarding:
        worth -= rules.cleric.heals * 0.5 * min(1, target.hp / 10)
    # The mean hides the large rolls, and those are what kill.
    return worth - loss(back * 2, who.hp) / 2


def of_blast(rules: Rules, hp: int, apart: int) -> float:
    blasts = rules.spellbinder.by_face
    return sum(loss(damage, hp) for radius, damage in blasts if apart <= radius) / len(FACES)


def of_bolt(rules: Rules, hp: int) -> float:
    magi = rules.magi
    strong = max(0, len(FACES) + 1 - magi.strong_on) / len(FACES)
    fails = min(1, (magi.save_on - 1) / len(FACES))
    return strong * loss(magi.strong_damage, hp) + (1 - strong) * fails * loss(magi.damage, hp)
