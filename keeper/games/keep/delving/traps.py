"""A trap shows a sign first, and there are several ways past it."""

from functools import partial

from keeper.engine.english import sentence
from keeper.engine.moves import Costs
from keeper.games.keep.delving import meetings
from keeper.games.keep.delving.offers import Attempt, Offer, attempt
from keeper.games.keep.model.content import Trap
from keeper.games.keep.model.effects import Effect
from keeper.games.keep.model.rules import at_level
from keeper.games.keep.model.state import Character, KeepPlay, Wound
from keeper.games.keep.rules import alarm, areas, facts, ledger
from keeper.games.keep.rules.combat import wounds
from keeper.games.keep.rules.effects import changes
from keeper.games.keep.rules.party import checks


def offers(play: KeepPlay, trap: Trap) -> list[Offer]:
    """List the ways past a trap, and the way back."""
    rules, hp = play.rules, at_level(play.rules.delving.trap_hp, areas.here(play)[0].depth)
    careful = attempt(play, "dex", [], sneaking=not play.state.world)
    strongest = max(play.state.standing, key=lambda who: who.hp)
    attribute = trap.save if trap.save in rules.characters.attributes else None
    bonus = [(rules.dungeon.trap_bonus, "bonus")]
    chance = checks.chance(rules, checks.parts_of(rules, strongest, attribute) + bonus)
    dodging = Attempt(strongest, attribute, bonus, chance)
    risk = f"{careful.about}; fail, and it costs {hp} hp and is loud"
    turning = []
    if play.state.world:
        dodging = attempt(play, "con", [(rules.dungeon.trap_bonus + 1, "ready")])
        chance, turning = dodging.chance, _turning(play, trap, hp)
        risk = f"{careful.about} to keep its parts; fail, and it costs {hp} hp and is loud"
    unhurt, detour = f"{dodging.about} to come off unhurt", rules.delving.detour
    slow = f"safe, but slow: alarm +{detour}"
    return [
        Offer("disarm", risk, partial(_disarm, play, trap, careful, hp), careful.chance),
        Offer("spring it", unhurt, partial(_spring, play, trap, dodging, hp), chance),
        *turning,
        Offer("go around", slow, partial(_go_around, play), costs=Costs(alarm=detour)),
        meetings.retreat_offer(play),
    ]


def _turning(play: KeepPlay, trap: Trap, hp: int) -> list[Offer]:
    """Offer to set the trap for the guardian, if there still is one."""
    if areas.here(play)[0].done:
        return []
    plotting, worth = attempt(play, "int", []), play.rules.world.trap_worth
    about = f"{plotting.about} to cost their chief {worth} hp; fail, and it costs {hp} hp"
    return [Offer("turn it", about, partial(_turn, play, trap, plotting, hp), plotting.chance)]


def _turn(play: KeepPlay, trap: Trap, plotting: Attempt, hp: int) -> None:
    if plotting.roll(play, "turning the trap"):
        site = areas.here(play)[0]
        site.sprung += play.rules.world.trap_worth
        areas.save_site(play, site)
        text = f"{plotting.who.name} moves it a yard. Later, far off, someone important howls."
        ledger.say(play, facts.Happened(), text)
    else:
        ledger.say(play, facts.Trap(), sentence(trap.text), "bad")
        _suffer(play, trap, plotting.who, hp)
    _clear(play)


def _clear(play: KeepPlay) -> None:
    site, room = areas.here(play)
    room.trap = None
    areas.save_room(play, site, room)


def _disarm(play: KeepPlay, trap: Trap, disarming: Attempt, hp: int) -> None:
    if disarming.roll(play, "disarming"):
        ledger.say(play, facts.Happened(), f"{disarming.who.name} finds the trap, and jams it.")
        if play.state.world:
            worth = play.rules.delving.toll * areas.here(play)[0].depth
            ledger.change_gold(play, worth, "good springs")
    else:
        ledger.say(play, facts.Trap(), sentence(trap.text), "bad")
        _suffer(play, trap, disarming.who, hp)
        alarm.change(play, 1, "That was heard.")
    _clear(play)


def _spring(play: KeepPlay, trap: Trap, dodging: Attempt, hp: int) -> None:
    ledger.say(play, facts.Trap(), sentence(trap.text), "bad")
    if not dodging.roll(play, "getting clear"):
        _suffer(play, trap, dodging.who, hp)
    _clear(play)


def _suffer(play: KeepPlay, trap: Trap, who: Character, hp: int) -> None:
    before = who.hp
    if hp:
        wound = Wound(who=who.name, foe=None, hp=hp, cause="a trap")
        wounds.suffer(play, wound, wounds.policy_of(play, None))
    if trap.condition and who.hp < before:
        changes.to_characters(play, Effect(condition=trap.condition), "a trap", [who])


def _go_around(play: KeepPlay) -> None:
    ledger.say(play, facts.Happened(), "The party inches past, a hand's breadth at a time.")
    alarm.change(play, play.rules.delving.detour, "Time passes.")
    _clear(play)
