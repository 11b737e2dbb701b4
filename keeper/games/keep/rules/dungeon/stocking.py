"""With the extras: what a dungeon holds, how it seems from next door, and how it gets ready."""

from keeper.engine.phrases import capitalized
from keeper.engine.random_tables import OWN_TABLES
from keeper.games.keep.rules import content, facts, ledger
from keeper.games.keep.rules.combat.blows import SIDES
from keeper.games.keep.rules.content import Band
from keeper.games.keep.rules.dungeon import drawing, encounters, sites, treasure
from keeper.games.keep.rules.dungeon.sites import Room, Site
from keeper.games.keep.rules.state import Encounter, Keep


def plan_contents(play: Keep, site: Site) -> None:
    """Dealt like cards, so that about half the rooms hold foes in every dungeon."""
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


def fill(play: Keep, site: Site, room: Room, place: int) -> None:
    tables, holds, found = encounters.tables(play), site.holds[place], content.of(play.documents)
    if holds == "goal":
        room.foes = guardian(play, site)
        room.treasure = treasure.of(tables.roll(f"Hoard {site.depth}"))
        return
    if holds == "foes":
        room.foes = dwellers(play, site)
    is_guarded = (
        holds in ("foes", "trap") and play.roll(SIDES, "treasure") >= play.rules.dungeon.guarded_on
    )
    if holds == "treasure" or is_guarded:
        room.treasure = treasure.of(tables.roll(f"Treasure {site.depth}"))
    if holds == "sign":
        room.wonder = tables.text("Sign")
    elif holds == "trap" and play.documents.get(OWN_TABLES, "Trap"):
        room.trap = content.Trap(
            sign="Something here is not right", text=tables.text("Trap")[:400] or "A trap"
        )
    elif holds == "trap":
        room.trap = found.traps[drawing.fresh_name(play, "traps", list(found.traps))]
    elif holds == "wonder" and play.documents.get(OWN_TABLES, "Wonder"):
        room.wonder = tables.text("Wonder")
    elif holds == "wonder":
        room.scene = found.wonders[drawing.fresh_name(play, "wonders", list(found.wonders))]


def _of_band(play: Keep, band: Band) -> Encounter:
    return encounters.of_band(play, band.text, band.foes)


def dwellers(play: Keep, site: Site) -> Encounter:
    if site.garrison and site.garrison.bands:
        bands = site.garrison.bands
        met = _of_band(
            play, bands[drawing.fresh(play, f"bands of {site.name}", [b.text for b in bands])]
        )
        return dressed(site, met)
    is_local = site.depth < play.rules.dungeon.deepest and play.pick((True, False))
    return encounters.encounter(
        play, f"Denizens: {site.theme}" if is_local else f"Encounter {site.depth}"
    )


def dressed(site: Site, met: Encounter) -> Encounter:
    if (held := site.garrison) and held.bands:
        met.powers, met.tough, met.mood = list(held.powers), held.tough, held.mood
    return met


def guardian(play: Keep, site: Site) -> Encounter:
    if (held := site.garrison) is None:
        met = encounters.encounter(play, f"Guardian {site.depth}")
    else:
        met = _of_band(play, held.court)
        met.text = capitalized(met.text.replace("{leader}", held.leader))
        met.leader, met.powers = held.leader, [*held.powers, *held.leader_powers]
    met.alert = True
    return met


def brace(play: Keep, site: Site, met: Encounter) -> None:
    """The guardian is the tougher for the alarm, and for the guards who were left at its back."""
    rules = play.rules.delving
    slipped = sum(bool(r.foes and r.foes.slipped) for r in sites.rooms_of(play.documents, site))
    met.tough = site.garrison.leader_tough if site.garrison else 0
    met.tough += min(slipped, rules.most_called) + (1 if site.alarm >= rules.wary_at else 0)


def get_ready(play: Keep, site: Site, is_new_tenant: bool = False) -> None:
    """The party has been away. Wounds have healed, and some rooms are held again."""
    rules, rooms = play.rules.delving, sites.rooms_of(play.documents, site)
    site.trip, site.tactics = play.state.trips, []
    site.alarm = 0 if site.done or is_new_tenant else rules.ready_alarm
    if site.done and not is_new_tenant:
        return
    site.done = False
    goal = next((r for r in rooms if site.found[r.number - 1] == site.goal_at), None)
    empty = [
        room
        for room in rooms[1:]
        if room is not goal and not (room.foes or room.trap or room.scene)
    ]
    for room in rooms:
        if room.foes and is_new_tenant:
            room.foes = dwellers(play, site)
        elif room.foes:
            room.foes.survivors, room.foes.slipped = [], False
            dressed(site, room.foes)
    if goal and site.garrison:
        goal.foes = guardian(play, site)
    if goal and is_new_tenant:
        goal.treasure = treasure.of(encounters.tables(play).roll(f"Hoard {site.depth}"))
    wanted = len(empty) // 2 if is_new_tenant else rules.restocked
    for _ in range(min(wanted, len(empty))):
        empty.remove(room := play.pick(empty))
        room.foes = dwellers(play, site)
    for room in rooms:
        sites.keep_room(play, site, room)
    if not is_new_tenant:
        ledger.say(play, facts.Happened(), "They have had time to get ready.", "luck")
