"""Every legal placement of a roll, a tap at a time: some dice, and then a box for them."""

from collections.abc import Iterator, Sequence
from functools import partial

from keeper.engine.english import capitalized, listed
from keeper.engine.moves import Move, Step, leading_to
from keeper.games.crawler import prices, tabletop
from keeper.games.crawler.arranging import STAT_NAMES, Arrangement, among
from keeper.games.crawler.bot import offers
from keeper.games.crawler.bot.sight import Plan
from keeper.games.crawler.commands.parsing import Hand
from keeper.games.crawler.rules import throwing
from keeper.games.crawler.rules.legality import Target, total_of
from keeper.games.crawler.rules.schema import Rules
from keeper.games.crawler.rules.state import Crawl, Roll


def first(run: Crawl, rules: Rules, roll: Roll) -> Step:
    start = Arrangement(run, rules, roll)
    best, *others = [move for move in offers.placings(run, rules, roll) if not move.repeats]
    moves = list(_dice(start))
    if _can_place(start):
        moves.append(leading_to(partial(_other_ways, start, [best, *others]), "Other ways"))
    else:
        stands = _let_stand(start)
        moves += [stands, *prices.payments(run, rules, stands)]
    ask = "Tap a die, and then a box." if _can_place(start) else "Tap a die to reroll it."
    return Step(ask, moves, _worded(start, best), amiss="Tap a die first.")


def _can_place(now: Arrangement) -> bool:
    return not now.run.room.traps and now.roll.spell != "prescience"


def _let_stand(start: Arrangement) -> Move:
    return prices.priced(start.run, start.rules, Move("pass", "pass", words="Let it stand"))


def _worded(start: Arrangement, move: Move) -> Move:
    """Put one of the bot's placements into words."""
    if move.kind == "reroll":
        return move._replace(words=f"Reroll the {move.subject.face}", stakes=move.about)
    if move.kind == "pass":
        return _let_stand(start)
    plan: Plan = move.subject
    now = start.with_split(plan.split) if plan.split else start
    hand = [*now.roll.dice, *start.hand[len(start.roll.dice) :]]
    for places, number, stat in plan.steps:
        targets = [(each, stat) for each in now.run.room.living if each.number == number]
        now = now.with_aim([hand[at] for at in places], targets)
    now = now._replace(kept=[hand[at] for at in plan.focus])
    return prices.priced(start.run, start.rules, move._replace(words=now.words))


def _other_ways(start: Arrangement, listed_moves: Sequence[Move]) -> Step:
    run, rules, roll = start.run, start.rules, start.roll
    moves = [_worded(start, move) for move in listed_moves]
    if start.is_legal():
        nothing, *paying = _ending(start, start)
        moves += (
            paying if any(move.command == nothing.command for move in moves) else [nothing, *paying]
        )
    if roll.weapon and roll.weapon.split:
        moves.append(
            leading_to(partial(_splitting, Arrangement(run, rules, roll), []), "Share out the pips")
        )
    return Step("Or go back, and tap a die and then a box.", moves)


def _splitting(start: Arrangement, faces: Sequence[int]) -> Step:
    assert start.roll.weapon
    least, left = start.roll.weapon.dice, total_of(start.roll.dice) - sum(faces)
    moves = []
    if len(faces) >= least:
        moves.append(leading_to(partial(_step, start, start.with_split(faces)), "Use these"))
    if len(faces) < len(start.roll.dice):
        for face in range(1, left - max(0, least - len(faces) - 1) + 1):
            moves.append(leading_to(partial(_splitting, start, [*faces, face]), str(face)))
    so_far = f" So far: {listed(map(str, faces))}." if faces else ""
    return Step(f"How many pips for the next die?{so_far}", moves)


def _step(start: Arrangement, now: Arrangement) -> Step:
    moves = list(_dice(start, now))
    if now.held:
        what = "a box or another die" if _can_place(now) else "another die, or reroll"
        ask = f"{total_of(now.held)} in hand. Tap {what}."
        moves += [*_rerolls(now), *(_places(start, now) if _can_place(now) else ())]
    else:
        ask = "Tap another die, or finish." if now.aims or now.kept else "Tap a die."
        moves += [*_ending(start, now), *_retargets(start, now)] if now.is_legal() else []
    amiss = f"{total_of(now.held)} cannot go there. Add a die, or tap an outlined box."
    table = tabletop.laid_out(now.run, now.rules, now)
    return Step(ask, moves, table=table, amiss=amiss if now.held else "Tap a die first.")


