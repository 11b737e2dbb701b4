"""Challenges, dealt one slot at a time, and their entry into the room."""

from math import ceil, prod

from keeper.engine import rolling
from keeper.engine.english import counted
from keeper.games.radcrawl.rules import blows, board, facts, monsters
from keeper.games.radcrawl.rules.schema import Rules
from keeper.games.radcrawl.rules.state import Crawl, Monster, Show, Slot


def why_full(run: Crawl, rules: Rules) -> str:
    """Why no Challenge can be added, or nothing if one can."""
    deck = run.challenges
    if len(run.room.slots) >= rules.arena.slots:
        return f"A room holds at most {counted(rules.arena.slots, 'Challenge')} (R17)."
    if not any(card in rules.monsters for card in (*deck.top, *deck.pile, *deck.discards)):
        return "Every Monster card is on the table."
    return ""


def deal(play: Show, run: Crawl) -> None:
    rules, modifiers, passed = play.rules, list[str](), list[str]()
    while card := run.challenges.draw(play):
        needs_monster = any(rules.modifiers[name].needs_monster for name in modifiers)
        if card in modifiers or (card in rules.dangers and needs_monster):
            passed.append(card)
        elif card in rules.modifiers:
            modifiers.append(card)
        else:
            break
    assert card, "why_full promises a Monster"
    run.challenges.discards += passed
    _fill(play, run, Slot(card=card, modifiers=modifiers))


def deal_boss(play: Show, run: Crawl) -> None:
    bosses = list(play.rules.bosses)
    _fill(play, run, Slot(card=bosses[(run.floor - 1) % len(bosses)]))


def _fill(play: Show, run: Crawl, slot: Slot) -> None:
    rules, level = play.rules, play.rules.levels[run.level]
    if boss := rules.bosses.get(slot.card):
        slot.count, slot.hp = 1, boss.hp + rules.combat.boss_hp_per_level * run.floor + level.hp
    elif breed := rules.monsters.get(slot.card):
        slot.count = _number(play, run, slot)
        slot.hp = breed.hp + level.hp + sum(rules.modifiers[name].hp for name in slot.modifiers)
    elif terrain := rules.dangers[slot.card].terrain:
        board.lay(play, run, terrain, _extra_damage(rules, slot))
    slot.back = run.backs.draw(play) or ""
    run.room.slots.append(slot)
    back = f" Face down: {slot.back}." if slot.back else ""
    text = f"Challenge {len(run.room.slots)}: {headline(rules, slot)}.{back}"
    play.record(facts.Challenge(cards=slot.cards, count=slot.count), text)


def headline(rules: Rules, slot: Slot) -> str:
    cards = " + ".join(slot.cards)
    if slot.card in rules.dangers:
        return f"{cards}, a Danger"
    if slot.card in rules.bosses:
        return f"{cards}, a boss of {slot.hp} HP"
    return f"{cards}, {counted(slot.count, rules.monsters[slot.card].name)} of {slot.hp} HP"


def _number(play: Show, run: Crawl, slot: Slot) -> int:
    rules, breed, level = play.rules, play.rules.monsters[slot.card], play.rules.levels[run.level]
    count = rolling.roll(play, breed.number, f"how many: {slot.card}").total
    count += breed.per_level * run.floor + level.extra
    count *= prod(rules.modifiers[name].times for name in slot.modifiers)
    if level.native in breed.tags:
        count += ceil(count * level.native_percent / 100)
    return max(0, min(count, rules.arena.most_monsters - sum(s.count for s in run.room.slots)))


def _extra_damage(rules: Rules, slot: Slot) -> int:
    return sum(rules.modifiers[name].damage for name in slot.modifiers)


def enter(play: Show, run: Crawl) -> list[Monster]:
    """Spawn every monster, those that shoot first. Gives those that lay in ambush."""
    rules, ambushers = play.rules, []
    manned = [slot for slot in run.room.slots if slot.count]
    for slot in sorted(manned, key=lambda slot: -rules.breed(slot.card).attack.range):
        for _ in range(slot.count):
            monster = monsters.spawn(play, run, slot.card, slot.hp, _extra_damage(rules, slot))
            if monster and any(rules.modifiers[name].ambush for name in slot.modifiers):
                ambushers.append(monster)
    return ambushers


def spring(play: Show, run: Crawl) -> None:
    """The Dangers' saves on entry. With no fight to last through, a hazard is one too."""
    rules, struck = play.rules, []
    for slot in run.room.slots:
        if not (danger := rules.dangers.get(slot.card)):
            continue
        lone = danger.terrain if not run.room.spawned else None
        if save := danger.save or (rules.terrain[lone].hazard if lone else None):
            for hero in run.standing:
                struck += blows.strike(play, run, hero, save, extra=_extra_damage(rules, slot))
    blows.tell(play, run, struck)
