"""The addresses that the page asks for."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote as url_quote

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from keeper.campaign.lines import report_bug
from keeper.engine.errors import KeeperError
from keeper.formats.exporters.drawing import TEMPLATES
from keeper.web import boards, forms, parts
from keeper.web.drawing import macros
from keeper.web.forms import Form
from keeper.web.layout import layout_of
from keeper.web.panels import Panels, Wanted
from keeper.web.player import Outcome, Player

_MOST_DOWNLOADS = 4
_CHRONICLE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"


class _Line(BaseModel):
    line: str
    state: str
    tapped: Literal["button", "board"] | None = None  # A costly move is asked about first.


class _Filled(BaseModel):
    form: Form
    state: str
    file: str = ""  # The name of the file that is uploaded with it.


class _Script(BaseModel):
    script: Literal["ready-party"]
    state: str


def application(player: Player) -> Starlette:
    site = _Site(player)
    routes = [
        Route("/", site.page),
        Route("/state", site.state),
        Route("/advice", site.advice),
        Route("/offers", site.offers),
        Route("/chronicle", site.chronicle),
        Route("/download/{token}", site.download),
        Route("/panel", site.posted(Wanted, site.panel), methods=["POST"]),
        Route("/line", site.posted(_Line, site.line), methods=["POST"]),
        Route("/form", site.posted(_Filled, site.form), methods=["POST"]),
        Route("/begin", site.posted(_Script, site.begin), methods=["POST"]),
        Route("/upload", site.upload, methods=["POST"]),
        Route("/page.css", _chronicle_style),
        *boards.routes(player.runner),
        Mount("/static", StaticFiles(directory=Path(__file__).parent / "static")),
    ]
    handlers: dict[Any, Any] = dict.fromkeys((ValidationError, ClientDisconnect), _unreadable)
    return Starlette(routes=routes, exception_handlers=handlers | {KeeperError: _refused})


def _chronicle_style(request: Request) -> Response:
    return Response((TEMPLATES / "page.css").read_bytes(), media_type="text/css")


def _unreadable(request: Request, error: Exception) -> Response:
    return PlainTextResponse("Keeper could not read that request, so nothing has changed.", 400)


def _refused(request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 409)


class _Site:
    """Whatever waits for the campaign runs in a thread, as Starlette does with a plain `def`."""

    def __init__(self, player: Player) -> None:
        self._player, self._runner = player, player.runner
        self._downloads: dict[str, tuple[str, bytes]] = {}

    def page(self, request: Request) -> Response:
        now = self._now()
        return HTMLResponse(parts.page(now["parts"], now["state"]))

    def state(self, request: Request) -> Response:
        try:
            if self._runner.state_id() == request.query_params.get("seen"):
                return Response(status_code=204)
        except KeeperError:
            pass  # `_now` tells the page what is wrong
        return JSONResponse(self._now())

    def advice(self, request: Request) -> Response:
        """Give the line that the bot would play. It can take a while, so a tap does not wait."""
        return JSONResponse({"line": self._player.send("hint", "").data.get("command")})

    def offers(self, request: Request) -> Response:
        line = request.query_params.get("line", "").lstrip()
        return JSONResponse(
            [offer._asdict() for offer in self._player.offers(line)] if line else []
        )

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

    def posted(self, model: type[BaseModel], act: Callable[[Any], Response]) -> Any:
        """Make the endpoint that reads a request's JSON, and acts on it in a thread."""

        async def endpoint(request: Request) -> Response:
            return await run_in_threadpool(act, model.model_validate_json(await request.body()))

        return endpoint

    async def upload(self, request: Request) -> Response:
        filled = _Filled.model_validate_json(request.query_params.get("with", ""))
        return await run_in_threadpool(self.form, filled, await request.body())

    def panel(self, wanted: Wanted) -> Response:
        return JSONResponse({"panel": Panels(self._player).drawn(wanted)})

    def line(self, asked: _Line) -> Response:
        layout = layout_of(self._runner.workspace.game.name)
        costly = (*layout.confirmed, *layout.confirmed_on_the_board)
        if asked.tapped and asked.line.startswith(costly):
            panel = Panels(self._player).confirmation(asked.line, asked.tapped == "board")
            if panel:
                return JSONResponse({"panel": panel})
        return self._told(self._player.send(asked.line, asked.state))

    def form(self, filled: _Filled, content: bytes | None = None) -> Response:
        panels, form = Panels(self._player), filled.form
        command = panels.command(form)
        if errors := forms.missing(command, form, panels.layout):
            return JSONResponse({"errors": errors})
        upload = None if content is None else (filled.file, content)
        outcome = self._player.send(panels.line(form), filled.state, upload)
        if outcome.refusal:
            with self._player.looking() as play:
                errors = forms.blamed(command, form, outcome.refusal, play)
        return self._told(outcome, errors=errors)

    def begin(self, asked: _Script) -> Response:
        return self._told(self._player.play_script(asked.script, asked.state))

    def _told(self, outcome: Outcome, **more: Any) -> Response:
        links = {name: self._kept(name, content) for name, content in outcome.files.items()}
        layout = layout_of(self._runner.workspace.game.name)
        told = {"ok": not outcome.refusal, "reply": parts.reply(outcome, links, layout)}
        afterward = BackgroundTask(self._player.back_up_now_and_then)
        return JSONResponse(self._now() | told | more, background=afterward)

    def _kept(self, name: str, content: bytes) -> str:
        token = secrets.token_hex(8)
        newest = [*self._downloads.items(), (token, (name, content))][-_MOST_DOWNLOADS:]
        self._downloads = dict(newest)
        return f"/download/{token}"

    def _now(self) -> dict[str, Any]:
        """With no campaign, or one that cannot be read, the page offers the others."""
        trouble = ""
        try:
            if self._runner.workspace.path:
                overview = self._player.overview()
                return {"state": overview.state_id, "parts": parts.of(overview, self._player)}
        except KeeperError as error:
            trouble = str(error)
        except Exception:
            trouble = report_bug("(the page)")
        title = macros("parts.html").title("keeper", "")
        return {"state": "", "parts": {"title": title, "home": Panels(self._player).home(trouble)}}
