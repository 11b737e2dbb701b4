"""Makes buttons of the actions that the tables offer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from keeper.engine.commands import Command, Registry
from keeper.engine.english import capitalized
from keeper.engine.params import Prose
from keeper.engine.view import Ref
from keeper.web import forms
from keeper.web.form_lines import line_of
from keeper.web.forms import Form
from keeper.web.layout import Action, Actions, Layout


class Button(NamedTuple):
    label: str
    does: str  # `line` plays one, `form` opens one, and `script` plays an example.
    what: str
    about: str = ""


@dataclass
class Menus:
    registry: Registry
    layout: Layout
    situations: set[str]

    def buttons(
        self, actions: Actions, thing: Ref | None = None, now: Mapping[str, Any] | None = None
    ) -> list[Button]:
        """Make those that apply just now, and whose commands this game has."""
        found, has = [], {key for key, value in (now or {}).items() if value}
        for label, action in actions.items():
            if not action.applies(self.situations | has):
                continue
            if action.script:
                found.append(Button(label, "script", action.script, action.about))
            elif form := self.form(action, thing, now):
                command = self.registry.by_name[form.command]
                if action.at_once:
                    line = line_of(command, form, self.layout)
                    found.append(Button(label, "line", line, action.about))
                else:
                    form.title = f"{label}: {thing.name}" if thing and form.given else label
                    found.append(opener(label, form, action.about))
        return found

    def form(
        self, action: Action, thing: Ref | None = None, now: Mapping[str, Any] | None = None
    ) -> Form | None:
        """Set up an action's form for a tapped thing, whose present figures are `now`."""
        if (command := self.registry.by_name.get(action.command)) is None:
            return None
        form = Form.model_validate(action.model_dump(include=set(Form.model_fields)))
        if thing:
            form.given = {
                k: [v.replace("{}", thing.name) for v in of] for k, of in form.given.items()
            }
            if key := self._taker(command, action, thing):
                form.given[key] = [thing.name]
        for param in command.leaves:
            if param.key in action.starts and now and now.get(param.key) is not None:
                if isinstance(param, Prose):
                    form.values[param.key] = [str(now[param.key])]
                else:
                    form.now[param.key] = str(now[param.key])
        return form

    def _taker(self, command: Command, action: Action, thing: Ref) -> str:
        """Find the field that takes the tapped thing: the first of its kind, or else the first."""
        if action.taken_as is not None:
            return action.taken_as
        asked = list(forms.asked_params(command, self.layout))
        param, hint = next((each for each in asked if each[0].kind == thing.kind), asked[0])
        return forms.before(param.key) if hint.before else param.key

    def others_for(self, thing: Ref, listed: Actions) -> list[Button]:
        """Offer the rest of the commands that take a thing of this kind."""
        taken = {action.command for action in listed.values()}
        found = {}
        for command in self.registry.commands:
            takes = [param for param in command.leaves if param.kind == thing.kind]
            if takes and command.name not in taken and not self.layout.form(command.name).hidden:
                found[capitalized(command.name)] = Action(command=command.name)
        return self.buttons(found, thing)

    def everything(self) -> dict[str, list[Button]]:
        """Offer every command, under the headings of `help`."""
        return {
            title: [
                opener(capitalized(each.name), Form(command=each.name))
                for each in commands
                if not self.layout.form(each.name).hidden
            ]
            for title, commands in self.registry.groups.items()
        }


def opener(label: str, form: Form, about: str = "") -> Button:
    return Button(label, "form", form.model_dump_json(exclude_defaults=True), about)
