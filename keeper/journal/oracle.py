"""Answers, for when there is no game master to ask."""

import re

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.phrases import capitalized, sentence
from keeper.engine.view import Styled, Text
from keeper.journal import things
from keeper.journal.desk import AnyDesk
from keeper.journal.random_tables import library_of

_GRADES = {
    "very likely": ("very likely", "very-likely", "certain", "sure"),
    "likely": ("likely",),
    "even": ("even", "50/50"),
    "unlikely": ("unlikely",),
    "very unlikely": ("very unlikely", "very-unlikely", "impossible", "remote"),
}
_GRADE_OF = {word: grade for grade, words in _GRADES.items() for word in words}
_ANY = "|".join(_GRADE_OF)
_NOT_A_GRADE = r"even (?:now|so|if|though|then|after|with|when)\b|sure enough"
_GRADE = re.compile(rf"^(?!{_NOT_A_GRADE})({_ANY})(?::?\s+|$)|\s*\(({_ANY})\)$", re.I)


@command(
    "ask",
    "[very likely|likely|unlikely|very unlikely] QUESTION",
    takes="text",
    aliases=["?"],
    complete=tuple(_GRADES),
    examples=["ask Is the door locked?", "? unlikely Does the ogre speak our tongue?"],
)
def ask(desk: AnyDesk, args: Args) -> Reply:
    """Put a yes-or-no question to the oracle.

    One d6 gives the answer: yes on 4 or more at even odds, and one step easier or harder for each
    grade. A second adds "but" on a 1 and "and" on a 6. Some doubles bring a twist.
    """
    found = _GRADE.search(args.text)
    grade = _GRADE_OF[(found[1] or found[2]).lower()] if found else "even"
    question = Args(text=_GRADE.sub("", args.text, count=1)).need("a question", "ask Is it locked?")
    oracle = desk.rules.oracle
    needed = getattr(oracle, grade.replace(" ", "_"))
    first, second = desk.roll(6, "oracle"), desk.roll(6, "and or but")
    rider = "but" if second <= oracle.but_on else "and" if second >= oracle.and_on else ""
    answer = ("yes" if first >= needed else "no") + f", {rider}" * bool(rider)
    shown = capitalized(answer) + ("…" if rider else ".")
    working = f"  ({grade}: {first} vs {needed}, then {second})"
    view = [Text([Styled(shown, "good" if first >= needed else "bad"), Styled(working, "dim")])]
    text = f"{sentence(question)} {shown}"
    desk.record("oracle", text, view=view, prose=question, grade=grade, answer=answer)
    twist = _twist(desk) if first == second and first in oracle.twist_on else None
    return Reply({"answer": answer, "yes": first >= needed, "likelihood": grade, "twist": twist})


def _twist(desk: AnyDesk) -> str:
    """About something that is open in this campaign, if anything is."""
    library = library_of(desk)
    known = {kind: names for kind in things.TWISTED if (names := things.open_names(desk, kind))}
    if known:
        kind = desk.pick(list(known))
        name, text = desk.pick(known[kind]), library.text(f"Twist: {kind}")
        text = text.replace("{}", name) if "{}" in text else f"{text} ({name})"
    else:
        text = library.text("Twist")
    desk.record("twist", f"A twist. {sentence(text)}", style="luck")
    return text


@command("spark", examples=["spark"])
def spark(desk: AnyDesk, args: Args) -> Reply:
    """Roll a few words, to get you going when yes or no is not the question."""
    text = library_of(desk).text("Spark")
    desk.record("table", f"Spark: {text}", table="Spark")
    return Reply({"text": text})
