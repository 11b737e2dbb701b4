"""Commands that show and change the rules of a campaign."""

import pathlib
from typing import Annotated, Any

from keeper.engine.commands import Reply, command
from keeper.engine.content import rules_text
from keeper.engine.english import counted, listed
from keeper.engine.errors import KeeperError
from keeper.engine.files import write_text
from keeper.engine.model import Model
from keeper.engine.names import suggestion
from keeper.engine.params import File, Param, Prose
from keeper.engine.rules import BaseRules, merged
from keeper.engine.view import Block, Span, Styled, Table, Text, aside, link, tip
from keeper.formats import rules_file
from keeper.gamekit.context import AnyContext
from keeper.rulebook import rule_tree, saved
from keeper.rulebook.facts import RulesChanged
from keeper.rulebook.rule_tree import Path, Tree, leaves, shown

_MOST_LISTED = 20


def _tree(context: AnyContext) -> Tree:
    tree: Tree = context.game.rules_in_force(context).document()
    return tree


def _base(context: AnyContext) -> Tree:
    tree: Tree = saved.base_of(context.game, context.documents).document()
    return tree


def _installed(context: AnyContext) -> Tree:
    tree: Tree = saved.installed(context.game).document()
    return tree


def _typed(path: Path) -> str:
    return ".".join(path).replace(" ", "_")


def _keys(context: AnyContext) -> list[str]:
    return [_typed(path) for path, _ in leaves(context.rules.document())]


Key = Annotated[str, Param("choice", _keys, usage="KEY")]


@command("rules", role="read", examples=["rules", "rules damage"])
def rules(context: AnyContext, typed: Key = "") -> Reply:
    """Show every number that this campaign plays by, or explain some of them."""
    tree, base = _tree(context), _base(context)
    path = rule_tree.find(tree, typed) if typed else ()
    values = dict(leaves(rule_tree.at(tree, path), path))
    data = {"rows": [{"key": ".".join(key), "value": value} for key, value in values.items()]}

    def line(key: Path) -> list[Span]:
        spans: list[Span] = [Styled(shown(values[key]), "strong")]
        if (default := rule_tree.at(base, key)) != values[key]:
            spans.append(Styled(f"  (house rule; was {shown(default)})", "notice"))
        return spans

    view: list[Block] = []
    if path:
        explained = rules_file.comments(rules_text(context.game.name))
        view += [aside(explained[path])] if path in explained and path not in values else []
        for key in values:
            view.append(Text([f"{'.'.join(key)} = ", *line(key)], hang=4))
            view += [aside(explained[key], 4)] if key in explained else []
        return Reply(data, view)
    numbers = [key for key in values if key[0] not in context.game.content]
    cells = [(link("rule", _typed(key), ".".join(key)), line(key)) for key in numbers]
    view.append(Table((), cells))
    more = listed(f"rules {section}" for section in context.game.content)
    view += [aside(f"There is more under {more}.")] if more else []
    view.append(tip("Explain one with rules KEY. Change it with rules set KEY VALUE."))
    if base != _installed(context):
        view.append(aside("Keeper has newer defaults. Take them with: rules update"))
    return Reply(data, view)


@command(
    "rules set",
    role="aside",
    examples=["rules set bandages.heal 2", "rules set classes.fighter.attack 1 2 2 3 3 4"],
)
def set_rule(
    context: AnyContext,
    typed: Annotated[str, Prose(_keys, raw=True, usage="KEY VALUE", what="a key and a value")],
) -> Reply:
    """Make a house rule. It is logged, can be undone, and leaves the past alone."""
    key = typed.replace("=", " ").split(None, 1)[0] if typed.strip("= ") else ""
    value = typed[len(key) :].strip().removeprefix("=").strip()
    if not key or not value:
        raise KeeperError("Give a key and a value, as in: rules set bandages.heal 2")
    tree = _tree(context)
    path = rule_tree.find(tree, key, may_be_new=True)
    old, beside = rule_tree.at(tree, path), list(rule_tree.at(tree, path[:-1]))
    rule_tree.put(tree, path, rule_tree.value_of(value, old))
    try:
        return adopt(context, tree)
    except KeeperError as error:
        hint = suggestion(path[-1], beside) if path[-1] not in beside else ""
        raise KeeperError(f"{error}{hint}") from None


