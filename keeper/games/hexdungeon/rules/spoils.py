"""Loot cards, drops and money."""

from keeper.games.hexdungeon.rules import facts
from keeper.games.hexdungeon.rules.schema import Rules
from keeper.games.hexdungeon.rules.state import Delve, Hero, Monster, Table


def coins(copper: int, rules: Rules) -> str:
    gold, rest = divmod(copper, rules.coins.copper_in_gold)
    silver, rest = divmod(rest, rules.coins.copper_in_silver)
    parts = (gold, "gold"), (silver, "silver"), (rest, "copper")
    return ", ".join(f"{count} {coin}" for count, coin in parts if count) or "no coins"


def wealth(hero: Hero, rules: Rules) -> int:
    if hero.status == "dead" and not rules.score.dead_keep_wealth:
        return 0
    return hero.copper + hero.armor * rules.armor.gold * rules.coins.copper_in_gold


def score(run: Delve, rules: Rules) -> int:
    out = [hero for hero in run.heroes if hero.status == "escaped"]
    return sum(wealth(hero, rules) for hero in run.heroes) + _bonus(run, rules, out)


def score_if_all_left(run: Delve, rules: Rules) -> int:
    return score(run, rules) + _bonus(run, rules, run.inside)


def _bonus(run: Delve, rules: Rules, out: list[Hero]) -> int:
    """For getting out."""
    if is_doomed(run, rules):
        return 0
    return sum(rules.score.escape + hero.armor * rules.score.bounty for hero in out)


def is_doomed(run: Delve, rules: Rules) -> bool:
    return rules.score.all_must_escape and any(hero.status == "dead" for hero in run.heroes)


def score_if_resigned(run: Delve, rules: Rules) -> int:
    """Those who are still inside count as dead, or resigning would be a way out."""
    ended = run.model_copy(deep=True)
    for hero in ended.inside:
        hero.status = "dead"
    return score(ended, rules)


def trophies_lacking(run: Delve, rules: Rules) -> int:
    """The pieces of armor that the living still need for a win."""
    held = sum(hero.armor for hero in run.heroes if hero.status != "dead")
    return max(0, rules.score.trophies - held)


def draw_loot(play: Table, run: Delve, hero: Hero) -> None:
    if (name := run.loot_deck.draw(play)) is None:
        fact = facts.Loot()
        play.record(fact, f"{hero.name} finds nothing: the loot deck is empty.", who=hero.name)
    elif play.rules.loot[name].effect == "copper":
        run.loot_deck.discards.append(name)
        find_copper(play, hero, play.rules.loot[name].amount)
    else:
        hero.items.append(name)
        play.record(facts.Loot(), f"{hero.name} finds loot: {name}.", who=hero.name, style="good")


def find_copper(play: Table, hero: Hero, die: int) -> None:
    hero.copper += (copper := play.roll(die, "copper", hero.name))
    text = f"{hero.name} finds {coins(copper, play.rules)}."
    play.record(facts.Loot(copper=copper), text, who=hero.name, style="good")


def plunder(play: Table, run: Delve, hero: Hero, slain: Monster) -> None:
    rules, big = play.rules, play.rules.big
    if slain.boss:
        copper = big.copper + play.roll(big.copper_die, "copper", hero.name)
        hero.copper += copper
        hero.armor += big.armor
        text = f"{hero.name} takes {big.armor} armor and {coins(copper, rules)} from {slain.name}."
        play.record(facts.Spoils(copper=copper), text, who=hero.name, foe=slain.name, style="good")
    cards = big.loot if slain.boss else rules.small.loot
    for _ in range(cards + sum(rules.traits[name].loot for name in slain.traits)):
        draw_loot(play, run, hero)
