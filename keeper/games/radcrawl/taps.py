"""Every legal move, a tap at a time: a hero, and then a square, a monster or some gear."""

from collections.abc import Sequence
from functools import partial

from keeper.engine.english import percent
from keeper.engine.grid import name_of
from keeper.engine.moves import Move, Step, leading_to
from keeper.engine.words import quote
from keeper.games.radcrawl import bot, wording
from keeper.games.radcrawl.rules import board, gear, heroes
from keeper.games.radcrawl.rules.schema import STATS, Rules
from keeper.games.radcrawl.rules.state import Crawl, Hero
from keeper.games.radcrawl.tabletop import damage_of, key_of

_WORDS = {"fight": "Fight", "add": "Add a Challenge", "end": "End the turn", "charge": "All attack"}


def first(run: Crawl, rules: Rules) -> Step:
    advice = _worded(run, rules, bot.choose(run, rules))._replace(on="")
    if not run.room.fighting:
        moves = [_worded(run, rules, move) for move in bot.legal(run, rules)]
        for hero in run.heroes:
            moves.append(leading_to(partial(_gear, run, rules, hero), "Equip", on=key_of(hero)))
        return Step("", moves, advice)
    acts = {hero.name: bot.actions(run, rules, hero) for hero in run.standing}
    moves = [
        leading_to(partial(_in_hand, run, rules, hero), "Choose", on=key_of(hero))
        for hero in run.standing
        if acts[hero.name] or not hero.moved
    ]
    for monster in run.room.monsters:
        aimed = [
            m for of in acts.values() for m in of if m.end == monster.at and m.kind == "attack"
        ]
        if aimed:
            everyone = Move("charge", f"attack all {monster.number}", words=f"All attack {monster}")
            choices = [_worded(run, rules, move)._replace(on="") for move in aimed]
            then = partial(Step, f"Who attacks {monster}?", [*choices, everyone])
            moves.append(leading_to(then, "Attack", on=key_of(monster))._replace(is_quiet=True))
    for move in dict.fromkeys((bot.charge(run, rules), bot.END)):
        moves.append(_worded(run, rules, move)._replace(stakes=""))
    return Step("", moves, advice)


def _worded(run: Crawl, rules: Rules, move: Move) -> Move:
    """Give a move its button's words, and what it is tapped on."""
    if move.start is None or move.end is None:
        return move._replace(words=_WORDS[move.kind], stakes=move.about)
    hero = next(each for each in run.standing if each.at == move.start)
    if move.kind in ("attack", "shove"):
        monster = next(each for each in run.room.monsters if each.at == move.end)
        stat = gear.weapon_of(rules, hero).stat if move.kind == "attack" else "Brawn"
        chance = percent(min(1, hero.stats[stat] / rules.combat.die))
        aim = (
            f"hit, for {damage_of(run, rules, hero)}" if move.kind == "attack" else "knock it prone"
        )
        text = f"{hero} {move.kind}s {monster}"
        return move._replace(words=text, stakes=f"{chance} to {aim}", on=key_of(monster))
    if move.end == hero.at:
        return move._replace(words=f"{hero} stands up")
    stakes = "unsafe" if board.hazards(run, rules, move.end) else move.about
    text = f"{hero} {move.kind}s to {name_of(move.end)}"
    return move._replace(words=text, stakes=stakes, on=name_of(move.end))


def _in_hand(run: Crawl, rules: Rules, hero: Hero) -> Step:
    moves = bot.actions(run, rules, hero)
    if not hero.moved:
        moves += [m for to in heroes.squares(run, rules, hero) for m in bot.step(hero, to, "")]
    step = Step("Tap a square or a monster.", [_worded(run, rules, m) for m in moves])
    if not (exits := heroes.tunnels(run, rules, hero)):
        return step
    ways = [_worded(run, rules, bot.tunnel(hero, out)) for out in exits]
    tunnel = leading_to(partial(Step, "Tap where to come out.", ways), "Tunnel", "needs a check")
    return step._replace(moves=[*step.moves, tunnel])


def _gear(run: Crawl, rules: Rules, hero: Hero) -> Step:
    moves = []
    if not run.turns:
        moves.append(leading_to(partial(_ranking, hero, []), "Rank the stats"))
        weapons = [
            Move("build", f"build {quote(hero.name)} weapon={quote(name)}")._replace(
                words=name, stakes=wording.text_of(rules, name)
            )
            for name in rules.weapons
        ]
        moves.append(
            leading_to(partial(Step, "Which weapon?", weapons), "Start with another weapon")
        )
    owners = {name: str(h) for h in run.heroes if h is not hero for name in (h.weapon, *h.items)}
    for name, owner in (owners | dict.fromkeys(run.bag, "the bag")).items():
        ways = _gifts(rules, hero, name)
        move = (
            leading_to(partial(Step, "Put something in the bag?", ways), "")
            if hero.items
            else ways[0]
        )
        moves.append(move._replace(words=f"Take the {name}", stakes=f"from {owner}"))
    return Step(f"Equip {hero}.", moves)


def _gifts(rules: Rules, hero: Hero, name: str) -> list[Move]:
    line = f"give {quote(hero.name)} {quote(name)}"
    has_room = gear.weapon_named(rules, name) or len(hero.items) < rules.combat.items
    drops = [
        Move("give", f"{line} drop={quote(item)}", words=f"Put away the {item}")
        for item in dict.fromkeys(hero.items)
    ]
    return [Move("give", line, words="Keep everything"), *drops] if has_room or not drops else drops


def _ranking(hero: Hero, ranked: Sequence[str]) -> Step:
    moves = []
    for stat in (each for each in STATS if each not in ranked):
        if len(ranked) + 2 == len(STATS):
            line = f"build {quote(hero.name)} {' '.join((*ranked, stat)).lower()}"
            moves.append(Move("build", line, words=stat))
        else:
            moves.append(leading_to(partial(_ranking, hero, [*ranked, stat]), stat))
    return Step(f"What is {hero} {'next ' if ranked else ''}best at?", moves)
