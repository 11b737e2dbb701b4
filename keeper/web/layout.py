"""Reads what a game's `words/page.toml` says of the page, laid over the journal's."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from keeper.engine.content import words

Values = dict[
    str, Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
]
"""What some fields hold, by the keys of their params."""


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Situated(_Entry):
    when: str = "always"
    unless: str = ""

    def applies(self, situations: set[str]) -> bool:
        return self.when in situations and self.unless not in situations


class Action(_Situated):
    command: str = ""
    script: str = ""  # One of the examples, to play in place of a command.
    about: str = ""
    given: Values = {}
    bare: bool = False  # Whether what is given is a keyword, and so goes without quotes.
    values: Values = {}
    first: list[str] | Literal["all"] | None = None
    more: list[str] | None = None
    taken_as: str | None = Field(default=None, alias="as")
    starts: list[str] = []
    at_once: bool = False


Actions = dict[str, Action]


class Opening(_Situated):
    title: str
    actions: Actions


class Thing(_Entry):
    title: str = "{}"
    shows: Action | None = None
    reads: Action | None = None  # Run only for what the forms start from.
    edits: Action | None = None
    mends: bool = False  # Whether it is a past command, whose own form is opened for `fix`.
    has_others: bool = False  # Whether the rest of the commands that take one are offered too.
    actions: Actions = {}


class FormHint(_Entry):
    title: str = ""
    about: str = ""
    called: str = ""
    submit: str = ""
    first: list[str] | None = None
    reads: bool = False
    hidden: bool = False


class FieldHint(_Entry):
    label: str = ""
    about: str = ""
    usual: str = ""
    start: int | None = None
    names: dict[str, str] = {}
    widget: Literal["", "chips", "lines", "number", "text", "none"] = ""
    chips: list[str] | None = None
    also: list[str] = []
    required: bool | None = None
    later: bool = False
    before: str = ""
    first_chips: list[str] | None = None
    joined: str = " "
    lead: str = ""
    units: list[str] = []


class Layout(_Entry):
    confirmed: list[str] = []
    confirmed_on_the_board: list[str] = []
    dice: list[str] = []
    unlogged: list[str] = []
    commands: dict[str, FormHint] = {}
    fields: dict[str, FieldHint] = {}
    openings: list[Opening] = []
    leading: Actions = {}
    quick: Actions = {}
    actions: dict[str, Actions] = {}
    book: dict[str, Actions] = {}
    campaigns: Actions = {}
    things: dict[str, Thing] = {}

    def form(self, command: str) -> FormHint:
        return self.commands.get(command) or FormHint()

    def field(self, command: str, key: str, topics: Sequence[str] = ()) -> FieldHint:
        """Gather the hints for a param. `topics` are those of the groups that it is in."""
        found = FieldHint()
        for pattern, hint in self.fields.items():
            if any(fnmatchcase(f"{owner}.{key}", pattern) for owner in (command, *topics)):
                found = found.model_copy(update=hint.model_dump(exclude_unset=True))
        return found


@cache
def layout_of(game: str) -> Layout:
    shared, own = (Layout.model_validate(words(each, "page")) for each in ("journal", game))
    return Layout(
        confirmed=own.confirmed,
        confirmed_on_the_board=own.confirmed_on_the_board,
        dice=shared.dice + own.dice,
        unlogged=own.unlogged,
        commands=shared.commands | own.commands,
        fields=shared.fields | own.fields,
        openings=own.openings,
        leading=own.leading,
        quick=own.quick,
        actions=_sections(own.actions, shared.actions),
        book=_sections(shared.book, own.book),
        campaigns=shared.campaigns,
        things=shared.things | own.things,
    )


def _sections(first: dict[str, Actions], second: dict[str, Actions]) -> dict[str, Actions]:
    return {title: first.get(title, {}) | second.get(title, {}) for title in first | second}
