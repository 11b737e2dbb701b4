"""Turns another game's monsters and characters into Keep's, by tables/keep/importing/."""

import re
from bisect import bisect_right
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from keeper.engine.english import counted, quoted, signed
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, key_of, words_of
from keeper.formats.importers.stat_blocks import StatBlock
from keeper.games.keep.bestiary import scales
from keeper.games.keep.bestiary.scales import table
from keeper.games.keep.model.rules import Monster, MonsterKind, Rules

ON_ANOTHER_SCALE = ("hp", "max_hp", "ac", "attack", "damage", "dr", "defense")
_SCORES = ("str", "dex", "con", "int", "wis", "cha")
_SCORE = re.compile(r"([0-9]{1,2})(?:/[0-9]{1,3}| ?\([-+−–]?[0-9]{1,3}%?\)| [-+−–][0-9])?")
_LOWEST_SCORE, _HIGHEST_SCORE = 3, 25
_SAVE_BONUS = re.compile(
    r"(?<![0-9])\+[0-9]+ (?:bonus )?(?:(?:to|on) )?(?:all )?(?:sav|vs\b|versus|against)[^,;.)]*"
    r"|\bsaves (?:at \+[0-9]|(?:vs|versus|against) [a-z ]{1,30} (?:at|with) \+[0-9])[^,;.)]*"
)


class Converted(NamedTuple):
    level: int | None  # Keep's own figures may give no level,
    kind: MonsterKind | None  # and no kind.
    powers: list[str]
    told: str  # The working, such as `HD 3* counts as 4: level 2, paralysis`.
    figures: Mapping[str, int] = {}  # Any of AC, DR, damage and hp that stand as printed.


def monster(
    block: StatBlock, known_powers: Collection[str], old: Monster | None = None
) -> Converted:
    """Convert a block. `old` is the bestiary's monster of that name, if it has one."""
    powers = [name for name in powers_in(block.traits) if name in known_powers]
    if not block.hit_dice and scales.is_own(block.figures):
        return _as_printed(block, powers)
    by, printed = table()["monsters"], block.hit_dice or scales.hit_dice(block.figures)
    total = printed.dice + printed.stars * by["asterisk"]
    if printed.has_plus:
        total += by["plus"]
    level = 0 if total <= by["minion_up_to"] else 1 + bisect_right(by["levels_under"], total)
    kind: MonsterKind = "single" if level else "minion"
    parts = [f"level {level}"]
    if printed.dice >= by["big_dice"] and block.attacks >= by["big_attacks"]:
        kind = "big"
        parts.append(f"big for {counted(block.attacks, 'attack')}")
    elif old and old.kind == "big":
        kind = "big"
        parts.append("big as in the bestiary")
    elif block.attacks >= by["big_attacks"]:
        parts.append(f"one attack (it takes {by['big_dice']} HD to keep two)")
    if not block.hit_dice:
        working = f"{printed.printed} counts as {total:.3g} HD, so"
    elif total == printed.dice:
        working = f"HD {printed.printed} is"
    else:
        working = f"HD {printed.printed} counts as {total:g}, so"
    return Converted(level, kind, powers, f"{working} {', '.join([*parts, *powers])}")


def _as_printed(block: StatBlock, powers: list[str]) -> Converted:
    figures = scales.own_figures(block.figures)
    words = {
        "level": "level {}",
        "ac": "AC {}",
        "dr": "DR {}",
        "damage": "damage {:+}",
        "hp": "{} hp",
    }
    parts = [words[key].format(number) for key, number in figures.items()]
    is_big = block.attacks >= table()["monsters"]["big_attacks"]
    told = ", ".join([*parts, *(["big"] if is_big else []), *powers]) + ", as printed"
    level = figures.pop("level", None)
    if level and level > table()["monsters"]["own"]["level"] and "ml" in block.figures:
        told += ". If that ML is morale, give its Hit Dice too"
    return Converted(level, "big" if is_big else None, powers, told, figures)


def applied(converted: Converted, old: Monster | None) -> Monster:
    """Make the monster. The bestiary's `old` one of that name lends whatever is not printed."""
    if not old and converted.level is None and "ac" not in converted.figures:
        raise KeeperError("it has no Hit Dice, level or AC, such as HD 2 or ML 2.")
    level = converted.level
    if level is None:
        level = old.level if old else 0
    kind = converted.kind or ("single" if level or "hp" in converted.figures else "minion")
    if old and (not converted.kind or (old.kind, kind) == ("swarm", "minion")):
        kind = old.kind
    if old and level and kind == "minion":
        kind = "single"
    made = old or Monster(level=level, kind=kind)
    # A swarm's pool says nothing about one of its members, nor the other way round.
    is_alike = (kind in ("minion", "swarm")) == (made.kind in ("minion", "swarm"))
    changes = {"level": level, "kind": kind, "hp": made.hp if is_alike else None}
    powers = list(converted.powers or made.powers)
    return made.model_copy(update={**changes, **converted.figures, "powers": powers})


