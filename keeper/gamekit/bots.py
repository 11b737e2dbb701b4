"""Commands that ask the bot: what can be done, what it would do, and how that tends to end."""

from collections.abc import Mapping, Sequence
from textwrap import wrap

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.phrases import capitalized, percent
from keeper.engine.trials import Outcome, Progress, interval
from keeper.engine.view import Block, Line, Styled, Table, Text, aside
from keeper.gamekit import one_screen
from keeper.gamekit.context import AnyContext
from keeper.gamekit.game import Move
from keeper.gamekit.simulating import played
from keeper.store.logbook import Row

_MOST_GAMES = 1_000_000
_MOST_ROWS, _ROWS_KEPT = 20, 8
"""A list of moves that would scroll keeps its first rows, and the others share lines."""


@command("moves", role="read")
def moves(context: AnyContext, args: Args) -> Reply:
    """List the commands that would move the game on."""
    if context.question:
        legal = [Move(choice) for choice in context.question.choices] or [Move("1")]
    else:
        legal = context.game.moves(context)
    numbered = context.game.takes_numbers(context) and not context.question
    cells = [
        (number if numbered else None, Styled(move.label or move.command, "command"), move.about)
        for number, move in enumerate(legal, 1)
        if not move.repeats
    ]
    view: list[Block] = [Table((), cells)]
    if not cells:
        view = [aside(context.game.next_step(context.state) or "No moves.")]
    elif _rows_for(legal) > _MOST_ROWS and not numbered:
        rest = ", ".join(command.text for _, command, _ in cells[_ROWS_KEPT:])
        view = [Table((), cells[:_ROWS_KEPT]), Text(["Or: ", Styled(rest, "command")], hang=4)]
    return Reply({"rows": list(map(_data, legal))}, view)


def _rows_for(legal: Sequence[Move]) -> int:
    shown = [move for move in legal if not move.repeats]
    room = max(1, one_screen.WIDTH - 2 - max(len(move.command) for move in shown))
    return sum(len(wrap(move.about, room)) or 1 for move in shown)


def _data(move: Move) -> Row:
    return {"command": move.command, "about": move.about, "label": move.label}


@command("hint", role="read")
def hint(context: AnyContext, args: Args) -> Reply:
    """Say what the bot would do now."""
    if context.question and context.question.for_die:
        raise KeeperError("There is nothing to choose: keeper is waiting for your die.")
    if (move := context.game.hint(context)) is None:
        raise KeeperError(
            f"There is no move to make. {context.game.next_step(context.state)}".strip()
        )
    line: Line = [Styled(move.command, "command"), Styled(f"  {move.about}", "dim")]
    return Reply(_data(move), [Text(line, hang=2)])


@command("auto", "[turns=N]", shows_board=True, options={"turns": ()})
def auto(context: AnyContext, args: Args) -> Reply | None:
    """Let the bot play, to the end of the fight or the run, or for N turns."""
    return context.game.auto(context, args)


@command(
    "simulate", "[games=N] [seed=N]", role="read", takes="words", options={"games": (), "seed": ()}
)
def simulate(context: AnyContext, args: Args) -> Reply:
    """Play out copies in memory, as auto would, and count the wins. Nothing is recorded."""
    games = args.number("games", 1, _MOST_GAMES) or context.game.trials_for(args)
    seed = f"simulate {args.get('seed') or context.seed}"
    trials = context.game.trials(context, args)

    def report(progress: Progress | None) -> Reply:
        outcomes = played(trials, games, seed, progress)
        rows = [{"name": t.label} | _summed(of) for t, of in zip(trials, outcomes, strict=True)]
        total = _summed([outcome for of in outcomes for outcome in of])
        return Reply(total | {"rows": rows}, _view(rows, outcomes[0][0].figures))

    return Reply(later=report)


def _summed(outcomes: Sequence[Outcome]) -> Row:
    games, results = len(outcomes), [outcome.result for outcome in outcomes]
    wins = results.count("won")
    counts = {"games": games, "wins": wins, "draws": results.count("draw")}
    means = {key: sum(o.figures[key] for o in outcomes) / games for key in outcomes[0].figures}
    rate = {"win": wins / games, "interval": list(interval(wins, games))}
    return counts | {"unfinished": results.count(None)} | rate | means


def _view(rows: list[Row], figures: Mapping[str, float]) -> list[Block]:
    counted = [key for key in ("draws", "unfinished") if any(row[key] for row in rows)]
    headers = ["", "Games", "Won", "95% interval", *counted, *figures]
    cells = [
        (
            *(row["name"], row["games"], percent(row["win"])),
            "{:.1%} to {:.1%}".format(*row["interval"]),
            *(row[key] for key in counted),
            *(
                percent(row[k]) if isinstance(v, bool) else f"{row[k]:,.1f}"
                for k, v in figures.items()
            ),
        )
        for row in rows
    ]
    return [Table([capitalized(title.replace("_", " ")) for title in headers], cells)]
