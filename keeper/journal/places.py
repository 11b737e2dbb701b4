"""Places, and what the logbook remembers of each."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from keeper.engine.documents import Collection, Document
from keeper.engine.english import counted, sentence, shortened
from keeper.engine.names import containing, key_of, tidy
from keeper.engine.view import Block, Styled, Text, aside, link, prose
from keeper.gamekit.context import AnyContext
from keeper.journal import facts, spots, trackers
from keeper.journal.spots import Spot, plain
from keeper.store.logbook import PLACE, Row

STATUSES = ("cleared", "locked", "later", "seen", "held")
RECALLED = 3
# Each step of this finds the next place in the index, so it takes no longer for many commands.
_KNOWN = """
    WITH RECURSIVE seen (place) AS (
        SELECT min(place) FROM entries WHERE place IS NOT NULL UNION ALL
        SELECT (SELECT min(place) FROM entries WHERE place > seen.place) FROM seen
        WHERE place IS NOT NULL
    )
    SELECT place FROM (
        SELECT place, (SELECT max(id) FROM entries INDEXED BY entries_by_place
            WHERE place = seen.place AND status = 'live') AS entry FROM seen
        UNION ALL SELECT place, last FROM corrections
    ) WHERE entry IS NOT NULL GROUP BY place ORDER BY max(entry)
"""
_AMONG = "IN (SELECT value FROM json_each(:places))"
_ENTRIES = f"""
    SELECT id FROM entries INDEXED BY entries_by_place WHERE place {_AMONG} AND status = 'live'
    UNION ALL SELECT e.id FROM corrections c CROSS JOIN entries e ON e.id BETWEEN first AND last
    WHERE c.place {_AMONG} AND +status = 'live'
"""
_HAPPENED = f"""
    SELECT {PLACE} AS place, kind, json_group_array(DISTINCT ref) AS numbers
    FROM ({_ENTRIES}) AS chosen
    CROSS JOIN facts INDEXED BY facts_of_places ON entry_id = chosen.id
    CROSS JOIN entries e ON e.id = chosen.id
    WHERE ref IS NOT NULL AND who IS NULL AND +kind IN (:episode, 'note') GROUP BY 1, 2
