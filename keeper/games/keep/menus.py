"""The numbered moves as things stand, in a fight, a dungeon, a module or a world."""

from itertools import zip_longest
from math import inf

from keeper.engine.moves import Costs, Move
from keeper.engine.view import Block, Styled, Table, Text
from keeper.gamekit import one_screen
from keeper.games.keep.delving import bot, meetings, menus, scenes, traps
from keeper.games.keep.delving import menus as room_menus
from keeper.games.keep.delving.offers import Offer
from keeper.games.keep.model.effects import Spell
from keeper.games.keep.model.state import Foe, KeepPlay
from keeper.games.keep.module import menus as module_menus
from keeper.games.keep.module.progress import is_running, progress_of
from keeper.games.keep.odds import options, rough
from keeper.games.keep.odds.sampled import Playout
from keeper.games.keep.rules import areas, facts
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.combat.wounds import policy_of
from keeper.games.keep.rules.d6 import unasked
from keeper.games.keep.rules.effects.catalog import as_typed
from keeper.games.keep.world import dealings, dilemmas, yielding
from keeper.games.keep.world import menus as world_menus

_MOST_IN_A_FIGHT = 12
_MINOR = ("dungeon", "bandages", "condition", "days", "gold", "quiet", "rumor", "happening")
"""The kinds of fact that give way to the news, in order, if a homecoming is too tall."""


def has_a_menu(play: KeepPlay) -> bool:
    is_charted = play.rules.extras and bool(play.state.delve or play.state.world)
    return is_charted or (is_running(play) and (play.rules.extras or not play.state.fight))


def _seen(play: KeepPlay) -> list[Foe]:
    met = meetings.facing(play)
    return fights.preview_foes(play, met) if met else []


def _pressing(play: KeepPlay) -> tuple[str, list[Offer]] | None:
    """Find what must be dealt with before anything else is offered, and its kind."""
    state = play.state
    if state.world and state.world.captors:
        return "captive", dealings.captive_offers(play)
    if state.fight or not state.standing or not play.rules.extras:
        return None
    if state.world and state.world.dilemma:
        return state.world.dilemma.kind, dilemmas.offers(play)
    if met := meetings.facing(play):
        seen = _seen(play)
        cost = rough.hp_cost(play.rules, state, seen) if state.world else inf
        if giving_way := yielding.offers(play, met, seen, cost):
            return "pass", giving_way
        return "", meetings.offers(play, met, seen)
    if state.delve and (trap := areas.here(play)[1].trap):
        return "", traps.offers(play, trap)
    if scene := scenes.present(play):
        return "scene", scenes.offers(play, scene, dealings.apply_result)
    return None


def offers(play: KeepPlay) -> list[Offer]:
    """List what `choose` can take."""
    state = play.state
    if is_running(play):
        return module_menus.offers(progress_of(play))
    if pressing := _pressing(play):
        return pressing[1]
    if state.world and play.rules.extras and state.standing and not (state.fight or state.delve):
        return dealings.offers(play)
    return []


def choices(play: KeepPlay) -> list[Move]:
    """List the moves of a fight, a dungeon or a world, with the extras."""
    state = play.state
    if state.fight:
        return _in_a_fight(play)
    if is_running(play) and state.standing:
        return module_menus.choices(progress_of(play))
    is_leaving = play.menu == "travel" and state.scene and not state.scene.forced
    if not is_leaving and (pressing := _pressing(play)):
        found = [offer.as_move(pressing[0]) for offer in pressing[1]]
        if not pressing[0] and (seen := _seen(play)):
            cost = rough.hp_cost(play.rules, state, seen)
            is_heard = meetings.is_short_of_the_goal(play)
            noise = "; it raises the alarm" if is_heard else ""
            about = rough.in_words(cost, state, _tried(play, seen, cost)) + noise
            found.insert(0, Move("fight", "fight", about, costs=Costs(fight=True), subject=cost))
        return found
    if not state.party:
        return [Move("recruit", "add random", "roll someone up")]
    if not state.standing:
        benched = [Move("chore", f"rejoin {as_typed(play, w)}") for w in state.party if w.benched]
        return [*benched[:1], *menus.healing(play), Move("home", "visit", label="go home")]
    if state.delve:
        return room_menus.choices(play, *areas.here(play))
    return world_menus.choices(play, state.present_world())


