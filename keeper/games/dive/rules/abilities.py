"""The six abilities, each good for one try."""

from keeper.engine.grid import name_of
from keeper.games.dive.rules import facts, fighting
from keeper.games.dive.rules.state import Action, Dive, Fighter, Match, Wall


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
