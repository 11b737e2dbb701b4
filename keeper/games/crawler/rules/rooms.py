"""Entering, defeating and leaving rooms, and the end of the crawl."""

from collections.abc import Mapping, Sequence

from keeper.engine import runs
from keeper.engine.decks import Deck
from keeper.engine.english import counted, listed
from keeper.engine.errors import KeeperError
from keeper.games.crawler.rules import facts, items, pool, threats
from keeper.games.crawler.rules.schema import KINDS, Kind, Rules, Stat
from keeper.games.crawler.rules.state import Crawl, Crawler, Item, Monster, Room


def start(play: Crawler, setup: dict[str, str]) -> None:
    rules, hero, mode = play.rules, setup["class"], play.rules.modes[setup["mode"]]
    dice, spare = {}, rules.pool.most
    for kind in KINDS:
        dice[kind] = min(spare, rules.classes[hero].dice.get(kind, 0))
        spare -= dice[kind]
    monsters = Deck.of(dict.fromkeys(rules.cards, 1))
    treasure = Deck.of({name: each.count for name, each in rules.treasures.items()})
    run = Crawl(
        setup=setup,
        hero=hero,
        mode=setup["mode"],
        pool=dice,
        decks={"monster": monsters, "treasure": treasure},
        plan=mode.rooms,
        boss=mode.boss,
    )
    runs.begin(play, run)
    if kit := rules.house.kit.get(hero):
        play.record(facts.Loot(), f"You bring: {listed(kit)}.", ref=run.number, style="notice")
        for name in kit:
            items.pull(run, name)
            _take(play, run, name)
    if run.boss and rules.house.show_boss:
        run.shown_boss = items.pick_boss(play, run)
        text = f"Waiting in room {len(run.plan)}: {run.shown_boss}."
        if items.needs_guard(run, rules):
            text += f" Its gaze kills, so find or dig up the {items.buried(run, rules)}."
        play.record(facts.Boss(), text, ref=run.number, style="notice")
    _enter(play, run, 0)


def furnished(rules: Rules, cards: list[str], boss_bonus: Mapping[Stat, int] | None = None) -> Room:
    room = Room(cards=cards, monsters=[], traps=[])
    for place, card in enumerate(map(rules.card, cards)):
        room.traps += [card.trap] if card.trap else []
        bonus = boss_bonus if boss_bonus and cards[place] in rules.bosses else {}
        for each in (kind for kind in card.monsters for _ in range(kind.count)):
            number = len(room.monsters) + 1
            stats = {stat: value + bonus.get(stat, 0) for stat, value in each.stats.items()}
            room.monsters.append(Monster(name=each.name, number=number, card=place, stats=stats))
    return room


def _drawn(play: Crawler, run: Crawl) -> list[str]:
    cards = []
    if run.boss and run.in_last_room:
        cards.append(run.shown_boss or items.pick_boss(play, run))
    drawn = (run.decks["monster"].draw(play) for _ in range(run.plan[run.at]))
    return cards + [name for name in drawn if name]


def _enter(play: Crawler, run: Crawl, at: int) -> None:
    rules, run.at = play.rules, at
    if is_new := at == len(run.rooms):
        run.rooms.append(furnished(rules, _drawn(play, run), rules.modes[run.mode].boss_bonus))
        run.warming_up = run.boss and run.in_last_room and rules.house.warm_up
    room = run.room
    what = listed(room.cards) or "nothing"
    text = f"Room {at + 1}: {what}." if is_new else f"Back in room {at + 1}."
    play.record(facts.Room(cards=room.cards), text, ref=run.number, style="strong")
    if room.traps and items.has_mirror(run, rules):
        room.traps = []
        play.record(facts.Trap(), "The Mirror shows up the trap, and it is discarded.")
    cards = {room.cards[m.card]: items.special(run, rules, m) for m in room.living}
    for name, card in cards.items():
        if card.gaze and not items.is_guarded(run, rules):
            return end(play, run, False, f"You meet {name}'s gaze, with no Mirror or Great Shield.")
        pool.damage(play, run, card.entry, name)
    return settle(play, run) if is_new or not room.defeated else None


def settle(play: Crawler, run: Crawl) -> None:
    """After an attack: is the room defeated, or the hero beyond help?"""
    if run.room.defeated:
        fact = facts.Defeated()
        play.record(fact, f"Room {run.at + 1} is defeated.", ref=run.number, style="good")
        _lose_strays(play, run)
        if run.in_last_room or not can_prepare(run, play.rules):
            loot(play, run)
    elif not run.in_pool and not _has_hope(run, play.rules):
        end(play, run, False, "Your Pool is empty, and nothing can refill it.")


def can_prepare(run: Crawl, rules: Rules) -> bool:
    """Whether the hero has a non-combat spell or item, which comes before the loot."""
    useful = (e.scry or e.scroll == "prescience" for _, e in items.unflipped(run, rules))
    return rules.classes[run.hero].casts or any(useful)


