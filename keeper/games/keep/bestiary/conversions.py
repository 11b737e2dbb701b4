"""Turns another game's monsters and characters into Keep's, by tables/keep/importing/."""

import re
import tomllib
from bisect import bisect_right
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from keeper.engine.content import shipped
from keeper.engine.english import counted, quoted, signed
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, key_of, words_of
from keeper.formats.importers.stat_blocks import StatBlock
from keeper.games.keep.model.rules import MonsterKind, Rules

ON_ANOTHER_SCALE = ("hp", "max_hp", "ac", "attack", "damage", "dr", "defense")
_SCORES = ("str", "dex", "con", "int", "wis", "cha")
_SCORE = re.compile(r"([0-9]{1,2})(?:/[0-9]{1,3}| ?\([-+−–]?[0-9]{1,3}%?\)| [-+−–][0-9])?")
_LOWEST_SCORE, _HIGHEST_SCORE = 3, 25


class Converted(NamedTuple):
    level: int
    kind: MonsterKind
    powers: list[str]
    told: str  # The working, such as `HD 3* counts as 4: level 2, paralysis`.


@cache
def _table() -> dict[str, Any]:
    path = shipped("tables") / "keep" / "importing" / "conversion.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def monster(block: StatBlock, known_powers: Collection[str]) -> Converted:
    by, printed = _table()["monsters"], block.hit_dice
    total = printed.dice + printed.stars * by["asterisk"]
    if printed.has_plus:
        total += by["plus"]
    level = 0 if total <= by["minion_up_to"] else 1 + bisect_right(by["levels_under"], total)
    kind: MonsterKind = "single" if level else "minion"
    parts = [f"level {level}"]
    if printed.dice >= by["big_dice"] and block.attacks >= by["big_attacks"]:
        kind = "big"
        parts.append(f"big for {counted(block.attacks, 'attack')}")
    elif block.attacks >= by["big_attacks"]:
        parts.append(f"one attack (it takes {by['big_dice']} HD to keep two)")
    powers = [name for name in powers_in(block.traits) if name in known_powers]
    working = "is" if total == printed.dice else f"counts as {total:g}, so"
    told = f"HD {printed.printed} {working} {', '.join([*parts, *powers])}"
    return Converted(level, kind, powers, told)


def _pattern(phrase: str) -> str:
    return " ".join("[a-z]+" if w == "*" else w.replace("*", "[a-z]*") for w in phrase.split())


@cache
def _vocabulary() -> tuple[re.Pattern[str], list[str], re.Pattern[str]]:
    """Make one pattern of all the phrases. Give it, the power of each, and the denials."""
    by = _table()["monsters"]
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
    text = re.sub(r"\n(?![a-z(])", ";", text).lower()
    text = re.sub(r"\b(e\.g|i\.e|vs|etc)\.", r"\1", text)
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
    by = _table()["characters"]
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
    becomes = _table()["characters"]["classes"].get(key_of(typed))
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
    for kind, names in _table()["characters"]["armor"].items():
        if words & {kind, *names} and kind in rules.armor:
            values["armor"] = kind
            return [f"{typed} is {kind} armor"]
    del values["armor"]
    return [f"armor {quoted(typed)} is left out"]
