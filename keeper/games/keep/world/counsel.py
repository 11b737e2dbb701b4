"""What the party knows of its chances against the villain, and how to better them, in words."""

from keeper.engine.english import counted, listed
from keeper.engine.view import Block, Styled, Table, Text, aside
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import World
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.world import prospects, world_view
from keeper.games.keep.world.prospects import Prospect


def roughly(chance: float) -> str:
    return f"about {chance:.0%}" if chance else "almost never"


def shown(play: KeepPlay, world: World, found: list[Prospect]) -> list[Block]:
    """Draw the chances, what would make the fight a fair one, and what is known of the villain."""
    cells = [("as things are", roughly(found[0].win))]
    for each in [each for each in found[1:] if each.win or each is found[-1] or not each.levels]:
        undone = f"with {counted(each.undone, 'power')} undone"
        step = f"and at {_levels(play, each.levels)}" if each.levels else undone
        cells.append((step, roughly(each.win)))
    return [
        Text(f"Rested, with {play.state.luck} Luck, you would beat {world.villain_name}:"),
        Table((), cells, 2),
        Text(Styled(_verdict(play, found), "strong")),
        *world_view.plan(world, play.rules),
        *(Text(f"- {line}", hang=2) for line in _nature(play, world)),
        aside("That is by plain rounds. Spells, potions, hirelings and more Luck do better."),
    ]


def _levels(play: KeepPlay, gained: int) -> str:
    most = play.rules.characters.max_level
    levels = [min(most, who.level + gained) for who in play.state.party if not who.hireling] or [1]
    low, high = min(levels), max(levels)
    return f"level {low}" if low == high else f"levels {low} to {high}"


def _verdict(play: KeepPlay, found: list[Prospect]) -> str:
    fair = next((each for each in found if each.win >= prospects.FAIR), None)
    if fair is None:
        return "Even that is no fair fight yet. Break more lairs, and do jobs for Luck."
    needs = []
    if more := fair.undone - found[0].undone:
        needs.append(f"undo {counted(more, 'more power' if found[0].undone else 'power')}")
    if fair.levels:
        needs.append(f"train from {_levels(play, 0)} to {_levels(play, fair.levels)}")
    return f"For a fair fight, {listed(needs)}." if needs else "It is a fair fight now."


def _nature(play: KeepPlay, world: World) -> list[str]:
    """List what adds to the villain or takes from it, once it has shown itself."""
    villain, rules = world.villain, play.rules.world
    is_named = world.villain_name == villain.name
    if not (is_named or world.march_ends or any(root.known for root in villain.roots)):
        return []
    lines, rooted = [], [root.power for root in villain.roots]
    for leader in fights.preview_foes(play, prospects.the_villain(play))[:1]:
        if own := [name for name in leader.powers if name not in rooted]:
            lines.append(f"Nothing undoes the rest: {listed(own)}. To read of one: help {own[-1]}")
    if not is_named:
        lines.append(f"Its true name would cost it {rules.name_worth} hp. Exiles know it.")
    if unbroken := sum(not each.broken_on for each in world.factions):
        lines.append(f"It has +{unbroken} hp, for {counted(unbroken, 'unbroken faction')}.")
    return lines
