"""The foes' half of a round. Monsters never roll: the characters roll to defend."""

from collections.abc import Sequence
from itertools import cycle, islice

from keeper.engine.view import Line, Styled
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import fights, rolls, wounds
from keeper.games.keep.rules.party import sheet
from keeper.games.keep.rules.schema import Rules
from keeper.games.keep.rules.state import Character, Fight, Foe, FoesTurn, Keep, Wound


def planned(
    rules: Rules,
    fight: Fight,
    only: Sequence[Foe] = (),
    targets: Sequence[Character] = (),
    bonus: int = 0,
) -> FoesTurn:
    """Swarms go first, as one. Then each individual attacks in the order listed."""
    acting = [foe for foe in fight.standing if not only or foe in only]
    blows = [fight.foes.index(foe) for foe in acting for _ in range(foe.attacks(rules))]
    swarm = fights.leading_swarm(acting)
    return FoesTurn(
        swarm=fight.foes.index(swarm) if swarm else None,
        blows=blows,
        targets=[who.name for who in islice(cycle(targets), len(blows))],
        bonus=bonus,
    )


def foes_attack(play: Keep, turn: FoesTurn, policy: str) -> None:
    state, fight = play.state, play.state.present_fight()
    state.foes_turn = turn
    while state.standing and (turn.wounds or turn.swarm is not None or turn.blows):
        if turn.wounds:
            wounds.suffer(play, turn.wounds.pop(0), policy)
        elif turn.swarm is not None:
            turn.wounds, turn.swarm = _defend(play, fight.foes[turn.swarm], state.standing), None
        else:
            turn.wounds = _defend(play, fight.foes[turn.blows[0]], [_target(play, turn)])
            del turn.blows[0], turn.targets[:1]
    state.foes_turn = None
    fights.settle(play)
    if state.fight and turn.fleeing:
        fights.finish(play, "fled", fight.round)
    fight.round += 1
    fight.acted = []


def _target(play: Keep, turn: FoesTurn) -> Character:
    standing = play.state.standing
    return next((who for who in standing if [who.name] == turn.targets[:1]), None) or play.pick(
        standing
    )


def _defend(play: Keep, foe: Foe, defenders: Sequence[Character]) -> list[Wound]:
    """All the defense dice come first, then a damage die for each failure."""
    assert play.state.foes_turn is not None
    bonus = (play.state.foes_turn.bonus, "bonus")
    attempts = [
        rolls.attempt(
            play, "defense", who.name, [*sheet.defense(play.rules, who), bonus], foe.ac, "AC "
        )
        for who in defenders
    ]
    damages = [
        None if tried.success else _damage(play, foe, who)
        for who, tried in zip(defenders, attempts, strict=True)
    ]
    landed = []
    for who, tried, dealt in zip(defenders, attempts, damages, strict=True):
        _record(play, foe, who, tried, dealt)
        if dealt and dealt.hp:
            landed.append(Wound(who=who.name, foe=foe.species, hp=dealt.hp))
    return landed


def _damage(play: Keep, foe: Foe, who: Character) -> rolls.Damage:
    parts = [(foe.damage, ""), (-sheet.total(sheet.dr(play.rules, who)), "armor")]
    return rolls.damage(play, "damage taken", who.name, parts)


def _record(
    play: Keep, foe: Foe, who: Character, tried: rolls.Attempt, dealt: rolls.Damage | None
) -> None:
    text = f"{who.name} defends against {foe.name}: {tried.working}, "
    cells: list[Line] = [Styled("defends", "good"), "", ""]
    if dealt:
        cells = ["hit", dealt.working, Styled(dealt.result, "bad" if dealt.hp else "dim")]
    title = f"Round {play.state.present_fight().round}: defending against {foe.name}"
    ledger.say(
        play,
        facts.Defense(**rolls.figures_of(tried, dealt, foe)),
        text + (f"hit. Damage {dealt.working}: {dealt.result}." if dealt else "defends."),
        who=who.name,
        foe=foe.species,
        dice=rolls.dice_of(tried, dealt),
        view=rolls.shown(play, title, who.name, tried, *cells),
    )
