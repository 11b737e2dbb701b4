"""The course of a crawl: floors, rooms, rounds and Rewards."""

from collections import Counter

from keeper.engine import runs
from keeper.engine.decks import Deck
from keeper.engine.english import counted, listed
from keeper.games.radcrawl.rules import blows, board, dealing, facts, gear, monsters
from keeper.games.radcrawl.rules.schema import Quest, Rules
from keeper.games.radcrawl.rules.state import Crawl, Hero, Room, Show


def start(play: Show, setup: dict[str, str]) -> None:
    rules = play.rules
    kinds = Counter(card.kind for card in rules.rewards.values())
    run = Crawl(
        setup=setup,
        heroes=[
            Hero(name=name, hp=rules.combat.hero_hp, stats=dict(each.stats), weapon=each.weapon)
            for name, each in list(rules.heroes.items())[: int(setup["heroes"])]
        ],
        levels=Deck(pile=list(rules.levels)),
        challenges=Deck.of({name: card.copies for name, card in rules.challenges.items()}),
        backs=Deck.of(kinds),
        rewards={
            kind: Deck(pile=[name for name, card in rules.rewards.items() if card.kind == kind])
            for kind in kinds
        },
    )
    runs.begin(play, run)
    _next_floor(play, run)


def _next_floor(play: Show, run: Crawl) -> None:
    run.floor, run.door = run.floor + 1, 0
    run.level = run.levels.draw(play) or run.level
    run.levels.discards.append(run.level)
    text = f"Floor {run.floor}: {run.level}. {play.rules.levels[run.level].flavor}".strip()
    play.record(facts.Floor(level=run.level), text, style="strong")
    next_room(play, run)


def next_room(play: Show, run: Crawl) -> None:
    rules = play.rules
    run.door, run.room = run.door + 1, Room(size=rules.arena.size)
    for x, hero in enumerate(run.heroes, (run.room.size - len(run.heroes)) // 2):
        hero.at, hero.prone = (x, 0), False
        full = gear.full_hp(run, rules, hero)
        gear.rest(run, rules, hero, full if run.door == 1 else rules.combat.rest)
    _refresh(run)
    terrain = rules.levels[run.level].terrain
    laid = (
        f", with {counted(board.lay(play, run, terrain), 'square')} of {terrain}" if terrain else ""
    )
    text = f"Room {run.door}{laid}."
    if rules.combat.wounds_carry and run.door > 1:
        text += f" Each hero regains up to {rules.combat.rest} HP."
    elif rules.combat.wounds_carry:
        text += " Wounds last until the boss falls."
    play.record(facts.Room(), text)
    (dealing.deal_boss if run.door > rules.arena.rooms else dealing.deal)(play, run)


def _refresh(run: Crawl) -> None:
    for hero in run.heroes:
        hero.moved = hero.acted = hero.trapped = False
    for monster in run.room.monsters:
        monster.reacted = False


def fight(play: Show, run: Crawl) -> None:
    run.room.fighting = True
    ambushers = dealing.enter(play, run)
    turn_up(play, run)
    dealing.spring(play, run)
    if ambushers := [monster for monster in ambushers if monster.hp]:
        monsters.take_turns(play, run, ambushers)
    _new_round(run)
    settle(play, run)


def _new_round(run: Crawl) -> None:
    run.room.count("rounds")
    _refresh(run)


def settle(play: Show, run: Crawl) -> None:
    """Go on to whatever follows from the last move."""
    if not run.standing:
        run.turns += 1
        runs.finish(play, run, "lost", fame_in_defeat(run, play.rules), "Every hero is down.")
    elif not run.room.monsters:
        run.turns += 1
        _complete(play, run)
    elif all(hero.moved and (hero.acted or hero.prone) for hero in run.standing):
        end_round(play, run)


def end_round(play: Show, run: Crawl) -> None:
    rules, struck = play.rules, []
    for hero in run.standing:
        for tile in board.hazards(run, rules, hero.at):
            if hero.hp and (hazard := rules.terrain[tile.terrain].hazard):
                struck += blows.strike(play, run, hero, hazard, extra=tile.damage)
    blows.tell(play, run, struck)
    monsters.take_turns(play, run, list(run.room.monsters))
    if not run.standing or not run.room.monsters:
        settle(play, run)
        return
    gains = [f"{h} +{n}" for h in run.standing if (n := gear.heal(run, rules, h, "regain"))]
    if gains:
        play.record(facts.Heal(), f"HP regained: {listed(gains)}.")
    run.turns += 1
    _new_round(run)


def fame_for(run: Crawl, rules: Rules, slots: int) -> int:
    by_slots = rules.fame.slots[min(slots, len(rules.fame.slots)) - 1]
    return (by_slots + rules.fame.boss * _boss_room(run, rules)) * run.floor


def _boss_room(run: Crawl, rules: Rules) -> bool:
    return any(slot.card in rules.bosses for slot in run.room.slots)


def fame_in_defeat(run: Crawl, rules: Rules) -> int:
    return run.fame * rules.fame.kept_in_defeat // 100


def _complete(play: Show, run: Crawl) -> None:
    rules, slots = play.rules, run.room.slots
    fame = gear.gain_fame(run, rules, fame_for(run, rules, len(slots)))
    play.record(facts.Cleared(slots=len(slots)), f"The room is won: {fame}.", style="good")
    pay_out(play, run)
    run.challenges.discards += [c for slot in slots for c in slot.cards if c not in rules.bosses]
    if not _boss_room(run, rules):
        next_room(play, run)
    elif run.floor < rules.arena.floors:
        text = "The floor is cleared, and every wound is healed."
        if more := rules.combat.floor_damage:
            text = f"Every hero deals +{more} damage from now on."
        play.record(facts.Cleared(), text)
        _next_floor(play, run)
    else:
        runs.finish(play, run, "won", run.fame, "The last boss falls, and the crowd roars.")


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
