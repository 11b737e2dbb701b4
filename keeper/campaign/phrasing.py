"""What a refused line may have meant. A line that works as typed never comes here."""

import re

from keeper.campaign.transaction import Transaction
from keeper.engine.commands import Registry
from keeper.engine.errors import Damaged, KeeperError, TooNew
from keeper.engine.takes import TAKES
from keeper.gamekit import phrasebook

_ANSWER = re.compile(r"y|yes|n|no|[0-9][0-9, ]*", re.I)
_LONGEST = 300


def looks_like_an_answer(line: str) -> bool:
    return _ANSWER.fullmatch(line) is not None


def meant(transaction: Transaction, registry: Registry, line: str, refusal: KeeperError) -> str:
    """The command to run instead. If there is none, it raises the best refusal that it can."""
    if isinstance(refusal, Damaged | TooNew):
        raise refusal
    context = transaction.look()
    if looks_like_an_answer(line) and (context.question or _just_answered(transaction)):
        raise refusal
    is_prose = phrasebook.is_a_sentence(line)
    if len(line) <= _LONGEST and (
        found := phrasebook.understood(context, registry, line, is_prose)
    ):
        return found
    if is_prose and not context.question:
        raise KeeperError(f"{refusal} To make it a note, put > in front.")
    raise refusal


def _just_answered(transaction: Transaction) -> bool:
    """Then a spare `n` is one key too many, and no direction."""
    take = transaction.note_on(TAKES, transaction.history.newest().id)
    return take is not None and any(each.source == "asked" for each in take.given)
