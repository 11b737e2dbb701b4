"""The second half of an attack: where the dice go, and what the monsters do about it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from keeper.engine.english import capitalized, counted, listed
from keeper.engine.errors import KeeperError
from keeper.games.crawler.rules import facts, items, legality, pool, rooms, threats
from keeper.games.crawler.rules.legality import Aim, total_of
from keeper.games.crawler.rules.schema import Kind, Spell, Weapon
from keeper.games.crawler.rules.state import Cover, Crawl, Crawler, Die, Monster, Roll


@dataclass
class Placement:
    aims: list[Aim] = field(default_factory=list)
    focus: list[Die] = field(default_factory=list)
    lose: Sequence[Kind] = ()
    gain: Sequence[Kind] = ()


def joinable(run: Crawl, roll: Roll) -> list[Die]:
    """The Focused dice that may join this roll."""
    return [] if run.warming_up else [die for die in run.focus if die.kind in (roll.kind, "W")]


def split(roll: Roll, faces: Sequence[int]) -> None:
    """Share the pips out anew. Wilds beyond those named are dropped."""
    if not (roll.weapon and roll.weapon.split):
        raise KeeperError("Only a Fighter's or a Rake's Knives can share out their pips (P36).")
    if not roll.weapon.dice <= len(faces) <= len(roll.dice) or sum(faces) > total_of(roll.dice):
        limit = f"at most {len(roll.dice)} dice and {total_of(roll.dice)} pips"
        raise KeeperError(f"split= can make {limit} (P36).")
    del roll.dice[len(faces) :]
    for die, face in zip(roll.dice, faces, strict=True):
        die.face = face


def place(play: Crawler, run: Crawl, roll: Roll, placement: Placement) -> None:
    rules, facing = play.rules, threats.alert(run)
    legality.check(run, rules, roll, placement.aims, placement.focus)
    used = [die for aim in placement.aims for die in aim.dice]
    if roll.boosted and not used:
        used = [die for die in roll.dice if die.home][:1]  # the scroll's price is paid even so
    gone = {id(die) for die in (*used, *placement.focus)}
    run.roll, run.turns = None, run.turns + 1
    run.focus = [die for die in run.focus if id(die) not in gone] + placement.focus
    pool.give_back(run, (die for die in (*roll.dice, *roll.spare) if id(die) not in gone))
    for die in placement.focus:
        die.focused = True
    if placement.focus:
        fact = facts.Focus()
        play.record(fact, f"Focused {' '.join(map(str, placement.focus))}.", ref=run.number)
    recoil: threats.Instances = []
    if roll.weapon:
        recoil = [hurt for aim in placement.aims for hurt in _strike(play, run, roll.weapon, aim)]
    elif roll.spell:
        pool.spend(play, run, used)
        if placement.aims:
            _work(play, run, roll.spell, placement.aims[0], placement.gain)
    facing += [m for aim in placement.aims for m, _ in aim.targets if not m.marked]
    _bury(play, run)
    if roll.spell == "recuperate":
        run.room.recuperated = bool(placement.aims)
    elif run.warming_up:
        run.warming_up = False
    else:
        succeeded = bool(placement.aims) and roll.spell not in ("heal", "invisibility")
        facing = [monster for monster in facing if not monster.marked]
        recoil += threats.every_attack(run, rules, facing)
        if roll.spell:
            recoil += threats.on_spell(run, rules, facing)
        _answer(play, run, roll, succeeded, recoil, placement.lose)
        rooms.settle(play, run)


def _strike(play: Crawler, run: Crawl, weapon: Weapon, aim: Aim) -> threats.Instances:
    ((monster, stat),) = aim.targets
    assert stat is not None
    total, value = total_of(aim.dice), monster.stats[stat]
    strays = weapon.kind == "R" and total - value > weapon.over
    monster.covers[stat], monster.marked = Cover(dice=list(aim.dice), strays=strays), False
    faces = "+".join(str(die.face) for die in aim.dice)
    play.record(facts.Cover(), f"{faces} covers {stat} {value} of {monster}.", ref=run.number)
    if weapon.kind == "R":
        return []
    thorns = items.special(run, play.rules, monster).thorns
    return [(threats.melee(total, value), "overkill"), (thorns, monster.name)]


def _work(play: Crawler, run: Crawl, spell: Spell, aim: Aim, picks: Sequence[Kind]) -> None:
    total, label = total_of(aim.dice), capitalized(spell)
    if spell in ("heal", "recuperate"):
        return pool.regain(play, run, total, label, picks)
    if spell == "stun":
        run.stun = total
        text = f"Stun: {counted(total, 'monster')} will deal nothing on your next failure."
        return play.record(facts.Stun(), text, ref=run.number)
    for monster, stat in aim.targets:
        monster.marked = stat is None
        if stat:
            monster.covers[stat] = Cover(dice=[])
    hit = listed(f"{stat} of {monster}" if stat else str(monster) for monster, stat in aim.targets)
    verb = "hides you from" if spell == "invisibility" else "covers"
    return play.record(facts.Cover(), f"{label} {total} {verb} {hit}.", ref=run.number)


def _bury(play: Crawler, run: Crawl) -> None:
    slain = [monster for monster in run.room.living if not monster.open]
    for monster in slain:
        monster.dead = True
        run.slain += sum(monster.stats.values())
    if slain:
        text = f"{listed(map(str, slain))} {'die' if slain[1:] else 'dies'}."
        play.record(facts.Kill(), text, ref=run.number, style="good")
    for leader in (monster for monster in slain if legality.leads(run, play.rules, monster)):
        band: list[Monster] = [m for m in run.room.living if m.card == leader.card]
        for monster in band:
            monster.fled = True
        if band:
            fact = facts.Kill()
            play.record(fact, f"{listed(map(str, band))} {'flee' if band[1:] else 'flees'}.")


def _answer(
    play: Crawler,
    run: Crawl,
    roll: Roll,
    succeeded: bool,
    so_far: threats.Instances,
    picks: Sequence[Kind],
) -> None:
    rules = play.rules
    more = threats.on_success(run, rules) if succeeded else threats.on_failure(run, rules)
    instances = [each for each in so_far + more if each[0]]
    amounts = [amount for amount, _ in instances]
    stopped = items.blocked(run, rules, amounts) if roll.kind == "M" else 0
    totals = Counter(cause for amount, cause in instances for _ in range(amount))
    causes = [f"{amount} from {cause}" for cause, amount in totals.items()]
    if stopped:
        causes.append(f"{stopped} stopped by your shield")
    if not succeeded:
        play.record(facts.Failure(), "The attack counts as a failure.", ref=run.number)
        run.stun = 0
    why = ", ".join(causes) if causes[1:] else "".join(totals)
    pool.damage(play, run, sum(amounts) - stopped, why, picks)
    if not succeeded:
        _press(play, run)


def _press(play: Crawler, run: Crawl) -> None:
    """Special text that a failure sets off."""
    for monster in threats.alert(run):
        card = items.special(run, play.rules, monster)
        if card.regrows and monster.covers:
            dice = [die for cover in monster.covers.values() for die in cover.dice]
            monster.covers = {}
            play.record(facts.Special(), f"{monster} heals.", ref=run.number, style="bad")
            pool.lose(play, run, dice, f"they were on {monster}")
        if card.scatters and run.focus:
            pool.give_back(run, run.focus)
            run.focus = []
            fact = facts.Special()
            play.record(fact, f"{monster} scatters your Focus.", ref=run.number, style="bad")
