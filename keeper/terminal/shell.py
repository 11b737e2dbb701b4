"""The `keeper` command. It imports little, so that `--help` and `--version` answer at once."""

import gc
import os
import sys

from keeper import __version__

HELP = """\
usage: keeper [OPTIONS] [COMMAND ...]

A companion and logbook for solo fantasy campaigns.

  keeper                 play at the prompt
  keeper demo            look around a sample campaign
  keeper new NAME        start a campaign; campaigns lists them, switch picks one
  keeper COMMAND ...     run one command of the prompt, such as: keeper status
  keeper run FILE        run a script; lines on standard input work too
  keeper help [COMMAND]  list the commands, or explain one

Options, which come before the command:
  -c, --campaign NAME|PATH  use this campaign (or set KEEPER_CAMPAIGN)
  --json                    print one JSON object for each line run
  --keep-going              go on with a script after a refusal
  --no-color                plain text (or set NO_COLOR)
  --version, --help

Campaigns are kept in your data folder, or in KEEPER_HOME.
Exit codes: 0 done, 1 refused, 2 bad options, 3 waiting for an answer.
"""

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


def main(arguments: list[str] | None = None) -> int:
    try:
        options = Options(sys.argv[1:] if arguments is None else arguments)
        if options.flags & {"--help", "-h", "--version"}:
            print(f"keeper {__version__}" if "--version" in options.flags else HELP.rstrip())
            sys.stdout.flush()
            return DONE
        # What is imported lives to the end, so looking through it for garbage only slows the start.
        gc.disable()
        from keeper.terminal.modes import start

        gc.freeze()
        gc.enable()
        return start(options)
    except BadOptions as error:
        print(f"keeper: {error} See: keeper --help", file=sys.stderr)
        return BAD_OPTIONS
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python would complain again when it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return REFUSED
