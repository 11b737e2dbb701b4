"""The moves on offer, and the bot's pick among them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, partial
from itertools import product
from random import Random

from keeper.engine.game import Move
from keeper.engine.phrases import counted, listed
from keeper.engine.words import quote
from keeper.games.crawler.bot import plans
from keeper.games.crawler.bot.plans import Pip, Pips, Plan
from keeper.games.crawler.bot.sight import HARD, Sight, worth
from keeper.games.crawler.commands.reading import Hand
from keeper.games.crawler.rules import flips, items, placing, pool, rooms, throwing
from keeper.games.crawler.rules.numbers import CALM_SPELLS, SPELLS, Rules, Spell, Weapon
from keeper.games.crawler.rules.state import Crawl, Die, Peek, Roll

_LISTED = 5
_AMOUNTS = {"stun": "stuns {}", "invisibility": "hides from {}"}
_AMOUNTS |= dict.fromkeys(("heal", "recuperate"), "regains up to {}")
_THIRSTY = 8
_FACES = range(1, 7)


def legal(run: Crawl, rules: Rules) -> list[Move]:
    if run.peek:
        return _stackings(run, rules, run.peek)
    usable = {
        item.name: None
        for item, e in items.held(run, rules)
        if not flips.why_not(run, rules, item, e)
    }
    uses = [Move(f"use {quote(name.lower())}") for name in usable]
    if run.roll:
        return _placings(run, rules, run.roll) + uses
    ways = [Move("advance")] if run.room.defeated or rooms.is_unseen(run) else []
    ways += [Move(command) for command, *_ in _actions(run, rules)]
    ways += [Move("loot")] if run.room.defeated and not run.room.looted else []
    ways += uses + ([] if rooms.why_no_retreat(run, rules) else [Move("retreat")])
    return ways if run.in_pool or run.room.defeated else [*ways, Move("attack fist", "and die")]


def choose(run: Crawl, rules: Rules) -> Move:
    if run.peek or run.roll:
        return legal(run, rules)[0]
    if item := _item_to_use(run, rules):
        return Move(f"use {quote(item.lower())}")
    offered = {
        command: (own, wilds, planner) for command, own, wilds, planner in _actions(run, rules)
    }
    if run.room.defeated:
        return _between_rooms(run, rules, list(offered))
    recoverable = sum(len(c.dice) for c in flips.on_the_dead(run) if not c.strays) + len(run.focus)
    gain = recoverable - len(run.room.living)
    if run.in_pool < 2 and rooms.is_unseen(run):
        return Move("advance", "unseen")
    if run.in_pool < 2 and gain > 1 and not rooms.why_no_retreat(run, rules):
        return Move("retreat", "to get your dice back")
    if not offered:
        return Move("attack fist", "There is no way out.")
    if run.room.traps:
        return _against_trap(run, rules, offered)
    sight = Sight(run, rules)
    values = {
        name: _average(sight, name, *about)
        for name, about in offered.items()
        if sight.awkward or _worth_a_look(name, offered)
    }
    best = max(values, key=lambda name: values[name])
    return Move(best, "It has the best average.")


Planner = tuple[str, Callable[[Sight, Pips], list[Plan]], bool]
"""The kind of dice, what lists the plans, and whether only the lowest die counts."""


def _weapon_plans(weapon: Weapon, sight: Sight, hand: Pips) -> list[Plan]:
    shared = (
        plans.with_split(sight, weapon, hand) if weapon.split and not sight.run.warming_up else []
    )
    return plans.with_weapon(sight, weapon, hand) + shared


def _spell_plans(spell: Spell, sight: Sight, hand: Pips) -> list[Plan]:
    return plans.with_spell(sight, spell, hand)


def _actions(run: Crawl, rules: Rules) -> Iterator[tuple[str, int, int, Planner]]:
    """Each roll that can be made now, with its numbers of own dice and of Wilds."""
    if not run.in_pool and not run.room.defeated:
        return
    for name, weapon in () if run.room.defeated else items.weapons(run, rules).items():
        if throwing.weapon_dice(run, rules, name, weapon):
            planner: Planner = weapon.kind, partial(_weapon_plans, weapon), weapon.lowest
            yield f"attack {quote(name)}", weapon.dice, weapon.wilds, planner
    scrolls = {e.scroll: item.name for item, e in items.held(run, rules) if e.scroll}
    for spell in (s for s in (*SPELLS, *CALM_SPELLS) if not throwing.why_no_spell(run, s)):
        count, planner = rules.spells.dice[spell], ("S", partial(_spell_plans, spell), False)
        if rules.classes[run.hero].casts and pool.payment(run, rules, "S", count):
            yield f"cast {spell}", count, 0, planner
        if spell in scrolls:
            yield f"read {quote(scrolls[spell].lower())}", 0, rules.spells.scroll_wilds, planner


def _worth_a_look(name: str, offered: Collection[str]) -> bool:
    """Time is saved by not weighing a fist against a sword."""
    bare = ("attack fist", "attack rock")
    return name not in bare or all(o in bare or not o.startswith("attack") for o in offered)


@cache
def _throws(own: int, wilds: int, lowest: bool) -> list[tuple[Pips, float]]:
    """Every way that a few dice can fall, or a fixed sample for many."""
    random = Random(own * 7 + wilds)
    if own + wilds <= 2:
        faces = list(product(_FACES, repeat=own + wilds))
    else:  # each die shows each face equally often, which keeps so small a sample fair
        columns = [random.sample([*_FACES] * 3, 18) for _ in range(own + wilds)]
        faces = list(zip(*columns, strict=True))
    hands = Counter(
        (
            *(Pip(face, True, False) for face in sorted(each[:own])[: 1 if lowest else None]),
            *(Pip(face, False, False) for face in sorted(each[own:])),
        )
        for each in faces
    )
    return [(hand, count / len(faces)) for hand, count in hands.items()]


def _average(sight: Sight, name: str, own: int, wilds: int, planner: Planner) -> float:
    run, (kind, planned, lowest) = sight.run, planner
    focused = tuple(_pip(d) for d in run.focus if d.kind in (kind, "W") and not run.warming_up)
    value = sum(
        chance * max(plan.value for plan in planned(sight, hand + focused))
        for hand, chance in _throws(own, wilds + run.wilds, lowest)
    )
    saving_up = run.boss and not run.in_last_room
    if name.startswith("read") and not run.in_last_room:
        value -= 3 if saving_up else 1
    if name.startswith("cast") and saving_up and "S" not in sight.rules.classes[run.hero].exchange:
        value -= 2  # these Spell dice can never be replaced
    return value


def _against_trap(
    run: Crawl, rules: Rules, offered: Mapping[str, tuple[int, int, Planner]]
) -> Move:
    def chance(name: str) -> float:
        own, wilds, (_, _, lowest) = offered[name]
        hands = _throws(own, wilds + run.wilds, lowest)
        return sum(p for hand, p in hands if run.room.traps[0] in _totals(hand))

    best = max((name for name in offered if name.startswith("attack")), key=chance)
    return Move(best, f"It makes exactly {run.room.traps[0]} most often.")


def _totals(hand: Pips) -> set[int]:
    totals = {0}
    for pip in hand:
        totals |= {total + pip.face for total in totals}
    return totals


def _item_to_use(run: Crawl, rules: Rules) -> str | None:
    lost, fighting = pool.missing(run, rules), not run.room.defeated
    hard = fighting and any(v >= HARD for m in run.room.living for v in m.open.values())
    for item, effect in items.held(run, rules):
        low = fighting and run.in_pool < (_THIRSTY * 2 if hard else _THIRSTY)
        wanted = (
            (low and effect.regain and (effect.regain <= lost["M"] + lost["R"] or run.in_pool < 3))
            or (low and effect.quiver and (effect.quiver <= lost["R"] or run.in_pool < 3))
            or (effect.recover and fighting and run.in_pool < 5)
            or (effect.wilds and fighting and run.in_last_room and not run.room.traps)
            or effect.scry
        )
        if wanted and not flips.why_not(run, rules, item, effect):
            return item.name
    return None


def _between_rooms(run: Crawl, rules: Rules, offered: list[str]) -> Move:
    if "cast recuperate" in offered and pool.mendable(run, rules) >= 3:
        return Move("cast recuperate", "to mend your losses")
    if not run.room.looted:
        return Move("loot")
    more_cards = sum(run.plan[len(run.rooms) :]) > len(run.decks["monster"].top)
    scroll = next((name for name in offered if name.startswith("read") and more_cards), None)
    return Move(scroll or "advance")


def _stackings(run: Crawl, rules: Rules, peek: Peek) -> list[Move]:
    def liking(name: str) -> float:
        if peek.deck == "treasure":
            effect = rules.treasures[name].effect(run.hero)
            return (
                9 * (effect.mirror or effect.gaze_guard)
                + 5 * bool(effect.weapon)
                - bool(effect.coin)
            )
        card = rules.card(name)
        toil = sum(m.count * worth(value) for m in card.monsters for value in m.stats.values())
        return card.treasure - toil - card.trap / 2 - card.entry

    seen = run.decks[peek.deck].top[: peek.cards]
    *kept, worst = sorted(range(len(seen)), key=lambda at: -liking(seen[at]))
    order = " ".join(str(at + 1) for at in kept)
    about = f"{', '.join(seen[at] for at in kept)}; discard {seen[worst]}".removeprefix("; ")
    return [
        Move(f"stack {order} discard={worst + 1}".replace("  ", " "), about),
        Move("stack", "as they are"),
    ]


def _pip(die: Die) -> Pip:
    return Pip(die.face, bool(die.home), die.focused)


def _placings(run: Crawl, rules: Rules, roll: Roll) -> list[Move]:
    """The best first."""
    lowest = min(roll.dice, key=lambda die: die.face)
    means = throwing.rerolls(run, rules, 1)
    again = [
        Move(
            f"reroll {Hand(roll.dice).name(lowest)}", "free" if means is True else "flips the Foot"
        )
    ]
    again = again if means else []
    if run.room.traps or roll.spell == "prescience":
        stands = [Move("pass", "let it stand")]
        return again + stands if means is True else stands + again
    sight, joining = Sight(run, rules), placing.joinable(run, roll)
    hand = tuple(map(_pip, (*roll.dice, *joining)))
    found = _weapon_plans(roll.weapon, sight, hand) if roll.weapon else []
    found += plans.with_spell(sight, roll.spell, hand) if roll.spell else []
    found.sort(key=lambda plan: -plan.value)
    best: dict[object, Plan] = {}
    for plan in found:  # of plans that do the same to the monsters, only the cheapest
        effect = frozenset(step[1:] for step in plan.steps), plan.kills
        best.setdefault((effect, plan.lost if roll.spell else 0), plan)
    shown = [plan for at, plan in enumerate(best.values()) if at < _LISTED or not plan.steps]
    shown += [shown[0]._replace(focus=())] if shown[0].focus else []
    moves = [Move(_written(roll, joining, plan), _told(run, roll, plan)) for plan in shown]
    dire = not found[0].steps and found[0].damage >= 4
    first = (means is True and lowest.face <= 2 and not found[0].kills) or dire
    return again + moves if first else moves + again


def _written(roll: Roll, joining: list[Die], plan: Plan) -> str:
    faces = plan.split or [die.face for die in roll.dice]
    dice = [
        d.model_copy(update={"face": f}) for d, f in zip(roll.dice, faces, strict=False)
    ] + joining
    hand, words = Hand(dice), []
    for places, number, stat in plan.steps:
        target = f":{number}{(stat or '')[:1].lower()}" if number else ""
        words.append("+".join(hand.name(dice[place]) for place in places) + target)
    hand.left = [die for die in hand.left if not die.focused]
    kept = ["focus", *(hand.name(dice[place]) for place in plan.focus)] if plan.focus else []
    shares = [f"split={','.join(map(str, plan.split))}"] if plan.split else []
    return " ".join(["place", *words, *kept, *shares] if words else kept or ["pass"])


def _told(run: Crawl, roll: Roll, plan: Plan) -> str:
    killed = [str(monster) for monster in run.room.living if monster.number in plan.kills]
    parts = [f"kills {listed(killed, most=2)}"] if killed else []
    if plan.steps and roll.spell in _AMOUNTS:
        faces = [die.face for die in (*roll.dice, *placing.joinable(run, roll))]
        parts.append(_AMOUNTS[roll.spell].format(sum(faces[place] for place in plan.steps[0][0])))
    calm = run.warming_up or run.room.defeated
    parts += ["fails"] if not plan.steps and not calm else []
    parts += [f"{plan.damage} Damage"] if plan.damage else []
    parts += [f"loses {counted(plan.lost, 'die', 'dice')}"] if plan.lost else []
    return ", ".join(parts + ["free"] * (not plan.damage and not plan.lost))
