"""What a game gives the shared code."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from types import MappingProxyType, ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

from keeper.engine.args import Args
from keeper.engine.commands import Command, Reply, Source
from keeper.engine.documents import Collection, Document
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Event
from keeper.engine.play import Play
from keeper.engine.rules import BaseRules
from keeper.engine.trials import Trial
from keeper.engine.view import Block, Line, Map
from keeper.store.logbook import Logbook


class Move(NamedTuple):
    command: str
    about: str = ""
    label: str = ""
    """What a menu calls it, if not the command."""
    repeats: bool = False
    """It has the result of an earlier move. It keeps its number, and is not shown."""


class Addition(NamedTuple):
    """What a game adds to a command that all games share."""

    usage: str = ""
    about: str = ""
    options: Mapping[str, Source] = MappingProxyType({})
    examples: Sequence[str] = ()


Preferences = Mapping[str, Mapping[str, str]]
"""The choices of each preference, the default first, with what each means."""

S = TypeVar("S", bound=Document)
R = TypeVar("R", bound=BaseRules)


class Game(ABC, Generic[S, R]):
    name: str
    title: str
    state_type: type[S]
    rules_type: type[R]
    commands: Mapping[str, Sequence[Command]]
    """Under the headings that `help` shows."""
    primer: Sequence[tuple[str, str]]
    """The first lines to type, each with what it does."""
    content: Sequence[str] = ()
    """Sections of the rules, such as cards, that a bare `rules` only names."""
    switches: Sequence[str] = ()
    """Rules that `new` can turn on, and that a bare `rules reset` leaves alone."""
    facts: Sequence[ModuleType]
    """The modules that declare its kinds of fact."""
    collections: Sequence[Collection[Any]] = ()
    """The documents that it keeps beside its state."""

    tallies: Mapping[str, str] = MappingProxyType({})
    """Columns for `sessions`, each as SQL that gives `session` and a number `n`."""
    episode: tuple[str, str] = ("run", "run_end")
    """The kinds of fact that open and close what the exports fold into one piece."""

    additions: Mapping[str, Addition] = MappingProxyType({})
    """By the name of the shared command, such as `auto` or `simulate`."""
    preferences: Preferences = MappingProxyType({})
    """What `set` can choose, beside who rolls the dice."""
    idle_preferences: Preferences = MappingProxyType({})
    """What `set` must go on accepting, for scripts, though it does nothing in this game."""
    usual_trials = 100
    numbered_moves = False

    def trials_for(self, args: Args) -> int:
        """How many games `simulate` plays unless it is told."""
        return self.usual_trials

    def takes_numbers(self, play: Play[S, R]) -> bool:
        """Whether a number alone plays that move just now."""
        return self.numbered_moves

    @abstractmethod
    def moves(self, play: Play[S, R]) -> list[Move]:
        """Legal commands that move the game on. This and `hint` must change nothing."""

    @abstractmethod
    def hint(self, play: Play[S, R]) -> Move | None:
        """The bot's pick."""

    @abstractmethod
    def auto(self, play: Play[S, R], args: Args) -> Reply | None:
        """Let the bot play."""

    @abstractmethod
    def trials(self, play: Play[S, R], args: Args) -> list[Trial]:
        """What `simulate` should play."""

    @abstractmethod
    def begin(self, rules: R) -> S:
        """The state of an empty campaign."""

    @abstractmethod
    def status(self, state: S, rules: R) -> dict[str, Any]:
        """The whole visible position, as data."""

    @abstractmethod
    def view(self, state: S, rules: R) -> list[Block]:
        """The whole visible position, to look at."""

    @abstractmethod
    def toolbar(self, state: S, rules: R) -> list[Line]:
        """The position in a few short pieces."""

    def prompt(self, state: S) -> str:
        """What stands before the cursor, if not the campaign's name."""
        return ""

    def after_command(self, play: Play[S, R]) -> None:
        """Play out whatever follows from any command that changed something, as part of it."""
        return

    def after_move(self, play: Play[S, R]) -> list[Block]:
        """What to show after each of the game's own commands."""
        return []

    def mission(self, state: S) -> int | None:
        """The number of the mission or run under way, which stamps each entry."""
        return None

    def next_step(self, state: S) -> str:
        """A nudge for a player who has just sat down."""
        return ""

    def summary(self, logbook: Logbook, session: int) -> list[str]:
        """Sentences that sum up a session."""
        return []

    def stats(self, logbook: Logbook, session: int | None) -> Reply:
        """Charts and records, of one session or of all."""
        return Reply()

    def sheets(self, state: S, rules: R) -> dict[str, list[Block]]:
        """The cards at the head of the HTML page, by title."""
        return {self.title: self.view(state, rules)}

    def maps(self, play: Play[S, R]) -> dict[str, list[Block]]:
        """The cards at the foot of the HTML page, by title."""
        return {}

    def place(self, state: S) -> str | None:
        """Where the game itself has put the party, which stamps each entry until it moves on."""
        return None

    def players(self, state: S) -> list[str]:
        return []

    def situations(self, state: S) -> Set[str]:
        """The sections of its phrases that apply just now."""
        return {"always"}

    def fits(self, play: Play[S, R], slot: str, text: str) -> bool:
        """Whether some words can fill a slot of a phrase, such as `who`."""
        return True

    def look(self, play: Play[S, R]) -> list[Block]:
        """What is in front of the party, if that is more than `status` shows."""
        return []

    def present_map(self, play: Play[S, R]) -> Map | None:
        return None

    def recap(self, logbook: Logbook, session: int) -> list[str]:
        """A session in a few sentences, for someone who has been away."""
        return self.summary(logbook, session)

    def reminders(self, state: S) -> dict[str, str]:
        """Lines for the recap, by their labels, of what the position's view leaves out."""
        return {}

    def record_of(self, play: Play[S, R], logbook: Logbook, who: str, session: int | None) -> Reply:
        """One player's part of `stats`."""
        raise KeeperError("This game keeps no record by name. Type only: stats")

    def fallen(self, play: Play[S, R], logbook: Logbook) -> dict[str, list[Block]]:
        """Cards for the dead, by name."""
        return {}

    def retold(self, episode: Sequence[Event]) -> str:
        """A whole episode in a sentence or two."""
        return episode[-1].text

    def audit(self, logbook: Logbook, play: Play[S, R]) -> list[str]:
        """Where the logbook and the state disagree."""
        return []

    def rules_in_force(self, play: Play[S, R]) -> R:
        """The rules, with anything that overrides them from elsewhere written into them."""
        return play.rules

    def rules_changed(self, play: Play[S, R], before: R) -> None:
        """Bring the state in line with new house rules, or refuse them."""
        return
