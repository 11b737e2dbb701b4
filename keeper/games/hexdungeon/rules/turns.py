"""The start of a run, a hero's step, and the order of turns."""

from keeper.engine import runs
from keeper.engine.decks import Deck
from keeper.engine.english import counted, listed
from keeper.engine.errors import KeeperError
from keeper.engine.grid import HEXES, Point
from keeper.engine.view import Text
from keeper.games.hexdungeon.rules import facts, fighting, laying, monsters, piles, spoils
from keeper.games.hexdungeon.rules.board import Ground, direction, shown
from keeper.games.hexdungeon.rules.schema import Rules
from keeper.games.hexdungeon.rules.state import START, Delve, Hero, Monster, Table, Turn


def start(play: Table, setup: dict[str, str]) -> None:
    rules = play.rules
    names = rules.hero.names[: int(setup["heroes"])]
    run = Delve(
        setup=setup,
        tiles=[(START, "start")],
        piles=piles.stacked(rules),
        heroes=[Hero(name=name, health=rules.hero.health) for name in names],
        loot_deck=Deck.of({name: card.count for name, card in rules.loot.items()}),
        boss_deck=Deck(pile=list(rules.bosses)),
        trait_deck=Deck(pile=list(rules.traits)),
        vault_deck=Deck(pile=list(rules.vaults)),
    )
    runs.begin(play, run)
    run.hero.status = "inside"
    settle(play, run)


def settle(play: Table, run: Delve) -> None:
    """Fill the gaps, and let in any hero who has yet to enter."""
    laying.fill(play, run)
    while not run.hand and (hero := next((h for h in run.heroes if h.status == "outside"), None)):
        ground = Ground(run)
        if (at := ground.nearest_free(START, {*run.occupants, ground.end})) is None:
            at = _make_room(play, ground)
        hero.status = "inside"
        arrive(play, run, hero, at)
        laying.fill(play, run)


def _make_room(play: Table, ground: Ground) -> Point:
    """Every open tile is taken, so the newcomer gets a tile of their own."""
    beside = (p for at in ground.walks([START], [ground.end]).cost for p in HEXES.around(at))
    at = next(p for p in beside if p not in ground.open)
    if at in ground.tiles:
        laying.open_door(play, ground.run, at)
    else:
        piles.put(play, ground.run, at, "floor")
    return at


def steps_left(run: Delve, rules: Rules) -> int:
    if run.hero.frozen or run.turn.attacked:
        return 0
    return max(0, max(run.turn.speed, rules.hero.steps) - run.turn.steps)


def check_can_walk(run: Delve, rules: Rules) -> None:
    if not steps_left(run, rules):
        why = (
            "is frozen" if run.hero.frozen else "has attacked" if run.turn.attacked else "has moved"
        )
        left = "attack or wait" if fighting.attacks(Ground(run), rules) else "wait"
        raise KeeperError(f"{run.hero.name} {why} this turn. Type {left} to end it.")


def step(play: Table, run: Delve, to: Point) -> None:
    """Onto a neighboring tile."""
    check_can_walk(run, play.rules)
    if to not in (ground := Ground(run)).open:
        ways = listed((direction(run.hero.at, at) for at in ground.free_beside(run.hero.at)), "or")
        raise KeeperError("A wall is in the way." + (f" You can go {ways}." if ways else ""))
    if other := run.occupants.get(to):
        raise KeeperError(
            f"{other.title if isinstance(other, Monster) else other.name} is in the way."
        )
    run.turn.steps += 1
    _tell_step(play, run.hero, to)
    arrive(play, run, run.hero, to)
    settle(play, run)


def _tell_step(play: Table, hero: Hero, to: Point) -> None:
    """The logbook has every step, but the screen has one line for a hero's quiet stretch."""
    tiles = 1
    for fact in reversed(play.facts):
        if isinstance(fact.payload, facts.Step) and fact.who == hero.name:
            tiles, fact.view = fact.payload.stretch + 1, []
            break
        if fact.kind != "step" and fact.view != []:
            break
    text = f"{hero.name} steps {direction(hero.at, to)} to {shown(to)}."
    line = f"{hero.name} walks {counted(tiles, 'tile')} to {shown(to)}." if tiles > 1 else text
    play.record(facts.Step(stretch=tiles), text, who=hero.name, view=[Text(line)])


def arrive(play: Table, run: Delve, hero: Hero, at: Point) -> None:
    hero.at = at
    while at in run.loot:
        run.loot.remove(at)
        spoils.draw_loot(play, run, hero)
    if (at, "end") in run.tiles:
        hero.status, hero.heading = "escaped", None
        fact = facts.Escape()
        play.record(fact, f"{hero.name} climbs out into daylight.", who=hero.name, style="good")


def fireball_targets(ground: Ground, rules: Rules) -> list[Monster]:
    run = ground.run
    seen = (foe for foe in run.monsters if ground.sees(run.hero.at, foe.at))
    return [foe for foe in seen if not any(t.fireproof for t in fighting.traits_of(foe, rules))]


def proceed(play: Table, run: Delve) -> None:
    """End the turn, unless the hero has something left to decide."""
    if not run.hand and (run.hero.status != "inside" or _is_done(run, play.rules)):
        _end_turn(play, run)


def _is_done(run: Delve, rules: Rules) -> bool:
    turn = run.turn
    if turn.ending or turn.attacked:
        return turn.ending != "hold"
    if steps_left(run, rules):
        return False
    ground = Ground(run)
    armed = not turn.used_item and any(rules.loot[i].effect == "fireball" for i in run.hero.items)
    return not (fighting.attacks(ground, rules) or (armed and fireball_targets(ground, rules)))


def _end_turn(play: Table, run: Delve) -> None:
    run.hero.frozen = False
    if (following := _next_hero(run, run.turn.hero + 1)) is None:
        run.turns += 1
        if run.inside:
            monsters.act(play, run)
        following = _next_hero(run, 0)
    if following is None:
        _finish(play, run)
        return
    run.turn = Turn(hero=following)
    run.hero.immune = False
    if run.hero.heading and threats(Ground(run), play.rules):
        run.hero.heading = None


def threats(ground: Ground, rules: Rules) -> list[Monster]:
    """The monsters that are a few steps from the hero, or fewer."""
    near = ground.walks([ground.run.hero.at], most=rules.hero.alert).cost
    return [foe for foe in ground.run.monsters if foe.at in near]


def _next_hero(run: Delve, first: int) -> int | None:
    return next(
        (n for n in range(first, len(run.heroes)) if run.heroes[n].status == "inside"), None
    )


def _finish(play: Table, run: Delve) -> None:
    out = [hero.name for hero in run.heroes if hero.status == "escaped"]
    dead = [hero.name for hero in run.heroes if hero.status == "dead"]
    outcome: runs.Result
    if not out:
        outcome, why = "lost", "Nobody got out."
    elif spoils.is_doomed(run, play.rules):
        outcome, why = "lost", f"{listed(out)} got out, but not {listed(dead, 'or')}."
    elif spoils.trophies_lacking(run, play.rules):
        outcome, why = "draw", f"{listed(out)} got out, but with too little armor for a win."
    else:
        outcome, why = "won", f"{listed(out)} got out."
    runs.finish(play, run, outcome, spoils.score(run, play.rules), why)
