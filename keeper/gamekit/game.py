"""What a game gives the shared code."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType, ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

from keeper.engine.args import Args
from keeper.engine.commands import Command, Reply, Source
from keeper.engine.documents import Collection, Document, Documents
from keeper.engine.facts import Event
from keeper.engine.play import Play
from keeper.engine.rules import BaseRules
from keeper.engine.trials import Trial
from keeper.engine.view import Block, Line
from keeper.store.logbook import Logbook


class Move(NamedTuple):
    command: str
    about: str = ""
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
    """Whether a number alone plays that move of the list."""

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

    def maps(self, documents: Documents) -> dict[str, list[Block]]:
        """The cards at the foot of the HTML page, by title."""
        return {}

    def place(self, state: S) -> str | None:
        """Where the game itself has put the party, which stamps each entry until it moves on."""
        return None

    def players(self, state: S) -> list[str]:
        return []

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
