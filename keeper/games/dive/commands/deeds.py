"""A turn is one of these commands. Each includes any walk that it needs."""

from collections.abc import Sequence
from typing import Annotated

from keeper.engine.args import Args
from keeper.engine.commands import command
from keeper.engine.errors import KeeperError
from keeper.engine.grid import SQUARES, Point
from keeper.engine.params import REQUIRED, OneWord, Param
from keeper.games.dive.bot import choosing, options
from keeper.games.dive.commands.shared import (
    SQUARE,
    all_names,
    among,
    holder,
    in_phase,
    own_names,
    play_turn,
    take,
)
from keeper.games.dive.rules import legality
from keeper.games.dive.rules.state import BOARD, Action, Dive, Fighter


def _own(play: Dive, word: str) -> Fighter:
    run = in_phase(play, "play")
    return among(run.living(run.side), word, "character of yours")


def _enemy(play: Dive, word: str) -> Fighter:
    run = in_phase(play, "play")
    return among(run.living(1 - run.side), word, "enemy")


def _attacker(play: Dive, args: Args) -> Fighter | None:
    return _own(play, args.pop_word()) if args.words[1:] else None


def _either_side(play: Dive, word: str) -> Fighter:
    """Find one of your own, or under the advanced rules anyone. Of two of a species, yours."""
    if not play.rules.abilities.swap_enemies:
        return _own(play, word)
    run = in_phase(play, "play")
    return among([*run.living(1 - run.side), *run.living(run.side)], word, "character")


def _fallen(play: Dive, word: str) -> Fighter:
    run = in_phase(play, "play")
    return among([each for each in run.team(run.side) if not each.hp], word, "fallen teammate")


def _stretch(play: Dive, word: str) -> list[Point]:
    """Read a square, or a line of them such as a4-h4."""
    first, last = (BOARD.square(end) for end in (word.split("-")[0], word.split("-")[-1]))
    if (line := SQUARES.line(first, last)) is None:
        raise KeeperError(f"{word} is not a straight line.")
    return [first, *line]


Own = Annotated[Fighter, OneWord("character", own_names, _own)]
Enemy = Annotated[Fighter, OneWord("foe", all_names, _enemy, usage="ENEMY")]
Anyone = Annotated[Fighter, OneWord("character", own_names, _either_side, usage="WHO")]
Square = Annotated[Point, SQUARE]
Start = Annotated[Point | None, SQUARE]


@command("move", aliases=["m"], examples=["move elf d4"])
def move(play: Dive, who: Own, square: Square) -> None:
    """Move a character, and end the turn. A character is its species, its letter or its square."""
    take(play, in_phase(play, "play"), Action("move", who, square))


AttackWho = Annotated[Fighter | None, Param("character", own_names, read=_attacker)]


@command("attack", aliases=["a"], examples=["attack elf orc"])
def attack(
    play: Dive, who: AttackWho = None, enemy: Enemy = REQUIRED, *, from_: Start = None
) -> None:
    """Walk into range and attack. With no attacker named, it is whoever would do best.

    Here and in the skills and abilities, from= says exactly where to walk first.
    """
    run = in_phase(play, "play")
    best = (
        option.action.who
        for option in choosing.sensible(run, play.rules)
        if option.action.kind == "attack" and option.action.targets[0] is enemy
    )
    acting = run.ready(run.side)[0] if run.acting else None
    if (who := who or acting or next(best, None)) is None:
        raise KeeperError(f"Nobody can get within range of {enemy} this turn.")
    play_turn(play, run, from_, Action("attack", who, who.at, [enemy]))


def _use(play: Dive, gift: str, start: Point | None, *targets: Fighter) -> None:
    """Play a skill or an ability with whoever has it."""
    who = holder(run := in_phase(play, "play"), gift)
    play_turn(play, run, start, Action(gift, who, who.at, list(targets)))


@command("brute", examples=["brute orc"])
def brute(play: Dive, enemy: Enemy, *, from_: Start = None) -> None:
    """Your Brute attacks for double damage, and takes a quarter of that itself."""
    _use(play, "brute", from_, enemy)


