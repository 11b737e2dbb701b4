"""The arguments of a command, as data. Its usage, parsing, Tab, help and form all come from these.

A handler declares them in its signature, as `Annotated[int, Number(1, 6)]`. Plain parameters are
the words of the line, in order. Keyword-only ones are `key=value` options, and a `bool` is a flag.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_origin

from keeper.engine.args import Args, one_of, whole
from keeper.engine.english import capitalized, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.grammar import is_link
from keeper.engine.names import fold, match
from keeper.engine.paths import path_of
from keeper.engine.words import Word

Source = Sequence[str] | Callable[[Any], Iterable[str]]
"""The values to choose from: a fixed list, or a function of the Play."""

Reader = Callable[[Any, Args], Any]
"""Takes some words off the front of a line, and gives what they mean in this Play."""

Kind = Literal[
    "character", "foe", "item", "number", "dice", "choice", "text", "file", "flag", "group"
]

Takes = Literal["words", "text", "raw"]
"""`text` is untouched but for the command's options at either end; `raw` has no options."""

REQUIRED: Any = object()
"""The default of a param that must be given."""
MOST = 10**9
_MOST_SPELLED_OUT = 3
"""With more options than this, a usage gives only their keys."""


class Missing(KeeperError):
    """A line lacks an argument. The text says what to give, and the command adds an example."""


class Param:
    """One argument. By itself it is the rest of the words, or whatever `read` makes of them."""

    takes: Takes = "words"
    is_listed = True  # Whether the usage shows it.
    from_end = False
    """Whether it is taken off the end of the line, before the words are read in order."""
    marks: Sequence[str] = ()
    """Words that can stand for an option's key, as `for Aldric` does for `for=Aldric`."""

    def __init__(
        self,
        kind: Kind = "text",
        choices: Source = (),
        *,
        read: Reader | None = None,
        usage: str = "",
        what: str = "",
        several: bool = False,
    ) -> None:
        """Declare it. `usage` replaces its name in the synopsis, and `what` in a refusal."""
        self.kind, self.choices, self.read = kind, choices, read
        self.usage, self.what, self.several = usage, what, several
        self.name, self.default, self.is_option = "", REQUIRED, False
        self.read_marked: Reader | None = None

    def marked(self, marks: Sequence[str], read: Reader) -> Self:
        """Copy it as an option that may also follow one of these words, as `read` finds it."""
        param = copy(self)
        param.marks, param.read_marked, param.from_end = marks, read, True
        return param

    def named(self, name: str, default: Any = REQUIRED, is_option: bool = False) -> Self:
        """Copy it for one place in one command."""
        param = copy(self)
        param.name, param.default, param.is_option = name, default, is_option
        return param

    @property
    def key(self) -> str:
        """Its name as it is typed, where Python needs `with_` for `with`."""
        return self.name.rstrip("_")

    @property
    def title(self) -> str:
        """What a refusal calls it."""
        return f"{self.key}=" if self.is_option else capitalized(self.wanted)

    @property
    def wanted(self) -> str:
        return self.what or f"the {self.key.replace('_', ' ')}"

    @property
    def placeholder(self) -> str:
        word = self.usage or self.key.upper()
        return f"{word} ..." if self.several and not self.is_option else word

    def offered(self, play: Any) -> list[str]:
        """List the values that Tab or a form should offer just now."""
        return list(self.choices(play) if callable(self.choices) else self.choices)

    def leaves(self) -> Iterator["Param"]:
        yield self

    def value(self, play: Any, args: Args) -> Any:
        """Take this argument out of a line, or give its default."""
        text = args.get(self.key) if self.is_option else args.text
        if self.is_option and text is not None:
            return self.convert(play, text)
        if self.read_marked:
            found = args.pop_marked(self.marks, partial(self.read_marked, play))
            if found is not None:
                return found
        if not self.is_option and (text or args.words or (self.read and self.default is REQUIRED)):
            return self.take(play, args)
        if self.default is REQUIRED:
            raise Missing(f"Give {self.key}=" if self.is_option else f"Give {self.wanted}")
        return self.default

    def take(self, play: Any, args: Args) -> Any:
        """Read it from the front of the words."""
        return self.read(play, args) if self.read else self.convert(play, args.pop_text())

    def convert(self, play: Any, text: str) -> Any:
        """Read it from a text that is all its own."""
        if not self.read:
            return text
        args = Args(map(Word, text.split()))
        value = self.read(play, args)
        if args.words:
            raise KeeperError(f"{quoted(args.text)} is left over after {self.title}.")
        return value

    def pasted_lines(self, lines: Sequence[str], is_command: Callable[[str], bool]) -> int:
        """Count how many pasted lines, from the command's own on, belong to it."""
        return 1


