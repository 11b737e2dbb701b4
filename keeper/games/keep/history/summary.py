"""An evening in a few sentences."""

import re
from collections import Counter

from keeper.engine.english import counted, listed
from keeper.games.keep.rules import facts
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
_RECAPPED = (
    "fight_end",
    "mission_end",
    "level",
    "leave",
    "gold",
    "place",
    "room",
    "journey",
    "days",
    "news",
)
_VERBS = {"won": "beat", "lost": "lost to", "fled": "fled from", "": "met"}
_MOST_NAMED = 3
_NEWS = "SELECT text FROM log WHERE kind IN ('mission_end', 'level', 'leave') AND session = :n"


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
    """Where they went, whom they fought, and what came of it."""
    events = logbook.of_session(number, *_RECAPPED)
    lines = []
    visited = (event.place.partition(", ")[0] for event in events if event.place)
    if places := list(dict.fromkeys(visited)):
        named = (re.sub("^The ", "the ", place) for place in places)
        lines.append(f"You were at {listed(named, most=_MOST_NAMED)}.")
    if days := [event.data["day"] for event in events if "day" in event.data]:
        lines.insert(
            0, f"Days {min(days)} to {max(days)}." if max(days) > min(days) else f"Day {days[0]}."
        )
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
    lines += [event.text for event in events if event.kind in ("mission_end", "leave")][
        -_MOST_NAMED:
    ]
    lines += [event.text for event in events if event.kind == "news"][-1:]
    if levels := [event for event in events if event.kind == "level"]:
        lines.append(facts.Leveled.retold_together(levels))
    if gold := sum(event.data["change"] for event in events if event.kind == "gold"):
        lines.append(f"You are {abs(gold):,} gold {'richer' if gold > 0 else 'poorer'}.")
    return lines
