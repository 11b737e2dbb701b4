"""Cards in words, for the screen and for print."""

from keeper.engine.phrases import capitalized, listed
from keeper.games.crawler.rules.schema import Card, Effect, Weapon

SPELL_TEXT = {
    "dart": "applies to every stat of one monster",
    "fireball": "applies to one stat of each monster",
    "stun": "that many monsters deal nothing on your next failure",
    "heal": "regain that many M or R; counts as a failure",
    "invisibility": "hide from that many monsters; counts as a failure",
    "recuperate": "between fights, once a room: regain that many M or R",
    "prescience": "between fights: see and restack Monster Cards",
}
_FOLLOW = {
    "none": "one cover",
    "monster": "any stats of one monster",
    "full": "full Follow-Through",
    "card": "any monsters of one card",
    "anywhere": "any monsters in the room",
}


def special_of(card: Card) -> str:
    trap = f"Roll exactly {card.trap} with a weapon or Dart, or take {card.trap} Damage."
    return card.special or (trap if card.trap else "")


def weapon_text(weapon: Weapon) -> str:
    parts = [
        f"{weapon.dice} {weapon.kind}" + (f" + {weapon.wilds} Wild" if weapon.wilds else ""),
        "the lower counts" if weapon.lowest else "",
        _FOLLOW[weapon.follow],
        f"{weapon.over} over still matches" if weapon.over else "",
        f"so does {weapon.under} under" if weapon.under else "",
        "share out the pips" if weapon.split else "",
    ]
    return ", ".join(filter(None, parts))


def effect_text(effect: Effect) -> str:
    parts = [
        f"{effect.coin} points" if effect.coin else "",
        f"flip: regain {effect.regain} lost M or R" if effect.regain else "",
        f"flip: add {effect.quiver} R" if effect.quiver else "",
        f"flip: {effect.wilds} Wilds join the next roll" if effect.wilds else "",
        f"flip: take back {effect.recover} M or R from the dead" if effect.recover else "",
        "flip: reroll any dice of one roll" if effect.reroll else "",
        "reroll one die of every roll" if effect.reroll_one else "",
        f"once, with Wilds: {SPELL_TEXT[effect.scroll]}" if effect.scroll else "",
        weapon_text(effect.weapon) if effect.weapon else "",
        f"{effect.block_total} less Damage on each melee roll" if effect.block_total else "",
        f"{effect.block_each} less from each source of melee Damage" if effect.block_each else "",
        f"see and restack {effect.scry_cards} {listed(effect.scry, 'or')} cards"
        if effect.scry
        else "",
        "cancels all Special text" if effect.mirror else "",
        "guards against a gaze" if effect.gaze_guard else "",
    ]
    return capitalized("; ".join(filter(None, parts)) or "no use to you") + "."
