"""The campaign in pictures."""

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.view import GAP, Bars, aside
from keeper.gamekit.context import AnyContext
from keeper.journal.sessions import chosen_session

_FACES = range(1, 7)
_ENOUGH = 30
"""Fewer rolls than this, five a face, are too few for a chi-squared test."""
_UNUSUAL = 11.07
"""Fair dice score more than this one time in twenty (five degrees of freedom)."""

_ROLLED = """
    SELECT typed, face, count(*) AS n FROM rolls
    WHERE sides = 6 AND (:session IS NULL OR session = :session) GROUP BY 1, 2
"""


@command(
    "stats",
    "[WHO] [session=N]",
    role="read",
    options={"session": ("last",)},
    complete=lambda context: context.game.players(context.state),
    examples=["stats"],
)
def stats(context: AnyContext, args: Args) -> Reply:
    """Draw the campaign: its ups and downs, everyone's record, and how fair the dice have been."""
    if args.text:
        session = chosen_session(context, args)
        return context.game.record_of(context, context.logbook, args.text, session)
    reply = pictured(context, chosen_session(context, args))
    reply.view = reply.view or [aside("There is nothing to draw yet.")]
    return reply


def pictured(context: AnyContext, session: int | None) -> Reply:
    reply = context.game.stats(context.logbook, session)
    rolled = {
        (r["typed"], r["face"]): r["n"] for r in context.logbook.rows(_ROLLED, session=session)
    }
    view, dice = list(reply.view), {}
    for typed, (key, title) in enumerate((("keeper", "Keeper's d6s"), ("own", "Your own d6s"))):
        dice[key] = counts = [rolled.get((typed, face), 0) for face in _FACES]
        if any(counts):
            named = {str(face): count for face, count in zip(_FACES, counts, strict=True)}
            view += GAP, Bars(title, named, sum(counts) / len(_FACES), _verdict(counts))
    return Reply(reply.data | {"dice": dice}, view[1:] if view[:1] == [GAP] else view)


def _verdict(counts: list[int]) -> str:
    rolls = sum(counts)
    fair = rolls / len(_FACES)
    mean = sum(face * count for face, count in zip(_FACES, counts, strict=True)) / rolls
    lopsided = sum((count - fair) ** 2 / fair for count in counts) > _UNUSUAL
    verdict = "Fair dice look this uneven under 1 time in 20" if lopsided else "That looks fair"
    return (
        f"{rolls:,} rolled, mean {mean:.2f}. {verdict if rolls >= _ENOUGH else 'Too few to judge'}."
    )
