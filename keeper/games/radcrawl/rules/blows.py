"""Attacks on heroes, who roll to defend, and how a flurry of them is told."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from keeper.engine.dice import parse
from keeper.engine.english import listed
from keeper.engine.facts import Die
from keeper.engine.grid import Point, name_of
from keeper.engine.rolling import evaluate
from keeper.engine.view import Styled, Text
from keeper.games.radcrawl.rules import board, facts, gear
from keeper.games.radcrawl.rules.schema import Attack, Rules, Stat
from keeper.games.radcrawl.rules.state import Crawl, Hero, Monster, Show


@dataclass
class Blow:
    hero: Hero
    attack: Attack
    monster: Monster | None
    needed: int
    dice: list[Die]  # The defense roll first.
    damage: int = 0
    effects: list[str] = field(default_factory=list)

    @property
    def hit(self) -> bool:
        return self.dice[0].face > self.needed

    def __str__(self) -> str:
        source = f"{self.monster}'s {self.attack.name}" if self.monster else self.attack.name
        effects = "".join(f", {effect}" for effect in self.effects)
        roll = f"{self.dice[0].face} over {self.attack.stat} {self.needed}"
        return f"{self.damage} from {source} ({roll}{effects})"


def defense(run: Crawl, rules: Rules, hero: Hero, stat: Stat) -> int:
    value = hero.stats[stat] + gear.bonus(run, rules, hero, "defense")
    terrain = board.terrain_at(run, rules, hero.at)
    return value // 2 if terrain and terrain.halves == stat else value


def strike(
    play: Show, run: Crawl, hero: Hero, attack: Attack, by: Monster | None = None, extra: int = 0
) -> list[Blow]:
    """One attack, and the save that a fall may call for."""
    needed = defense(run, play.rules, hero, attack.stat)
    purpose = f"{attack.stat} against {attack.name}"
    blow = Blow(hero, attack, by, needed, [play.throw(play.rules.combat.die, purpose, hero.name)])
    if not blow.hit:
        return [blow]
    _wound(play, run, blow, extra + (by.damage if by else 0))
    if by and attack.drain:
        by.hp = min(by.full_hp, by.hp + blow.damage)
    if hero.hp <= 0:
        return [blow]
    level = play.rules.levels[run.level]
    if (steps := attack.shift + (level.slide if by else 0)) and _shift(play, run, hero, steps):
        blow.effects.append(f"shifted to {name_of(hero.at)}")
    if attack.prone and not hero.prone:
        hero.prone = True
        blow.effects.append("knocked prone")
        if level.prone_save:
            return [blow, *strike(play, run, hero, level.prone_save)]
    return [blow]


def _wound(play: Show, run: Crawl, blow: Blow, extra: int) -> None:
    def die(sides: int) -> int:
        blow.dice.append(play.throw(sides, f"{blow.attack.name} damage"))
        return blow.dice[-1].face

    hero, rules = blow.hero, play.rules
    extra += rules.levels[run.level].stronger.get(blow.attack.type, 0)
    rolled = evaluate(parse(blow.attack.damage), die).total + extra
    blow.damage = max(1, rolled - gear.bonus(run, rules, hero, "armor"))
    hero.hp = max(0, hero.hp - blow.damage)
    run.room.count("wounds")
    if hero.hp == 0:
        run.room.count("downs")


def _shift(play: Show, run: Crawl, hero: Hero, steps: int) -> bool:
    """As far from the nearest ally as the steps allow."""
    if hero.trapped:
        return False
    allies, start = [each.at for each in run.standing if each is not hero], hero.at
    apart: dict[Point, int] = {
        point: min((board.distance(point, ally) for ally in allies), default=0)
        for point in board.routes(run, play.rules, hero, steps, wades=True).cost
    }
    farthest = max(apart.values())
    hero.at = play.pick([point for point, gap in apart.items() if gap == farthest])
    return hero.at != start


def tell(play: Show, run: Crawl, blows: Sequence[Blow]) -> None:
    """One sentence a hero, however many attacks there were."""
    for hero in run.heroes:
        if own := [blow for blow in blows if blow.hero is hero]:
            damage, text = sum(blow.damage for blow in own), _sentence(hero, own)
            play.record(
                facts.Defense(damage=damage) if hero.hp else facts.Down(damage=damage),
                text,
                who=hero.name,
                dice=[die for blow in own for die in blow.dice],
                view=[Text(Styled(text, "bad" if damage else ""), hang=2)],
            )


def _sentence(hero: Hero, blows: list[Blow]) -> str:
    hits = [str(blow) for blow in blows if blow.hit]
    saves = [f"{b.monster or b.attack.name} ({b.dice[0].face})" for b in blows if not b.hit]
    parts = [f"avoids {listed(saves, most=4)}"] if saves else []
    if hits:
        parts.append(f"takes {listed(hits)}")
    left = "" if not hits else f": {hero.hp} HP left" if hero.hp else f": {hero} is down"
    return f"{hero} {', but '.join(parts)}{left}."
