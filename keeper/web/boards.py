"""Draws boards and maps for the page, and the steps by which a move is tapped out on them.

The page shows `picture` and, where `overview.step` is set, `buttons` in place of its own for moves.
It needs `routes`, and static/board.css and board.js. Whatever plays a line has `data-line`, like
any button. Whatever only begins a move has `data-step`, and board.js asks here for what follows.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from keeper.campaign.runner import Runner
from keeper.campaign.snapshot import Overview
from keeper.engine.errors import KeeperError
from keeper.engine.moves import Move, Step
from keeper.formats.exporters.drawing import TEMPLATES
from keeper.web.drawing import macros

_MOST_TAPS = 200

_macros = macros("boards.html")


class Tap(NamedTuple):
    """What a button, or a thing on the board, does: it plays a line, or else leads to a step."""

    title: str
    detail: str = ""
    line: str = ""
    path: str = ""
    style: str = ""


class _Progress(NamedTuple):
    """How far a move has been tapped out."""

    step: Step
    taps: Mapping[str, Tap]  # By the key of what is tapped.
    buttons: Sequence[Tap]
    chosen: Sequence[str]  # The keys that have been tapped on the way.
    back: str | None


def picture(overview: Overview) -> Markup:
    """Draw a small game's table with the lines that explain it, or Keep's map, or nothing."""
    if overview.step:
        return _table(overview, _followed(overview.step, []))
    return Markup(_macros.atlas(overview.map)) if overview.map else Markup()


def buttons(overview: Overview) -> Markup:
    """Draw a small game's advice, and the moves that its board does not play."""
    assert overview.step
    return Markup(_macros.buttons(_followed(overview.step, []), overview.state_id))


def routes(runner: Runner) -> list[Route]:
    return [
        Route("/step", partial(_next_step, runner)),
        Route("/picture/{key}", partial(_picture, runner)),
        Route("/map.css", _map_style),
    ]


def _picture(runner: Runner, request: Request) -> Response:
    with runner.looking() as context:
        content, media_type = context.game.guide.picture(context, request.path_params["key"])
    return Response(content, media_type=media_type)


def _map_style(request: Request) -> Response:
    return Response((TEMPLATES / "map.css").read_bytes(), media_type="text/css")


def _next_step(runner: Runner, request: Request) -> Response:
    """Draw the table as it is after some taps. Nothing is played."""
    try:
        overview = runner.overview(0)
        if not overview.step or overview.state_id != request.query_params.get("state"):
            raise KeeperError("The game has moved on.")
        progress = _followed(overview.step, request.query_params.get("path", "").split("-")[1:])
    except KeeperError as error:
        return PlainTextResponse(str(error), 409)
    drawn = _macros.buttons(progress, overview.state_id)
    return JSONResponse({"picture": _table(overview, progress), "buttons": drawn})


def _table(overview: Overview, progress: _Progress) -> Markup:
    is_idle = not progress.step.table or not progress.step.table.shelves
    return Markup(_macros.table(progress, overview.game.explanation, is_idle, overview.state_id))


def _followed(first: Step, places: Sequence[str]) -> _Progress:
    """Follow some taps, each given as its place among its step's offers."""
    if len(places) > _MOST_TAPS:
        raise KeeperError("That is too many taps for one move.")
    step, path, chosen = first, "", list[str]()
    for place in places:
        move = {str(at): each for at, each in enumerate(step.offers)}.get(place)
        if not move or not move.then:
            raise KeeperError("That is not on offer.")
        following = move.then()
        step, path = following._replace(table=following.table or step.table), f"{path}-{place}"
        # A step that lays out the table anew shows for itself what has been chosen.
        chosen = [] if following.table else [*chosen, move.on]
    offers = [(move.on, _tap(move, f"{path}-{at}")) for at, move in enumerate(step.offers)]
    taps, back = {key: tap for key, tap in offers if key}, path.rpartition("-")[0]
    if len(places) == 1 and any(chosen):
        # With one piece in hand, a tap on another takes that up instead.
        others = ((at, move) for at, move in enumerate(first.offers) if move.on and move.then)
        taps = {move.on: _tap(move, f"-{at}")._replace(style="") for at, move in others} | taps
    advice = [_tap(step.advice, "")._replace(style="advice")] if step.advice else []
    rest = [tap for key, tap in offers if not key and not (advice and tap.line == advice[0].line)]
    return _Progress(step, taps, advice + rest, chosen, back if places else None)


def _tap(move: Move, path: str) -> Tap:
    style = "" if move.is_quiet else "target" if move.on else "offer"
    return Tap(*move.button, "" if move.then else move.command, path, style)