@command("marksman", examples=["marksman orc elf"])
def marksman(play: Dive, first_enemy: Enemy, second_enemy: Enemy, *, from_: Start = None) -> None:
    """Your Marksman attacks two enemies with one roll, for three quarters of the damage each."""
    _use(play, "marksman", from_, first_enemy, second_enemy)


@command("spellbind")
def spellbind(play: Dive, *, from_: Start = None) -> None:
    """Your Spellbinder deals 5 to all next to it, friends too. 15 or more widens the blast."""
    _use(play, "spellbinder", from_)


@command("magi", examples=["magi ne"])
def magi(
    play: Dive,
    aim: Annotated[str, OneWord("choice", tuple(SQUARES.steps), usage="DIRECTION|ENEMY")],
    *,
    from_: Start = None,
) -> None:
    """Your Magi deals 5 to each enemy in a line of 4 that fails to roll 10: n, ne, e and so on."""
    who = holder(run := in_phase(play, "play"), "magi")
    if aim.lower() in SQUARES.steps:
        return play_turn(play, run, from_, Action("magi", who, who.at, direction=aim.lower()))
    target = _enemy(play, aim)
    for square in [from_] if from_ else legality.destinations(run, play.rules, who):
        way = options.direction_to(square, target.at)
        if way and target.at in legality.line_from(run, play.rules, square, way):
            return take(play, run, Action("magi", who, square, direction=way))
    raise KeeperError(f"{who} cannot get in line with {target} this turn.")


@command("knell")
def knell(play: Dive, *, from_: Start = None) -> None:
    """Try Death-knell: on a d10 of 0 or 1, its user dies and its teammates share its HP."""
    _use(play, "knell", from_)


@command("swap", examples=["swap elf dwarf"])
def swap(play: Dive, one: Anyone, other: Anyone, *, from_: Start = None) -> None:
    """Use Substitution: any two of your characters trade places.

    Under the advanced rules either may be an enemy. Name it by its square, as in: swap elf e8
    """
    _use(play, "substitution", from_, one, other)


@command("toss", examples=["toss golem"])
def toss(play: Dive, teammate: Own, *, from_: Start = None) -> None:
    """Use Weapon Toss: its user trades weapons with a teammate next to it."""
    _use(play, "toss", from_, teammate)


Fallen = Annotated[Fighter, OneWord("character", own_names, _fallen)]


@command("raise", examples=["raise elf"])
def raise_(play: Dive, fallen: Fallen, square: Start = None, *, from_: Start = None) -> None:
    """Try Necromancy: on a d10 of 5 or more, a fallen teammate returns with half its HP."""
    who = holder(run := in_phase(play, "play"), "necromancy")
    where = square or options.rising_square(run, who, from_ or who.at)
    play_turn(play, run, from_, Action("necromancy", who, who.at, [fallen], [where]))


@command("firewall")
def firewall(
    play: Dive,
    lines: Annotated[
        Sequence[list[Point]], OneWord("choice", (), _stretch, usage="SQUARE", several=True)
    ] = (),
    *,
    from_: Start = None,
) -> None:
    """Raise a Firewall on eight joined squares, such as a4-h4. Alone, it shelters your weakest."""
    who = holder(run := in_phase(play, "play"), "firewall")
    ward = min(run.living(run.side), key=lambda each: each.hp)
    squares = [square for line in lines for square in line]
    squares = squares or options.wall_around(run, play.rules, who, from_ or who.at, ward)
    play_turn(
        play, run, from_, Action("firewall", who, who.at, squares=list(dict.fromkeys(squares)))
    )


@command("advance", examples=["advance d3 orc e3"])
def advance(play: Dive, own_square: Square, teammate: Own, square: Square) -> None:
    """Use Tactical Retreat/Advance: its user moves, then a teammate does, and nobody attacks."""
    who = holder(run := in_phase(play, "play"), "advance")
    take(play, run, Action("advance", who, own_square, [teammate], [square]))


@command("pass")
def pass_(play: Dive) -> None:
    """Do nothing this turn, or nothing more."""
    take(play, in_phase(play, "play"), None)
