"""The menu as things stand."""

from itertools import zip_longest

from keeper.engine.view import Block, Styled, Table
from keeper.games.keep.menus import chores, land, rooms
from keeper.games.keep.menus.choice import Choice, of_offer
from keeper.games.keep.odds import options, rough
from keeper.games.keep.rules import scenes
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.dungeon import meetings, sites, traps
from keeper.games.keep.rules.dungeon.offers import Offer
from keeper.games.keep.rules.effects.schema import Spell
from keeper.games.keep.rules.state import Foe, Keep
from keeper.games.keep.rules.world import dealings

_MOST_IN_A_FIGHT = 12


def has_a_menu(play: Keep) -> bool:
    return play.rules.extras and bool(play.state.delve or play.state.world)


def _seen(play: Keep) -> list[Foe]:
    met = meetings.facing(play)
    return fights.as_they_would_come(play, met) if met else []


def _pressing(play: Keep) -> tuple[str, list[Offer]] | None:
    """What must be dealt with before anything else is offered, and its kind."""
    state = play.state
    if state.world and state.world.captors:
        return "captive", dealings.captive_offers(play)
    if state.fight or not state.standing or not play.rules.extras:
        return None
    if met := meetings.facing(play):
        return "", meetings.offers(play, met, _seen(play))
    if state.delve and (trap := sites.here(play)[1].trap):
        return "", traps.offers(play, trap)
    if scene := scenes.present(play):
        return "scene", scenes.offers(play, scene)
    return None


def offers(play: Keep) -> list[Offer]:
    """What `choose` can take."""
    state = play.state
    if pressing := _pressing(play):
        return pressing[1]
    if state.world and play.rules.extras and state.standing and not (state.fight or state.delve):
        return dealings.offers(play)
    return []


def choices(play: Keep) -> list[Choice]:
    """For a fight, a dungeon or a world, with the extras."""
    state = play.state
    if state.fight:
        return _in_a_fight(play)
    if pressing := _pressing(play):
        found = [of_offer(offer, pressing[0]) for offer in pressing[1]]
        if pressing[0] != "captive" and (seen := _seen(play)):
            cost = rough.hp_cost(play.rules, state, seen)
            noise = "; it raises the alarm" if state.delve and not sites.here(play)[0].done else ""
            found.insert(
                0, Choice("fight", "fight", about=rough.in_words(cost, state) + noise, subject=cost)
            )
        return found
    if not state.party:
        return [Choice("recruit", "add random", about="roll someone up")]
    if not state.standing:
        benched = [Choice("chore", f"rejoin {who.name}") for who in state.party if who.benched]
        return [*benched[:1], *chores.healing(play), Choice("home", "visit", "go home")]
    if state.delve:
        return rooms.choices(play, *sites.here(play))
    return land.choices(play, state.present_world())


def _varied(available: list[options.Option]) -> list[options.Option]:
    """If there are too many, targets, spells and items take turns, and second targets wait."""
    if len(available) <= _MOST_IN_A_FIGHT - 2:
        return available
    queues: dict[str, list[options.Option]] = {"cast": [], "use": [], "round": []}
    repeats = []
    for each in sorted(available, key=_power, reverse=True):
        queue = queues[each.command.split()[0]]
        if any(other.effect == each.effect for other in queue):
            repeats.append(each)
        else:
            queue.append(each)
    in_turn = [each for turn in zip_longest(*queues.values()) for each in turn if each]
    kept = [*in_turn, *repeats][: _MOST_IN_A_FIGHT - 2]
    return [each for each in available if each in kept]


def _power(option: options.Option) -> int:
    return option.effect.tier if isinstance(option.effect, Spell) else option.cost


def _in_a_fight(play: Keep) -> list[Choice]:
    *others, flee = options.available(play)
    found = [Choice("round", "round", about="attack, then defend")]
    for option in _varied(others):
        verb, *words = option.command.replace('"', "").split()
        label = " ".join([verb, *words])
        for who in play.state.party:
            label = label.replace(f"cast {who.name} ", "")
        kind = "target" if verb == "round" else verb
        found.append(Choice(kind, option.command, label, option.uses, option))
    return [*found, Choice("flee", flee.command, about="after one more foes' turn")]


def shown(play: Keep) -> list[Block]:
    """In a fight it is one dim row, as `r` is nearly always the choice."""
    state, found = play.state, choices(play)
    if state.fight:
        cells = [Styled(f"{n} {c.label or c.command}", "dim") for n, c in enumerate(found, 1)]
        return [Table((), [cells], keeps_cells_whole=True)] if found[2:] else []
    rows = [
        (number, Styled(each.label or each.command, "command"), Styled(each.about, "dim"))
        for number, each in enumerate(found, 1)
    ]
    return [Table((), rows, 2)]
