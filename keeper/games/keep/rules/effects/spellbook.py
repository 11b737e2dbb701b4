"""Who can cast, how often, and which spells they may learn."""

from keeper.engine.english import listed
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of
from keeper.games.keep.model.rules import Rules, at_level
from keeper.games.keep.model.state import Character, KeepPlay
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.effects import catalog

MOST_SPELLS = 30


def most_casts(rules: Rules, who: Character) -> int:
    if caster := rules.casting.classes.get(who.like):
        return at_level(caster.casts, who.level)
    return rules.casting.others if who.spells else 0


def casts_left(rules: Rules, who: Character) -> int:
    return max(0, most_casts(rules, who) - who.casts_used)


def known_by(rules: Rules, who: Character) -> list[str]:
    """List someone's spells, under their names in the tables if they are there."""
    return [catalog.spell_named(rules, name) or name for name in who.spells]


def on_offer(rules: Rules, who: Character) -> list[str]:
    """List the spells that someone may learn, the highest tier first."""
    tier, known = at_level(rules.casting.tier_by_level, who.level), known_by(rules, who)
    offered = [
        name
        for name, spell in rules.spells.items()
        if who.like in spell.classes and spell.tier <= tier and name not in known
    ]
    return sorted(offered, key=lambda name: -rules.spells[name].tier)


def give_first_spells(play: KeepPlay, who: Character) -> None:
    caster = play.rules.casting.classes.get(who.like)
    if not play.rules.extras or who.spells or caster is None:
        return
    who.spells = list(caster.first)
    for _ in range(caster.more):
        # Someone's second spell should be of use in their first fight.
        spells = play.rules.spells
        if fit := [
            n for n in on_offer(play.rules, who) if spells[n].tier == 1 and not spells[n].alarm
        ]:
            who.spells.append(play.pick(fit))
    if who.spells:
        known = listed(who.spells)
        fact = facts.Learned(spell=known, first=True)
        ledger.say(play, fact, f"{who.name} knows {known}.", who=who.name)


def learn(play: KeepPlay, who: Character, name: str) -> None:
    if key_of(name) in map(key_of, known_by(play.rules, who)):
        raise KeeperError(f"{who.name} knows {name} already.")
    if len(who.spells) >= MOST_SPELLS:
        raise KeeperError(f"{who.name} knows {MOST_SPELLS} spells, the most there can be.")
    who.spells.append(name)
    who.spells_due = max(0, who.spells_due - 1)
    ledger.say(play, facts.Learned(spell=name), f"{who.name} learns {name}.", "good", who=who.name)
