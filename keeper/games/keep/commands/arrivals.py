"""Begins a fight that the player has typed, and says whatever about it may not have been meant."""

from collections.abc import Sequence
from dataclasses import replace

from keeper.engine.english import listed
from keeper.engine.names import key_of, words_of
from keeper.gamekit.context import Context
from keeper.games.keep.model.state import Foe, KeepPlay
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.combat import fights, foes
from keeper.games.keep.rules.combat.foes import Sighting
from keeper.games.keep.rules.party import roster

_NEWEST_ENTRY = "SELECT max(id) FROM entries WHERE status = 'live' AND pause IS NULL"


def begin(play: KeepPlay, sightings: Sequence[Sighting]) -> list[Foe]:
    is_new = play.state.fight is None
    seen = [_turncoat(play, each) or each for each in sightings]
    arrivals = fights.begin(play, seen)
    for each in seen:
        _say_what_was_read(play, each)
    if is_new and sightings:
        _say_if_just_beaten(play, arrivals)
    if is_new and (benched := [who.name for who in play.state.party if who.benched]):
        play.warn(f"Still on the bench: {listed(benched)}. To change that: rejoin {benched[0]}")
    return arrivals


def _turncoat(play: KeepPlay, seen: Sighting) -> Sighting | None:
    """Take a foe who is one of the party out of it. A monster's own name means the monster."""
    typed = key_of(seen.name).partition(" the ")[0]  # `Crane the priest`
    if typed.startswith("the "):  # `the priest Crane`
        typed = typed.split()[-1]
    named = [
        who
        for who in play.state.party
        if typed in (key_of(who.name), words_of(who.name)[0], words_of(who.name)[-1])
    ]
    if len(named) != 1 or seen.count or foes.look_up(foes.bestiary(play), seen.name, loosely=False):
        return None
    if play.state.standing == named:
        play.warn(f"{named[0].name} is the last one standing, so this foe is only a namesake.")
        return None
    who = named[0]
    roster.leave(play, who, "turncoat")
    own = {} if seen.figures.keys() & {"level", "ac"} else {"level": who.level, "hp": who.hp or 1}
    return replace(seen, name=who.name, kind=seen.kind or "single", figures={**own, **seen.figures})


def _say_what_was_read(play: KeepPlay, seen: Sighting) -> None:
    known = foes.bestiary(play)
    if seen.figures.keys() & {"level", "ac"} or foes.look_up(known, seen.name, loosely=True):
        return
    if foes.by_another_name(known, seen.name) or not (
        read := foes.in_other_words(known, seen.name)
    ):
        return
    if read.name != read.entry:
        play.warn(f"Taken as the bestiary's {read.entry}. For other figures, give level= or hp=")
    ledger.add_remark(play, read.remark)


def _say_if_just_beaten(play: KeepPlay, arrivals: Sequence[Foe]) -> None:
    """Warn of an `attack ogre` that was typed once too often."""
    if not isinstance(play, Context) or not (last := play.logbook.newest("fight_end")):
        return
    again = [foe.species for foe in arrivals if foe.species in last.data["foe_names"]]
    if again and last.data["outcome"] == "won" and last.entry == play.logbook.value(_NEWEST_ENTRY):
        play.warn(f"This is a second fight: you have just beaten {again[0]}. If it is a slip: undo")
