"""Foes bar the way, in a room or on the road: sneak, talk, pay or retreat."""

from collections.abc import Callable
from functools import partial

from keeper.engine.english import singular
from keeper.engine.moves import Costs
from keeper.engine.names import key_of
from keeper.games.keep.delving import dungeons
from keeper.games.keep.delving.offers import Attempt, Offer, attempt
from keeper.games.keep.model.state import Encounter, Foe, KeepPlay
from keeper.games.keep.rules import alarm, areas, facts, ledger
from keeper.games.keep.rules.combat import defenses, fights, rounds, wounds
from keeper.games.keep.rules.effects import traits


def facing(play: KeepPlay) -> Encounter | None:
    state = play.state
    if state.fight or not play.rules.extras:
        return None
    if state.delve:
        met = areas.here(play)[1].foes
        return met if met and not met.slipped else None
    return state.met if state.world and state.world.standoff else None


def offers(play: KeepPlay, met: Encounter, seen: list[Foe]) -> list[Offer]:
    """List the choices other than fighting. `seen` is the foes, as they would come to a fight."""
    rules, settle = play.rules.delving, partial(_settle, play)
    if not seen:
        return [Offer("pass", "nothing here will fight", partial(settle, "They let you by."))]
    world = None if play.state.delve else play.state.world
    held = world.standoff.place if world and world.standoff else ""
    if world and held and not world.heading:  # there is nowhere to get past them to
        return [retreat_offer(play)]
    found = [] if met.alert else [sneak_offer(play, seen, partial(_slip, play))]
    speaker = key_of(seen[0].species if seen[0].kind != "swarm" else singular(seen[0].species))
    if not (_guards_the_goal(play) or "unbending" in met.powers):
        if speaker in map(key_of, rules.greedy):
            found += pay_offers(play, seen, settle)
            if play.state.world:
                found.append(_threat_offer(play, met, seen))
        elif speaker not in map(key_of, rules.deaf):
            found.append(talk_offer(play, met, seen, settle))
    if held:
        found = [each._replace(about=f"only to get by: {each.about}") for each in found]
    return [*found, retreat_offer(play)]


