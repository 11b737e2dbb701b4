"""Commands for people, places, threads and clocks."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from keeper.engine.args import Args, whole
from keeper.engine.commands import Command, Reply, Role, Takes, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, candidates, key_of, take, tidy
from keeper.engine.phrases import plural, sentence, shortened
from keeper.engine.view import Block, Text, aside
from keeper.engine.words import split, unquoted
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import LIST_OPTIONS, Listing
from keeper.journal import facts, trackers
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
_CLOCK = re.compile(r"(?:^|\s+)(?:size=|segments=)?(?:([0-9]+)/)?([0-9]+)$")
_TO = re.compile(r"\s+to\s+", re.I)
_CLOCK_SIZE = 6
_TAKES: dict[str, Takes] = {"": "words", "random": "nothing", "add": "text"}


def _named_first(context: AnyContext, kind: str, text: str) -> tuple[Tracker, str]:
    """A name, then untouched text. A colon after the name settles where it ends."""
    first, *rest = _ABOUT.split(text, maxsplit=1)
    if rest and candidates(unquoted(first), names_of(kind, context)):
        return find(context, kind, unquoted(first)), unquoted(rest[0])
    if opening := re.match(r'["“][^"”]+["”]', text):
        return find(context, kind, split(opening[0])[0].text), text[opening.end() :].strip()
    words = text.split()
    name, left = take(words, {name: name for name in names_of(kind, context)}, title_of(kind))
    return find(context, kind, name), text.split(None, len(words) - len(left))[-1] if left else ""


def _keep(context: AnyContext, kind: str, tracker: Tracker, did: str, written: str = "") -> Reply:
    trackers.save(context, kind, tracker, did, written)
    return Reply(tracker.row())


def _list(kind: str, context: AnyContext, args: Args) -> Reply:
    listing, everything = Listing(args), args.flag("all")
    if args.words:
        tracker = find(context, kind, args.text)
        return Reply(tracker.row(), [Text(tracker.line(), hang=2)])
    known = context.documents.all(COLLECTIONS[kind])
    chosen = [each for each in known if everything or each.open]
    shown = listing.newest(chosen)
    rows = [each.row() for each in shown]
    view: list[Block] = [Text(each.line(), hang=2) for each in shown]
    view = view or [
        aside(f"No open {plural(title_of(kind))}. Try: {kind} add {_EXAMPLES[kind][0]}")
    ]
    view += listing.footer(rows, len(chosen), COLUMNS)
    if closed := len(known) - len(chosen):
        view.append(aside(f"{closed:,} closed. See them with: {kind} all"))
    return Reply({"rows": rows, "total": len(chosen)}, view)


def _add(kind: str, context: AnyContext, args: Args) -> Reply:
    text, filled, size = args.text, 0, _CLOCK_SIZE if kind == "clock" else 0
    if size and (found := _CLOCK.search(text)):
        text, size = text[: found.start()], whole(found[2], "A clock's size", 1, 100)
        filled = whole(found[1] or "0", "What is filled", 0, size)
    if kind in _ROLLED and text.lower() in ("", "random"):
        tracker = _rolled(context, kind)
        return _keep(context, kind, tracker, "added", tracker.about)
    name, *about = (part.strip() for part in _ABOUT.split(text, maxsplit=1))
    name = tidy(unquoted(name), f"{title_of(kind)}'s name")
    if context.documents.get(COLLECTIONS[kind], name):
        raise KeeperError(f"{name} is known already. Use {kind} update, or {kind} reopen.")
    tracker = Tracker(name=name, about=unquoted("".join(about)), filled=filled, size=size)
    return _keep(context, kind, tracker, "added", tracker.about)


def _rolled(context: AnyContext, kind: str) -> Tracker:
    tables, (names, about) = tables_of(context), _ROLLED[kind]
    for _ in range(20):
        if not context.documents.get(
            COLLECTIONS[kind], name := shortened(tables.text(names), LONGEST_NAME)
        ):
            return Tracker(name=name, about=tables.text(about) if about else "")
    raise KeeperError(f"The table {names} gives only names that are taken. Type one yourself.")


def _update(kind: str, context: AnyContext, args: Args) -> Reply:
    tracker, text = _named_first(context, kind, args.text)
    if not text:
        raise KeeperError(f"Say what is new, as in: {kind} update {_EXAMPLES[kind][1]}")
    if tracker.size and (found := _CLOCK.fullmatch(text)):
        tracker.size = whole(found[2], "A clock's size", 1, 100) if found[1] else tracker.size
        tracker.filled = whole(found[1] or found[2], "What is filled", 0, tracker.size)
        return _keep(context, kind, tracker, "set")
    tracker.about = f"{sentence(tracker.about)} {text}" if tracker.about else text
    return _keep(context, kind, tracker, "updated", text)


def _close(kind: str, context: AnyContext, args: Args, reopen: bool = False) -> Reply:
    tracker, why = _named_first(context, kind, args.text)
    if tracker.open == reopen:
        raise KeeperError(f"{tracker.name} is {'open' if reopen else 'closed'} already.")
    tracker.open = reopen
    return _keep(context, kind, tracker, "reopened" if reopen else "closed", why)


def _rename(kind: str, context: AnyContext, args: Args) -> Reply:
    """Either name may have `to` in it, so the first split that gives a known name counts."""
    known, text = names_of(kind, context), args.text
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


def _pick(kind: str, context: AnyContext, args: Args) -> Reply:
    if not (names := open_names(context, kind)):
        raise KeeperError(f"There is no open {title_of(kind)} to pick. Add one with: {kind} add")
    tracker = find(context, kind, context.pick(names))
    view = [Text(tracker.line(), hang=2)]
    context.record(facts.Picked(), f"Picked at random: {tracker.name}", view=view)
    return Reply(tracker.row())


@command("clock tick", "NAME [N]", complete=partial(names_of, "clock"))
def tick(context: AnyContext, args: Args) -> Reply:
    """Fill one more segment of a clock, or N more. A negative number winds it back."""
    steps = whole("".join(args.trailing_numbers()[-1:]) or "1", "The number of ticks", -100, 100)
    tracker = find(context, "clock", args.need("the clock's name", "clock tick alarm"))
    if (filled := max(0, min(tracker.size, tracker.filled + steps))) == tracker.filled:
        raise KeeperError(f"{tracker.name} is at {filled}/{tracker.size} already.")
    tracker.filled = filled
    return _keep(context, "clock", tracker, "filled" if filled == tracker.size else "ticked")


def _declared(kind: str) -> Iterator[Command]:
    title, (added, updated), names = title_of(kind), _EXAMPLES[kind], partial(names_of, kind)

    def declare(
        verb: str, usage: str, about: str, run: Callable[..., Reply], *examples: str
    ) -> Command:
        handler = partial(run, kind)
        handler.__doc__ = about
        role: Role = "play" if verb else "read"
        return command(
            f"{kind} {verb}".strip(),
            usage,
            role=role,
            takes=_TAKES.get(verb, "raw"),
            options={} if verb else LIST_OPTIONS,
            complete=() if verb in ("add", "random") else names,
            aliases={"": [plural(kind)], "random": [f"{kind} pick"]}.get(verb, ()),
            examples=[f"{kind} {verb} {example}" for example in examples],
        )(handler)

    yield declare("", "[NAME|all]", f"List the open {plural(title)}, or show one.", _list)
    if kind == "clock":
        yield declare(
            "add", "NAME [SIZE]", "Start a clock, of 6 segments unless you say.", _add, added
        )
        yield tick
    else:
        about = f"Keep track of a new {title}. With no name, keeper makes one up."
        yield declare("add", "[NAME[: TEXT]]", about, _add, added)
    yield declare("update", "NAME TEXT", f"Add to what you know of that {title}.", _update, updated)
    yield declare("rename", "OLD to NEW", "Change its name.", _rename)
    yield declare("close", "NAME [WHY]", "Take it out of the lists and the twists.", _close)
    yield declare("reopen", "NAME", "Bring back one that was closed.", partial(_close, reopen=True))
    yield declare("random", "", f"Pick one of the open {plural(title)}.", _pick)


COMMANDS = [each for kind in KINDS for each in _declared(kind)]
