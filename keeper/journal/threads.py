"""Commands for people, places, threads and clocks."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from keeper.engine.args import Args, whole
from keeper.engine.commands import Command, Reply, Role, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, candidates, take, tidy
from keeper.engine.phrases import capitalized, plural, sentence, shortened
from keeper.engine.view import Block, Styled, Text, aside, spans
from keeper.engine.words import split, unquoted
from keeper.journal.desk import AnyDesk
from keeper.journal.listing import LIST_OPTIONS, Listing
from keeper.journal.random_tables import library_of
from keeper.journal.things import KINDS, Thing, find, names_of, open_names, title_of
from keeper.store.logbook import Row

_ROLLED = {"npc": ("Name", "Person"), "location": ("Place name", "Place"), "thread": ("Thread", "")}
_EXAMPLES = {
    "npc": ("Old Meg: the miller, who owes us a favor", "meg She lied about the cellar."),
    "location": ("Harrow Mill: burned out last winter", "mill Someone sleeps in the loft."),
    "thread": ("Who rings the bell?", "bell Not the kobolds."),
    "clock": ("The alarm spreads 4", "alarm 2/6"),
}
_ABOUT = re.compile(r":\s+|\s+[-–—]\s+|\s+about=")
_CLOCK = re.compile(r"(?:^|\s+)(?:size=|segments=)?(?:([0-9]+)/)?([0-9]+)$")
_CLOCK_SIZE = 6


def _named_first(desk: AnyDesk, kind: str, text: str) -> tuple[Thing, str]:
    """A name, then untouched text. A colon after the name settles where it ends."""
    first, *rest = _ABOUT.split(text, maxsplit=1)
    if rest and candidates(unquoted(first), names_of(kind, desk)):
        return find(desk, kind, unquoted(first)), unquoted(rest[0])
    if opening := re.match(r'["“][^"”]+["”]', text):
        return find(desk, kind, split(opening[0])[0].text), text[opening.end() :].strip()
    words = text.split()
    name, left = take(words, {name: name for name in names_of(kind, desk)}, title_of(kind))
    return find(desk, kind, name), text.split(None, len(words) - len(left))[-1] if left else ""


def _keep(desk: AnyDesk, kind: str, thing: Thing, did: str, written: str = "") -> Reply:
    desk.shelf.put(kind, thing.name, thing.document())
    progress = f" {thing.filled}/{thing.size}" * bool(thing.size)
    text = f"{capitalized(title_of(kind))} {did}: {thing.name}{progress}"
    text += f" ({written})" * bool(written)
    view = [Text([Styled(f"{capitalized(did)}  ", "dim"), *spans(thing.line())], hang=2)]
    data: Row = thing.document() | {"about": written, "prose": written or None}
    desk.record(kind, text, view=view, **data)
    return Reply(thing.document())


def _list(kind: str, desk: AnyDesk, args: Args) -> Reply:
    listing, everything = Listing(args), args.flag("all")
    if args.words:
        thing = find(desk, kind, args.text)
        return Reply(thing.document(), [Text(thing.line(), hang=2)])
    known = desk.shelf.all(kind)
    chosen = [each for each in known if everything or each["open"]]
    rows = listing.newest(chosen)
    view: list[Block] = [Text(Thing.model_validate(row).line(), hang=2) for row in rows]
    view = view or [
        aside(f"No open {plural(title_of(kind))}. Try: {kind} add {_EXAMPLES[kind][0]}")
    ]
    view += listing.footer(rows, len(chosen), list(Thing.model_fields))
    if closed := len(known) - len(chosen):
        view.append(aside(f"{closed:,} closed. See them with: {kind} all"))
    return Reply({"rows": rows, "total": len(chosen)}, view)


def _add(kind: str, desk: AnyDesk, args: Args) -> Reply:
    text, filled, size = args.text, 0, _CLOCK_SIZE if kind == "clock" else 0
    if size and (found := _CLOCK.search(text)):
        text, size = text[: found.start()], whole(found[2], "A clock's size", 1, 100)
        filled = whole(found[1] or "0", "What is filled", 0, size)
    if kind in _ROLLED and text.lower() in ("", "random"):
        thing = _rolled(desk, kind)
        return _keep(desk, kind, thing, "added", thing.about)
    name, *about = (part.strip() for part in _ABOUT.split(text, maxsplit=1))
    name = tidy(unquoted(name), f"{title_of(kind)}'s name")
    if desk.shelf.get(kind, name):
        raise KeeperError(f"{name} is known already. Use {kind} update, or {kind} reopen.")
    thing = Thing(name=name, about=unquoted("".join(about)), filled=filled, size=size)
    return _keep(desk, kind, thing, "added", thing.about)


def _rolled(desk: AnyDesk, kind: str) -> Thing:
    library, (names, about) = library_of(desk), _ROLLED[kind]
    for _ in range(20):
        if not desk.shelf.get(kind, name := shortened(library.text(names), LONGEST_NAME)):
            return Thing(name=name, about=library.text(about) if about else "")
    raise KeeperError(f"The table {names} gives only names that are taken. Type one yourself.")


def _update(kind: str, desk: AnyDesk, args: Args) -> Reply:
    thing, text = _named_first(desk, kind, args.text)
    if not text:
        raise KeeperError(f"Say what is new, as in: {kind} update {_EXAMPLES[kind][1]}")
    if thing.size and (found := _CLOCK.fullmatch(text)):
        thing.size = whole(found[2], "A clock's size", 1, 100) if found[1] else thing.size
        thing.filled = whole(found[1] or found[2], "What is filled", 0, thing.size)
        return _keep(desk, kind, thing, "set")
    thing.about = f"{sentence(thing.about)} {text}" if thing.about else text
    return _keep(desk, kind, thing, "updated", text)


def _close(kind: str, desk: AnyDesk, args: Args, reopen: bool = False) -> Reply:
    thing, why = _named_first(desk, kind, args.text)
    if thing.open == reopen:
        raise KeeperError(f"{thing.name} is {'open' if reopen else 'closed'} already.")
    thing.open = reopen
    return _keep(desk, kind, thing, "reopened" if reopen else "closed", why)


def _pick(kind: str, desk: AnyDesk, args: Args) -> Reply:
    if not (names := open_names(desk, kind)):
        raise KeeperError(f"There is no open {title_of(kind)} to pick. Add one with: {kind} add")
    thing = find(desk, kind, desk.pick(names))
    view = [Text(thing.line(), hang=2)]
    desk.record("pick", f"Picked at random: {thing.name}", view=view)
    return Reply(thing.document())


@command("clock tick", "NAME [N]", complete=partial(names_of, "clock"))
def tick(desk: AnyDesk, args: Args) -> Reply:
    """Fill one more segment of a clock, or N more. A negative number winds it back."""
    steps = whole("".join(args.trailing_numbers()[-1:]) or "1", "The number of ticks", -100, 100)
    thing = find(desk, "clock", args.need("the clock's name", "clock tick alarm"))
    if (filled := max(0, min(thing.size, thing.filled + steps))) == thing.filled:
        raise KeeperError(f"{thing.name} is at {filled}/{thing.size} already.")
    thing.filled = filled
    return _keep(desk, "clock", thing, "filled" if filled == thing.size else "ticked")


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
            takes=None if verb in ("", "random") else "text" if verb == "add" else "raw",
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
    yield declare("close", "NAME [WHY]", "Take it out of the lists and the twists.", _close)
    yield declare("reopen", "NAME", "Bring back one that was closed.", partial(_close, reopen=True))
    yield declare("random", "", f"Pick one of the open {plural(title)}.", _pick)


COMMANDS = [each for kind in KINDS for each in _declared(kind)]
