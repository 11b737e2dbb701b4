"""All that games played in runs have in common: `start`, `runs`, auto-play and simulation."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from dataclasses import dataclass, fields
from functools import cached_property, partial
from itertools import product
from types import MappingProxyType, ModuleType
from typing import Annotated, Any, Generic, NamedTuple, Self, TypeVar

from keeper.engine import runs
from keeper.engine.args import Args, one_of
from keeper.engine.commands import Command, PlayCommand, Registry, Reply, command
from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.moves import Move, Step
from keeper.engine.names import candidates
from keeper.engine.params import Flag, Group, Number, Param, Words
from keeper.engine.play import Play
from keeper.engine.rules import merged
from keeper.engine.runs import ADVANCED, AnyRun, RunRules, Runs, is_advanced, under_way
from keeper.engine.tabletop import Tabletop
from keeper.engine.trials import Outcome, Trial
from keeper.engine.view import Block, Line, Styled, Text, aside, tip
from keeper.gamekit import run_history, run_steps
from keeper.gamekit.game import Game, Guide, Teller
from keeper.gamekit.simulating import Games, Seed, report

S = TypeVar("S", bound=Runs)
R = TypeVar("R", bound=RunRules)

MOST_MOVES = 5000
"""After so many, `auto` stops and `simulate` calls the game unfinished."""


_USUAL_GAMES = 100
_SIMULATE_HELP = """Play out copies as auto would, and count the wins. Nothing is recorded.

It plays on from the present position, or takes what start takes."""


@dataclass(frozen=True, kw_only=True)
class _RunCommand(PlayCommand):
    playing_by: Callable[[Play[Any, Any], Mapping[str, str]], AbstractContextManager[None]]

    def run(self, play: Play[Any, Any], args: Args) -> Any:
        with self.playing_by(play, play.state.run.setup if play.state.run else {}):
            return super().run(play, args)


class Setup(NamedTuple):
    """What was typed after `start` or `simulate`."""

    words: list[str]
    advanced: bool
    options: dict[str, str]

    @classmethod
    def typed(cls, choice: list[str], advanced: bool, **options: str | None) -> Self:
        return cls(choice, advanced, {key: text for key, text in options.items() if text})


class BotStyles(NamedTuple):
    """The ways in which a game's bot can play, for `simulate` to compare."""

    key: str  # The option of `simulate`, and the rule under `bot` that it sets.
    styles: Sequence[str]
    about: str


def _ending(run: runs.Run) -> str:
    return f"Run {run.number} is over: {run.outcome}, with a score of {run.score:,}."


