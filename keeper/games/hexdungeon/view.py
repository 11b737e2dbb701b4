"""The position and the cards, as data and on the screen."""

from collections import Counter
from typing import Any, NamedTuple

from keeper.engine.english import counted, listed
from keeper.engine.grid import HEXES
from keeper.engine.view import Block, Line, Span, Styled, Text, aside, heading, pips
from keeper.gamekit.one_screen import first_within, height
from keeper.games.hexdungeon import drawing, parsing
from keeper.games.hexdungeon.rules import fighting, items, laying, piles, spoils, turns, walking
from keeper.games.hexdungeon.rules.board import Ground, direction, shown
from keeper.games.hexdungeon.rules.laying import NAMES
from keeper.games.hexdungeon.rules.schema import Boss, Loot, Rules, Tile, Trait
from keeper.games.hexdungeon.rules.state import Delve, Hand, Hero, Monster

MINOR = ("step", "advance", "wait", "sighting", "door", "vault", "loot", "attack")
"""The kinds of fact that a crowded screen leaves to the log, the first to go first."""


class _Layout(NamedTuple):
    map_rows: int  # The least. The map takes whatever else is left.
    monsters: int
    bosses_explained: int
    legend: bool
    every_hero: bool


_LAYOUTS = (
    _Layout(map_rows=9, monsters=6, bosses_explained=6, legend=True, every_hero=True),
    _Layout(map_rows=7, monsters=3, bosses_explained=1, legend=True, every_hero=False),
    _Layout(map_rows=7, monsters=3, bosses_explained=0, legend=False, every_hero=False),
    _Layout(map_rows=5, monsters=2, bosses_explained=0, legend=False, every_hero=False),
)
_RULERS = 2


def position(run: Delve, rules: Rules) -> dict[str, Any]:
    return {
        "tiles": {shown(at): tile for at, tile in run.tiles},
        "loot": [shown(at) for at in run.loot],
        "piles": [len(pile) for pile in run.piles],
        "to_lay": list(run.hand.tiles) if run.hand else [],
        "turn": run.turn.public("steps", "speed", "attacked", "used_item", "ending")
        | {"hero": run.hero.name},
        "heroes": [
            hero.public("name", "health", "status", "copper", "armor", "items", "immune", "frozen")
            | {"at": shown(hero.at), "wealth": spoils.wealth(hero, rules)}
            for hero in run.heroes
        ],
        "monsters": [
            foe.public("number", "name", "health", "most", "boss", "traits") | {"at": shown(foe.at)}
            for foe in run.monsters
        ],
    }


def drawn(run: Delve, rules: Rules, rows: int) -> list[Block]:
    """As fully as so many rows allow."""
    return first_within(rows, (_laid_out(Ground(run), rules, each, rows) for each in _LAYOUTS))


def _laid_out(ground: Ground, rules: Rules, layout: _Layout, rows: int) -> list[Block]:
    run = ground.run
    title = f"Turn {run.turns + 1} · {_progress(ground)}"
    above: list[Block] = []
    below: list[Block] = [*_heroes(run, rules, layout)]
    if not run.outcome:
        above = [heading(title), *stakes(ground, rules)]
        below += _monsters(ground, rules, layout)
        below.append(_to_lay(ground, run.hand) if run.hand else _to_do(ground, rules))
    spare = rows - height([*above, *below]) - _RULERS - layout.legend
    near = drawing.nearby(run, max(layout.map_rows, spare))
    if layout.legend:
        below.insert(0, near.legend)
    if near.cropped and above:
        above[0] = heading(f"{title} · type map for more")
    return [*above, near.picture, *below]


def gauges(run: Delve, rules: Rules) -> list[Line]:
    health: list[Line] = [[f"{h.name} ", pips(h.health, rules.hero.health)] for h in run.inside]
    return [*health, f"Score {spoils.score(run, rules)}"]


def _progress(ground: Ground) -> str:
    piles = f"piles {' '.join(str(len(pile)) for pile in ground.run.piles)}"
    return f"{piles} · End is at {shown(ground.end)}" if ground.end else piles


def stakes(ground: Ground, rules: Rules) -> list[Text]:
    """Where End comes early, what leaving is worth and what staying would meet."""
    run = ground.run
    if not rules.tiles.end_early:
        return []
    score = spoils.score_if_all_left(run, rules)
    if spoils.is_doomed(run, rules):
        now = f"The run is lost, but leaving saves {score}"
    elif lacking := spoils.trophies_lacking(run, rules):
        now = f"To win, get {lacking} armor from a boss"
    else:
        now = f"Leaving now wins, for {score}"
    ahead = f"{counted(run.bosses_to_come, 'boss', 'bosses')} to come"
    if run.bosses_to_come:
        ahead += f", the next with {piles.next_boss_health(run, rules)} health"
    return [aside(f"{now} · {ahead}")]


def _heroes(run: Delve, rules: Rules, layout: _Layout) -> list[Text]:
    if layout.every_hero or len(run.heroes) == 1:
        return [line for hero in run.heroes for line in _hero(run, hero, rules)]
    others = (
        f"{drawing.hero_tag(run, hero):3} {hero.name} {hero.health} {_where(hero)}"
        for hero in run.heroes
        if hero is not run.hero
    )
    return [*_hero(run, run.hero, rules), Text(" · ".join(others))]


def _where(hero: Hero) -> str:
    return f"at {shown(hero.at)}" if hero.status == "inside" else hero.status


def _health(now: int, most: int) -> list[Span]:
    gauge = pips(now, most)
    return [gauge] if gauge.text[0].isdigit() else [gauge, f" {now}"]


