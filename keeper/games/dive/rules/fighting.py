"""Attacks, and the six skills."""

from collections.abc import Sequence
from math import floor

from keeper.engine.english import arithmetic
from keeper.games.dive.rules import facts, legality
from keeper.games.dive.rules.schema import Rules
from keeper.games.dive.rules.state import Dive, Fighter, Match

D20 = 20
_WORTH_HEALING = 3


def rounded(amount: float) -> int:
    """Halves go up, which Python's own rounding does not promise."""
    return floor(amount + 0.5)


def dealt(attack: int, defense: int, multiplier: float) -> int:
    return rounded(max(0, attack - defense) * multiplier)


def reflected(rules: Rules, damage: int, face: int) -> int:
    shield = rules.shield
    return rounded(
        damage * (shield.strong_reflects if face >= shield.strong_on else shield.reflects)
    )


def is_blocked(rules: Rules, face: int) -> bool:
    """Whether a Shield Wielder that rolls this takes nothing."""
    return rules.shield.strong_blocks and face >= rules.shield.strong_on


def missing(rules: Rules, who: Fighter) -> int:
    return max(0, rules.species[who.species].hp - who.hp)


def flock(run: Match, rules: Rules, cleric: Fighter) -> list[Fighter]:
    mates = (each for each in run.living(cleric.side) if each is not cleric)
    return [each for each in mates if legality.distance(each.at, cleric.at) <= rules.cleric.radius]


def would_guard(run: Match, rules: Rules, who: Fighter) -> bool:
    """Whether it uses its defense skill, if nobody is asked."""
    if who.skill not in ("shield", "cleric") or who.stance == "never":
        return False
    if who.stance == "always":
        return True
    if rules.match.strict_defense:
        return False  # with nothing to oppose the attack, neither skill pays
    hurt = (missing(rules, each) >= _WORTH_HEALING for each in (who, *flock(run, rules, who)))
    return who.skill == "shield" or any(hurt)


def _asks(run: Match, who: Fighter) -> bool:
    return who.stance == "ask" and who.skill in ("shield", "cleric") and not run.on_autopilot


def harm(play: Dive, who: Fighter, damage: int, how: str) -> None:
    who.hp = max(0, who.hp - damage)
    fate = f"{who} takes {damage}" + (f", {who.hp} left." if who.hp else " and falls.")
    style = "dim" if not damage else "good" if who.side else "bad"
    fact = facts.Damage()
    play.record(fact, f"{how} {fate if damage else 'No damage.'}", who=str(who), style=style)


def heal(play: Dive, who: Fighter, amount: int) -> None:
    if gained := min(amount, missing(play.rules, who)):
        who.hp += gained
        play.record(facts.Heal(), f"{who} regains {gained}, to {who.hp}.", who=str(who))


def strike(
    play: Dive, run: Match, who: Fighter, targets: Sequence[Fighter], multiplier: float = 1
) -> int:
    """One attack roll, opposed by each target. Gives back the last damage, blocked or not."""
    rules, damage = play.rules, 0
    guards = [
        play.confirm(f"guard {each}", f"{who} attacks. Does {each} use its {each.skill} skill?")
        if _asks(run, each)
        else would_guard(run, rules, each)
        for each in targets
    ]
    face, bonus = play.roll(D20, "attack", str(who)), rules.species[who.species].attack
    for target, guarding in zip(targets, guards, strict=True):
        own = play.roll(D20, target.skill if guarding else "defense", str(target))
        defense = 0 if guarding else rules.species[target.species].defense
        opposed = 0 if guarding and rules.match.strict_defense else own + defense
        damage = dealt(face + bonus, opposed, multiplier)
        against = f"{target.skill} {own}" if guarding else arithmetic(own, (defense, ""))
        times = f", x{multiplier:g}" if multiplier != 1 else ""
        how = f"{arithmetic(face, (bonus, ''))} against {against}{times}."
        shielding = guarding and target.skill == "shield"
        if shielding and damage and is_blocked(rules, own):
            harm(play, target, 0, f"{how} The shield stops {damage}.")
        else:
            harm(play, target, damage, how)
        if shielding and (back := reflected(rules, damage, own)):
            harm(play, who, back, "The shield strikes back.")
        if guarding and target.skill == "cleric" and target.hp:
            _pray(play, run, target, own)
    return damage


def _pray(play: Dive, run: Match, cleric: Fighter, face: int) -> None:
    rules, mates = play.rules, flock(run, play.rules, cleric)
    amount = rules.cleric.strong_heals if face >= rules.cleric.strong_on else rules.cleric.heals
    good = [sum(min(amount, missing(rules, each)) for each in of) for of in ([cleric], mates)]
    selfish = face >= rules.cleric.self_on and good[0] >= good[1]
    if face >= rules.cleric.self_on and all(good) and _asks(run, cleric):
        question = f"Whom does {cleric} heal for {amount}?"
        selfish = play.ask(f"heal {cleric}", question, ("self", "team")) == "self"
    for each in [cleric] if selfish else mates:
        heal(play, each, amount)


def rage(play: Dive, run: Match, who: Fighter, target: Fighter) -> None:
    damage = strike(play, run, who, [target], play.rules.brute.multiplier)
    if who.hp and (recoil := rounded(damage * play.rules.brute.recoil)):
        harm(play, who, recoil, "Recoil.")


def spellbind(play: Dive, run: Match, who: Fighter) -> None:
    blast = play.rules.spellbinder.blast(face := play.roll(D20, "spellbinder", str(who)))
    others = [each for each in run.living() if each is not who]
    caught = [each for each in others if legality.in_range(run, who.at, each.at, blast.radius)]
    text = f"{face}: the blast reaches {blast.radius}{'' if caught else ', and catches nobody'}."
    play.record(facts.Skill(), text, who=str(who))
    for each in caught:
        harm(play, each, blast.damage, "Caught.")


def bolt(play: Dive, run: Match, who: Fighter, direction: str) -> None:
    magi, line = play.rules.magi, legality.line_from(run, play.rules, who.at, direction)
    face = play.roll(D20, "magi", str(who))
    for each in [
        enemy for square in line for enemy in run.living(1 - who.side) if enemy.at == square
    ]:
        if face >= magi.strong_on:
            harm(play, each, magi.strong_damage, f"{face}: no save.")
        else:
            save = play.roll(D20, "save", str(each))
            how = f"{each} rolls {save} to save, needing {magi.save_on}."
            harm(play, each, magi.damage if save < magi.save_on else 0, how)
