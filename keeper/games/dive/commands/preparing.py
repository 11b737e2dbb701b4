"""Commands for the draft, deployment and standing orders."""

from itertools import zip_longest
from typing import get_args

from keeper.engine.args import Args, one_of
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.runs import under_way
from keeper.engine.view import Block, Line, Styled, Table, heading
from keeper.games.dive import wording
from keeper.games.dive.commands.shared import among, go_on, in_phase, own_names, words_of
from keeper.games.dive.rules import facts, mustering
from keeper.games.dive.rules.schema import ABILITIES, SKILLS, Pick
from keeper.games.dive.rules.state import BOARD, SIDES, Dive, Stance

_STANCES: dict[str, Stance] = {stance: stance for stance in get_args(Stance)}


@command(
    "pick",
    "SPECIES WEAPON [CLASS ABILITY]",
    complete=lambda play: [*play.rules.species, *play.rules.weapons, *SKILLS, *ABILITIES, "random"],
)
def pick(play: Dive, args: Args) -> None:
    """Draft a character, as in: pick orc sword brute knell. pick random fills the team."""
    run, rules = in_phase(play, "draft"), play.rules
    before = len(run.team(run.side))
    if args.flag("random"):
        mustering.fill_at_random(play, run, run.side)
    else:
        typed = words_of(args, 2, 4, "pick orc sword brute knell")
        titles = ("The species", "The weapon", "The class", "The ability")
        chosen = map(one_of, typed, titles, rules.open_to([]))
        mustering.enlist(rules, run, run.side, Pick(*chosen))
    for each in run.team(run.side)[before:]:
        play.record(facts.Draft(), f"{SIDES[run.side]} picks: {' '.join(each.pick).strip()}.")
    go_on(play, run)


@command("deploy", "[SQUARE SQUARE SQUARE SQUARE]")
def deploy(play: Dive, args: Args) -> None:
    """Place your team on its home rank, in roster order. Alone, it uses the usual files."""
    run = in_phase(play, "deploy")
    squares = [BOARD.square(word) for word in args.text.replace(",", " ").split()]
    mustering.deploy(play, run, squares or mustering.usual_squares(play.rules, run.side))
    go_on(play, run)


@command("stance", "WHO auto|always|never|ask", complete=lambda play: [*own_names(play), *_STANCES])
def stance(play: Dive, args: Args) -> None:
    """Say when a Shield Wielder or Cleric defends with its skill, and not its Defense.

    On auto, a Shield Wielder always does, and a Cleric does if it or a neighbor is 3 HP down. With
    ask, keeper asks at each attack. It does not use up your turn.
    """
    run, (name, typed) = under_way(play.state.run), words_of(args, 2, 2, "stance dwarf ask")
    who = among(run.team(run.side), name, "character of yours")
    if who.skill not in ("shield", "cleric"):
        raise KeeperError(f"{who} has no defense skill.")
    who.stance = _STANCES[one_of(typed, "The stance", _STANCES)]
    play.record(facts.Stance(), f"{who} will use its {who.skill} skill: {who.stance}.")


@command("teams", role="read")
def teams(play: Dive, args: Args) -> Reply:
    """List the ready teams."""
    ready = play.rules.teams.items()
    cells: list[Line] = [[Styled(name, "strong"), "\n " + "\n ".join(of)] for name, of in ready]
    table = Table((), list(zip_longest(cells[::2], cells[1::2])))
    return Reply({"rows": [{"name": name, "characters": lines} for name, lines in ready]}, [table])


@command("classes", role="read", aliases=["abilities"])
def classes(play: Dive, args: Args) -> Reply:
    """Explain the classes and the abilities."""
    skills, gifts = wording.classes(play.rules), wording.abilities(play.rules)
    attack = "an attack may follow" if play.rules.abilities.then_attack else "in place of an attack"
    view: list[Block] = [
        heading("Classes, as often as you like. The last two act when they are attacked."),
        Table((), [(Styled(f"{name:12}", "strong"), text) for name, text in skills.items()], 1),
        heading(f"Abilities, one try each; {attack}."),
        Table((), [(Styled(name, "strong"), text) for name, text in gifts.items()], 1),
    ]
    rows = [{"name": name, "text": text} for name, text in (skills | gifts).items()]
    return Reply({"rows": rows}, view)
