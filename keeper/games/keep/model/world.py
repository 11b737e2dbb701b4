"""A world as it stands. The fields that are marked secret must reach no reply."""

from typing import Literal

from pydantic import Field

from keeper.engine.model import Model
from keeper.games.keep.model.content import Band, Scheme, Twist

KEEP = "The Keep"
Terrain = Literal["plain", "wood", "hills", "marsh", "ravine"]
Filed = Literal["npc", "location", "thread"]
Attitude = Literal["hostile", "wary", "indifferent", "bought"]
Terms = Literal["kill", "vassal", "exile"]
Sentence = Literal["jail", "turn", "exile"]
TALES = ("won", "ambush", "broke", "avenger", "fled", "captured", "scar", "bond")
"""What a homecoming can tell of, from the least worth telling to the most."""


class Hex(Model):
    terrain: Terrain  # Secret until it is seen.
    road: str = ""
    seen: bool = False


class Place(Model):
    """All of it is secret until it is known."""

    name: str
    kind: Literal["keep", "wayside", "haven", "ruin", "lair", "seat"]
    hex: int
    known: bool = False
    visited: bool = False
    theme: str = ""
    danger: int = 0
    side: str = ""  # north or south of the ravine, for a ruin.
    held_by: str = ""
    safe_until: int = 0
    guardian: Band | None = None  # Secret.
    prizes: list[str] = Field(default_factory=list)  # Secret: the things that lie at its goal.
    stolen: list[str] = Field(default_factory=list)  # What has been carried here from the Keep.
    tenant: str = ""  # Whose it was when the party last went in.
    dug: bool = False
    won: bool = False
    searched: bool = False
    warned: bool = False  # Whether the party was expected when it last came on a job.


class Faction(Model):
    name: str
    lair: str
    tier: int
    leader: str
    trait: str  # Secret until it is met.
    court: Band
    bands: list[Band]
    rival: str = ""  # Secret until it is met.
    ally: str = ""
    strength: int = 2
    attitude: Attitude = "wary"
    scheme: Scheme  # Secret, but for the steps that have been taken.
    step: int = 0
    learned: list[str] = Field(default_factory=list)  # Powers that it has gained.
    met: bool = False
    quiet_until: int = 0  # The day until which it is bought or feuding.
    broken_on: int = 0
    approached_on: int = -99
    stirred_until: int = 0  # The day until which it is feuding at the party's urging.
    is_vassal: bool = False


class Person(Model):
    name: str
    role: str
    wants: str
    why: str
    tells: list[str]
    regard: int = 0
    held_at: str = ""
    cleared: bool = False  # Whether they have been wrongly accused.
    gone: Literal["", "lost", "defected", "adventuring"] = ""
    alibi: str = ""  # Why they cannot be the traitor.
    ransomed_on: int = 0
    met: bool = False
    is_hero: bool = False  # Of an earlier world.


class Clue(Model):
    """Secret until it is found."""

    about: Literal["traitor", "villain"]
    text: str
    points_to: str  # A person's tell; or a ruin's theme, or its side, or `name`.
    place: str
    found: bool = False
    doubtful: bool = False  # Whether it was found where the party was expected.


class Rumor(Model):
    """Secret until it is heard, and its truth until it is settled."""

    text: str
    true: bool
    place: str
    settled_by: Literal["entering", "winning"]
    factions: list[str] = Field(default_factory=list)  # Those that it names.
    heard: bool = False
    settled: bool = False


class Job(Model):
    number: int
    kind: str
    title: str
    patron: str
    place: str
    reward: int
    due: int
    mission: int = 0  # Its number as a mission, once it is taken.
    knows: list[str] = Field(default_factory=list)  # Who in the Keep has been told of it.
    reached: bool = False
    captive: str = ""  # Who is lost if it runs out.


class Outing(Model):
    """A job's evidence: who knew of it, and whether the party was expected."""

    place: str
    knows: list[str]
    warned: bool


class Root(Model):
    """Where one of the villain's powers can be undone. It is secret until it is known."""

    power: str
    place: str
    known: bool = False
    undone: bool = False


class Beaten(Model):
    leader: str
    faction: str
    terms: Terms


class Hunter(Model):
    """Someone who will meet the party on the road, with the court of a faction."""

    name: str
    text: str
    faction: str
    due: int  # Secret.


