"""What a game gives the shared code, in three parts: its table, its guide and its teller."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from types import MappingProxyType, ModuleType
from typing import Any, Generic, TypeVar

from keeper.engine.commands import Command, Reply
from keeper.engine.content import words
from keeper.engine.documents import Collection, Document
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Event
from keeper.engine.moves import Move, Step
from keeper.engine.play import Play
from keeper.engine.rules import BaseRules
from keeper.engine.view import Block, Card, Line, Map
from keeper.store.logbook import Logbook

Preferences = Mapping[str, Mapping[str, str]]
"""The choices of each preference, the default first, with what each means."""

S = TypeVar("S", bound=Document)
R = TypeVar("R", bound=BaseRules)


class Guide(ABC, Generic[S, R]):
    """Says what can be done, and plays out what follows."""

    @abstractmethod
    def moves(self, play: Play[S, R]) -> list[Move]:
        """List the moves that are on offer. This and `hint` must change nothing."""

    @abstractmethod
    def hint(self, play: Play[S, R]) -> Move | None:
        """Give the bot's pick."""

    def takes_numbers(self, play: Play[S, R]) -> bool:
        """Tell whether a number alone plays that move just now."""
        return False

    def after_command(self, play: Play[S, R]) -> None:
        """Play out whatever follows from any command that changed something, as part of it."""
        return

    def after_move(self, play: Play[S, R]) -> list[Block]:
        """Draw what is shown after each of the game's own commands."""
        return []

    def look(self, play: Play[S, R]) -> list[Block]:
        """Draw what is in front of the party, if that is more than `status` shows."""
        return []

    def views_of(self, play: Play[S, R], log: Sequence[Event]) -> dict[int, list[Block]]:
        """Draw again, by id, those facts whose sentence leaves out what a page must still show."""
        return {}

    def present_map(self, play: Play[S, R]) -> Map | None:
        return None

    def picture(self, play: Play[S, R], key: str) -> tuple[bytes, str]:
        """Give the image that a map under fog names, with its media type."""
        raise KeeperError("This game has no pictures.")

    def first_step(self, play: Play[S, R], is_asking: bool) -> Step | None:
        """Lay out the table for a page, if the game is played by tapping on one."""
        return None

    def situations(self, state: S) -> Set[str]:
        """Name the sections of the game's phrases that apply just now."""
        return {"always"}

    def place_called(self, play: Play[S, R], words: str) -> str:
        """Give the logbook's name for a place that the game knows by these words."""
        return words

    def table_called(self, name: str) -> str:
        """Give the name under which the game would use a table that is typed in with this one."""
        return name

    def explained(self, play: Play[S, R], words: str) -> list[Block]:
        """Draw what the rules say of a thing, such as a spell, if these words name one."""
        return []

    def is_in_reach(self, play: Play[S, R], words: str) -> bool:
        """Tell whether the words after `search` mean the party's surroundings, and not the log."""
        return False

    def fits(self, play: Play[S, R], slot: str, text: str) -> bool:
        """Tell whether some words can fill a slot of a phrase, such as `who`."""
        return True


