"""The present position of a Keep campaign."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import Field

from keeper.engine.documents import Document
from keeper.engine.english import capitalized, listed
from keeper.engine.errors import KeeperError
from keeper.engine.model import Model
from keeper.engine.play import Play
from keeper.games.keep.model.content import Scene
from keeper.games.keep.model.effects import WeaponKind
from keeper.games.keep.model.rules import Monster, Rules
from keeper.games.keep.model.world import World

LARGEST_PARTY = 20
MOST_FOES = 50


class FastModel(Model):
    """Written to at every blow. Pydantic's bookkeeping there would slow sampled odds by a tenth."""

    __setattr__ = object.__setattr__


class Weapon(Model):
    name: str
    kind: WeaponKind | None = None  # Set only if the player said so. Otherwise the rules decide.


class Mark(Model):
    """A condition that someone has."""

    name: str
    rounds: int | None = None  # How many more rounds must end before it does.
    out: bool = False  # Whether it counts as being down.


class Item(Model):
    name: str
    count: int = 1
    value: int | None = None  # Of one, if not what the tables say.
    used: int = 0  # Uses gone from the first of them.


class Character(FastModel):
    name: str
    race: str = ""
    title: str  # The class as the player calls it.
    like: str  # The class in the rules whose numbers are used.
    level: int = 1
    attributes: dict[str, int] = Field(default_factory=dict)
    hp: int = 1
    max_hp: int = 1
    own_hp: bool = False  # Whether max_hp was entered by hand.
    armor: str = ""
    shield: bool = False
    weapons: list[Weapon] = Field(default_factory=list)
    spells: list[str] = Field(default_factory=list)
    attack: int | None = None
    damage: int | None = None
    dr: int | None = None
    defense: int = 0
    benched: bool = False
    conditions: list[Mark] = Field(default_factory=list)
    items: list[Item] = Field(default_factory=list)
    casts_used: int = 0
    spells_due: int = 0  # Choices of spell that new levels have brought.
    hireling: bool = False
    wage: int | None = None  # A hireling's, if not what the rules say.
    bearer: bool = False  # Whether they only carry things, and never attack.
    scars: list[str] = Field(default_factory=list)
    fell_to: str = ""  # What put them down, until it is known whether that left a scar.
    saved: list[str] = Field(default_factory=list)  # Those whose lives they have saved.
    bond: str = ""
    tries: int = 0  # Checks made for the party in a world, so that equals take turns.

    @property
    def is_down(self) -> bool:
        return not self.hp or (bool(self.conditions) and any(mark.out for mark in self.conditions))


class Foe(FastModel):
    name: str
    species: str  # The name without its letter: Bugbear for Bugbear A.
    kind: Literal["swarm", "single", "big"]
    level: int
    hp: int
    max_hp: int
    ac: int
    dr: int
    damage: int
    powers: list[str] = Field(default_factory=list)
    conditions: list[Mark] = Field(default_factory=list)
    fled: bool = False
    named: bool = False  # Whether it has a name of its own.
    proper: bool = False  # Whether its species is someone's name, as Crane is.
    number: int | None = None  # How many are in a swarm, if that was said.
    tires: bool = False  # Whether it grows desperate as a fight goes on, as a world's foes do.

    def attacks(self, rules: Rules) -> int:
        """Count its own blows in a turn. A swarm has none: everyone defends against it instead."""
        return {"swarm": 0, "single": 1, "big": rules.foes.big_attacks}[self.kind]


Subject = Character | Foe


@dataclass(slots=True, kw_only=True)
class Wound:
    who: str
    foe: str | None
    hp: int
    cause: str = ""
    powers: list[str] = field(default_factory=list)
    """Those that come with it, unless Luck turns it aside."""
    source: str = ""  # The foe's own name, with its letter.
    rolled: str = ""  # The dice that gave its hit points, with their working.


class Fight(FastModel):
    number: int
    foes: list[Foe] = Field(default_factory=list)
    round: int = 1
    acted: list[str] = Field(default_factory=list)
    party: list[str] = Field(default_factory=list)  # Everyone who has taken part.
    luck_spent: int = 0
    hp_lost: int = 0
    for_room: bool = False  # Whether these are the foes of the dungeon room that the party is in.
    focus: str = ""  # With the extras, the foe that the party was last told to attack.
    perils: dict[str, str] = Field(default_factory=dict)
    """With scars: who has been at death's door, and which foe put them there."""
    stepped_in: list[str] = Field(default_factory=list)  # Who has taken a blow for their bond.
    met: str = ""  # In a world, how its foes were first described.
    outcome: str = ""  # Set as it ends and leaves the state.

    @property
    def standing(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.hp]

    def target(self) -> Foe:
        """Give the foe that a character attacks unless told otherwise."""
        if self.focus:
            for foe in self.foes:
                if foe.hp and foe.name == self.focus:
                    return foe
        for foe in self.foes:
            if foe.hp:
                return foe
        raise LookupError("no foe is standing")


@dataclass(slots=True, kw_only=True)
class FoesTurn:
    """What is left of the foes' turn. It is saved only while a question holds the turn up."""

    wounds: list[Wound] = field(default_factory=list)
    powers: list[tuple[int, str]] = field(default_factory=list)
    """The powers still to fire, each with its foe's place in the list."""
    swarm: int | None = None
    blows: list[int] = field(default_factory=list)
    """The place in the list of foes of each individual attack still to come."""
    targets: list[str] = field(default_factory=list)
    """Who each of those is aimed at, if the player said."""
    bonus: int = 0
    fleeing: bool = False
    opening: bool = False  # Whether this comes before the round, and so does not end it.


