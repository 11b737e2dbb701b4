"""Commands for random tables."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Annotated

from keeper.engine import dice
from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import counted, listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of, tidy
from keeper.engine.params import File, Known, Missing, Number, Param, Prose
from keeper.engine.random_tables import OWN_TABLES, REFERENCE, SEVERAL, RandomTables, shipped_tables
from keeper.engine.tables import RandomTable, TableRow, span_text
from keeper.engine.view import Block, Styled, Table, Text, aside, heading, links
from keeper.engine.words import unquoted
from keeper.gamekit.context import AnyContext
from keeper.journal import facts
from keeper.store.logbook import Row

_MOST_WARNINGS = 20
_MOST_SHOWN = 8
_MOST_TYPED = 100
_NUMBERED = re.compile(
    r"(?P<low>[0-9]{1,3})(?: ?[-–] ?(?P<high>[0-9]{1,3}))?(?P<mark>[.):]?) +(?P<text>\S.*)"
)


def tables_of(context: AnyContext) -> RandomTables:
    return RandomTables(context, context.game.name)


def _names(context: AnyContext) -> list[str]:
    return tables_of(context).names()


TableName = Annotated[str, Param("choice", _names, what="a table's name")]
Encoding = Annotated[str | None, Param(usage="NAME")]


def _row(table: RandomTable) -> Row:
    about = table.public("columns", "credit", "license")
    return {"name": table.name, "dice": table.dice, "entries": len(table.rows)} | about


def _credits(found: list[RandomTable]) -> list[Block]:
    sources = dict.fromkeys((table.credit, table.license) for table in found if table.credit)
    return [
        aside(f"From {credit}. License: {terms or 'none is given'}") for credit, terms in sources
    ]


@command("tables", role="read", examples=["tables", "tables spark verb"])
def tables(context: AnyContext, name: TableName = "") -> Reply:
    """List the random tables, or show one in full."""
    known = tables_of(context)
    if name:
        table = known.find(name)
        cells = [(", ".join(map(span_text, row.spans)), *row.cells) for row in table.rows]
        titles = table.columns or [""] * len(table.rows[0].cells)
        rows: list[Row] = [{"range": first, "text": "; ".join(rest)} for first, *rest in cells]
        view: list[Block] = [heading(table.name), Table((table.dice, *titles), cells)]
        return Reply(_row(table) | {"rows": rows}, view + _credits([table]))
    own = set(context.documents.names(OWN_TABLES))
    rows = [_row(known.find(each)) | {"own": each in own} for each in sorted(known.names())]
    groups = (
        (Styled(title, "strong"), links("table", (r["name"] for r in rows if r["own"] == is_own)))
        for title, is_own in (("Keeper's", False), ("Yours", True))
    )
    hint = aside("Roll one with table NAME, or read it with tables NAME.")
    return Reply({"rows": rows}, [Table((), [group for group in groups if group[1]]), hint])


@command("table", aliases=["t"], examples=["table name", "table spark verb dice=3,5"])
def table(
    context: AnyContext, name: TableName, *, bonus: Annotated[int, Number(-999, 999)] = 0
) -> Reply:
    """Roll on a table. One column of a wide table can be rolled by its own name."""
    return Reply(roll_on(context, tables_of(context).find(name), bonus))


def roll_on(context: AnyContext, table: RandomTable, bonus: int = 0) -> Row:
    total, text, _ = tables_of(context).draw(table, bonus)
    roll = table.dice + (f"{bonus:+d}" if bonus else "")
    view = [Text([Styled(f"{table.name} ({roll}: {total})  ", "dim"), text], hang=2)]
    fact = facts.TableRolled(table=table.name, roll=roll, total=total, result=text)
    context.record(fact, f"{table.name}: {text}", view=view)
    return {"table": table.name, "roll": roll, "total": total, "text": text}


def _typed_table(context: AnyContext, args: Args) -> RandomTable:
    """Read `NAME: ROW, ROW`. If there are semicolons or lines, those part the rows instead."""
    name, colon, text = args.pop_text().partition(":")
    apart = (
        r"[;\n]" if re.search(r"[;\n]", text.strip()) else r",(?![0-9]{3}\b)(?![^(\[]{0,200}[)\]])"
    )
    rows = [row.strip() for row in re.split(apart, text) if row.strip()]
    if not colon or not 2 <= len(rows) <= _MOST_TYPED:
        raise Missing(f"Give a name, a colon and from 2 to {_MOST_TYPED} rows")
    name = context.game.guide.table_called(tidy(unquoted(name.strip()), "table's name"))
    return _by_its_numbers(context, name, rows) or RandomTable.of_list(name, rows)


def _by_its_numbers(context: AnyContext, name: str, rows: list[str]) -> RandomTable | None:
    """Make a table of rows that begin with their faces, as in `1-2 goblins; 3 ogre; 4-6 rats`."""
    found = [each for row in rows if (each := _NUMBERED.fullmatch(row))]
    if len(found) < len(rows):
        return None
    spans = [(int(each["low"]), int(each["high"] or each["low"]) or 100) for each in found]
    first, last = spans[0][0], spans[-1][1]
    is_marked = all(each["mark"] or each["text"][0].isdigit() for each in found)
    if not is_marked and all(low == high for low, high in spans):
        return None  # `1 ogre, 2 orcs` are counts
    is_unbroken = all(one[1] + 1 == other[0] for one, other in pairwise(spans))
    if not is_unbroken or not first or any(low > high for low, high in spans):
        if is_marked or first == 1:
            context.warn("The numbers leave a gap or overlap, so they stay in the rows' text.")
        return None
    if first > 1 and not is_marked and last % first:
        return None  # `2-4 orcs, 5 wolves` fit no dice
    results = [
        TableRow(spans=[span], cells=[each["text"]])
        for span, each in zip(spans, found, strict=True)
    ]
    return RandomTable(name=name, dice=dice.for_range(first, last), rows=results)


@command(
    "table add",
    role="aside",
    aliases=["tables add"],
    examples=["table add Cave D wandering monsters: 2-8 goblins, ogre, 3 wolves"],
)
def add(
    context: AnyContext,
    typed: Annotated[RandomTable, Prose(raw=True, read=_typed_table, usage="NAME: ROW, ROW, ...")],
) -> Reply:
    """Type in a short table. It replaces one of that name.

    Each row is as likely as the next, unless all begin with their faces, as in 1-2 rats; 3-6 ogre.
    If the rows have commas in them, put semicolons between them.
    """
    _keep(context, [typed], set(map(key_of, _names(context))), "Added")
    context.warnings += _loose_ends(tables_of(context), [typed])
    return Reply(_row(typed))


@command("import table", role="aside", aliases=["import tables"])
def import_table(
    context: AnyContext,
    path: Annotated[Path, File(usage="FILE|FOLDER")],
    *,
    name: Annotated[str | None, Param()] = None,
    roll: Annotated[str | None, Param("dice", usage="DICE")] = None,
    encoding: Encoding = None,
) -> Reply:
    """Bring your own tables into the campaign. One with the name of another replaces it.

    It reads Markdown, CSV, TSV, xlsx, text pasted from a book, and JSON from Foundry VTT or in
    Datasworn. A folder is read at once, so that links between its notes work. In a result, [2d6]
    rolls dice and [[Name]] rolls on another table. roll= gives the dice if a table does not, and
    encoding= is for a file that is not UTF-8.
    """
    from keeper.formats.importers.grid import LEFT_OUT
    from keeper.formats.importers.ranges import formula
    from keeper.formats.importers.tables import Reader

    if roll and not formula(roll):
        raise KeeperError(f"roll= must be dice such as d20, 2d6+1 or d66, not {quoted(roll)}.")
    present = {name: "" for name, _ in shipped_tables(context.game.name).values()}
    present |= {each.name: each.anchor for each in context.documents.all(OWN_TABLES)}
    warnings: list[str] = []
    found = Reader(warnings, roll and formula(roll), encoding, present).read(context.disk, path)
    if name:
        if found[1:]:
            raise KeeperError(f"name= is for one table, and {path.name} holds {len(found)}.")
        _rename(found[0], tidy(name))
    view = _keep(context, found, set(map(key_of, present)))
    warnings += _loose_ends(tables_of(context), found)
    context.warnings += [text for text in warnings if text.startswith(LEFT_OUT)]
    warnings = [text for text in warnings if not text.startswith(LEFT_OUT)]
    context.warnings += warnings[:_MOST_WARNINGS]
    if more := warnings[_MOST_WARNINGS:]:
        context.warn(f"And {len(more):,} more warnings.")
    return Reply({"rows": [_row(each) for each in found]}, view + _credits(found))


def _rename(table: RandomTable, name: str) -> None:
    """Rename a table, and any links to itself that were settled on the old name."""
    if table.anchor:
        own = re.compile(rf"(\[\[(?:\S+ (?:x|different) )?){re.escape(table.name)}(?=\]\]|: )")
        for row in table.rows:
            row.cells = [own.sub(lambda found: found[1] + name, cell) for cell in row.cells]
    table.name = name


def _keep(
    context: AnyContext, found: list[RandomTable], present: set[str], how: str = "Imported"
) -> list[Block]:
    """Store the tables. A few are each described, and many are summed up in what is returned."""
    is_many = len(found) > _MOST_SHOWN
    replaced = [table.name for table in found if key_of(table.name) in present]
    for table in found:
        context.documents.put(OWN_TABLES, table.name, table)
        verb = "Replaced" if key_of(table.name) in present else how
        text = f"{verb} the table {table.name}: {table.dice}, {counted(len(table.rows), 'row')}"
        if table.columns:
            text += f" of {listed(table.columns)}"
        first, last = (quoted("; ".join(filter(None, table.rows[at].cells))) for at in (0, -1))
        view: list[Block] = [Text(f"{text}.", hang=2), aside(f"{first} to {last}", 2)]
        context.record(facts.Imported(), f"{text}.", view=[] if is_many else view)
    if not is_many:
        return []
    summary = [f"Imported {len(found):,} tables: {listed(table.name for table in found)}."]
    if replaced:
        summary.append(f"Replaced: {listed(replaced, most=40)}.")
    return [*(Text(line, hang=2) for line in summary), aside("List them with: tables")]


def _loose_ends(known: RandomTables, found: list[RandomTable]) -> list[str]:
    cells = (cell for table in found for row in table.rows for cell in row.cells)
    named = dict.fromkeys(ref[1] for cell in cells for ref in REFERENCE.finditer(cell) if ref[1])
    unknown = [name for name in named if not dice.is_dice(name) and not known.get(name)]
    inner = (several[3] if (several := SEVERAL.fullmatch(name)) else name for name in unknown)
    missing = [name for name in inner if not known.get(name)]
    text = f"No table is called {listed(map(quoted, missing), 'or')} yet, so that stays as text."
    return [text] if missing else []


def _own_names(context: AnyContext) -> list[str]:
    return context.documents.names(OWN_TABLES)


@command("tables remove", role="aside")
def remove(context: AnyContext, name: Annotated[str, Known(_own_names, "imported table")]) -> None:
    """Take out a table that you imported. If it replaced one of keeper's, that comes back."""
    context.documents.put(OWN_TABLES, name, None)
    context.record(facts.Imported(), f"Removed the table {name}.")
