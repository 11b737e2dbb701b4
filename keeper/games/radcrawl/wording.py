"""Each card's text, made from its numbers so that a house rule cannot leave it stale."""

from collections.abc import Iterable

from keeper.engine.content import words
from keeper.engine.english import capitalized, counted, listed, plural, sentence
from keeper.engine.model import Model
from keeper.games.radcrawl.rules.schema import (
    Attack,
    Boost,
    Breed,
    Danger,
    Level,
    Quest,
    Reward,
    Rules,
    Weapon,
)

_BOOST = words("radcrawl", "cards")["boost"]
_ATTACK = words("radcrawl", "cards")["attack"]
_BREED = words("radcrawl", "cards")["breed"]
_ROLLING = words("radcrawl", "cards")["rolling"]
_DWELLERS = {"extra": "{} more on each card", "hp": "+{} HP", "move": "+{} movement"}
_MODIFIER = words("radcrawl", "cards")["modifier"]
_TERRAIN = words("radcrawl", "cards")["terrain"]
_GOALS = words("radcrawl", "cards")["goals"]


def _phrases(card: Model, forms: dict[str, str]) -> list[str]:
    """The form of each field that is set."""
    values = ((form, getattr(card, key)) for key, form in forms.items())
    return [form.format(_shown(value)) for form, value in values if value]


def _shown(value: object) -> object:
    if isinstance(value, Attack):
        return _attack(value)
    return listed(value, "or") if isinstance(value, list) else value


def _sentences(parts: Iterable[str]) -> str:
    return " ".join(sentence(capitalized(part)) for part in parts if part)


def _attack(attack: Attack) -> str:
    parts = [f"{attack.damage} {attack.type} vs {attack.stat}"]
    parts += ([f"range {attack.range}"] if attack.range > 1 else []) + _phrases(attack, _ATTACK)
    return f"{attack.name} ({', '.join(parts)})"


def _weapon(weapon: Weapon) -> str:
    return f"a weapon: {weapon.stat}, range {weapon.range}, {weapon.damage} {weapon.type}"


def _boost(boost: Boost) -> str:
    return "; ".join(_phrases(boost, _BOOST))


def terrain_text(rules: Rules, name: str) -> str:
    terrain = rules.terrain[name]
    parts = ([f"a step costs {terrain.cost}"] if terrain.cost > 1 else []) + _phrases(
        terrain, _TERRAIN
    )
    if terrain.hazard:
        where = f"within {terrain.radius}" if terrain.radius else "there"
        parts.append(f"a hero {where} when you end the turn faces {_attack(terrain.hazard)}")
    return f"{terrain.squares} squares of {name} ({terrain.sign}): {'; '.join(parts)}"


def _level(rules: Rules, level: Level) -> str:
    rolling = _phrases(level, _ROLLING)
    rolling += [f"all {kind} attacks deal +{more}" for kind, more in level.stronger.items()]
    dwellers = _phrases(level, _DWELLERS)
    if level.tags:
        dwellers.append(
            f"{f'each {level.only} is' if level.only else 'all are'} {listed(level.tags)}"
        )
    if level.native:
        dwellers.append(f"a {level.native} card brings {level.native_percent}% more")
    setup = [terrain_text(rules, level.terrain)] if level.terrain else []
    columns = {"Setup": setup, "Rolling": rolling, "Monsters": dwellers}
    return _sentences(f"{title}: {'; '.join(parts)}" for title, parts in columns.items() if parts)


def powers(breed: Breed) -> str:
    times = f", {breed.attacks} times a turn" if breed.attacks > 1 else ""
    return _sentences([_attack(breed.attack) + times, *_phrases(breed, _BREED)])


def _breed(rules: Rules, name: str) -> str:
    breed = rules.breed(name)
    tags = f" ({', '.join(breed.tags)})" if breed.tags else ""
    if name in rules.bosses:
        return f"A boss{tags} of {breed.hp} + {rules.combat.boss_hp_per_level} × Level HP. "
    level = {0: "", 1: " + Level"}.get(breed.per_level, f" + {breed.per_level} × Level")
    return f"{breed.number}{level} {plural(breed.name)}{tags} of {breed.hp} HP. "


def _danger(rules: Rules, danger: Danger) -> str:
    save = f"on entry, each hero faces {_attack(danger.save)}" if danger.save else ""
    return _sentences([save, terrain_text(rules, danger.terrain) if danger.terrain else ""])


def quest_text(quest: Quest) -> str:
    one, many = _GOALS[quest.goal]
    if quest.least:
        return f"at least {counted(quest.least, one, many)}"
    return f"at most {counted(quest.most, one, many)}" if quest.most else f"no {one}"


def _reward(card: Reward) -> str:
    scopes = {"an item": card.item, "every hero, for good": card.party}
    scopes["every hero, in this room"] = card.room
    return _sentences(
        [
            "instantaneous" if card.instant else "",
            f"Quest: win with {quest_text(card.quest)}" if card.quest else "",
            *_phrases(card, {"fame": "{} Fame", "blast": "every monster takes {} damage"}),
            "every monster is knocked prone" if card.trip else "",
            _weapon(card.weapon) if card.weapon else "",
            *(f"{scope}: {_boost(boost)}" for scope, boost in scopes.items() if boost),
        ]
    )


def text_of(rules: Rules, name: str) -> str:
    if name in rules.levels:
        return _level(rules, rules.levels[name])
    if name in rules.dangers:
        return _danger(rules, rules.dangers[name])
    if name in rules.rewards:
        return _reward(rules.rewards[name])
    if name in rules.weapons:
        return _sentences([_weapon(rules.weapons[name])])
    if modifier := rules.modifiers.get(name):
        times = f"{modifier.times} times as many monsters" if modifier.times > 1 else ""
        return _sentences([times, *_phrases(modifier, _MODIFIER)])
    return _breed(rules, name) + powers(rules.breed(name))


def flavor_of(rules: Rules, name: str) -> str:
    card = rules.levels.get(name) or rules.rewards.get(name)
    found = card or rules.challenges.get(name) or rules.bosses.get(name)
    return found.flavor if found else ""
