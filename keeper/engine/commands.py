"""A command is declared once. Parsing, completion, help and the reference all read that."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, Literal, Self, TypedDict, TypeVar, Unpack

from keeper.engine import words
from keeper.engine.args import Args
from keeper.engine.errors import KeeperError
from keeper.engine.names import is_a_slip, similar
from keeper.engine.phrases import listed, quoted, shortened
from keeper.engine.play import Play
from keeper.engine.trials import Progress
from keeper.engine.view import Block

Source = Sequence[str] | Callable[[Any], Iterable[str]]
"""Words that complete: a fixed list, or a function of the Play."""

FILES: Source = ("FILE",)
"""Stands for the names of files."""

Role = Literal["play", "setup", "aside", "read"]
"""How a command touches the campaign.

play   one undoable step, which opens a session if none is open
setup  the same, but a `session start` that follows names that session
aside  one undoable step that needs no session
read   changes nothing, so it works while a question is open
"""

Takes = Literal["nothing", "words", "text", "raw"]
"""`text` is untouched but for the command's options at either end; `raw` has no options."""


@dataclass
class Reply:
    data: dict[str, Any] = field(default_factory=dict)
    view: Sequence[Block] = ()
    later: "Callable[[Progress | None], Reply] | None" = None
    """Slow work, which gives the real reply once the campaign file has been let go."""
    board: Sequence[Block] = ()
    """The position after a move. A page has a pane for that, and leaves it out."""


class Declared(TypedDict, total=False):
    """What any declaration may say, beside the command's name and usage."""

    takes: Takes
    options: Mapping[str, Source]
    complete: Source
    aliases: Sequence[str]
    examples: Sequence[str]
    drastic: bool
    takes_stat_block: bool


@dataclass(frozen=True, kw_only=True)
class Command:
    """How a command is typed and explained. Each subclass adds a handler of its own type."""

    name: str
    usage: str
    about: str
    takes: Takes
    options: Mapping[str, Source] = field(default_factory=dict)
    complete: Source = ()
    aliases: Sequence[str] = ()
    examples: Sequence[str] = ()
    drastic: bool = False
    """Whether it would be alarming as the answer to a short word that keeper lacks."""
    takes_stat_block: bool = False
    """Whether pasted lines that follow it may be part of it."""

    @classmethod
    def of(cls, name: str, usage: str, about: str | None, **rest: Any) -> Self:
        only_options = all("=" in part for part in usage.split())
        rest.setdefault("takes", "nothing" if only_options else "words")
        return cls(name=name, usage=usage, about=about or "", **rest)

    @property
    def summary(self) -> str:
        return self.paragraphs[0]

    @property
    def paragraphs(self) -> list[str]:
        return [" ".join(part.split()) for part in re.split(r"\n\s*\n", self.about)]

    @property
    def synopsis(self) -> str:
        return f"{self.name} {self.usage}".rstrip()

    def parse(self, rest: str) -> Args:
        if self.takes == "raw":
            return Args(text=rest)
        if self.takes == "text":
            return self._parse_text(rest)
        args = Args(words.split(rest))
        for token in args.tokens:
            self._check(token)
        return args

    def _accepts(self, key: str) -> bool:
        return key in self.options

    def _check(self, token: words.Word) -> None:
        if token.key and not self._accepts(token.key):
            known = similar(token.key, self.options) or self.options
            hint = f"Use {listed((f'{key}=' for key in known), 'or', 20)}." if known else ""
            raise KeeperError(f"{self.name} has no option {shortened(token.key)}=. {hint}".strip())
        if token.key and not token.text.strip():
            raise KeeperError(f"{token.key}= needs a value, with no space after the sign.")
        if not token.key and self.takes == "nothing":
            raise KeeperError(f"{quoted(token.text)} is not part of the command: {self.synopsis}")

    def _parse_text(self, text: str) -> Args:
        options: list[words.Word] = []
        for pattern in _LEADING_OPTION, _TRAILING_OPTION:
            while (found := pattern.search(text)) and self._accepts(words.keyword(found["key"])):
                options += words.split(found[0])
                text = (text[: found.start()] + text[found.end() :]).strip()
                if len(options) > len(self.options) + 2:
                    raise KeeperError(f"{found['key']}= is given twice. Give it once.")
        for token in options:
            self._check(token)
        return Args(options, text)