@command("rules reset", role="aside", examples=["rules reset damage"])
def reset(context: AnyContext, typed: Key = "") -> Reply:
    """Take back one house rule, or all of them, in favor of the installed defaults."""
    tree, base, defaults = _tree(context), _base(context), _installed(context)
    if not typed:
        switches = {key: tree[key] for key in context.game.switches}
        return adopt(context, defaults | switches, base=defaults)
    try:
        path = rule_tree.find(tree, typed)
    except KeeperError:
        path = rule_tree.find(defaults, typed)
    default = rule_tree.at(defaults, path)
    rule_tree.put(tree, path, default)
    if rule_tree.at(base, path[:-1]) is not None:
        rule_tree.put(base, path, default)
    return adopt(context, tree, base=base)


@command("rules update", role="aside", examples=["rules update"])
def update(context: AnyContext) -> Reply:
    """Take the defaults that have changed since this campaign began, and keep your house rules."""
    tree, base, defaults = _tree(context), _base(context), _installed(context)
    if base == defaults:
        return Reply({"changes": [], "kept": []}, [aside("The defaults are up to date.")])
    kept: list[str] = []
    merged = rule_tree.rebased(tree, base, defaults, kept)
    context.record(RulesChanged(), "The rules now build on the installed defaults.")
    where = "A house rule does not fit the new defaults: "
    changes = _change(context, merged, defaults, where, "New default")
    if kept:
        context.warn(f"Your house rule stands, in place of a new default, for {listed(kept)}.")
    return Reply({"changes": changes, "kept": kept})


@command("rules export", role="read", examples=["rules export rules.toml"])
def export(
    context: AnyContext,
    path: Annotated[pathlib.Path, File(writes="rules.toml")],
    overwrite: bool = False,
) -> Reply:
    """Write the rules as commented TOML, to change in an editor and bring back with rules load."""
    write_text(path, rules_file.written(rules_text(context.game.name), _tree(context)), overwrite)
    return Reply({"path": str(path)}, [Text(f"Saved {path}")])


@command("rules load", role="aside", examples=["rules load rules.toml"])
def load(context: AnyContext, path: Annotated[pathlib.Path, File()]) -> Reply:
    """Play by the rules in a file. One that lacks some sections changes only the keys it has."""
    loaded, tree = rules_file.read(context.disk, path, context.warnings), _tree(context)
    if not loaded:
        raise KeeperError(f"{path} holds no rules. Write a file to start from with: rules export")
    if not loaded.keys() >= tree.keys():
        loaded = _completed(loaded, tree, context.rules)
    return adopt(context, loaded, f"Nothing was taken from {path.name}: ")


def _completed(loaded: Tree, tree: Tree, rules: BaseRules) -> Tree:
    """Add to a whole file from an earlier release the later sections, and their later numbers."""
    later = rules.later_sections
    completed: Tree = merged(tree, loaded)
    if loaded.keys() >= tree.keys() - set(later):
        for name, section in loaded.items():
            has_grown = name in later and isinstance(getattr(rules, name, None), Model)
            if isinstance(section, dict) and not has_grown:
                completed[name] = {key: completed[name][key] for key in section}
    return completed


def adopt(context: AnyContext, tree: Any, where: str = "", base: Tree | None = None) -> Reply:
    if changes := _change(context, tree, base or _base(context), where, "House rule"):
        return Reply({"changes": changes})
    return Reply({"changes": []}, [aside("The rules say that already. Nothing has changed.")])


def _change(context: AnyContext, tree: Any, base: Tree, where: str, label: str) -> list[str]:
    """Play by a new tree, and record how it differs. With no fact recorded, nothing is saved."""
    game = context.game
    before, after = game.rules_in_force(context), game.rules_type.checked(tree, where)
    if slips := after.slips(before):
        raise KeeperError(where + slips[0])
    changes = rule_tree.differences(before.document(), after.document())
    saved.write(game, context.documents, after, game.rules_type.checked(base, where))
    for change in changes[:_MOST_LISTED]:
        context.record(RulesChanged(change=change), f"{label}: {change}.")
    if more := changes[_MOST_LISTED:]:
        context.record(RulesChanged(), f"And {counted(len(more), 'more change')} to the rules.")
    if changes:
        context.rules = after
        game.rules_changed(context, before)
    return changes
