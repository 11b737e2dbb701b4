"""Luck and hit points over time, each character's record, and the costliest foes."""

from collections import Counter, defaultdict

from keeper.engine.commands import Reply
from keeper.engine.names import stems
from keeper.engine.view import GAP, Block, Chart, Table, heading
from keeper.games.keep.history.ledgers import Renames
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
