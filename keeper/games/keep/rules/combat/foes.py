"""From a name and a few figures to foes that can be fought."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, dropwhile, takewhile
from string import ascii_uppercase
from typing import Any, Literal, NamedTuple

from keeper.engine import grammar, rolling
from keeper.engine.content import words
from keeper.engine.documents import Collection, Document
from keeper.engine.english import capitalized, listed, plural, quoted, singular
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, is_a_slip, key_of, similar, tidy, words_of
from keeper.games.keep.model.rules import Monster, Rules, at_level
from keeper.games.keep.model.state import MOST_FOES, Foe, KeepPlay

Kind = Literal["swarm", "single", "big"]
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]*)*")
_MOST_WORDS = 10


@dataclass
class Sighting:
    """What the player said of one kind of foe."""

    name: str
    count: int | None = None
    kind: Kind | None = None
    figures: Mapping[str, int] = field(default_factory=dict)  # Any of level, hp, ac, dr and damage.
    powers: list[str] | None = None
    roll: str = ""  # Dice for the count.
    monster: Monster | None = None  # What a module says it is, in place of the bestiary.


class OwnMonster(Document):
    """One that the rules do not list. If they do, it stands in for theirs until moved there."""

    is_read_in_bulk = True
    version = 2

    name: str
    monster: Monster


OWN_MONSTERS = Collection("monster", OwnMonster)


def _standing_in(play: KeepPlay) -> dict[str, Monster]:
    listed = {key_of(name): name for name in play.rules.bestiary}
    names = (name for name in play.documents.names(OWN_MONSTERS) if key_of(name) in listed)
    return {listed[key_of(n)]: play.documents.need(OWN_MONSTERS, n).monster for n in names}


def rules_in_force(play: KeepPlay) -> Rules:
    return play.rules.model_copy(update={"bestiary": play.rules.bestiary | _standing_in(play)})


def move_into_rules(play: KeepPlay) -> None:
    """Drop the monsters that stood in for the rules' own, now that the rules have them."""
    for name in _standing_in(play):
        play.documents.put(OWN_MONSTERS, name, None)


def bestiary(play: KeepPlay) -> dict[str, Monster]:
    """Give the monsters of the rules, and then the player's own."""
    entries = {key_of(name): (name, monster) for name, monster in play.rules.bestiary.items()}
    for own in play.documents.all(OWN_MONSTERS):
        entries[key_of(own.name)] = own.name, own.monster
    return dict(entries.values())


def look_up(known: Mapping[str, Monster], typed: str, loosely: bool) -> tuple[str, bool] | None:
    """Find the entry that was meant, and whether in the plural."""
    if typed in known and plural(typed) != typed:
        return typed, False
    forms = {plural(name): name for name, monster in known.items() if monster.kind != "swarm"}
    forms |= {name: name for name in known}
    wanted = key_of(typed)
    found = [form for form in forms if key_of(form) == wanted]
    if not found and loosely:
        # `gob` is goblins, not a goblin chief; `spider` is still a giant spider.
        near = candidates(typed, forms)
        found = [form for form in near if len(key_of(form).split()) == len(wanted.split())] or near
    names = list(dict.fromkeys(forms[form] for form in found))
    if len(names) > 1:
        raise KeeperError(f"{quoted(typed)} could be {listed(names, 'or')}. Type more of it.")
    if not names:
        return None
    either = names[0] in found and plural(names[0]) in found and plural(names[0]) != names[0]
    return names[0], known[names[0]].kind == "minion" if either else names[0] not in found


def by_another_name(known: Mapping[str, Monster], typed: str) -> tuple[str, bool] | None:
    """Find a monster as a module spells it, such as `owl bear` or `lizard men`."""
    others = words("keep", "names")["monsters"]
    names = {other: name for other, name in others.items() if name in known}
    for other, name in (names | {name: name for name in known}).items():
        for form in other, plural(other):
            if "".join(words_of(form)) == "".join(words_of(typed)):
                return name, form != other
    return None


class Reading(NamedTuple):
    """A foe from the bestiary, in the player's own words."""

    name: str  # In the singular.
    entry: str
    several: bool
    remark: str = ""  # What was said after the name, such as `with spears`.


