"""Commands that ask the bot: what can be done, what it would do, and how that tends to end."""

from collections.abc import Mapping, Sequence

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.game import Move
from keeper.engine.phrases import capitalized, percent
from keeper.engine.trials import Outcome, Progress, interval
from keeper.engine.view import Block, Line, Styled, Table, Text, aside
from keeper.journal.desk import AnyDesk
from keeper.journal.simulating import played
from keeper.store.logbook import Row

_MOST_GAMES = 1_000_000


@command("moves", role="read")
def moves(desk: AnyDesk, args: Args) -> Reply:
    """List the commands that would move the game on."""
    if desk.question:
        legal = [Move(choice) for choice in desk.question.choices] or [Move("1")]
    else:
        legal = desk.game.moves(desk)
    numbered = desk.game.numbered_moves and not desk.question
    cells = [
        (number if numbered else None, Styled(move.command, "command"), move.about)
        for number, move in enumerate(legal, 1)
    ]
    view = Table((), cells) if legal else aside(desk.game.next_step(desk.state) or "No moves.")
    return Reply({"rows": [move._asdict() for move in legal]}, [view])


@command("hint", role="read")
def hint(desk: AnyDesk, args: Args) -> Reply:
    """Say what the bot would do now."""
    if desk.question and desk.question.key.startswith("d") and desk.question.key[1].isdigit():
        raise KeeperError("There is nothing to choose: keeper is waiting for your die.")
    if (move := desk.game.hint(desk)) is None:
        raise KeeperError(f"There is no move to make. {desk.game.next_step(desk.state)}".strip())
    line: Line = [Styled(move.command, "command"), Styled(f"  {move.about}", "dim")]
    return Reply(move._asdict(), [Text(line, hang=2)])


@command("auto", "[turns=N]", options={"turns": ()})
def auto(desk: AnyDesk, args: Args) -> Reply | None:
    """Let the bot play, to the end of the fight or the run, or for N turns.

    In Keep it spends Luck only to keep someone standing, unless luck= or set luck says otherwise.
    """
    return desk.game.auto(desk, args)


@command(
    "simulate", "[games=N] [seed=N]", role="read", takes="words", options={"games": (), "seed": ()}
)
def simulate(desk: AnyDesk, args: Args) -> Reply:
    """Play out copies in memory, as auto would, and count the wins. Nothing is recorded.

    In Keep it plays the present fight, or one against the foes that you name. In the other games it
    takes the options of start.
    """
    games = args.number("games", 1, _MOST_GAMES) or desk.game.usual_trials
    seed = f"simulate {args.get('seed') or desk.seed}"
    trials = desk.game.trials(desk, args)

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
