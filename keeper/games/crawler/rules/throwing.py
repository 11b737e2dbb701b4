"""The first half of an attack: choosing a weapon or a spell, and rolling its dice."""

from collections.abc import Sequence
from itertools import combinations

from keeper.engine.english import capitalized, listed
from keeper.engine.errors import KeeperError
from keeper.games.crawler.rules import facts, items, pool, rooms
from keeper.games.crawler.rules.schema import CALM_SPELLS, Kind, Rules, Spell, Weapon
from keeper.games.crawler.rules.state import Crawl, Crawler, Die, Item, Peek, Roll

SIDES = 6


def weapon_dice(run: Crawl, rules: Rules, name: str, weapon: Weapon) -> list[Kind] | None:
    if name != "fist":
        return pool.payment(run, rules, weapon.kind, weapon.dice)
    kind: Kind | None = next((kind for kind in ("M", "R", "S") if run.pool[kind]), None)
    return [kind] * min(weapon.dice, run.pool[kind]) if kind else None


def why_no_spell(run: Crawl, spell: Spell) -> str:
    room = run.room
    if spell in CALM_SPELLS:
        if not room.defeated:
            return f"{capitalized(spell)} is not for combat. Defeat the room first."
        again = spell == "recuperate" and room.recuperated
        return "Recuperate works once in each room (P22)." if again else ""
    if room.defeated:
        return f"{capitalized(spell)} is for combat, and the room is defeated."
    if (room.traps or run.warming_up) and spell != "dart":
        return "Dart is the only spell that works here (P43)."
    return ""


def _dies(play: Crawler, run: Crawl) -> bool:
    if not run.in_pool:
        rooms.end(play, run, False, "You attack with an empty Pool.")
    return not run.in_pool


def attack(play: Crawler, run: Crawl, name: str, chosen: Sequence[Kind]) -> None:
    if run.room.defeated:
        raise KeeperError("The room is defeated. Type advance.")
    if _dies(play, run):
        return
    weapon = items.weapons(run, play.rules)[name]
    if chosen and name == "fist":
        raise KeeperError("A Fist takes M, else R, else S (P15), so it has no use=.")
    if chosen:
        pool.check_payment(run, play.rules, weapon.kind, weapon.dice, chosen)
    if not (paid := chosen or weapon_dice(run, play.rules, name, weapon)):
        raise KeeperError(f"The {name} needs {weapon.dice} {weapon.kind}. A fist always works.")
    homes: list[Kind | None] = [
        *paid,
        *[None] * (weapon.dice - len(paid)),
    ]  # a last die rolls twice
    _throw(play, run, Roll(name=name, weapon=weapon, dice=[]), homes, weapon.wilds)


def cast(
    play: Crawler, run: Crawl, spell: Spell, count: int, chosen: Sequence[Kind], scroll: Item | None
) -> None:
    """`count` is the Spell dice. With a scroll it may be 0."""
    rules = play.rules
    if count and not rules.classes[run.hero].casts:
        raise KeeperError(f"A {run.hero}'s only magic is a scroll, read alone (P35).")
    if why := why_no_spell(run, spell):
        raise KeeperError(why)
    if spell not in CALM_SPELLS and _dies(play, run):
        return
    if chosen:
        pool.check_payment(run, rules, "S", count, chosen)
    if (paid := chosen or pool.payment(run, rules, "S", count)) is None:
        raise KeeperError(f"{capitalized(spell)} needs {count} S.")
    if scroll:
        run.items.remove(scroll)
        run.decks["treasure"].discards.append(scroll.name)
    roll = Roll(name=spell, spell=spell, dice=[], boosted=bool(scroll and count))
    _throw(play, run, roll, paid, rules.spells.scroll_wilds if scroll else 0)


def _throw(play: Crawler, run: Crawl, roll: Roll, homes: Sequence[Kind | None], wilds: int) -> None:
    for home in homes:
        if home:
            run.pool[home] -= 1
        roll.dice.append(Die(face=play.roll(SIDES, roll.name), kind=roll.kind, home=home))
    if roll.weapon and roll.weapon.lowest:
        roll.dice, roll.spare = roll.dice[:1], roll.dice[1:]
    for _ in range(wilds + run.wilds):
        roll.dice.append(Die(face=play.roll(SIDES, "Wild"), kind="W", home=None))
    run.roll, run.wilds = roll, 0
    _rolled(play, run, roll, capitalized(roll.name))


