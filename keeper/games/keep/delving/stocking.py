"""With the extras: what a dungeon holds, how it seems from next door, and how it gets ready."""

from keeper.engine.english import capitalized
from keeper.games.keep.delving import encounters, no_repeats, treasure
from keeper.games.keep.model import content
from keeper.games.keep.model.content import Band
from keeper.games.keep.model.state import Encounter, KeepPlay
from keeper.games.keep.rules import areas, facts, ledger
from keeper.games.keep.rules.areas import Site


def plan_contents(play: KeepPlay, site: Site) -> None:
    """Deal each room's contents like cards, so that about half hold foes in every dungeon."""
    rules, hints = play.rules.delving, content.of(play.documents).hints
    deck: list[str] = []
    for place in range(len(site.plan)):
        deck = deck or list(rules.contents)
        holds = "goal" if place == site.goal_at else "nothing"
        if place and place != site.goal_at:
            deck.remove(holds := play.pick(deck))
        seems = holds
        if play.pick(range(rules.false_hints)) == 0:
            seems = play.pick([each for each in hints if each not in (holds, "goal")])
        site.holds.append(holds)
        site.seems.append(seems)
        site.hints.append(play.pick(hints[seems]))


def _band_encounter(play: KeepPlay, band: Band) -> Encounter:
    return encounters.band_encounter(play, band.text, band.foes)


def dwellers(play: KeepPlay, site: Site) -> Encounter:
    if site.garrison and site.garrison.bands:
        bands = site.garrison.bands
        met = _band_encounter(
            play, bands[no_repeats.fresh(play, f"bands of {site.name}", [b.text for b in bands])]
        )
        return apply_garrison(site, met)
    is_local = site.depth < play.rules.dungeon.deepest and play.pick((True, False))
    table = f"Denizens: {site.theme}" if is_local else f"Encounter {site.depth}"
    met = encounters.encounter(play, table)
    if site.garrison:
        met.powers, met.tough = list(site.garrison.powers), site.garrison.tough
    return met


def apply_garrison(site: Site, met: Encounter) -> Encounter:
    if (held := site.garrison) and held.bands:
        met.powers, met.tough, met.mood = list(held.powers), held.tough, held.mood
    return met


def guardian(play: KeepPlay, site: Site) -> Encounter:
    if (held := site.garrison) is None:
        met = encounters.encounter(play, f"Guardian {site.depth}")
    else:
        met = _band_encounter(play, held.court)
        met.text = capitalized(met.text.replace("{leader}", held.leader))
        met.leader, met.powers = held.leader, list(held.powers)
        met.leader_powers = list(held.leader_powers)
    met.alert = True
    return met


def toughen_guardian(play: KeepPlay, site: Site, met: Encounter) -> None:
    """Add to the guardian's hit points for the alarm, and for the guards left at its back."""
    rules = play.rules.delving
    slipped = sum(bool(r.foes and r.foes.slipped) for r in areas.rooms_of(play.documents, site))
    met.tough = site.garrison.leader_tough if site.garrison else 0
    met.tough -= site.sprung
    met.tough += min(slipped, rules.most_called) + (1 if site.alarm >= rules.wary_at else 0)


def restock(play: KeepPlay, site: Site, is_new_tenant: bool = False) -> None:
    """Get a site ready while the party is away: wounds heal, and some rooms are held again."""
    rules, rooms = play.rules.delving, areas.rooms_of(play.documents, site)
    site.trip, site.tactics, site.sprung = play.state.trips, [], 0
    site.alarm = 0 if site.done or is_new_tenant else rules.ready_alarm
    if site.done and not is_new_tenant:
        return
    site.done = False
    goal = next((r for r in rooms if site.has_goal_in(r)), None)
    empty = [r for r in rooms[1:] if r is not goal and not (r.foes or r.trap or r.scene)]
    for room in rooms:
        if room.foes and is_new_tenant:
            room.foes = dwellers(play, site)
        elif room.foes:
            room.foes.survivors, room.foes.slipped = [], False
            apply_garrison(site, room.foes)
    if goal and site.garrison:
        goal.foes = guardian(play, site)
    if goal and is_new_tenant:
        goal.treasure = treasure.of(encounters.tables(play).roll(f"Hoard {site.depth}"))
    wanted = len(empty) // 2 if is_new_tenant else rules.restocked
    for _ in range(min(wanted, len(empty))):
        empty.remove(room := play.pick(empty))
        room.foes = dwellers(play, site)
    for room in rooms:
        areas.save_room(play, site, room)
    if not is_new_tenant:
        ledger.say(play, facts.Happened(), "They have had time to get ready.", "notice")
