"""RADCrawl's commands."""

from collections.abc import Sequence
from typing import Annotated

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.grid import Board, Point, is_square, name_of
from keeper.engine.names import candidates, match
from keeper.engine.params import All, Choice, Known, Missing, OneWord, Param
from keeper.engine.runs import under_way
from keeper.engine.view import Block, Styled, Text
from keeper.gamekit import one_screen
from keeper.games.radcrawl import bot, wording
from keeper.games.radcrawl.rules import crawl, dealing, facts, gear, heroes
from keeper.games.radcrawl.rules.board import distance
from keeper.games.radcrawl.rules.schema import STATS
from keeper.games.radcrawl.rules.state import Crawl, Hero, Monster, Show


def _at_door(play: Show) -> Crawl:
    run = under_way(play.state.run)
    if run.room.fighting:
        raise KeeperError("The fight has begun. That has to wait for the next room.")
    return run


def _in_fight(play: Show) -> Crawl:
    run = under_way(play.state.run)
    if not run.room.fighting:
        raise KeeperError("The fight has not begun. Type fight, or add for one more Challenge.")
    return run


def _names(play: Show) -> list[str]:
    return [hero.name for hero in play.state.run.heroes] if play.state.run else []


def _monsters(play: Show) -> list[str]:
    monsters = play.state.run.room.monsters if play.state.run else []
    return [str(monster.number) for monster in monsters]


def _carried(play: Show) -> list[str]:
    run = play.state.run
    return [*run.bag, *(n for h in run.heroes for n in (h.weapon, *h.items))] if run else []


def _hero(play: Show, args: Args) -> Hero:
    return args.pop_name({hero.name: hero for hero in under_way(play.state.run).heroes}, "hero")


def _any_hero(play: Show, args: Args) -> Hero | None:
    _in_fight(play)
    return _hero(play, args) if candidates(args.words[0], _names(play)) else None


def _monster(play: Show, args: Args) -> Monster:
    """Read a monster's number, square or name. Of several with one name, it is the weakest."""
    living = _in_fight(play).room.monsters
    if not args.words:
        raise Missing("Give a monster")
    last, typed = args.words[-1].lower(), args.pop_text()
    if last.isdigit() or is_square(last):
        found = [m for m in living if last in (str(m.number), name_of(m.at))]
    else:
        names = candidates(typed, {m.name: m for m in living})
        found = [m for m in living if m.name in names]
    if not found:
        numbers = listed((str(m.number) for m in living), "or")
        raise KeeperError(f"There is no monster {quoted(typed)}. Give {numbers}.")
    return min(found, key=lambda monster: monster.hp)


def _square(play: Show, word: str) -> Point:
    return Board(_in_fight(play).room.size).square(word)


def _squares(play: Show) -> list[str]:
    return list(map(name_of, Board(play.rules.arena.size).squares()))


AHero = Annotated[Hero, Param("character", _names, read=_hero)]
MONSTER = Param("foe", _monsters, read=_monster)
Square = Annotated[Point | None, OneWord("choice", _squares, _square)]


def _destination(hero: Hero, square: Point | None, verb: str) -> Point:
    if square is None and not hero.prone:
        raise KeeperError(f"Give a square, as in: {verb} {hero} d4")
    return square or hero.at


def _pair(
    play: Show, run: Crawl, hero: Hero | None, target: Monster | None
) -> tuple[Hero, Monster]:
    """Settle the attacker and the target, either of which may be left for keeper to choose."""
    for each in [hero] if hero else run.standing:
        for monster in bot.targets(run, play.rules, each):
            if target is None or monster is target:
                return each, monster
    if hero is None:
        raise KeeperError(f"No hero can attack {target or 'anything'} now. Move, or type end.")
    # The rules will refuse this, and say why.
    return hero, target or min(run.room.monsters, key=lambda m: distance(m.at, hero.at))


@command("add")
def add(play: Show) -> None:
    """Push your luck: one more Challenge in this room, with one more Reward. It is binding."""
    run = _at_door(play)
    if why := dealing.why_full(run, play.rules):
        raise KeeperError(f"{why} Type fight.")
    dealing.deal(play, run)


@command("fight", aliases=["f"])
def fight(play: Show) -> None:
    """Take on the Challenges that are showing, and turn up their Rewards."""
    crawl.fight(play, _at_door(play))


@command("attack", aliases=["a"], examples=["a b 2", "a all"])
def attack(
    play: Show,
    hero: Annotated[Hero | None, Param("character", _names, read=_any_hero)] = None,
    monster: Annotated[Monster | None, MONSTER] = None,
    *,
    everyone: All = False,
) -> None:
    """Attack a monster, given by number or square, walking into range if need be.

    With no monster it is the weakest in reach. With no hero it is the first who can. With all,
    every hero attacks the monster that you name, or else the weakest, or else closes in.
    """
    run = _in_fight(play)
    if everyone:
        _charge(play, run, monster)
    else:
        heroes.attack(play, run, *_pair(play, run, hero, monster))
    crawl.settle(play, run)