class Mission(Model):
    number: int
    title: str
    site: str = ""  # Set, with the goal and the reward, if keeper rolled the mission.
    goal: str = ""
    reward: int = 0


class Printed(Model):
    """A foe as a module prints it, in place of the bestiary's."""

    name: str  # In the singular.
    monster: Monster


class Encounter(Model):
    text: str
    foes: list[tuple[int | None, str]]  # How many, if the text says, and of what.
    survivors: list[Foe] = Field(default_factory=list)
    powers: list[str] = Field(default_factory=list)  # Beyond those in the bestiary.
    tough: int = 0
    """Added to the hit points of the first of them. At 2 or more, each other one has 1 more."""
    leader: str = ""  # The name of the first of them.
    leader_powers: list[str] = Field(default_factory=list)  # Which the others do not share.
    mood: int = 0  # Added to a check to talk to them.
    alert: bool = False  # Whether they cannot be sneaked past.
    slipped: bool = False
    printed: list[Printed] = Field(default_factory=list)  # In a module, one for each of `foes`.

    @property
    def label(self) -> str:
        """`2 wolves and goblins`."""
        named = (f"{count} {name}" if count and count > 1 else name for count, name in self.foes)
        return capitalized(listed(named)) or self.text


class Delve(Model):
    site: str
    room: int
    came_from: int | None = None
    alarm: int | None = None  # The site's, for the toolbar. None without the extras.


Spot = tuple[int, int]
"""The place of a site among a module's sites, and of an area among that site's."""


class Bookmark(Model):
    """The open module, and where the party is in it. Its text is a document."""

    digest: str
    name: str
    at: Spot | None = None  # None between sites, and at home.
    came_from: Spot | None = None
    last: Spot | None = None  # The area that the party is in, or was in last.
    site: str = ""  # With the next three, what `at` is called.
    key: str = ""
    prompt: str = ""
    place: str = ""
    wanderers: Encounter | None = None


class Ended(Model):
    """A fight whose consequences are still to be played."""

    outcome: str
    for_room: bool = False
    survivors: list[Foe] = Field(default_factory=list)
    foes: str
    met: str = ""
    rounds: int = 0  # 0 if the foes gave way, and there was no fight.
    cost: int = 0  # Hit points lost and Luck spent.


class Prisoner(Model):
    name: str
    level: int
    number: int = 1


def _to_2(saved: dict[str, Any]) -> dict[str, Any]:
    """Drop a mission that version 1 counted as begun while its dice were still being asked for."""
    if saved["mission"] and not saved["mission"]["title"]:
        return saved | {"mission": None, "missions": saved["missions"] - 1}
    return saved


def _to_3(saved: dict[str, Any]) -> dict[str, Any]:
    """Drop the open submenu, which version 2 kept in the world."""
    if world := saved.get("world"):
        return saved | {"world": {key: value for key, value in world.items() if key != "menu"}}
    return saved


class State(Document, FastModel):
    version = 3
    upgrades = {2: _to_2, 3: _to_3}

    party: list[Character] = Field(default_factory=list)
    luck: int = 0
    bandages: int
    gold: int = 0
    copper: int = 0  # Small change, worth less than one gold.
    day: int = 1  # Without a world, which counts its own.
    counts_days: bool = False  # Whether the player has used the calendar, so that it is shown.
    prisoners: list[Prisoner] = Field(default_factory=list)
    pack: list[Item] = Field(default_factory=list)
    fight: Fight | None = None
    foes_turn: FoesTurn | None = None
    wound: Wound | None = None  # The wound that the open Luck question is about.
    mission: Mission | None = None
    met: Encounter | None = None  # What a bare `fight` takes on.
    delve: Delve | None = None
    module: Bookmark | None = None
    scene: Scene | None = None  # Something on the road that waits for a choice.
    ended: Ended | None = None
    world: World | None = None
    trips: int = 0
    """How often the party has gone off to rest, which gives a dungeon time to get ready."""
    fights: int = 0
    missions: int = 0

    @property
    def begun(self) -> bool:
        return bool(self.fights or self.missions)

    @property
    def standing(self) -> list[Character]:
        return [
            each
            for each in self.party
            if each.hp and not each.benched and not (each.conditions and each.is_down)
        ]

    @property
    def by_name(self) -> dict[str, Character]:
        return {each.name: each for each in self.party}

    def in_a_fight(self) -> "State":
        """Copy the party and foes, without what no fight can touch."""
        elsewhere = ("delve", "met", "mission", "module", "scene", "world")
        return self.model_copy(update=dict.fromkeys(elsewhere))

    def require_standing(self) -> None:
        """Refuse if there is a party, and none of it can act."""
        if self.party and not self.standing:
            raise KeeperError("Nobody is on their feet. Use bandage, visit or rejoin first.")

    def require_party(self) -> None:
        if not self.party:
            raise KeeperError("There is no party yet. Add someone, as in: add Aldric fighter")

    def present_fight(self) -> Fight:
        if self.fight is None:
            raise KeeperError("There is no fight. Start one, as in: fight goblins")
        return self.fight

    def present_world(self) -> World:
        if self.world is None:
            raise KeeperError("There is no world yet. To have keeper run one: world new")
        return self.world

    def require_no_fight(self, doing: str) -> None:
        if self.fight:
            raise KeeperError(f"You cannot {doing} during a fight. Win it, flee or end it first.")


KeepPlay = Play[State, Rules]
