"""The one way that rules roll, ask and record."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, Generic, Self, TypeVar

from keeper.engine.args import is_whole
from keeper.engine.documents import Documents
from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Die, Fact, Payload, Question
from keeper.engine.inputs import Input, ReplayInputs
from keeper.engine.names import candidates
from keeper.engine.view import Block, Styled, Text

S = TypeVar("S")
R = TypeVar("R")
T = TypeVar("T")

Tape = list[tuple[str, Any]]
"""Every die, pick and answer of a command so far, each under the key of what asked for it."""

_MOST_LISTED_FACES = 100


class Pause(Exception):
    """The command needs an answer. It will be run again from the start, with its tape."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Stale(Exception):
    """A paused command no longer does what it did before it was paused."""


class OtherDice(Exception):
    """A command that is played again wants a die that it did not have. The text says which."""


def face_of(text: str, sides: int) -> int:
    if (text, sides) in (("00", 100), ("0", 10)):
        return sides
    if not is_whole(text) or not text[0].isdigit() or not 1 <= int(text) <= sides:
        raise KeeperError(f"A d{sides} cannot show {quoted(text)}. Give 1 to {sides}.")
    return int(text)


class Play(Generic[S, R]):
    telling = True  # Whether facts are wanted. Rules may skip the work of wording them if not.
    menu = ""
    """The group of moves that the player has open. It is a view, and no part of the history."""

    def __init__(
        self,
        state: S,
        rules: R,
        seed: str | int,
        documents: Documents | None = None,
        preferences: Mapping[str, str] | None = None,
    ) -> None:
        self.state = state
        self.rules = rules
        self.seed = seed
        self.documents = documents or Documents()
        self.preferences = {} if preferences is None else preferences
        self.facts: list[Fact] = []
        self.warnings: list[str] = []
        self.memo: dict[Any, Any] = {}
        """For rules to keep what they have worked out. It is never saved."""
        self.inputs: list[Input] = []
        self.replay: ReplayInputs | None = None
        """Set while the command is played again by `fix`."""
        self.typed: deque[str] = deque()
        """Dice from `dice=`, in the order that they are rolled."""
        self.handful: deque[str] = deque()
        """Dice thrown together, which go only to rolls that ask for them."""
        self.answers: deque[str] = deque()
        self._tape: deque[tuple[str, Any]] = deque()
        self._unclaimed: list[Die] = []
        self._random = Random(seed)
        self._asked: str | None = None

    @property
    def tape(self) -> Tape:
        return [(each.key, each.value) for each in self.inputs]

    def resume(
        self, tape: Iterable[Sequence[Any]], asked: str | None, answers: Iterable[str]
    ) -> None:
        """Run a paused command again. `asked` is the key of the question being answered."""
        self._asked = asked
        self._tape = deque((key, value) for key, value in tape)
        self.answers = deque(answers)

    def roll(self, sides: int, purpose: str, who: str = "", *, handful: bool = False) -> int:
        """Roll one die. It is stored with the next fact."""
        die = self.throw(sides, purpose, who, handful=handful)
        self._unclaimed.append(die)
        return die.face

    def throw(self, sides: int, purpose: str, who: str = "", *, handful: bool = False) -> Die:
        """Roll one die, for the caller to pass to the fact that it belongs to."""
        what, own = f"d{sides} {purpose}", self.handful if handful and self.handful else self.typed
        if self.replay:
            given = self._die_again(self.replay, sides, purpose, who, own)
        elif own:
            given = Input(what, who, face_of(own.popleft(), sides), "typed")
        elif self.preferences.get("dice") == "manual" and sides > 1:
            given = Input(
                what, who, self._asked_face(f"{what} {who}", sides, purpose, who), "asked"
            )
        else:
            given = Input(what, who, self._below(sides) + 1, "keeper")
        return Die(sides, self._taped(given), given.source != "keeper", purpose)

    def _die_again(
        self, earlier: ReplayInputs, sides: int, purpose: str, who: str, own: deque[str]
    ) -> Input:
        what = f"d{sides} {purpose}"
        before, fresh = earlier.claim(what, who), self._below(sides) + 1
        if own:
            face = face_of(own.popleft(), sides)
            if earlier.is_retyped or (before and before.value == face):
                return Input(what, who, face, "typed")
        elif before and not (earlier.is_retyped and before.source == "typed"):
            return before._replace(who=who)
        elif earlier.is_retyped and (self.preferences.get("dice") != "manual" or sides == 1):
            return Input(what, who, fresh, "keeper")
        raise OtherDice(f"a d{sides} for {who}'s {purpose}" if who else f"a d{sides} for {purpose}")

    def only_sides(self, sides: int) -> None:
        """Refuse an impossible face now, and not after a question has been answered."""
        for text in (*self.typed, *self.handful):
            face_of(text, sides)

    def pick(self, options: Sequence[T]) -> T:
        """Choose one at random. It never takes a typed die."""
        given = Input(f"pick of {len(options)}", "", self._below(len(options)), "keeper")
        if self.replay:
            given = self.replay.claim(given.what, "") or given
        index: int = self._taped(given)
        return options[index]

    def ask(self, key: str, text: str, choices: Sequence[str]) -> str:
        """Put a question. The key's first word is its kind, and the rest says whom it is about."""
        what, _, who = key.partition(" ")
        answer = ""
        if self.replay:
            if (before := self.replay.claim(what, who)) is None or before.value not in choices:
                raise Pause(Question(key, text, choices))
            answer = str(before.value)
        elif not self._tape:
            # Dice answered in a handful are never taken for the answer to something else.
            if self._asked is None:
                raise Pause(Question(key, text, choices))
            self._answering(key)
            typed = " ".join(self.answers)
            self.answers.clear()
            if len(found := candidates(typed, choices)) != 1:
                raise KeeperError(f"Answer {listed(choices, 'or')}, or type cancel.")
            answer = found[0]
        return str(self._taped(Input(what, who, answer, "asked")))

    def confirm(self, key: str, text: str) -> bool:
        return self.ask(key, text, ("yes", "no")) == "yes"

    def record(
        self,
        payload: Payload,
        text: str,
        *,
        who: str | None = None,
        foe: str | None = None,
        ref: int | None = None,
        dice: Sequence[Die] | None = None,
        view: Sequence[Block] | None = None,
        style: str = "",
    ) -> None:
        if dice is None:
            dice, self._unclaimed = self._unclaimed, []
        if style and view is None:
            view = [Text(Styled(text, style))]
        self.facts.append(Fact(payload, text, who, foe, ref, dice, view))

    def warn(self, text: str) -> None:
        # What was said before the last question has been shown already.
        if self._asked is None:
            self.warnings.append(text)

    def finish(self) -> None:
        """Account for every die: those rolled after the last fact, and those never rolled."""
        if self._asked is not None:
            raise Stale
        if self._unclaimed and self.facts:
            self.facts[-1].dice = [*self.facts[-1].dice, *self._unclaimed]
        if spare := [*self.handful, *self.typed, *self.answers]:
            self.warnings.append(f"Spare dice, not used: {listed(spare)}.")

    def _below(self, count: int) -> int:
        # Only random() is promised to give the same numbers in every version of Python.
        return int(self._random.random() * count)

    def _asked_face(self, key: str, sides: int, purpose: str, who: str) -> int:
        if self._tape:
            return 0  # the tape has it
        if not self.answers:
            faces = range(1, sides + 1) if sides <= _MOST_LISTED_FACES else ()
            text = (
                f"Roll a d{sides} for {who}: {purpose}." if who else f"Roll a d{sides}: {purpose}."
            )
            raise Pause(Question(key, text, [str(face) for face in faces], for_die=True))
        self._answering(key)
        return face_of(self.answers.popleft(), sides)

    def _answering(self, key: str) -> None:
        if self._asked not in (None, key):
            raise Stale
        self._asked = None

    def _taped(self, given: Input) -> Any:
        if self._tape:
            saved_key, value = self._tape.popleft()
            if saved_key != given.key:
                raise Stale
            given = given._replace(value=value)
        self.inputs.append(given)
        return given.value


class SilentPlay(Play[S, R]):
    """Plays the same rules with the same dice, but keeps no tape and no facts, for speed."""

    telling = False
    _D6 = tuple(Die(6, face, False, "") for face in range(1, 7))

    def __init__(self, state: S, rules: R, dice: Random, memo: dict[Any, Any]) -> None:
        """Set it up with only what a sample needs, since one is made for each."""
        self.state, self.rules, self._random, self.memo = state, rules, dice, memo
        self.documents, self.preferences = Documents(), {}
        self.typed, self.handful, self.facts, self._asked = deque(), deque(), [], None

    @classmethod
    def seeded(cls, state: S, rules: R, seed: str | int) -> Self:
        return cls(state, rules, Random(seed), {})

    def warn(self, text: str) -> None:
        pass

    def throw(self, sides: int, purpose: str, who: str = "", *, handful: bool = False) -> Die:
        index = int(self._random.random() * sides)
        return self._D6[index] if sides == 6 else Die(sides, index + 1, False, "")

    def roll(self, sides: int, purpose: str, who: str = "", *, handful: bool = False) -> int:
        return int(self._random.random() * sides) + 1

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random.random() * len(options))]

    def record(self, payload: Payload, text: str, **_: Any) -> None:
        pass
