"""The table as data."""

from typing import Any

from keeper.games.crawler.rules import rooms
from keeper.games.crawler.rules.schema import Rules
from keeper.games.crawler.rules.state import Crawl, Die, Monster, Roll


def position(run: Crawl, rules: Rules) -> dict[str, Any]:
    shown = run.public("pool", "stun", "coin") | {
        "focus": list(map(_die_data, run.focus)),
        "items": [item.public("name", "flipped") for item in run.items],
        "roll": run.roll and _roll_data(run.roll),
    }
    room = run.room.public("cards", "traps", "looted", "recuperated", "scried")
    room["monsters"] = list(map(_monster_data, run.room.monsters))
    seen = {name: list(deck.top) for name, deck in run.decks.items()}
    table = {"room": run.at + 1, "rooms": len(run.plan), "seen": seen, "wilds": run.wilds}
    table |= {"boss": run.shown_boss, "burned": dict(run.burned)}
    return shown | room | table | {"score": rooms.score(run, rules, False)}


def _die_data(die: Die) -> dict[str, Any]:
    return die.public("face", "kind", "home", "focused")


def _roll_data(roll: Roll) -> dict[str, Any]:
    dice = {"dice": list(map(_die_data, roll.dice)), "spare": list(map(_die_data, roll.spare))}
    weapon = roll.weapon and roll.weapon.public(
        "kind", "dice", "follow", "lowest", "wilds", "under", "over", "split"
    )
    return roll.public("name", "spell", "boosted", "rerolled_one") | dice | {"weapon": weapon}


def _monster_data(monster: Monster) -> dict[str, Any]:
    covers = {
        stat: {"dice": list(map(_die_data, cover.dice)), "strays": cover.strays}
        for stat, cover in monster.covers.items()
    }
    keys = ("name", "number", "card", "stats", "dead", "fled", "marked")
    return monster.public(*keys) | {"covers": covers}