class Dilemma(Model):
    """A choice that waits. If the party walks away from it, the first answer is taken."""

    kind: Literal["terms", "traitor", "heirs"]
    about: str  # A faction, the traitor or a hero.


class Tale(Model):
    kind: str
    slots: dict[str, str]


class Enemy(Model):
    """The villain. All but `known_as` is secret."""

    known_as: str
    name: str
    seat: str
    court: Band
    powers: list[str]
    bands: list[Band]
    motive: str
    end: str
    hp: int = 0
    roots: list[Root] = Field(default_factory=list)


class Filing(Model):
    """Something for the journal's lists of people, places and threads."""

    kind: Filed
    name: str
    news: str = ""
    open: bool = True


class Standoff(Model):
    """Foes that bar the way out of doors."""

    faction: str = ""
    place: str = ""  # The place that they hold, if any.
    bands: int = 1  # How many must be beaten to free it, with this one.


class World(Model):
    hexes: list[Hex]
    places: list[Place]
    factions: list[Faction]
    people: list[Person]
    clues: list[Clue]
    rumors: list[Rumor]
    villain: Enemy
    traitor: str  # Secret until they are caught.
    strength: int
    day: int = 1
    at: int
    came_from: int
    heading: str = ""
    spare_hours: int = 0  # What is left of a day's walking when a journey is interrupted.
    standoff: Standoff | None = None
    captors: str = ""  # Set after a lost fight, until the party is free.
    jobs: list[Job] = Field(default_factory=list)
    jobs_made: int = 0
    offered: list[str] = Field(default_factory=list)
    """The places that jobs have led to, the latest last."""
    wares: list[str] = Field(default_factory=list)
    walls_built: int = 0
    caught: bool = False
    sentence: Sentence = "jail"  # The traitor's, once caught.
    outings: list[Outing] = Field(default_factory=list)
    reprisals: list[str] = Field(default_factory=list)  # Lairs whose breaking is still unanswered.
    march_ends: int = 0  # The day on which the villain's host reaches the Keep.
    beaten: list[Beaten] = Field(default_factory=list)
    hunters: list[Hunter] = Field(default_factory=list)
    betrayed: str = ""  # The first faction with which the party broke its word.
    dilemma: Dilemma | None = None
    tale: Tale | None = None  # The best thing to tell of, since the party was last at home.
    twist: Twist = Field(default_factory=Twist)
    edge: int = 0  # What foes have over the usual, because the party began as veterans.
    outcome: Literal["won", "lost"] | None = None
    epilogue_told: bool = False
    to_file: list[Filing] = Field(default_factory=list)

    def place(self, name: str) -> Place:
        return next(each for each in self.places if each.name == name)

    def person(self, name: str) -> Person:
        return next(each for each in self.people if each.name == name)

    def faction(self, name: str) -> Faction | None:
        return next((each for each in self.factions if each.name == name), None)

    def dwellers(self, place: Place) -> Faction | None:
        """Find the unbroken faction whose lair this is."""
        return next((f for f in self.factions if f.lair == place.name and not f.broken_on), None)

    @property
    def here(self) -> list[Place]:
        """One place at most, unless the villain's seat has been found under it."""
        return [each for each in self.places if each.hex == self.at and each.known]

    @property
    def at_home(self) -> bool:
        return self.at == self.places[0].hex and not self.captors

    @property
    def residents(self) -> list[Person]:
        """Those who are at the Keep, and free."""
        jailed = self.traitor if self.caught else ""
        free = (each for each in self.people if not (each.held_at or each.gone))
        return [each for each in free if each.name != jailed]

    @property
    def job(self) -> Job | None:
        return next((each for each in self.jobs if each.mission), None)

    @property
    def found_clues(self) -> list[Clue]:
        return [each for each in self.clues if each.found]

    @property
    def villain_name(self) -> str:
        """What the party can call the villain."""
        is_named = any(each.points_to == "name" for each in self.found_clues)
        return self.villain.name if is_named or self.outcome == "won" else self.villain.known_as

    def note(self, kind: str, **slots: str) -> None:
        """Keep something to tell of at home, unless there is something better already."""
        if self.tale is None or TALES.index(kind) >= TALES.index(self.tale.kind):
            self.tale = Tale(kind=kind, slots=slots)

    def file(self, kind: Filed, name: str, news: str = "", is_open: bool = True) -> None:
        self.to_file.append(Filing(kind=kind, name=name, news=news, open=is_open))
