"""Cards in words, for the screen and for print."""

from keeper.engine.phrases import capitalized, listed
from keeper.games.crawler.rules.numbers import Card, Effect, Weapon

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
    return card.special or trap * bool(card.trap)


def weapon_text(weapon: Weapon) -> str:
    parts = [
        f"{weapon.dice} {weapon.kind}" + f" + {weapon.wilds} Wild" * bool(weapon.wilds),
        "the lower counts" * weapon.lowest,
        _FOLLOW[weapon.follow],
        f"{weapon.over} over still matches" * bool(weapon.over),
        f"so does {weapon.under} under" * bool(weapon.under),
        "share out the pips" * weapon.split,
    ]
    return ", ".join(filter(None, parts))


def effect_text(effect: Effect) -> str:
    parts = [
        f"{effect.coin} points" * bool(effect.coin),
        f"flip: regain {effect.regain} lost M or R" * bool(effect.regain),
        f"flip: add {effect.quiver} R" * bool(effect.quiver),
        f"flip: {effect.wilds} Wilds join the next roll" * bool(effect.wilds),
        f"flip: take back {effect.recover} M or R from the dead" * bool(effect.recover),
        "flip: reroll any dice of one roll" * effect.reroll,
        "reroll one die of every roll" * effect.reroll_one,
        f"once, with Wilds: {SPELL_TEXT[effect.scroll]}" if effect.scroll else "",
        weapon_text(effect.weapon) if effect.weapon else "",
        f"{effect.block_total} less Damage on each melee roll" * bool(effect.block_total),
        f"{effect.block_each} less from each source of melee Damage" * bool(effect.block_each),
        f"see and restack {effect.scry_cards} {listed(effect.scry, 'or')} cards"
        * bool(effect.scry),
        "cancels all Special text" * effect.mirror,
        "guards against a gaze" * effect.gaze_guard,
    ]
    return capitalized("; ".join(filter(None, parts)) or "no use to you") + "."
