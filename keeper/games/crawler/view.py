"""The table: the cards with the dice on them, the Pool, Focus and items."""

from collections.abc import Iterable, Sequence
from typing import Any

from keeper.engine.phrases import counted
from keeper.engine.view import GAP, Block, Line, Span, Styled, Table, Text, aside
from keeper.gamekit.game import Move
from keeper.games.crawler import wording
from keeper.games.crawler.rules import items, rooms, threats
from keeper.games.crawler.rules.schema import KINDS, STATS, Rules, Stat
from keeper.games.crawler.rules.state import Crawl, Die, Monster, Roll

COLORS = {"M": "red", "R": "green", "S": "blue", "W": "yellow"}


def position(run: Crawl, rules: Rules) -> dict[str, Any]:
    shown = run.public("pool", "stun", "coin") | {
        "focus": list(map(_die_data, run.focus)),
        "items": [item.public("name", "flipped") for item in run.items],
        "roll": run.roll and _roll_data(run.roll),
    }
    room = run.room.public("cards", "traps", "looted", "recuperated", "scried")
    room["monsters"] = list(map(_monster_data, run.room.monsters))
    seen = {name: list(deck.top) for name, deck in run.decks.items()}
    table = {"room": run.at + 1, "rooms": len(run.plan), "seen": seen, "wilds": run.wilds}
    return shown | room | table | {"score": rooms.score(run, rules, False)}


def _die_data(die: Die) -> dict[str, Any]:
    return die.public("face", "kind", "home", "focused")


def _roll_data(roll: Roll) -> dict[str, Any]:
    dice = {"dice": list(map(_die_data, roll.dice)), "spare": list(map(_die_data, roll.spare))}
    weapon = roll.weapon and roll.weapon.public(
        "kind", "dice", "follow", "lowest", "wilds", "under", "over", "split"
    )
    return roll.public("name", "spell", "boosted", "rerolled_one") | dice | {"weapon": weapon}


def _monster_data(monster: Monster) -> dict[str, Any]:
    covers = {
        stat: {"dice": list(map(_die_data, cover.dice)), "strays": cover.strays}
        for stat, cover in monster.covers.items()
    }
    keys = ("name", "number", "card", "stats", "dead", "fled", "marked")
    return monster.public(*keys) | {"covers": covers}


def _dice(dice: Iterable[Die]) -> list[Span]:
    return [span for die in dice for span in (" ", Styled(str(die), COLORS[die.kind]))]


def _stat(monster: Monster, stat: Stat) -> Line:
    if stat not in monster.stats:
        return ""
    label, cover = f"{stat} {monster.stats[stat]}", monster.covers.get(stat)
    if cover is None:
        return Styled(label, "dim" if monster.dead or monster.fled else "strong")
    dice = _dice(cover.dice)[1:] or ["x"]
    return [
        Styled(f"{label} [", "dim"),
        *dice,
        Styled("]" + ("!" if cover.strays and cover.dice else ""), "dim"),
    ]


def _cards(run: Crawl, rules: Rules) -> list[Block]:
    view: list[Block] = []
    room, mirrored = run.room, items.has_mirror(run, rules)
    for place, name in enumerate(room.cards):
        card = rules.card(name)
        if card.trap and card.trap not in room.traps:
            continue
        loot = f"  Treasure {card.treasure}" if card.treasure else ""
        view.append(Text([Styled(name, "strong"), Styled(loot, "dim")], 1))
        if (text := wording.special_of(card)) and not mirrored:
            view.append(Text(Styled(text, "luck"), 3))
        rows: list[list[Line | int]] = [
            [
                *(m.number, Styled(m.name, "dim" if m.dead or m.fled else "")),
                *(_stat(m, stat) for stat in STATS),
                Styled(
                    "dead" if m.dead else "fled" if m.fled else "marked" if m.marked else "", "dim"
                ),
            ]
            for m in room.monsters
            if m.card == place
        ]
        view += [Table((), rows, 3)] if rows else []
    return view


def _hero(run: Crawl, rules: Rules) -> list[Block]:
    hero = rules.classes[run.hero]
    pool: list[Span] = [Styled("Pool ", "dim")]
    for kind in (kind for kind in KINDS if hero.dice.get(kind)):
        pool.append(Styled(f" {kind} {'●' * run.pool[kind]} {run.pool[kind]} ", COLORS[kind]))
    view: list[Block] = [Text(pool, 1, 6)]
    if run.focus:
        slots = Styled(f"  {len(run.focus)} of {hero.focus}", "dim")
        view.append(Text([Styled("Focus", "dim"), *_dice(run.focus), slots], 1, 6))
    spent = [
        i.name for i, e in items.held(run, rules) if i.flipped and (e.gaze_guard or e.reroll_one)
    ]
    held = [i.name for i in run.items if not i.flipped] + [f"{name} (flipped)" for name in spent]
    if run.coin:
        held.append(f"{run.coin} Coin")
    if run.wilds:
        held.append(f"{run.wilds} Wilds ready")
    return view + ([Text([Styled("Items ", "dim"), ", ".join(held)], 1, 6)] if held else [])


def board(run: Crawl, rules: Rules, moves: Sequence[Move]) -> list[Block]:
    title = f"Room {run.at + 1} of {len(run.plan)}"
    if run.room.defeated and (waiting := sum(bool(die.home) for die in run.room.placed())):
        title += f" · {counted(waiting, 'die', 'dice')} to take back with the loot"
    if run.room.living and not run.room.traps:
        instances = threats.on_failure(run, rules) + threats.every_attack(
            run, rules, threats.alert(run)
        )
        title += f" · a failure costs {sum(amount for amount, _ in instances)}"
        if run.stun:
            title += f" · Stun {run.stun}"
        if run.warming_up:
            title += " · this roll is free"
    view = [
        GAP,
        aside(title),
        *([] if run.room.defeated else _cards(run, rules)),
        *_hero(run, rules),
    ]
    if run.roll:
        view.append(Text([Styled("Roll ", "strong"), *_dice(run.roll.dice)], 1))
    if run.peek:
        cards = enumerate(run.decks[run.peek.deck].top[: run.peek.cards], 1)
        view.append(Text([Styled("Cards ", "dim"), ", ".join(f"{n}. {c}" for n, c in cards)], 1, 6))
    numbered = [
        (Styled(f"{n:2}", "strong"), Styled(m.command, "command"), m.about)
        for n, m in enumerate(moves, 1)
    ]
    if run.roll or run.peek:
        return [*view, Table((), numbered)]
    cells: list[Line] = [[number, " ", command] for number, command, _ in numbered]
    rows = [[*cells[at : at + 3], "", ""][:3] for at in range(0, len(cells), 3)]
    return [*view, Table((), rows)] if rows else view


def gauges(run: Crawl, rules: Rules) -> list[Line]:
    hero = rules.classes[run.hero]
    pool = [Styled(f"{k} {run.pool[k]}/{hero.dice[k]}", "") for k in KINDS if hero.dice.get(k)]
    focus, score = f"Focus {len(run.focus)}/{hero.focus}", f"Score {rooms.score(run, rules, False)}"
    return [run.label, "", *pool, "", focus, "", score]
