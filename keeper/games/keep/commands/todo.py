"""`todo`: the loose ends."""

from typing import NamedTuple

from keeper.engine.commands import Reply, command
from keeper.engine.english import capitalized
from keeper.engine.view import Line, Styled, Table, aside, link
from keeper.gamekit.listing import Listed
from keeper.games.keep.params import KeepContext
from keeper.games.keep.rules import hearsay, prisoners
from keeper.journal import places, spots, trackers
from keeper.store.logbook import Row

_LEFT_ALIVE = {
    "fled": "you fled",
    "lost": "you lost",
    "routed": "ran off, still at large",
    "parley": "made terms",
}
_FIGHTS = """SELECT id, foes, outcome, place, id IN (
    SELECT ref FROM log WHERE kind = 'fight_end' AND json_extract(data, '$.surrendered')
) AS surrendered FROM fights ORDER BY id"""
_NOTHING = "No loose ends. To leave one where you are: room locked NOTE, or room later NOTE"


class _LooseEnd(NamedTuple):
    kind: str
    text: str
    place: str | None = None

    def line(self) -> Line:
        if self.place is None:
            return link("thread", self.text) if self.kind == "thread" else self.text
        return [link("place", self.place), f": {self.text}" if self.text else ""]


def _foes_left(context: KeepContext, labels: dict[str, places.Label]) -> list[_LooseEnd]:
    """Find each place's last fight, or with no place each foe's, if it left them alive."""
    last: dict[str, Row] = {}
    for fight in context.logbook.rows(_FIGHTS):
        last[spots.plain(fight["place"] or fight["foes"])] = fight
    return [
        _LooseEnd("foes", f"{fight['foes']} ({_LEFT_ALIVE[fight['outcome']]})", fight["place"])
        for key, fight in last.items()
        if fight["outcome"] in _LEFT_ALIVE
        and not fight["surrendered"]
        and not _is_cleared(labels.get(key), fight["id"])
    ]


def _is_cleared(label: places.Label | None, fight: int) -> bool:
    return label is not None and label.status == "cleared" and label.marked_after >= fight


@command("todo", role="read", examples=["todo"])
def todo(context: KeepContext, *, listing: Listed) -> Reply:
    """List the loose ends: places locked or left for later, foes left alive, threads and rumors.

    To put the present place on the list, type room locked or room later, with any note. To strike
    it off, with any foes who ran from it, type room cleared.
    """
    labels = {spots.plain(each.name): each for each in context.documents.all(places.LABELS)}
    marked = [each.name for each in labels.values() if each.status in ("locked", "later")]
    ends = [
        _LooseEnd(row["status"], row["note"] or row["title"] or "", row["name"])
        for row in (places.row_of(context, each) for each in places.remembered(context, marked))
        if row["status"] in ("locked", "later")
    ]
    ends += _foes_left(context, labels)
    ends += (_LooseEnd("prisoner", prisoners.named(each)) for each in context.state.prisoners)
    ends += (_LooseEnd("thread", name) for name in trackers.open_names(context, "thread"))
    unsettled = (each for each in hearsay.heard(context.documents) if each.true is None)
    ends += (_LooseEnd("rumor", f"{each.number}. {each.text}") for each in unsettled)
    if world := context.state.world:
        ends += (_LooseEnd("rumor", r.text) for r in world.rumors if r.heard and not r.settled)
    shown = listing.newest(ends)
    cells = [(Styled(capitalized(each.kind), "dim"), each.line()) for each in shown]
    rows = [each._asdict() for each in shown]
    view = [Table((), cells) if rows else aside(_NOTHING)]
    footer = listing.footer(rows, len(ends), _LooseEnd._fields)
    return Reply({"rows": rows, "total": len(ends)}, [*view, *footer])
