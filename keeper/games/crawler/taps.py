"""Every legal move, a tap at a time: what to roll, items, ways on, and putting cards back."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import combinations_with_replacement

from keeper.engine.english import capitalized, counted
from keeper.engine.errors import KeeperError
from keeper.engine.moves import Move, Step, leading_to
from keeper.engine.words import quote
from keeper.games.crawler import placing_taps, prices, tabletop, wording
from keeper.games.crawler.bot import choosing
from keeper.games.crawler.rules import flips, items, pool, throwing
from keeper.games.crawler.rules.schema import KINDS, Kind, Rules
from keeper.games.crawler.rules.state import Crawl

_MOST_DICE = 10
"""Of a spell that takes any number."""
_WORDS = {
    "advance": "On to the next room",
    "loot": "Take the Treasure",
    "dig": "Dig for a guard",
    "retreat": "Retreat",
    "resign": "Resign",
}


def first(run: Crawl, rules: Rules) -> Step:
    if run.roll:
        step = placing_taps.first(run, rules, run.roll)
    elif run.peek:
        best = choosing.choose(run, rules)
        step = _stacking(run, rules, [], None)
        step = step._replace(advice=best._replace(words="Put back", stakes=best.about))
    else:
        step = _between_rolls(run, rules)
    return step._replace(moves=[*step.moves, *_menu("Use an item", _uses(run, rules))])


def _menu(title: str, moves: Sequence[Move]) -> list[Move]:
    return [leading_to(partial(Step, f"{title}.", moves), title)] if moves else []


def _between_rolls(run: Crawl, rules: Rules) -> Step:
    legal = [_worded(run, rules, m) for m in choosing.legal(run, rules) if m.kind != "use"]
    spells = [move for move in legal if move.kind in ("cast", "read")]
    moves = [move for move in legal if move not in spells]
    moves += _menu("Cast a spell", spells)
    if choices := [way for move in legal for way in _with_chosen_dice(run, rules, move)]:
        moves += _menu("Choose the dice", choices)
    return Step("", moves, _worded(run, rules, choosing.choose(run, rules)))


def _worded(run: Crawl, rules: Rules, move: Move) -> Move:
    kind, name = move.kind, move.subject
    if kind == "attack" and name:
        weapon = items.weapons(run, rules)[name]
        dice = prices.dice_of(Counter(throwing.weapon_dice(run, rules, name, weapon)))
        return move._replace(words=capitalized(name), stakes=f"roll {dice}")
    if kind == "attack":
        return move._replace(words="Attack with nothing", stakes="and lose the run")
    if kind == "cast":
        dice = counted(rules.spells.dice[name], "die", "dice")
        return move._replace(
            words=f"Cast {capitalized(name)}", stakes=f"{dice}; {wording.SPELL_TEXT[name]}"
        )
    if kind == "read":
        return move._replace(
            words=f"Read the {capitalized(name)} scroll", stakes=wording.SPELL_TEXT[name]
        )
    if kind == "use":
        text = wording.effect_text(rules.treasures[name].effect(run.hero), rules)
        return move._replace(words=f"Use the {name}", stakes=text)
    move = move._replace(words=_WORDS[kind])
    return prices.priced(run, rules, move) if kind in ("dig", "retreat") else move


def _uses(run: Crawl, rules: Rules) -> list[Move]:
    usable = {i.name: e for i, e in items.held(run, rules) if not flips.why_not(run, rules, i, e)}
    moves = []
    for name, effect in usable.items():
        move = _worded(run, rules, Move("use", f"use {quote(name.lower())}", subject=name))
        moves.append(move)
        for deck in effect.scry[1:]:
            moves.append(Move("use", f"{move.command} {deck}", words=f"Scry the {deck} deck"))
        if effect.regain and pool.missing(run, rules)["M"] and pool.missing(run, rules)["R"]:
            moves += [way._replace(stakes=name) for way in prices.payments(run, rules, move)]
    return moves


def _with_chosen_dice(run: Crawl, rules: Rules, move: Move) -> list[Move]:
    """Offer a move again, if it can be made with other dice than the usual."""
    name, ways = move.subject, []
    if move.kind in ("dig", "retreat"):
        return [way._replace(stakes=move.words) for way in prices.payments(run, rules, move)]
    if move.kind == "attack" and name not in (None, "fist"):
        weapon = items.weapons(run, rules)[name]
        ways = _paid_ways(run, rules, move.command, weapon.kind, [weapon.dice])
    elif move.kind in ("cast", "read") and rules.classes[run.hero].casts:
        counts = range(1, _MOST_DICE + 1) if name == "invisibility" else [rules.spells.dice[name]]
        line = move.command + (" boost" if move.kind == "read" else "")
        ways = _paid_ways(run, rules, line, "S", counts)
    if not ways[0 if move.kind == "read" else 1 :]:
        return []
    return [leading_to(partial(Step, f"{move.words}: with which dice?", ways), move.words)]


def _paid_ways(
    run: Crawl, rules: Rules, line: str, kind: Kind, counts: Sequence[int]
) -> list[Move]:
    sources = dict.fromkeys((kind, *rules.classes[run.hero].exchange.get(kind, ())))
    ways = []
    for count in counts:
        for dice in combinations_with_replacement([k for k in KINDS if k in sources], count):
            try:
                pool.check_payment(run, rules, kind, count, dice)
            except KeeperError:
                continue
            ways.append(
                Move("roll", f"{line} use={''.join(dice)}", words=prices.dice_of(Counter(dice)))
            )
    return ways


def _stacking(run: Crawl, rules: Rules, order: Sequence[int], discard: int | None) -> Step:
    assert run.peek
    left = [at for at in range(run.peek.cards) if at not in order and at != discard]
    moves = [
        leading_to(partial(_stacking, run, rules, [*order, at], discard), "Put it next", on=str(at))
        for at in left
    ]
    line = ["stack", *(str(at + 1) for at in order)]
    line += [] if discard is None else [f"discard={discard + 1}"]
    moves.append(
        Move("stack", " ".join(line), words="Done" if line[1:] else "Leave them as they are")
    )
    if discard is None and left:
        cards = [
            leading_to(partial(_stacking, run, rules, order, at), "Discard it", on=str(at))
            for at in left
        ]
        moves.append(leading_to(partial(Step, "Tap the card to discard.", cards), "Discard one"))
    table = tabletop.laid_out(run, rules)
    table = table._replace(shelves=[tabletop.seen(run, rules, order, discard), *table.shelves[1:]])
    return Step("Tap the cards in the order that you want them.", moves, table=table)