class Prose(Param):
    """The rest of the line as it was typed. If `raw`, even what looks like an option."""

    def __init__(self, choices: Source = (), *, raw: bool = False, **rest: Any) -> None:
        super().__init__("text", choices, **rest)
        self.takes = "raw" if raw else "text"


class Reason(Param):
    """The rest of the words, if they begin as a reason does: with `to`, `for`, `from` and so on."""

    def take(self, play: Any, args: Args) -> str:
        is_quoted = not args.bare_words(1)
        return args.pop_text() if is_quoted or is_link(args.words[0]) else ""


class Words(Param):
    """The rest of the words, as a list."""

    def convert(self, play: Any, text: str) -> list[str]:
        return text.replace(",", " ").split()

    def take(self, play: Any, args: Args) -> list[str]:
        return args.pop_words(len(args.words))


class OneWord(Param):
    """The next word, or whatever `parse` makes of it. With `several`, each word that is left."""

    def __init__(
        self,
        kind: Kind = "text",
        choices: Source = (),
        parse: Callable[[Any, str], Any] | None = None,
        **rest: Any,
    ) -> None:
        super().__init__(kind, choices, **rest)
        self.parse = parse

    def take(self, play: Any, args: Args) -> Any:
        if self.several:
            return [self.convert(play, word) for word in args.pop_text().replace(",", " ").split()]
        return self.convert(play, args.pop_word())

    def convert(self, play: Any, text: str) -> Any:
        return self.parse(play, text) if self.parse else text


class Number(OneWord):
    """A whole number in a range, or a word that stands for one, such as `all`."""

    def __init__(
        self,
        low: int = 1,
        high: int | Callable[[Any], int] = MOST,
        words: Mapping[str, int] | None = None,
        usage: str = "N",
        **rest: Any,
    ) -> None:
        super().__init__("number", tuple(words or ()), usage=usage, **rest)
        self.low, self.high, self.words = low, high, words or {}

    def highest(self, play: Any) -> int:
        return self.high(play) if callable(self.high) else self.high

    def convert(self, play: Any, text: str) -> int:
        if fold(text) in self.words:
            return self.words[fold(text)]
        digits = re.sub(r"(?<=[0-9]),(?=[0-9]{3}(,|$))", "", text)
        return whole(digits, self.title, self.low, self.highest(play))


class LastNumber(Number):
    """A number that may end the line, after a name."""

    from_end = True

    def value(self, play: Any, args: Args) -> Any:
        numbers = args.trailing_numbers(most=1)
        return self.convert(play, ",".join(numbers)) if numbers else self.default


class Choice(OneWord):
    """One of a few keywords, or the start of one."""

    def __init__(self, choices: Source, **rest: Any) -> None:
        super().__init__("choice", choices, **rest)

    def convert(self, play: Any, text: str) -> str:
        return one_of(text, self.title, self.offered(play))


class Known(Param):
    """The name of something in the campaign, of one or more words. `noun` says what it is."""

    def __init__(self, choices: Source, noun: str, kind: Kind = "choice", **rest: Any) -> None:
        super().__init__(kind, choices, **rest)
        self.noun = noun

    def take(self, play: Any, args: Args) -> str:
        return args.pop_name({name: name for name in self.offered(play)}, self.noun)

    def convert(self, play: Any, text: str) -> str:
        return match(text, dict.fromkeys(self.offered(play)), self.noun)


