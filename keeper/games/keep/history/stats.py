"""Luck and hit points over time, the record of each character, and the costliest foes."""

from collections import Counter, defaultdict

from keeper.engine.commands import Reply
from keeper.engine.english import counted, listed
from keeper.engine.names import match, stems
from keeper.engine.view import GAP, Block, Chart, Styled, Table, Text, aside, heading
from keeper.games.keep.history.ledgers import Ledgers, Renames
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules.party.roster import DEPARTED, described
from keeper.store.logbook import Logbook, Row

_IN_SESSION = "(:session IS NULL OR session = :session)"
_LUCK = f"SELECT pool AS value, session FROM luck WHERE {_IN_SESSION} ORDER BY id"
_HP = f"""
    SELECT json_extract(data, '$.party') AS value, coalesce(session, 0) AS session FROM log
    WHERE kind IN ('join', 'leave', 'wound', 'heal', 'hp') AND {_IN_SESSION} ORDER BY id
"""
_BLOWS = f"""
    SELECT id, kind, who, foe, json_extract(data, '$.success') AS success,
        coalesce(json_extract(data, '$.hp'), 0) AS hp, json_extract(data, '$.change') AS change,
        json_extract(data, '$.spent') AS spent
    FROM log WHERE kind IN ('attack', 'defense', 'wound', 'luck') AND {_IN_SESSION} ORDER BY id
"""
_MET = f"SELECT value AS foe FROM fights, json_each(foe_names) WHERE {_IN_SESSION}"
RECORD = ("attacks", "hits", "damage", "defenses", "defended", "hp_lost", "down", "luck_spent")
_COSTS = ("fights", "hp_lost", "luck_spent", "down")
_COSTLIEST = 5


def of(logbook: Logbook, session: int | None) -> Reply:
    view: list[Block] = []
    data = {}
    for key, title, sql, style in (
        ("luck", "Luck", _LUCK, "notice"),
        ("hp", "Party hp", _HP, "good"),
    ):
        points = logbook.rows(sql, session=session)
        data[key] = values = [point["value"] for point in points]
        if values:
            view += GAP, Chart(title, values, [point["session"] for point in points], style)
    characters, foes = tallied(logbook, session)
    if characters:
        headers = ("", "Attacks", "Hit %", "Damage")
        view += GAP, heading("Attacking"), Table(headers, list(map(_attacking, characters)))
        costs = ("", "Defenses", "Held %", "hp lost", "Down", "Luck")
        view += GAP, heading("Defending"), Table(costs, list(map(_defending, characters)))
    if foes:
        table = Table(("", "Fights", "hp lost", "Luck", "Down"), [list(f.values()) for f in foes])
        view += GAP, heading("The costliest foes"), table
    return Reply({**data, "characters": characters, "foes": foes}, view)


def _percent(part: int, whole: int) -> int:
    return round(100 * part / whole) if whole else 0


def _attacking(row: Row) -> list[str | int]:
    return [row["name"], row["attacks"], _percent(row["hits"], row["attacks"]), row["damage"]]


def _defending(row: Row) -> list[str | int]:
    held = _percent(row["defended"], row["defenses"])
    return [row["name"], row["defenses"], held, row["hp_lost"], row["down"], row["luck_spent"]]


def tallied(logbook: Logbook, session: int | None) -> tuple[list[Row], list[Row]]:
    people: dict[str | None, Counter[str]] = defaultdict(Counter)
    foes: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    names: dict[tuple[str, ...], str] = {}
    renames = Renames(logbook)
    for row in logbook.rows(_MET, session=session):
        names.setdefault(stems(row["foe"]), row["foe"])
        foes[stems(row["foe"])]["fights"] += 1
    for row in logbook.rows(_BLOWS, session=session):
        counts = _counts(row)
        if row["who"] and any(counts.values()):
            people[renames.present_name(row["who"], row["id"])].update(counts)
        if row["foe"] and row["kind"] in ("wound", "luck"):
            names.setdefault(stems(row["foe"]), row["foe"])
            foes[stems(row["foe"])].update(counts)
    ranked = sorted(foes, key=lambda foe: -foes[foe]["hp_lost"] - foes[foe]["luck_spent"])
    return (
        [{"name": name} | {key: of[key] for key in RECORD} for name, of in people.items()],
        [{"name": names[f]} | {key: foes[f][key] for key in _COSTS} for f in ranked[:_COSTLIEST]],
    )


def _counts(row: Row) -> dict[str, int]:
    match row["kind"]:
        case "attack":
            return {"attacks": 1, "hits": row["success"], "damage": row["hp"]}
        case "defense":
            return {"defenses": 1, "defended": row["success"]}
        case "wound":
            return {"hp_lost": -row["change"], "down": int(not row["hp"])}
    return {"luck_spent": row["spent"]}


def record_of(play: KeepPlay, logbook: Logbook, typed: str, session: int | None) -> Reply:
    name = match(typed, {*play.state.by_name, *play.documents.names(DEPARTED)}, "character")
    ledgers = Ledgers(logbook)

    def own(rows: list[Row]) -> list[Row]:
        theirs = (row for row in rows if name in row.get("party", [row.get("who")]))
        return [row for row in theirs if session in (None, row["session"])]

    records = [row for row in tallied(logbook, session)[0] if row["name"] == name]
    row: Row = records[0] if records else {"name": name} | dict.fromkeys(RECORD, 0)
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
        epitaph = [Text(Styled(f"“{gone.epitaph}”", "strong"))] if gone.epitaph else []
        cards[death["who"]] = [*card, *epitaph]
    return cards