def _charge(play: Show, run: Crawl, target: Monster | None) -> None:
    told = len(play.facts)
    for hero in run.heroes:
        if found := bot.targets(run, play.rules, hero):
            heroes.attack(play, run, hero, target if target and target in found else found[0])
    if run.room.monsters:
        for hero in run.standing:
            if not hero.acted and not hero.moved:
                to = bot.place_for(run, play.rules, hero)
                if to != hero.at or hero.prone:
                    heroes.move(play, run, hero, to)
    if len(play.facts) == told:
        raise KeeperError("No hero can attack or get closer. Type end.")


@command("move", aliases=["m"], examples=["m b d4"])
def move(play: Show, hero: AHero, square: Square = None) -> None:
    """Walk, before or after the action. A prone hero stands first; with no square, only stands."""
    run = _in_fight(play)
    heroes.move(play, run, hero, _destination(hero, square, "move"))
    crawl.settle(play, run)


@command("shove")
def shove(play: Show, hero: AHero, monster: Annotated[Monster, MONSTER]) -> None:
    """Walk up to a monster and roll Brawn to knock it prone, which slows it and stops reactions.

    Under the advanced rules it also loses an attack in standing up.
    """
    run = _in_fight(play)
    heroes.shove(play, run, hero, monster)
    crawl.settle(play, run)


@command("tunnel")
def tunnel(play: Show, hero: AHero, square: Square = None) -> None:
    """Move by way of the Warren's tunnels. The hero must be small, and pass a Will check."""
    run = _in_fight(play)
    heroes.tunnel(play, run, hero, _destination(hero, square, "tunnel"))
    crawl.settle(play, run)


@command("end", aliases=["e"])
def end(play: Show) -> None:
    """End the heroes' turn. It ends by itself once every hero has both moved and acted."""
    crawl.end_round(play, _in_fight(play))


@command("give")
def give(
    play: Show,
    hero: AHero,
    item: Annotated[str, Known(_carried, "item", "item")],
    *,
    drop: Annotated[str | None, Param("item", _carried, usage="ITEM")] = None,
) -> None:
    """Before a fight, hand a hero a weapon or an item, from the bag or from another hero."""
    run = _at_door(play)
    drop = drop and match(drop, dict.fromkeys(hero.items), f"item of {hero}'s called")
    gear.give(play, run, item, hero, drop)


Weapon = Annotated[str | None, Known(lambda play: play.rules.weapons, "starting weapon", "item")]
BuildNames = Annotated[Sequence[str], Choice(STATS, usage="STAT", what="a stat", several=True)]


@command("build", examples=["build bruna will brawn weapon=megaphone"])
def build(play: Show, hero: AHero, named: BuildNames = (), *, weapon: Weapon = None) -> None:
    """Before the first fight, rank a hero's stats, the best first, or pick another weapon."""
    run, rules = _at_door(play), play.rules
    if run.turns:
        raise KeeperError("Heroes are built before the first fight. Use give to trade weapons.")
    hero.weapon = weapon or hero.weapon
    ranked = sorted(STATS, key=lambda s: ([*named, s].index(s), -hero.stats[s]))
    hero.stats = dict(zip(ranked, sorted(rules.combat.stats, reverse=True), strict=True))
    stats = ", ".join(f"{stat} {value}" for stat, value in hero.stats.items())
    play.record(facts.Gear(), f"{hero} has {stats} and the {hero.weapon}.", who=hero.name)


def _cards(play: Show) -> list[str]:
    return [*play.rules.card_names, *play.rules.weapons]


@command("card", role="read", aliases=["cards", "c"])
def card(play: Show, named: Annotated[str, Known(_cards, "card", usage="NAME")] = "") -> Reply:
    """Read any card. Alone, it shows every card in play, and all that the party holds."""
    if named:
        names = [named]
    else:
        run = under_way(play.state.run)
        shown = (name for s in run.room.slots for name in (*s.cards, s.reward) if name)
        names = list(dict.fromkeys([run.level, *shown, *run.boons, *_carried(play)]))
    rows = [{"name": name, "text": wording.text_of(play.rules, name)} for name in names]
    view: list[Block] = []
    for row in rows:
        flavor = f"  {wording.flavor_of(play.rules, row['name'])}".rstrip()
        view += [Text([Styled(row["name"], "strong"), Styled(flavor, "dim")], hang=2)]
        view += [Text(row["text"], 2)]
    if one_screen.height(view) > one_screen.ROWS:
        view = [Text([Styled(f"{row['name']}: ", "strong"), row["text"]], hang=2) for row in rows]
    return Reply({"rows": rows}, view)
