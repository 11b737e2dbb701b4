"""Turning Rewards up, and paying them."""

from keeper.engine.english import listed
from keeper.games.radcrawl.rules import facts, gear, monsters
from keeper.games.radcrawl.rules.schema import Quest
from keeper.games.radcrawl.rules.state import Crawl, Room, Show


def turn_up(play: Show, run: Crawl) -> None:
    for slot in run.room.slots:
        slot.reward = run.rewards[slot.back].draw(play) if slot.back else None
    names = [slot.reward for slot in run.room.slots if slot.reward]
    play.record(facts.Rewards(cards=names), f"The fight is on, for {listed(names) or 'Fame'}.")
    for name in names:
        if play.rules.rewards[name].instant:
            _pay(play, run, name)


def met(room: Room, quest: Quest) -> bool:
    return quest.least <= room.tally.get(quest.goal, 0) <= quest.most


def pay_out(play: Show, run: Crawl) -> None:
    for slot in run.room.slots:
        if not slot.reward:
            continue
        card = play.rules.rewards[slot.reward]
        if card.quest and not met(run.room, card.quest):
            play.record(facts.Reward(card=slot.reward), f"{slot.reward}: the Quest is failed.")
        elif not card.instant:
            _pay(play, run, slot.reward)
        run.backs.discards.append(slot.back)
        run.rewards[slot.back].discards.append(slot.reward)


def _pay(play: Show, run: Crawl, name: str) -> None:
    card, gains = play.rules.rewards[name], []
    before = [gear.full_hp(run, play.rules, hero) for hero in run.heroes]
    if card.fame:
        gains.append(gear.gain_fame(run, play.rules, card.fame))
    if card.weapon or card.item:
        holder = gear.hand_out(run, play.rules, name)
        gains.append(f"{holder} takes it" if holder else "it goes in the bag")
    if card.party:
        run.boons.append(name)
        gains.append("the party has it for the rest of the crawl")
    if card.room:
        run.room.boons.append(name)
        gains.append("the party has it for this room")
    if card.blast:
        gains.append(f"every monster takes {card.blast}")
    if card.trip:
        gains.append("every monster is knocked prone")
    play.record(facts.Reward(card=name), f"{name}: {listed(gains) or 'nothing'}.", style="good")
    for hero, had in zip(run.heroes, before, strict=True):
        hero.hp += gear.full_hp(run, play.rules, hero) - had
    for monster in list(run.room.monsters):
        monsters.hurt(run, monster, card.blast)
        if card.trip and monster.hp:
            monsters.trip(play, run, monster)
