"""Small things that are nearly always worth doing, so that they take a number and no typing."""

from keeper.games.keep.menus.choice import Choice
from keeper.games.keep.rules.effects import fitting, pack, spellbook, using, wording
from keeper.games.keep.rules.state import Keep

_MOST_SPELLS = 6


def equipping(play: Keep) -> list[Choice]:
    for item in play.state.pack:
        if who := fitting.best_holder(play.rules, play.state, item):
            about = wording.described(using.kind_of(play, item.name))
            return [Choice("chore", f"give {item.name} to {who.name}", about=about)]
    return []


def healing(play: Keep) -> list[Choice]:
    """Bandages first. A spell or a potion is offered only for someone who is down."""
    state = play.state
    if not (hurt := [who for who in state.party if who.hp < who.max_hp]):
        return []
    if state.bandages:
        wanted = sum(who.max_hp - who.hp for who in hurt)
        about = f"{min(wanted, state.bandages)} of your {state.bandages}"
        return [Choice("bandage", "bandage all", "bandage", about)]
    if not (down := [who for who in hurt if not who.hp]):
        return []
    for who in state.standing:
        for name in spellbook.known_by(play.rules, who):
            spell = play.rules.spells.get(name)
            if spell and spell.heal and not using.why_not_cast(play, who, name, down[0]):
                return [
                    Choice(
                        "heal",
                        f"cast {who.name} {name} {down[0].name}",
                        f"cast {name}",
                        f"on {down[0].name}",
                    )
                ]
    for item, _ in pack.everything(state):
        kind = using.kind_of(play, item.name)
        if kind.heal and item.used < kind.uses:
            return [
                Choice(
                    "heal",
                    f"use {item.name} {down[0].name}",
                    f"use {item.name}",
                    f"on {down[0].name}",
                )
            ]
    return []


def learning(play: Keep) -> list[Choice]:
    for who in play.state.party:
        if who.spells_due and len(who.spells) < spellbook.MOST_SPELLS:
            spells = play.rules.spells
            offered = spellbook.on_offer(play.rules, who)[:_MOST_SPELLS]
            if choices := [
                Choice(
                    "learn",
                    f"learn {who.name} {name}",
                    about=wording.described(spells[name]),
                    subject=spells[name],
                )
                for name in offered
            ]:
                return choices
    return []
