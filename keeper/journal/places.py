"""Places, and what the logbook remembers of each."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated

from keeper.engine.commands import Reply, command
from keeper.engine.english import counted, quoted, shortened
from keeper.engine.errors import KeeperError
from keeper.engine.names import containing, fold, key_of, suggestion, tidy
from keeper.engine.params import Param, Prose
from keeper.engine.view import Block, Styled, Table, Text, aside, heading, link, prose
from keeper.engine.words import unquoted
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import Listed
from keeper.journal import facts, trackers
from keeper.store.logbook import PLACE, Row

_RECALLED = 3
_PART = re.compile(r"[0-9]+|[^\W\d_]+")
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


@dataclass
class Place:
    spellings: list[str] = field(default_factory=list)
    fights: list[int] = field(default_factory=list)
    notes: list[int] = field(default_factory=list)

    def row(self) -> Row:
        return {"name": self.spellings[0], "fights": len(self.fights), "notes": len(self.notes)}


@lru_cache(maxsize=8192)
def _key(name: str) -> str:
    """Make a key that is the same for `Cave A, room 4` and `the cave a (room #4)`."""
    parts = _PART.findall(fold(name).replace("'", ""))
    return " ".join(parts[1:] if parts[1:] and parts[0] == "the" else parts) or name


def been_to(context: AnyContext) -> list[str]:
    """List the places that the party has been, the latest last."""
    if _KNOWN not in context.memo:
        context.memo[_KNOWN] = context.logbook.column(_KNOWN)
    return list(context.memo[_KNOWN])


def known(context: AnyContext) -> list[str]:
    return list(dict.fromkeys([*been_to(context)[::-1], *trackers.names_of("location", context)]))


def within(typed: str, names: Sequence[str]) -> list[str]:
    """Find a place and its rooms."""
    wanted = f" {_key(typed)} "
    found = [name for name in names if wanted in f" {_key(name)} "]
    return found or list(dict.fromkeys(containing(typed, names)))


def _remembered(context: AnyContext, names: Iterable[str]) -> list[Place]:
    found: dict[str, Place] = {}
    for name in names:
        found.setdefault(_key(name), Place()).spellings.append(name)
    chosen = json.dumps([name for place in found.values() for name in place.spellings])
    episode = context.game.teller.remembered_at_places
    deleted = set(context.logbook.column(_DELETED))
    for row in context.logbook.rows(_HAPPENED, places=chosen, episode=episode):
        if place := found.get(_key(row["place"])):
            numbers = json.loads(row["numbers"])
            if row["kind"] == "note":
                place.notes = sorted({*place.notes, *numbers} - deleted)
            else:
                place.fights = sorted({*place.fights, *numbers})
    return list(found.values())


def _memories(context: AnyContext, name: str, most: int, dated: bool) -> tuple[Row, list[Block]]:
    """Give what is known of one place, as data and to read."""
    logbook, view = context.logbook, list[Block]()
    spellings = [each for each in been_to(context) if _key(each) == _key(name)]
    place = _remembered(context, spellings or [name])[0]
    last = logbook.rows(_LAST_THERE, places=json.dumps(spellings))
    if last and dated:
        session = context.journal.session
        is_now = session and session.number == last[0]["session"]
        when = "earlier this session" if is_now else "in session {session}, on {date}"
        view.append(aside(f"You were last here {when.format(**last[0])}.", 2))
    if (filed := context.documents.get(trackers.COLLECTIONS["location"], name)) and filed.about:
        view.append(Text(prose(filed.about), 2))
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
        where = f'where="{name}"'
        view.append(aside(f"{counted(earlier, 'earlier one')}: fights {where}, notes {where}", 2))
    return place.row() | {"last_here": last[0] if last else None}, view


@command("at", examples=["at Cave D, room 17"])
def at(context: AnyContext, location: Annotated[str, Prose(known, raw=True)] = "") -> Reply:
    """Say where you are, and hear what happened there before. It is stamped on all that follows."""
    if not location:
        place = context.journal.place
        text = f"At {place}." if place else "No place is set. Try: at Cave D, room 17"
        return Reply({"place": place}, [aside(text)])
    name = tidy(unquoted(location), "place")
    same = (
        each for each in known(context) if _key(each) == _key(name) and key_of(each) == key_of(name)
    )
    context.journal.place = place = next(same, name)
    data, view = _memories(context, place, _RECALLED, dated=True)
    wanted = f" {_key(name)} "
    larger = {each: f" {_key(each)} " for each in been_to(context)}
    if others := [each for each, key in larger.items() if wanted in key and key != wanted]:
        lead = "See also" if data["last_here"] else "This is a new place. You have been to"
        view.append(aside(f"{lead}: {'; '.join(others[::-1][:_RECALLED])}.", 2))
    context.record(facts.Arrived(place=place), f"At {place}.")
    return Reply({"place": place} | data, view)


@command("look", role="read")
def look(context: AnyContext) -> Reply:
    """Repeat where you are, what is there, and what you noted of it."""
    place, view = context.journal.place, context.game.guide.look(context)
    if place is None:
        return Reply({"place": None}, view or [aside("No place is set. Try: at Cave D, room 17")])
    data, memories = _memories(context, place, _RECALLED, dated=False)
    title = [] if view else [heading(f"At {place}.")]
    return Reply({"place": place} | data, [*title, *view, *memories])


@command("places", role="read", examples=["places"])
def places(
    context: AnyContext, name: Annotated[str, Param("choice", known)] = "", *, listing: Listed
) -> Reply:
    """List everywhere that you have been, or the rooms of one place, or all about one room."""
    names = been_to(context)
    if name and not (names := within(name, names)):
        hint = suggestion(name, been_to(context))
        raise KeeperError(f"You have not been to {quoted(name)}.{hint}")
    found = _remembered(context, names)
    rows = listing.newest([place.row() for place in found])
    cells = [(link("place", row["name"]), row["fights"], row["notes"]) for row in rows]
    view: list[Block] = [Table(("Place", "Fights", "Notes"), cells)]
    if not rows:
        view = [aside("No places yet. Say where you are with: at Cave D, room 17")]
    if name and len(found) == 1:
        name = found[0].spellings[0]
        view = [heading(name), *_memories(context, name, 3 * _RECALLED, dated=True)[1]]
    view += listing.footer(rows, len(found), ("name", "fights", "notes"))
    return Reply({"rows": rows, "total": len(found)}, view)