class RunGame(Game[S, R], Guide[S, R], Generic[S, R, AnyRun]):
    setups: Sequence[str]  # The options of `start`. `choices` gives their values.
    start_help: str
    own_commands: Sequence[Command]
    plain_commands: Sequence[Command] = ()
    """These are given the plain rules, whatever the run is played by."""

    facts: Sequence[ModuleType]
    numbered_moves = False
    bot_styles: BotStyles | None = None
    preferences = MappingProxyType({"luck": {}})
    """The first release knew `set luck` in every game, so it is refused by name."""

    @cached_property
    def commands(self) -> Mapping[str, Sequence[Command]]:
        start, resign, auto, simulate = self._shared_commands()
        own = map(self._by_its_rules, [*self.own_commands, resign])
        return {
            "Play": [start, *own, *self.plain_commands],
            "Bot": [auto, simulate],
            "Logbook": [run_history.runs],
        }

    @property
    def guide(self) -> Guide[S, R]:
        return self

    @cached_property
    def teller(self) -> Teller[S, R]:
        return run_history.RunTeller(self, self.facts)

    def takes_numbers(self, play: Play[S, R]) -> bool:
        return self.numbered_moves

    def __reduce__(self) -> str:
        return "GAME"  # a worker process imports its own

    @abstractmethod
    def choices(self, rules: R) -> Mapping[str, Sequence[str]]:
        """List the values of each option of `start`, the default first."""

    @abstractmethod
    def start(self, play: Play[S, R], setup: dict[str, str]) -> None:
        """Make a run, hand it to `runs.begin`, and lay out the table."""

    @abstractmethod
    def position(self, run: AnyRun, rules: R) -> dict[str, Any]:
        """Give what the player can see, as data."""

    @abstractmethod
    def board(self, run: AnyRun, rules: R) -> list[Block]:
        """Draw what the player can see, in 80 columns."""

    @abstractmethod
    def gauges(self, run: AnyRun, rules: R) -> list[Line]:
        """Draw the toolbar."""

    @abstractmethod
    def legal(self, run: AnyRun, rules: R) -> list[Move]:
        """List the moves, at least one while the run is under way. It must not change the run."""

    @abstractmethod
    def choose(self, run: AnyRun, rules: R) -> Move:
        """Pick the bot's move, always the same for the same run, which it must not change."""

    @abstractmethod
    def tabletop(self, run: AnyRun, rules: R) -> Tabletop:
        """Lay out what the player can see of a run that is under way, for a page."""

    @abstractmethod
    def taps(self, run: AnyRun, rules: R) -> Step:
        """Offer every legal move, a tap at a time, with the bot's as the advice."""

    def score_if_resigned(self, run: AnyRun, rules: R) -> int:
        return 0

    def rules_of(self, setup: Mapping[str, str], rules: R) -> R:
        """Give the rules that a run is played by, which every method that takes a run is handed."""
        return rules.as_advanced if is_advanced(setup) else rules

    @contextmanager
    def playing_by(self, play: Play[S, R], setup: Mapping[str, str]) -> Iterator[None]:
        usual, play.rules = play.rules, self.rules_of(setup, play.rules)
        try:
            yield
        finally:
            play.rules = usual

    def _by_its_rules(self, declared: Command) -> Command:
        """Have a command read its line, and play, by the rules of the run under way."""
        declaration = {each.name: getattr(declared, each.name) for each in fields(declared)}
        return _RunCommand(**declaration, playing_by=self.playing_by)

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
        position = self.position(run, self.rules_of(run.setup, rules))
        return about | {"turns": run.turns} | position | ended

    def view(self, state: S, rules: R) -> list[Block]:
        if (run := self.run_of(state)) is None:
            return [Text("No run yet.")]
        rules = self.rules_of(run.setup, rules)
        if not run.outcome:
            return self.board(run, rules)
        return [*self.board(run, rules), aside(_ending(run))]

    def after_move(self, play: Play[S, R]) -> list[Block]:
        if self.live(play.state):
            return self.view(play.state, play.rules)
        return [tip(self.next_step(play.state))]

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

    def first_step(self, play: Play[S, R], is_asking: bool) -> Step:
        if not (run := self.live(play.state)):
            table = Tabletop(_ending(last) if (last := play.state.run) else self.title)
            choices = {
                advanced: self.choices(self.rules_of(ADVANCED if advanced else {}, play.rules))
                for advanced in (False, True)
            }
            step = run_steps.SettingUp(self.name, choices, {}).step()
        else:
            rules = self.rules_of(run.setup, play.rules)
            table = self.tabletop(run, rules)
            step = Step("", []) if is_asking else run_steps.with_more(self.taps(run, rules))
        return step._replace(table=step.table or table)

    @cached_property
    def _registry(self) -> Registry:
        return Registry(self.commands)

    def act(self, play: Play[S, R], line: str) -> None:
        """Play one of this game's commands, with nothing saved or shown."""
        self._registry.find(line).run(play)

    def auto(self, play: Play[S, R], turns: int | None = None) -> Reply:
        """Let the bot play, to the end of the run or for so many turns."""
        run = under_way(self.run_of(play.state))
        began = run.turns
        for _ in range(MOST_MOVES):
            if run.outcome or (turns and run.turns - began >= turns):
                break
            self.act(play, self.choose(run, self.rules_of(run.setup, play.rules)).command)
        else:
            play.warn(f"Stopped after {MOST_MOVES:,} moves. Type auto to go on.")
        return Reply({"outcome": run.outcome})

    def trials(self, play: Play[S, R], setup: Setup) -> list[Trial]:
        """List copies of the run under way, or new games if there is none or a setup is given."""
        run = self.run_of(play.state)
        if run and not run.outcome and not any(setup):
            saved = play.state.model_dump_json()
            return [
                Trial(f"Run {run.number}, from here", partial(self._trial, play.rules, saved, None))
            ]
        chosen = self._chosen(play.rules, setup, several=True)
        setups = [dict(zip(chosen, values, strict=True)) for values in product(*chosen.values())]
        return [Trial(runs.label_of(s), partial(self._trial, play.rules, "{}", s)) for s in setups]

    def _trials_by_style(self, play: Play[S, R], setup: Setup) -> list[Trial]:
        """List the trials once for each style of the bot that the setup names."""
        if not self.bot_styles or self.bot_styles.key not in setup.options:
            return self.trials(play, setup)
        key, styles, _ = self.bot_styles
        words = setup.options.pop(key).lower().split(",")
        chosen = styles if "all" in words else [one_of(word, f"{key}=", styles) for word in words]
        found = []
        for style in dict.fromkeys(chosen):
            change, styled = {"bot": {key: style}}, copy(play)
            tree = merged(play.rules.document(), change | {"advanced": change})
            styled.rules = self.rules_type.model_validate(tree)
            found += [Trial(f"{t.label}, {style}", t.play) for t in self.trials(styled, setup)]
        return found

    def _trial(self, rules: R, saved: str, setup: dict[str, str] | None, seed: str) -> Outcome:
        play = Play(self.state_type.model_validate_json(saved), rules, seed)
        if setup is not None:
            self._start(play, dict(setup))
        run = self.run_of(play.state)
        assert run is not None
        if not run.outcome:
            self.auto(play)
        return Outcome(run.outcome, {"score": run.score, "turns": run.turns})

    def _start(self, play: Play[S, R], setup: dict[str, str]) -> None:
        with self.playing_by(play, setup):
            self.start(play, setup)

    def _chosen(self, rules: R, setup: Setup, several: bool = False) -> dict[str, Sequence[str]]:
        """Settle each option. A bare word goes to the first that has such a value: `start rake`."""
        marks = ADVANCED if setup.advanced else {}
        choices = self.choices(self.rules_of(marks, rules))
        typed = {key: setup.options.get(key) for key in self.setups}
        for word in setup.words:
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

    def _setup_params(self) -> list[Param]:
        def offered(keys: Sequence[str], play: Play[S, R]) -> list[str]:
            return [value for key in keys for value in self.choices(play.rules)[key]]

        return [
            Flag("advanced").named("advanced", False),
            Words("choice", partial(offered, self.setups), several=True).named("choice", []),
            *(
                Param("choice", partial(offered, [key])).named(key, None, True)
                for key in self.setups
            ),
        ]

    def _shared_commands(self) -> list[Command]:
        """Declare start, resign, auto and simulate, with this game's choices and help."""
        starting, simulated = self._setup_params(), self._setup_params()
        if styles := self.bot_styles:
            simulated.append(Param("choice", (*styles.styles, "all")).named(styles.key, None, True))

        def start(play: Play[S, R], setup: Annotated[Setup, Group(Setup.typed, starting)]) -> None:
            self._start(play, {key: of[0] for key, of in self._chosen(play.rules, setup).items()})
            begun = next(fact for fact in play.facts if isinstance(fact.payload, runs.RunBegun))
            if not setup.advanced:
                note = Styled("  For a harder game: start advanced", "dim")
                begun.view = [Text([Styled(begun.text, "strong"), note])]

        def resign(play: Play[S, R]) -> None:
            """Give up this run. It counts as lost."""
            run = under_way(self.run_of(play.state))
            runs.finish(play, run, "lost", self.score_if_resigned(run, play.rules), "You resign.")

        def auto(
            play: Play[S, R], *, turns: Annotated[int | None, Number(1, MOST_MOVES)] = None
        ) -> Reply:
            """Let the bot play, to the end of the run, or for N turns."""
            return self.auto(play, turns)

        def simulate(
            play: Play[S, R],
            setup: Annotated[Setup, Group(Setup.typed, simulated)],
            *,
            games: Games = None,
            seed: Seed = None,
        ) -> Reply:
            return report(play, self._trials_by_style(play, setup), games or _USUAL_GAMES, seed)

        start.__doc__ = self.start_help
        simulate.__doc__ = f"{_SIMULATE_HELP}\n\n{styles.about if styles else ''}".strip()
        plays = [command(each.__name__)(each) for each in (start, resign, auto)]
        return [*plays, command("simulate", role="read")(simulate)]

    def rules_changed(self, play: Play[S, R], before: R) -> None:
        """Refuse rules that drop a card while a run, which knows it by name, is under way."""
        if not (run := self.live(play.state)):
            return
        for section in self.content:
            old, new = (getattr(self.rules_of(run.setup, r), section) for r in (before, play.rules))
            if isinstance(old, dict) and (gone := sorted(old.keys() - new.keys())):
                raise KeeperError(f"{section}.{gone[0]} cannot be removed until this run is over.")
