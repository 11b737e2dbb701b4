"""Makes a form of a command's params, and finds which field a refusal is about."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel

from keeper.engine.commands import Command, only_reads
from keeper.engine.english import capitalized, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of
from keeper.engine.params import REQUIRED, Choice, File, Flag, Group, Known, Number, Param, YesOrNo
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import Date
from keeper.web.layout import FieldHint, Layout, Values

_FEW = 6
"""With more fields than this, a form's options wait under "More"."""


class Form(BaseModel):
    """A form, as a button asks for it and as the page sends it back."""

    command: str
    title: str = ""
    given: Values = {}  # Settled, and not shown.
    bare: bool = False
    values: Values = {}
    others: list[Values] = []  # The further parts of a group that repeats, such as more foes.
    first: list[str] | Literal["all"] | None = None
    more: list[str] | None = None
    now: dict[str, str] = {}  # Present figures, from which the steppers start.
    fixing: int = 0  # The command in the history that this one is to replace.
    download: bool = False  # Whether to write the file that the command can write.

    @property
    def filled(self) -> Values:
        typed = {key: [text for text in of if text.strip()] for key, of in self.values.items()}
        return {key: of for key, of in typed.items() if of} | self.given


@dataclass
class Field:
    key: str
    label: str
    widget: str  # chips, text, lines, number, date or file. Any of them may have chips too.
    chips: dict[str, str] = field(default_factory=dict)  # Each value, with its label.
    chosen: Sequence[str] = ()
    text: str = ""
    now: str = ""
    several: bool = False
    required: bool = False
    repeats: bool = False  # Whether it is in the group that repeats.
    low: int | None = None
    high: int | None = None
    about: str = ""
    usual: str = ""  # What an empty field stands for.
    start: int | None = None  # Where the first step from an empty field lands.


def before(key: str) -> str:
    """Give the key of the field that comes before a param's own, if it is asked in two parts."""
    return f"{key} before"


def unit(key: str) -> str:
    """Give the key of the field that has the unit of a param's number."""
    return f"{key} unit"


def reads(command: Command, layout: Layout) -> bool:
    """Tell whether a command only shows something, so that its result stays beside its form."""
    return only_reads(command) or layout.form(command.name).reads


def written_file(command: Command) -> File | None:
    return next((each for each in command.leaves if isinstance(each, File) and each.writes), None)


def about(command: Command, layout: Layout) -> str:
    """Say what a command does. The rest of its summary is about how it is typed."""
    return layout.form(command.name).about or command.summary.partition(". ")[0].rstrip(".") + "."


def _topics(params: Sequence[Param], leaf: Param) -> list[str]:
    """List the topics of the groups that a param is in."""
    for group in params:
        if isinstance(group, Group) and leaf in group.leaves():
            return [group.topic, *_topics(group.parts, leaf)]
    return []


def asked_params(command: Command, layout: Layout) -> Iterator[tuple[Param, FieldHint]]:
    for param in command.leaves:
        hint = layout.field(command.name, param.key, _topics(command.params, param))
        if param.is_listed and hint.widget != "none" and param is not written_file(command):
            yield param, hint


def is_required(param: Param, hint: FieldHint) -> bool:
    return param.default is REQUIRED if hint.required is None else hint.required


def fields_of(
    command: Command, form: Form, layout: Layout, play: AnyContext | None
) -> tuple[list[Field], list[Field]]:
    """Give the fields that are shown at once, and those under "More"."""
    groups = [each for each in command.params if isinstance(each, Group) and each.several]
    repeated = {leaf.key for group in groups for leaf in group.leaves()}
    asked = {
        p.key: (p, hint) for p, hint in asked_params(command, layout) if p.key not in form.given
    }
    wanted = form.first or layout.form(command.name).first
    if wanted == "all":
        wanted = list(asked)
    elif wanted is None:
        wanted = [] if reads(command, layout) else _usual(asked.values())
    needed = [key for key in asked if is_required(*asked[key]) and key not in wanted]
    first = [key for key in (*needed, *wanted) if key in asked]
    more = [key for key in asked if key not in first and (form.more is None or key in form.more)]

    def made(keys: list[str]) -> list[Field]:
        found = [each for key in keys for each in _fields(*asked[key], form, play)]
        for each in found:
            each.repeats = each.key in repeated and not repeated & form.given.keys()
        return found

    return made(first), made(more)


