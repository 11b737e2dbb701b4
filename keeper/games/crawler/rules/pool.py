"""Dice leave the Pool and come back to it only here, and each loss and gain is recorded."""

from collections import Counter
from collections.abc import Iterable, Sequence

from keeper.engine.english import listed
from keeper.engine.errors import KeeperError
from keeper.games.crawler.rules import facts
from keeper.games.crawler.rules.schema import KINDS, Kind, Rules
from keeper.games.crawler.rules.state import Crawl, Crawler, Die


def owned(run: Crawl) -> Counter[Kind]:
    """Every die that the hero still has, wherever it lies."""
    rolled = (*run.roll.dice, *run.roll.spare) if run.roll else ()
    out = *run.focus, *rolled, *(run.room.placed() if run.rooms else ())
    return Counter(run.pool) + Counter(die.home for die in out if die.home)


def cap(run: Crawl, rules: Rules, kind: Kind) -> int:
    return max(0, rules.classes[run.hero].dice.get(kind, 0) - run.burned.get(kind, 0))


def missing(run: Crawl, rules: Rules) -> dict[Kind, int]:
    have = owned(run)
    return {kind: max(0, cap(run, rules, kind) - have[kind]) for kind in KINDS}


def shown(kinds: Iterable[Kind]) -> str:
    counts = Counter(kinds)
    return listed(f"{counts[kind]} {kind}" for kind in KINDS if counts[kind]) or "nothing"


def payment(run: Crawl, rules: Rules, kind: Kind, count: int) -> list[Kind] | None:
    """Dice of the kind itself first, then whatever the class may exchange for it."""
    sources = (kind, *rules.classes[run.hero].exchange.get(kind, ()))
    dice = [source for source in dict.fromkeys(sources) for _ in range(run.pool[source])]
    return dice[:count] if len(dice) >= count else None


def check_payment(run: Crawl, rules: Rules, kind: Kind, count: int, dice: Sequence[Kind]) -> None:
    allowed = (kind, *rules.classes[run.hero].exchange.get(kind, ()))
    if len(dice) != count:
        raise KeeperError(f"That takes {count} dice, and use= gives {len(dice)}.")
    if any(each not in allowed for each in dice):
        raise KeeperError(f"A {run.hero} can roll only {listed(allowed, 'or')} as {kind} (P3).")
    _check_held(run, dice)
    if kind == "S" and run.pool["S"] and "S" not in dice:
        raise KeeperError("A spell needs one true S die while the Pool has any (P3).")


def _check_held(run: Crawl, dice: Sequence[Kind]) -> None:
    for kind, count in Counter(dice).items():
        if count > run.pool[kind]:
            raise KeeperError(f"The Pool has only {run.pool[kind]} {kind}.")


def give_back(run: Crawl, dice: Iterable[Die]) -> None:
    for die in dice:
        if die.home:
            run.pool[die.home] += 1


def _record(play: Crawler, run: Crawl, text: str, kinds: Sequence[Kind], sign: int) -> None:
    change: dict[str, int] = {kind: sign * count for kind, count in Counter(kinds).items()}
    style = "good" if sign > 0 else "bad"
    play.record(facts.Dice(change=change), text, ref=run.number, style=style)


def lose(play: Crawler, run: Crawl, dice: Iterable[Die], why: str) -> None:
    """For dice that are out of the Pool already."""
    if kinds := [die.home for die in dice if die.home]:
        _record(play, run, f"Lost {shown(kinds)}: {why}.", kinds, -1)


def spend(play: Crawler, run: Crawl, dice: Sequence[Die]) -> None:
    """Lose the dice that a spell has used."""
    why = "spent on the spell"
    if play.rules.house.burn_exchanged:
        for die in dice:
            if die.home and die.home != "S":
                run.burned[die.home] = run.burned.get(die.home, 0) + 1
                why = "spent on the spell, and beyond healing"
    lose(play, run, dice, why)


def damage(play: Crawler, run: Crawl, amount: int, why: str, picks: Sequence[Kind] = ()) -> None:
    """The player's picks go first. Damage beyond the Pool vanishes."""
    if not amount:
        return
    _check_held(run, picks := picks[:amount])
    order = dict.fromkeys((*play.rules.classes[run.hero].discard, *KINDS))
    left = Counter(run.pool) - Counter(picks)
    kinds = [*picks, *(kind for kind in order for _ in range(left[kind]))][:amount]
    for kind in kinds:
        run.pool[kind] -= 1
    _record(play, run, f"{amount} Damage ({why}): lost {shown(kinds)}.", kinds, -1)


def gain(play: Crawler, run: Crawl, offered: Iterable[Kind], why: str) -> None:
    """Only what fits under the caps."""
    room, kinds = missing(run, play.rules), list[Kind]()
    spare = play.rules.pool.most - owned(run).total()
    for kind in offered:
        if room[kind] and len(kinds) < spare:
            room[kind] -= 1
            run.pool[kind] += 1
            kinds.append(kind)
    _record(play, run, f"{why}: regained {shown(kinds)}.", kinds, 1)


def regain(play: Crawler, run: Crawl, amount: int, why: str, picks: Sequence[Kind] = ()) -> None:
    """Lost dice other than Spell dice."""
    if "S" in picks:
        raise KeeperError("Spell dice cannot be regained (P21).")
    lost = Counter(missing(run, play.rules))
    if kind := next(iter(Counter(picks) - lost), None):
        raise KeeperError(f"You have lost only {lost[kind]} {kind}.")
    order = dict.fromkeys((*reversed(play.rules.classes[run.hero].discard), *KINDS))
    lost -= Counter(picks)
    rest = (kind for kind in order if kind != "S" for _ in range(lost[kind]))
    gain(play, run, [*picks, *rest][:amount], why)


def mendable(run: Crawl, rules: Rules) -> int:
    lost = missing(run, rules)
    return lost["M"] + lost["R"]
