"""Help, made from the declarations of the commands."""

from contextlib import suppress
from typing import Annotated

from keeper.campaign.workspace import Workspace, home_command
from keeper.engine.commands import Command, Reply
from keeper.engine.english import listed
from keeper.engine.errors import KeeperError
from keeper.engine.params import Param
from keeper.engine.view import GAP, Block, Styled, Table, Text, aside
from keeper.engine.words import keyword


@home_command("help", aliases=["h"], examples=["help", "help undo"])
def help_(workspace: Workspace, command: Annotated[str, Param()] = "") -> Reply:
    """Show how to begin and list the commands, or explain one with examples.

    In Keep it also explains a condition, a spell, an item, a power or a monster.
    """
    registry = workspace.registry
    if not command:
        return Reply({"rows": [_row(each) for each in registry.commands]}, _overview(workspace))
    found = registry.lookup(command)
    verb = found.command.name if found else keyword(command.split()[0])
    if not (family := [found.command] if found and " " in verb else registry.family(verb)):
        if view := _of_a_thing(workspace, command):
            return Reply({"rows": []}, view)
        raise registry.unknown(command.split()[0])
    view = [block for each in family for block in (GAP, *_page(each))][1:]
    return Reply({"rows": [_row(each) for each in family]}, view)


def _of_a_thing(workspace: Workspace, words: str) -> list[Block]:
    """Draw what the open campaign's rules say of something, if they know it."""
    with suppress(KeeperError), workspace.file.transaction() as transaction:
        context = transaction.look()
        return context.game.guide.explained(context, words)
    return []


def _row(each: Command) -> dict[str, object]:
    return {"command": each.name, "usage": each.synopsis, "summary": each.summary}


def _overview(workspace: Workspace) -> list[Block]:
    primer = [(Styled(line, "command"), what) for line, what in workspace.game.primer]
    groups = []
    for title, commands in workspace.registry.groups.items():
        verbs = dict.fromkeys(each.name.split()[0] for each in commands)
        verbs.pop("help", None)  # The last line names it.
        groups.append((Styled(title, "strong"), " ".join(verbs)))
    hint = aside("For any of them: help COMMAND. Tab completes commands, names and options.")
    return [Table((), primer), GAP, Table((), groups), hint]


def _page(each: Command) -> list[Block]:
    page: list[Block] = [Text(Styled(each.synopsis, "strong"), hang=4)]
    page += [Text(paragraph, 2) for paragraph in each.paragraphs]
    page += [Text(Styled(example, "command"), 4, 2) for example in each.examples]
    if each.aliases:
        page.append(aside(f"Also: {listed(each.aliases)}", 2))
    return page