"""
_LAST_THERE = (
    f"SELECT session, day AS date FROM entries WHERE id = (SELECT max(id) FROM ({_ENTRIES}))"
)
_DELETED = """SELECT DISTINCT ref FROM log WHERE kind = 'note_edit'
    AND NOT EXISTS (SELECT 1 FROM notes WHERE notes.id = log.ref)"""
_NEXT_PLACED = "SELECT id FROM log WHERE id > :id AND place IS NOT NULL ORDER BY id LIMIT 1"


class Label(Document):
    """What has been said of a place, beyond its name."""

    is_read_in_bulk = True

    name: str
    title: str = ""
    status: str = ""
    note: str = ""
    marked_after: int = 0  # The number of the last fight before the status was set.
    merged_into: str = ""


LABELS = Collection("place", Label)


@dataclass
class Place:
    spellings: list[str] = field(default_factory=list)
    fights: list[int] = field(default_factory=list)
    notes: list[int] = field(default_factory=list)


def label_of(context: AnyContext, name: str) -> Label:
    return context.documents.get(LABELS, plain(name)) or Label(name=name)


def save_label(context: AnyContext, label: Label) -> None:
    context.documents.put(LABELS, plain(label.name), label)


def been_to(context: AnyContext) -> list[str]:
    """List the places that the party has been, the latest last."""
    if _KNOWN not in context.memo:
        merged = {plain(each.name) for each in context.documents.all(LABELS) if each.merged_into}
        names = context.logbook.column(_KNOWN)
        context.memo[_KNOWN] = [name for name in names if not merged or plain(name) not in merged]
    return list(context.memo[_KNOWN])


def known(context: AnyContext) -> list[str]:
    return list(dict.fromkeys([*been_to(context)[::-1], *trackers.names_of("location", context)]))


def also_called(context: AnyContext, typed: str, names: Sequence[str]) -> list[str]:
    """Find the places that this is another spelling of, or the title of."""
    spot = spots.read(typed)
    if spot.key:
        return [name for name in names if spots.is_same_room(spot, spots.read(name))]
    labels = (each for each in context.documents.all(LABELS) if each.title)
    titled = {plain(each.name) for each in labels if plain(each.title) == plain(typed)}
    return [name for name in names if plain(name) in titled]


def within(context: AnyContext, typed: str, names: Sequence[str]) -> list[str]:
    """Find a place and its rooms."""
    wanted, others = f" {plain(typed)} ", also_called(context, typed, names)
    found = [name for name in names if wanted in f" {plain(name)} " or name in others]
    if not found and (spot := spots.read(typed)).key and not spot.site:
        found = [name for name in names if spots.read(name).key == spot.key]
    return found or list(dict.fromkeys(containing(typed, names)))


def facts_at_home(context: AnyContext, typed: str) -> list[int]:
    """List the facts that followed a trip home, if it is home that these words name."""
    kind, home = context.game.teller.home
    if not kind or plain(typed) != plain(home):
        return []
    logbook, found = context.logbook, list[int]()
    # Going home clears the place, so a stay there lasts until the next fact that has one.
    for first in logbook.column("SELECT id FROM log WHERE kind = :kind ORDER BY id", kind=kind):
        if not found or first > found[-1]:
            end = logbook.value(_NEXT_PLACED, id=first - 1)
            found += range(first, end or logbook.value("SELECT max(id) + 1 FROM facts"))
    return found


def name_for(context: AnyContext, spot: Spot) -> str:
    """Give the one name that a place goes by, however it was typed."""
    names = known(context)
    if spot.key and not spot.site:
        site = _present_site(context, names)
        spot = spot._replace(site=site, text=spots.room_name(site, spot.key) if site else spot.text)
    name = tidy(spot.text, "place")
    same = (each for each in names if plain(each) == plain(name) and key_of(each) == key_of(name))
    found = label_of(context, name).merged_into or next(same, None)
    if found is None and spot.key:
        found = _room_named(spot, names)
    elif found is None:
        found = next(iter(also_called(context, name, names)), None)
    return found or name


def _present_site(context: AnyContext, names: Sequence[str]) -> str:
    """Give the site that the party is in, or else the last one that had numbered rooms."""
    if context.journal.place:
        return spots.site_of(context.journal.place)
    rooms = (spot for spot in map(spots.read, names) if spot.key and spot.is_sure)
    return next((spot.site for spot in rooms), "")


def _room_named(spot: Spot, names: Sequence[str]) -> str | None:
    rooms = [(name, spots.read(name)) for name in names]
    if len(spot.site) == 1:
        sites = (site for site in map(spots.site_of, names) if len(site) > 1)
        if site := next((each for each in sites if spots.is_same_site(each, spot.site)), None):
            spot = spot._replace(site=site, text=spots.room_name(site, spot.key))
    same = (name for name, room in rooms if spots.is_same_room(spot, room))
    return next(same, tidy(spot.text, "place"))


def arrive(context: AnyContext, spot: Spot) -> str:
    """Make a place the present one, and give its name. A title that comes with it is kept."""
    context.journal.place = name = name_for(context, spot)
    label, fact = label_of(context, name), facts.Arrived(place=name)
    if spot.title:
        label.title = fact.title = tidy(spot.title, "title")
        save_label(context, label)
    context.record(fact, f"At {sentence(titled(name, label.title))}")
    return name


def arrive_in_room(context: AnyContext, site: str, key: str, title: str = "") -> str:
    """Make a keyed area the present place, as `SITE, room KEY`, and give its name."""
    name = spots.room_name(site, key)
    return arrive(context, Spot(name, site or name, key.lower() if site else "", title))


def titled(name: str, title: str) -> str:
    return f"{name}: {title}" if title else name


def set_status(context: AnyContext, name: str, status: str, note: str = "") -> None:
    """Give a place one of STATUSES, until the next fight there. It records no fact of its own."""
    kind, label = context.game.teller.remembered_at_places, label_of(context, name)
    ended = [fact.ref or 0 for fact in context.facts if fact.kind == kind]
    if newest := context.logbook.newest(kind):
        ended.append(newest.ref or 0)
    label.status, label.note, label.marked_after = status, note, max(ended, default=0)
    save_label(context, label)


def row_of(context: AnyContext, place: Place) -> Row:
    """Give a place as data. A fight since it was last marked decides its status."""
    name, teller = place.spellings[0], context.game.teller
    label = label_of(context, name)
    status, note = label.status or "seen", label.note
    if place.fights and place.fights[-1] > label.marked_after:
        ended = context.logbook.newest(teller.remembered_at_places, before=place.fights[-1] + 1)
        if ended:
            status = teller.status_after.get(ended.data["outcome"], status)
            note = note or teller.remark_after(ended)
    counts = {"fights": len(place.fights), "notes": len(place.notes)}
    said = {"status": status, "title": label.title or None, "note": note or None}
    return {"name": name} | counts | said


def grouped(names: Iterable[str]) -> list[list[str]]:
    """Gather the names that differ only in their punctuation."""
    found: dict[str, list[str]] = {}
    for name in names:
        found.setdefault(plain(name), []).append(name)
    return list(found.values())


def remembered(context: AnyContext, names: Iterable[str]) -> list[Place]:
    found = {plain(spellings[0]): Place(spellings) for spellings in grouped(names)}
    chosen = json.dumps([name for place in found.values() for name in place.spellings])
    episode = context.game.teller.remembered_at_places
    deleted = set(context.logbook.column(_DELETED))
    for row in context.logbook.rows(_HAPPENED, places=chosen, episode=episode):
        if place := found.get(plain(row["place"])):
            numbers = json.loads(row["numbers"])
            if row["kind"] == "note":
                place.notes = sorted({*place.notes, *numbers} - deleted)
            else:
                place.fights = sorted({*place.fights, *numbers})
    return list(found.values())


def spellings_of(context: AnyContext, name: str) -> list[str]:
    return [each for each in been_to(context) if plain(each) == plain(name)]


def facts_at(context: AnyContext, names: Sequence[str]) -> list[int]:
    """List the facts of the kinds that make up a haul, that were recorded in these places."""
    sql = f"""SELECT id FROM log WHERE id IN (
        SELECT facts.id FROM ({_ENTRIES}) AS chosen CROSS JOIN facts ON entry_id = chosen.id
        WHERE +kind IN (SELECT value FROM json_each(:kinds))
    ) AND place {_AMONG}"""
    kinds = json.dumps(context.game.teller.hauled)
    return context.logbook.column(sql, places=json.dumps(names), kinds=kinds)


def memories(
    context: AnyContext, name: str, most: int, dated: bool, place: Place | None = None
) -> tuple[Row, list[Block]]:
    """Give what is known of one place, as data and to read. Pass `place` if it has been read."""
    spellings, view = spellings_of(context, name), list[Block]()
    place = place or remembered(context, spellings or [name])[0]
    row = row_of(context, place)
    last = context.logbook.rows(_LAST_THERE, places=json.dumps(spellings))
    if last and dated:
        session = context.journal.session
        is_now = session and session.number == last[0]["session"]
        when = "earlier this session" if is_now else "in session {session}, on {date}"
        view.append(aside(f"You were last here {when.format(**last[0])}.", 2))
    if row["note"] or row["status"] == label_of(context, name).status:
        view.append(Text(prose(sentence(titled(f"Marked {row['status']}", row["note"]))), 2, 2))
    if (filed := context.documents.get(trackers.COLLECTIONS["location"], name)) and filed.about:
        view.append(Text(prose(filed.about), 2))
    return row | {"last_here": last[0] if last else None}, view + recalled(context, place, most)


def recalled(context: AnyContext, place: Place, most: int) -> list[Block]:
    """Draw the latest fights and notes of a place."""
    logbook, view = context.logbook, list[Block]()
    for number in place.fights[-most:]:
        if ended := logbook.newest(context.game.teller.remembered_at_places, before=number + 1):
            style = "" if ended.data["outcome"] == "won" else "bad"
            label = link("fight", number, f"Fight {number}: ", "dim")
            view.append(Text([label, Styled(ended.text, style)], 2, 2))
    for number in place.notes[-most:]:
        text = logbook.value("SELECT text FROM notes WHERE id = :id", id=number)
        label = link("note", number, f"Note {number}: ", "dim")
        view.append(Text([label, prose(shortened(text, 400))], 2, 2))
    if earlier := len(place.fights[:-most]) + len(place.notes[:-most]):
        where = f'where="{place.spellings[0]}"'
        view.append(aside(f"{counted(earlier, 'earlier one')}: fights {where}, notes {where}", 2))
    return view
