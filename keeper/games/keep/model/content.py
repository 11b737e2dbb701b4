"""The shape of tables/keep/world/*.toml, which is read only when something is drawn from it."""

import json
import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from keeper.engine.content import shipped
from keeper.engine.documents import Collection, Document, Documents
from keeper.engine.model import Bonus, Count, Model, Name
from keeper.engine.rules import merged
from keeper.games.keep.model.effects import Small, Sparse
from keeper.games.keep.model.rules import Names

Line = Annotated[str, Field(min_length=1, max_length=400)]
Lines = Annotated[list[Line], Field(min_length=1)]
Foes = dict[Name, Annotated[int, Field(ge=1, le=10)] | Literal["some"]]
StepKind = Literal["cut", "take", "kidnap", "steal", "ally", "arm"]
Tier = Annotated[int, Field(ge=1, le=4)]


class Band(Model):
    text: Line
    foes: Annotated[Foes, Field(min_length=1, max_length=4)]


class Result(Sparse):
    """What comes of a choice. docs/world.md says what each key does."""

    say: Line
    everyone: bool = False
    heal: Count = 0
    harm: Count = 0
    condition: str = ""
    cure: bool = False
    casts: Small = 0
    gold: Annotated[int, Field(ge=-9999, le=9999)] = 0
    luck: Small = 0
    bandages: Small = 0
    item: str = ""
    treasure: bool = False
    joins: str = ""
    foes: Foes = {}
    alarm: Bonus = 0
    reveal: bool = False
    days: Small = 0
    keep: Bonus = 0
    rumor: bool = False


class Option(Sparse):
    do: Name
    check: str = ""
    needs: Annotated[int, Field(ge=0, le=6)] = 0
    price: Count = 0
    good: Result
    bad: Result | None = None

    @model_validator(mode="after")
    def _can_go_wrong(self) -> Self:
        if bool(self.check or self.needs) != bool(self.bad):
            raise ValueError("a choice has a bad result if, and only if, it has check or needs.")
        return self


class Scene(Sparse):
    text: Line
    choices: Annotated[list[Option], Field(min_length=1, max_length=3)]
    forced: bool = False  # Whether the party cannot just walk on.

    @model_validator(mode="after")
    def _has_a_way_out(self) -> Self:
        if self.forced and all(each.price for each in self.choices):
            raise ValueError("a forced scene needs a choice with no price.")
        return self


class Trap(Model):
    sign: Line
    text: Line
    save: str = "dex"
    condition: str = ""


class Folk(Model):
    tier: Tier
    theme: Name
    lair: Name
    leaders: Names
    court: Band  # The first of its foes is the leader.
    bands: Annotated[list[Band], Field(min_length=1)]
    traits: Names


class Gift(Model):
    """One of a villain's great powers, and the thing that it rests on."""

    shown: Line  # The reprisal that shows it.
    thing: Name
    undone: Line


class Villain(Model):
    names: Names
    seat: Name
    theme: Name
    court: Band
    powers: list[Name] = []
    gifts: Annotated[dict[Name, Gift], Field(max_length=3)] = {}  # By the name of the power.
    hp: Bonus = 0
    bands: Annotated[list[Band], Field(min_length=1)]
    motive: Line
    greeting: Line | None = None
    end: Line


class Step(Model):
    does: StepKind
    news: Line


class Scheme(Model):
    steps: Annotated[list[Step], Field(min_length=1)]
    end: Line


class Townsperson(Model):
    role: Line
    wants: Name
    why: Line
    aside: str = ""  # What they say at the gate.
    motive: str = ""  # What they confess, if they are the traitor.


class Twist(Sparse):
    """How a later world differs. Each number is added to the usual."""

    text: str = ""
    strength: Bonus = 0
    hours: Small = 0
    rest_days: Small = 0
    prices: Count = 0  # Percent.
    pay: Count = 0  # Percent.
    sabotage: Small = 0


class Tell(Model):
    trait: Line
    clue: Line


class Ruin(Model):
    endings: Annotated[list[Name], Field(min_length=2)]
    clue: Line


class Content(Model):
    rooms: dict[Name, dict[Name, Line]]
    hints: dict[Name, Lines]
    traps: dict[Name, Trap]
    wonders: dict[Name, Scene]
    road: dict[Name, Scene]
    factions: dict[Name, Folk]
    villains: dict[Name, Villain]
    schemes: dict[Name, Scheme]
    people: dict[Name, Townsperson]
    tells: dict[Name, Annotated[list[Tell], Field(min_length=2, max_length=2)]]
    ruins: dict[Name, Ruin]
    guardians: dict[Name, Annotated[list[Band], Field(min_length=1)]]  # Of the ruins, by danger.
    quarters: dict[Name, dict[Name, Line]]  # Rooms, by faction or villain.
    afterward: dict[Line, Scene]  # By the text of the foes who leave it behind.
    gifts: dict[Name, Gift]  # For a villain with none of its own.
    twists: dict[Name, Twist]
    lists: dict[Name, Lines]  # Names, the titles of jobs, and other lines that have no fields.

    def bands(self) -> Iterator[Foes]:
        for side in (*self.factions.values(), *self.villains.values()):
            assert isinstance(side, Folk | Villain)
            yield from (band.foes for band in (side.court, *side.bands))
        yield from (band.foes for bands in self.guardians.values() for band in bands)
        yield from (result.foes for result in self.results())

    def scenes(self) -> list[Scene]:
        return [*self.wonders.values(), *self.road.values(), *self.afterward.values()]

    def results(self) -> Iterator[Result]:
        for scene in self.scenes():
            for option in scene.choices:
                yield from filter(None, (option.good, option.bad))


def filled(text: str, **slots: str) -> str:
    """Fill in a sentence's {slots}. Any other braces are the player's own."""
    text = re.sub(r"\{(\w+)\}", lambda found: slots.get(found[1], found[0]), text)
    return re.sub(r"(^|[.!?] )the ", r"\1The ", text)


class Additions(Document):
    """What the player has added, as it was in their files."""

    tree: dict[str, Any]


ADDITIONS = Collection("additions", Additions)


@cache
def _shipped_tree() -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for path in sorted((shipped("tables") / "keep" / "world").glob("*.toml")):
        tree |= tomllib.loads(path.read_text(encoding="utf-8"))
    return tree


def combined(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """Lay additions over some content. A list that is drawn from grows, and is never replaced."""
    tree: dict[str, Any] = merged(old, new)
    for section in "lists", "hints", "guardians":
        added = new.get(section)
        for name, rows in added.items() if isinstance(added, dict) else ():
            if isinstance(rows, list) and (before := old.get(section, {}).get(name)):
                tree[section][name] = before + [row for row in rows if row not in before]
    return tree


def shipped_content() -> Content:
    return with_additions("{}")


@lru_cache(maxsize=4)
def with_additions(added: str, where: str = "") -> Content:
    return Content.checked(combined(_shipped_tree(), json.loads(added)), where)


def of(documents: Documents) -> Content:
    added = documents.get(ADDITIONS, "own")
    return with_additions(json.dumps(added.tree) if added else "{}")
