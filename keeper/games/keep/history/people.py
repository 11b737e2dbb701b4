"""One character's record, and cards for the dead."""

from collections import Counter

from keeper.engine.commands import Reply
from keeper.engine.english import counted, listed
from keeper.engine.names import match
from keeper.engine.view import Block, Styled, Table, Text, aside, heading
from keeper.games.keep.history import stats
from keeper.games.keep.history.ledgers import Ledgers
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules.party.roster import DEPARTED, described
from keeper.store.logbook import Logbook, Row


def record_of(play: KeepPlay, logbook: Logbook, typed: str, session: int | None) -> Reply:
    name = match(typed, {*play.state.by_name, *play.documents.names(DEPARTED)}, "character")
    ledgers = Ledgers(logbook)

    def own(rows: list[Row]) -> list[Row]:
        theirs = (row for row in rows if name in row.get("party", [row.get("who")]))
        return [row for row in theirs if session in (None, row["session"])]

    records = [row for row in stats.tallied(logbook, session)[0] if row["name"] == name]
    row: Row = records[0] if records else {"name": name} | dict.fromkeys(stats.RECORD, 0)
    kills, casts = own(ledgers.of("kills")), own(ledgers.of("casts"))
    row |= {"fights": len(own(ledgers.fights)), "kills": len(kills), "casts": len(casts)}
    lines = [
        ("Fights", f"{row['fights']:,}"),
        ("Attacks", "{hits:,} hits of {attacks:,}, for {damage:,} hp".format(**row)),
        ("Kills", _commonest([each["foe"] for each in kills])),
        ("Defenses", "{defended:,} held of {defenses:,}".format(**row)),
        ("Wounds", f"{row['hp_lost']:,} hp lost, down {counted(row['down'], 'time')}"),
        ("Hurt by", _commonest([each["cause"] for each in own(ledgers.wounds) if each["cause"]])),
        ("Luck spent", f"{row['luck_spent']:,}"),
        ("Spells", _commonest([each["spell"] for each in casts])),
    ]
    table = Table((), [(Styled(title, "dim"), text) for title, text in lines if text], 2)
    return Reply(row | {"characters": [dict(row)]}, [heading(name), table])


def _commonest(names: list[str]) -> str:
    return listed((f"{name} ({count})" for name, count in Counter(names).most_common()), most=4)


def fallen(play: KeepPlay, logbook: Logbook) -> dict[str, list[Block]]:
    ledgers, cards = Ledgers(logbook), {}
    if not (deaths := logbook.rows("SELECT * FROM deaths ORDER BY id")):
        return {}
    kills = Counter(row["who"] for row in ledgers.of("kills"))
    for death in deaths:
        if (gone := play.documents.get(DEPARTED, death["who"])) is None:
            continue
        fights = sum(death["who"] in fight["party"] for fight in ledgers.fights)
        end = f"Died in session {death['session']}"
        end += f", at {death['place']}" if death["place"] else ""
        end += f". Cause: {death['cause']}." if death["cause"] else "."
        deeds = f"{counted(fights, 'fight')}, {counted(kills[death['who']], 'kill')}"
        card: list[Block] = [
            Text(f"Level {gone.sheet.level} {described(gone.sheet)}: {deeds}."),
            aside(end),
        ]
        cards[death["who"]] = (
            [*card, Text(Styled(f"“{gone.epitaph}”", "strong"))] if gone.epitaph else card
        )
    return cards