class Teller(ABC, Generic[S, R]):
    """Knows what a game records, and tells of its past."""

    facts: Sequence[ModuleType]  # The modules that declare its kinds of fact.
    collections: Sequence[Collection[Any]] = ()  # The documents that it keeps beside its state.
    tallies: Mapping[str, str]
    """Columns for `sessions`, each as SQL that gives `session` and a number `n`."""
    episode: tuple[str, str]
    """The kinds of fact that open and close what the exports fold into one piece."""
    remembered_at_places = ""
    """The kind of numbered fact that `places` counts and `at` recalls, beside notes."""
    status_after: Mapping[str, str] = MappingProxyType({})
    """What each outcome of such a fact makes of its place, such as `cleared`."""
    hauled: Sequence[str] = ()
    """The kinds of fact that `haul` adds up."""
    home = ("", "")
    """The kind of fact that takes the party home and clears the place, and what home is called."""
    fates: Sequence[str] = ()
    """The kinds of fact that tell what became of someone."""

    def remark_after(self, ended: Event) -> str:
        """Say what a place's status leaves out of how its last fight ended."""
        return ""

    @abstractmethod
    def summary(self, logbook: Logbook, session: int) -> list[str]:
        """Sum up a session as it ends."""

    @abstractmethod
    def stats(self, logbook: Logbook, session: int | None) -> Reply:
        """Draw the charts and records of one session, or of all."""

    @abstractmethod
    def sheets(self, state: S, rules: R) -> dict[str, list[Block]]:
        """Draw the cards at the head of the HTML page, by title."""

    @abstractmethod
    def retold(self, episode: Sequence[Event]) -> str:
        """Tell a whole episode in a sentence or two."""

    @abstractmethod
    def audit(self, logbook: Logbook, play: Play[S, R]) -> list[str]:
        """Say where the logbook and the state disagree."""

    def recap(self, logbook: Logbook, session: int) -> list[str]:
        """Tell a session in a few sentences, for someone who has been away."""
        return self.summary(logbook, session)

    def reminders(self, state: S) -> dict[str, str]:
        """Give lines for the recap, by their labels, of what the position's view leaves out."""
        return {}

    def record_of(self, play: Play[S, R], logbook: Logbook, who: str, session: int | None) -> Reply:
        """Give one player's part of `stats`."""
        raise KeeperError("This game keeps no record by name. Type only: stats")

    def haul(self, logbook: Logbook, facts: Sequence[int]) -> Reply:
        """Tell what was found, left and lost in those facts, which are all of one place."""
        return Reply()

    def closing(self, state: S, rules: R) -> str:
        """Tell how the party stands, for the end of the story."""
        return ""

    def fallen(self, play: Play[S, R], logbook: Logbook) -> dict[str, list[Block]]:
        """Draw cards for the dead, by name."""
        return {}

    def maps(self, play: Play[S, R], logbook: Logbook) -> dict[str, list[Block]]:
        """Draw the cards at the foot of the HTML page, by title."""
        return {}


class Game(ABC, Generic[S, R]):
    """A game's table: its state and rules, and how they look.

    Its commands, guide and teller are properties, so that each is loaded only when it is wanted.
    """

    name: str
    title: str
    state_type: type[S]
    rules_type: type[R]
    content: Sequence[str] = ()
    """Sections of the rules, such as cards, that a bare `rules` only names."""
    switches: Sequence[str] = ()
    """Rules that `new` can turn on, and that a bare `rules reset` leaves alone."""
    preferences: Preferences = MappingProxyType({})
    """What `set` can choose, beside who rolls the dice. One with no choices is refused by name."""

    @property
    def primer(self) -> list[tuple[str, str]]:
        """The first lines to type, each with what it does."""
        return list(words(self.name, "help")["primer"].items())

    @property
    def explanation(self) -> Mapping[str, str]:
        """The few lines that a page explains it with, by title: the goal, a turn, the symbols."""
        return dict(words(self.name, "help")["explanation"])

    @property
    @abstractmethod
    def commands(self) -> Mapping[str, Sequence[Command]]:
        """Its own commands, under the headings that `help` shows."""

    @property
    @abstractmethod
    def guide(self) -> Guide[S, R]: ...

    @property
    @abstractmethod
    def teller(self) -> Teller[S, R]: ...

    @abstractmethod
    def begin(self, rules: R) -> S:
        """Make the state of an empty campaign."""

    @abstractmethod
    def status(self, state: S, rules: R) -> dict[str, Any]:
        """Give the whole visible position, as data."""

    @abstractmethod
    def view(self, state: S, rules: R) -> list[Block]:
        """Draw the whole visible position."""

    @abstractmethod
    def toolbar(self, state: S, rules: R) -> list[Line]:
        """Draw the position in a few short pieces."""

    @abstractmethod
    def prompt(self, state: S) -> str:
        """Give what stands before the cursor, or nothing for the campaign's name."""

    @abstractmethod
    def mission(self, state: S) -> int | None:
        """Give the number of the mission or run under way, which stamps each entry."""

    @abstractmethod
    def next_step(self, state: S) -> str:
        """Nudge a player who has just sat down."""

    @abstractmethod
    def rules_changed(self, play: Play[S, R], before: R) -> None:
        """Bring the state in line with new house rules, or refuse them."""

    def place(self, state: S) -> str | None:
        """Say where the game itself has put the party. That place stamps each entry."""
        return None

    def cards(self, state: S, rules: R) -> list[Card]:
        """Give what a page keeps in sight. With none, it shows the toolbar and the position."""
        return []

    def players(self, state: S) -> list[str]:
        return []

    def rules_in_force(self, play: Play[S, R]) -> R:
        """Give the rules, with anything that overrides them from elsewhere written into them."""
        return play.rules
