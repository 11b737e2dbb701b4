"""Commands that say where the party is, and where it has been."""

import json
import re
from itertools import groupby, pairwise
from typing import Annotated

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import quoted, sentence, shortened
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, key_of, suggestion
from keeper.engine.params import Param, Prose
from keeper.engine.view import Block, Table, aside, heading, link
from keeper.engine.words import unquoted
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import Listed
from keeper.journal import facts, places, spots
from keeper.journal.places import RECALLED, been_to, known
from keeper.journal.spots import Spot, plain
from keeper.store.logbook import PLACE, Row

_NOWHERE = "No place is set. Try: at Cave D, room 17"
_COLUMNS = ("name", "fights", "notes", "status", "title", "note")
_INTO = re.compile(r"\s+(?:into|with|to|and)\s+", re.I)
_NUMBERED = """SELECT kind, ref FROM log WHERE id IN (SELECT value FROM json_each(:facts))
    AND (kind = :episode OR kind = 'note' AND ref IN (SELECT id FROM notes))"""


def spot_in(text: str) -> Spot:
    """Read a place. One in quotes is a name, and is not taken apart."""
    if len(text) > 3 * LONGEST_NAME:
        raise KeeperError(f"The place {quoted(text)} is over {LONGEST_NAME} characters long.")
    name = unquoted(text)
    return spots.read(name) if name == text or spots.read(name).key else Spot(name, name)


def _spot(context: AnyContext, args: Args) -> Spot:
    return spot_in(args.pop_text())


@command("at", examples=["at Cave D, room 17", "at room 18: guard post"])
def at(
    context: AnyContext, location: Annotated[Spot | None, Prose(known, raw=True, read=_spot)] = None
) -> Reply:
    """Say where you are, and hear what happened there before. It is stamped on all that follows.

    Cave D, area 17 and D17 are one room. A number alone is a room of the site that you are in, and
    what follows a colon is its title.
    """
    if location is None:
        place = context.journal.place
        return Reply({"place": place}, [aside(f"At {place}." if place else _NOWHERE)])
    return go_to(context, location)


def go_to(context: AnyContext, spot: Spot) -> Reply:
    """Arrive somewhere, and recall what happened there before."""
    place = places.arrive(context, spot)
    data, view = places.memories(context, place, RECALLED, dated=True)
    wanted = f" {plain(place)} "
    larger = {each: f" {plain(each)} " for each in been_to(context)}
    if others := [each for each, key in larger.items() if wanted in key and key != wanted]:
        lead = "See also" if data["last_here"] else "This is a new place. You have been to"
        view.append(aside(f"{lead}: {'; '.join(others[::-1][:RECALLED])}.", 2))
    return Reply({"place": place} | data, view)


@command("look", role="read")
def look(context: AnyContext) -> Reply:
    """Repeat where you are, what is there, and what you noted of it."""
    place, view = context.journal.place, context.game.guide.look(context)
    if place is None:
        return Reply({"place": None}, view or [aside(_NOWHERE)])
    data, memories = places.memories(context, place, RECALLED, dated=False)
    title = [] if view else [heading(f"At {sentence(places.titled(place, data['title']))}")]
    return Reply({"place": place} | data, [*title, *view, *memories])


@command("places", role="read", examples=["places"])
def places_(
    context: AnyContext, name: Annotated[str, Param("choice", known)] = "", *, listing: Listed
) -> Reply:
    """List everywhere that you have been, or the rooms of one place, or all about one room."""
    names, at_home = been_to(context), places.facts_at_home(context, name)
    if name:
        names = places.within(context, name, names) or places.within(
            context, context.game.guide.place_called(context, name), names
        )
    if name and not names and not at_home:
        hint = suggestion(name, been_to(context))
        raise KeeperError(f"You have not been to {quoted(name)}.{hint}")
    groups = places.grouped(names)
    found = places.remembered(context, (each for group in listing.newest(groups) for each in group))
    _sort(found)
    if at_home:
        _add_home(context, found, at_home)
    rows = [places.row_of(context, place) for place in found]
    total = max(len(groups), len(rows))
    view = _table(rows)
    if name and total == 1:
        view = [heading(places.titled(rows[0]["name"], rows[0]["title"]))]
        if at_home:
            view += places.recalled(context, found[0], 3 * RECALLED)
        else:
            view += places.memories(context, rows[0]["name"], 3 * RECALLED, True, found[0])[1]
    haul = Reply()
    if name:
        haul = context.game.teller.haul(context.logbook, places.facts_at(context, names) + at_home)
    view += [*haul.view, *listing.footer(rows, total, _COLUMNS)]
    return Reply({"rows": rows, "total": total} | haul.data, view)


