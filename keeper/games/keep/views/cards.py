"""The party, its supplies and its foes as cards, which a page keeps in sight."""

from keeper.engine.english import counted, signed
from keeper.engine.view import Card, Ref
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Character, Foe, State
from keeper.games.keep.rules.effects import spellbook, traits
from keeper.games.keep.rules.party import marks, sheet
from keeper.games.keep.views.party import timed_conditions
from keeper.games.keep.views.position import clocks


def cards(state: State, rules: Rules) -> list[Card]:
    found = [_character(state, rules, who) for who in state.party]
    if not found:
        return []
    found.append(Card("pool", Ref("luck", "Luck"), "luck", str(state.luck)))
    found.append(Card("supply", Ref("supplies", "Bandages"), "bandage", str(state.bandages)))
    found.append(Card("supply", Ref("supplies", "Gold"), "gold", f"{state.gold:,}"))
    found += [Card("supply", Ref("supplies", ""), "", piece) for piece in clocks(state, rules)]
    if state.mission:
        found.append(Card("aim", Ref("aim", "Mission"), "mission", state.mission.title))
    return found + [_foe(rules, foe) for foe in (state.fight.standing if state.fight else [])]


def _character(state: State, rules: Rules, who: Character) -> Card:
    attack, damage, dr, defense = sheet.totals(rules, who)
    about = [f"{who.title} {who.level}", who.weapons[0].name]
    if rules.extras and spellbook.most_casts(rules, who):
        about[1] = counted(spellbook.casts_left(rules, who), "cast")
    status = ["benched"] if who.benched else [] if who.hp else ["down"]
    figures = {"Atk": signed(attack), "Dmg": signed(damage), "DR": str(dr), "Def": signed(defense)}
    return Card(
        "party",
        Ref("character", who.name),
        who.like,
        ", ".join(about),
        hp=(who.hp, who.max_hp),
        marks=[*status, *timed_conditions(who), *marks.names_of(who)],
        figures=list(figures.items()),
        is_out=who.benched or who.is_down,
        has_acted=bool(state.fight and who.name in state.fight.acted),
    )


def _foe(rules: Rules, foe: Foe) -> Card:
    kind = [] if foe.kind == "single" else [foe.kind]
    return Card(
        "foe",
        Ref("foe", foe.name),
        foe.kind,
        ", ".join([*kind, *(name for name, _ in traits.powers_of(rules, foe))]),
        hp=(foe.hp, foe.max_hp),
        marks=timed_conditions(foe),
        figures=[("AC", str(foe.ac)), ("DR", str(foe.dr)), ("Dmg", signed(foe.damage))],
    )