def _rolled(play: Crawler, run: Crawl, roll: Roll, label: str) -> None:
    if roll.spare:
        pair = [roll.dice[0], *roll.spare]
        for die, face in zip(pair, sorted(die.face for die in pair), strict=True):
            die.face = face
    unused = f" (not the {listed(str(die.face) for die in roll.spare)})" if roll.spare else ""
    play.record(facts.Throw(), f"{label}: {' '.join(map(str, roll.dice))}{unused}.", ref=run.number)
    can_reroll = rerolls(run, play.rules, 1) is not None
    if run.room.traps and (_disarming(run, roll) or not can_reroll):
        spring(play, run, roll, ())
    elif roll.spell == "prescience" and not can_reroll:
        foresee(play, run, roll)


def rerolls(run: Crawl, rules: Rules, count: int) -> Item | bool | None:
    """True if so many dice can be rerolled for nothing, else the item to flip for it."""
    assert run.roll is not None
    free = any(effect.reroll_one for _, effect in items.held(run, rules))
    if free and count == 1 and not run.roll.rerolled_one:
        return True
    return next((item for item, effect in items.unflipped(run, rules) if effect.reroll), None)


def reroll(play: Crawler, run: Crawl, roll: Roll, dice: Sequence[Die]) -> None:
    if (means := rerolls(run, play.rules, len(dice))) is None:
        raise KeeperError("Nothing lets you reroll that (P37).")
    if isinstance(means, Item):
        means.flipped = True
    else:
        roll.rerolled_one = True
    for die in dice:
        die.face = play.roll(SIDES, "reroll")
    _rolled(play, run, roll, "Rerolled")


def _disarming(run: Crawl, roll: Roll) -> Sequence[Die]:
    """The cheapest dice that make exactly the trap's number."""
    groups = (g for size in range(1, len(roll.dice) + 1) for g in combinations(roll.dice, size))
    exact = (group for group in groups if sum(die.face for die in group) == run.room.traps[0])
    return min(exact, key=lambda group: sum(bool(die.home) for die in group), default=())


def spring(play: Crawler, run: Crawl, roll: Roll, picks: Sequence[Kind]) -> None:
    used, needed = _disarming(run, roll), run.room.traps.pop(0)
    run.roll, run.turns = None, run.turns + 1
    own = [die for die in roll.dice if die.home]
    spent = ([die for die in used if die.home] or own[:1]) if roll.spell else []
    pool.give_back(run, (d for d in (*roll.dice, *roll.spare) if all(d is not s for s in spent)))
    text = f"The trap needed exactly {needed}. {'It is disarmed' if used else 'It goes off'}."
    play.record(facts.Trap(), text, ref=run.number, style="good" if used else "")
    pool.spend(play, run, spent)
    pool.damage(play, run, 0 if used else needed, "the trap", picks)
    rooms.settle(play, run)


def foresee(play: Crawler, run: Crawl, roll: Roll) -> None:
    run.roll = None
    pool.spend(play, run, roll.dice)
    cards = play.rules.spells.prescience_cards + sum(die.face for die in roll.dice) // 2
    look(play, run, Peek(deck="monster", cards=cards))


def look(play: Crawler, run: Crawl, peek: Peek) -> None:
    seen = run.decks[peek.deck].peek(play, peek.cards)
    run.peek = Peek(deck=peek.deck, cards=len(seen)) if seen else None
    fact = facts.Peek()
    play.record(fact, f"Next in the {peek.deck} deck: {listed(seen) or 'nothing'}.", ref=run.number)


def stack(play: Crawler, run: Crawl, peek: Peek, order: Sequence[int], discard: int | None) -> None:
    """Places count from 0. Cards that are not named follow those that are."""
    deck = run.decks[peek.deck]
    seen = deck.top[: peek.cards]
    kept = [seen[at] for at in dict.fromkeys((*order, *range(len(seen)))) if at != discard]
    deck.top[: peek.cards], run.peek = kept, None
    deck.discards += [] if discard is None else [seen[discard]]
    gone = "" if discard is None else f"Discarded {seen[discard]}. "
    fact = facts.Stack()
    play.record(fact, f"{gone}Next come {listed(kept) or 'unknown cards'}.", ref=run.number)
