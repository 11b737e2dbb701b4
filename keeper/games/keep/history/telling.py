"""A fight in a sentence or two, for the exports."""

from collections.abc import Iterable, Iterator, Sequence

from keeper.engine.english import capitalized, counted, listed
from keeper.engine.facts import Event, Payload
from keeper.games.keep.rules import facts

_ENDINGS = {"won": "beats", "lost": "falls to", "fled": "flees from", "routed": "routs"}
_ENDINGS |= {"parley": "comes to terms with"}
_DEEDS: dict[str, type[Payload]] = {"cast": facts.Cast, "item": facts.ItemMoved, "loot": facts.Loot}
_GRAVE = ("paralyzed", "stone", "poisoned", "drained", "charmed")
_MOST_DEEDS = 3


def fight_in_a_sentence(episode: Sequence[Event]) -> str:
    last = episode[-1]
    if last.kind != "fight_end":
        text = f"The party faces {_foes(episode[0])}, and the fight is still on"
    else:
        outcome, rounds = last.data["outcome"], last.data["rounds"]
        how = "in" if outcome == "won" else "after" if outcome in _ENDINGS else "for"
        text = f"The party {_ENDINGS.get(outcome, 'faces')} {_foes(last)}"
        text += f" {how} {counted(rounds, 'round')}" if rounds else ""
        text += "" if outcome in (*_ENDINGS, "ended") else f" ({outcome})"
    moments = "; ".join(_moments(episode))
    partings = (event.text for event in episode if event.kind == "leave")
    return " ".join([f"{text}.", *([f"{capitalized(moments)}."] if moments else []), *partings])


def _foes(event: Event) -> str:
    """One with a name of its own takes no article."""
    species = event.data.get("foe_names")

    def told(name: str) -> str:
        if name[:1].isdigit():
            return name.lower() if name.split(" ", 1)[-1][1:].islower() else name
        if species is not None and name not in species:
            return name
        return f"the {name.lower() if name[1:].islower() else name}"

    return listed(map(told, (event.foe or "").split(", ")))


def _moments(episode: Sequence[Event]) -> Iterator[str]:
    deeds = (_DEEDS[e.kind].model_validate(e.data).retold(e) for e in episode if e.kind in _DEEDS)
    yield from list(dict.fromkeys(filter(None, deeds)))[:_MOST_DEEDS]
    gone = {event.who for event in episode if event.kind == "leave"}
    marks = [e for e in episode if e.kind == "condition" and e.who and e.data["change"] > 0]
    for name in _GRAVE:
        if marked := _names(event for event in marks if event.data["condition"] == name):
            state = "turned to stone" if name == "stone" else name
            yield f"{listed(marked)} {'are' if marked[1:] else 'is'} {state}"
    wounds = [event for event in episode if event.kind == "wound" and event.who not in gone]
    if down := _names(event for event in wounds if not event.data["hp"]):
        yield f"{listed(down)} {'go' if down[1:] else 'goes'} down"
    elif hurt := _names(wounds):
        yield f"{listed(hurt)} {'are' if hurt[1:] else 'is'} hurt"
    if spared := _names(e for e in episode if e.kind == "luck" and e.data["spent"] and e.who):
        yield f"Luck spares {listed(spared)}"
    endings = [event for event in episode if event.kind in ("attack", "harm", "rout")]
    if endings and episode[-1].data.get("outcome") == "won":
        if endings[-1].kind == "rout":
            yield "the last of them run"
        elif endings[-1].kind == "attack" and not endings[-1].data["left"]:
            yield f"{endings[-1].who} strikes the last blow"


def _names(events: Iterable[Event]) -> list[str]:
    return list(dict.fromkeys(event.who or "" for event in events))
