"""A turn is one of these commands. Each includes any walk that it needs."""

from keeper.engine.args import Args
from keeper.engine.commands import command
from keeper.engine.errors import KeeperError
from keeper.engine.grid import SQUARES, Point
from keeper.games.dive.bot import choosing, options
from keeper.games.dive.commands.shared import (
    all_names,
    among,
    holder,
    in_phase,
    own_names,
    play_turn,
    take,
    words_of,
)
from keeper.games.dive.rules import board
from keeper.games.dive.rules.state import BOARD, Action, Dive, Fighter, Match

FROM = {"from": ()}


def _own(run: Match, word: str) -> Fighter:
    return among(run.living(run.side), word, "character of yours")


def _enemy(run: Match, word: str) -> Fighter:
    return among(run.living(1 - run.side), word, "enemy")


@command("move", "WHO SQUARE", complete=own_names, aliases=["m"])
def move(play: Dive, args: Args) -> None:
    """Move a character, and end the turn. A character is its species, its letter or its square."""
    run, (who, square) = in_phase(play, "play"), words_of(args, 2, 2, "move elf d4")
    take(play, run, Action("move", _own(run, who), BOARD.square(square)))


@command("attack", "[WHO] ENEMY [from=SQUARE]", options=FROM, complete=all_names, aliases=["a"])
def attack(play: Dive, args: Args) -> None:
    """Walk into range and attack. With no attacker named, it is whoever would do best.

    Here and in the skills and abilities, from= says exactly where to walk first.
    """
    run, (*named, enemy) = in_phase(play, "play"), words_of(args, 1, 2, "attack elf orc")
    target = _enemy(run, enemy)
    best = (
        option.action.who
        for option in choosing.sensible(run, play.rules)
        if option.action.kind == "attack" and option.action.targets[0] is target
    )
    acting = run.ready(run.side)[0] if run.acting else None
    if (who := _own(run, named[0]) if named else acting or next(best, None)) is None:
        raise KeeperError(f"Nobody can get within range of {target} this turn.")
    play_turn(play, run, args, Action("attack", who, who.at, [target]))


@command("brute", "ENEMY [from=SQUARE]", options=FROM, complete=all_names)
def brute(play: Dive, args: Args) -> None:
    """Your Brute attacks for double damage, and takes a quarter of that itself."""
    run, (enemy,) = in_phase(play, "play"), words_of(args, 1, 1, "brute orc")
    who = holder(run, "brute")
    play_turn(play, run, args, Action("brute", who, who.at, [_enemy(run, enemy)]))


@command("marksman", "ENEMY ENEMY [from=SQUARE]", options=FROM, complete=all_names)
def marksman(play: Dive, args: Args) -> None:
    """Your Marksman attacks two enemies with one roll, for three quarters of the damage each."""
    run, named = in_phase(play, "play"), words_of(args, 2, 2, "marksman orc elf")
    who = holder(run, "marksman")
    play_turn(play, run, args, Action("marksman", who, who.at, [_enemy(run, n) for n in named]))


@command("spellbind", "[from=SQUARE]", options=FROM)
def spellbind(play: Dive, args: Args) -> None:
    """Your Spellbinder deals 5 to all next to it, friends too. 15 or more widens the blast."""
    who = holder(run := in_phase(play, "play"), "spellbinder")
    play_turn(play, run, args, Action("spellbinder", who, who.at))


@command("magi", "DIRECTION|ENEMY [from=SQUARE]", options=FROM, complete=tuple(SQUARES.steps))
def magi(play: Dive, args: Args) -> None:
    """Your Magi deals 5 to each enemy in a line of 4 that fails to roll 10: n, ne, e and so on."""
    run, (word,) = in_phase(play, "play"), words_of(args, 1, 1, "magi ne")
    who = holder(run, "magi")
    if word.lower() in SQUARES.steps:
        return play_turn(play, run, args, Action("magi", who, who.at, direction=word.lower()))
    target, start = _enemy(run, word), args.get("from")
    for square in [BOARD.square(start)] if start else board.destinations(run, play.rules, who):
        way = options.direction_to(square, target.at)
        if way and target.at in board.line_from(run, play.rules, square, way):
            return take(play, run, Action("magi", who, square, direction=way))
    raise KeeperError(f"{who} cannot get in line with {target} this turn (D17).")


