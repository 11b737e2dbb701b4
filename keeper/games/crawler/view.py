"""The table: the cards with the dice on them, the Pool, Focus and items."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from keeper.engine.english import counted, listed
from keeper.engine.moves import Move
from keeper.engine.view import GAP, Block, Line, Span, Styled, Text, aside, plain, spans
from keeper.gamekit import one_screen
from keeper.games.crawler import wording
from keeper.games.crawler.rules import items, pool, rooms, threats
from keeper.games.crawler.rules.schema import KINDS, STATS, Rules, Stat
from keeper.games.crawler.rules.state import Crawl, Die, Monster, Roll

COLORS = {"M": "red", "R": "green", "S": "blue", "W": "yellow"}
_FEWEST_PLACEMENTS = 3

Numbered = list[tuple[int, Move]]


def _dice(dice: Iterable[Die]) -> list[Span]:
    return [span for die in dice for span in (" ", Styled(str(die), COLORS[die.kind]))]


def _aligned(rows: Sequence[Sequence[Line]]) -> list[list[Span]]:
    """Each row as one line, with its cells padded into columns."""
    widths = [max(len(plain(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines: list[list[Span]] = []
    for row in rows:
        line: list[Span] = []
        gap = 0
        for cell, width in zip(row, widths, strict=True):
            if text := plain(cell):
                line += [" " * gap, *spans(cell)]
                gap = 0
            if width:
                gap += width - len(text) + 2
        lines.append(line)
    return lines


def _flowed(pieces: Iterable[Line], indent: int, hang: int = 0) -> list[Block]:
    """As many on each line as fit, and none split."""
    lines: list[list[Span]] = []
    for piece in pieces:
        if lines and indent + len(plain(lines[-1])) + 3 + len(plain(piece)) <= one_screen.WIDTH:
            lines[-1] += ["   ", *spans(piece)]
        else:
            lines.append([" " * hang if lines else "", *spans(piece)])
    return [Text(line, indent) for line in lines]


def _stat(monster: Monster, stat: Stat) -> Line:
    if stat not in monster.stats:
        return ""
    label, cover = f"{stat} {monster.stats[stat]}", monster.covers.get(stat)
    if cover is None:
        return Styled(label, "dim" if monster.dead or monster.fled else "strong")
    dice = _dice(cover.dice)[1:] or ["x"]
    closing = "]!" if cover.strays and cover.dice else "]"
    return [Styled(f"{label} [", "dim"), *dice, Styled(closing, "dim")]


def _row(monster: Monster) -> list[Line]:
    fate = (
        "dead" if monster.dead else "fled" if monster.fled else "marked" if monster.marked else ""
    )
    name = Styled(monster.name, "dim" if monster.dead or monster.fled else "")
    stats = (_stat(monster, stat) for stat in STATS)
    return [f"{monster.number:2}", name, *stats, Styled(fate, "dim")]


def _brief(monster: Monster) -> Line:
    """With only its open stats."""
    stats = " ".join(f"{stat} {value}" for stat, value in monster.open.items())
    mark = Styled(" marked" if monster.marked else "", "dim")
    return [f"{monster.number} {monster.name} ", Styled(stats, "strong"), mark]


def _cards(run: Crawl, rules: Rules, tight: bool) -> list[Block]:
    """When tight, the dead are left out and the living share lines."""
    view: list[Block] = []
    room, mirrored = run.room, items.has_mirror(run, rules)
    for place, name in enumerate(room.cards):
        card = rules.card(name)
        monsters = [m for m in (room.living if tight else room.monsters) if m.card == place]
        if not monsters and card.trap not in room.traps:
            continue
        head = Styled(name, "strong")
        special = Styled("" if mirrored else wording.special_of(card), "notice")
        if tight:
            view += _flowed([head, *map(_brief, monsters)], 1, 2)
        else:
            loot = f"  Treasure {card.treasure}" if card.treasure else ""
            view.append(Text([head, Styled(loot, "dim")], 1))
        if special.text and (card.trap or any(m.card == place for m in room.living)):
            view.append(Text(special, 3))
        if not tight:
            view += [Text(line, 2) for line in _aligned(list(map(_row, monsters)))]
    return view


def title(run: Crawl, rules: Rules) -> str:
    parts, alert = [f"Room {run.at + 1} of {len(run.plan)}"], threats.alert(run)
    if run.room.defeated and (waiting := sum(bool(die.home) for die in run.room.placed())):
        parts.append(f"{counted(waiting, 'die', 'dice')} to take back with the loot")
    if run.room.living and not run.room.traps:
        instances = threats.on_failure(run, rules) + threats.every_attack(run, rules, alert)
        parts.append(f"a failure costs {sum(amount for amount, _ in instances)}")
        parts += [f"a spell {amount} more" for amount, _ in threats.on_spell(run, rules, alert)]
        if run.stun:
            parts.append(f"Stun {run.stun}")
        if run.warming_up:
            parts.append("this roll is free")
    if run.shown_boss and not run.in_last_room:
        unguarded = ", and you have no guard" if items.needs_guard(run, rules) else ""
        parts.append(f"{run.shown_boss} waits{unguarded}")
    return " · ".join(parts)


def _hero(run: Crawl, rules: Rules, tight: bool) -> list[Block]:
    hero = rules.classes[run.hero]
    dice: list[Span] = [Styled("Pool ", "dim")]
    for kind in (kind for kind in KINDS if hero.dice.get(kind)):
        pips = "" if tight else f" {'●' * run.pool[kind]}"
        dice.append(Styled(f" {kind}{pips} {run.pool[kind]} ", COLORS[kind]))
    lines: list[Line] = [dice]
    if run.focus:
        slots = Styled(f"  {len(run.focus)} of {hero.focus}", "dim")
        lines.append([Styled("Focus", "dim"), *_dice(run.focus), slots])
    view: list[Block] = _flowed(lines, 1) if tight else [Text(line, 1, 6) for line in lines]
    spent = [
        i.name for i, e in items.held(run, rules) if i.flipped and (e.gaze_guard or e.reroll_one)
    ]
    held = [i.name for i in run.items if not i.flipped] + [f"{name} (flipped)" for name in spent]
    if run.coin:
        held.append(f"{run.coin} Coin")
    if run.wilds:
        held.insert(0, f"{run.wilds} Wilds ready")
    if held:
        text = listed(held, most=4) if tight else ", ".join(held)
        view.append(Text([Styled("Items ", "dim"), text], 1, 6))
    if run.roll:
        view.append(Text([Styled("Roll ", "strong"), *_dice(run.roll.dice)], 1))
    if run.peek:
        cards = enumerate(run.decks[run.peek.deck].top[: run.peek.cards], 1)
        view.append(Text([Styled("Cards ", "dim"), ", ".join(f"{n}. {c}" for n, c in cards)], 1, 6))
    return view


def _menu(explained: Numbered, others: Numbered, tight: bool) -> list[Block]:
    """Moves with something to say have a line each, and the others share lines."""

    def entry(number: int, move: Move) -> Line:
        return [Styled(f"{number:2} ", "strong"), Styled(move.command, "command")]

    lines = _aligned([(entry(number, move), move.about) for number, move in explained])
    view: list[Block] = [Text(line, hang=3) for line in lines]
    cells = [entry(*each) for each in others]
    if tight:
        return [*view, *_flowed(cells, 0)]
    rows = [[*cells[at : at + 3], "", ""][:3] for at in range(0, len(cells), 3)]
    return [*view, *map(Text, _aligned(rows))]


def _layouts(run: Crawl, rules: Rules, moves: Sequence[Move]) -> Iterator[list[Block]]:
    """Each is shorter than the last."""
    shown = [(number, move) for number, move in enumerate(moves, 1) if not move.repeats]
    explained = [each for each in shown if each[1].about and (run.roll or run.peek)]
    others = [each for each in shown if each not in explained]

    def table(tight: bool) -> list[Block]:
        cards = [] if run.room.defeated else _cards(run, rules, tight)
        return [aside(title(run, rules)), *cards, *_hero(run, rules, tight)]

    yield [GAP, *table(False), *_menu(explained, others, False)]
    yield [*table(False), *_menu(explained, others, True)]
    yield [*table(True), *_menu(explained, others, True)]
    for kept in range(len(explained) - 1, _FEWEST_PLACEMENTS - 1, -1):
        bare = [*explained[kept:], *others]
        yield [*table(True), *_menu(explained[:kept], bare, True)]
    if run.roll and (rest := len(shown) - _FEWEST_PLACEMENTS) > 0:
        more = aside(f"For {rest} more: moves", 3)
        yield [*table(True), *_menu(shown[:_FEWEST_PLACEMENTS], [], True), more]


def board(run: Crawl, rules: Rules, moves: Sequence[Move], rows: int) -> list[Block]:
    return one_screen.first_within(rows, _layouts(run, rules, moves))


def gauges(run: Crawl, rules: Rules) -> list[Line]:
    hero = rules.classes[run.hero]
    dice = [f"{k} {run.pool[k]}/{pool.cap(run, rules, k)}" for k in KINDS if hero.dice.get(k)]
    focus, score = f"Focus {len(run.focus)}/{hero.focus}", f"Score {rooms.score(run, rules, False)}"
    return [run.label, "", " ".join(dice), "", focus, "", score]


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
    table |= {"boss": run.shown_boss, "burned": dict(run.burned)}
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
