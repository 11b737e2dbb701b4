"""A turn, with the six abilities, and the end of the match."""

from keeper.engine import runs
from keeper.engine.content import words
from keeper.engine.english import listed
from keeper.engine.errors import KeeperError
from keeper.engine.grid import name_of
from keeper.games.dive.rules import facts, fighting, legality
from keeper.games.dive.rules.schema import ABILITIES, Rules
from keeper.games.dive.rules.state import SIDES, Action, Dive, Fighter, Match, Wall

_DEEDS = words("dive", "deeds")["deeds"]


def told(action: Action) -> str:
    kind, who, to, targets, squares, direction = action
    square = name_of(squares[0]) if squares else ""
    names = listed(map(str, targets))
    deed = _DEEDS[kind].format(targets=names, direction=direction.upper(), square=square)
    walk = f"moves to {name_of(to)}" if to != who.at else ""
    return f"{who} {listed(filter(None, (walk, deed))) or 'waits'}."


def take(play: Dive, run: Match, action: Action | None) -> None:
    """None passes."""
    if action is None:
        text = f"{SIDES[run.side]} {'does not attack' if run.acting else 'passes'}."
        play.record(facts.Turn(), text, ref=run.number, style="strong")
    elif why := legality.why_not(run, play.rules, action):
        raise KeeperError(why)
    else:
        play.record(facts.Turn(), told(action), who=str(action.who), ref=run.number, style="strong")
        action.who.at = action.to
        _do(play, run, action)
        if _may_still_attack(run, play.rules, action):
            run.acting = action.who.species
            return
    _end_turn(play, run)


def _may_still_attack(run: Match, rules: Rules, action: Action) -> bool:
    if not rules.abilities.then_attack or action.kind not in ABILITIES or action.kind == "advance":
        return False
    return action.who.hp > 0 and legality.can_attack(run, rules, action.who)


def _do(play: Dive, run: Match, action: Action) -> None:
    kind, who, _, targets, _, direction = action
    if kind in ABILITIES:
        use(play, run, action)
    elif kind in ("attack", "marksman"):
        fighting.strike(play, run, who, targets, play.rules.marksman.share if targets[1:] else 1)
    elif kind == "brute":
        fighting.rage(play, run, who, targets[0])
    elif kind == "spellbinder":
        fighting.spellbind(play, run, who)
    elif kind == "magi":
        fighting.bolt(play, run, who, direction)


def _end_turn(play: Dive, run: Match) -> None:
    run.acting = None
    for wall in run.walls:
        wall.turns -= wall.side != run.side
        if not wall.turns:
            play.record(facts.Wall(), f"{SIDES[wall.side]}'s Firewall burns out.")
    run.walls = [wall for wall in run.walls if wall.turns]
    run.plies += 1
    run.turns += run.side == 0
    run.side = 1 - run.side
    white, black = (sum(each.hp for each in run.team(side)) for side in (0, 1))
    if white and black and run.plies < 2 * play.rules.match.turn_limit:
        return
    why = f"Time is up, at {white} HP to {black}." if white and black else "Both teams fall."
    why = f"{SIDES[not white]} holds the board." if bool(white) != bool(black) else why
    score = white * play.rules.match.multiplier.get(run.bot or "", 1) if white > black else 0
    outcome: runs.Result = "won" if white > black else "lost" if black > white else "draw"
    runs.finish(play, run, outcome, score, why)


def _d10(play: Dive, who: Fighter) -> int:
    return play.roll(10, who.ability, str(who)) % 10  # it reads 0 to 9


def use(play: Dive, run: Match, action: Action) -> None:
    who, targets, numbers = action.who, action.targets, play.rules.abilities
    who.spent = True
    if action.kind == "knell":
        _knell(play, run, who)
    elif action.kind == "necromancy":
        _necromancy(play, who, targets[0], action)
    elif action.kind == "substitution":
        targets[0].at, targets[1].at = targets[1].at, targets[0].at
    elif action.kind == "toss":
        who.weapon, targets[0].weapon = targets[0].weapon, who.weapon
    elif action.kind == "firewall":
        run.walls.append(
            Wall(side=who.side, squares=list(action.squares), turns=numbers.firewall_turns)
        )
    else:
        targets[0].at = action.squares[0]


def _knell(play: Dive, run: Match, who: Fighter) -> None:
    face, needed = _d10(play, who), play.rules.abilities.knell_on
    if face > needed:
        return play.record(facts.Ability(), f"{face}, needing {needed} or less. Nothing happens.")
    mates = [each for each in run.living(who.side) if each is not who]
    share = fighting.rounded(who.hp / len(mates))
    fighting.harm(play, who, who.hp, f"{face}: the knell sounds.")
    for each in mates:
        fighting.heal(play, each, share)
    return None


def _necromancy(play: Dive, who: Fighter, fallen: Fighter, action: Action) -> None:
    face, needed = _d10(play, who), play.rules.abilities.necromancy_on
    if face < needed:
        return play.record(facts.Ability(), f"{face}, needing {needed} or more. Nothing stirs.")
    fallen.hp, fallen.at = -(-play.rules.species[fallen.species].hp // 2), action.squares[0]
    text = f"{face}: {fallen} rises on {name_of(fallen.at)} with {fallen.hp} HP."
    return play.record(facts.Ability(), text, who=str(fallen))
