"""Cards in words, for the screen and for print."""

from keeper.engine.content import words
from keeper.engine.english import capitalized, listed
from keeper.games.crawler.rules.schema import Card, Effect, Mode, Rules, Weapon

SPELL_TEXT = words("crawler", "cards")["spells"]
_FOLLOW = words("crawler", "cards")["follow"]
_SPELLED_OUT = words("crawler", "cards")["follow_spelled_out"]


def special_of(card: Card) -> str:
    trap = f"Roll exactly {card.trap} with a weapon or Dart, or take {card.trap} Damage."
    return card.special or (trap if card.trap else "")


def weapon_text(weapon: Weapon, kind_name: str = "") -> str:
    """Say what a weapon does. Given the name of its kind of dice, it uses no shorthand."""
    kind = f"{kind_name} ({weapon.kind})" if kind_name else weapon.kind
    parts = [
        f"{weapon.dice} {kind}" + (f" + {weapon.wilds} Wild" if weapon.wilds else ""),
        "the lower counts" if weapon.lowest else "",
        (_FOLLOW | _SPELLED_OUT if kind_name else _FOLLOW)[weapon.follow],
        f"{weapon.over} over still matches" if weapon.over else "",
        f"so does {weapon.under} under" if weapon.under else "",
        "share out the pips" if weapon.split else "",
        "no shield" if weapon.kind == "R" else "",
    ]
    return ", ".join(filter(None, parts))


def effect_text(effect: Effect, rules: Rules) -> str:
    blocks = effect.block_total or effect.block_each
    when = "when found" if rules.house.quiver_at_once else "flip"
    scrying = (
        f"once a defeated room: see {effect.scry_cards} {listed(effect.scry, 'or')} cards, "
        "discard one or none, and restack"
    )
    parts = [
        f"{effect.coin} points" if effect.coin else "",
        f"flip: regain {effect.regain} lost M or R" if effect.regain else "",
        f"{when}: add {effect.quiver} R" if effect.quiver else "",
        f"flip: {effect.wilds} Wilds join the next roll" if effect.wilds else "",
        f"flip: take back {effect.recover} M or R from the dead" if effect.recover else "",
        "flip: reroll any dice of one roll" if effect.reroll else "",
        "reroll one die of every roll" if effect.reroll_one else "",
        f"once, with Wilds: {SPELL_TEXT[effect.scroll]}" if effect.scroll else "",
        weapon_text(effect.weapon) if effect.weapon else "",
        f"{effect.block_total} less Damage on each melee roll" if effect.block_total else "",
        f"{effect.block_each} less from each source of melee Damage" if effect.block_each else "",
        "not with bows, spells or another shield" if blocks else "",
        scrying if effect.scry else "",
        "cancels all Special text" if effect.mirror else "",
        "guards against a gaze" if effect.gaze_guard else "",
    ]
    return capitalized("; ".join(filter(None, parts)) or "no use to you") + "."


def boss_text(mode: Mode) -> str:
    """What a mode adds to any boss."""
    parts = [
        *(f"{stat} +{more}" for stat, more in mode.boss_bonus.items() if more),
        f"{mode.backlash} Damage a spell" if mode.backlash else "",
    ]
    return ", ".join(filter(None, parts))


def house_rules(rules: Rules) -> list[tuple[str, str]]:
    """Those that are in force, and that no card shows."""
    house, found = rules.house, []
    if house.show_boss:
        dig = f"take {house.dig_damage} Damage in a looted room to dig up a guard"
        found.append(("Boss", f"draw it first, face up. Against a gaze, {dig}."))
    if house.burn_exchanged:
        found.append(("Exchange", "an M or R that is spent on a spell can never be regained."))
    return found
