"""Whether a player's additions name only things that exist."""

from collections.abc import Collection, Iterator

from keeper.engine.errors import KeeperError
from keeper.engine.names import suggestion
from keeper.engine.phrases import quoted
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.content import Content
from keeper.games.keep.rules.state import Keep


def check(play: Keep, content: Content, where: str) -> None:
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
    names = [each.lair for each in content.factions.values()] + [
        each.seat for each in content.villains.values()
    ]
    if twice := [name for name in names if names.count(name) > 1]:
        raise KeeperError(f"{where}two lairs are called {twice[0]}.")


def _references(play: Keep, content: Content) -> Iterator[tuple[str, str, Collection[str]]]:
    rules = play.rules
    for theme in (*content.rooms, *content.ruins):
        yield "theme", theme, rules.themes
    for folk in content.factions.values():
        yield "theme", folk.theme, rules.themes
        yield from (("power", trait, rules.powers) for trait in folk.traits)
    for villain in content.villains.values():
        yield "theme", villain.theme, rules.themes
        yield from (("power", power, rules.powers) for power in villain.powers)
    for scene in (*content.wonders.values(), *content.road.values()):
        yield from (
            ("attribute", each.check, rules.characters.attributes) for each in scene.choices
        )
    for result in content.results():
        yield "class", result.joins, rules.classes
