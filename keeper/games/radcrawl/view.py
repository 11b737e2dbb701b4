"""The room, drawn and as data."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from keeper.engine.english import listed, shortened
from keeper.engine.facts import Fact
from keeper.engine.grid import Board, Point, name_of
from keeper.engine.view import Block, Line, Picture, Span, Styled, Text, aside, heading, spans
from keeper.gamekit.one_screen import WIDTH, first_within
from keeper.games.radcrawl import bot, wording
from keeper.games.radcrawl.rules import board, dealing, facts, gear
from keeper.games.radcrawl.rules.schema import STATS, Rules
from keeper.games.radcrawl.rules.state import Crawl, Hero, Slot

MINOR = ("move", "monsters", "heal", "fame", "room", "challenge", "rewards", "floor", "reward")
"""The kinds of fact that a crowded screen leaves to the log, the first to go first."""

_SLOT_KEYS = ("card", "modifiers", "count", "hp", "back", "reward")
_HERO_KEYS = ("name", "hp", "prone", "stats", "weapon", "items", "moved", "acted", "trapped")
_MONSTER_KEYS = ("name", "hp", "prone", "card", "number", "full_hp", "tags", "damage", "reacted")


def position(run: Crawl, rules: Rules) -> dict[str, Any]:
    room = run.room
    return {
        **run.public("floor", "level", "fame", "boons", "bag"),
        "room": run.door,
        "fighting": room.fighting,
        "tally": dict(room.tally),
        "challenges": [slot.public(*_SLOT_KEYS) for slot in room.slots],
        "heroes": [
            h.public(*_HERO_KEYS) | {"at": name_of(h.at) if h.hp else None} for h in run.heroes
        ],
        "monsters": [m.public(*_MONSTER_KEYS) | {"at": name_of(m.at)} for m in room.monsters],
        "terrain": {name_of(tile.at): tile.terrain for tile in room.tiles},
    }


def gauges(run: Crawl, rules: Rules) -> list[Line]:
    party = " ".join(f"{hero.name[0]} {hero.hp}" for hero in run.heroes)
    return [f"Floor {run.floor}, room {run.door}", party, f"Fame {run.fame}"]


def drawn(run: Crawl, rules: Rules, rows: int, keep_room: bool = False) -> list[Block]:
    """As fully as so many rows allow. At a door the room may give way to the cards, unless kept."""
    if run.outcome:
        # Its cards may have been removed since, so none is looked up.
        return [heading(f"Floor {run.floor}, {run.level} · room {run.door} · Fame {run.fame}")]
    layouts = _fight(run, rules) if run.room.fighting else _door(run, rules, keep_room)
    return first_within(rows, ([heading(title(run, rules)), *each] for each in layouts))


def title(run: Crawl, rules: Rules) -> str:
    parts = [f"Floor {run.floor}, {run.level}", f"room {run.door} of {rules.arena.rooms + 1}"]
    if run.room.fighting:
        parts.append(f"round {run.room.tally.get('rounds', 0)}")
    parts.append(f"Fame {run.fame}")
    if step := rules.fame.per_damage:
        parts.append(f"+1 damage at {(gear.fame_damage(run, rules) + 1) * step}")
    return " · ".join(parts)


def brief(fact: Fact) -> Text | None:
    """A hero's defense without its rolls."""
    if isinstance(fact.payload, facts.Down):
        return Text(Styled(f"{fact.who} takes {fact.payload.damage}, and is down.", "bad"))
    if not isinstance(fact.payload, facts.Defense):
        return None
    if damage := fact.payload.damage:
        return Text(Styled(f"{fact.who} takes {damage} in all.", "bad"))
    return Text(f"{fact.who} avoids every attack.")


def _picture(run: Crawl, rules: Rules) -> Picture:
    size = run.room.size
    grid = Board(size).drawn(lambda point: _cell(run, rules, point), 4 if size < 9 else 3)
    left = sum(len(span.text) for span in spans(grid[0]))
    panel: list[Span] = [Styled(f"{'':8}{'HP':>5}  Br Ag Ma Wi", "dim")]
    for hero in run.heroes:
        panel += _hero(run, rules, hero, WIDTH - left - 2)
    rows = zip_longest(grid, panel)
    return Picture([[*spans(row or " " * left), " ", side or ""] for row, side in rows])


def _cell(run: Crawl, rules: Rules, point: Point) -> Span:
    terrain = board.terrain_at(run, rules, point)
    warning = "!" if board.hazards(run, rules, point) else ""
    sign = terrain.sign if terrain else warning
    for hero in run.standing:
        if hero.at == point:
            return Styled(hero.name[0] + ("_" if hero.prone else "") + (warning or sign), "good")
    for monster in run.room.monsters:
        if monster.at == point:
            return Styled(str(monster.number) + ("_" if monster.prone else ""), "bad")
    return Styled(sign or ".", "notice" if terrain else "dim")


