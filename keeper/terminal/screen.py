"""Where results go: to a person, or to a program as JSON."""

import codecs
import io
import json
import os
import sys
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from keeper.campaign.lines import keep_refused, report_bug
from keeper.campaign.result import FullResult
from keeper.campaign.runner import Runner
from keeper.engine.errors import KeeperError
from keeper.engine.names import fold
from keeper.engine.view import Block, Styled, Text

_STAND_INS = dict(zip("●○│─·…█▁▂▃▄▅▆▇░’‘“”—–×", "*.|-..#_.-=+*#.''\"\"--x", strict=True))


class Screen(Protocol):
    def show(self, result: FullResult) -> None: ...

    def refuse(self, message: str) -> None: ...

    def progress(self, done: int, total: int) -> None: ...

    def notify(self, message: str) -> None: ...


class JsonScreen:
    def show(self, result: FullResult) -> None:
        keys = "data", "facts", "question", "warnings"
        self._print(ok=True, **{key: getattr(result, key) for key in keys})

    def refuse(self, message: str) -> None:
        self._print(ok=False, error=message)

    def progress(self, done: int, total: int) -> None:
        """A program gets only the result."""

    def notify(self, message: str) -> None:
        print(json.dumps(message)[1:-1], file=sys.stderr, flush=True)

    def _print(self, **fields: Any) -> None:
        print(json.dumps(fields), flush=True)


class TextScreen:
    def __init__(self, color: bool) -> None:
        from keeper.terminal.render import Renderer

        codecs.register_error("keeper", _stand_in)
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=_encoding_for(stream), errors="keeper")
        self.color = color
        self.at_prompt = False
        """There, the question is the prompt itself."""
        self._out = Renderer(sys.stdout, color)
        self._err = Renderer(sys.stderr, color)

    def print(self, blocks: Iterable[Block]) -> None:
        self._out.print(blocks)

    def show(self, result: FullResult) -> None:
        blocks = [*result.view, *(Text(Styled(text, "notice")) for text in result.warnings)]
        if result.question and not self.at_prompt:
            blocks.append(
                Text(Styled(asked(result.question.text, result.question.choices), "notice"))
            )
        self.print(blocks)

    def refuse(self, message: str) -> None:
        self._err.print_line(Styled(message, "bad"))

    def progress(self, done: int, total: int) -> None:
        self._err.progress(done, total)

    def notify(self, message: str) -> None:
        self._err.print_line(Styled(message, "dim"))


def _encoding_for(stream: io.TextIOWrapper) -> str:
    """Windows would write a file or a pipe in its legacy code page, which lacks most letters."""
    if os.name == "nt" and not stream.isatty() and not os.environ.get("PYTHONIOENCODING"):
        return "utf-8"
    return stream.encoding


def asked(text: str, offered: Sequence[str]) -> str:
    choices = list(offered)
    if choices == ["yes", "no"]:
        choices = ["y", "n"]
    elif len(choices) > 2 and all(choice.isdigit() for choice in choices):
        choices = [f"{choices[0]}-{choices[-1]}"]
    return f"{text} [{'/'.join(choices)}]" if choices else text


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """What to print for characters that the terminal's encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    plain = "".join(
        _STAND_INS.get(c) or (fold(c).upper() if c.isupper() else fold(c)) for c in missing
    )
    return plain.encode("ascii", "replace").decode(), error.end


class Player:
    def __init__(self, runner: Runner, screen: Screen) -> None:
        self.runner = runner
        self.screen = screen
        self.waiting = False
        runner.progress = screen.progress
        runner.workspace.on_wait = screen.notify

    def send(self, line: str, where: str = "") -> bool:
        """Whether the line was accepted."""
        try:
            result = self.runner.run(line)
        except KeeperError as error:
            self.screen.refuse(f"{where}{error}")
            return False
        except Exception:
            self.screen.refuse(f"{where}{report_bug(line)}{keep_refused(line)}")
            return False
        self.waiting = result.question is not None
        self.screen.show(result)
        return True
