"""Between fights: bandages, and the Keep."""

from keeper.engine import rolling
from keeper.engine.english import counted, listed
from keeper.engine.errors import KeeperError
from keeper.engine.view import Styled, Text
from keeper.games.keep.model.state import Character, KeepPlay
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.effects import conditions, pack
from keeper.games.keep.rules.party import roster


def bandage(play: KeepPlay, patients: list[Character], until_well: bool = False) -> None:
    """Bandage the hurt. When there are too few to go round, the worst hurt come first."""
    state = play.state
    state.require_no_fight("bandage")
    if not (hurt := [who for who in patients if who.hp < who.max_hp]):
        whom = f"{patients[0].name} is not" if len(patients) == 1 else "Nobody is"
        raise KeeperError(f"{whom} hurt, so no bandage is spent.")
    if not state.bandages:
        raise KeeperError("There are no bandages left. A visit to the Keep brings more.")
    used = 0
    while hurt and used < state.bandages:
        who = min(hurt, key=lambda each: each.hp)
        ledger.restore_hp(play, who, play.rules.bandages.heal, "is bandaged")
        used += 1
        if who.hp == who.max_hp or not until_well:
            hurt.remove(who)
    ledger.change_bandages(play, -used, f"{used} used,")
    if hurt:
        play.warn(f"The bandages ran out with {listed(who.name for who in hurt)} still hurt.")


def visit(play: KeepPlay) -> None:
    play.state.require_no_fight("visit the Keep")
    play.state.delve = play.state.met = None
    used = sum(who.casts_used for who in play.state.party)
    for who in play.state.party:
        who.casts_used = 0
    play.state.trips += 1
    if play.state.world:
        play.record(facts.Visit(casts=-used, after_a_journey=True), "The party rests.", view=[])
    else:
        play.state.day += play.rules.notebook.visit_days
        day = f" It is day {play.state.day}." if play.state.counts_days else ""
        text = "The party returns to the Keep."
        play.record(facts.Visit(casts=-used), text, view=[Text([Styled(text, "strong"), day])])
    conditions.visit(play)
    pack.recharge(play)
    for who in play.state.party:
        if who.hp < who.max_hp:
            ledger.restore_hp(play, who, who.max_hp, "rests")
            if play.state.world and play.telling:  # the screen is needed for the news
                play.facts[-1].view = []
    expression = play.rules.bandages.per_visit
    gained = max(0, rolling.roll(play, expression, "bandages").total)
    ledger.change_bandages(play, gained, f"{counted(gained, 'new bandage')} ({expression}),")
    roster.pay_wages(play)
