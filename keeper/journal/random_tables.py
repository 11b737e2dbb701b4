"""Commands for random tables."""

import re

from keeper.engine import dice
from keeper.engine.args import Args
from keeper.engine.commands import FILES, Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of, match, tidy
from keeper.engine.phrases import counted, listed, quoted
from keeper.engine.random_tables import OWN_TABLES, REFERENCE, SEVERAL, RandomTables, shipped_tables
from keeper.engine.tables import RandomTable, span_text
from keeper.engine.view import Block, Styled, Table, Text, aside, heading
from keeper.gamekit.context import AnyContext
from keeper.journal import facts
from keeper.store.logbook import Row

_MOST_WARNINGS = 20
_MOST_SHOWN = 8


def tables_of(context: AnyContext) -> RandomTables:
    return RandomTables(context, context.game.name)


def _names(context: AnyContext) -> list[str]:
    return tables_of(context).names()


def _row(table: RandomTable) -> Row:
    return {
        "name": table.name,
        "dice": table.dice,
        "entries": len(table.rows),
        "columns": table.columns,
        "credit": table.credit,
        "license": table.license,
    }


def _credits(found: list[RandomTable]) -> list[Block]:
    sources = dict.fromkeys((table.credit, table.license) for table in found if table.credit)
    return [
        aside(f"From {credit}. License: {terms or 'none is given'}") for credit, terms in sources
    ]


@command("tables", "[NAME]", role="read", complete=_names, examples=["tables", "tables spark verb"])
def tables(context: AnyContext, args: Args) -> Reply:
    """List the random tables, or show one in full."""
    known = tables_of(context)
    if args.text:
        table = known.find(args.text)
        cells = [(", ".join(map(span_text, row.spans)), *row.cells) for row in table.rows]
        titles = table.columns or [""] * len(table.rows[0].cells)
        rows: list[Row] = [{"range": first, "text": "; ".join(rest)} for first, *rest in cells]
        view: list[Block] = [heading(table.name), Table((table.dice, *titles), cells)]
        return Reply(_row(table) | {"rows": rows}, view + _credits([table]))
    own = set(context.documents.names(OWN_TABLES))
    rows = [_row(known.find(name)) | {"own": name in own} for name in sorted(known.names())]
    groups = (
        (Styled(title, "strong"), ", ".join(row["name"] for row in rows if row["own"] == is_own))
        for title, is_own in (("Keeper's", False), ("Yours", True))
    )
    hint = aside("Roll one with table NAME, or read it with tables NAME.")
    return Reply({"rows": rows}, [Table((), [group for group in groups if group[1]]), hint])


@command(
    "table",
    "NAME [bonus=N]",
    options={"bonus": ()},
    complete=_names,
    aliases=["t"],
    examples=["table name", "table spark verb dice=3,5"],
)
def table(context: AnyContext, args: Args) -> Reply:
    """Roll on a table. One column of a wide table can be rolled by its own name."""
    known = tables_of(context)
    found = known.find(args.need("a table's name", "table name. List them with: tables"))
    return Reply(roll_on(context, found, args.number("bonus", -999, 999) or 0))


def roll_on(context: AnyContext, table: RandomTable, bonus: int = 0) -> Row:
    total, text, _ = tables_of(context).draw(table, bonus)
    roll = table.dice + (f"{bonus:+d}" if bonus else "")
    view = [Text([Styled(f"{table.name} ({roll}: {total})  ", "dim"), text], hang=2)]
    fact = facts.TableRolled(table=table.name, roll=roll, total=total, result=text)
    context.record(fact, f"{table.name}: {text}", view=view)
    return {"table": table.name, "roll": roll, "total": total, "text": text}


@command(
    "import table",
    "FILE|FOLDER [name=NAME] [roll=DICE] [encoding=NAME]",
    role="aside",
    options={"name": (), "roll": (), "encoding": ()},
    complete=FILES,
    aliases=["import tables"],
)
def import_table(context: AnyContext, args: Args) -> Reply:
    """Bring your own tables into the campaign. One with the name of another replaces it.

    It reads Markdown, CSV, TSV, xlsx, text pasted from a book, and JSON from Foundry VTT or in
    Datasworn. A folder is read at once, so that links between its notes work. In a result, [2d6]
    rolls dice and [[Name]] rolls on another table. roll= gives the dice if a table does not, and
    encoding= is for a file that is not UTF-8.
    """
    from keeper.formats.importers.grid import LEFT_OUT
    from keeper.formats.importers.ranges import formula
    from keeper.formats.importers.tables import Reader

    path, roll = args.file("import table weather.md"), args.get("roll")
    if roll and not formula(roll):
        raise KeeperError(f"roll= must be dice such as d20, 2d6+1 or d66, not {quoted(roll)}.")
    present = {name: "" for name, _ in shipped_tables(context.game.name).values()}
    present |= {each.name: each.anchor for each in context.documents.all(OWN_TABLES)}
    warnings: list[str] = []
    found = Reader(warnings, roll and formula(roll), args.get("encoding"), present).read(path)
    if name := args.get("name"):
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
    """A table with an anchor may have had links to itself settled on the old name."""
    if table.anchor:
        own = re.compile(rf"(\[\[(?:\S+ (?:x|different) )?){re.escape(table.name)}(?=\]\]|: )")
        for row in table.rows:
            row.cells = [own.sub(lambda found: found[1] + name, cell) for cell in row.cells]
    table.name = name


def _keep(context: AnyContext, found: list[RandomTable], present: set[str]) -> list[Block]:
    """Store the tables. A few are each described, and many are summed up in what is returned."""
    is_many = len(found) > _MOST_SHOWN
    replaced = [table.name for table in found if key_of(table.name) in present]
    for table in found:
        context.documents.put(OWN_TABLES, table.name, table)
        verb = "Replaced" if key_of(table.name) in present else "Imported"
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


@command(
    "tables remove",
    "NAME",
    role="aside",
    complete=lambda context: context.documents.names(OWN_TABLES),
)
def remove(context: AnyContext, args: Args) -> None:
    """Take out a table that you imported. If it replaced one of keeper's, that comes back."""
    typed = args.need("a table's name", "tables remove weather")
    name = match(typed, context.documents.names(OWN_TABLES), "imported table")
    context.documents.put(OWN_TABLES, name, None)
    context.record(facts.Imported(), f"Removed the table {name}.")
