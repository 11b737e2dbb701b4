"""What a new world inherits from the last: a hero, a spared leader, and a twist."""

from functools import partial
from statistics import fmean

from keeper.engine.english import listed, sentence
from keeper.games.keep.delving import no_repeats
from keeper.games.keep.delving.offers import Offer
from keeper.games.keep.model import content
from keeper.games.keep.model.content import filled
from keeper.games.keep.model.state import Character, KeepPlay
from keeper.games.keep.model.world import Dilemma, Filed, Hunter, Person, World
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.effects import pack, traits
from keeper.games.keep.rules.party import marks, roster
from keeper.games.keep.world import jobs, secrets, strength, villain
from keeper.journal import trackers

_LIEUTENANT_WEEKS = 5


def draw_twist(play: KeepPlay, world: World) -> None:
    twists = content.of(play.documents).twists
    world.twist = twists[no_repeats.fresh_name(play, "twists", list(twists))]
    world.strength = max(1, world.strength + world.twist.strength)


def close_the_books(play: KeepPlay, old: World) -> None:
    """Close the last world's people, places and threads, so that the lists are of the new one."""
    threads = [secrets.thread_of(old, about) for about in ("villain", "traitor")]
    threads += [f"Undo the {villain.gift_of(play, root, old).thing}" for root in old.villain.roots]
    filed: dict[Filed, list[str]] = {
        "npc": [each.name for each in old.people],
        "location": [each.name for each in old.places],
        "thread": [*threads, *(job.title for job in old.jobs)],
    }
    for kind, names in filed.items():
        for each in trackers.open_ones(play.documents, kind):
            if each.name in names:
                play.state.present_world().file(kind, each.name, "Of an earlier world", False)


def _heroes(play: KeepPlay) -> list[Character]:
    return [who for who in play.state.party if not who.hireling]


def inherit(play: KeepPlay, old: World) -> None:
    world, lists = play.state.present_world(), content.of(play.documents).lists
    strength.news(play, sentence(world.twist.text))
    present = [each.name for each in world.factions]
    for spared in [b for b in old.beaten if b.terms != "kill" and b.faction not in present][-1:]:
        names = {"leader": spared.leader, "villain": world.villain.known_as}
        rumor, text = (filled(play.pick(lists[k]), **names) for k in ("lieutenants", "reunions"))
        due = _LIEUTENANT_WEEKS * play.rules.world.week
        world.hunters.append(Hunter(name=spared.leader, text=text, faction=spared.faction, due=due))
        strength.news(play, sentence(rumor))
    if not (heroes := _heroes(play)):
        return
    hero = max(heroes, key=lambda who: (len(marks.names_of(who)), who.level))
    if all(each.name != hero.name for each in world.people):
        role = f"once a {hero.title} of some name"
        patron = Person(name=hero.name, role=role, wants="", why="", tells=[], regard=2)
        patron.is_hero, patron.alibi = True, "one of your own"
        world.people.append(patron)
        world.file("npc", hero.name, f"{role}; fought {old.villain_name}")
        world.dilemma = Dilemma(kind="heirs", about=hero.name)
    _set_edge(play)


def _set_edge(play: KeepPlay) -> None:
    levels = [who.level for who in _heroes(play)] or [1]
    play.state.present_world().edge = max(0, round(fmean(levels)) - 2)


def offers(play: KeepPlay, hero: str) -> list[Offer]:
    harder = ", against harder foes" if play.state.present_world().edge else ""
    about = f"{hero} stays here as a patron, and pupils of level 1 take the field"
    return [
        Offer("all ride again", f"the same party{harder}", partial(_ride_again, play, hero)),
        Offer("hand over", about, partial(_retire, play, hero, everyone=True)),
        Offer(
            f"retire {hero}",
            f"as a patron; the rest go on with a pupil{harder}",
            partial(_retire, play, hero, everyone=False),
        ),
    ]


def _ride_again(play: KeepPlay, hero: str) -> None:
    world = play.state.present_world()
    world.dilemma = None
    world.person(hero).gone = "adventuring"
    jobs.withdraw(play, world.person(hero))
    strength.news(play, f"{hero} looks at the armchair for a while, and goes to find some boots.")
    jobs.refill(play)


def _retire(play: KeepPlay, hero: str, everyone: bool) -> None:
    """Put a pupil of level 1 in each one's place. A whole party takes its wealth with it."""
    state = play.state
    state.present_world().dilemma = None
    masters = [who for who in _heroes(play) if everyone or who.name == hero]
    for master in masters:
        pupil = roster.roll_character(play, master.like)
        plain = [
            each for each in master.weapons if not traits.weapon_item(play.rules, master, each)
        ]
        roster.leave(play, master, "retired")
        pupil.attributes, pupil.weapons = dict(master.attributes), plain or pupil.weapons
        pupil.armor, pupil.shield = master.armor, master.shield
        said = len(play.facts)
        roster.join(play, pupil)
        for fact in play.facts[said + 1 :]:
            fact.view = []
    if everyone:
        _settle_up(play, masters)
    _set_edge(play)


def _settle_up(play: KeepPlay, masters: list[Character]) -> None:
    state, rules = play.state, play.rules
    for who in [each for each in state.party if each.hireling]:
        roster.leave(play, who, "dismissed")
    by_value = sorted(state.pack, key=lambda item: pack.value_of(rules, item) or 0)
    said = len(play.facts)
    for item in by_value[:-1]:
        pack.lose(play, (item, None), item.count, "lost", f"The {item.name} goes over a fireplace.")
    if state.gold:
        ledger.change_gold(play, -state.gold, "pensions")
    for fact in play.facts[said:]:
        fact.view = []
    ledger.gain_luck(
        play, max(0, rules.luck.per_character * len(masters) - state.luck), "they are young"
    )
    heirloom = f"the {by_value[-1].name}, and " if by_value else ""
    strength.news(play, f"{listed(who.name for who in masters)} leave them {heirloom}some advice.")