def _ending(start: Arrangement, now: Arrangement) -> list[Move]:
    move = Move("place", now.line, words="Done" if now.aims or now.kept else now.words)
    run, rules = start.run, start.rules
    return [prices.priced(run, rules, move), *prices.payments(run, rules, move)]


def _dice(start: Arrangement, now: Arrangement | None = None) -> Iterator[Move]:
    """Offer to take up each loose die, or to put it down again."""
    now = now or start
    can_reroll = throwing.rerolls(now.run, now.rules, 1) is not None
    for key, die in tabletop.loose_dice(now).items():
        if among(die, now.roll.spare) and not can_reroll:
            continue
        if among(die, now.held):
            held, text = [each for each in now.held if each is not die], "Put it down"
        else:
            held, text = [*now.held, die], "Take it up"
        yield leading_to(partial(_step, start, now._replace(held=held)), text, on=key)


def _rerolls(now: Arrangement) -> list[Move]:
    if now.aims or now.kept or now.split or any(die.focused for die in now.held):
        return []
    if (means := throwing.rerolls(now.run, now.rules, len(now.held))) is None:
        return []
    line = f"reroll {' '.join(map(Hand([*now.roll.dice, *now.roll.spare]).name, now.held))}"
    text = f"Reroll {listed(str(die.face) for die in now.held)}"
    return [Move("reroll", line, words=text, stakes="free" if means is True else "flips the Foot")]


def _targets(now: Arrangement) -> list[Target]:
    living = now.run.room.living
    if now.roll.spell == "invisibility":
        return [(monster, None) for monster in living]
    return [(monster, stat) for monster in living for stat in monster.open]


def _name(target: Target) -> str:
    monster, stat = target
    return f"{monster}'s {STAT_NAMES[stat]}" if stat else str(monster)


def _if_legal(start: Arrangement, tried: Arrangement, text: str, on: str = "") -> list[Move]:
    return [leading_to(partial(_step, start, tried), text, on=on)] if tried.is_legal() else []


def _places(start: Arrangement, now: Arrangement) -> Iterator[Move]:
    """Offer each place where the dice in hand may go."""
    spell = now.roll.spell
    if any(among(die, now.roll.spare) for die in now.held):
        return
    if not any(die.focused for die in now.held):
        kept = now._replace(kept=[*now.kept, *now.held], held=())
        yield from _if_legal(start, kept, "Keep for later", tabletop.FOCUS)
    if spell and now.aims:
        return
    if spell:
        text = f"Cast {capitalized(spell)} for {total_of(now.held)}"
        yield from _if_legal(start, now.with_aim(now.held, []), text)
    for monster, stat in _targets(now):
        tried = now.with_aim(now.held, [(monster, stat)])
        if spell == "dart" and tried.is_legal():
            tried = now.with_aim(now.held, [(monster, None)])
        elif spell == "fireball":
            others = [t for t in now.with_aim(now.held, []).aims[0].targets if t[0] is not monster]
            tried = now.with_aim(now.held, [(monster, stat), *others])
        key = tabletop.key_of(monster, stat)
        yield from _if_legal(start, tried, f"Put it on {_name((monster, stat))}", key)


def _retargets(start: Arrangement, now: Arrangement) -> Iterator[Move]:
    """Once a spell is aimed, a tap on a target adds it or takes it out."""
    if not (now.roll.spell and now.aims):
        return
    dice, aimed = now.aims[0]
    for target in _targets(now):
        if target in aimed:
            targets, text = [each for each in aimed if each != target], f"Spare {_name(target)}"
        else:
            is_one_each = now.roll.spell == "fireball"
            others = [each for each in aimed if not (is_one_each and each[0] is target[0])]
            targets, text = [*others, target], f"Aim at {_name(target)}"
        if targets:
            tried = now.with_aim(dice, targets)
            yield from _if_legal(start, tried, text, tabletop.key_of(*target))