class File(Param):
    """A file to read. With `writes`, one to write, which a page would call by that name."""

    def __init__(
        self, writes: str = "", usage: str = "FILE", is_last: bool = True, choices: Source = ()
    ) -> None:
        """`choices` are names that the command finds by itself, for a page to offer."""
        super().__init__("file", choices, usage=usage, what="a file")
        self.writes, self.is_last = writes, is_last

    def take(self, play: Any, args: Args) -> Path:
        if self.is_last and args.words[1:]:
            raise KeeperError(
                f"Name one file. If {quoted(args.text)} is its name, put it in quotes."
            )
        return self.convert(play, args.pop_word())

    def convert(self, play: Any, text: str) -> Path:
        if not text.strip():
            raise Missing("Give a file")
        return path_of(text)


class Flag(Param):
    """A keyword anywhere in the line. Given several to choose from, its value is the one typed."""

    from_end = True

    def __init__(self, *keywords: str) -> None:
        super().__init__("flag", keywords, usage="|".join(keywords))
        self.keywords = keywords

    def value(self, play: Any, args: Args) -> Any:
        found = args.flag(*self.keywords)
        return bool(found) if isinstance(self.default, bool) else found


class Faces(Param):
    """The player's own dice, as bare numbers at the end of the line."""

    from_end = True

    def __init__(self) -> None:
        super().__init__("dice", usage="DICE", several=True)

    def value(self, play: Any, args: Args) -> list[str]:
        return args.trailing_numbers()


class Group(Param):
    """Several arguments that make one value: those in the signature of `make`, or else `parts`.

    With `read`, the parts say what can be typed, and that function reads them all.
    """

    topic = ""  # What a page knows its kind by, to say the same of it in every form.

    def __init__(self, make: Callable[..., Any], parts: Sequence[Param] = (), **rest: Any) -> None:
        super().__init__("group", **rest)
        self.make, self._parts = make, parts

    @cached_property
    def parts(self) -> Sequence[Param]:
        return self._parts or params_of(self.make)

    def leaves(self) -> Iterator[Param]:
        for part in self.parts:
            yield from part.leaves()

    def named(self, name: str, default: Any = REQUIRED, is_option: bool = False) -> Self:
        group = super().named(name, default)
        group.from_end = not self.read and all(e.is_option or e.from_end for e in self.parts)
        return group

    def value(self, play: Any, args: Args) -> Any:
        if self.read:
            return self.read(play, args)
        return self.make(**values_of(self.parts, play, args))


def params_of(handler: Callable[..., Any]) -> list[Param]:
    """Read the params that a function, or a dataclass, declares in its signature."""
    params: list[Param] = []
    for name, each in inspect.signature(handler).parameters.items():
        if each.annotation is bool:
            params.append(Flag(name.rstrip("_")).named(name, False))
        elif get_origin(each.annotation) is Annotated:
            param = each.annotation.__metadata__[0]
            is_option = each.kind is each.KEYWORD_ONLY and not isinstance(param, Flag | Group)
            default = REQUIRED if each.default is each.empty else each.default
            params.append(param.named(name, default, is_option))
    return params


def values_of(params: Sequence[Param], play: Any, args: Args) -> dict[str, Any]:
    """Take each argument out of a line: first flags and what ends it, then the rest in order."""
    for each in sorted(params, key=lambda param: not param.from_end):
        args.values[each.name] = each.value(play, args)
    return {each.name: args.values[each.name] for each in params}


def usage_of(params: Sequence[Param]) -> str:
    """Write the synopsis of some arguments, with brackets around those that may be left out."""
    words, options = [], []
    for each in (leaf for param in params for leaf in param.leaves() if leaf.is_listed):
        text = f"{each.key}={each.placeholder}" if each.is_option else each.placeholder
        if each.default is REQUIRED:
            words.append(text)
        elif each.is_option:
            options.append(each)
        else:
            words.append(f"[{text}]")
    if len(options) > _MOST_SPELLED_OUT:
        return " ".join([*words, f"[{' '.join(f'{each.key}=' for each in options)}]"])
    return " ".join([*words, *(f"[{each.key}={each.placeholder}]" for each in options)])


class YesOrNo(OneWord):
    def __init__(self) -> None:
        super().__init__("choice", ("yes", "no"), usage="yes|no")

    def convert(self, play: Any, text: str) -> bool:
        word = {"true": "yes", "on": "yes", "false": "no", "off": "no"}.get(fold(text), text)
        return one_of(word, self.title, ("yes", "no")) == "yes"


All = Annotated[bool, Flag("all")]
