"""A command is declared once. Parsing, completion, help and the reference all read that."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import Any, Literal, NamedTuple, TypedDict, Unpack

from keeper.engine import words
from keeper.engine.args import Args
from keeper.engine.english import listed, quoted, shortened
from keeper.engine.errors import KeeperError
from keeper.engine.names import is_a_slip, similar
from keeper.engine.params import Missing, Param, Takes, params_of, usage_of, values_of
from keeper.engine.trials import Progress
from keeper.engine.view import Block

Role = Literal["play", "setup", "aside", "read"]
"""How a command touches the campaign.

play   one undoable step, which opens a session if none is open
setup  the same, but a `session start` that follows names that session
aside  one undoable step that needs no session
read   changes nothing, so it works while a question is open
"""


@dataclass
class Reply:
    data: dict[str, Any] = field(default_factory=dict)
    view: Sequence[Block] = ()
    later: "Callable[[Progress | None], Reply] | None" = None
    """Slow work, which gives the real reply once the campaign file has been let go."""
    board: Sequence[Block] = ()
    """The position after a move. A page has a pane for that, and leaves it out."""


class Declared(TypedDict, total=False):
    """What any declaration may say, beside the command's name."""

    aliases: Sequence[str]
    alone: str
    examples: Sequence[str]
    drastic: bool


@dataclass(frozen=True, kw_only=True)
class Command:
    """How a command is typed, explained and run. Each subclass hands its handler something else."""

    name: str
    handler: Callable[..., Any]
    """Its docstring is the command's help, and its signature has the params."""
    aliases: Sequence[str] = ()
    alone: str = ""
    """Another command's verb, which means this one when no words follow it."""
    examples: Sequence[str] = ()
    drastic: bool = False
    """Whether it would be alarming as the answer to a short word that keeper lacks."""

    @cached_property
    def params(self) -> list[Param]:
        return params_of(self.handler)

    @cached_property
    def leaves(self) -> list[Param]:
        """The params, with each group opened out."""
        return [leaf for param in self.params for leaf in param.leaves()]

    @cached_property
    def options(self) -> dict[str, Param]:
        return {each.key: each for each in self.leaves if each.is_option}

    @cached_property
    def takes(self) -> Takes:
        return next((each.takes for each in self.leaves if each.takes != "words"), "words")

    @property
    def summary(self) -> str:
        return self.paragraphs[0]

    @property
    def paragraphs(self) -> list[str]:
        about = self.handler.__doc__ or ""
        return [" ".join(part.split()) for part in re.split(r"\n\s*\n", about)]

    @property
    def synopsis(self) -> str:
        return f"{self.name} {usage_of(self.params)}".rstrip()

    def parse(self, rest: str) -> Args:
        """Split what follows the verb into words and options, and check the options' keys."""
        if self.takes == "raw":
            return Args(text=rest)
        args = self._parse_text(rest) if self.takes == "text" else Args(words.split(rest))
        for token in args.tokens:
            if token.key:
                self._check_option(token)
        return args

    def run(self, play: Any, args: Args) -> Any:
        """Call the handler with the value of each param. No word may be left over."""
        example = self.examples[0] if self.examples else self.synopsis
        try:
            values = values_of(self.params, play, args)
        except Missing as missing:
            raise KeeperError(f"{missing}, as in: {example}") from None
        if args.text:
            hint = ' Put quotes around several words: where="Cave D"' if args.keys else ""
            raise KeeperError(
                f"{quoted(args.text)} is not part of the command.{hint or f' Try: {example}'}"
            )
        return self.handler(play, **values)

    def _accepts(self, key: str) -> bool:
        return key in self.options

    def _check_option(self, token: words.Word) -> None:
        if not self._accepts(token.key):
            known = similar(token.key, self.options) or self.options
            hint = f"Use {listed((f'{key}=' for key in known), 'or', 20)}." if known else ""
            raise KeeperError(f"{self.name} has no option {shortened(token.key)}=. {hint}".strip())
        if not token.text.strip():
            raise KeeperError(f"{token.key}= needs a value, with no space after the sign.")

    def _parse_text(self, text: str) -> Args:
        options: list[words.Word] = []
        for pattern in _LEADING_OPTION, _TRAILING_OPTION:
            while (found := pattern.search(text)) and self._accepts(words.keyword(found["key"])):
                if words.unquoted(text) != text:  # it is all within one pair of quotes
                    break
                options += words.split(found[0])
                text = (text[: found.start()] + text[found.end() :]).strip()
                if len(options) > len(self.options) + 2:
                    raise KeeperError(f"{found['key']}= is given twice. Give it once.")
        return Args(options, text)


_OPTION = r"""(?P<key>[A-Za-z]+)=(?:["“][^"”]*+["”]|(?:[0-9]+, ){0,999}\S*+)"""
_LEADING_OPTION = re.compile(rf"^{_OPTION}(?:\s+overwrite)?(?=\s|$)")
_TRAILING_OPTION = re.compile(rf"(?<!\S){_OPTION}(?:\s+overwrite)?$")
_VERB = re.compile(r"\s*([>?]|\S+)\s*")


@dataclass(frozen=True, kw_only=True)
class PlayCommand(Command):
    """A command that reads or plays the campaign, through a `Play`."""

    role: Role = "play"
    shows_board: bool = False  # Whether the game's position is drawn after it.

    def _accepts(self, key: str) -> bool:
        return key in self.options or (key == "dice" and self.role in ("play", "setup"))


def command(
    name: str, *, role: Role = "play", **declared: Unpack[Declared]
) -> Callable[[Callable[..., Reply | None]], PlayCommand]:
    """Declare a command. The function's docstring is its help, and its signature its params."""
    return lambda handler: PlayCommand(name=name, handler=handler, role=role, **declared)


def only_reads(command: Command) -> bool:
    return isinstance(command, PlayCommand) and command.role == "read"


class Call(NamedTuple):
    """A line, with the command that it begins with."""

    command: Command
    rest: str
    line: str

    def run(self, play: Any) -> Any:
        return self.command.run(play, self.command.parse(self.rest))


def declared_in(*modules: ModuleType) -> list[Command]:
    """List the commands of those modules, in the order written."""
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
        self._alone = {each.alone: each for each in self.commands if each.alone}
        self.verbs = list(dict.fromkeys(each.name.split()[0] for each in self.commands))

    def family(self, verb: str) -> list[Command]:
        return [each for each in self.commands if each.name.split()[0] == verb]

    def lookup(self, line: str) -> Call | None:
        """Find the command that a line begins with."""
        if not (first := _VERB.match(line)):
            return None
        verb = words.keyword(first[1])
        second = _VERB.match(line, first.end())
        if second and (found := self.by_name.get(f"{verb} {words.keyword(second[1])}")):
            return Call(found, line[second.end() :].rstrip(), line)
        rest, found = line[first.end() :].rstrip(), self.by_name.get(verb)
        if verb in self._alone and all(word.startswith(("dice=", "by=")) for word in rest.split()):
            found = self._alone[verb]
        return Call(found, rest, line) if found else None

    def find(self, line: str) -> Call:
        if found := self.lookup(line):
            return found
        raise self.unknown(line.split()[0])

    def unknown(self, typed: str, guess: bool = True) -> KeeperError:
        """Make the refusal of a verb, offering only what a slip or a short form would explain."""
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
