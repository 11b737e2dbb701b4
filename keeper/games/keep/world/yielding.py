"""Foes who are plainly outmatched give way, and there is no fight."""

from functools import partial

from keeper.engine.english import sentence
from keeper.games.keep.delving import no_repeats, scenes
from keeper.games.keep.delving.offers import Offer
from keeper.games.keep.model import content
from keeper.games.keep.model.state import Encounter, Ended, Foe, KeepPlay
from keeper.games.keep.rules import alarm, areas, facts, ledger
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.effects import traits


def offers(play: KeepPlay, met: Encounter, seen: list[Foe], cost: float) -> list[Offer]:
    """List what can be done with foes who have no stomach for it. `cost` is a fight's, in hp."""
    state, world = play.state, play.state.world
    if world is None or not seen or cost * 10 >= play.rules.world.outmatched:
        return []
    is_villain = met.leader and state.delve and state.delve.site == world.villain.seat
    if is_villain or max(who.level for who in state.standing) <= max(1, *(f.level for f in seen)):
        return []
    powers = [power for foe in seen for _, power in traits.powers_of(play.rules, foe)]
    if not met.leader and any(power.steady for power in powers):
        about = "they will not run, and are no match for you"
        return [Offer("cut them down", about, partial(_go, play, met, "no contest"))]
    can_talk = not all(fights.is_a_beast(play.rules, foe) for foe in seen)
    kind = "giving way" if can_talk else "backing off"
    found = [
        Offer("drive them off", "they are outmatched, and know it", partial(_go, play, met, kind))
    ]
    if can_talk and state.delve and not met.leader and not areas.here(play)[0].done:
        about = "they tell you the way, and then tell the others: alarm +1"
        found.append(Offer("question them", about, partial(_question, play, met)))
    return found


def _go(play: KeepPlay, met: Encounter, kind: str) -> None:
    state, lines = play.state, content.of(play.documents).lists[kind]
    ledger.say(play, facts.Happened(), sentence(no_repeats.fresh_name(play, kind, lines)))
    state.met = None
    if state.delve:
        site, room = areas.here(play)
        room.foes = None
        areas.save_room(play, site, room)
        areas.reach_goal(play, site, room)
        scenes.leave_behind(play, met.text)
    else:
        state.ended = Ended(outcome="routed", foes=met.label, met=met.text)


def _question(play: KeepPlay, met: Encounter) -> None:
    _go(play, met, "giving way")
    alarm.reveal(play)
    alarm.change(play, 1, "Word gets around.")