def _hero(run: Crawl, rules: Rules, hero: Hero, width: int) -> list[Span]:
    weapon, more = gear.weapon_of(rules, hero), gear.damage_bonus(run, rules, hero)
    stats = " ".join(f"{hero.stats[stat]:2}" for stat in STATS)
    hp = f"{hero.hp}/{gear.full_hp(run, rules, hero)}"
    left = (["move"] if not hero.moved else []) + (["act"] if not hero.acted else [])
    state = "down" if not hero.hp else "stuck" if hero.trapped else ", ".join(left) or "done"
    first = f"{hero.name[:7]:8}{hp:>5}  {stats}"
    if run.room.fighting:
        first += f"  {state}"
    damage = weapon.damage + (f"+{more}" if more else "")
    arms = f"{hero.weapon} {damage}, range {gear.range_of(run, rules, hero)}"
    style = "dim" if hero.acted or not hero.hp else "strong"
    return [Styled(first, style), Styled(f"  {shortened(arms, width - 2)}", "dim")]


def _entry(name: str, text: str, indent: int = 1) -> Text:
    return Text([Styled(name, "strong"), f"  {text}"], indent, 2)


def _door(run: Crawl, rules: Rules, keep_room: bool) -> Iterator[list[Block]]:
    """Its layouts, from the fullest. What there is to decide on is the last to go."""
    picture, keys = _picture(run, rules), _legend(run, rules)
    level = _entry(run.level, wording.text_of(rules, run.level))
    names, cards = list[Block](), list[Block]()
    for slot in run.room.slots:
        names.append(_entry(dealing.headline(rules, slot), f"Reward: {slot.back or 'none'}"))
        cards += names[-1], Text(threat(rules, slot), 3)
    offers: list[Span] = []
    for move in bot.legal(run, rules):
        offers += Styled(move.command, "command"), f"  {move.about}    "
    choice = Text(offers, 1)
    legend = [aside(" · ".join(keys), 1)] if keys else []
    yield [picture, *legend, level, *cards, *_held(run), choice]
    yield [picture, level, *cards, choice]
    if keep_room or run.door > 1 or len(run.room.slots) > 1:
        yield [picture, *cards, choice]
    party = picture if keep_room else _party(run, rules)
    yield [party, level, *cards, choice]
    yield [party, *cards, choice]
    yield [party, *names, choice, aside("Type card to read them.", 1)]


def _party(run: Crawl, rules: Rules) -> Text:
    """In place of the room, which holds no monsters until the fight."""
    each = (f"{hero} {hero.hp}/{gear.full_hp(run, rules, hero)}" for hero in run.heroes)
    return Text([Styled(" · ".join(each), "good"), Styled("  status shows the room", "dim")], 1)


def _held(run: Crawl) -> list[Text]:
    held = [f"{hero}: {listed(hero.items)}" for hero in run.heroes if hero.items]
    held += [f"{who}: {listed(n)}" for who, n in (("Party", run.boons), ("Bag", run.bag)) if n]
    return [aside(" · ".join(held), 1)] if held else []


def threat(rules: Rules, slot: Slot) -> str:
    texts = [wording.text_of(rules, name) for name in slot.modifiers]
    if slot.card in rules.dangers:
        return " ".join([*texts, wording.text_of(rules, slot.card)])
    return " ".join([*texts, wording.powers(rules.breed(slot.card))])


def _fight(run: Crawl, rules: Rules) -> Iterator[list[Block]]:
    """Its layouts, from the fullest."""
    room, blocks = run.room, list[Block]([_picture(run, rules)])
    for card in dict.fromkeys(monster.card for monster in room.monsters):
        breed = rules.breed(card)
        hp = "  ".join(f"{m.number}:{m.hp}" for m in room.monsters if m.card == card)
        within = gear.in_sight(run, rules, breed.attack.range)
        blocks.append(_entry(breed.name, f"{hp}  (vs {breed.attack.stat}, range {within})"))
    rewards = [slot.reward for slot in room.slots if slot.reward]
    quests = [
        _entry(name, f"Quest: {wording.quest_text(quest)}; now {room.tally.get(quest.goal, 0)}")
        for name in rewards
        if (quest := rules.rewards[name].quest)
    ]
    ready = any(bot.targets(run, rules, hero) for hero in run.standing)
    verbs = "attack, move or end" if ready else "move or end"
    legend = aside(" · ".join([*_legend(run, rules), verbs]), 1)
    if room.tally.get("rounds") == 1 and not any(h.moved or h.acted for h in run.heroes):
        cards = [_entry(name, wording.text_of(rules, name)) for name in rewards]
        yield [*blocks, *cards, legend]
        yield [*blocks, *cards]
    yield [*blocks, *quests, legend]
    yield [*blocks, *quests]
    yield blocks


def _legend(run: Crawl, rules: Rules) -> list[str]:
    laid = {tile.terrain: rules.terrain[tile.terrain] for tile in run.room.tiles}
    keys = []
    if (run.floor, run.door) == (1, 1):
        keys = ["heroes by initial"] + (["monsters by number:HP"] if run.room.fighting else [])
    keys += [f"{terrain.sign} {name}" for name, terrain in laid.items()]
    if any(t.hazard for t in laid.values()):
        keys.append("! unsafe")
    if any(each.prone for each in (*run.standing, *run.room.monsters)):
        keys.append("_ prone")
    return keys
