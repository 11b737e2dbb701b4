"""Draws what opens over the page: a form, a tapped thing, or a sheet of buttons."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from markupsafe import Markup
from pydantic import BaseModel

from keeper.campaign import catalog
from keeper.campaign.snapshot import situations_of
from keeper.engine.commands import Command
from keeper.engine.english import capitalized
from keeper.engine.errors import KeeperError
from keeper.engine.view import Card, Ref
from keeper.web import forms, parts
from keeper.web.drawing import macros
from keeper.web.form_lines import line_of, values_in
from keeper.web.forms import Form
from keeper.web.layout import Action, Thing, layout_of
from keeper.web.menus import Menus
from keeper.web.player import Outcome, Player

_MENDED = 1000
"""How many commands back a slip can be tapped."""


class Wanted(BaseModel):
    sheet: Literal["actions", "book", "campaigns"] | None = None
    form: Form | None = None
    thing: Ref | None = None


class Panels:
    """Made for one request, since the campaign, and with it the game, may change between two."""

    def __init__(self, player: Player) -> None:
        self._player, self._draw = player, macros("panels.html")
        self.layout = layout_of(player.runner.workspace.game.name)
        self._cards: list[Card] = []
        with player.looking() as play:
            registry = player.runner.workspace.registry if play else catalog.AT_HOME
            self._menus = Menus(registry, self.layout, situations_of(play) if play else {"always"})
            self._name = play.name if play else ""
            if play:
                self._cards = play.game.cards(play.state, play.rules)

    def drawn(self, wanted: Wanted) -> str:
        if wanted.form:
            command = self.command(wanted.form)
            title = wanted.form.title or self.layout.form(command.name).title
            body = self._form(wanted.form)
            title = title or capitalized(command.name)
        elif wanted.thing:
            title, body = self._thing(wanted.thing)
        elif wanted.sheet == "campaigns":
            buttons = self._menus.buttons(self.layout.campaigns)
            title, body = "Campaigns", self._draw.campaigns(self._campaigns(), buttons)
        elif wanted.sheet == "book":
            title, body = "Logbook", self._draw.book(self._sections(self.layout.book))
        else:
            sections = self._sections(self.layout.actions)
            explanation = self._player.runner.workspace.game.explanation
            body = self._draw.actions(sections, self._menus.everything(), explanation)
            title = "Actions"
        return Markup(self._draw.panel(title, body))

    def home(self, trouble: str) -> str:
        """Draw the page for when there is no campaign, or it cannot be read."""
        new, *others = self.layout.campaigns.items()
        form = self._menus.form(new[1])
        assert form is not None
        buttons = self._menus.buttons({k: v for k, v in others if v.command == "restore"})
        return Markup(self._draw.home(trouble, self._campaigns(), self._form(form), buttons))

    def command(self, form: Form) -> Command:
        if (found := self._menus.registry.by_name.get(form.command)) is None:
            raise KeeperError("That is not offered in this campaign.")
        return found

    def line(self, form: Form) -> str:
        return line_of(self.command(form), form, self.layout, self._name)

    def confirmation(self, line: str, is_on_the_board: bool) -> str:
        """Ask before a costly move is played. Any other needs no asking, and gets nothing."""
        costly = self.layout.confirmed + self.layout.confirmed_on_the_board * is_on_the_board
        call = self._menus.registry.lookup(line)
        if not call or call.command.name not in costly:
            return ""
        with self._player.looking() as play:
            moves = play.game.guide.moves(play) if play else []
            if play and line not in (move.command for move in moves):
                play.menu = call.command.name
                moves = play.game.guide.moves(play)
        move = next((each for each in moves if each.command == line), None)
        if move and move.kind == "menu":
            return ""
        title = ": ".join(filter(None, (capitalized(call.command.name), call.rest)))
        about = (move and move.about) or forms.about(call.command, self.layout)
        body = self._draw.confirmation(line, about)
        return Markup(self._draw.panel(f"{title}?", body))

    def _sections(self, sections: Mapping[str, Mapping[str, Action]]) -> dict[str, Any]:
        return {title: self._menus.buttons(dict(actions)) for title, actions in sections.items()}

    def _campaigns(self) -> list[dict[str, Any]]:
        titles = self.layout.field("new", "game").names
        rows = self._player.send("campaigns", "").data.get("rows", [])
        return [
            row | {"title": Path(row["path"]).stem, "game": titles.get(row["game"], row["game"])}
            for row in rows
        ]

    def _form(self, form: Form) -> str:
        """Draw a form. One that only reads, and needs nothing more, comes with its result."""
        command, hint = self.command(form), self.layout.form(form.command)
        is_reading, file = forms.reads(command, self.layout), forms.written_file(command)
        only_writes = file is not None and not file.is_option and is_reading
        with self._player.looking() as play:
            first, more = forms.fields_of(command, form, self.layout, play)
        result = ""
        if is_reading and not only_writes and (not first or form.values):
            result = parts.reply(self._player.send(self.line(form), ""), {}, self.layout)
        return Markup(
            self._draw.form(
                form.model_dump_json(exclude={"values"}, exclude_defaults=True),
                about="" if result else forms.about(command, self.layout),
                first=first,
                more=more,
                submit="" if only_writes else hint.submit or ("Show" if is_reading else "Do it"),
                download="" if file is None else "CSV" if file.is_option else "Download",
                is_reading=is_reading,
                result=result,
            )
        )

    def _thing(self, ref: Ref) -> tuple[str, str]:
        thing = self.layout.things.get(ref.kind) or Thing()
        looked = self._menus.form(source, ref) if (source := thing.shows or thing.reads) else None
        outcome = self._player.send(self.line(looked), "") if looked else Outcome()
        now = self._figures(ref, outcome)
        edited = self._menus.form(thing.edits, ref, now) if thing.edits else None
        if thing.mends:
            edited = self._mending(ref)
        body = self._draw.thing(
            card=next((each for each in self._cards if each.ref == ref and each.hp), None),
            form=self._form(edited) if edited and not outcome.refusal else "",
            buttons=self._menus.buttons(thing.actions, ref, now),
            others=self._menus.others_for(ref, thing.actions) if thing.has_others else [],
            shown=parts.reply(outcome, {}, self.layout) if thing.shows or outcome.refusal else "",
        )
        return thing.title.format(ref.name), body

    def _figures(self, ref: Ref, shown: Outcome) -> dict[str, Any]:
        """Gather what is known of a thing: what its own command gave, and its row in `status`."""
        status = self._player.send("status", "").data
        found = shown.data | next(iter(shown.data.get("rows", [])), {}) | status
        return found | next((row for row in _rows(status) if row.get("name") == ref.name), {})

    def _mending(self, ref: Ref) -> Form | None:
        """Fill in the form of a past command, to be played in its place."""
        rows = self._player.send(f"history {_MENDED}", "").data.get("rows", [])
        if (row := next((each for each in rows if str(each["id"]) == ref.name), None)) is None:
            return None
        call = self._menus.registry.lookup(row["line"])
        with self._player.looking() as play:
            values = values_in(call, self.layout, play) if call and play else None
        if call is None or values is None:
            return Form(command="fix", given={"number": [ref.name]}, values={"line": [row["line"]]})
        return Form(command=call.command.name, values=values, fixing=row["id"])


def _rows(data: Any) -> Iterator[dict[str, Any]]:
    """Find every dict within some JSON."""
    if isinstance(data, dict):
        yield data
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _rows(each)