def _harder(play: KeepPlay, seen: list[Foe]) -> traits.Parts:
    level = max(foe.level for foe in seen)
    return [(-(level // 2), "their level"), (-1 if alarm.is_wary(play) else 0, "alarm")]


def sneak_offer(play: KeepPlay, seen: list[Foe], slip: Callable[[str], None]) -> Offer:
    """Offer to sneak past. `slip` plays a success, and is given its sentence."""
    powers = {name: power for foe in seen for name, power in traits.powers_of(play.rules, foe)}
    more = [(play.rules.delving.sneak, "bonus"), *_harder(play, seen)]
    sneaking = attempt(play, "dex", [*more, *traits.parts(powers.items(), "sneak")], sneaking=True)
    about = f"{sneaking.about}; fail, and they strike first"
    return Offer("sneak", about, partial(_sneak, play, sneaking, slip), sneaking.chance)


def talk_offer(
    play: KeepPlay, met: Encounter, seen: list[Foe], settle: Callable[[str], None]
) -> Offer:
    """Offer to talk. `settle` plays a success, and is given its sentence."""
    mood = play.rules.delving.talk + met.mood
    talking = attempt(play, "cha", [(mood, "mood"), *_harder(play, seen)])
    about = f"{talking.about}; fail, and it is a fight"
    return Offer("talk", about, partial(_talk, play, talking, settle), talking.chance)


def pay_offers(play: KeepPlay, seen: list[Foe], settle: Callable[[str], None]) -> list[Offer]:
    """Offer to pay a toll, if the party has it."""
    price = play.rules.delving.toll * (max(foe.level for foe in seen) + len(seen))
    price *= play.rules.world.toll_times if play.state.world else 1
    if price > play.state.gold:
        return []
    about = f"{price} gold{', and they tell you the way' if is_short_of_the_goal(play) else ''}"
    return [Offer("pay", about, partial(_pay, play, price, settle), costs=Costs(gold=price))]


def _threat_offer(play: KeepPlay, met: Encounter, seen: list[Foe]) -> Offer:
    cowing = attempt(play, "str", [(met.mood, "mood"), *_harder(play, seen)])
    about = f"{cowing.about}; it is loud; fail, and it is a fight"
    return Offer("threaten", about, partial(_threaten, play, cowing), cowing.chance)


def retreat_offer(play: KeepPlay) -> Offer:
    delve, world = play.state.delve, play.state.world
    about = "the way you came"
    if delve:
        about = f"to room {delve.came_from}" if delve.came_from else "outside"
    elif world and world.standoff and world.standoff.place:
        about += f"; they keep {world.standoff.place}, and make up any losses"
    return Offer("retreat", about, partial(_retreat, play))


def is_short_of_the_goal(play: KeepPlay) -> bool:
    """Tell whether the party is in a dungeon whose goal is still ahead, and not in this room."""
    return bool(play.state.delve) and not (areas.here(play)[0].done or _guards_the_goal(play))


def _guards_the_goal(play: KeepPlay) -> bool:
    if play.state.delve is None:
        return False
    site, room = areas.here(play)
    return site.awaits_goal_in(room)


def _sneak(play: KeepPlay, sneaking: Attempt, slip: Callable[[str], None]) -> None:
    alarm.note_tactic(play, "sneaking")
    if not sneaking.roll(play, "sneaking"):
        arrivals = fights.begin(play, [])
        turn = defenses.planned(play)
        turn.powers, turn.opening = defenses.opening(play, arrivals, strikes=False).powers, True
        defenses.foes_attack(play, turn, wounds.policy_of(play, None))
    else:
        slip("The party slips past them.")


def _slip(play: KeepPlay, text: str) -> None:
    if play.state.delve:
        site, room = areas.here(play)
        assert room.foes is not None
        room.foes.slipped = True
        areas.save_room(play, site, room)
        ledger.say(play, facts.Happened(), text)
    else:
        _settle(play, text)


def _talk(play: KeepPlay, talking: Attempt, settle: Callable[[str], None]) -> None:
    alarm.note_tactic(play, "talking")
    if talking.roll(play, "talking"):
        how = "into being somewhere else" if play.state.delve or not play.state.module else "down"
        settle(f"{talking.who.name} talks them {how}.")
    else:
        alarm.change(play, 1, "They shout for help.")
        rounds.open_with(play, fights.begin(play, []), wounds.policy_of(play, None))


def _threaten(play: KeepPlay, cowing: Attempt) -> None:
    alarm.note_tactic(play, "talking")
    is_cowed = cowing.roll(play, "threatening")
    alarm.change(play, 1, "That was heard.")
    if is_cowed:
        _settle(play, f"{cowing.who.name} breaks something, slowly, and they see the point.")
    else:
        rounds.open_with(play, fights.begin(play, []), wounds.policy_of(play, None))


def _pay(play: KeepPlay, price: int, settle: Callable[[str], None]) -> None:
    alarm.note_tactic(play, "talking")
    ledger.change_gold(play, -price, source="a toll")
    settle("They take the gold, and have seen nobody.")
    alarm.reveal(play)
    if play.state.world:
        alarm.change(play, 1, "Then they sell the news of you.")


def _settle(play: KeepPlay, text: str) -> None:
    """Let the foes go, with what is theirs."""
    state = play.state
    ledger.say(play, facts.Happened(), text)
    state.met = None
    if state.delve:
        site, room = areas.here(play)
        room.foes = None
        if not site.has_goal_in(room):
            room.treasure = None
        areas.save_room(play, site, room)
        areas.reach_goal(play, site, room)
    elif state.world:
        state.world.standoff = None


def _retreat(play: KeepPlay) -> None:
    state = play.state
    if state.delve and state.delve.came_from:
        dungeons.explore(play, state.delve.came_from)
        if facing(play):  # with foes both ways, the next retreat is out
            state.delve.came_from = None
    elif state.delve:
        dungeons.leave(play)
    else:
        fall_back(play)


def fall_back(play: KeepPlay) -> None:
    world = play.state.present_world()
    world.at, world.standoff, world.heading, play.state.met = world.came_from, None, "", None
    ledger.say(play, facts.Retreat(), "The party falls back the way it came.")