def _usual(asked: Iterable[tuple[Param, FieldHint]]) -> list[str]:
    """Pick the fields to show at once: all if they are few, and otherwise the line's own words."""
    params = [param for param, hint in asked if not hint.later]
    if len(params) > _FEW:
        params = [param for param in params if not param.is_option and param.kind != "flag"]
    return [param.key for param in params]


def _fields(param: Param, hint: FieldHint, form: Form, play: AnyContext | None) -> Iterator[Field]:
    """Make a param's field, and the one before it if it is asked in two parts."""
    offered = _offered(param, play)
    own = Field(param.key, hint.label or capitalized(param.key.replace("_", " ")), _widget(param))
    own.several = param.several and param.kind != "dice"
    own.required = bool(hint.required) if hint.before else is_required(param, hint)
    own.now = form.now.get(param.key, "")
    own.about, own.usual, own.start = hint.about, hint.usual, hint.start
    if hint.before:
        choices, offered = hint.first_chips or offered, []
        if before(param.key) not in form.given:
            leading = Field(before(param.key), hint.before, "chips" if choices else "text")
            if len(choices) > 5 * _FEW:
                leading.widget = "text"  # which also finds among them
            yield _filled(leading, choices, hint, form)
    own.widget = hint.widget or own.widget
    offered = [*(offered if hint.chips is None else hint.chips), *hint.also]
    if own.widget == "chips" and not offered:
        own.widget = "text"
    if isinstance(param, Number):
        with suppress(KeeperError):  # there may be nothing to count just now
            own.low, own.high = param.low, param.highest(play)
        if not own.now and type(param.default) is int and param.default >= param.low:
            own.now = str(param.default)
    _filled(own, offered, hint, form)
    if isinstance(param, Flag) and isinstance(param.default, bool):
        own.chips, own.label = {param.keywords[0]: own.label}, ""
    yield own
    if hint.units:
        yield _filled(Field(unit(param.key), "", "chips"), hint.units, hint, form)


def _filled(made: Field, choices: Sequence[str], hint: FieldHint, form: Form) -> Field:
    values = form.values.get(made.key, [])
    made.chips = {value: hint.names.get(value, value) for value in choices}
    made.chosen = [value for value in values if value in made.chips]
    made.text = ",".join(value for value in values if value not in made.chips)
    return made


def _offered(param: Param, play: AnyContext | None) -> list[str]:
    try:
        offered = param.offered(play)
    except KeeperError:
        return []
    if param.kind == "foe" and play:
        offered = [name for name in offered if name not in play.game.players(play.state)]
    if param.kind == "character" and "all" in param.usage.split("|"):
        offered.append("all")
    return list(dict.fromkeys(offered))


def _widget(param: Param) -> str:
    if isinstance(param, Date):
        return "date"
    if isinstance(param, Choice | Known | YesOrNo) or param.kind in ("character", "flag"):
        return "chips"
    return {"number": "number", "dice": "number", "file": "file"}.get(param.kind, "text")


def missing(command: Command, form: Form, layout: Layout) -> dict[str, str]:
    """Name the fields that must be filled and are not. Without them a line would mean another."""
    filled, found = form.filled, {}
    for param, hint in asked_params(command, layout):
        enough = {param.key} if hint.required else {param.key, before(param.key)}
        if hint.first_chips and param.key in filled and before(param.key) not in filled:
            found[before(param.key)] = "Choose one."
        elif is_required(param, hint) and not enough & filled.keys():
            found[param.key] = "Choose a file." if param.kind == "file" else "This is needed."
    return found


def blamed(command: Command, form: Form, refusal: str, play: Any) -> dict[str, str]:
    """Find the field that a refusal belongs beside. The key is empty for the form as a whole."""
    filled = {key: of for key, of in form.filled.items() if key not in form.given}
    params = [each for each in command.leaves if each.key in filled]
    for param in params:
        if isinstance(param, Number | Choice | Known | YesOrNo | Date) and not param.read:
            try:
                for text in filled[param.key]:
                    param.convert(play, text)
            except KeeperError as error:
                return {param.key: str(error)}
    # Any other refusal is about the field whose key or value it names, if there is one.
    named = [key for key in filled if f"{key}=" in refusal.partition(",")[0]]
    named += [key for key, of in filled.items() if any(quoted(text) in refusal for text in of)]
    named += [key for key, of in filled.items() if any(_names(refusal, text) for text in of)]
    return {named[0] if named else "": refusal}


def _names(refusal: str, text: str) -> bool:
    return not text.isdigit() and f" {key_of(text)} " in f" {key_of(refusal)} "
