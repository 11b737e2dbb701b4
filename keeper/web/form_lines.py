"""Turns a form's values into a line, so that any name or note survives; and a line into a form."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from keeper.engine.commands import Call, Command
from keeper.engine.errors import KeeperError
from keeper.engine.grammar import is_link
from keeper.engine.names import candidates
from keeper.engine.params import Group, Param, Words
from keeper.engine.words import quote
from keeper.gamekit.context import AnyContext
from keeper.web.forms import Form, asked_params, before, unit, written_file
from keeper.web.layout import Layout, Values


def line_of(command: Command, form: Form, layout: Layout, campaign: str = "") -> str:
    """Write the line. A file to write is named for the campaign."""
    values = form.filled
    if (file := written_file(command)) and form.download:
        values[file.key] = [_file_name(PurePath(file.writes), campaign, command)]
    for param, hint in asked_params(command, layout):
        parts = [*values.get(before(param.key), []), *values.get(param.key, [])]
        if param.key in values and (hint.before or hint.units):
            values[param.key] = [
                " ".join([hint.joined.join(parts), *values.get(unit(param.key), [])])
            ]
        elif parts and hint.before:
            values[param.key] = parts
        elif parts and hint.lead and not is_link(parts[0]):
            values[param.key] = [f"{hint.lead} {parts[0]}"]
    pieces = list(_pieces(command, command.params, values, form))
    if command.takes == "words":
        words = [text for _, text in pieces]
    else:
        words = [text for param, text in pieces if param and param.is_option]
        if said := " ".join(text for param, text in pieces if param and not param.is_option):
            words.append(said if _is_kept(command, said) else quote(said, always=True))
    return " ".join([*([f"fix {form.fixing}"] if form.fixing else []), command.name, *words])


def _is_kept(command: Command, text: str) -> bool:
    """Tell whether a text would be read as it is, with neither end taken for an option."""
    try:
        return command.parse(text).text == text
    except KeeperError:
        return False


def _file_name(usual: PurePath, campaign: str, command: Command) -> str:
    what = {"campaign": "", "rows": command.name}.get(usual.stem, usual.stem)
    return re.sub(r"[\\/:]", " ", f"{campaign} {what}".strip()) + usual.suffix


def _pieces(
    command: Command, params: Sequence[Param], values: Values, form: Form
) -> Iterator[tuple[Param | None, str]]:
    for param in params:
        if isinstance(param, Group):
            yield from _pieces(command, param.parts, values, form)
            for other in form.others if param.several else ():
                filled = Form(command=command.name, values=other).filled
                if more := list(_pieces(command, param.parts, filled, form)):
                    yield from ((None, "and"), *more)
        elif (texts := values.get(param.key)) and param.is_option:
            yield param, f"{param.key}={quote(','.join(text.strip() for text in texts))}"
        elif texts and (command.takes != "words" or (form.bare and param.key in form.given)):
            yield param, " ".join(texts)
        elif texts:
            yield param, " ".join(_word(param, text.strip()) for text in texts)


def _word(param: Param, text: str) -> str:
    """Quote a name, so that one called Shield, All or 7 is not taken for a keyword or a number."""
    if isinstance(param, Words) or param.kind in ("number", "dice", "flag"):
        return " ".join(map(quote, text.split()))
    is_a_keyword = param.kind != "text" and text.isalpha() and text.islower()
    return quote(text, always=not is_a_keyword)


def values_in(call: Call, layout: Layout, play: AnyContext) -> Values | None:
    """Share a line's words out among its command's fields, or give None if some fit nowhere."""
    try:
        args = call.command.parse(call.rest)
    except KeeperError:
        return None
    asked = dict(asked_params(call.command, layout))
    values = {key: args.all(key) for key in args.keys}
    if not values.keys() <= {param.key for param in asked if param.is_option}:
        return None
    in_order = [param for param in asked if not param.is_option]
    for param in sorted(in_order, key=lambda each: each.kind != "flag"):
        if taken := args.flag(*param.offered(play)) if param.kind == "flag" else None:
            values[param.key] = [taken]
        elif args.text and param.kind in ("number", "dice"):
            if any(map(str.isdigit, args.text.split()[0])):
                values[param.key] = [args.pop_text() if param.several else args.pop_word()]
        elif args.text and param.kind == "text":
            values[param.key] = [args.pop_text()]
        elif args.words and param.kind != "flag":
            offered = param.offered(play)
            for size in range(min(len(args.words), 4), 0, -1):
                if len(found := candidates(" ".join(args.words[:size]), offered)) == 1:
                    args.pop_words(size)
                    values[param.key] = found
                    break
    is_in_two_parts = any(hint.before or hint.lead for hint in asked.values())
    return None if args.text or is_in_two_parts else values
