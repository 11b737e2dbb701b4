"""The ways to run keeper: one command, a script, the prompt, or a page in a browser."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing

from keeper.campaign import catalog
from keeper.campaign.runner import Runner
from keeper.engine.errors import KeeperError
from keeper.engine.words import from_shell
from keeper.terminal import script
from keeper.terminal.options import DONE, REFUSED, WAITING, BadOptions, Options, WebOptions
from keeper.terminal.screen import JsonScreen, Player, Screen, TextScreen

_FLAGS = ("--json", "--keep-going", "--no-color", "--campaign", "-c")
_DEMO = (
    "This is a scratch copy, so do what you like. Try stats, fights 3, luck by=foe, search bell, "
    "fight ogre, or export html demo.html."
)


def start(options: Options) -> int:
    color = "--no-color" not in options.flags and not os.environ.get("NO_COLOR")
    screen: Screen = JsonScreen() if "--json" in options.flags else TextScreen(color)
    verb, *rest = options.command or [""]
    keep_going = "--keep-going" in options.flags
    with closing(Runner(options.campaign)) as runner, ExitStack() as scratch:
        player = Player(runner, screen)
        try:
            if verb.lower() == "demo":
                from keeper.campaign.demo import demo

                scratch.enter_context(demo(runner))
                return _one(player, rest) if rest else _sit_down(player, keep_going, _DEMO)
            if verb.lower() == "run":
                if len(rest) != 1:
                    raise BadOptions("run takes one file, and options come before it.")
                return _script(player, script.lines_of(rest[0]), keep_going)
            if options.command:
                return _one(player, options.command)
            return _sit_down(player, keep_going)
        except KeeperError as error:
            screen.refuse(str(error))
            return REFUSED


def _one(player: Player, arguments: Sequence[str]) -> int:
    if arguments[0].lower() == "web":
        return _serve(player.runner, WebOptions(arguments[1:]))
    return _exit_code(player, player.send(_line(player.runner, arguments)))


def _serve(runner: Runner, options: WebOptions) -> int:
    from keeper.web.server import serve

    serve(runner, options.port, options.lan)
    return DONE


def _sit_down(player: Player, keep_going: bool, scratch: str = "") -> int:
    if not isinstance(player.screen, TextScreen) or not (sys.stdin and sys.stdin.isatty()):
        return _script(player, script.lines_of("-"), keep_going)
    from keeper.terminal.prompt import converse

    converse(player, player.screen, scratch)
    return DONE


def _line(runner: Runner, arguments: Sequence[str]) -> str:
    """Each argument is one word, but text is joined as it is."""
    joined = " ".join(arguments)
    if arguments[1:] in (["--help"], ["-h"]):
        return f"help {arguments[0]}"
    found = catalog.AT_HOME.lookup(joined) or catalog.AT_A_GLANCE.lookup(joined)
    found = found or runner.workspace.registry.lookup(joined)
    if found and found.command.takes == "raw":
        return joined
    if late := [argument for argument in arguments if argument in _FLAGS]:
        raise BadOptions(f"{late[0]} must come before the command.")
    if found and found.command.takes == "text":
        keys = tuple(f"{key}=" for key in (*found.command.options, "dice"))
        return " ".join(from_shell(a) if a.lower().startswith(keys) else a for a in arguments)
    return " ".join([arguments[0], *map(from_shell, arguments[1:])])


def _script(player: Player, lines: Iterable[str], keep_going: bool) -> int:
    accepted = True
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.lstrip().startswith("#"):
            accepted &= player.send(line, f"Line {number}: ")
        if player.runner.workspace.finished or not (accepted or keep_going):
            break
    return _exit_code(player, accepted)


def _exit_code(player: Player, accepted: bool) -> int:
    return REFUSED if not accepted else WAITING if player.waiting else DONE
