"""An evening, or a fight, in a few sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from keeper.engine.english import capitalized, counted, listed, so_many
from keeper.engine.facts import Event, Payload
from keeper.games.keep.model.state import State
from keeper.games.keep.rules import facts
from keeper.games.keep.rules.effects import pack
from keeper.games.keep.rules.party.roster import described
from keeper.store.logbook import Logbook

TALLIES = {
    "fights": "SELECT session, count(*) AS n FROM fights GROUP BY 1",
    "hp_lost": "SELECT session, sum(hp_lost) AS n FROM wounds GROUP BY 1",
    "luck_spent": "SELECT session, sum(spent) AS n FROM luck GROUP BY 1",
}
_TOTALS = """SELECT
    (SELECT total(spent) FROM luck WHERE session = :n) AS spent,
    (SELECT total(gained) FROM luck WHERE session = :n AND NOT correction) AS gained,
    (SELECT total(hp_lost) FROM wounds WHERE session = :n) AS lost,
    (SELECT total(json_extract(data, '$.change')) FROM log WHERE kind = 'gold' AND session = :n)
        AS gold
"""
_RECAPPED = ("fight_end", "mission_end", "level", "leave", "gold", "place", "room", "area")
_IN_A_WORLD = ("journey", "days", "news")
_VERBS = {"won": "beat", "lost": "lost to", "fled": "fled from", "": "met"}
_MOST_NAMED = 3
_NEWS = "SELECT text FROM log WHERE kind IN ('mission_end', 'level', 'leave') AND session = :n"
_ENDINGS = {"won": "beats", "lost": "falls to", "fled": "flees from", "routed": "routs"}
_ENDINGS |= {"parley": "comes to terms with", "surrendered": "takes the surrender of"}
_DEEDS: dict[str, type[Payload]] = {"cast": facts.Cast, "item": facts.ItemMoved, "loot": facts.Loot}
_GRAVE = ("paralyzed", "stone", "poisoned", "drained", "charmed")
_MOST_DEEDS = 3


def of_session(logbook: Logbook, number: int) -> list[str]:
    lines = []
    if fights := logbook.rows("SELECT * FROM fights WHERE session = :n ORDER BY id", n=number):
        outcomes = Counter(fight["outcome"] for fight in fights)
        tally = listed(f"{count} {outcome}" for outcome, count in outcomes.items())
        lines.append(f"{counted(len(fights), 'fight')}: {tally}.")
        worst = max(fights, key=lambda fight: fight["hp_lost"] + fight["luck_spent"])
        if fights[1:] and worst["hp_lost"] + worst["luck_spent"]:
            lines.append(f"The costliest was fight {worst['id']}, against {worst['foes']}.")
    totals = {key: int(value) for key, value in logbook.rows(_TOTALS, n=number)[0].items()}
    if totals["spent"] or totals["gained"] or totals["lost"]:
        lines.append("{lost} hp lost, {spent} Luck spent and {gained} gained.".format(**totals))
    if totals["gold"]:
        lines.append(f"{totals['gold']:+,} gold.")
    return lines + [row["text"] for row in logbook.rows(f"{_NEWS} ORDER BY id", n=number)]


def recap(logbook: Logbook, number: int) -> list[str]:
    """Tell where they went, whom they fought, and what came of it."""
    events = logbook.of_session(number, *_RECAPPED, *_IN_A_WORLD)
    lines = []
    visited = (event.place.partition(", ")[0] for event in events if event.place)
    if places := list(dict.fromkeys(visited)):
        named = (re.sub("^The ", "the ", place) for place in places)
        lines.append(f"You were at {listed(named, most=_MOST_NAMED)}.")
    if days := [event.data["day"] for event in events if "day" in event.data]:
        first, last = min(days), max(days)
        lines.insert(0, f"Days {first} to {last}." if last > first else f"Day {first}.")
    fights = [event for event in events if event.kind == "fight_end"]
    deeds = []
    for outcome, verb in _VERBS.items():
        chosen = [e for e in fights if e.data["outcome"] == outcome or not outcome]
        fights = [event for event in fights if event not in chosen]
        chosen.sort(key=lambda event: -event.data["hp_lost"] - event.data["luck_spent"])
        foes = list(dict.fromkeys((event.foe or "").replace(", ", " with ") for event in chosen))
        if foes:
            deeds.append(f"{verb} {listed(foes, most=_MOST_NAMED)}")
    if deeds:
        lines.append(f"You {'; '.join(deeds)}.")
    lines += [e.text for e in events if e.kind in ("mission_end", "leave")][-_MOST_NAMED:]
    lines += [event.text for event in events if event.kind == "news"][-1:]
    if levels := [event for event in events if event.kind == "level"]:
        lines.append(facts.Leveled.retold_together(levels))
    if gold := sum(event.data["change"] for event in events if event.kind == "gold"):
        lines.append(f"You are {abs(gold):,} gold {'richer' if gold > 0 else 'poorer'}.")
    return lines


def fight_in_a_sentence(episode: Sequence[Event]) -> str:
    last = episode[-1]
    if last.kind != "fight_end":
        text = f"The party faces {_foes(episode[0])}, and the fight is still on"
    else:
        outcome, rounds = outcome_of(last), last.data["rounds"]
        how = "in" if outcome == "won" else "after" if outcome in _ENDINGS else "for"
        text = f"The party {_ENDINGS.get(outcome, 'faces')} {_foes(last)}"
        text += f" {how} {counted(rounds, 'round')}" if rounds else ""
        text += "" if outcome in (*_ENDINGS, "ended") else f" ({outcome})"
    moments = "; ".join(_moments(episode))
    partings = (event.text for event in episode if event.kind == "leave")
    return " ".join([f"{text}.", *([f"{capitalized(moments)}."] if moments else []), *partings])


def party_in_a_sentence(state: State) -> str:
    """Tell who is in the party, and what it has."""
    if not state.party:
        return ""
    people = []
    for who in state.party:
        notes = [f"level {who.level} {described(who)}", *(mark.name for mark in who.conditions)]
        if who.hp < who.max_hp:
            notes.append(f"{who.hp} of {who.max_hp} hp")
        people.append(f"{who.name} ({', '.join(notes)})")
    stores = [f"{state.gold:,} gold", f"{state.luck} Luck", counted(state.bandages, "bandage")]
    stores += (so_many(item.name, item.count) for item, _ in pack.everything(state))
    return f"{listed(people, most=len(people))}.\n\nBetween them: {listed(stores)}."


def _foes(event: Event) -> str:
    """Name the foes. One with a name of its own takes no article."""
    species, numbers = event.data.get("foe_names"), event.data.get("numbers", {})

    def told(name: str) -> str:
        if name in numbers:
            name = f"{numbers[name]} {name}"
        if name[:1].isdigit():
            return name.lower() if name.split(" ", 1)[-1][1:].islower() else name
        if name in event.data.get("people", ()) or (species is not None and name not in species):
            return name
        return f"the {name.lower() if name[1:].islower() else name}"

    return listed(map(told, (event.foe or "").split(", ")))


def outcome_of(ended: Event) -> str:
    """Give a fight's outcome as it is told, in which a rout may be a surrender."""
    return "surrendered" if ended.data.get("surrendered") else str(ended.data["outcome"])


