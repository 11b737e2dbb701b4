"""Draws the newest of the log, a command at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from keeper.campaign.snapshot import Overview
from keeper.engine.english import capitalized, harmless
from keeper.engine.facts import Die, Event, Fact
from keeper.engine.view import Block, Styled, Text, link, plain, prose
from keeper.web.drawing import macros, without_tips
from keeper.web.layout import Layout
from keeper.web.player import MOST_FACTS

_LONGEST_FACT = 1200
_LONGEST_NEW_FACT = 8000
_LONGEST_LOG = 9000
"""All in characters. The newest command is shown whole, unless it is a very long note."""
_MOST_DICE = 8


class Told(NamedTuple):
    """One fact."""

    id: int
    kind: str
    blocks: Sequence[Block]
    dice: Sequence[Die]


@dataclass(frozen=True)
class Turn:
    """One command. It can be hashed, so that it is drawn once and not at every tap."""

    entry: int
    line: str  # Left out where it would only repeat the player's own words.
    facts: list[Told] = field(hash=False)


def drawn(overview: Overview, told: Mapping[int, Fact], layout: Layout) -> list[str]:
    """Draw each command. `told` has the facts that were played here."""
    turns: list[str] = []
    room, begun = _LONGEST_LOG, set[int | None]()
    for entry, group in groupby(reversed(overview.log), key=lambda event: event.entry):
        events = [event for event in group if event.kind not in layout.unlogged][::-1]
        # A session that began by itself is announced again when the player begins it.
        events = [each for each in events if each.kind != "session" or each.ref not in begun]
        begun |= {each.ref for each in events if each.kind == "session"}
        if not events:
            continue
        longest = _LONGEST_FACT if turns else _LONGEST_NEW_FACT
        room -= sum(min(len(event.text), longest) for event in events)
        if room < 0 and turns:
            break
        facts = []
        for event in events:
            fact = told.get(event.id)
            if fact and overview.step and not _is_whole(fact):
                fact = None
            has_dice = event.kind in layout.dice and len(event.dice) <= _MOST_DICE
            again = None if fact else overview.views.get(event.id)
            if blocks := without_tips(again or _blocks(event, fact, longest)):
                facts.append(Told(event.id, event.kind, blocks, event.dice if has_dice else ()))
        line = "" if events[-1].kind in ("note", "note_edit") else overview.lines[entry]
        if facts:
            turns.append(_turn(Turn(entry, line, facts)))
    return turns[::-1]


@lru_cache(MOST_FACTS)
def _turn(turn: Turn) -> str:
    html: str = macros("parts.html").command(turn)
    return html


def _is_whole(fact: Fact) -> bool:
    """Tell whether a fact's view says all of it. One that was fitted to a terminal may not."""
    return [plain(each.line) for each in fact.view or () if isinstance(each, Text)] == [fact.text]


def _blocks(event: Event, fact: Fact | None, longest: int) -> Sequence[Block]:
    text = event.text if len(event.text) <= longest else event.text[:longest] + "…"
    if event.kind in ("note", "scene"):
        label = Styled(f"{capitalized(event.kind)} {event.ref} ", "dim")
        if event.kind == "note" and event.ref:
            label = link("note", event.ref, label.text, "dim")
        return [Text([label, prose(harmless(text))])]
    if fact and fact.view is not None and fact.text == text:
        return fact.view
    return [Text(text)]