def in_other_words(known: Mapping[str, Monster], typed: str) -> Reading | None:
    """Find the monster in `the ogre`, `kobold guards` or `a band of orcs with spears`."""
    said = typed.split()
    if len(said) > _MOST_WORDS or not all(map(_WORD.fullmatch, said)):
        return None
    fillers = [*grammar.articles(), *words("keep", "names")["lists"]["before_foes"]]
    named = list(dropwhile(lambda word: fold(word) in fillers, said))
    head = list(takewhile(lambda word: not grammar.is_link(word), named))
    name, remark = " ".join(head), " ".join(named[len(head) :])
    if not head or (name == typed and not head[1:]):
        return None
    if found := _entry(known, name) or look_up(known, name, loosely=True):
        return Reading(found[0], found[0], found[1], remark)
    if any(is_a_slip(key_of(name), key_of(form)) for e in known for form in (e, plural(e))):
        return None
    # The last words say most, as in `wolf spider`, and then the first, as in `orc wolf rider`.
    runs = [head[at:] for at in range(1, len(head))] + [head[:at] for at in range(len(head))][:0:-1]
    runs += [[word] for word in head[1:-1]]
    found = next(filter(None, (_entry(known, " ".join(run)) for run in runs)), None)
    if not found or any(_entry(known, word) and singular(word) != word for word in head[:-1]):
        return None  # `orcs wolves` lacks its `and`
    return Reading(singular(name), found[0], singular(name) != name, remark)


def _entry(known: Mapping[str, Monster], typed: str) -> tuple[str, bool] | None:
    """Find an entry by its whole name, by another of its names, or as `rats` for giant rats."""
    found = look_up(known, typed, loosely=False) or by_another_name(known, typed)
    return found or look_up(known, f"giant {typed}", loosely=False)


def is_named(known: Mapping[str, Monster], typed: str) -> bool:
    """Tell whether these words have a monster's whole name in them."""
    try:
        reading = in_other_words(known, typed)
    except KeeperError:
        return False
    whole_word = any(_entry(known, word) for word in typed.split()[:_MOST_WORDS])
    return bool(_entry(known, typed) or (reading and (whole_word or reading.entry in typed)))


def figure(rules: Rules, monster: Monster, name: str) -> int:
    own: int | None = getattr(monster, name)
    usual = at_level(getattr(rules.foes, name), monster.level, first=0)
    return own if own is not None else max(usual, 1) if name == "hp" else usual


def identified(play: KeepPlay, seen: Sighting) -> tuple[str, Monster, bool]:
    """Give the name in the singular, the figures, and whether several were meant."""
    if seen.monster:
        return seen.name, seen.monster, seen.count != 1
    known, described = bestiary(play), bool(seen.figures.keys() & {"level", "ac"})
    # With figures given, a name that merely resembles an entry is somebody new.
    if found := look_up(known, seen.name, loosely=not described):
        return found[0], known[found[0]], found[1]
    if found := look_up(known, seen.name.removeprefix("the "), loosely=False):
        return found[0], known[found[0]], found[1]
    if not described and (found := by_another_name(known, seen.name)):
        return found[0], known[found[0]], found[1]
    if not described and (reading := in_other_words(known, seen.name)):
        return reading.name, known[reading.entry], reading.several
    if not described:
        close = similar(seen.name, known)
        hint = f"Did you mean {listed(close, 'or')}? If not, give" if close else "Give"
        raise KeeperError(f"{quoted(seen.name)} is not in the bestiary. {hint} its level= or ac=.")
    name, level = tidy(seen.name), seen.figures.get("level", 0)
    if seen.count is None and (seen.kind or (level and name[0].isupper())):
        return name, Monster(level=level, kind=seen.kind or "single"), False
    several = singular(name) != name and seen.count != 1
    minion = not level or (several and seen.count is None)
    monster = Monster(level=level, kind="minion" if minion else "single")
    return singular(name) if several else name, monster, several


