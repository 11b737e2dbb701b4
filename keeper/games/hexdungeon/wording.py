"""What each card does, in words made from its numbers, so that house rules read true."""

from keeper.engine.english import counted
from keeper.games.hexdungeon.rules.laying import NAMES
from keeper.games.hexdungeon.rules.schema import Boss, Loot, Tile, Trait


def tile(kind: Tile) -> str:
    return NAMES.get(kind, kind)


def boss(card: Boss) -> str:
    power = {
        "fireball": f"throws a fireball for {card.amount} at the closest hero in sight",
        "spawn": f"brings forth {counted(card.amount, card.brood)}",
        "mend": f"regains {card.amount} health",
        "freeze": "stops the closest hero in sight from walking for a turn",
        "blink": "appears beside the closest hero",
        "steal": f"steals {card.amount} copper from the closest hero in sight",
    }[card.on_one]
    return f"{card.damage} {'fire ' if card.fiery else ''}damage; on a 1, {power}"


def trait(card: Trait) -> str:
    parts = (
        (card.steps_on_twenty, f"moves {card.steps_on_twenty} on a 20"),
        (card.damage_on_twenty, f"+{card.damage_on_twenty} damage on a 20"),
        (card.arrowproof, "arrows cannot harm it"),
        (card.fireproof, "fire cannot harm it"),
        (card.health, f"+{card.health} health"),
        (card.aim, f"needs {card.aim} less to hit"),
        (card.parry, f"swords need {card.parry} more to hit"),
        (card.loot, f"drops {card.loot} more loot"),
    )
    return ", ".join(text for applies, text in parts if applies) or "no effect"


def loot(card: Loot) -> str:
    return {
        "copper": f"gain d{card.amount} copper",
        "heal": f"regain {card.amount} health",
        "speed": f"walk up to {card.amount} tiles this turn",
        "immunity": "take no damage until your next turn",
        "teleport": "send yourself or a neighbor to start, End or a teleport tile",
        "fireball": f"{card.amount} fire damage to a monster in line of sight",
    }[card.effect]
