"""Reads what the player types: with editing, Tab and a toolbar where the terminal allows."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style
from rich.cells import cell_len

from keeper.campaign import home
from keeper.campaign.completion import Offer
from keeper.campaign.lines import paired
from keeper.engine.english import harmless, shortened
from keeper.engine.errors import KeeperError
from keeper.engine.files import made
from keeper.engine.view import Line, Styled, plain, spans

Check = Callable[[], bool]

_WATCH_SECONDS = 0.5
_STYLE = Style.from_dict(
    {
        "bottom-toolbar": "noreverse",
        "strong": "bold",
        "dim": "ansibrightblack",
        "good": "ansigreen",
        "bad": "ansired",
        "notice": "ansiyellow",
    }
)
DIVIDER = "│"
_MOST_LINES = 4


class PlainKeyboard:
    """For terminals that cannot move their cursor."""

    def read(
        self, prompt: Styled, toolbar: Sequence[Line] = (), is_stale: Check | None = None
    ) -> str:
        if bar := "".join(span.text for span in laid_out(toolbar, 79)):
            print(bar)
        return input(harmless(prompt.text))

    def write(self, text: str) -> str:
        print("Write the note. A line with only a period ends it.")
        return "\n".join(iter(input, "."))


class Keyboard(PlainKeyboard):
    def __init__(self, offers: Callable[[str], Iterable[Offer]], color: bool) -> None:
        self._depth = None if color else ColorDepth.MONOCHROME
        self._session: PromptSession[str] = PromptSession(
            history=_History(home.folder() / "history"),
            completer=_Completer(offers),
            complete_while_typing=False,
            reserve_space_for_menu=4,
            style=_STYLE,
            color_depth=self._depth,
        )

    def read(
        self, prompt: Styled, toolbar: Sequence[Line] = (), is_stale: Check | None = None
    ) -> str:
        """It gives an empty line if the prompt goes stale while nothing is typed."""

        def bar() -> StyleAndTextTuples:
            return _formatted(laid_out(toolbar, self._session.output.get_size().columns - 1))

        async def watch() -> None:
            while is_stale:
                await asyncio.sleep(_WATCH_SECONDS)
                if not (app.is_done or self._session.default_buffer.text) and is_stale():
                    app.erase_when_done = True
                    app.exit(result="")

        def start_watching() -> None:
            app.create_background_task(watch())

        app = self._session.app
        app.erase_when_done = False
        self._session.bottom_toolbar = bar if toolbar else None
        return self._session.prompt(_formatted([prompt]), pre_run=start_watching)

    def write(self, text: str) -> str:
        keys = KeyBindings()
        keys.add("c-d")(lambda event: event.current_buffer.validate_and_handle())
        editor: PromptSession[str] = PromptSession(style=_STYLE, color_depth=self._depth)
        return editor.prompt(
            "| ",
            default=text,
            multiline=True,
            prompt_continuation="| ",
            key_bindings=keys,
            bottom_toolbar=" Enter: new line   Ctrl-D: save   Ctrl-C: throw away",
        )


def keyboard_for(offers: Callable[[str], Iterable[Offer]], color: bool) -> PlainKeyboard:
    if os.environ.get("TERM") not in ("dumb", "unknown") and sys.stdout.isatty():
        # Git Bash and the like have no Windows console, and prompt_toolkit will not start there.
        with suppress(Exception):
            return Keyboard(offers, color)
    return PlainKeyboard()


def _formatted(line: Iterable[Styled]) -> StyleAndTextTuples:
    return [(f"class:{style}" if style else "", harmless(text)) for text, style, _ in line]


class _Completer(Completer):
    def __init__(self, offers: Callable[[str], Iterable[Offer]]) -> None:
        self._offers = offers

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        for text, replaces, about in self._offers(document.current_line_before_cursor):
            yield Completion(text, -replaces, harmless(text), shortened(about, 60))


class _History(FileHistory):
    """A convenience, so a folder that cannot be written to does not stop play."""

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return list(super().load_history_strings())
        return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, KeeperError, UnicodeError):
            made(home.folder())
            super().store_string(paired(string))


def laid_out(pieces: Sequence[Line], width: int) -> list[Styled]:
    """Pieces are never split. An empty one draws a divider."""
    bar: list[Styled] = []
    used, lines, gap = 0, 1, " "
    for piece in pieces:
        if not (size := cell_len(plain(piece))):
            gap = f" {DIVIDER} " if used else gap
            continue
        if used and used + len(gap) + size > width:
            if (lines := lines + 1) > _MOST_LINES:
                break
            gap, used = "\n ", -1
        bar += [
            Styled(gap, "dim"),
            *(Styled(harmless(text), style) for text, style, _ in spans(piece)),
        ]
        used, gap = used + len(gap) + size, "  "
    return bar
