"""Meeting things: who turns up, and how they take it."""

import re

from keeper.engine import dice, rolling
from keeper.engine.english import capitalized, plural, sentence
from keeper.engine.names import words_of
from keeper.engine.random_tables import RandomTables
from keeper.games.keep.delving.no_repeats import FreshTables
from keeper.games.keep.model.content import Foes
from keeper.games.keep.model.rules import Monster, at_level
from keeper.games.keep.model.state import MOST_FOES, Encounter, KeepPlay
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.d6 import SIDES

WANDERERS = "Wandering monsters"
"""If the player has a table of this name, it is used wherever the party is."""

_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_DICE = r"[1-9]?d(?:[2-9]|1[02]|20)(?: ?[-+] ?[0-9]{1,2})?"
_MOST_OF_A_KIND = MOST_FOES // 5

Forms = dict[tuple[str, ...], str]
"""Each monster's singular and plural, by their words."""
Met = tuple[int | str | None, str]
"""How many, as a number or as dice, and of what."""


def tables(play: KeepPlay) -> RandomTables:
    return FreshTables(play, "keep") if play.rules.extras else RandomTables(play, "keep")


def party_depth(play: KeepPlay) -> int:
    levels = [who.level for who in play.state.party] or [1]
    return at_level(play.rules.dungeon.depth_by_level, sum(levels) // len(levels))


def encounter(play: KeepPlay, table: str) -> Encounter:
    """Roll who is met. A row of the player's own has no fields, so its words are searched."""
    drawn, known = tables(play).roll(table), foes.bestiary(play)
    forms = {words_of(form): form for name in known for form in (plural(name), name)}
    if drawn.fields is None:
        found = _in_own_row(drawn.text[:1000], forms)
    else:
        found = [
            (None if count == "some" else count, forms[words_of(name)])
            for row in drawn.fields
            for name, count in row.get("foes", {}).items()
            if words_of(name) in forms
        ]
    # `Wolves`, with no number, has to be some number.
    minions = {plural(name) for name, monster in known.items() if monster.kind == "minion"}
    text, counted = capitalized(drawn.text), []
    for count, form in found[:5]:
        if isinstance(count, str) and (form in minions or _is_swarm(known, form)):
            count = None  # a swarm has a pool, and no number
        if isinstance(count, str):
            total = rolling.roll(play, count, f"number of {form}").total
            number = max(1, min(total, _MOST_OF_A_KIND))
            text += f" ({count}: {number})"
            count = number
        counted.append((count or (None if form in known or form in minions else 2), form))
    return Encounter(text=text, foes=counted)


def band_encounter(play: KeepPlay, text: str, named: Foes) -> Encounter:
    """Make an encounter of a band, without any monster that this campaign's rules have dropped."""
    known = foes.bestiary(play)
    met = [
        (None if count == "some" else count, name)
        for name, count in named.items()
        if foes.look_up(known, name, loosely=False)
    ]
    return Encounter(text=capitalized(text), foes=met)


def _is_swarm(known: dict[str, Monster], form: str) -> bool:
    return form in known and known[form].kind == "swarm"


def _in_own_row(text: str, forms: Forms) -> list[Met]:
    """Find the foes named before any comma or bracket, or else those named anywhere."""
    text = dice.RANGE.sub(lambda found: dice.without_ranges(found[0]), text)
    # `Wolves (2d4)` is `2d4 wolves`, but in `Ogre (1d10)` the dice may be its damage.
    text = re.sub(rf"(?i)^([a-z' -]{{1,60}}(?:s|men|folk)) \(({_DICE})\)", r"\2 \1", text)
    head = re.split(r"[,;:(.]", text, maxsplit=1)[0]
    return _named(_words(head), forms) or _named(_words(text), forms)


def _words(text: str) -> tuple[str, ...]:
    """Split a text as `words_of` does, but keep `d6 - 1` as one word."""
    words: list[str] = []
    for place, part in enumerate(re.split(rf"(?i)\b({_DICE})\b", text)):
        if place % 2:
            words.append(part.lower().replace(" ", ""))
        elif part.strip():
            words += words_of(part)
    return tuple(words)


def _named(words: tuple[str, ...], forms: Forms) -> list[Met]:
    found: list[Met] = []
    count: int | str | None = None
    at = rolled_at = 0
    while at < len(words):
        if isinstance(count, str) and at > rolled_at + 3:
            count = None  # too far back to be a number of foes, as in `2d6 gp in a den of wolves`
        size = next((n for n in (4, 3, 2, 1) if words[at : at + n] in forms), 0)
        word = words[at]
        if size:
            found.append((count, forms[words[at : at + size]]))
        if size or word == "and":
            count = None
        elif re.fullmatch(_DICE, word):
            count, rolled_at = word, at
        elif re.fullmatch("[1-9][0-9]?", word):
            count = min(int(word), _MOST_OF_A_KIND)
        else:
            count = _COUNTS.get(word, count)
        at += size or 1
    return found


def wanderers(play: KeepPlay, depth: int | None) -> str:
    """Name the table of wandering monsters. Depth None is the open country."""
    usual = "Wilderness" if depth is None else f"Encounter {depth}"
    return WANDERERS if tables(play).get(WANDERERS) else usual


def wander(play: KeepPlay, depth: int | None, table: str = "") -> Encounter:
    """Roll a wandering monster, on the usual table unless one is named."""
    met = encounter(play, table or wanderers(play, depth))
    play.state.met = met
    ledger.say(play, facts.Met(), sentence(met.text), "bad" if met.foes else "")
    return met


def comes(play: KeepPlay) -> bool:
    return play.roll(SIDES, "wandering monsters") <= play.rules.dungeon.wander_on


def reaction(play: KeepPlay, bonus: int, whose: str = "") -> str:
    charm = max((who.attributes.get("cha", 0) for who in play.state.standing), default=0)
    total, text, _ = tables(play).roll("Reaction", bonus + charm)
    ledger.say(
        play, facts.Reaction(), f"Reaction {total}{whose and f' ({whose})'}: {sentence(text)}"
    )
    return text
