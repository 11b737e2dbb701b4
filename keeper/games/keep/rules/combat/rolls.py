"""A blow in words: its arithmetic, its fact and its row on the screen."""

from keeper.engine.english import arithmetic
from keeper.engine.facts import Die
from keeper.engine.view import Block, Line, Styled, Table, aside
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Character, Foe, KeepPlay
from keeper.games.keep.rules import d6, facts, ledger
from keeper.games.keep.rules.combat.matchup import Blow, Matchup
from keeper.games.keep.rules.d6 import damage_to_hp
from keeper.games.keep.rules.effects import catalog
from keeper.games.keep.rules.effects.traits import Parts


def _tried(rules: Rules, blow: Blow, die: Die, bonus: int, foe: Foe) -> str:
    if blow.helpless and rules.dice.always_fails < die.face < rules.dice.always_succeeds:
        return f"{die.face}, helpless"
    parts = _labeled([*blow.bonus_parts, (bonus, "bonus")])
    return d6.working(rules, die.face, parts, f"AC {foe.ac}")


def _labeled(parts: Parts) -> Parts:
    return [(amount, catalog.in_a_sum(label)) for amount, label in parts]


def _result(hp: int) -> str:
    return f"{hp} hp" if hp else "glancing blow"


def tell_attack(
    play: KeepPlay, who: Character, foe: Foe, pair: Matchup, bonus: int, hit: bool, dice: list[Die]
) -> None:
    """Record an attack that the foe has already taken. `dice` has any damage die too."""
    blow, tried = pair.attack, _tried(play.rules, pair.attack, dice[0], bonus, foe)
    fact = facts.Attack(
        name=foe.name, left=foe.hp, success=hit, bonus=blow.bonus + bonus, ac=foe.ac
    )
    weapon = f" with {pair.weapon.name}" if pair.weapon else ""
    text = f"{who.name} attacks {foe.name}{weapon}: {tried}, "
    cells: list[Line]
    if not hit:
        text, cells = f"{text}miss.", [Styled("miss", "dim"), "", ""]
    elif not dice[1:]:
        text = f"{text}hit, but it takes magic."
        cells = ["hit", "", Styled("it takes magic", "dim")]
    else:
        dealt = arithmetic(dice[1].face, *_labeled(blow.damage_parts))
        fact.damage_bonus = blow.damage
        fact.hp = damage_to_hp(play.rules, dice[1].face + blow.damage)
        result = _result(fact.hp)
        if foe.number and not foe.hp:
            fact.slain = foe.number
        if fact.hp:
            result += f", {foe.hp} left" if foe.hp else ", beaten"
        text += f"hit. Damage {dealt}: {result}."
        cells = ["hit", dealt, Styled(result, "good" if fact.hp else "dim")]
    view = _row(play, f"attacking {foe.name}", who, tried, cells)
    ledger.say(play, fact, text, who=who.name, foe=foe.species, dice=dice, view=view)


def tell_defense(
    play: KeepPlay, who: Character, foe: Foe, blow: Blow, bonus: int, dice: list[Die]
) -> None:
    tried = _tried(play.rules, blow, dice[0], bonus, foe)
    fact = facts.Defense(name=foe.name, success=not dice[1:], bonus=blow.bonus + bonus, ac=foe.ac)
    text = f"{who.name} defends against {foe.name}: {tried}, "
    cells: list[Line]
    if fact.success:
        text, cells = f"{text}defends.", [Styled("defends", "good"), "", ""]
    else:
        dealt = arithmetic(dice[1].face, *_labeled(blow.damage_parts))
        fact.damage_bonus = blow.damage
        fact.hp = damage_to_hp(play.rules, dice[1].face + blow.damage)
        text += f"hit. Damage {dealt}: {_result(fact.hp)}."
        cells = ["hit", dealt, Styled(_result(fact.hp), "bad" if fact.hp else "dim")]
    view = _row(play, f"defending against {foe.name}", who, tried, cells)
    ledger.say(play, fact, text, who=who.name, foe=foe.species, dice=dice, view=view)


def _row(play: KeepPlay, doing: str, who: Character, tried: str, cells: list[Line]) -> list[Block]:
    """Draw one row of a round, under a title if the row before had another."""
    title = aside(f"Round {play.state.present_fight().round}: {doing}")
    for item in who.items:  # so that a row fits the screen
        label, short = catalog.in_a_sum(item.name), catalog.short_name(item.name)
        tried = tried.replace(label, short)
        if isinstance(cells[1], str):
            cells[1] = cells[1].replace(label, short)
    row = Table((), [(Styled(who.name, "strong"), tried, *cells)], indent=2, keeps_cells_whole=True)
    for fact in reversed(play.facts):
        if isinstance(fact.payload, facts.Blow) and fact.view and fact.view[1:]:
            return [row] if fact.view[0] == title else [title, row]
    return [title, row]
