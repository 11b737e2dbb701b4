"""The moves on offer, and the bot's pick among them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from operator import attrgetter
from random import Random
from typing import NamedTuple

from keeper.engine.moves import Move, first_of
from keeper.engine.words import quote
from keeper.games.crawler.bot import offers, spells, weapons
from keeper.games.crawler.bot.sight import HARD, Pip, Pips, Plan, Planner, Sight
from keeper.games.crawler.rules import flips, items, pool, rooms, throwing
from keeper.games.crawler.rules.schema import CALM_SPELLS, SPELLS, Rules
from keeper.games.crawler.rules.state import Crawl

_THIRSTY = 8
_LAST_STRAW = 30
_FACES = range(1, 7)
_VALUE = attrgetter("value")


Method = tuple[str, Callable[[Sight], Planner], bool]
"""The kind of dice, what lists the plans, and whether only the lowest die counts."""


class Action(NamedTuple):
    """A roll, with its own dice and Wilds counted. Its move's subject is the weapon or spell."""

    move: Move
    own: int
    wilds: int
    method: Method


def legal(run: Crawl, rules: Rules) -> list[Move]:
    if run.peek:
        return offers.stackings(run, rules, run.peek)
    usable = {
        item.name: None
        for item, e in items.held(run, rules)
        if not flips.why_not(run, rules, item, e)
    }
    uses = [Move("use", f"use {quote(name.lower())}", subject=name) for name in usable]
    if run.roll:
        return offers.placings(run, rules, run.roll) + uses
    ways = [] if rooms.why_no_advance(run, rules) else [Move("advance", "advance")]
    ways += [action.move for action in _actions(run, rules)]
    ways += [Move("loot", "loot")] if run.room.defeated and not run.room.looted else []
    ways += [] if items.why_no_digging(run, rules) else [Move("dig", "dig")]
    ways += uses + ([] if rooms.why_no_retreat(run, rules) else [Move("retreat", "retreat")])
    if run.in_pool or run.room.defeated:
        return ways
    return [*ways, Move("attack", "attack fist", "and die")]


def choose(run: Crawl, rules: Rules) -> Move:
    if run.peek or run.roll:
        return legal(run, rules)[0]
    if item := _item_to_use(run, rules):
        return Move("use", f"use {quote(item.lower())}", subject=item)
    offered = list(_actions(run, rules))
    if run.room.defeated:
        return _between_rooms(run, rules, [action.move for action in offered])
    recoverable = sum(len(c.dice) for c in flips.on_the_dead(run) if not c.strays) + len(run.focus)
    gain = recoverable - len(run.room.living)
    if run.in_pool < 2 and not rooms.why_no_advance(run, rules):
        return Move("advance", "advance", "unseen")
    if run.in_pool < 2 and gain > 1 and not rooms.why_no_retreat(run, rules):
        return Move("retreat", "retreat", "to get your dice back")
    if not offered:
        return Move("attack", "attack fist", "There is no way out.")
    if run.room.traps:
        return _against_trap(run, rules, offered)
    sight = Sight(run, rules)
    worth = [each for each in offered if sight.awkward or _worth_a_look(each, offered)]
    if sight.impatience:
        worth = [each for each in worth if not _is_idle(sight, each)]
    if not worth:
        return _last_resort(run, rules)
    return max(worth, key=partial(_average, sight)).move.because("It has the best average.")


def _last_resort(run: Crawl, rules: Rules) -> Move:
    """No roll can change anything."""
    others = (move for move in legal(run, rules) if move.kind in ("use", "advance", "retreat"))
    return next(others, Move("resign", "resign", "No roll can cover anything."))


