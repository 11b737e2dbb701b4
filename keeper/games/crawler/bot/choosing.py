"""The moves on offer, and the bot's pick among them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, partial
from itertools import product
from operator import attrgetter
from random import Random

from keeper.engine.words import quote
from keeper.gamekit.game import Move
from keeper.games.crawler.bot import offers, spells, weapons
from keeper.games.crawler.bot.plans import Pip, Pips, Plan, Planner
from keeper.games.crawler.bot.sight import HARD, Sight
from keeper.games.crawler.rules import flips, gaze, items, pool, rooms, throwing
from keeper.games.crawler.rules.schema import CALM_SPELLS, SPELLS, Rules
from keeper.games.crawler.rules.state import Crawl

_THIRSTY = 8
_LAST_STRAW = 30
_FACES = range(1, 7)
_VALUE = attrgetter("value")


def legal(run: Crawl, rules: Rules) -> list[Move]:
    if run.peek:
        return offers.stackings(run, rules, run.peek)
    usable = {
        item.name: None
        for item, e in items.held(run, rules)
        if not flips.why_not(run, rules, item, e)
    }
    uses = [Move(f"use {quote(name.lower())}") for name in usable]
    if run.roll:
        return offers.placings(run, rules, run.roll) + uses
    ways = [] if rooms.why_no_advance(run, rules) else [Move("advance")]
    ways += [Move(command) for command, *_ in _actions(run, rules)]
    ways += [Move("loot")] if run.room.defeated and not run.room.looted else []
    ways += [] if gaze.why_no_digging(run, rules) else [Move("dig")]
    ways += uses + ([] if rooms.why_no_retreat(run, rules) else [Move("retreat")])
    return ways if run.in_pool or run.room.defeated else [*ways, Move("attack fist", "and die")]


def choose(run: Crawl, rules: Rules) -> Move:
    if run.peek or run.roll:
        return legal(run, rules)[0]
    if item := _item_to_use(run, rules):
        return Move(f"use {quote(item.lower())}")
    offered = {
        command: (own, wilds, method) for command, own, wilds, method in _actions(run, rules)
    }
    if run.room.defeated:
        return _between_rooms(run, rules, list(offered))
    recoverable = sum(len(c.dice) for c in flips.on_the_dead(run) if not c.strays) + len(run.focus)
    gain = recoverable - len(run.room.living)
    if run.in_pool < 2 and not rooms.why_no_advance(run, rules):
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
    if sight.impatience:
        values = {name: v for name, v in values.items() if not _is_idle(sight, *offered[name])}
    if not values:
        return _last_resort(run, rules)
    best = max(values, key=lambda name: values[name])
    return Move(best, "It has the best average.")


def _last_resort(run: Crawl, rules: Rules) -> Move:
    """No roll can change anything."""
    verbs = "use", "advance", "retreat"
    others = (move for move in legal(run, rules) if move.command.startswith(verbs))
    return next(others, Move("resign", "No roll can cover anything."))


Method = tuple[str, Callable[[Sight], Planner], bool]
"""The kind of dice, what lists the plans, and whether only the lowest die counts."""


def _actions(run: Crawl, rules: Rules) -> Iterator[tuple[str, int, int, Method]]:
    """Each roll that can be made now, with its numbers of own dice and of Wilds."""
    if not run.in_pool and not run.room.defeated:
        return
    if not run.room.defeated:
        for name, weapon in items.weapons(run, rules).items():
            if throwing.weapon_dice(run, rules, name, weapon):
                method: Method = weapon.kind, partial(weapons.planner, weapon), weapon.lowest
                yield f"attack {quote(name)}", weapon.dice, weapon.wilds, method
    scrolls = {e.scroll: item.name for item, e in items.held(run, rules) if e.scroll}
    for spell in (s for s in (*SPELLS, *CALM_SPELLS) if not throwing.why_no_spell(run, s)):
        count, method = rules.spells.dice[spell], ("S", partial(spells.planner, spell), False)
        if rules.classes[run.hero].casts and pool.payment(run, rules, "S", count):
            yield f"cast {spell}", count, 0, method
        if spell in scrolls:
            yield f"read {quote(scrolls[spell].lower())}", 0, rules.spells.scroll_wilds, method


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


def _prospects(
    sight: Sight, own: int, wilds: int, method: Method
) -> Iterator[tuple[list[Plan], float]]:
    """The plans for each way that the dice can fall, with its chance."""
    run, (kind, planner, lowest) = sight.run, method
    focused = tuple(
        offers.pip_of(d) for d in run.focus if d.kind in (kind, "W") and not run.warming_up
    )
    plans_for = planner(sight)
    for hand, chance in _throws(own, wilds + run.wilds, lowest):
        yield plans_for(hand + focused), chance


def _is_idle(sight: Sight, own: int, wilds: int, method: Method) -> bool:
    """Whether the roll leaves everything as it was, however it falls."""
    plans = (plan for found, _ in _prospects(sight, own, wilds, method) for plan in found)
    # Focus can be scattered as fast as it is built, so in the end it no longer counts.
    building = sight.impatience < _LAST_STRAW
    return not any(plan.steps or plan.damage or (plan.focus and building) for plan in plans)


def _average(sight: Sight, name: str, own: int, wilds: int, method: Method) -> float:
    run, prospects = sight.run, _prospects(sight, own, wilds, method)
    value = sum(chance * max(map(_VALUE, plans)) for plans, chance in prospects)
    saving_up = run.boss and not run.in_last_room
    if name.startswith("read") and not run.in_last_room:
        value -= 3 if saving_up else 1
    if name.startswith("cast") and saving_up and "S" not in sight.rules.classes[run.hero].exchange:
        value -= 2  # these Spell dice can never be replaced
    return value


def _against_trap(run: Crawl, rules: Rules, offered: Mapping[str, tuple[int, int, Method]]) -> Move:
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
    if rooms.why_no_advance(run, rules):
        return Move("dig", f"{run.shown_boss} is next.")
    more_cards = sum(run.plan[len(run.rooms) :]) > len(run.decks["monster"].top)
    scroll = next((name for name in offered if name.startswith("read") and more_cards), None)
    return Move(scroll or "advance")