def _moments(episode: Sequence[Event]) -> Iterator[str]:
    deeds = (_DEEDS[e.kind].model_validate(e.data).retold(e) for e in episode if e.kind in _DEEDS)
    yield from list(dict.fromkeys(filter(None, deeds)))[:_MOST_DEEDS]
    gone = {event.who for event in episode if event.kind == "leave"}
    marks = [e for e in episode if e.kind == "condition" and e.who and e.data["change"] > 0]
    for name in _GRAVE:
        if marked := _people_in(event for event in marks if event.data["condition"] == name):
            state = "turned to stone" if name == "stone" else name
            yield f"{listed(marked)} {'are' if marked[1:] else 'is'} {state}"
    wounds = [event for event in episode if event.kind == "wound" and event.who not in gone]
    if down := _people_in(event for event in wounds if not event.data["hp"]):
        yield f"{listed(down)} {'go' if down[1:] else 'goes'} down"
    elif hurt := _people_in(wounds):
        yield f"{listed(hurt)} {'are' if hurt[1:] else 'is'} hurt"
    if spared := _people_in(e for e in episode if e.kind == "luck" and e.data["spent"] and e.who):
        yield f"Luck spares {listed(spared)}"
    endings = [event for event in episode if event.kind in ("attack", "harm", "rout")]
    if endings and episode[-1].data.get("outcome") == "won":
        if endings[-1].kind == "rout":
            yield "the last of them run"
        elif endings[-1].kind == "attack" and not endings[-1].data["left"]:
            yield f"{endings[-1].who} strikes the last blow"


def _people_in(events: Iterable[Event]) -> list[str]:
    return list(dict.fromkeys(event.who or "" for event in events))
