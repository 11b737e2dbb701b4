"""A crawl in memory, with the cards that a test wants."""

from functools import partial

from keeper.engine.play import Play
from keeper.games.crawler.game import GAME
from keeper.games.crawler.rules import rooms
from keeper.games.crawler.rules.state import Item
from tests.games.scripted import Scripted, rules_of

rules = partial(rules_of, GAME)


class Crawl(Scripted):
    """In the second room of three, so that there is somewhere to retreat and to advance to."""

    game = GAME

    def __init__(self, hero, *cards, items=(), pool=None, seed=1, mode="normal", advanced=False):
        self.play = Play(GAME.begin(rules()), rules().model_copy(deep=True), seed)
        GAME.act(self.play, f"start {'advanced' if advanced else ''} {hero} {mode}")
        self.run = run = self.play.state.run
        run.pool = dict(rules().classes[hero].dice) | (pool or {})
        run.items = [Item(name=name) for name in items]
        run.rooms, run.at = [rooms.furnished(rules(), [])], 0
        run.rooms[0].looted = True
        in_force = GAME.rules_of(run.setup, rules())
        run.rooms.append(rooms.furnished(in_force, list(cards), in_force.modes[mode].boss_bonus))
        self("advance")

    @property
    def pool(self):
        return tuple(self.run.pool.values())

    @property
    def dead(self):
        return [monster.number for monster in self.run.room.monsters if monster.dead]

    def open(self, number):
        return list(self.run.room.monsters[number - 1].open)
