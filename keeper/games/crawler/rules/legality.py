"""Whether a placement is allowed. Each refusal names the rule that it breaks."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keeper.engine.english import capitalized
from keeper.engine.errors import KeeperError
from keeper.games.crawler.rules import items, threats
from keeper.games.crawler.rules.schema import Rules, Stat, Weapon
from keeper.games.crawler.rules.state import Crawl, Die, Monster, Roll

Target = tuple[Monster, Stat | None]


class Aim(NamedTuple):
    """Some dice, added up, and what they are for."""

    dice: Sequence[Die]
    targets: Sequence[Target] = ()


def total_of(dice: Iterable[Die]) -> int:
    return sum(die.face for die in dice)


def leads(run: Crawl, rules: Rules, monster: Monster) -> bool:
    first = next(each for each in run.room.monsters if each.card == monster.card)
    return first is monster and items.special(run, rules, monster).leader


def exposed(run: Crawl, rules: Rules, kind: str) -> list[Monster]:
    return [m for m in run.room.living if kind not in items.special(run, rules, m).immune]


def hideable(run: Crawl, rules: Rules) -> list[Monster]:
    """The most dangerous first."""
    ordinary = (m for m in threats.alert(run) if run.room.cards[m.card] not in rules.bosses)
    return sorted(ordinary, key=lambda monster: -threats.menace(run, rules, monster))


def filled_in(run: Crawl, rules: Rules, roll: Roll, aim: Aim) -> Aim:
    """Make the choices that a spell's aim leaves open."""
    total, targets = total_of(aim.dice), list(aim.targets)
    if roll.spell == "invisibility":
        targets = targets or [(monster, None) for monster in hideable(run, rules)[:total]]
    elif roll.spell == "dart" and len(targets) == 1 and targets[0][1] is None:
        monster = targets[0][0]
        targets = [(monster, s) for s, value in monster.open.items() if value <= total] or targets
    elif roll.spell == "fireball":
        named = targets or [(monster, None) for monster in exposed(run, rules, "S")]
        chosen = [(m, stat or best_stat(m, total)) for m, stat in named]
        targets = chosen if targets else [target for target in chosen if target[1]]
    elif roll.weapon and len(targets) == 1 and targets[0][1] is None:
        targets = [(targets[0][0], best_stat(targets[0][0], total + roll.weapon.under))]
    return Aim(aim.dice, targets)


def best_stat(monster: Monster, total: int) -> Stat | None:
    within = [stat for stat, value in monster.open.items() if value <= total]
    return max(within, key=lambda stat: monster.stats[stat], default=None)


def check(run: Crawl, rules: Rules, roll: Roll, aims: Sequence[Aim], focus: Sequence[Die]) -> None:
    used = [die for aim in aims for die in aim.dice]
    slots = rules.classes[run.hero].focus
    if focus and len(run.focus) - sum(die.focused for die in used) + len(focus) > slots:
        raise KeeperError(f"You have only {slots} Focus slots (P7).")
    if run.warming_up and aims:
        raise KeeperError("This free roll is only for Focus.")
    if roll.boosted and (aims or focus) and not any(die.home and not die.focused for die in used):
        raise KeeperError("With a scroll's help, one of your own Spell dice must be used (P35).")
    if roll.weapon:
        _check_weapon(run, rules, roll, roll.weapon, aims)
    elif aims[1:]:
        raise KeeperError("A spell uses one die or one sum, such as 2+4.")
    elif aims:
        _check_spell(run, rules, roll, aims[0])


def _check_cover(run: Crawl, rules: Rules, kind: str, target: Target, reach: int) -> None:
    monster, stat = target
    if kind in items.special(run, rules, monster).immune:
        raise KeeperError(f"{monster} cannot be harmed by {kind} dice.")
    if stat is None:
        raise KeeperError(f"That is too low for any open stat of {monster} (P5).")
    if stat not in monster.open:
        raise KeeperError(f"{monster} has no open {stat}.")
    if reach < monster.stats[stat]:
        raise KeeperError(f"That does not reach {stat} {monster.stats[stat]} of {monster} (P5).")


def _check_spell(run: Crawl, rules: Rules, roll: Roll, aim: Aim) -> None:
    total, monsters = total_of(aim.dice), [monster.number for monster, _ in aim.targets]
    if roll.spell in ("stun", "heal", "recuperate"):
        if aim.targets:
            raise KeeperError(f"{capitalized(roll.name)} takes no target. Give only the dice.")
    elif not aim.targets:
        hint = "Name its target, as in: place 2+4:1" if roll.spell == "dart" else "Type pass."
        raise KeeperError(f"That would affect no monster. {hint}")
    elif roll.spell == "invisibility":
        allowed = {monster.number for monster in hideable(run, rules)}
        if len(monsters) > total or not allowed >= set(monsters) or any(s for _, s in aim.targets):
            raise KeeperError(f"Name up to {total} unmarked monsters, and no boss (P27).")
    else:
        if roll.spell == "dart" and len(set(monsters)) > 1:
            raise KeeperError("A Dart strikes one monster (P23).")
        if roll.spell == "fireball" and len(set(monsters)) < len(monsters):
            raise KeeperError("A Fireball covers one stat of each monster (P24).")
        for target in aim.targets:
            _check_cover(run, rules, "S", target, total)


def _check_weapon(
    run: Crawl, rules: Rules, roll: Roll, weapon: Weapon, aims: Sequence[Aim]
) -> None:
    for aim in aims:
        if len(aim.targets) != 1:
            raise KeeperError("Each die or sum covers one stat, as in: place 5:1a 2+2:1d (P5)")
        _check_cover(run, rules, weapon.kind, aim.targets[0], total_of(aim.dice) + weapon.under)
    covers = [(aim.targets[0][0].number, aim.targets[0][1]) for aim in aims]
    if len(set(covers)) < len(covers):
        raise KeeperError("One stat is covered twice.")
    touched = list({aim.targets[0][0].number: aim.targets[0][0] for aim in aims}.values())
    if weapon.follow == "none" and covers[1:]:
        raise KeeperError(f"The {roll.name} has no Follow-Through: it covers one stat (P6).")
    if weapon.follow == "monster" and touched[1:]:
        raise KeeperError(f"The {roll.name} can Follow-Through on one monster only (P20).")
    if weapon.follow == "card" and len({monster.card for monster in touched}) > 1:
        raise KeeperError(f"Your {roll.name} cannot reach across cards (P36).")
    if weapon.follow == "full":
        hurt = [m for m in touched if any((m.number, stat) not in covers for stat in m.open)]
        _check_order(run, rules, touched, hurt)


def _check_order(run: Crawl, rules: Rules, touched: list[Monster], hurt: list[Monster]) -> None:
    killed = [monster for monster in touched if all(monster is not other for other in hurt)]
    routed = {monster.card for monster in killed if leads(run, rules, monster)}
    if hurt[1:] or (hurt and hurt[0].card in routed):
        raise KeeperError("Kill one monster before you start on another (P6).")
    dead = {monster.number for monster in killed}
    left = {monster.card for monster in run.room.living if monster.number not in dead} - routed
    if len(left & {monster.card for monster in touched}) > 1:
        raise KeeperError("Clear one card before you start on another (P6).")
