"""Commands for the bestiary."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, candidates, key_of, match, suggestion, tidy
from keeper.engine.phrases import capitalized, listed, plural, quoted, signed, singular
from keeper.engine.view import Block, Styled, Table, Text, aside
from keeper.games.keep.commands import parsing
from keeper.games.keep.commands.parsing import KeepContext
from keeper.games.keep.rules import facts
from keeper.games.keep.rules.combat import fights, foes
from keeper.games.keep.rules.effects import wording
from keeper.games.keep.rules.schema import Monster, Rules
from keeper.games.keep.rules.state import Keep
from keeper.rulebook import saved

Known = dict[str, tuple[str, Monster]]

_USAGE = "NAME [swarm|single|big] [level= hp= ac= dr= damage= powers= about=]"
_OPTIONS = {**parsing.FOE_OPTIONS, "about": ()}
_MOST_SHOWN = 15


class Entry(NamedTuple):
    name: str
    monster: Monster
    converted: str = ""
    """How it was made of a stat block, if it was."""


def _row(rules: Rules, name: str, monster: Monster) -> dict[str, Any]:
    row = monster.public("level", "kind", "about", "fearless") | {
        key: foes.figure(rules, monster, key) for key in parsing.FOE_RANGES if key != "level"
    }
    pooled = monster.kind in ("minion", "swarm") and monster.hp is None
    # The stock monsters gain their powers with the extras.
    row["powers"] = list(monster.powers) if rules.extras or name not in rules.bestiary else []
    return {"name": capitalized(name)} | row | {"pool": rules.foes.swarm_pool if pooled else None}


def _figures(row: dict[str, Any]) -> str:
    kind = {"minion": ", a swarm when several", "single": ""}.get(row["kind"], f", {row['kind']}")
    hp = f"pool {row['pool']}" if row["pool"] else f"{row['hp']} hp"
    figures = f"AC {row['ac']}, DR {row['dr']}, damage {signed(row['damage'])}"
    powers = f"; {', '.join(row['powers'])}" if row["powers"] else ""
    return f"level {row['level']}{kind}, {hp}, {figures}{powers}"


@command("bestiary", "[NAME]", role="read", complete=foes.bestiary, examples=["bestiary owlbear"])
def bestiary(play: Keep, args: Args) -> Reply:
    """List the foes that keeper knows, or describe one."""
    known = foes.bestiary(play)
    names = list(known)
    if args.text and not (
        names := candidates(args.text, known) or candidates(singular(args.text), known)
    ):
        raise _unknown(args.text, known)
    rows = [_row(play.rules, name, known[name]) for name in names]
    view: list[Block] = []
    if args.text:
        for row in rows:
            view.append(Text([Styled(row["name"], "strong"), f": {_figures(row)}"], hang=2))
            view += [Text(row["about"], 2)] if row["about"] else []
            view += fights.explained(play.rules, row["powers"])
        return Reply({"rows": rows}, view)
    levels: dict[int, list[str]] = {}
    for name in sorted(known, key=lambda name: (known[name].level, key_of(name))):
        levels.setdefault(known[name].level, []).append(name)
    view.append(Table(("Level", "Foes"), [(n, ", ".join(names)) for n, names in levels.items()]))
    return Reply(
        {"rows": rows}, [*view, aside("See one with bestiary NAME, or bestiary add your own.")]
    )


def _unknown(typed: str, known: dict[str, Monster]) -> KeeperError:
    return KeeperError(f"{quoted(typed)} is not in the bestiary.{suggestion(typed, known)}")


@command(
    "bestiary add",
    _USAGE,
    role="aside",
    options=_OPTIONS,
    complete=tuple(parsing.KINDS),
    examples=[
        'bestiary add bog lurker big level=2 ac=6 about="All elbows and weed."',
        "bestiary add Reed cat: AC 6, HD 4, Att 2 claws, ML 8",
    ],
    takes_stat_block=True,
)
def add(play: KeepContext, args: Args) -> Reply:
    """Keep a monster from your own book. What you leave out comes from its level.

    Or type or paste its stat block from an old-school module, and it is converted.
    """
    known, whole_line = by_key(play), list(args.tokens)
    kind = args.flag(*parsing.KINDS)
    typed = args.need("a name and a level", "bestiary add bog lurker level=2")
    is_described = {"level", "ac"} & set(args.keys) or key_of(typed) in known
    is_plain = is_described and len(typed) <= LONGEST_NAME
    if not is_plain and (entries := _printed(play, known, Args(whole_line))):
        rows = store(play, entries)
        return Reply(rows[0] | {"rows": rows}, summary(rows))
    _check_new(play, name := tidy(typed))
    if args.words[1:] and (last := args.words[-1].lower()) in (
        "ranged",
        "melee",
        *play.rules.powers,
    ):
        power = last if last in play.rules.powers else "archer"
        play.warn(f'"{last}" is now part of the name. For a power: undo, and write powers={power}')
    return Reply(store(play, [described(play, known, name, kind, args)])[0])


def _printed(play: KeepContext, known: Known, args: Args) -> list[Entry]:
    if not parsing.may_have_stat_block(args):
        return []
    from keeper.games.keep.commands import printed_foes

    entries: list[Entry] = []
    for block, converted, kind, options in printed_foes.read(play, args.tokens):
        name = singular(block.name) if block.is_several and kind != "swarm" else block.name
        entry = described(play, known, name, kind, Args(options))
        _check_new(play, entry.name)
        if key_of(entry.name) in (key_of(each.name) for each in entries):
            raise KeeperError(f"{entry.name} is there twice. Give each a name of its own.")
        entries.append(entry._replace(converted=converted.told))
    return entries


def _check_new(play: Keep, name: str) -> None:
    if play.documents.get(foes.OWN_MONSTERS, name):
        raise KeeperError(f"{name} is in your bestiary already. Use: bestiary edit {name}")


def by_key(play: Keep) -> Known:
    """Under both its singular and its plural."""
    entries = foes.bestiary(play).items()
    return {key_of(form(name)): (name, m) for form in (plural, str) for name, m in entries}


def described(play: Keep, known: Known, name: str, kind: str | None, args: Args) -> Entry:
    """A shipped monster of that name is replaced, but lends the figures that are not given."""
    figures = parsing.foe_figures(args)
    if found := known.get(key_of(name)):
        return _changed(play, *found, kind, args)
    if kind == "minion":
        name = singular(name)
    if not figures.keys() & {"level", "ac"}:
        raise KeeperError(f"Give {name} a level= or an ac=.")
    monster = Monster(level=0, kind="single")
    if not figures.get("level") and singular(name) != name:
        monster.kind = "swarm"
    elif not figures.get("level") and "hp" not in figures:
        monster.kind = "minion"
    return _changed(play, name, monster, kind, args)


@command(
    "bestiary edit",
    _USAGE,
    role="aside",
    options=_OPTIONS,
    complete=foes.bestiary,
    examples=["bestiary edit ogre hp=4"],
)
def edit(play: KeepContext, args: Args) -> Reply:
    """Change a monster for this campaign."""
    known, kind = foes.bestiary(play), args.flag(*parsing.KINDS)
    typed = args.need("a name and what to change", "bestiary edit ogre hp=4")
    if not (found := foes.look_up(known, typed, loosely=True)):
        raise _unknown(typed, known)
    if not kind and not args.keys:
        raise KeeperError(f"Say what to change, as in: bestiary edit {found[0]} hp=4")
    return Reply(store(play, [_changed(play, found[0], known[found[0]], kind, args)])[0])


@command(
    "bestiary remove", "NAME", role="aside", complete=foes.bestiary, aliases=["bestiary delete"]
)
def remove(play: KeepContext, args: Args) -> None:
    """Take a monster of your own out of the bestiary. Its past fights stay in the logbook."""
    known, typed = foes.bestiary(play), args.need("a name", "bestiary remove bog lurker")
    if not (found := foes.look_up(known, typed, loosely=True)):
        raise _unknown(typed, known)
    name = found[0]
    if key_of(name) in map(key_of, saved.installed(play.game).bestiary):
        key = name.lower().replace(" ", "_")
        raise KeeperError(
            f"Keeper's tables call for the {name}, so it stays. "
            f"To take back your changes: rules reset bestiary.{key}"
        )
    play.documents.put(foes.OWN_MONSTERS, name, None)
    if name in play.rules.bestiary:
        kept = {each: monster for each, monster in play.rules.bestiary.items() if each != name}
        saved.change(play, play.rules.model_copy(update={"bestiary": kept}))
    name = capitalized(name)
    play.record(facts.BestiaryChanged(), f"Out of the bestiary: {name}.", foe=name)


@command(
    "powers", "[NAME]", role="read", complete=lambda play: play.rules.powers, examples=["powers"]
)
def powers(play: Keep, args: Args) -> Reply:
    """List what monsters can do, with the extras. Give yours any of them with powers=a,b."""
    known, monsters = play.rules.powers, foes.bestiary(play)
    rows: list[dict[str, Any]] = [
        {"name": name, "about": wording.described(known[name]), "counter": known[name].counter}
        | {"monsters": [each for each, monster in monsters.items() if name in monster.powers]}
        for name in ([match(args.text, known, "power")] if args.text else known)
    ]
    view: list[Block] = [Table((), [(Styled(row["name"], "strong"), row["about"]) for row in rows])]
    if args.text and rows[0]["counter"]:
        view.append(Text(f"Counter: {rows[0]['counter']}.", 2))
    if args.text and rows[0]["monsters"]:
        view.append(aside(f"Who has it: {listed(rows[0]['monsters'])}.", 2))
    if not play.rules.extras:
        view.append(aside("Powers are off. To turn them on: rules set extras true"))
    return Reply({"rows": rows}, view)


def _changed(play: Keep, name: str, old: Monster, kind: str | None, args: Args) -> Entry:
    kind = old.kind if kind is None or (kind, old.kind) == ("swarm", "minion") else kind
    changes = parsing.foe_figures(args) | {"kind": kind, "about": args.get("about") or old.about}
    monster = old.model_copy(update=changes)
    if (given := parsing.powers_in(play, args)) is not None:
        monster.powers = given
    return Entry(name, monster)


def store(play: KeepContext, entries: Sequence[Entry]) -> list[dict[str, Any]]:
    """Save them, and give their rows. Each is shown only if they are few."""
    if stock := {name: monster for name, monster, _ in entries if name in play.rules.bestiary}:
        rules = foes.rules_in_force(play)
        rules.bestiary.update(stock)
        saved.change(play, rules)
        foes.move_into_rules(play)
    rows = []
    for name, monster, converted in entries:
        if name not in stock:
            play.documents.put(foes.OWN_MONSTERS, name, foes.OwnMonster(name=name, monster=monster))
        rows.append(row := _row(play.rules, name, monster))
        text = f"In the bestiary: {row['name']}, {_figures(row)}."
        view: list[Block] = [Text(text, hang=2)]
        if converted:
            row["converted"] = converted
            working = Text(f"{row['name']}: {converted}.", hang=2)
            view = [working] if entries[1:2] else [working, *view]
        shown = view if len(entries) <= _MOST_SHOWN else []
        play.record(facts.BestiaryChanged(), text, foe=row["name"], view=shown)
    return rows


def summary(rows: list[dict[str, Any]]) -> list[Block]:
    """What `store` did not show of several."""
    if len(rows) == 1 or (len(rows) <= _MOST_SHOWN and "converted" not in rows[0]):
        return []
    levels = sorted(Counter(row["level"] for row in rows).items())
    spread = listed(f"{number:,} of level {level}" for level, number in levels)
    view: list[Block] = [Text(f"In the bestiary: {len(rows):,} monsters, {spread}.", hang=2)]
    if "converted" in rows[0]:
        view.append(Text("Hit Dice gave each a level, which gives its AC, DR, damage and hp."))
    return [*view, aside("See one with: bestiary NAME")]
