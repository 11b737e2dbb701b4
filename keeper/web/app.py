"""The addresses that the page asks for."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote as url_quote

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from keeper.campaign.lines import report_bug
from keeper.campaign.runner import Runner
from keeper.campaign.snapshot import Overview
from keeper.engine.errors import KeeperError
from keeper.engine.words import quote
from keeper.formats.exporters.drawing import TEMPLATES
from keeper.web import boards, menus, parts
from keeper.web.player import MOST_FACTS, Outcome, Player

_MOST_OFFERS = 40
_MOST_DOWNLOADS = 4
_CHRONICLE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"


class _Action(BaseModel):
    line: str
    state: str


class _Upload(BaseModel):
    command: str
    name: str
    more: str = ""
    state: str


class _Beginning(BaseModel):
    name: str
    game: str
    party: str = "own"
    extras: bool = False


def application(runner: Runner) -> Starlette:
    site = _Site(Player(runner))
    routes = [
        Route("/", site.page),
        Route("/state", site.state),
        Route("/offers", site.offers),
        Route("/chronicle", site.chronicle),
        Route("/download/{token}", site.download),
        Route("/line", site.line, methods=["POST"]),
        Route("/upload", site.upload, methods=["POST"]),
        Route("/begin", site.begin, methods=["POST"]),
        Route("/page.css", _chronicle_style),
        *boards.routes(runner),
        Mount("/static", StaticFiles(directory=Path(__file__).parent / "static")),
    ]
    handlers = dict.fromkeys((ValidationError, ClientDisconnect), _unreadable)
    return Starlette(routes=routes, exception_handlers=handlers)


def _chronicle_style(request: Request) -> Response:
    return Response((TEMPLATES / "page.css").read_bytes(), media_type="text/css")


def _unreadable(request: Request, error: Exception) -> Response:
    return PlainTextResponse("Keeper could not read that request, so nothing has changed.", 400)


class _Site:
    """Whatever waits for the campaign runs in a thread, as Starlette does with a plain `def`."""

    def __init__(self, player: Player) -> None:
        self._player, self._runner = player, player.runner
        self._downloads: dict[str, tuple[str, bytes]] = {}

    def page(self, request: Request) -> Response:
        _, now = self._now()
        return HTMLResponse(parts.page(now["parts"], now["state"]))

    def state(self, request: Request) -> Response:
        try:
            if self._runner.state_id() == request.query_params.get("seen"):
                return Response(status_code=204)
        except KeeperError:
            pass  # `_now` tells the page what is wrong
        return JSONResponse(self._now()[1])

    def offers(self, request: Request) -> Response:
        if line := request.query_params.get("line", "").lstrip():
            found = [offer._asdict() for offer in self._player.offers(line)[:_MOST_OFFERS]]
        else:
            verbs = menus.handy(self._runner.workspace.registry)
            found = [{"text": verb, "replaces": 0, "about": ""} for verb in verbs]
        return JSONResponse(found)

    def chronicle(self, request: Request) -> Response:
        outcome = self._player.send("export html chronicle.html", "")
        if outcome.refusal:
            return PlainTextResponse(outcome.refusal, 409)
        policy = {"Content-Security-Policy": _CHRONICLE_POLICY}
        return HTMLResponse(outcome.files["chronicle.html"], headers=policy)

    def download(self, request: Request) -> Response:
        if (found := self._downloads.get(request.path_params["token"])) is None:
            return PlainTextResponse("That download is no longer kept. Export it again.", 404)
        named = {"Content-Disposition": f"attachment; filename*=UTF-8''{url_quote(found[0])}"}
        return Response(found[1], headers=named, media_type="application/octet-stream")

    async def line(self, request: Request) -> Response:
        action = _Action.model_validate_json(await request.body())
        return await self._answer(self._player.send, action.line, action.state)

    async def upload(self, request: Request) -> Response:
        asked = _Upload.model_validate(dict(request.query_params))
        line = f"{asked.command} {quote(asked.name)} {asked.more}"
        file = asked.name, await request.body()
        return await self._answer(self._player.send, line, asked.state, file)

    async def begin(self, request: Request) -> Response:
        new = _Beginning.model_validate_json(await request.body())
        return await self._answer(self._player.begin, new.name, new.game, new.party, new.extras)

    async def _answer(self, act: Callable[..., Outcome], *arguments: Any) -> Response:
        return await run_in_threadpool(lambda: self._told(act(*arguments)))

    def _told(self, outcome: Outcome) -> Response:
        links = {name: self._kept(name, content) for name, content in outcome.files.items()}
        _, now = self._now()
        reply = parts.reply(outcome, links)
        return JSONResponse(now | {"ok": not outcome.refusal, "reply": reply})

    def _kept(self, name: str, content: bytes) -> str:
        token = secrets.token_hex(8)
        newest = [*self._downloads.items(), (token, (name, content))][-_MOST_DOWNLOADS:]
        self._downloads = dict(newest)
        return f"/download/{token}"

    def _now(self) -> tuple[Overview | None, dict[str, Any]]:
        """With no campaign, or one that cannot be read, the page offers the others."""
        trouble = ""
        try:
            if self._runner.workspace.path:
                overview = self._runner.overview(MOST_FACTS)
                drawn = parts.of(overview, self._player.told)
                return overview, {"state": overview.state_id, "parts": drawn}
        except KeeperError as error:
            trouble = str(error)
        except Exception:
            trouble = report_bug("(the page)")
        return None, {"state": "", "parts": parts.with_no_campaign(trouble)}
