"""The party's half of a round."""

from collections.abc import Sequence

from keeper.engine.view import Line, Styled
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import fights, rolls
from keeper.games.keep.rules.party import sheet
from keeper.games.keep.rules.state import Character, Foe, Keep, State, Weapon


def yet_to_act(state: State) -> list[Character]:
    acted = state.present_fight().acted
    return [who for who in state.standing if who.name not in acted]


def use_action(state: State, who: Character) -> None:
    if state.fight and who.name not in state.fight.acted:
        state.fight.acted.append(who.name)


def party_attacks(
    play: Keep,
    attackers: Sequence[tuple[Character, Weapon | None]],
    chosen: Foe | None = None,
    bonus: int = 0,
) -> None:
    for who, weapon in attackers:
        if (fight := play.state.fight) is None:
            return
        _attack(play, who, weapon, chosen if chosen and chosen.hp else fight.standing[0], bonus)
        fights.settle(play)


def _attack(play: Keep, who: Character, weapon: Weapon | None, foe: Foe, bonus: int) -> None:
    to_hit = [(sheet.total(sheet.attack(play.rules, who, weapon)), ""), (bonus, "bonus")]
    tried = rolls.attempt(play, "attack", who.name, to_hit, foe.ac, "AC ")
    text = f"{who.name} attacks {foe.name}{f' with {weapon.name}' if weapon else ''}: "
    if tried.success:
        parts = [(sheet.total(sheet.damage(play.rules, who, weapon)), ""), (-foe.dr, "DR")]
        dealt = rolls.damage(play, "damage", who.name, parts)
        result = dealt.result + (f", {fights.harm(foe, dealt.hp)}" if dealt.hp else "")
        text += f"{tried.working}, hit. Damage {dealt.working}: {result}."
        cells: list[Line] = ["hit", dealt.working, Styled(result, "good" if dealt.hp else "dim")]
    else:
        dealt, cells = None, [Styled("miss", "dim"), "", ""]
        text += f"{tried.working}, miss."
    use_action(play.state, who)
    title = f"Round {play.state.present_fight().round}: attacking {foe.name}"
    ledger.say(
        play,
        facts.Attack(left=foe.hp, **rolls.figures_of(tried, dealt, foe)),
        text,
        who=who.name,
        foe=foe.species,
        dice=rolls.dice_of(tried, dealt),
        view=rolls.shown(play, title, who.name, tried, *cells),
    )