def mustered(play: KeepPlay, seen: Sighting, roll_pool: bool = True) -> list[Foe]:
    """Make the foes of a sighting. A pool that is not rolled is left at 0."""
    if seen.roll and not roll_pool:
        raise KeeperError(f"Give a number of foes here, not {seen.roll}.")
    if seen.roll:
        total, working = grammar.settled(play, seen.roll, "number of foes")
        play.warn(f"How many {seen.name}? {working}.")
        seen = replace(seen, count=total)
    name, monster, several = identified(play, seen)
    several = several if seen.count is None else seen.count > 1
    usual: Kind = "swarm" if several else "single"
    usual = usual if monster.kind == "minion" else monster.kind
    kind = seen.kind or usual
    if several and seen.count is None and kind != "swarm" and not seen.kind:
        raise KeeperError(f"How many? Type 2 {plural(name)}, or {plural(name)} swarm.")
    # A swarm's pool says nothing about one of its members, nor the other way round.
    if (kind == "swarm") != (monster.kind in ("minion", "swarm")):
        monster = monster.model_copy(update={"hp": None})
    monster = monster.model_copy(update=dict(seen.figures))
    figures: dict[str, Any] = {k: figure(play.rules, monster, k) for k in ("ac", "dr", "damage")}
    hp, number = figure(play.rules, monster, "hp"), seen.count or 1
    if kind == "swarm":
        name, number = name if monster.kind == "swarm" else plural(name), 1
        hp = monster.hp or (pool(play, capitalized(name)) if roll_pool else 0)
    check_foe_limit(number)
    name = capitalized(name)
    foe = Foe(name=name, species=name, kind=kind, level=monster.level, hp=hp, max_hp=hp, **figures)
    if seen.name[:1].isupper() and kind != "swarm" and not seen.count:
        foe.proper = not look_up(bestiary(play), name, loosely=False)
    if kind == "swarm" and (seen.count or 0) > 1:
        foe.number = seen.count
    foe.powers = list(monster.powers if seen.powers is None else seen.powers)
    return [foe.model_copy(deep=True) for _ in range(number)]


def remembered(play: KeepPlay, seen: Sighting) -> list[Foe]:
    """Make foes from a fight on paper, of whom only the name matters."""
    found = look_up(bestiary(play), seen.name, loosely=False)
    name, several = found or (seen.name, False)
    kind = seen.kind or ("swarm" if several and seen.count is None else None)
    named = Sighting(seen.name if several else name, seen.count, kind, {"level": 0, **seen.figures})
    return mustered(play, named, roll_pool=False)


def pool(play: KeepPlay, name: str) -> int:
    return max(1, rolling.roll(play, play.rules.foes.swarm_pool, "swarm pool", name).total)


def usual_pool(rules: Rules) -> int:
    chances = rolling.distribution(rules.foes.swarm_pool) or {5: 1.0}
    return max(1, round(sum(total * chance for total, chance in chances.items())))


def check_foe_limit(foes: int) -> None:
    if foes > MOST_FOES:
        raise KeeperError(f"A fight can have at most {MOST_FOES} foes. A swarm counts as one.")


def letter(present: list[Foe], arrivals: list[Foe]) -> None:
    """Tell foes of one species apart. One who was there alone keeps its name, and counts as A."""
    taken = {foe.name for foe in present} | {f"{foe.name} A" for foe in present}
    everyone = [foe.species for foe in (*present, *arrivals) if not foe.named]
    for foe in arrivals:
        if (everyone.count(foe.species) > 1 and not foe.named) or foe.name in taken:
            foe.name = next(name for name in _lettered(foe.species) if name not in taken)
        taken.add(foe.name)


def _lettered(species: str) -> Iterator[str]:
    return (f"{species} {each * times}" for times in count(1) for each in ascii_uppercase)


def roll_call(foes: list[Foe]) -> str:
    """Name the foes, as in `2 Bugbears, Goblins`."""
    groups: dict[str, list[Foe]] = {}
    for foe in foes:
        groups.setdefault(foe.name if foe.named else foe.species, []).append(foe)
    return ", ".join(
        f"{len(group)} {plural(species)}" if group[1:] and group[0].kind != "swarm" else species
        for species, group in groups.items()
    )