def _has_hope(run: Crawl, rules: Rules) -> bool:
    lost = pool.missing(run, rules)
    on_the_dead = any(
        die.home for m in run.room.monsters if m.dead for c in m.covers.values() for die in c.dice
    )
    refills = (
        (e.regain and lost["M"] + lost["R"])
        or (e.quiver and lost["R"])
        or (e.recover and on_the_dead)
        for _, e in items.unflipped(run, rules)
    )
    way_out = not why_no_retreat(run, rules) or not why_no_advance(run, rules)
    return any(refills) or (way_out and (on_the_dead or any(die.home for die in run.focus)))


def _lose_strays(play: Crawler, run: Crawl) -> None:
    strays = []
    for cover in (c for m in run.room.monsters if m.dead for c in m.covers.values() if c.strays):
        strays += cover.dice
        cover.dice = []
    pool.lose(play, run, strays, "ranged dice that did not match")


def _recover(play: Crawler, run: Crawl) -> None:
    """Dice on the dead return, and dice on the living are lost. Survivors heal."""
    _lose_strays(play, run)
    abandoned = []
    for monster in run.room.monsters:
        dice = [die for cover in monster.covers.values() for die in cover.dice]
        if monster.dead or run.room.defeated:
            pool.give_back(run, dice)
        else:
            abandoned += dice
        monster.covers, monster.marked = {}, False
    pool.lose(play, run, abandoned, "left on the living")


def loot(play: Crawler, run: Crawl) -> None:
    room, found = run.room, list[str]()
    _recover(play, run)
    room.looted = True
    for place, name in enumerate(room.cards):
        card, kills = play.rules.card(name), sum(m.dead for m in room.monsters if m.card == place)
        count = min(kills, card.treasure) if card.leader else card.treasure
        found += filter(None, (run.decks["treasure"].draw(play) for _ in range(count)))
        run.decks["monster"].discards += [name] if name in play.rules.cards else []
    fact = facts.Loot()
    play.record(fact, f"Treasure: {listed(found) or 'none'}.", ref=run.number, style="notice")
    for name in found:
        _take(play, run, name)
    if run.in_last_room:
        _leave(play, run)
        end(play, run, True, "The last room is yours.")


def _take(play: Crawler, run: Crawl, name: str) -> None:
    effect = play.rules.treasures[name].effect(run.hero)
    if effect.coin:
        run.coin += effect.coin
    elif effect.quiver and play.rules.house.quiver_at_once:
        pool.gain(play, run, ["R"] * effect.quiver, name)
    else:
        run.items.append(Item(name=name))


def _leave(play: Crawler, run: Crawl) -> None:
    _recover(play, run)
    pool.give_back(run, run.focus)
    run.focus, run.stun, run.warming_up = [], 0, False


def is_unseen(run: Crawl) -> bool:
    return not (run.room.traps or threats.alert(run) or run.in_last_room)


def why_no_advance(run: Crawl, rules: Rules) -> str:
    if not run.room.defeated and not is_unseen(run):
        return "Defeat the room first, or hide from every monster in it (P10, P27)."
    if run.at + 2 == len(run.plan) and items.needs_guard(run, rules):
        first = "Type dig" if run.room.looted else "Loot a room, then dig"
        return f"{run.shown_boss} is next, and kills on sight. {first} for a guard."
    return ""


def advance(play: Crawler, run: Crawl) -> None:
    if why := why_no_advance(run, play.rules):
        raise KeeperError(why)
    if run.room.defeated and not run.room.looted:
        loot(play, run)
    _leave(play, run)
    _enter(play, run, run.at + 1)


def why_no_retreat(run: Crawl, rules: Rules) -> str:
    if run.room.defeated:
        return "There is nothing here to retreat from. Type advance."
    if run.at == 0:
        return "There is no retreat from the first room (P9)."
    if run.room.traps:
        return "The trap must be handled first (P43)."
    holding = (m for m in threats.alert(run) if items.special(run, rules, m).holds)
    return next((f"{monster} allows no retreat." for monster in holding), "")


def retreat(play: Crawler, run: Crawl, picks: Sequence[Kind]) -> None:
    if why := why_no_retreat(run, play.rules):
        raise KeeperError(why)
    chasing = len(threats.alert(run))
    run.turns += 1
    play.record(facts.Retreat(), f"You retreat from {counted(chasing, 'monster')}.", ref=run.number)
    _leave(play, run)
    pool.damage(play, run, chasing * play.rules.failure.retreat, "the retreat", picks)
    _enter(play, run, run.at - 1)


def score(run: Crawl, rules: Rules, won: bool) -> int:
    points = run.slain + run.coin + rules.score.per_die * pool.owned(run).total()
    return points * (rules.modes[run.mode].multiplier if won else 1)


def end(play: Crawler, run: Crawl, won: bool, why: str) -> None:
    runs.finish(play, run, "won" if won else "lost", score(run, play.rules, won), why)
