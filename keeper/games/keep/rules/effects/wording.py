"""What an effect does, in words made from its keys, so that a player's own reads true too."""

from keeper.engine.content import words
from keeper.engine.english import capitalized, counted, listed
from keeper.games.keep.model.effects import Condition, Effect, ItemKind, Power, Spell

_FIGURES = {"attack": "attack", "damage": "damage", "dr": "DR", "defense": "defense"}
_FIGURES |= {"checks": "checks", "sneak": "sneak"}
_FLAGS = words("keep", "effects")["flags"]
_WHEN = {"blow": "on a natural 1", "start": "at the start", "end": "after each round"}
_DURING = words("keep", "effects")["during"]
_WHOM = {"party": "everyone", "foes": "all foes", "foe": "a foe", "self": "the caster"}


def described(effect: Effect) -> str:
    text = "; ".join(_what(effect)) or effect.about
    if effect.about and effect.about != text:
        text += f"; {effect.about}"
    setting = ", ".join(_setting(effect))
    return f"{setting}: {text}" if setting and text else text


def of_condition(rule: Condition) -> str:
    """Describe a condition and how it ends."""
    until = {"fight": "the fight ends", "visit": "you visit the Keep", "cured": "cured"}[rule.until]
    return f"{capitalized(described(rule))}. It lasts until {until}, at most."


def of_item(name: str, kind: ItemKind) -> str:
    """Describe an item, and what to type for it to work."""
    text = f"{capitalized(described(kind))}."
    if kind.uses:
        return f"{text} When you need it: use {name}"
    if kind.on == "party" or not kind.given() - {"about", "value"}:
        return text
    return f"{text} For that: give {name} to WHO"


def limits(effect: Effect) -> str:
    """Say which foes it works on."""
    words = [f"{listed(effect.only, 'or')} foes" if effect.only else "foes"]
    if effect.max_level is not None:
        words.append(f"up to level {effect.max_level}")
    if effect.spares:
        words.append(f"but not {listed(effect.spares, 'or')}")
    if effect.condition:
        words.append(f"that can be {effect.condition}")
    return " ".join(words)


def _setting(effect: Effect) -> list[str]:
    words = []
    if effect.when == "turn":
        words.append("each round" if effect.every == 1 else f"every {effect.every} rounds")
    elif effect.when in _WHEN and not effect.strikes:
        words.append(_WHEN[effect.when])
    if effect.during:
        words.append(_DURING[effect.during])
    if effect.unless:
        words.append(f"unless {effect.unless}")
    if isinstance(effect, Power):
        words += {"party": ["everyone"], "foes": ["its allies"]}.get(effect.on or "", [])
    elif effect.on in _WHOM and (effect.condition or effect.harm or effect.heal or effect.rout):
        words.append(_WHOM[effect.on])
    if effect.against:
        words.append(f"against {effect.against}")
    if effect.only:
        words.append(f"{listed(effect.only, 'or')} only")
    if effect.spares:
        words.append(f"not {listed(effect.spares, 'or')}")
    if effect.max_level is not None:
        words.append(f"to level {effect.max_level}")
    return words


def _what(effect: Effect) -> list[str]:
    figures = [
        f"{getattr(effect, k):+d} {name}" for k, name in _FIGURES.items() if getattr(effect, k)
    ]
    words = [", ".join(figures)] if figures else []
    words += [text for key, text in _FLAGS.items() if getattr(effect, key)]
    if effect.most_dr is not None:
        words.append(f"up to DR {effect.most_dr}")
    if effect.helpless:
        words.append("defends only on a 6")
    if effect.shake_off:
        words.append(f"a {effect.shake_off.upper()} save ends it")
    if effect.attacks:
        words.append(f"{counted(effect.attacks, 'more attack')}")
    if effect.armor:
        words.append(f"counts as {effect.armor} armor")
    if effect.immune:
        words.append(f"never {listed(effect.immune, 'or')}")
    if effect.wards:
        words.append(f"stops {listed(effect.wards)}")
    if effect.strikes:
        words.append("strikes first" if effect.strikes == "turn" else "shoots once, first")
    if changed := ", ".join(_changes(effect)):
        words.append(f"{effect.save.upper()} save or {changed}" if effect.save else changed)
    return words


def _changes(effect: Effect) -> list[str]:
    words = []
    if effect.harm:
        words.append(f"-{effect.harm} hp{' a round' if isinstance(effect, Condition) else ''}")
    if effect.heal:
        words.append("heals fully" if effect.heal >= 9 else f"+{effect.heal} hp")
    if effect.condition:
        lasting = f" {counted(effect.rounds, 'round')}" if effect.rounds else ""
        words.append(effect.condition + lasting)
    if effect.cure:
        words.append(f"cures {listed(effect.cure, most=3)}")
    if effect.rout:
        words.append("leaves" if isinstance(effect, Spell | ItemKind) else "runs")
    for amount, what in (effect.gold, "gold"), (effect.luck, "Luck"), (effect.alarm, "alarm"):
        if amount:
            words.append(f"{amount:+d} {what}")
    return words
