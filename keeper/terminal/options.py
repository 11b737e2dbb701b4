"""The options of the `keeper` command, and its exit codes."""

import os
from collections.abc import Sequence

DONE, REFUSED, BAD_OPTIONS, WAITING = range(4)
INTERRUPTED = 130


class BadOptions(Exception):
    pass


class Options:
    # argparse is not used: with what it imports, it alone would exceed the time allowed for --help.
    def __init__(self, arguments: list[str]) -> None:
        self.campaign = os.environ.get("KEEPER_CAMPAIGN") or None
        self.flags: set[str] = set()
        self.command = list(arguments)
        while self.command and self.command[0].startswith("-"):
            option = self.command.pop(0)
            name, equals, value = option.partition("=")
            if name in ("-c", "--campaign"):
                self.campaign = value if equals else self.command.pop(0) if self.command else ""
                if not self.campaign:
                    raise BadOptions(f"{name} needs the name or path of a campaign.")
            elif option in ("--json", "--keep-going", "--no-color", "--version", "--help", "-h"):
                self.flags.add(option)
            elif option == "--":
                break
            else:
                raise BadOptions(f"There is no option {option!r}.")


class WebOptions:
    """What follows `keeper web`."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self.port, self.lan = 8642, False
        for argument in arguments:
            name, _, value = argument.lower().partition("=")
            if argument.lower() == "lan":
                self.lan = True
            elif name != "port":
                raise BadOptions(f"web takes port=N and lan, not {argument!r}.")
            elif value.isdecimal() and len(value) <= 5 and int(value) <= 65535:
                self.port = int(value)
            else:
                raise BadOptions("port= takes 1 to 65535, or 0 for any free port.")
