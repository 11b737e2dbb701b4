"""The campaign in pictures."""

from typing import Annotated

from keeper.engine.commands import Reply, command
from keeper.engine.params import Param
from keeper.engine.view import GAP, Bars, aside
from keeper.gamekit.context import AnyContext
from keeper.journal.sessions import InSession

_FACES = range(1, 7)
_ENOUGH = 30
"""Fewer rolls than this, five a face, are too few for a chi-squared test."""
_UNUSUAL = 11.07
"""Fair dice score more than this one time in twenty (five degrees of freedom)."""

_ROLLED = """
    SELECT typed, face, count(*) AS n FROM rolls
    WHERE sides = 6 AND (:session IS NULL OR session = :session) GROUP BY 1, 2
"""


@command("stats", role="read", examples=["stats"])
def stats(
    context: AnyContext,
    who: Annotated[str, Param("character", lambda c: c.game.players(c.state))] = "",
    *,
    session: InSession = None,
) -> Reply:
    """Draw the campaign: its ups and downs, everyone's record, and how fair the dice have been."""
    if who:
        return context.game.teller.record_of(context, context.logbook, who, session)
    reply = pictured(context, session)
    reply.view = reply.view or [aside("There is nothing to draw yet.")]
    return reply


def pictured(context: AnyContext, session: int | None) -> Reply:
    reply = context.game.teller.stats(context.logbook, session)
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