def _tried(play: KeepPlay, seen: list[Foe], cost: float) -> float | None:
    """Play out a world's fight that is not plainly safe, as the rule of thumb can be far out."""
    state = play.state
    if not (play.telling and state.world) or cost == inf:
        return None
    policy = unasked(policy_of(play, None))
    if policy != "never" and rough.is_safe(cost, state):  # the rule of thumb counts on Luck
        return None
    foes = fights.in_order_of_attack(play.rules, seen)
    return Playout(play.rules, state, foes, policy).quick_chance()


def _varied(available: list[options.Option]) -> list[options.Option]:
    """Cut a long list of options: targets, spells and items take turns, and second targets wait."""
    if len(available) <= _MOST_IN_A_FIGHT - 2:
        return available
    queues: dict[str, list[options.Option]] = {"cast": [], "use": [], "target": []}
    repeats = []
    for each in sorted(available, key=_power, reverse=True):
        queue = queues[each.kind]
        if any(other.effect == each.effect for other in queue):
            repeats.append(each)
        else:
            queue.append(each)
    in_turn = [each for turn in zip_longest(*queues.values()) for each in turn if each]
    kept = [*in_turn, *repeats][: _MOST_IN_A_FIGHT - 2]
    return [each for each in available if each in kept]


def _power(option: options.Option) -> int:
    return option.effect.tier if isinstance(option.effect, Spell) else option.cost


def _as_move(option: options.Option) -> Move:
    move = Move(option.kind, option.command, option.uses, option.label, subject=option)
    if option.kind == "target" and option.at:
        stakes = f"a round, with the {option.name}" if option.name else "a whole round"
        return move._replace(words=f"Attack {option.at.name}", stakes=stakes)
    aim = f" on {option.at.name}" if option.at else ""
    words = f"{option.kind.capitalize()} {option.name}{aim}"
    return move._replace(words=words, stakes=option.uses)


def _in_a_fight(play: KeepPlay) -> list[Move]:
    *others, flee = options.available(play)
    if play.state.world:
        others = bot.once_each(play, others)
    return [
        Move("round", "round", "attack, then defend"),
        *map(_as_move, _varied(others)),
        Move("flee", flee.command, "after one more foes' turn"),
    ]


def shown(play: KeepPlay) -> list[Block]:
    """Draw the menu. In a fight it is one dim row, as `r` is nearly always the choice."""
    state, found = play.state, choices(play)
    if state.fight:
        cells = [Styled(f"{n} {c.label or c.command}", "dim") for n, c in enumerate(found, 1)]
        return [Table((), [cells], keeps_cells_whole=True, is_tip=True)] if found[2:] else []
    if any(each.kind == "job" for each in found) or _has_come_home(play):
        return _at_the_keep(play, found)
    rows = [
        (number, Styled(each.label or each.command, "command"), Styled(each.about, "dim"))
        for number, each in enumerate(found, 1)
    ]
    return [Table((), rows, 2, is_tip=True)]


def _has_come_home(play: KeepPlay) -> bool:
    has_rested = any(isinstance(fact.payload, facts.Visit) for fact in play.facts)
    return has_rested and play.state.world is not None


def _at_the_keep(play: KeepPlay, found: list[Move]) -> list[Block]:
    """Draw the menu without columns, since jobs are long, and fit a homecoming on one screen."""
    lines: list[Block] = []
    for number, each in enumerate(found, 1):
        label, about = Styled(each.label or each.command, "command"), Styled(each.about, "dim")
        lines.append(Text([f"{number}  ", label, "  ", about], 2, hang=3, is_tip=True))
    is_text = all(isinstance(block, Text) for fact in play.facts for block in fact.view or ())
    if _has_come_home(play) and is_text:
        return one_screen.fitted(play, lambda _: lines, _MINOR)
    return lines
