"""Commands for people, places, threads and clocks."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated

from keeper.engine.args import whole
from keeper.engine.commands import Command, Reply, command
from keeper.engine.english import plural, sentence, shortened
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, candidates, key_of, take, tidy
from keeper.engine.params import REQUIRED, All, LastNumber, Param, Prose
from keeper.engine.view import Block, Text, aside
from keeper.engine.words import split, unquoted
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import Listed, Listing
from keeper.journal import facts, people, trackers
from keeper.journal.random_tables import tables_of
from keeper.journal.trackers import (
    COLLECTIONS,
    COLUMNS,
    KINDS,
    Tracker,
    find,
    names_of,
    open_names,
    title_of,
)

_ROLLED = {"npc": ("Name", "Person"), "location": ("Place name", "Place"), "thread": ("Thread", "")}
_EXAMPLES = {
    "npc": ("Old Meg: the miller, who owes us a favor", "meg She lied about the cellar."),
    "location": ("Harrow Mill: burned out last winter", "mill Someone sleeps in the loft."),
    "thread": ("Who rings the bell?", "bell Not the kobolds."),
    "clock": ("The alarm spreads 4", "alarm 2/6"),
}
_ABOUT = re.compile(r":\s+|\s+[-–—]\s+|\s+about=")
_DESCRIBED = re.compile(r", an? ")
_CLOCK = re.compile(r"(?:^|\s+)(?:size=|segments=)?(?:([0-9]+)/)?([0-9]+)$")
_TO = re.compile(r"\s+to\s+", re.I)
_CLOCK_SIZE = 6


def _named_first(context: AnyContext, kind: str, text: str) -> tuple[Tracker, str]:
    """Read a name, then untouched text. A colon after the name settles where it ends."""
    first, *rest = _ABOUT.split(text, maxsplit=1)
    if rest and candidates(unquoted(first), names_of(kind, context)):
        return find(context, kind, unquoted(first)), unquoted(rest[0])
    if opening := re.match(r'["“][^"”]+["”]', text):
        return find(context, kind, split(opening[0])[0].text), text[opening.end() :].strip()
    words = text.split()
    name, left = take(words, {name: name for name in names_of(kind, context)}, title_of(kind))
    return find(context, kind, name), text.split(None, len(words) - len(left))[-1] if left else ""


def _list(kind: str, context: AnyContext, name: str, everything: bool, listing: Listing) -> Reply:
    if name:
        tracker = find(context, kind, name)
        past = people.history_of(context, tracker.name) if kind == "npc" else Reply()
        return Reply(tracker.row() | past.data, [Text(tracker.line(), hang=2), *past.view])
    known = context.documents.all(COLLECTIONS[kind])
    chosen = [each for each in known if everything or each.open]
    shown = listing.newest(chosen)
    rows = [each.row() for each in shown]
    view: list[Block] = [Text(each.line(kind), hang=2) for each in shown]
    view = view or [
        aside(f"No open {plural(title_of(kind))}. Try: {kind} add {_EXAMPLES[kind][0]}")
    ]
    view += listing.footer(rows, len(chosen), COLUMNS)
    if closed := len(known) - len(chosen):
        view.append(aside(f"{closed:,} closed. See them with: {kind} all"))
    return Reply({"rows": rows, "total": len(chosen)}, view)


def _add(kind: str, context: AnyContext, text: str) -> Reply:
    filled, size = 0, _CLOCK_SIZE if kind == "clock" else 0
    if size and (found := _CLOCK.search(text)):
        text, size = text[: found.start()], whole(found[2], "A clock's size", 1, 100)
        filled = whole(found[1] or "0", "What is filled", 0, size)
    if kind in _ROLLED and text.lower() in ("", "random"):
        tracker = _rolled(context, kind)
        return trackers.save(context, kind, tracker, "added", tracker.about)
    name, *about = (part.strip() for part in _ABOUT.split(text, maxsplit=1))
    if kind == "npc" or (kind == "location" and _DESCRIBED.search(name)):
        name, *about = people.introduced(text)
    name = tidy(unquoted(name), f"{title_of(kind)}'s name")
    if context.documents.get(COLLECTIONS[kind], name):
        raise KeeperError(f"{name} is known already. Use {kind} update, or {kind} reopen.")
    tracker = Tracker(name=name, about=unquoted("".join(about)), filled=filled, size=size)
    return trackers.save(context, kind, tracker, "added", tracker.about)


def _rolled(context: AnyContext, kind: str) -> Tracker:
    tables, (names, about) = tables_of(context), _ROLLED[kind]
    for _ in range(20):
        if not context.documents.get(
            COLLECTIONS[kind], name := shortened(tables.text(names), LONGEST_NAME)
        ):
            return Tracker(name=name, about=tables.text(about) if about else "")
    raise KeeperError(f"The table {names} gives only names that are taken. Type one yourself.")


def _update(kind: str, context: AnyContext, typed: str) -> Reply:
    tracker, text = _named_first(context, kind, typed)
    if not text:
        raise KeeperError(f"Say what is new, as in: {kind} update {_EXAMPLES[kind][1]}")
    if tracker.size and (found := _CLOCK.fullmatch(text)):
        tracker.size = whole(found[2], "A clock's size", 1, 100) if found[1] else tracker.size
        tracker.filled = whole(found[1] or found[2], "What is filled", 0, tracker.size)
        return trackers.save(context, kind, tracker, "set")
    tracker.about = f"{sentence(tracker.about)} {text}" if tracker.about else text
    return trackers.save(context, kind, tracker, "updated", text)


def _close(kind: str, context: AnyContext, typed: str, reopen: bool = False) -> Reply:
    tracker, why = _named_first(context, kind, typed)
    if tracker.open == reopen:
        raise KeeperError(f"{tracker.name} is {'open' if reopen else 'closed'} already.")
    tracker.open = reopen
    return trackers.save(context, kind, tracker, "reopened" if reopen else "closed", why)


def _rename(kind: str, context: AnyContext, text: str) -> Reply:
    """Rename one. Either name may have `to` in it, so the first split with a known name counts."""
    known = names_of(kind, context)
    splits = [(text[: each.start()], text[each.end() :]) for each in _TO.finditer(text[:1000])]
    if not splits:
        raise KeeperError(f"Give both names, as in: {kind} rename OLD to NEW")
    whole_names = [each for each in splits if key_of(unquoted(each[0])) in map(key_of, known)]
    old, new = (whole_names or splits)[-1 if whole_names else 0]
    tracker, name = find(context, kind, unquoted(old)), tidy(unquoted(new))
    if key_of(name) != key_of(tracker.name) and context.documents.get(COLLECTIONS[kind], name):
        raise KeeperError(f"{name} is known already. Choose another name.")
    trackers.rename(context, kind, tracker, name)
    return Reply(tracker.row())


def _pick(kind: str, context: AnyContext) -> Reply:
    if not (names := open_names(context, kind)):
        raise KeeperError(f"There is no open {title_of(kind)} to pick. Add one with: {kind} add")
    tracker = find(context, kind, context.pick(names))
    view = [Text(tracker.line(), hang=2)]
    context.record(facts.Picked(), f"Picked at random: {tracker.name}", view=view)
    return Reply(tracker.row())


@command("clock tick")
def tick(
    context: AnyContext,
    name: Annotated[str, Param("choice", partial(names_of, "clock"), what="the clock's name")],
    ticks: Annotated[int, LastNumber(-100, 100, what="the number of ticks")] = 1,
) -> Reply:
    """Fill one more segment of a clock, or N more. A negative number winds it back."""
    tracker = find(context, "clock", name)
    if (filled := max(0, min(tracker.size, tracker.filled + ticks))) == tracker.filled:
        raise KeeperError(f"{tracker.name} is at {filled}/{tracker.size} already.")
    tracker.filled = filled
    return trackers.save(
        context, "clock", tracker, "filled" if filled == tracker.size else "ticked"
    )


def _declared(kind: str) -> Iterator[Command]:
    """Declare the commands of one kind of tracker."""
    title, (added, updated), names = title_of(kind), _EXAMPLES[kind], partial(names_of, kind)

    def list_them(
        context: AnyContext,
        name: Annotated[str, Param("choice", names)] = "",
        *,
        everything: All = False,
        listing: Listed,
    ) -> Reply:
        return _list(kind, context, name, everything, listing)

    def pick(context: AnyContext) -> Reply:
        return _pick(kind, context)

    def change(
        verb: str, text: Prose, about: str, run: Callable[..., Reply], *examples: str
    ) -> Command:
        default = "" if verb == "add" and kind in _ROLLED else REQUIRED

        def handler(context: AnyContext, typed: Annotated[str, text] = default) -> Reply:
            return run(kind, context, typed)

        handler.__doc__ = about
        return command(f"{kind} {verb}", examples=[f"{kind} {verb} {each}" for each in examples])(
            handler
        )

    def named(usage: str) -> Prose:
        return Prose(names, raw=True, usage=usage, what=f"the {title}'s name")

    list_them.__doc__ = f"List the open {plural(title)}, or show one."
    pick.__doc__ = f"Pick one of the open {plural(title)}."
    yield command(kind, role="read", aliases=[plural(kind)])(list_them)
    if kind == "clock":
        about = "Start a clock, of 6 segments unless you say."
        yield change("add", Prose(usage="NAME [SIZE]", what="a name"), about, _add, added)
        yield tick
    else:
        about = f"Keep track of a new {title}. With no name, keeper makes one up."
        yield change("add", Prose(usage="NAME[: TEXT]"), about, _add, added)
    if kind == "npc":
        yield people.meet
    yield change(
        "update", named("NAME TEXT"), f"Add to what you know of that {title}.", _update, updated
    )
    yield change("rename", named("OLD to NEW"), "Change its name.", _rename)
    yield change("close", named("NAME [WHY]"), "Take it out of the lists and the twists.", _close)
    yield change(
        "reopen", named("NAME"), "Bring back one that was closed.", partial(_close, reopen=True)
    )
    yield command(f"{kind} random", aliases=[f"{kind} pick"])(pick)


COMMANDS = [each for kind in KINDS for each in _declared(kind)]
