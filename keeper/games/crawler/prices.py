"""What a move would cost, found by playing it on a copy, and the choice of which dice pay."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from keeper.engine.commands import Registry, declared_in
from keeper.engine.english import counted, listed
from keeper.engine.errors import KeeperError
from keeper.engine.moves import Move, Step, leading_to
from keeper.engine.play import Play
from keeper.games.crawler.arranging import KIND_NAMES
from keeper.games.crawler.commands import turn
from keeper.games.crawler.rules import facts
from keeper.games.crawler.rules.schema import KINDS, Rules
from keeper.games.crawler.rules.state import Crawl, State

_COMMANDS = Registry({"": declared_in(turn)})


class _Result(NamedTuple):
    killed: list[str]
    lost: Counter[str]
    gained: Counter[str]


def _strays(run: Crawl, at: int) -> Counter[str]:
    """Count the ranged dice on a room's cards that will not come back."""
    covers = (c for m in run.rooms[at].monsters for c in m.covers.values() if c.strays)
    return Counter(die.home for cover in covers for die in cover.dice if die.home)


def _tried(run: Crawl, rules: Rules, line: str) -> _Result | None:
    """Play a line that rolls nothing, or give None if it is refused. What it draws is left out."""
    after = run.model_copy(deep=True)
    play = Play(State.model_construct(run=after), rules, "")
    try:
        _COMMANDS.find(line).run(play)
    except KeeperError:
        return None
    lost, gained, has_drawn = _strays(after, run.at), Counter[str](), False
    for payload in (fact.payload for fact in play.facts):
        has_drawn = has_drawn or isinstance(payload, facts.Loot)
        if isinstance(payload, facts.Dice):
            lost += -Counter(payload.change)
            gained += Counter({} if has_drawn else payload.change)
    dead = {each.number for each in after.rooms[run.at].monsters if each.dead}
    killed = [str(each) for each in run.room.living if each.number in dead]
    return _Result(killed, lost - _strays(run, run.at), gained)


def dice_of(kinds: Counter[str]) -> str:
    """Write some dice, as in `2 Melee and 1 Spell`."""
    return listed(f"{kinds[kind]} {KIND_NAMES[kind]}" for kind in KINDS if kinds[kind])


def priced(run: Crawl, rules: Rules, move: Move) -> Move:
    """Say under a move's words whom it kills, and what it costs and brings back."""
    if (result := _tried(run, rules, move.command)) is None:
        return move
    parts = [f"kills {listed(result.killed, most=2)}"] if result.killed else []
    parts += [f"regains {dice_of(result.gained)}"] if result.gained else []
    parts.append(f"costs {dice_of(result.lost)}" if result.lost else "costs nothing")
    return move._replace(stakes=", ".join(parts))


def payments(run: Crawl, rules: Rules, move: Move) -> list[Move]:
    """Offer to choose the dice that a move loses, or regains, if there is more than one way."""
    if (usual := _tried(run, rules, move.command)) is None:
        return []
    found = []
    for key, most in ("lose", usual.lost.total()), ("gain", usual.gained.total()):
        if any(_all_of(run, rules, move, key, kind * most) not in (None, usual) for kind in KINDS):
            then = partial(_choosing, run, rules, move, key, most, "")
            found.append(
                leading_to(then, f"Choose the dice to {'lose' if key == 'lose' else 'regain'}")
            )
    return found


def _all_of(run: Crawl, rules: Rules, move: Move, key: str, letters: str) -> _Result | None:
    """Try a move with as many of those dice as it will take."""
    tries = (f"{move.command} {key}={letters[:n]}" for n in range(len(letters), 0, -1))
    return next(filter(None, (_tried(run, rules, line) for line in tries)), None)


def _choosing(run: Crawl, rules: Rules, move: Move, key: str, most: int, letters: str) -> Step:
    def with_letters(chosen: str) -> Move:
        return move._replace(command=f"{move.command} {key}={chosen}") if chosen else move

    moves = [priced(run, rules, with_letters(letters))._replace(words="Done")]
    for kind in KINDS if len(letters) < most else ():
        if _tried(run, rules, with_letters(letters + kind).command):
            then = partial(_choosing, run, rules, move, key, most, letters + kind)
            moves.append(leading_to(then, f"A {KIND_NAMES[kind]} die"))
    chosen = f" So far: {dice_of(Counter(letters))}." if letters else ""
    return Step(f"Choose up to {counted(most, 'die', 'dice')}.{chosen}", moves)
