"""Characters and their sheets, to look at and as data."""

from typing import Any

from keeper.engine.english import counted, signed, so_many
from keeper.engine.view import Block, Line, Span, Styled, Table, Text, aside, link, pips
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Character, Foe, State
from keeper.games.keep.rules.effects import spellbook, traits, wording
from keeper.games.keep.rules.party import marks, sheet
from keeper.games.keep.rules.party.roster import Departed, armor_of, described, wage_of


def character_data(rules: Rules, who: Character) -> dict[str, Any]:
    plain = ("name", "race", "level", "hp", "max_hp", "armor", "shield", "benched")
    return (
        {key: getattr(who, key) for key in plain}
        | {"class": who.title, "attributes": dict(who.attributes), "spells": list(who.spells)}
        | {"weapons": [weapon.name for weapon in who.weapons]}
        | {"conditions": condition_names(who), "casts": spellbook.casts_left(rules, who)}
        | {"hireling": who.hireling, "items": [item.name for item in who.items]}
        | {"fights": not who.bearer, "wage": wage_of(rules, who) if who.hireling else None}
        | {"marks": marks.names_of(who)}
        | sheet.totals(rules, who)._asdict()
    )


def condition_names(subject: Character | Foe) -> list[str]:
    return [mark.name for mark in subject.conditions]


def attributes_of(who: Character) -> str:
    return " ".join(f"{name.upper()}{value:+d}" for name, value in who.attributes.items())


def _condition(who: Character) -> Line:
    note = " benched" if who.benched else "" if who.hp else " down"
    return [pips(who.hp, who.max_hp), Styled(note, "dim" if who.hp else "bad")]


def timed_conditions(subject: Character | Foe) -> list[str]:
    return [f"{m.name} {m.rounds}" if m.rounds else m.name for m in subject.conditions]


def _state_of(rules: Rules, who: Character) -> list[str]:
    words = timed_conditions(who)
    if rules.extras and spellbook.most_casts(rules, who):
        words.append(counted(spellbook.casts_left(rules, who), "cast"))
    return [*words, "hired"] if who.hireling else words


def party_table(state: State, rules: Rules) -> list[Block]:
    rows = []
    for who in state.party:
        attack, damage, dr, defense = sheet.totals(rules, who)
        kit = [who.weapons[0].name, "" if who.armor == "none" else who.armor]
        if sheet.has_shield(rules, who):
            kit.append("shield")
        notes: list[Span] = [", ".join(part for part in (*kit, attributes_of(who)) if part)]
        notes += [Styled(f"; {name}", "dim") for name in marks.names_of(who)]
        figures = (f"{text:>3}" for text in (signed(attack), signed(damage), dr, signed(defense)))
        name = link("character", who.name, style="strong")
        if now := _state_of(rules, who):
            notes.insert(0, Styled(", ".join(now) + "; ", "notice"))
        rows.append((name, _condition(who), f"{who.title} {who.level}", " ".join(figures), notes))
    headers = ("", "hp", "Class", "Atk Dmg  DR Def", "")
    return [Table(headers, rows) if rows else Text("There is no party yet.")]


def working(rules: Rules, who: Character) -> list[tuple[str, str, str]]:
    """List each total, and what makes it up."""
    figures = {"Attack": sheet.attack, "Damage": sheet.damage, "DR": sheet.dr}
    rows = []
    for title, figure in (figures | {"Defense": sheet.defense}).items():
        parts = figure(rules, who)
        why = ", ".join(f"{amount:+d} {label}" for amount, label in parts if amount)
        total = sheet.total(parts)
        rows.append((title, str(total) if title == "DR" else signed(total), why))
    return rows


def kit_of(rules: Rules, who: Character) -> str:
    kinds = [(weapon.name, sheet.kind_of(rules, weapon)) for weapon in who.weapons]
    weapons = [name if kind == "melee" else f"{name} ({kind})" for name, kind in kinds]
    shield = "shield" if sheet.shield_is_usable(rules, who) else "shield (slung: no hand is free)"
    kit = [*weapons, armor_of(who)]
    return ", ".join([*kit, shield] if sheet.has_shield(rules, who) else kit)


def short_sheet(rules: Rules, who: Character) -> list[Block]:
    hp = f"{who.hp}/{who.max_hp} hp" if who.hp < who.max_hp else f"{who.hp} hp"
    about = (f"Level {who.level}", hp, attributes_of(who), kit_of(rules, who))
    rows = [(title, total, Styled(why, "dim")) for title, total, why in working(rules, who)]
    return [Text(", ".join(filter(None, about)), 2, 2), Table((), rows, 2)]


def card(rules: Rules, who: Character) -> list[Block]:
    about = ", ".join(filter(None, (f"Level {who.level} {described(who)}", attributes_of(who))))
    titles, totals, _ = zip(*working(rules, who), strict=True)
    table = Table(("hp", *titles), [(_condition(who), *totals)])
    return [Text(about), table, *map(aside, [kit_of(rules, who), *_extras_of(rules, who)])]


def sheet_view(rules: Rules, who: Character) -> list[Block]:
    about = ", ".join(filter(None, (f"level {who.level} {described(who)}", attributes_of(who))))
    rows: list[tuple[Line, Line, Line]] = [("hp", f"{who.hp}/{who.max_hp}", _condition(who))]
    rows += [(title, total, Styled(why, "dim")) for title, total, why in working(rules, who)]
    view = [Text([Styled(who.name, "strong"), f", {about}"], hang=2), Text(kit_of(rules, who), 2)]
    return [*view, Table((), rows, 2), *(Text(line, 2, 2) for line in _extras_of(rules, who))]


def _extras_of(rules: Rules, who: Character) -> list[str]:
    """Write the lines of a sheet that most characters lack."""
    casts = f"{spellbook.casts_left(rules, who)} of {spellbook.most_casts(rules, who)} casts left"
    knacks = (f"{name} ({wording.described(k)})" for name, k in traits.knacks_of(rules, who))
    lists = {
        "Conditions": timed_conditions(who),
        f"Spells ({casts})" if rules.extras else "Spells": who.spells,
        "Knacks": list(knacks),
        "Scars": [f"{name} ({wording.described(e)})" for name, e in traits.scars_of(rules, who)],
        "Bond": [who.bond] if who.bond else [],
        "Carries": [so_many(item.name, item.count) for item in who.items],
    }
    return [f"{title}: {', '.join(words)}" for title, words in lists.items() if words]


def changed_by(rules: Rules, who: Character, label: str) -> list[Block]:
    """Draw the totals that have a part with this label."""
    rows = [
        (title, total, Styled(why, "dim"))
        for title, total, why in working(rules, who)
        if label in why
    ]
    return [Table((), rows, 2)] if rows else []


def fate_of(gone: Departed) -> str:
    verb = {"fled": "has", "turncoat": "is a"}.get(gone.fate, "is")
    text = f"{gone.sheet.name} {verb} {gone.fate}."
    return f'{text} "{gone.epitaph}"' if gone.epitaph else text
