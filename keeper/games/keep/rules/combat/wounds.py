"""A wound lands, with whatever rides on it, unless Luck turns it aside."""

from keeper.engine import dice, rolling
from keeper.engine.english import arithmetic, listed
from keeper.games.keep.model.effects import Power
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Character, Foe, KeepPlay, Subject, Wound
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import powers
from keeper.games.keep.rules.d6 import damage_to_hp, spends_luck
from keeper.games.keep.rules.effects import changes
from keeper.games.keep.rules.party import marks, roster, sheet


def policy_of(play: KeepPlay, chosen: str | None) -> str:
    return chosen or play.preferences.get("luck", "ask")


def _riding(rules: Rules, wound: Wound) -> list[Power]:
    return [rules.powers[name] for name in wound.powers if name in rules.powers]


def is_grave(rules: Rules, wound: Wound, who: Character) -> bool:
    """Tell whether the policy `save` would spend Luck on it."""
    disabling = any(changes.disables(rules, power) for power in _riding(rules, wound))
    return spends_luck("save", wound.hp, who.hp, disabling)


def suffer(play: KeepPlay, wound: Wound, policy: str) -> bool:
    """Land a wound unless Luck stops it, and tell whether it put them down."""
    # They may be a hireling who has run, or someone whom an earlier wound put down.
    if not (found := [each for each in play.state.party if each.name == wound.who and each.hp]):
        return False
    who = found[0]
    if play.rules.scars:
        wound, who = marks.aimed(play, wound, who)
    if play.state.luck and _spends(play, who, wound, policy):
        spared = [f"{wound.hp} hp"] if wound.hp else []
        spared += [f"the {name}" for name in wound.powers if name != wound.cause or not wound.hp]
        if wound.rolled:
            spared[0] += f" ({wound.rolled})"
        reason = wound.cause or f"negated {'a wound' if wound.hp else listed(wound.powers)}"
        ledger.spend_luck(play, who.name, wound.foe, reason, wound.hp, spared=listed(spared))
        return False
    if wound.hp:
        ledger.lose_hp(play, who, wound.hp, wound.foe, wound.cause, wound.rolled)
    if wound.powers:
        powers.land(play, wound, who)
    if not who.is_down:
        return False
    if play.rules.scars and not who.hp:
        who.fell_to = wound.source or wound.foe or wound.cause or "a wound"
    roster.die_if_zero_is_dead(play, who)
    if play.state.fight:
        roster.roll_hirelings_nerve(play)
    return True


def roll_damage(play: KeepPlay, subject: Subject, roll: str, cause: str, policy: str) -> int:
    """Roll a book's damage, such as `1d6` or `2-8`, and give the hit points that it comes to.

    As for a blow, armor comes off, and the damage bands say what is left. Luck can spare it.
    """
    is_foe = isinstance(subject, Foe)
    armor = subject.dr if isinstance(subject, Foe) else sheet.total(sheet.dr(play.rules, subject))
    rolled = rolling.roll(play, roll, "damage taken", subject.name).total
    hp = damage_to_hp(play.rules, rolled - armor)
    working = arithmetic(rolled, (-armor, "DR" if is_foe else "armor"))
    what = f"{dice.without_ranges(roll)} damage{f' from {cause}' if cause else ''}"
    text = f"{subject.name}, {what}: {working}, {f'{hp} hp' if hp else 'no harm'}."
    fact = facts.DamageRolled(roll=roll, total=rolled - armor, hp=hp)
    ledger.say(play, fact, text, "" if hp else "dim", who=None if is_foe else subject.name)
    if hp:
        harm(play, subject, hp, cause, policy)
    return hp


def harm(
    play: KeepPlay, subject: Subject, hp: int, cause: str, policy: str, rolled: str = ""
) -> None:
    """Take plain hit points from a character or a foe. `rolled` shows the dice that gave them."""
    if isinstance(subject, Foe):
        changes.harm_foe(play, subject, hp, cause, rolled=rolled)
        changes.by_cause(play, subject, cause)
    else:
        suffer(play, Wound(who=subject.name, foe=None, hp=hp, cause=cause, rolled=rolled), policy)


def _spends(play: KeepPlay, who: Character, wound: Wound, policy: str) -> bool:
    if policy == "save":
        return is_grave(play.rules, wound, who) if wound.powers else wound.hp >= who.hp
    if policy != "ask":
        return policy == "always"
    fates = []
    if wound.hp >= who.hp:
        fates.append("die" if play.rules.hp.at_zero == "dead" else "go down")
    elif wound.hp:
        fates.append(f"drop to {who.hp - wound.hp}")
    for name, power in zip(wound.powers, _riding(play.rules, wound), strict=False):
        if power.condition:
            fates.append(f"be {power.condition}")
        elif not power.harm:
            fates.append(f"lose {-power.gold} gold" if power.gold < 0 else f"suffer the {name}")
    text = f"Spend 1 of {play.state.luck} Luck to spare {who.name} "
    if wound.rolled:
        text = f"{wound.rolled}. {text}"
    play.state.wound = wound
    text += f"({who.hp} hp, would {listed(fates)})?"
    spends = play.confirm(f"luck {who.name} {wound.hp}", text)
    play.state.wound = None
    return spends
