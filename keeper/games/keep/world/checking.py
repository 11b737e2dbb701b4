"""Whether a player's additions name only things that exist."""

from collections import Counter
from collections.abc import Collection, Iterator

from keeper.engine.english import counted, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import suggestion
from keeper.games.keep.delving.kinds import KINDS
from keeper.games.keep.model.content import Content, shipped_content
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.world import making


def check(play: KeepPlay, content: Content, where: str) -> None:
    known = foes.bestiary(play)
    for band in content.bands():
        for name, count in band.items():
            found = foes.look_up(known, name, loosely=False)
            if not found:
                raise KeeperError(
                    f"{where}the bestiary has no {quoted(name)}.{suggestion(name, known)}"
                )
            if count == "some" and known[found[0]].kind not in ("minion", "swarm"):
                raise KeeperError(f'{where}{name} are no swarm, so give a number, not "some".')
    for what, name, among in _references(play, content):
        if name and name not in among:
            raise KeeperError(f"{where}there is no {what} {quoted(name)}.{suggestion(name, among)}")
    for tier, needed in Counter(making.TIERS).items():
        if sum(each.tier == tier for each in content.factions.values()) < needed:
            raise KeeperError(f"{where}a world needs {counted(needed, 'faction')} of tier {tier}.")
    names = [each.lair for each in content.factions.values()] + [
        each.seat for each in content.villains.values()
    ]
    if twice := [name for name in names if names.count(name) > 1]:
        raise KeeperError(f"{where}two lairs are called {twice[0]}.")


def _references(play: KeepPlay, content: Content) -> Iterator[tuple[str, str, Collection[str]]]:
    rules = play.rules
    for theme in (*content.rooms, *content.ruins):
        yield "theme", theme, rules.themes
    for folk in content.factions.values():
        yield "theme", folk.theme, rules.themes
        yield from (("power", trait, rules.powers) for trait in folk.traits)
    for villain in content.villains.values():
        yield "theme", villain.theme, rules.themes
        yield from (("power", power, rules.powers) for power in (*villain.powers, *villain.gifts))
    yield from (("power", power, rules.powers) for power in content.gifts)
    tenants = [*content.factions, *content.villains]
    yield from (("faction or villain", name, tenants) for name in content.quarters)
    for scene in content.scenes():
        yield from (
            ("attribute", each.check, rules.characters.attributes) for each in scene.choices
        )
    for result in content.results():
        yield "class", result.joins, rules.classes
        yield "condition", result.condition, rules.conditions
    for trap in content.traps.values():
        yield "attribute", trap.save, rules.characters.attributes
        yield "condition", trap.condition, rules.conditions
    usual = shipped_content()
    lists = [*usual.lists, *(f"trait: {power}" for power in rules.powers)]
    yield from (("list", name, lists) for name in content.lists)
    yield from (("kind of room", name, KINDS) for name in content.hints)
    yield from (("danger", name, usual.guardians) for name in content.guardians)
