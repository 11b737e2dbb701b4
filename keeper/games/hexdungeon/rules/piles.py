"""Drawing tiles, and what each brings when it is put down."""

from collections.abc import Sequence

from keeper.engine.content import words
from keeper.engine.english import listed
from keeper.engine.grid import Point
from keeper.games.hexdungeon.rules import facts
from keeper.games.hexdungeon.rules.board import shown
from keeper.games.hexdungeon.rules.schema import Rules, Tile
from keeper.games.hexdungeon.rules.state import Delve, Monster, Table

_NEWS: dict[Tile, str] = words("hexdungeon", "news")["tiles"]


def stacked(rules: Rules) -> list[list[Tile]]:
    piles: list[list[Tile]] = [
        [tile for tile, count in pile.items() for _ in range(count)]
        for pile in rules.piles.values()
    ]
    piles[0 if rules.tiles.end_early else -1].append("end")
    return piles


def draw(play: Table, run: Delve, count: int) -> list[Tile]:
    drawn: list[Tile] = []
    while len(drawn) < count and any(run.piles):
        waiting = _must_wait(run, play.rules, drawn)
        pile = next((pile for pile in run.piles if set(pile) - waiting), None)
        if pile is None:  # only bosses are left
            pile, waiting = next(pile for pile in run.piles if pile), set()
        if len(pile) > play.rules.tiles.end_within and set(pile) - waiting != {"end"}:
            waiting.add("end")
        drawn.append(play.pick([tile for tile in pile if tile not in waiting]))
        pile.remove(drawn[-1])
    return drawn


def _must_wait(run: Delve, rules: Rules, drawn: Sequence[Tile] = ()) -> set[Tile]:
    one_is_up = "boss" in drawn or any(foe.boss for foe in run.monsters)
    return {"boss"} if rules.tiles.one_boss and one_is_up else set()


def draw_open(play: Table, run: Delve) -> Tile:
    """For paving. End stays in its pile, and plain floor stands in if nothing else is left."""
    unfit = {"wall", "end", *_must_wait(run, play.rules)}
    for pile in run.piles:
        if usable := [tile for tile in pile if tile not in unfit]:
            pile.remove(tile := play.pick(usable))
            return tile
    return "floor"


def put(play: Table, run: Delve, at: Point, tile: Tile, quietly: bool = False) -> None:
    run.tiles.append((at, "floor" if tile in ("loot", "small", "boss") else tile))
    if tile in ("wall", "floor", "door"):
        return
    run.halt()
    if tile == "loot":
        run.loot.append(at)
    if tile == "vault":
        run.unbuilt.append(at)
    elif tile == "boss":
        _wake_boss(play, run, at)
    elif tile == "small":
        monster = add_small(run, play.rules, play.pick(play.rules.small.names), at)
        play.record(facts.Sighting(), f"{monster.title} appears at {shown(at)}.", foe=monster.name)
    elif not quietly:
        fact = facts.Sighting()
        play.record(fact, _NEWS[tile].format(shown(at)), style="good" if tile == "end" else "")


def add_small(run: Delve, rules: Rules, name: str, at: Point) -> Monster:
    return _add(run, name, at, rules.small.health)


def next_boss_health(run: Delve, rules: Rules) -> int:
    """Before its traits."""
    big, heroes = rules.big, len(run.heroes)
    grown = big.party_health[heroes - 1] + big.growth * run.bosses_met * heroes
    return rules.difficulty[run.setup["difficulty"]] + grown


def add_boss(run: Delve, rules: Rules, name: str, at: Point, traits: list[str]) -> Monster:
    health = next_boss_health(run, rules) + sum(rules.traits[t].health for t in traits)
    boss = _add(run, name, at, health)
    run.bosses_met += 1
    boss.boss, boss.traits = True, traits
    return boss


def _add(run: Delve, name: str, at: Point, health: int) -> Monster:
    run.met += 1
    run.monsters.append(Monster(number=run.met, name=name, at=at, health=health, most=health))
    return run.monsters[-1]


def _wake_boss(play: Table, run: Delve, at: Point) -> None:
    name = run.boss_deck.draw(play)
    assert name is not None, "the rules have a boss, and each goes back to the discards"
    traits = [t for _ in range(play.rules.big.traits) if (t := run.trait_deck.draw(play))]
    # Discarded only now, so that a reshuffle cannot deal this boss one trait twice.
    run.trait_deck.discards += traits
    run.boss_deck.discards.append(name)
    boss = add_boss(run, play.rules, name, at, traits)
    text = f"A boss wakes at {shown(at)}: {boss.title}, with {listed(traits) or 'no traits'}."
    play.record(facts.Boss(traits=traits), text, foe=name, style="bad")