def _pattern(phrase: str) -> str:
    return " ".join("[a-z]+" if w == "*" else w.replace("*", "[a-z]*") for w in phrase.split())


@cache
def _vocabulary() -> tuple[re.Pattern[str], list[str], re.Pattern[str]]:
    """Make one pattern of all the phrases. Give it, the power of each, and the denials."""
    by = table()["monsters"]
    phrases = [(phrase, power) for power, each in by["powers"].items() for phrase in each]
    phrases += [(phrase, "") for phrase in by["harmless"]]
    phrases.sort(key=lambda pair: -pair[0].count(" "))
    # The empty group comes last, since the search is far slower if each phrase begins with one.
    groups = "|".join(rf"{_pattern(phrase)}\b()" for phrase, _ in phrases)
    denials = "|".join(map(_pattern, by["denials"]))
    powers = [power for _, power in phrases]
    return re.compile(rf"\b(?=[a-z])(?:{groups})"), powers, re.compile(rf"\b(?:{denials})\b")


def powers_in(text: str) -> list[str]:
    """Find the powers in a text: `bite + poison` gives poison, and `immune to poison` does not."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)  # as in AcidBreath
    text = fold(re.sub(r"\n(?![a-z(])", ";", text))
    text = re.sub(r"\b(e\.g|i\.e|vs|etc)\.", r"\1", text)
    text = _SAVE_BONUS.sub("", text)
    words = " ".join(re.findall(r"[a-z]{2,40}|[,.;]", text))
    return list(dict.fromkeys(p for clause in re.split("[.;]", words) for p in _in_clause(clause)))


@lru_cache(maxsize=4096)
def _in_clause(words: str) -> tuple[str, ...]:
    phrases, powers, denials = _vocabulary()
    denial, found = denials.search(words), []
    for phrase in phrases.finditer(words):
        if phrase.lastindex and not (denial and phrase.start() > denial.start()):
            found.append(powers[phrase.lastindex - 1])
    return tuple(filter(None, found))


def has_scores(rules: Rules, values: Mapping[str, str]) -> bool:
    """Tell whether an attribute is too high to be one of Keep's modifiers."""
    scores = (_SCORE.fullmatch(values.get(key, "")) for key in _SCORES)
    return any(score and int(score[1]) > rules.characters.attribute_limit for score in scores)


def character(rules: Rules, given: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """Convert a character. Give the options for `add`, and each change that was made."""
    by = table()["characters"]
    values = {key: text for key, text in given.items() if key not in ON_ANOTHER_SCALE}
    changes = _convert_class(rules, values)
    for key in [key for key in _SCORES if key in values]:
        score = _score(key, values.pop(key))
        if modifier := (score >= by["gifted"]) - (score <= by["flawed"]):
            values[key] = signed(modifier)
            changes.append(f"{key.upper()} {score} is {values[key]}")
    if re.fullmatch("[0-9]{1,3}", level := values.get("level", "")):
        values["level"] = str(max(1, min(int(level), rules.characters.max_level)))
        if int(values["level"]) != int(level):
            changes.append(f"level {level} is {values['level']}")
    return values, changes + _convert_armor(rules, values)


def _score(key: str, text: str) -> int:
    found = _SCORE.fullmatch(text)
    if not found or not _LOWEST_SCORE <= int(found[1]) <= _HIGHEST_SCORE:
        raise KeeperError(
            f"{key.upper()} is {quoted(text)}, but the sheet has scores such as 3 to 18. "
            "Give only scores, or only modifiers."
        )
    return int(found[1])


def _convert_class(rules: Rules, values: dict[str, str]) -> list[str]:
    typed = values.get("class", "")
    becomes = table()["characters"]["classes"].get(key_of(typed))
    if not becomes or "like" in values or candidates(typed, rules.classes):
        return []
    values |= becomes | {key: values[key] for key in ("race",) if key in values}
    if "like" in becomes:
        return [f"{typed} is like a {becomes['like']}"]
    return [f"{typed} is a {becomes['class']}"]


def _convert_armor(rules: Rules, values: dict[str, str]) -> list[str]:
    typed = values.get("armor", "")
    words = set(words_of(typed.replace("+", " ")))
    if "shield" in words:
        values.setdefault("shield", "yes")
    if not typed or candidates(typed, rules.armor):
        return []
    for kind, names in table()["characters"]["armor"].items():
        if words & {kind, *names} and kind in rules.armor:
            values["armor"] = kind
            return [f"{typed} is {kind} armor"]
    del values["armor"]
    return [f"armor {quoted(typed)} is left out"]
