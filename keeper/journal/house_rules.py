"""The campaign's own copy of the rules."""

from typing import Any

from keeper.engine.args import Args
from keeper.engine.commands import FILES, Reply, command
from keeper.engine.content import default_rules, rules_text
from keeper.engine.errors import KeeperError
from keeper.engine.files import write_text
from keeper.engine.names import suggestion
from keeper.engine.phrases import counted, listed
from keeper.engine.view import Block, Line, Styled, Table, Text, aside
from keeper.formats import rules_file
from keeper.journal import rule_tree
from keeper.journal.desk import AnyDesk
from keeper.journal.rule_tree import Path, Tree, leaves, shown


def _keys(desk: AnyDesk) -> list[str]:
    return [".".join(path).replace(" ", "_") for path, _ in leaves(desk.rules.document())]


def _defaults(desk: AnyDesk) -> Tree:
    tree: Tree = desk.game.rules_type.checked(default_rules(desk.game.name)).document()
    return tree


@command("rules", "[KEY]", role="read", complete=_keys, examples=["rules", "rules damage"])
def rules(desk: AnyDesk, args: Args) -> Reply:
    """Show every number that this campaign plays by, or explain some of them."""
    tree, defaults = desk.rules.document(), _defaults(desk)
    path = rule_tree.find(tree, args.text) if args.text else ()
    values = dict(leaves(rule_tree.at(tree, path), path))
    data = {"rows": [{"key": ".".join(key), "value": value} for key, value in values.items()]}

    def line(key: Path) -> Line:
        default = rule_tree.at(defaults, key)
        changed = f"  (house rule; was {shown(default)})" * (default != values[key])
        return [Styled(shown(values[key]), "strong"), Styled(changed, "luck")]

    view: list[Block] = []
    if path:
        explained = rules_file.comments(rules_text(desk.game.name))
        view += [aside(explained[path])] if path in explained and path not in values else []
        for key in values:
            view.append(Text([f"{'.'.join(key)} = ", *line(key)], hang=4))
            view += [aside(explained[key], 4)] if key in explained else []
        return Reply(data, view)
    numbers = [key for key in values if key[0] not in desk.game.content]
    view.append(Table((), [(".".join(key), line(key)) for key in numbers]))
    more = listed(f"rules {section}" for section in desk.game.content)
    view += [aside(f"There is more under {more}.")] if more else []
    view.append(aside("Explain one with rules KEY. Change it with rules set KEY VALUE."))
    return Reply(data, view)


@command(
    "rules set",
    "KEY VALUE",
    role="aside",
    takes="raw",
    complete=_keys,
    examples=["rules set bandages.heal 2", "rules set classes.fighter.attack 1 2 2 3 3 4"],
)
def set_rule(desk: AnyDesk, args: Args) -> Reply:
    """Make a house rule. It is logged, can be undone, and leaves the past alone."""
    key = args.text.replace("=", " ").split(None, 1)[0] if args.text.strip("= ") else ""
    value = args.text[len(key) :].strip().removeprefix("=").strip()
    if not key or not value:
        raise KeeperError("Give a key and a value, as in: rules set bandages.heal 2")
    tree = desk.rules.document()
    path = rule_tree.find(tree, key, may_be_new=True)
    old, beside = rule_tree.at(tree, path), list(rule_tree.at(tree, path[:-1]))
    rule_tree.put(tree, path, rule_tree.value_of(value, old))
    try:
        return adopt(desk, tree)
    except KeeperError as error:
        hint = suggestion(path[-1], beside) if path[-1] not in beside else ""
        raise KeeperError(f"{error}{hint}") from None


@command("rules reset", "[KEY]", role="aside", complete=_keys, examples=["rules reset damage"])
def reset(desk: AnyDesk, args: Args) -> Reply:
    """Take back one house rule, or all of them, in favor of the installed defaults."""
    tree, defaults = desk.rules.document(), _defaults(desk)
    if not args.text:
        return adopt(desk, defaults)
    try:
        path = rule_tree.find(tree, args.text)
    except KeeperError:
        path = rule_tree.find(defaults, args.text)
    rule_tree.put(tree, path, rule_tree.at(defaults, path))
    return adopt(desk, tree)


@command(
    "rules export",
    "FILE [overwrite]",
    role="read",
    complete=FILES,
    examples=["rules export rules.toml"],
)
def export(desk: AnyDesk, args: Args) -> Reply:
    """Write the rules as commented TOML, to change in an editor and bring back with rules load."""
    overwrite = args.flag("overwrite") is not None
    path = args.file("rules export rules.toml")
    write_text(
        path, rules_file.written(rules_text(desk.game.name), desk.rules.document()), overwrite
    )
    return Reply({"path": str(path)}, [Text(f"Saved {path}")])


@command("rules load", "FILE", role="aside", complete=FILES, examples=["rules load rules.toml"])
def load(desk: AnyDesk, args: Args) -> Reply:
    """Play by the rules in a file. One that lacks some sections changes only the keys it has."""
    path = args.file("rules load rules.toml")
    loaded, tree = rules_file.read(path, desk.warnings), desk.rules.document()
    if not loaded:
        raise KeeperError(f"{path} holds no rules. Write a file to start from with: rules export")
    whole = loaded.keys() >= tree.keys()
    where = f"Nothing was taken from {path.name}: "
    return adopt(desk, loaded if whole else rule_tree.merged(tree, loaded), where)


def adopt(desk: AnyDesk, tree: Any, where: str = "") -> Reply:
    before, after = desk.rules, desk.game.rules_type.checked(tree, where)
    changes = rule_tree.differences(before.document(), after.document())
    if not changes:
        return Reply({"changes": []}, [aside("The rules say that already. Nothing has changed.")])
    desk.rules = after
    desk.shelf.put("rules", "rules", after.document())
    for change in changes[:20]:
        desk.record("rules", f"House rule: {change}.")
    if changes[20:]:
        desk.record("rules", f"And {counted(len(changes) - 20, 'more change')} to the rules.")
    desk.game.rules_changed(desk, before)
    return Reply({"changes": changes})