_OPTION = r"""(?P<key>[A-Za-z]+)=(?:["“][^"”]*+["”]|(?:[0-9]+, ){0,999}\S*+)"""
_LEADING_OPTION = re.compile(rf"^{_OPTION}(?:\s+overwrite)?(?=\s|$)")
_TRAILING_OPTION = re.compile(rf"(?<!\S){_OPTION}(?:\s+overwrite)?$")
_VERB = re.compile(r"\s*([>?]|\S+)\s*")


@dataclass(frozen=True, kw_only=True)
class PlayCommand(Command):
    """A command that reads or plays the campaign, through a `Play`."""

    run: Callable[[Any, Args], Reply | None]
    role: Role = "play"
    shows_board: bool = False
    """Whether the game's position is drawn after it."""

    def _accepts(self, key: str) -> bool:
        return key in self.options or (key == "dice" and self.role in ("play", "setup"))


P = TypeVar("P", bound=Play[Any, Any])


def command(
    name: str,
    usage: str = "",
    *,
    role: Role = "play",
    shows_board: bool = False,
    **declared: Unpack[Declared],
) -> Callable[[Callable[[P, Args], Reply | None]], PlayCommand]:
    """Declare a command. The function's docstring is its help."""
    return lambda run: PlayCommand.of(
        name, usage, run.__doc__, run=run, role=role, shows_board=shows_board, **declared
    )


def declared_in(*modules: ModuleType) -> list[Command]:
    """The commands of those modules, in the order written."""
    return [item for m in modules for item in vars(m).values() if isinstance(item, Command)]


class Registry:
    """The commands of one campaign, under the headings that `help` shows."""

    def __init__(self, groups: Mapping[str, Sequence[Command]]) -> None:
        self.groups = groups
        self.commands = [command for group in groups.values() for command in group]
        self.by_name: dict[str, Command] = {}
        for each in self.commands:
            for name in (each.name, *each.aliases):
                if self.by_name.setdefault(name, each) is not each:
                    raise ValueError(f"two commands are named {name!r}")
        self.verbs = list(dict.fromkeys(each.name.split()[0] for each in self.commands))

    def family(self, verb: str) -> list[Command]:
        return [each for each in self.commands if each.name.split()[0] == verb]

    def lookup(self, line: str) -> tuple[Command, str] | None:
        """The command that a line begins with, and the rest of the line."""
        if not (first := _VERB.match(line)):
            return None
        verb = words.keyword(first[1])
        second = _VERB.match(line, first.end())
        if second and (found := self.by_name.get(f"{verb} {words.keyword(second[1])}")):
            return found, line[second.end() :].rstrip()
        found = self.by_name.get(verb)
        return (found, line[first.end() :].rstrip()) if found else None

    def find(self, line: str) -> tuple[Command, str]:
        if found := self.lookup(line):
            return found
        raise self.unknown(line.split()[0])

    def unknown(self, typed: str, guess: bool = True) -> KeeperError:
        """It offers only what a slip of one key, or a word cut short, would explain."""
        verb = words.keyword(typed)
        if family := self.family(verb):
            return KeeperError(f"Type {listed((each.name for each in family), 'or')}.")
        mild = [known for known in self.verbs if not self.family(known)[0].drastic]
        close = [known for known in mild if known.startswith(verb)]
        if not close and len(verb) > 2:
            close = [k for k in (self.verbs if len(verb) > 4 else mild) if is_a_slip(verb, k)]
        hint = (
            f"Did you mean {listed(close, 'or')}?" if close and guess else "Type help for the list."
        )
        return KeeperError(f"There is no command {quoted(typed)}. {hint}")
