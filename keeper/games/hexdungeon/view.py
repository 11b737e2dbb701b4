"""The position, as data and on the screen."""

from collections import Counter
from typing import Any

from keeper.engine.grid import HEXES
from keeper.engine.phrases import counted, listed
from keeper.engine.view import Block, Line, Span, Styled, Text, aside, heading, pips
from keeper.games.hexdungeon import drawing, parsing, wording
from keeper.games.hexdungeon.rules import fighting, items, laying, spoils, turns
from keeper.games.hexdungeon.rules.board import Ground, direction, shown
from keeper.games.hexdungeon.rules.schema import Rules
from keeper.games.hexdungeon.rules.state import Delve, Hand, Hero, Monster

_MOST_MONSTERS = 6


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


def drawn(run: Delve, rules: Rules) -> list[Block]:
    heroes = [line for hero in run.heroes for line in _hero(run, hero, rules)]
    if run.outcome:
        return [*drawing.nearby(run), *heroes]
    ground = Ground(run)
    title = heading(f"Turn {run.turns + 1} · {_progress(ground)}")
    prompt = _to_lay(ground, run.hand) if run.hand else _to_do(ground, rules)
    return [title, *drawing.nearby(run), *heroes, *_monsters(ground, rules), prompt]


def gauges(run: Delve, rules: Rules) -> list[Line]:
    health: list[Line] = [[f"{h.name} ", pips(h.health, rules.hero.health)] for h in run.inside]
    return [*health, f"Score {spoils.score(run, rules)}"]


def _progress(ground: Ground) -> str:
    piles = f"piles {' '.join(str(len(pile)) for pile in ground.run.piles)}"
    return f"{piles} · End is at {shown(ground.end)}" if ground.end else piles


def _hero(run: Delve, hero: Hero, rules: Rules) -> list[Text]:
    where = f"at {shown(hero.at)}" if hero.status == "inside" else hero.status
    marks = (hero.armor, f"{hero.armor} armor"), (hero.immune, "immune"), (hero.frozen, "frozen")
    about = [spoils.coins(hero.copper, rules), *(text for applies, text in marks if applies)]
    pack = [f"{name} x{n}" if n > 1 else name for name, n in Counter(hero.items).items()]
    name = Styled(f"{drawing.hero_tag(run, hero):3} {hero.name} ", "strong")
    health = pips(hero.health, rules.hero.health)
    line = Text([name, health, f" {hero.health} · {where} · {' · '.join(about)}"], hang=4)
    return [line, Text(", ".join(pack), 4)] if pack and hero is run.hero else [line]


def _monsters(ground: Ground, rules: Rules) -> list[Text]:
    foes, lines = parsing.by_distance(ground.run), []
    steps = ground.walks([ground.run.hero.at]).cost
    for foe in foes[:_MOST_MONSTERS]:
        lines.append(_monster(ground, rules, foe, steps[foe.at]))
        if foe.boss:
            traits = (f"{name}: {wording.trait(rules.traits[name])}." for name in foe.traits)
            lines.append(
                aside(" ".join([f"Deals {wording.boss(rules.bosses[foe.name])}.", *traits]), 4)
            )
    rest = len(foes) - _MOST_MONSTERS
    return lines + ([aside(f"And {rest} more, farther off.")] if rest > 0 else [])


def _monster(ground: Ground, rules: Rules, foe: Monster, steps: int) -> Text:
    hero = ground.run.hero
    beside = HEXES.distance(hero.at, foe.at) == 1
    where = f"next to you ({direction(hero.at, foe.at)})" if beside else f"{steps} steps away"
    about = [where, *(["in sight"] if not beside and ground.sees(hero.at, foe.at) else [])]
    about.append(f"hits on {fighting.monster_needs(foe, hero, rules)}+")
    health: list[Span] = [pips(foe.health, foe.most), f" {foe.health} "] if foe.most > 1 else []
    return Text(
        [Styled(f"{foe.tag:3} {foe.name} ", "bad"), *health, f"· {', '.join(about)}"], hang=4
    )


def _to_lay(ground: Ground, hand: Hand) -> Text:
    first, *rest = map(wording.tile, hand.tiles)
    places = laying.choices(ground, hand)
    if hand.tiles[0] == "door":
        offers = listed((f"lay {way}" for way in places), "or", 6)
        return Text(["A dead end. Choose a wall for the secret door: ", Styled(offers, "command")])
    gaps = listed(places, "or")
    return Text(
        [
            f"Lay the {first}: ",
            Styled(gaps, "command"),
            f". Then: {', '.join(rest)}." if rest else "",
        ]
    )


def _to_do(ground: Ground, rules: Rules) -> Text:
    run, steps = ground.run, turns.steps_left(ground.run, rules)
    options = [direction(run.hero.at, at) for at in ground.free_beside(run.hero.at) if steps]
    arms = {arm for arm, _ in fighting.attacks(ground, rules)}
    if arms:
        options.append("attack" if "sword" in arms else "shoot")
    elif steps:
        options.append("go end" if ground.end else "explore")
    if any(not items.useless(run, rules, rules.loot[i]) for i in run.hero.items):
        options.append("use")
    left = f", {counted(steps, 'step')} left" if steps > 1 or (steps and run.turn.steps) else ""
    did = ", after moving" if run.turn.steps and not steps else left
    return Text([f"{run.hero.name}{did}: ", Styled(", ".join([*options, "wait"]), "command")])
