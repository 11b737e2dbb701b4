"""Tells Keep's own figures from another game's, and counts the other's in Hit Dice."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

from keeper.engine.args import whole
from keeper.engine.content import shipped
from keeper.engine.errors import KeeperError
from keeper.formats.importers import stat_fields
from keeper.formats.importers.ranges import with_plain_dashes
from keeper.formats.importers.stat_fields import HitDice
from keeper.games.keep.params import FOE_RANGES

Figures = Mapping[str, str]
"""A monster's fields, as printed."""

FOREIGN = "foreign"
"""A key for a row whose sheet has another game's figures, whatever its own look like."""

_ONLY_ELSEWHERE = (FOREIGN, "protection", "wil", "class", "cr", "lv", "scores")
_NUMBER = re.compile(r"(?<![\w+-])[-+]?[0-9]{1,9}")
_WIZARDAWN_LEVEL = re.compile(r"M(?:-|([0-9])\+?)(?!\w)")
_BONUS = re.compile(r"(?:1?d6(?![0-9]) ?)?([-+] ?[0-9]+|^[0-9]+|(?<=d6)|(?<=d6 ))(?![-+/0-9d])")
_DICE = re.compile(r"([0-9]{0,2})d([0-9]{1,3}) ?([-+] ?[0-9]{1,2})?")
_SAVES_AS = re.compile(r"[A-Za-z][A-Za-z -]{0,12}([0-9]{1,2})\b(?! ?[A-Z][0-9])|N[MH]")


@cache
def table() -> dict[str, Any]:
    path = shipped("tables") / "keep" / "importing" / "conversion.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _number(figures: Figures, key: str) -> int | None:
    found = _NUMBER.search(with_plain_dashes(figures.get(key, "")[:40]))
    return int(found[0]) if found else None


def is_own(figures: Figures) -> bool:
    """Tell whether these are on the scale of Keep, which is that of Swords & Six-Siders."""
    most = table()["monsters"]["own"]
    if _WIZARDAWN_LEVEL.match(figures.get("level", "")):
        return True
    if any(key in figures for key in _ONLY_ELSEWHERE) or stat_fields.dice_in(figures.get("hp", "")):
        return False
    if not 0 <= (_number(figures, "ac") or 0) <= most["ac"]:
        return False
    if "dr" in figures:
        return True
    if figures.keys() >= {"str", "ac", "hp"}:
        return False
    damage, hp = with_plain_dashes(figures.get("damage", "")), _number(figures, "hp") or 0
    if re.search(r"[0-9]-[0-9]|d[0-9]", damage) and not ("ml" in figures and _BONUS.match(damage)):
        return False
    if _DICE.search(figures.get("attacks", "")) or _SAVES_AS.match(figures.get("saves", "")):
        return False
    if "ml" in figures and "level" not in figures:
        is_morale = (_number(figures, "ml") or 0) > most["level"]
        return not (is_morale and (hp > most["hp"] or figures.keys() & {"attacks", "other"}))
    return bool(hp <= most["hp"] + most["hp_a_level"] * (_number(figures, "level") or 0))


def as_numbers(figures: Figures) -> dict[str, str]:
    """Write a level of `M2` as 2, and damage of `1d6+1` as +1. Give only what has changed."""
    numbers = {}
    if found := _WIZARDAWN_LEVEL.match(figures.get("level", "")):
        numbers["level"] = found[1] or "0"
    if found := _DICE.match(with_plain_dashes(figures.get("damage", ""))):
        # Other dice count for what they average above a d6.
        above = (int(found[1] or 1) * (int(found[2]) + 1) - 7) // 2
        numbers["damage"] = str(above + int((found[3] or "0").replace(" ", "")))
    return numbers


def own_figures(figures: Figures) -> dict[str, int]:
    """Read whichever of level, AC, DR, damage and hp are printed."""
    printed = {"level": figures.get("ml", ""), **figures, **as_numbers(figures)}
    printed["damage"] = re.sub(r"(?<=[-+]) ", "", printed.get("damage", ""))
    numbers = {key: _number(printed, key) for key in ("level", "ac", "dr", "damage", "hp")}
    return {
        key: whole(str(number), f"its {key}", *FOE_RANGES[key])
        for key, number in numbers.items()
        if number is not None
    }


def hit_dice(figures: Figures) -> HitDice:
    """Count another game's monster in Hit Dice, by the best figure that it has in their place."""
    by, hp = table()["monsters"], _number(figures, "protection") or _number(figures, "hp")
    if hp and ("protection" in figures or ("wil" in figures and "ac" not in figures)):
        return _cairn(hp, figures)
    for key, label in ("class", "class level"), ("lv", "LV"), ("level", "level"):
        if (level := _number(figures, key)) is not None:
            return _counted(f"{label} {level}", level)
    if re.match("[0-9½¼]", figures.get("cr", "")):
        rating = stat_fields.hit_dice(re.split("[,;( ]", figures["cr"])[0])
        more = by["challenge"] if rating.dice >= 1 else 0
        return _counted(f"CR {rating.printed}", rating.dice + more)
    if hp:
        return _counted(f"{hp} hp", round(hp / by["points_a_die"], 1))
    if found := _SAVES_AS.match(figures.get("saves", "")):
        return _counted(f"saving as {found[0]}", int(found[1] or 1))
    raise KeeperError("it has another game's figures, but no Hit Dice, such as HD 2.")


def _cairn(hp: int, figures: Figures) -> HitDice:
    by, armor = table()["monsters"]["cairn"], _number(figures, "armor") or 0
    strength = max(0, (_number(figures, "str") or 0) - by["strength"])
    terms = (hp, "HP"), (armor, "Armor"), (strength, "for STR")
    printed = " + ".join(f"{number} {label}" for number, label in terms if number)
    return _counted(printed, (hp + armor + strength) // by["points_a_die"])


def _counted(printed: str, dice: float) -> HitDice:
    return HitDice(printed, max(0, dice), has_plus=False, stars=0)
