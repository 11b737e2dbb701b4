"""Rumors from a book or a table. They are numbered as they are heard, and settled by hand."""

from keeper.engine.documents import Collection, Document, Documents
from keeper.engine.english import sentence
from keeper.engine.errors import KeeperError
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules import facts, ledger


class Hearsay(Document):
    number: int
    text: str
    true: bool | None = None
    is_quoted: bool = False  # Whether it is a module's prose, which no fact may hold.


RUMORS = Collection("rumor", Hearsay)


def heard(documents: Documents) -> list[Hearsay]:
    return sorted(documents.all(RUMORS), key=lambda rumor: rumor.number)


def remember(play: KeepPlay, text: str, is_quoted: bool = False) -> Hearsay:
    """Add a rumor to the list, unless it is there. The caller records the hearing of it."""
    known = heard(play.documents)
    rumor = next((each for each in known if each.text == text), None)
    if rumor is None:
        rumor = Hearsay(number=len(known) + 1, text=text, is_quoted=is_quoted)
        play.documents.put(RUMORS, str(rumor.number), rumor)
    return rumor


def hear(play: KeepPlay, text: str, is_quoted: bool = False) -> Hearsay:
    rumor = remember(play, text, is_quoted)
    _say(play, rumor, facts.Rumored(number=rumor.number, rumor=text), f"Rumor {rumor.number}", text)
    return rumor


def _say(play: KeepPlay, rumor: Hearsay, fact: facts.Rumored, head: str, text: str) -> None:
    if rumor.is_quoted:
        fact.rumor = ""
        ledger.say(
            play, fact, f"{head}, from the book.", view=[ledger.line(play, f"{head}: {text}")]
        )
    else:
        ledger.say(play, fact, f"{head}: {text}")


def settle(play: KeepPlay, number: int, true: bool) -> Hearsay:
    if (rumor := play.documents.get(RUMORS, str(number))) is None:
        raise KeeperError(f"There is no rumor {number}. List them with: rumors")
    rumor.true = true
    play.documents.put(RUMORS, str(number), rumor)
    fact = facts.Rumored(number=number, rumor=rumor.text, true=true)
    head = f"Rumor {number} is {'true' if true else 'false'}"
    _say(play, rumor, fact, head, sentence(rumor.text))
    return rumor