def _hero(run: Delve, hero: Hero, rules: Rules) -> list[Text]:
    marks = (hero.armor, f"{hero.armor} armor"), (hero.immune, "immune"), (hero.frozen, "frozen")
    about = [spoils.coins(hero.copper, rules), *(text for applies, text in marks if applies)]
    pack = [f"{name} x{n}" if n > 1 else name for name, n in Counter(hero.items).items()]
    name = Styled(f"{drawing.hero_tag(run, hero):3} {hero.name} ", "strong")
    health = _health(hero.health, rules.hero.health)
    line = Text([name, *health, f" · {_where(hero)} · {' · '.join(about)}"], hang=4)
    return [line, Text(", ".join(pack), 4)] if pack and hero is run.hero else [line]


def _monsters(ground: Ground, rules: Rules, layout: _Layout) -> list[Text]:
    foes, lines = parsing.by_distance(ground.run), []
    steps = ground.walks([ground.run.hero.at]).cost
    # The line that counts the rest could as well list one.
    most = len(foes) if len(foes) <= layout.monsters + 1 else layout.monsters
    explained = [foe for foe in foes[:most] if foe.boss][: layout.bosses_explained]
    for foe in foes[:most]:
        lines.append(_monster(ground, rules, foe, steps[foe.at]))
        if foe in explained:
            traits = (f"{name}: {trait(rules.traits[name])}." for name in foe.traits)
            lines.append(aside(" ".join([f"Deals {boss(rules.bosses[foe.name])}.", *traits]), 4))
    if rest := foes[most:]:
        lines.append(aside(f"Also on the map: {listed((foe.tag for foe in rest), most=10)}."))
    return lines


def _monster(ground: Ground, rules: Rules, foe: Monster, steps: int) -> Text:
    hero = ground.run.hero
    beside = HEXES.distance(hero.at, foe.at) == 1
    where = f"next to you ({direction(hero.at, foe.at)})" if beside else f"{steps} steps away"
    about = [where, *(["in sight"] if not beside and ground.sees(hero.at, foe.at) else [])]
    about.append(f"needs {fighting.monster_needs(foe, hero, rules)} to hit you")
    line: list[Span] = [Styled(f"{foe.tag:3} {foe.name} ", "bad")]
    if foe.most > 1:
        line += [*_health(foe.health, foe.most), " "]
    return Text([*line, f"· {', '.join(about)}"], hang=4)


def _to_lay(ground: Ground, hand: Hand) -> Text:
    first, *rest = map(tile, hand.tiles)
    places = laying.choices(ground, hand)
    if hand.tiles[0] == "door":
        offers = listed((f"lay {way}" for way in places), "or", 6)
        return Text(["A dead end. Choose a wall for the secret door: ", Styled(offers, "command")])
    gaps = listed(places, "or")
    then = f". Then: {', '.join(rest)}." if rest else ""
    return Text([f"Lay the {first}: ", Styled(gaps, "command"), then])


def _to_do(ground: Ground, rules: Rules) -> Text:
    run, steps = ground.run, turns.steps_left(ground.run, rules)
    options = [direction(run.hero.at, at) for at in ground.free_beside(run.hero.at) if steps]
    arms = {arm for arm, _ in fighting.attacks(ground, rules)}
    if arms:
        options.append("attack" if "sword" in arms else "shoot")
    elif steps:
        if not ground.end or (rules.tiles.end_early and walking.sights(ground)):
            options.append("explore")
        if ground.end:
            options.append("go end")
    if any(not items.useless(run, rules, rules.loot[i]) for i in run.hero.items):
        options.append("use")
    left = f", {counted(steps, 'step')} left" if steps > 1 or (steps and run.turn.steps) else ""
    did = ", after moving" if run.turn.steps and not steps else left
    return Text([f"{run.hero.name}{did}: ", Styled(", ".join([*options, "wait"]), "command")])


def tile(kind: Tile) -> str:
    return NAMES.get(kind, kind)


def boss(card: Boss) -> str:
    power = {
        "fireball": f"throws a fireball for {card.amount} at the closest hero in sight",
        "spawn": f"brings forth {counted(card.amount, card.brood)}",
        "mend": f"regains {card.amount} health",
        "freeze": "stops the closest hero in sight from walking for a turn",
        "blink": "appears beside the closest hero",
        "steal": f"steals {card.amount} copper from the closest hero in sight",
    }[card.on_one]
    return f"{card.damage} {'fire ' if card.fiery else ''}damage; on a 1, {power}"


def trait(card: Trait) -> str:
    parts = (
        (card.steps_on_twenty, f"moves {card.steps_on_twenty} on a 20"),
        (card.damage_on_twenty, f"+{card.damage_on_twenty} damage on a 20"),
        (card.arrowproof, "arrows cannot harm it"),
        (card.fireproof, "fire cannot harm it"),
        (card.health, f"+{card.health} health"),
        (card.aim, f"needs {card.aim} less to hit"),
        (card.parry, f"swords need {card.parry} more to hit"),
        (card.loot, f"drops {card.loot} more loot"),
    )
    return ", ".join(text for applies, text in parts if applies) or "no effect"


def loot(card: Loot) -> str:
    return {
        "copper": f"gain d{card.amount} copper",
        "heal": f"regain {card.amount} health",
        "speed": f"walk up to {card.amount} tiles this turn",
        "immunity": "take no damage until your next turn",
        "teleport": "send yourself or a neighbor to start, End or a teleport tile",
        "fireball": f"{card.amount} fire damage to a monster in line of sight",
    }[card.effect]
