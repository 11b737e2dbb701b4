"""Small things that are nearly always worth doing, so that they take a number and no typing."""

from keeper.engine.moves import Move
from keeper.engine.words import quote
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules.combat import using
from keeper.games.keep.rules.effects import pack, spellbook, wording
from keeper.games.keep.rules.effects.catalog import as_typed
from keeper.games.keep.rules.party import fitting

_MOST_SPELLS = 6


def equipping(play: KeepPlay) -> list[Move]:
    for item in play.state.pack:
        if who := fitting.best_holder(play.rules, play.state, item):
            about = wording.described(using.kind_of(play, item.name))
            name = quote(item.name) if "=" in item.name else item.name
            return [Move("chore", f"give {name} to {as_typed(play, who)}", about)]
    return []


def healing(play: KeepPlay) -> list[Move]:
    """Offer bandages, or else a spell or a potion for someone who is down."""
    state = play.state
    if not (hurt := [who for who in state.party if who.hp < who.max_hp]):
        return []
    if state.bandages:
        wanted = sum(who.max_hp - who.hp for who in hurt)
        about = f"{min(wanted, state.bandages)} of your {state.bandages}"
        return [Move("bandage", "bandage all", about, "bandage")]
    if not (down := [who for who in hurt if not who.hp]):
        return []
    patient, about = as_typed(play, down[0]), f"on {down[0].name}"
    for who in state.standing:
        for name in spellbook.known_by(play.rules, who):
            spell = play.rules.spells.get(name)
            if spell and spell.heal and not using.why_not_cast(play, who, name, down[0]):
                return [
                    Move(
                        "heal",
                        f"cast {as_typed(play, who)} {name} {patient}",
                        about,
                        f"cast {name}",
                    )
                ]
    for item, _ in pack.everything(state):
        kind = using.kind_of(play, item.name)
        if kind.heal and item.used < kind.uses:
            return [Move("heal", f"use {item.name} {patient}", about, f"use {item.name}")]
    return []


def learning(play: KeepPlay) -> list[Move]:
    """Offer the spells that the first character with a choice due may learn."""
    for who in play.state.party:
        if who.spells_due and len(who.spells) < spellbook.MOST_SPELLS:
            moves = []
            for name in spellbook.on_offer(play.rules, who)[:_MOST_SPELLS]:
                spell, command = play.rules.spells[name], f"learn {as_typed(play, who)} {name}"
                moves.append(Move("learn", command, wording.described(spell), subject=spell))
            if moves:
                return moves
    return []
