"""The `keeper` command. It imports little, so that `--help` and `--version` answer at once."""

import atexit
import errno
import gc
import os
import sys

from keeper import __version__
from keeper.terminal.options import BAD_OPTIONS, DONE, INTERRUPTED, REFUSED, BadOptions, Options

HELP = """\
usage: keeper [OPTIONS] [COMMAND ...]

A companion and logbook for solo fantasy campaigns.

  keeper                 play at the prompt
  keeper web             play in a browser; add lan for a phone, or port=N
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


def _is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)


_MADE_BY_LOADING_A_GAME = 200_000
"""Objects, roughly. The collector waits for that many."""


def main(arguments: list[str] | None = None) -> int:
    try:
        options = Options(sys.argv[1:] if arguments is None else arguments)
        if options.flags & {"--help", "-h", "--version"} or options.command == ["web", "--help"]:
            print(f"keeper {__version__}" if "--version" in options.flags else HELP.rstrip())
            sys.stdout.flush()
            return DONE
        # What is imported lives to the end, so looking through it for garbage only slows the start.
        gc.disable()
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # it would search every package
        from keeper.terminal.modes import start

        gc.freeze()
        gc.set_threshold(_MADE_BY_LOADING_A_GAME)
        gc.enable()
        atexit.register(gc.freeze)
        return start(options)
    except BadOptions as error:
        print(f"keeper: {error} See: keeper --help", file=sys.stderr)
        return BAD_OPTIONS
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # Python would complain again when it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return REFUSED