def _sort(found: list[places.Place]) -> None:
    """Put each site's rooms in the order of their numbers, and the latest site last."""
    sites = [plain(spots.site_of(place.spellings[0])) for place in found]
    latest = {site: at for at, site in enumerate(sites)}

    def order(place: places.Place) -> tuple[int, int, str]:
        name = place.spellings[0]
        return latest[plain(spots.site_of(name))], *spots.number_of(name)

    found.sort(key=order)


def _add_home(context: AnyContext, found: list[places.Place], at_home: list[int]) -> None:
    """Count what followed each trip home as having happened there."""
    teller = context.game.teller
    home = next((each for each in found if plain(each.spellings[0]) == plain(teller.home[1])), None)
    if home is None:
        found.insert(0, home := places.Place([teller.home[1]]))
    episode = teller.remembered_at_places
    for row in context.logbook.rows(_NUMBERED, facts=json.dumps(at_home), episode=episode):
        (home.notes if row["kind"] == "note" else home.fights).append(row["ref"])
    home.notes.sort()
    home.fights.sort()


def _table(rows: list[Row]) -> list[Block]:
    if not rows:
        return [aside("No places yet. Say where you are with: at Cave D, room 17")]
    cells = [
        (
            link("place", row["name"], places.titled(row["name"], row["title"])),
            *(row["fights"], row["notes"]),
            places.titled(row["status"], shortened(row["note"] or "")),
        )
        for row in rows
    ]
    view: list[Block] = [Table(("Place", "Fights", "Notes", "Status"), cells)]
    for one, other in pairwise(rows):
        if spots.is_same_room(spots.read(one["name"]), spots.read(other["name"])):
            line = f"places merge {other['name']} into {one['name']}"
            return [*view, aside(f"If those are one room: {line}")]
    return view


def _one_place(context: AnyContext, typed: str) -> list[str]:
    """Find the places that these words could be, an exact name first."""
    names, typed = been_to(context), unquoted(typed)
    exact = [name for name in names if key_of(name) == key_of(typed)]
    return exact[:1] or [group[0] for group in places.grouped(places.within(context, typed, names))]


def _two_places(context: AnyContext, args: Args) -> tuple[str, str]:
    """Read `OLD into NEW`. Either name may have such a word in it."""
    text = args.pop_text()[: 3 * LONGEST_NAME]
    for each in _INTO.finditer(text):
        old, new = (
            _one_place(context, text[: each.start()]),
            _one_place(context, text[each.end() :]),
        )
        if len(old) == len(new) == 1 and plain(old[0]) != plain(new[0]):
            return old[0], new[0]
    raise KeeperError("Name two places as `places` lists them: places merge OLD into NEW")


@command("places merge", role="aside")
def merge(
    context: AnyContext,
    names: Annotated[
        tuple[str, str], Prose(known, raw=True, read=_two_places, usage="OLD into NEW")
    ],
) -> Reply:
    """Make two places one. All that happened in the first is filed under the second."""
    old, new = names
    sql = f"SELECT id, {PLACE} AS place FROM entries e WHERE status = 'live' ORDER BY id"
    entries = context.logbook.rows(sql)
    for is_old, stay in groupby(entries, lambda row: plain(row["place"] or "") == plain(old)):
        if is_old:
            ids = [row["id"] for row in stay]
            moved = facts.Moved(first=ids[0], last=ids[-1], place=new)
            context.record(moved, f"A stay at {old} was at {new}.", view=[])
    gone, kept = places.label_of(context, old), places.label_of(context, new)
    kept.title = kept.title or gone.title or spots.read(old).title
    if not kept.status:
        kept.status, kept.note, kept.marked_after = gone.status, gone.note, gone.marked_after
    places.save_label(context, kept)
    for label in gone, *context.documents.all(places.LABELS):
        if label is gone or plain(label.merged_into) == plain(old):
            places.save_label(context, places.Label(name=label.name, merged_into=new))
    if plain(context.journal.place or "") == plain(old):
        context.journal.place = new
    context.record(facts.Merged(was=old, place=new), f"{old} is now part of {new}.")
    return Reply({"place": new, "was": old})
