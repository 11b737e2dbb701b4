"""The villain's plan: reprisals that show its powers, the undoing of each, and the march."""

from math import ceil

from keeper.engine.english import capitalized, sentence
from keeper.engine.view import tip
from keeper.games.keep.delving import no_repeats
from keeper.games.keep.model import content
from keeper.games.keep.model.content import Gift, filled
from keeper.games.keep.model.rules import Rules, at_level
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Root, World
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.areas import Garrison
from keeper.games.keep.rules.effects import wording
from keeper.games.keep.rules.facts.adventure import Happened
from keeper.games.keep.world import land, strength

HOSTILE = -2
_DANGER = 5


def gift_of(play: KeepPlay, root: Root, world: World | None = None) -> Gift:
    found, world = content.of(play.documents), world or play.state.present_world()
    own = found.villains[world.villain.known_as].gifts
    return (found.gifts | own)[root.power]


def garrison(play: KeepPlay, world: World) -> Garrison:
    """Give the villain and its household, as things stand."""
    rules, villain = play.rules.world, world.villain
    hp = at_level(rules.leader_hp, _DANGER) + villain.hp
    hp += sum(not each.broken_on for each in world.factions)
    hp += rules.defector_hp * sum(each.gone == "defected" for each in world.people)
    hp -= rules.name_worth if world.villain_name == villain.name else 0
    return Garrison(
        name=villain.known_as,
        court=villain.court,
        bands=villain.bands,
        leader=capitalized(world.villain_name),
        leader_powers=[*villain.powers, *(r.power for r in villain.roots if not r.undone)],
        leader_tough=hp,
        tough=at_level(rules.band_hp, _DANGER),
        mood=HOSTILE,
    )


def _tell(play: KeepPlay, text: str, style: str) -> None:
    world = play.state.present_world()
    strength.news(play, sentence(filled(text, villain=world.villain_name)), style=style)


def uncover(play: KeepPlay, root: Root) -> None:
    """Tell the party of a power, and where to undo it."""
    world, thing = play.state.present_world(), gift_of(play, root).thing
    root.known = True
    land.learn_of(world, root.place)
    _tell(play, f"{{villain}} is {root.power}, and that rests on the {thing} at {root.place}", "")
    if power := play.rules.powers.get(root.power):
        ledger.show_more(
            play, ledger.line(play, f"{root.power}: {wording.described(power)}.", "dim")
        )
    world.file("thread", f"Undo the {thing}", f"At {root.place}")


def unknown_root(world: World) -> Root | None:
    return next((each for each in world.villain.roots if not each.known), None)


def undo_at(play: KeepPlay, place: str) -> None:
    world = play.state.present_world()
    for root in world.villain.roots:
        if root.place == place and not root.undone:
            gift = gift_of(play, root)
            root.known = root.undone = True
            _tell(play, f"{gift.undone}. {{villain}} is {root.power} no longer", "good")
            world.file("thread", f"Undo the {gift.thing}", f"Done on day {world.day}", False)


def take_a_day(play: KeepPlay) -> None:
    """Answer a broken lair, and bring the march a day nearer."""
    world, rules = play.state.present_world(), play.rules.world
    if world.reprisals:
        _reprisal(play, world, world.reprisals.pop(0))
    late = world.day - world.march_ends
    if world.march_ends and late >= 0 and late % rules.week == 0 and not world.outcome:
        lines = content.of(play.documents).lists["siege" if late else "arrival"]
        _tell(play, no_repeats.fresh_name(play, "siege" if late else "arrival", lines), "bad")
        strength.change(play, -rules.march_cost)
        if not world.outcome:
            strength.news(play, threat(world, play.rules))


def next_assault(world: World, rules: Rules) -> int:
    """Give the day on which the host next costs the Keep."""
    if world.day < world.march_ends:
        return world.march_ends
    return world.day + rules.world.week - (world.day - world.march_ends) % rules.world.week


def threat(world: World, rules: Rules) -> str:
    """Say how long the Keep can stand against the host, and what would save it."""
    first, cost = next_assault(world, rules), rules.world.march_cost
    text = f"The host costs the Keep {cost} a week, next on day {first}."
    if cost:
        last = first + (ceil(world.strength / cost) - 1) * rules.world.week
        text += f" Unmended, it falls by day {last}."
    return f"{text} To stop it, beat {world.villain_name} at {world.villain.seat}."


def greet(play: KeepPlay, world: World) -> None:
    """Have the villain speak on being met, and show what its name does to it."""
    name = capitalized(world.villain_name)
    known = content.of(play.documents).villains.get(world.villain.known_as)
    if known and known.greeting:
        ledger.say(play, Happened(), f'{name}: "{sentence(known.greeting)}"')
    if world.villain_name == world.villain.name:
        text = f"You say the true name, and {name} flinches: -{play.rules.world.name_worth} hp."
        ledger.say(play, Happened(), text, "good")


def _reprisal(play: KeepPlay, world: World, lair: str) -> None:
    lists, root = content.of(play.documents).lists, unknown_root(world)
    is_toothless = all(each.undone for each in world.villain.roots)
    kind = "empty threats" if is_toothless else "reprisals"
    deed = gift_of(play, root).shown if root else no_repeats.fresh_name(play, kind, lists[kind])
    _tell(play, f"{{villain}} answers for {lair}. {deed}", "notice" if is_toothless else "bad")
    if not is_toothless:
        strength.change(play, -play.rules.world.reprisal_cost)
    if root:
        uncover(play, root)


def begin_march(play: KeepPlay) -> None:
    world = play.state.present_world()
    if world.villain.roots and not world.outcome:
        world.march_ends = world.day + max(1, play.rules.world.march_days)
        text = "{villain} has heard you knocking, and sends out everything that can march. "
        _tell(play, f"{text}It will reach the Keep on day {world.march_ends}", "bad")
        ledger.show_more(play, tip("For what would make it a fair fight: world odds"))
