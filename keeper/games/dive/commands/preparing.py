"""Commands for the draft, deployment and standing orders."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Annotated, get_args

from keeper.engine.args import one_of
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.grid import Point
from keeper.engine.params import Choice, OneWord, Words
from keeper.engine.runs import under_way
from keeper.engine.view import Block, Line, Styled, Table, heading
from keeper.games.dive import wording
from keeper.games.dive.commands.shared import SQUARE, among, go_on, in_phase, own_names
from keeper.games.dive.rules import facts, mustering
from keeper.games.dive.rules.schema import ABILITIES, SKILLS, Pick
from keeper.games.dive.rules.state import SIDES, Dive, Fighter, Stance


@command("pick", examples=["pick orc sword brute knell"])
def pick(
    play: Dive,
    typed: Annotated[
        Sequence[str],
        Words(
            "choice",
            lambda play: [*play.rules.species, *play.rules.weapons, *SKILLS, *ABILITIES],
            usage="SPECIES WEAPON [CLASS ABILITY]",
        ),
    ] = (),
    random: bool = False,
) -> None:
    """Draft a character, as in: pick orc sword brute knell. pick random fills the team."""
    run, rules = in_phase(play, "draft"), play.rules
    before = len(run.team(run.side))
    if random:
        mustering.fill_at_random(play, run, run.side)
    elif not 2 <= len(typed) <= 4:
        raise KeeperError("Type it like this: pick orc sword brute knell")
    else:
        titles = ("The species", "The weapon", "The class", "The ability")
        chosen = map(one_of, typed, titles, rules.open_to([]))
        mustering.enlist(rules, run, run.side, Pick(*chosen))
    for each in run.team(run.side)[before:]:
        play.record(facts.Draft(), f"{SIDES[run.side]} picks: {' '.join(each.pick).strip()}.")
    go_on(play, run)


@command("deploy")
def deploy(
    play: Dive,
    squares: Annotated[
        Sequence[Point], OneWord("choice", (), SQUARE.parse, usage="SQUARE", several=True)
    ] = (),
) -> None:
    """Place your team on its home rank, in roster order. Alone, it uses the usual files."""
    run = in_phase(play, "deploy")
    mustering.deploy(play, run, list(squares) or mustering.usual_squares(play.rules, run.side))
    go_on(play, run)


def _teammate(play: Dive, word: str) -> Fighter:
    run = under_way(play.state.run)
    return among(run.team(run.side), word, "character of yours")


@command("stance", examples=["stance dwarf ask"])
def stance(
    play: Dive,
    who: Annotated[Fighter, OneWord("character", own_names, _teammate)],
    stance: Annotated[Stance, Choice(get_args(Stance), usage="auto|always|never|ask")],
) -> None:
    """Say when a Shield Wielder or Cleric defends with its skill, and not its Defense.

    On auto, a Shield Wielder always does, and a Cleric does if it or a neighbor is 3 HP down. With
    ask, keeper asks at each attack. It does not use up your turn.
    """
    if who.skill not in ("shield", "cleric"):
        raise KeeperError(f"{who} has no defense skill.")
    who.stance = stance
    play.record(facts.Stance(), f"{who} will use its {who.skill} skill: {who.stance}.")


@command("teams", role="read")
def teams(play: Dive) -> Reply:
    """List the ready teams."""
    ready = play.rules.teams.items()
    cells: list[Line] = [[Styled(name, "strong"), "\n " + "\n ".join(of)] for name, of in ready]
    table = Table((), list(zip_longest(cells[::2], cells[1::2])))
    return Reply({"rows": [{"name": name, "characters": lines} for name, lines in ready]}, [table])


@command("classes", role="read", aliases=["abilities"])
def classes(play: Dive) -> Reply:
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
