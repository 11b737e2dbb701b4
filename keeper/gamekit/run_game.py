"""All that games played in runs have in common: `start`, `runs`, auto-play and simulation."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from keeper.engine import runs
from keeper.engine.args import Args, one_of
from keeper.engine.commands import Command, PlayCommand, Registry, Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Event
from keeper.engine.names import candidates
from keeper.engine.phrases import counted, listed, quoted
from keeper.engine.play import Play
from keeper.engine.runs import ADVANCED, AnyRun, RunRules, Runs, is_advanced, under_way
from keeper.engine.trials import Outcome, Trial
from keeper.engine.view import Block, Line, Styled, Text, aside
from keeper.gamekit import run_history
from keeper.gamekit.game import Addition, Game, Move
from keeper.store.logbook import Logbook

S = TypeVar("S", bound=Runs)
R = TypeVar("R", bound=RunRules)

MOST_MOVES = 5000
"""After so many, `auto` stops and `simulate` calls the game unfinished."""


class RunGame(Game[S, R], Generic[S, R, AnyRun]):
    setups: Sequence[str]
    """The options of `start`. `choices` gives their values."""
    start_help: str
    own_commands: Sequence[Command]
    plain_commands: Sequence[Command] = ()
    """These are given the plain rules, whatever the run is played by."""
    idle_preferences = MappingProxyType(
        {"luck": dict.fromkeys(("ask", "save", "always", "never"), "")}
    )
    """The first release took `set luck` in every game."""

    def __init__(self) -> None:
        options = {key: partial(self._offered, key) for key in self.setups}
        own = map(self._by_its_rules, [*self.own_commands, self._resign_command()])
        self.commands = {
            "Play": [self._start_command(options), *own, *self.plain_commands],
            "Logbook": [run_history.runs],
        }
        about = "It plays on from the present position, or takes what start takes."
        self.additions = {"simulate": Addition(about=about, options=options)}
        self.tallies = run_history.TALLIES

    def __reduce__(self) -> str:
        return "GAME"  # a worker process imports its own

    @abstractmethod
    def choices(self, rules: R) -> Mapping[str, Sequence[str]]:
        """The values of each option of `start`, the default first."""

    @abstractmethod
    def start(self, play: Play[S, R], setup: dict[str, str]) -> None:
        """Make a run, hand it to `runs.begin`, and lay out the table."""

    @abstractmethod
    def position(self, run: AnyRun, rules: R) -> dict[str, Any]:
        """What the player can see, as data."""

    @abstractmethod
    def board(self, run: AnyRun, rules: R) -> list[Block]:
        """What the player can see, drawn in 80 columns."""

    @abstractmethod
    def gauges(self, run: AnyRun, rules: R) -> list[Line]:
        """The toolbar."""

    @abstractmethod
    def legal(self, run: AnyRun, rules: R) -> list[Move]:
        """Never empty while the run is under way. It must not change the run."""

    @abstractmethod
    def choose(self, run: AnyRun, rules: R) -> Move:
        """The bot's move: always the same for the same run, which it must not change."""

    def score_if_resigned(self, run: AnyRun, rules: R) -> int:
        return 0

    def rules_of(self, setup: Mapping[str, str], rules: R) -> R:
        """The rules that a run is played by. Every method that is given a run is given these."""
        return rules.as_advanced if is_advanced(setup) else rules

    @contextmanager
    def playing_by(self, play: Play[S, R], setup: Mapping[str, str]) -> Iterator[None]:
        plain, play.rules = play.rules, self.rules_of(setup, play.rules)
        try:
            yield
        finally:
            play.rules = plain

    def _by_its_rules(self, declared: Command) -> Command:
        assert isinstance(declared, PlayCommand)

        def run(play: Play[S, R], args: Args) -> Reply | None:
            with self.playing_by(play, play.state.run.setup if play.state.run else {}):
                return declared.run(play, args)

        return replace(declared, run=run)

    def run_of(self, state: S) -> AnyRun | None:
        run: Any = state.run
        return run  # type: ignore[no-any-return]

    def live(self, state: S) -> AnyRun | None:
        run = self.run_of(state)
        return run if run and not run.outcome else None

    def begin(self, rules: R) -> S:
        return self.state_type()

    def status(self, state: S, rules: R) -> dict[str, Any]:
        if (run := self.run_of(state)) is None:
            return {"outcome": None, "run": None}
        about = {"outcome": run.outcome, "run": run.number, "setup": dict(run.setup)}
        ended = {"score": run.score} if run.outcome else {}
        return (
            about
            | {"turns": run.turns}
            | self.position(run, self.rules_of(run.setup, rules))
            | ended
        )

    def view(self, state: S, rules: R) -> list[Block]:
        if (run := self.run_of(state)) is None:
            return [Text("No run yet.")]
        rules = self.rules_of(run.setup, rules)
        if not run.outcome:
            return self.board(run, rules)
        ended = aside(f"Run {run.number} is over: {run.outcome}, with a score of {run.score:,}.")
        return [*self.board(run, rules), ended]

    def after_move(self, play: Play[S, R]) -> list[Block]:
        if self.live(play.state):
            return self.view(play.state, play.rules)
        return [aside(self.next_step(play.state))]

    def toolbar(self, state: S, rules: R) -> list[Line]:
        if run := self.live(state):
            return self.gauges(run, self.rules_of(run.setup, rules))
        return [Styled(self.title, "dim")]

    def mission(self, state: S) -> int | None:
        return run.number if (run := self.live(state)) else None

    def next_step(self, state: S) -> str:
        return "" if self.live(state) else "Type start to begin a run, or help start for choices."

    def moves(self, play: Play[S, R]) -> list[Move]:
        run = self.live(play.state)
        return self.legal(run, self.rules_of(run.setup, play.rules)) if run else []

    def hint(self, play: Play[S, R]) -> Move | None:
        run = self.live(play.state)
        return self.choose(run, self.rules_of(run.setup, play.rules)) if run else None

    @cached_property
    def _registry(self) -> Registry:
        return Registry(self.commands)

    def act(self, play: Play[S, R], line: str) -> None:
        """Play one of this game's commands, with nothing saved or shown."""
        found, rest = self._registry.find(line)
        assert isinstance(found, PlayCommand)
        found.run(play, found.parse(rest))

    def auto(self, play: Play[S, R], args: Args) -> Reply:
        run = under_way(self.run_of(play.state))
        turns, began = args.number("turns", 1, MOST_MOVES), run.turns
        for _ in range(MOST_MOVES):
            if run.outcome or (turns and run.turns - began >= turns):
                break
            self.act(play, self.choose(run, self.rules_of(run.setup, play.rules)).command)
        else:
            play.warn(f"Stopped after {MOST_MOVES:,} moves. Type auto to go on.")
        return Reply({"outcome": run.outcome})

    def trials(self, play: Play[S, R], args: Args) -> list[Trial]:
        """Copies of the run under way, or new games if there is none or options are given."""
        run = self.run_of(play.state)
        if run and not run.outcome and not args.words and not set(args.keys) & set(self.setups):
            saved = play.state.model_dump_json()
            return [
                Trial(f"Run {run.number}, from here", partial(self._trial, play.rules, saved, None))
            ]
        chosen = self._setup(play.rules, args, several=True)
        setups = [dict(zip(chosen, values, strict=True)) for values in product(*chosen.values())]
        return [Trial(runs.label_of(s), partial(self._trial, play.rules, "{}", s)) for s in setups]

    def _trial(self, rules: R, saved: str, setup: dict[str, str] | None, seed: str) -> Outcome:
        play = Play(self.state_type.model_validate_json(saved), rules, seed)
        if setup is not None:
            self._start(play, dict(setup))
        run = self.run_of(play.state)
        assert run is not None
        if not run.outcome:
            self.auto(play, Args())
        return Outcome(run.outcome, {"score": run.score, "turns": run.turns})

    def _start(self, play: Play[S, R], setup: dict[str, str]) -> None:
        with self.playing_by(play, setup):
            self.start(play, setup)

    def _offered(self, key: str, play: Play[S, R]) -> Sequence[str]:
        return self.choices(play.rules)[key]

    def _setup(self, rules: R, args: Args, several: bool = False) -> dict[str, Sequence[str]]:
        """A bare word goes to the first option that has such a value: `start rake hard`."""
        marks = ADVANCED if args.flag("advanced") else {}
        choices = self.choices(self.rules_of(marks, rules))
        typed = {key: args.get(key) for key in self.setups}
        for word in args.words:
            key = next((k for k in choices if not typed[k] and candidates(word, choices[k])), None)
            if key is None:
                options = listed((f"{key}=" for key in choices), "or")
                raise KeeperError(f"{quoted(word)} is not a choice for {options}. See: help start")
            typed[key] = word
        chosen = {
            key: choices[key]
            if several and text and text.lower() == "all"
            else [one_of(text, f"{key}=", choices[key]) if text else choices[key][0]]
            for key, text in typed.items()
        }
        return chosen | {key: [value] for key, value in marks.items()}

    def _start_command(self, options: Mapping[str, Any]) -> Command:
        def start(play: Play[S, R], args: Args) -> None:
            setup = {key: of[0] for key, of in self._setup(play.rules, args).items()}
            self._start(play, setup)
            begun = next(fact for fact in play.facts if isinstance(fact.payload, runs.RunBegun))
            if not is_advanced(setup):
                note = Styled("  For a harder game: start advanced", "dim")
                begun.view = [Text([Styled(begun.text, "strong"), note])]

        def values(play: Play[S, R]) -> list[str]:
            offered = self.choices(play.rules).values()
            return ["advanced", *(value for of in offered for value in of)]

        start.__doc__, usage = (
            self.start_help,
            f"[advanced] [{' '.join(f'{key}=' for key in options)}]",
        )
        return command("start", usage, takes="words", options=options, complete=values)(start)

    def _resign_command(self) -> Command:
        def resign(play: Play[S, R], args: Args) -> None:
            """Give up this run. It counts as lost."""
            run = under_way(self.run_of(play.state))
            runs.finish(play, run, "lost", self.score_if_resigned(run, play.rules), "You resign.")

        return command("resign")(resign)

    def rules_changed(self, play: Play[S, R], before: R) -> None:
        """A run refers to cards by name, so none may go while one is under way."""
        if not (run := self.live(play.state)):
            return
        for section in self.content:
            old, new = (getattr(self.rules_of(run.setup, r), section) for r in (before, play.rules))
            if isinstance(old, dict) and (gone := sorted(old.keys() - new.keys())):
                raise KeeperError(f"{section}.{gone[0]} cannot be removed until this run is over.")

    def summary(self, logbook: Logbook, session: int) -> list[str]:
        if not (played := run_history.finished(logbook, session)):
            return []
        tally = listed(f"{n} {name}" for name, n in Counter(r["outcome"] for r in played).items())
        best = max(row["score"] for row in played)
        return [f"{counted(len(played), 'run')}: {tally}. The best score was {best:,}."]

    def stats(self, logbook: Logbook, session: int | None) -> Reply:
        return run_history.stats(logbook, session)

    def retold(self, episode: Sequence[Event]) -> str:
        first, last = episode[0], episode[-1]
        opening = first.text if first.kind == "run" else ""
        return f"{opening} {last.text if last.kind == 'run_end' else 'It is still on.'}".strip()

    def audit(self, logbook: Logbook, play: Play[S, R]) -> list[str]:
        logged, run = len(run_history.finished(logbook)), self.run_of(play.state)
        ended = run.number - (not run.outcome) if run else 0
        return [] if logged == ended else [f"The logbook has {logged} finished runs, not {ended}"]
