"""Commands for the rest of the notebook: the calendar, prisoners and loose ends."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated, NamedTuple

from keeper.engine.args import Args, whole
from keeper.engine.commands import Reply, command
from keeper.engine.english import capitalized, listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.grammar import is_link
from keeper.engine.names import containing, fold
from keeper.engine.params import OneWord, Param, Reason
from keeper.engine.view import Line, Styled, Table, Text, aside, link
from keeper.engine.words import Word
from keeper.gamekit.listing import Listed
from keeper.games.keep import goods
from keeper.games.keep.goods import Price
from keeper.games.keep.model.state import KeepPlay, Prisoner
from keeper.games.keep.params import KeepContext
from keeper.games.keep.rules import coins, facts, hearsay, ledger, prisoners
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.party import checks
from keeper.games.keep.world import queries as world_queries
from keeper.journal import places, spots, trackers
from keeper.store.logbook import Row

_LAST_DAY = 10**6
_LEFT_ALIVE = {"fled": "you fled", "lost": "you lost", "routed": "ran off", "parley": "made terms"}
_FIGHTS = "SELECT id, foes, outcome, place FROM fights ORDER BY id"


def _day(play: KeepPlay, text: str) -> int:
    """Read `+3` as so many days on, and `12` as that day."""
    number = whole(text, "The day", -_LAST_DAY, _LAST_DAY)
    day = number if text[0].isdigit() else play.state.day + number
    if not 1 <= day <= _LAST_DAY:
        raise KeeperError(f"The day must be from 1 to {_LAST_DAY:,}.")
    return day


def _turn_to(play: KeepPlay, day: int, camped: bool) -> Reply:
    if play.state.world:
        raise KeeperError("A world keeps its own days. They pass as you travel, or with: visit")
    play.state.day, play.state.counts_days = day, True
    text = f"{'The party camps. ' if camped else ''}It is day {day:,}."
    ledger.say(play, facts.DayBegun(day=day, camped=camped), text)
    return Reply({"day": day})


@command("day", examples=["day", "day +2"])
def day(
    play: KeepPlay, to: Annotated[int | None, OneWord("number", (), _day, usage="+N|N")] = None
) -> Reply:
    """Show the day, let N days pass, or say what day it is. A visit to the Keep takes 3."""
    if to is not None:
        return _turn_to(play, to, camped=False)
    if play.state.world:
        reply: Reply = world_queries.world_.handler(play)
        return reply
    return Reply({"day": play.state.day}, [Text(f"It is day {play.state.day:,}.")])


@command("camp", examples=["camp"])
def camp(play: KeepPlay) -> Reply:
    """Spend the night where you are. It heals nobody: for that, there are bandage and visit."""
    play.state.require_no_fight("camp")
    return _turn_to(play, play.state.day + 1, camped=True)


def _held(play: KeepPlay) -> list[str]:
    return [each.name for each in play.state.prisoners]


def _chosen(play: KeepPlay, args: Args) -> list[Prisoner]:
    """Read which prisoners are meant. With none named, it is all of them."""
    if not (held := play.state.prisoners):
        raise KeeperError("There are no prisoners. To take some, end a fight with: end surrender")
    said = list(takewhile(lambda word: not is_link(word), args.words))
    args.pop_words(len(said))
    typed = " ".join(word for word in said if fold(word) not in ("the", "a", "all", "them"))
    if fold(typed) in ("", "prisoner", "prisoners", "captive", "captives"):
        return list(held)
    if not (names := containing(" ".join(said).removeprefix("the "), _held(play))):
        raise KeeperError(f"{quoted(typed)} is no prisoner. You hold {listed(_held(play))}.")
    return [each for each in held if each.name in names]


class _Chosen(Param):
    def value(self, play: KeepPlay, args: Args) -> list[Prisoner]:
        return _chosen(play, args)


Chosen = Annotated[Sequence[Prisoner], _Chosen("choice", _held, usage="WHO")]


class _Ransom(Param):
    """A price, which may be all that follows the verb."""

    from_end = True

    def value(self, play: KeepPlay, args: Args) -> Price | None:
        args.tokens.insert(0, Word("the"))
        return goods.pop_price(play, args, bare=True)


@command("prisoners", role="read", aliases=["prisoner"], examples=["prisoners"])
def prisoners_(play: KeepPlay) -> Reply:
    """List the foes who have surrendered, and what each would fetch."""
    rows: list[Row] = [
        {"name": each.name, "count": each.number, "ransom": prisoners.ransom_of(play, each)}
        for each in play.state.prisoners
    ]
    if not rows:
        return Reply({"rows": rows}, [aside("None. To take some, end a fight with: end surrender")])
    table = Table(("Prisoner", "How many", "Ransom"), [list(row.values()) for row in rows])
    hint = aside("Type prisoners question, prisoners ransom or prisoners release.")
    return Reply({"rows": rows}, [table, hint])


@command("prisoners question")
def question(
    play: KeepPlay, who: Chosen = (), about: Annotated[str, Reason(usage="about WHAT")] = ""
) -> Reply:
    """Question prisoners. They talk if whoever has the best CHA makes a check."""
    fights.require_fighters(play.state)
    attribute = "cha" if "cha" in play.rules.characters.attributes else None
    reason = f"to question {listed(each.name for each in who)} {about}".rstrip()
    asker = checks.best_at(play, attribute)
    talks = checks.for_a_reason(play, facts.Checked, asker, attribute, 0, reason)
    said = "They talk. Your book, or ask, has what they know." if talks else "They say nothing."
    return Reply({"success": talks}, [aside(said)])


def _let_go(play: KeepPlay, who: Sequence[Prisoner], how: str, verb: str, more: str) -> str:
    play.state.prisoners = [each for each in play.state.prisoners if each not in who]
    names = listed(map(prisoners.named, who))
    text = f"The party {verb} {names} {more}".rstrip()
    foe = ", ".join(each.name for each in who)
    ledger.say(play, facts.PrisonersDealtWith(how=how), f"{text}.", foe=foe)
    return names


@command("prisoners ransom")
def ransom(
    play: KeepPlay,
    who: Chosen = (),
    price: Annotated[Price | None, _Ransom("number")] = None,
    buyer: Annotated[str, Reason(usage="to WHOM")] = "",
) -> Reply:
    """Ransom prisoners, for what prisoners shows unless you give a price."""
    usual = sum(prisoners.ransom_of(play, each) for each in who) * play.rules.coins.gp
    copper = price.of(sum(each.number for each in who)) if price else usual
    names = _let_go(play, who, "ransomed", "ransoms", buyer)
    ledger.change_coins(play, coins.fewest(play.rules, copper), source=f"ransom of {names}")
    return Reply({"gold": play.state.gold})


@command("prisoners release", aliases=["prisoners free"])
def release(play: KeepPlay, who: Chosen = (), reason: Annotated[str, Reason()] = "") -> None:
    """Let prisoners go."""
    _let_go(play, who, "released", "releases", reason)


class _LooseEnd(NamedTuple):
    kind: str
    text: str
    place: str | None = None

    def line(self) -> Line:
        if self.place is None:
            return self.text
        return [link("place", self.place), f": {self.text}" if self.text else ""]


def _foes_left(context: KeepContext, labels: dict[str, places.Label]) -> list[_LooseEnd]:
    """Find each place's last fight, or with no place each foe's, if it left them alive."""
    last: dict[str, Row] = {}
    for fight in context.logbook.rows(_FIGHTS):
        last[spots.plain(fight["place"] or fight["foes"])] = fight
    return [
        _LooseEnd("foes", f"{fight['foes']} ({_LEFT_ALIVE[fight['outcome']]})", fight["place"])
        for key, fight in last.items()
        if fight["outcome"] in _LEFT_ALIVE and not _is_cleared(labels.get(key), fight["id"])
    ]


def _is_cleared(label: places.Label | None, fight: int) -> bool:
    return label is not None and label.status == "cleared" and label.marked_after >= fight


@command("todo", role="read", examples=["todo"])
def todo(context: KeepContext, *, listing: Listed) -> Reply:
    """List the loose ends: places locked or left for later, foes left alive, threads and rumors."""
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
    view = [Table((), cells) if rows else aside("No loose ends.")]
    footer = listing.footer(rows, len(ends), _LooseEnd._fields)
    return Reply({"rows": rows, "total": len(ends)}, [*view, *footer])