@command("knell", "[from=SQUARE]", options=FROM)
def knell(play: Dive, args: Args) -> None:
    """Try Death-knell: on a d10 of 0 or 1, its user dies and its teammates share its HP."""
    who = holder(run := in_phase(play, "play"), "knell")
    play_turn(play, run, args, Action("knell", who, who.at))


@command("swap", "WHO WHO [from=SQUARE]", options=FROM, complete=own_names)
def swap(play: Dive, args: Args) -> None:
    """Use Substitution: any two of your characters trade places.

    Under the advanced rules either may be an enemy. Name it by its square, as in: swap elf e8
    """
    run, named = in_phase(play, "play"), words_of(args, 2, 2, "swap elf dwarf")
    who = holder(run, "substitution")
    if play.rules.abilities.swap_enemies:
        # Of two of a species, the later one is found.
        anyone = [*run.living(1 - run.side), *run.living(run.side)]
        pair = [among(anyone, word, "character") for word in named]
    else:
        pair = [_own(run, word) for word in named]
    play_turn(play, run, args, Action("substitution", who, who.at, pair))


@command("toss", "TEAMMATE [from=SQUARE]", options=FROM, complete=own_names)
def toss(play: Dive, args: Args) -> None:
    """Use Weapon Toss: its user trades weapons with a teammate next to it."""
    run, (mate,) = in_phase(play, "play"), words_of(args, 1, 1, "toss golem")
    who = holder(run, "toss")
    play_turn(play, run, args, Action("toss", who, who.at, [_own(run, mate)]))


@command("raise", "FALLEN [SQUARE] [from=SQUARE]", options=FROM, complete=own_names)
def raise_(play: Dive, args: Args) -> None:
    """Try Necromancy: on a d10 of 5 or more, a fallen teammate returns with half its HP."""
    run, (name, *square) = in_phase(play, "play"), words_of(args, 1, 2, "raise elf")
    who = holder(run, "necromancy")
    fallen = among([each for each in run.team(run.side) if not each.hp], name, "fallen teammate")
    where = (
        BOARD.square(square[0]) if square else options.rising_square(run, who, _start(args, who))
    )
    play_turn(play, run, args, Action("necromancy", who, who.at, [fallen], [where]))


def _start(args: Args, who: Fighter) -> Point:
    return BOARD.square(start) if (start := args.get("from")) else who.at


@command("firewall", "[SQUARE ...] [from=SQUARE]", options=FROM)
def firewall(play: Dive, args: Args) -> None:
    """Raise a Firewall on eight joined squares, such as a4-h4. Alone, it shelters your weakest."""
    who = holder(run := in_phase(play, "play"), "firewall")
    squares: list[Point] = []
    for word in args.text.replace(",", " ").split():
        first, last = (BOARD.square(end) for end in (word.split("-")[0], word.split("-")[-1]))
        if (line := SQUARES.line(first, last)) is None:
            raise KeeperError(f"{word} is not a straight line.")
        squares += first, *line
    ward = min(run.living(run.side), key=lambda each: each.hp)
    squares = squares or options.wall_around(run, play.rules, who, _start(args, who), ward)
    play_turn(
        play, run, args, Action("firewall", who, who.at, squares=list(dict.fromkeys(squares)))
    )


@command("advance", "SQUARE TEAMMATE SQUARE", complete=own_names)
def advance(play: Dive, args: Args) -> None:
    """Use Tactical Retreat/Advance: its user moves, then a teammate does, and nobody attacks."""
    run, (own, mate, square) = in_phase(play, "play"), words_of(args, 3, 3, "advance d3 orc e3")
    who = holder(run, "advance")
    action = Action("advance", who, BOARD.square(own), [_own(run, mate)], [BOARD.square(square)])
    take(play, run, action)


@command("pass")
def pass_(play: Dive, args: Args) -> None:
    """Do nothing this turn, or nothing more."""
    take(play, in_phase(play, "play"), None)
