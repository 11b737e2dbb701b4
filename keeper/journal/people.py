"""People: how one is introduced, where they were met, and what became of them."""

import json
import re
from typing import Annotated

from keeper.engine.commands import Reply, command
from keeper.engine.english import capitalized, sentence
from keeper.engine.facts import Event
from keeper.engine.grammar import is_link
from keeper.engine.names import key_of, tidy
from keeper.engine.params import Prose
from keeper.engine.view import Block, aside
from keeper.engine.words import unquoted
from keeper.gamekit.context import AnyContext
from keeper.journal import places, trackers
from keeper.journal.trackers import COLLECTIONS, Tracker

_APART = re.compile(r":\s+|\s+[-–—]\s+|\s+about=")
_DESCRIBED = re.compile(r",\s+|\s+(?=\(.*\)$)|\s+is\s+|\s+(?=(?:who|an?|(?:at |from )?the) [a-z])")
_CALLED = re.compile(r"((?i:an?|the) [a-z -]{1,60}?),? (?:named|called) (\S.*)")
_QUOTED_NAME = re.compile(r'["“]([^"”]+)["”][,:]?\s*(.*)', re.S)
_THE = re.compile(r"(?i)^the\s+")
_NAMED = "IN (SELECT value FROM json_each(:names))"
_MOST_TOLD = 3


def introduced(text: str) -> tuple[str, str]:
    """Part a name from what is said of them: `Crane, a jovial priest`. Erik the Red stays whole."""
    if found := _QUOTED_NAME.fullmatch(text):
        return found[1], unquoted(found[2].lstrip("-–— ").removeprefix("about="))
    if found := _CALLED.fullmatch(text):
        name, more = introduced(found[2])
        return name, ", ".join(filter(None, (found[1], more)))
    name, *about = _APART.split(text, maxsplit=1)
    for found in () if about else _DESCRIBED.finditer(text[:200]):
        before = text[: found.start()]
        if before.split() and not is_link(before.split()[-1]) and not before.endswith(" of"):
            name, about = before, [text[found.end() :]]
            break
    said = "".join(about).strip()
    return unquoted(name.strip()), unquoted(said[1:-1] if said[:1] + said[-1:] == "()" else said)


def _names(context: AnyContext) -> list[str]:
    return trackers.names_of("npc", context)


@command("npc meet", examples=["npc meet Hobb the innkeeper"])
def meet(
    context: AnyContext, typed: Annotated[str, Prose(_names, usage="NAME[: TEXT]", what="a name")]
) -> Reply:
    """Log a meeting with someone, here. If they are new, keeper keeps track of them from now on."""
    words = typed.split()
    at = next((n for n, word in enumerate(words) if n and is_link(word)), len(words))
    name, about = introduced(" ".join(words[:at]))
    is_a_title = _THE.match(name) is not None
    name = tidy(_THE.sub("", name), "NPC's name")
    about = " ".join([*filter(None, [about]), *words[at:]])
    known = [each for each in _names(context) if f" {key_of(name)} " in f" {key_of(each)} "]
    found = context.documents.get(COLLECTIONS["npc"], known[0] if len(known) == 1 else name)
    tracker = found or Tracker(name=capitalized(name))
    if about and key_of(about) not in key_of(tracker.about):
        tracker.about = (
            f"{sentence(tracker.about)} {capitalized(about)}" if tracker.about else about
        )
    tracker.open = True
    return trackers.save(context, "npc", tracker, "met", about, is_a_title)


def history_of(context: AnyContext, name: str) -> Reply:
    """Tell where someone was first and last met, and what became of them."""
    names, entries = [name], list[Event]()
    for event in reversed(list(context.logbook.events("kind = 'npc'"))):
        if event.data["name"] == names[-1]:
            entries.insert(0, event)
            names += filter(None, [event.data.get("was")])
    if not entries:
        return Reply()
    home = context.game.teller.home[1]
    at_home = set(places.facts_at_home(context, home))
    first, *later = (each._replace(place=home) if each.id in at_home else each for each in entries)
    meetings = [event for event in later if event.data.get("how") == "met"]
    lines = [f"First met {_where(first)}.", *(f"Last met {_where(e)}." for e in meetings[-1:])]
    closings = [e for e in later[-1:] if not e.data["open"]]
    fates = sorted([*_deeds(context, names), *closings])[-_MOST_TOLD:]
    lines += (f"{sentence(event.text)} ({capitalized(_where(event))})" for event in fates)
    view: list[Block] = [aside(line, 2) for line in lines]
    fate = fates[-1].text if fates else None
    return Reply({"place": first.place, "session": first.session, "fate": fate}, view)


def _deeds(context: AnyContext, names: list[str]) -> list[Event]:
    """Find where someone joined or left the party, or was fought."""
    kinds = json.dumps(list(context.game.teller.fates))
    events = context.logbook.events(f"kind {_NAMED}", names=kinds)
    return [e for e in events if any(_is_of(name, e.who or e.foe or "") for name in names)]


def _is_of(name: str, others: str) -> bool:
    return f" {key_of(name)} " in f" {key_of(others)} "


def _where(event: Event) -> str:
    parts = event.place and f"at {event.place}", event.session and f"in session {event.session}"
    return ", ".join(part for part in parts if part) or f"on {event.date}"
