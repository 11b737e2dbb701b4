"""Meeting things: who turns up, and how they take it."""

import re

from keeper.engine.names import words_of
from keeper.engine.phrases import capitalized, plural, sentence
from keeper.engine.random_tables import RandomTables
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.combat.blows import SIDES
from keeper.games.keep.rules.schema import at_level
from keeper.games.keep.rules.state import MOST_FOES, Encounter, Keep

WANDERERS = "Wandering monsters"
"""If the player has a table of this name, it is used wherever the party is."""

_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def tables(play: Keep) -> RandomTables:
    return RandomTables(play, "keep")


def party_depth(play: Keep) -> int:
    levels = [who.level for who in play.state.party] or [1]
    return at_level(play.rules.dungeon.depth_by_level, sum(levels) // len(levels))


def encounter(play: Keep, table: str) -> Encounter:
    """Roll who is met. A row of the player's own has no fields, so its words are searched."""
    drawn, known = tables(play).roll(table), foes.bestiary(play)
    forms = {words_of(form): form for name in known for form in (plural(name), name)}
    if drawn.fields is None:
        head = re.split(r"[,;:(.]", drawn.text, maxsplit=1)[0]
        found = _named(words_of(head), forms) or _named(words_of(drawn.text[:1000]), forms)
    else:
        found = [
            (None if count == "some" else count, forms[words_of(name)])
            for row in drawn.fields
            for name, count in row.get("foes", {}).items()
            if words_of(name) in forms
        ]
    # `Wolves`, with no number, has to be some number.
    minions = {plural(name) for name, monster in known.items() if monster.kind == "minion"}
    counted = [(n or (None if form in known or form in minions else 2), form) for n, form in found]
    return Encounter(text=capitalized(drawn.text), foes=counted[:5])


def _named(
    words: tuple[str, ...], forms: dict[tuple[str, ...], str]
) -> list[tuple[int | None, str]]:
    found: list[tuple[int | None, str]] = []
    at, count = 0, None
    while at < len(words):
        size = next((n for n in (4, 3, 2, 1) if words[at : at + n] in forms), 0)
        if size:
            found.append((count, forms[words[at : at + size]]))
        word = words[at]
        number = min(int(word), MOST_FOES // 5) if re.fullmatch("[1-9][0-9]?", word) else None
        count = None if size or word == "and" else number or _COUNTS.get(word, count)
        at += size or 1
    return found


def wander(play: Keep, depth: int | None) -> Encounter:
    """Depth None is the open country."""
    usual = "Wilderness" if depth is None else f"Encounter {depth}"
    met = encounter(play, WANDERERS if tables(play).get(WANDERERS) else usual)
    play.state.met = met
    ledger.say(play, facts.Met(), sentence(met.text), "bad" if met.foes else "")
    return met


def comes(play: Keep) -> bool:
    return play.roll(SIDES, "wandering monsters") <= play.rules.dungeon.wander_on


def reaction(play: Keep, bonus: int) -> str:
    charm = max((who.attributes.get("cha", 0) for who in play.state.standing), default=0)
    total, text, _ = tables(play).roll("Reaction", bonus + charm)
    ledger.say(play, facts.Reaction(), f"Reaction {total}: {sentence(text)}")
    return text
