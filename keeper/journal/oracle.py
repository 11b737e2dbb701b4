"""Answers, for when there is no game master to ask."""

import re
from typing import Annotated

from keeper.engine.commands import Reply, command
from keeper.engine.content import words
from keeper.engine.english import capitalized, sentence
from keeper.engine.errors import KeeperError
from keeper.engine.params import Prose
from keeper.engine.view import Styled, Text
from keeper.gamekit.context import AnyContext
from keeper.journal import facts, trackers
from keeper.journal.random_tables import tables_of

_GRADES = words("journal", "oracle")["grades"]
_USAGE = "[very likely|likely|unlikely|very unlikely] QUESTION"
_GRADE_OF = {word: grade for grade, words in _GRADES.items() for word in words}
_ANY = "|".join(_GRADE_OF)
_NOT_A_GRADE = r"even (?:now|so|if|though|then|after|with|when)\b|sure enough"
_GRADE = re.compile(rf"^(?!{_NOT_A_GRADE})({_ANY})(?::?\s+|$)|\s*\(({_ANY})\)$", re.I)


@command(
    "ask",
    aliases=["?"],
    examples=["ask Is the door locked?", "? unlikely Does the ogre speak our tongue?"],
)
def ask(
    context: AnyContext,
    text: Annotated[str, Prose(tuple(_GRADES), usage=_USAGE, what="a question")],
) -> Reply:
    """Put a yes-or-no question to the oracle.

    One d6 gives the answer: yes on 4 or more at even odds, and one step easier or harder for each
    grade. A second adds "but" on a 1 and "and" on a 6. Some doubles bring a twist.
    """
    found = _GRADE.search(text)
    grade = _GRADE_OF[(found[1] or found[2]).lower()] if found else "even"
    if not (question := _GRADE.sub("", text, count=1)).strip():
        raise KeeperError("Give a question, as in: ask Is it locked?")
    if question.lower().startswith(("around", "about", "for ")):
        context.warn("The oracle took that as a yes-or-no question. For gossip, try: table rumors")
    oracle = context.rules.oracle
    needed = getattr(oracle, grade.replace(" ", "_"))
    first, second = context.roll(6, "oracle"), context.roll(6, "and or but")
    rider = "but" if second <= oracle.but_on else "and" if second >= oracle.and_on else ""
    answer = "yes" if first >= needed else "no"
    if rider:
        answer += f", {rider}"
    shown = capitalized(answer) + ("…" if rider else ".")
    working = f"  ({grade}: {first} vs {needed}, then {second})"
    view = [Text([Styled(shown, "good" if first >= needed else "bad"), Styled(working, "dim")])]
    text = f"{sentence(question)} {shown}"
    context.record(facts.Oracle(prose=question, grade=grade, answer=answer), text, view=view)
    twist = _twist(context) if first == second and first in oracle.twist_on else None
    return Reply({"answer": answer, "yes": first >= needed, "likelihood": grade, "twist": twist})


def _twist(context: AnyContext) -> str:
    """Roll a twist, about something that is open in this campaign if anything is."""
    tables = tables_of(context)
    known = {
        kind: names for kind in trackers.TWISTED if (names := trackers.open_names(context, kind))
    }
    if known:
        kind = context.pick(list(known))
        name, text = context.pick(known[kind]), tables.text(f"Twist: {kind}")
        text = text.replace("{}", name) if "{}" in text else f"{text} ({name})"
    else:
        text = tables.text("Twist")
    context.record(facts.Twist(), f"A twist. {sentence(text)}", style="notice")
    return text


@command("spark", examples=["spark"])
def spark(context: AnyContext) -> Reply:
    """Roll a few words, to get you going when yes or no is not the question."""
    text = tables_of(context).text("Spark")
    context.record(facts.TableRolled(table="Spark", result=text), f"Spark: {text}")
    return Reply({"text": text})