def _actions(run: Crawl, rules: Rules) -> Iterator[Action]:
    """List each roll that can be made now."""
    if not run.in_pool and not run.room.defeated:
        return
    if not run.room.defeated:
        for name, weapon in items.weapons(run, rules).items():
            if throwing.weapon_dice(run, rules, name, weapon):
                method: Method = weapon.kind, partial(weapons.planner, weapon), weapon.lowest
                move = Move("attack", f"attack {quote(name)}", subject=name)
                yield Action(move, weapon.dice, weapon.wilds, method)
    scrolls = {e.scroll: item.name for item, e in items.held(run, rules) if e.scroll}
    for spell in (s for s in (*SPELLS, *CALM_SPELLS) if not throwing.why_no_spell(run, s)):
        count, method = rules.spells.dice[spell], ("S", partial(spells.planner, spell), False)
        if rules.classes[run.hero].casts and pool.payment(run, rules, "S", count):
            yield Action(Move("cast", f"cast {spell}", subject=spell), count, 0, method)
        if spell in scrolls:
            move = Move("read", f"read {quote(scrolls[spell].lower())}", subject=spell)
            yield Action(move, 0, rules.spells.scroll_wilds, method)


def _worth_a_look(action: Action, offered: Sequence[Action]) -> bool:
    """Tell whether to weigh a roll. Time is saved by not weighing a fist against a sword."""
    bare = ("fist", "rock")
    is_armed = any(o.move.kind == "attack" and o.move.subject not in bare for o in offered)
    return action.move.subject not in bare or not is_armed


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


def _prospects(sight: Sight, action: Action) -> Iterator[tuple[list[Plan], float]]:
    """The plans for each way that the dice can fall, with its chance."""
    run, (_, own, wilds, (kind, planner, lowest)) = sight.run, action
    focused = tuple(
        offers.pip_of(d) for d in run.focus if d.kind in (kind, "W") and not run.warming_up
    )
    plans_for = planner(sight)
    for hand, chance in _throws(own, wilds + run.wilds, lowest):
        yield plans_for(hand + focused), chance


def _is_idle(sight: Sight, action: Action) -> bool:
    """Whether the roll leaves everything as it was, however it falls."""
    plans = (plan for found, _ in _prospects(sight, action) for plan in found)
    # Focus can be scattered as fast as it is built, so in the end it no longer counts.
    building = sight.impatience < _LAST_STRAW
    return not any(plan.steps or plan.damage or (plan.focus and building) for plan in plans)


def _average(sight: Sight, action: Action) -> float:
    run, prospects = sight.run, _prospects(sight, action)
    value = sum(chance * max(map(_VALUE, plans)) for plans, chance in prospects)
    saving_up = run.boss and not run.in_last_room
    if action.move.kind == "read" and not run.in_last_room:
        value -= 3 if saving_up else 1
    if (
        action.move.kind == "cast"
        and saving_up
        and "S" not in sight.rules.classes[run.hero].exchange
    ):
        value -= 2  # these Spell dice can never be replaced
    return value


def _against_trap(run: Crawl, rules: Rules, offered: Sequence[Action]) -> Move:
    def chance(action: Action) -> float:
        hands = _throws(action.own, action.wilds + run.wilds, action.method[2])
        return sum(p for hand, p in hands if run.room.traps[0] in _totals(hand))

    best = max((each for each in offered if each.move.kind == "attack"), key=chance)
    return best.move.because(f"It makes exactly {run.room.traps[0]} most often.")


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


def _between_rooms(run: Crawl, rules: Rules, offered: list[Move]) -> Move:
    if (
        any(m.kind == "cast" and m.subject == "recuperate" for m in offered)
        and pool.mendable(run, rules) >= 3
    ):
        return Move("cast", "cast recuperate", "to mend your losses", subject="recuperate")
    if not run.room.looted:
        return Move("loot", "loot")
    if rooms.why_no_advance(run, rules):
        return Move("dig", "dig", f"{run.shown_boss} is next.")
    more_cards = sum(run.plan[len(run.rooms) :]) > len(run.decks["monster"].top)
    return (first_of(offered, "read") if more_cards else None) or Move("advance", "advance")
