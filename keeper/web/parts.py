"""Draws the parts of the page. The script puts each into the element that has its name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from keeper import games
from keeper.campaign import catalog, home
from keeper.campaign.snapshot import Overview
from keeper.engine.english import capitalized, harmless, shortened
from keeper.engine.facts import Event, Fact
from keeper.engine.moves import Move
from keeper.engine.view import Block, Line, Map, Styled, Text, joined, plain, prose
from keeper.engine.words import quote
from keeper.formats.exporters.drawing import environment
from keeper.web import boards, menus
from keeper.web.player import MOST_FACTS, Outcome

_LONGEST_FACT = 1200
_LONGEST_LOG = 12_000
"""Both in characters."""

_templates = environment(Path(__file__).parent / "templates", live=True)
_templates.auto_reload = False
_templates.filters |= {"quote": quote, "shortened": shortened, "capitalized": capitalized}
_macros: Any = _templates.get_template("parts.html").module


@dataclass(frozen=True)
class Turn:
    """One command in the log. It can be hashed, so that it is drawn once and not at every tap."""

    entry: int
    line: str  # Left out where it would only repeat the player's own words.
    blocks: list[Block] = field(hash=False)


def page(parts: Mapping[str, str], state_id: str) -> str:
    titles = {name: games.named(name).title for name in games.NAMES}
    template = _templates.get_template("play.html")
    return template.render(parts=parts, state_id=state_id, games=titles)


def of(overview: Overview, told: Mapping[int, Fact]) -> dict[str, str]:
    game, question = overview.game, overview.snapshot.question
    registry = catalog.registry_of(game)
    picture = boards.picture(overview)
    if overview.step:
        position, atlas, moves = _macros.board(picture), "", boards.buttons(overview)
    else:
        position, moves = _macros.position(joined(overview.position)), _macros.moves(overview.moves)
        atlas = _macros.atlas(picture, _is_in_use(overview.map, overview.moves))
    return {
        "title": _macros.title(overview.name, overview.snapshot.label),
        "strip": _macros.strip(_groups(overview.snapshot.toolbar)),
        "position": position,
        "map": atlas,
        "log": _macros.log([_drawn(turn) for turn in _turns(overview, told)]),
        "moves": _macros.asking(question) if question else moves,
        "undo": _macros.undo(question),
        "roller": _macros.roller(overview.rolls_own_dice),
        "menu": _macros.menu(
            menus.lists(registry), menus.exports(registry, overview.name), menus.imports(registry)
        ),
        "campaigns": _macros.campaigns(home.campaigns(), overview.name),
    }


def with_no_campaign(trouble: str) -> dict[str, str]:
    return {
        "title": _macros.title("keeper", ""),
        "campaigns": _macros.campaigns(home.campaigns(), None, trouble),
    }


def reply(outcome: Outcome, links: Mapping[str, str]) -> str:
    drawn: str = _macros.reply(
        joined(list(outcome.reply)), outcome.warnings, outcome.refusal, links
    )
    return drawn.strip()


def _is_in_use(drawing: Map | None, moves: Sequence[Move]) -> bool:
    """Tell whether any move is a step on the map. If none is, a phone gives its room to the log."""
    return drawing is not None and any(move.end for move in moves)


def _groups(toolbar: Sequence[Line]) -> list[list[Line]]:
    """An empty piece is a divider."""
    runs = groupby(toolbar, key=lambda piece: bool(plain(piece)))
    return [list(pieces) for has_text, pieces in runs if has_text]


@lru_cache(MOST_FACTS)
def _drawn(turn: Turn) -> str:
    drawn: str = _macros.command(turn)
    return drawn


def _turns(overview: Overview, told: Mapping[int, Fact]) -> list[Turn]:
    shown: list[Event] = []
    room = _LONGEST_LOG
    for event in reversed(overview.log):
        if (room := room - min(len(event.text), _LONGEST_FACT)) >= 0:
            shown.insert(0, event)
        else:
            break
    turns = []
    for entry, group in groupby(shown, key=lambda event: event.entry):
        events = list(group)
        blocks = [block for event in events for block in _blocks(event, told.get(event.id))]
        line = "" if events[-1].kind == "note" else overview.lines[entry]
        if blocks:
            turns.append(Turn(entry, line, joined(blocks)))
    return turns


def _blocks(event: Event, fact: Fact | None) -> Sequence[Block]:
    text = event.text
    if len(text) > _LONGEST_FACT:
        text = text[:_LONGEST_FACT] + "…"
    if event.kind in ("note", "scene"):
        label = Styled(f"{capitalized(event.kind)} {event.ref} ", "dim")
        return [Text([label, prose(harmless(text))])]
    if fact and fact.view is not None and fact.text == text:
        return fact.view
    return [Text(text)]
