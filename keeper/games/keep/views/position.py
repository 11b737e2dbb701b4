"""The whole position: the party, its supplies and the fight."""

from typing import Any

from keeper.engine.english import listed, shortened, signed, so_many
from keeper.engine.view import GAP, Block, Line, Span, Styled, Table, Text, aside, pips
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Bookmark, Character, Fight, Foe, State
from keeper.games.keep.rules import alarm
from keeper.games.keep.rules.effects import spellbook, traits
from keeper.games.keep.views.party import (
    character_data,
    condition_names,
    party_table,
    timed_conditions,
)
from keeper.games.keep.world import world_view

_FOE_KEYS = ("name", "kind", "level", "hp", "max_hp", "ac", "dr", "damage")


def _foe_data(rules: Rules, foe: Foe) -> dict[str, Any]:
    powers = [name for name, _ in traits.powers_of(rules, foe)]
    return foe.public(*_FOE_KEYS) | {"conditions": condition_names(foe), "powers": powers}


def _module_data(bookmark: Bookmark) -> dict[str, Any]:
    return {"name": bookmark.name, "site": bookmark.site or None, "key": bookmark.key or None}


def status_data(state: State, rules: Rules) -> dict[str, Any]:
    fight = state.fight and {
        "id": state.fight.number,
        "round": state.fight.round,
        "acted": list(state.fight.acted),
        "foes": [_foe_data(rules, foe) for foe in state.fight.foes],
    }
    return {
        "luck": state.luck,
        "bandages": state.bandages,
        "gold": state.gold,
        "copper": state.copper,
        "day": state.world.day if state.world else state.day,
        "mission": state.mission and state.mission.title,
        "party": [character_data(rules, who) for who in state.party],
        "fight": fight,
        "extras": rules.extras,
        "world": world_view.data(state.world) if state.world else None,
        "module": state.module and _module_data(state.module),
        "alarm": state.delve.alarm if state.delve else None,
    }


def supplies(state: State) -> list[Line]:
    pieces: list[Line] = [Styled(f"Luck {state.luck}", "notice"), f"Bandages {state.bandages}"]
    if state.gold or state.copper:
        pieces.append(f"Gold {state.gold:,}" + (f" and {state.copper} cp" if state.copper else ""))
    return pieces


def pack_summary(state: State) -> str:
    return listed((so_many(item.name, item.count) for item in state.pack), most=4)


def status_view(state: State, rules: Rules) -> list[Block]:
    view = [*party_table(state, rules), Table((), [[*supplies(state), *clocks(state, rules)]])]
    if state.mission:
        view.append(Text(f"Mission {state.mission.number}: {state.mission.title}", hang=2))
    return [*view, GAP, *_fight_view(state.fight, rules)] if state.fight else view


def _foe_notes(rules: Rules, foe: Foe) -> str:
    if not foe.hp:
        return "gone" if foe.fled else "beaten"
    kind = [] if foe.kind == "single" else [foe.kind]
    return ", ".join(
        [*kind, *(name for name, _ in traits.powers_of(rules, foe)), *timed_conditions(foe)]
    )


def _fight_view(fight: Fight, rules: Rules) -> list[Block]:
    rows = [
        (
            Styled(foe.name, "strong" if foe.hp else "dim"),
            pips(foe.hp, foe.max_hp),
            *(foe.ac, foe.dr, f"{signed(foe.damage):>3}"),
            _foe_notes(rules, foe),
        )
        for foe in fight.foes
    ]
    table = Table((f"Round {fight.round}", "hp", "AC", "DR", "Dmg", ""), rows)
    return [table, aside(f"Acted this round: {listed(fight.acted)}.")] if fight.acted else [table]


def clocks(state: State, rules: Rules) -> list[Line]:
    pieces = world_view.headline(state.world, rules) if state.world else []
    if state.counts_days and not state.world:
        pieces.append(f"Day {state.day}")
    if state.delve and state.delve.alarm is not None:
        pieces.append(
            ["Alarm ", Styled(alarm.pips(state.delve.alarm, rules.delving.alarm), "notice")]
        )
    return pieces


def toolbar(state: State, rules: Rules) -> list[Line]:
    standing = state.standing
    first = condition_names(standing[0]) if standing[2:] else []
    shared = [name for name in first if all(traits.has(who, name) for who in standing)]

    def bar(subject: Character | Foe, casts: int = 0) -> Line:
        is_out = any(mark.out for mark in subject.conditions)
        line: list[Span] = [
            subject.name[:14] + " ",
            pips(0 if is_out else subject.hp, subject.max_hp),
        ]
        if casts:
            line.append(Styled(" " + "*" * casts if casts <= 6 else f" {casts}*", "notice"))
        is_foe = isinstance(subject, Foe)
        if marks := [name for name in condition_names(subject) if is_foe or name not in shared]:
            line.append(Styled(f" {shortened(','.join(marks), 30)}", "bad"))
        return line

    present = [who for who in state.party if not who.benched]
    pieces = [bar(who, spellbook.casts_left(rules, who) if rules.extras else 0) for who in present]
    if shared:
        pieces.append(Styled(f"all {shortened(','.join(shared), 30)}", "bad"))
    for piece in supplies(state)[: 2 if state.fight else None]:
        pieces += "", piece
    if not state.fight:
        pieces += "", *clocks(state, rules)
    return [*pieces, "", *map(bar, state.fight.standing if state.fight else [])]
