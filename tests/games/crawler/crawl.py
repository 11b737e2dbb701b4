"""A crawl in memory, with the cards that a test wants."""

from functools import cache

import pytest

from keeper import KeeperError
from keeper.engine.content import default_rules
from keeper.engine.play import Play
from keeper.games.crawler.game import GAME
from keeper.games.crawler.rules import rooms
from keeper.games.crawler.rules.state import Item


@cache
def rules():
    return GAME.rules_type.checked(default_rules("crawler"))


class Crawl:
    """In the second room of three, so that there is somewhere to retreat and to advance to."""

    def __init__(self, hero, *cards, items=(), pool=None, seed=1):
        self.play = Play(GAME.begin(rules()), rules().model_copy(deep=True), seed)
        GAME.start(self.play, {"class": hero, "mode": "normal"})
        self.run = run = self.play.state.run
        run.pool = dict(rules().classes[hero].dice) | (pool or {})
        run.items = [Item(name=name) for name in items]
        run.rooms, run.at = [rooms.furnished(rules(), [])], 0
        run.rooms[0].looted = True
        run.rooms.append(rooms.furnished(rules(), list(cards)))
        self("advance")

    def __call__(self, *lines):
        """A line may end in `/ 5 4 1`: the dice that it rolls."""
        for line in lines:
            command, _, dice = line.partition(" / ")
            self.play.typed.extend(dice.split())
            GAME.act(self.play, command)
            assert not self.play.typed
        return self

    def refuses(self, line, cause):
        with pytest.raises(KeeperError, match=cause):
            self(line)
        return self

    @property
    def pool(self):
        return tuple(self.run.pool.values())

    @property
    def dead(self):
        return [monster.number for monster in self.run.room.monsters if monster.dead]

    def open(self, number):
        return list(self.run.room.monsters[number - 1].open)
