"""A run in memory, on the map that a test wants."""

from functools import cache

import pytest

from keeper import KeeperError
from keeper.engine.content import default_rules
from keeper.engine.decks import Deck
from keeper.engine.play import Play
from keeper.games.hexdungeon.game import GAME
from keeper.games.hexdungeon.rules import piles
from keeper.games.hexdungeon.rules.ground import Ground


@cache
def rules():
    return GAME.rules_type.checked(default_rules("hexdungeon"))


def started(seed=1, by=None, **setup):
    play = Play(GAME.begin(rules()), by or rules(), seed)
    GAME.start(play, {"difficulty": "normal", "heroes": "1", "tiles": "auto"} | setup)
    return play


class Delve:
    """A corridor east from Start to End at (9, 0), with empty piles, so that nothing is drawn."""

    def __init__(self, *items, more=None, loot=(), **setup):
        self.play = started(**setup)
        self.run = run = self.play.state.run
        corridor = {(q, 0): "floor" for q in range(10)} | {(0, 0): "start", (9, 0): "end"}
        run.tiles = list((corridor | (more or {})).items())
        run.piles, run.loot, run.monsters, run.met = [[], [], []], [], [], 0
        run.hand, run.unbuilt = None, []
        run.loot_deck = Deck(top=list(loot))
        for place, hero in enumerate(run.heroes):
            hero.at, hero.status, hero.items, hero.copper = (place, 0), "inside", [], 0
        self.hero = run.heroes[0]
        self.hero.items = list(items)

    def small(self, q, r=0):
        return piles.add_small(self.run, rules(), "Gremlin", (q, r))

    def boss(self, name, q, *traits, r=0):
        return piles.add_boss(self.run, rules(), name, (q, r), list(traits))

    def __call__(self, *lines):
        """A line may end in `/ 5 4 1`: every die that it rolls."""
        for line in lines:
            command, _, dice = line.partition(" / ")
            self.play.facts.clear()
            self.play.typed.extend(dice.split())
            GAME.act(self.play, command)
            assert self.play.facts
            assert [str(die.face) for fact in self.play.facts for die in fact.dice] == dice.split()
        return self

    def refuses(self, line, cause):
        with pytest.raises(KeeperError, match=cause):
            self(line)
        return self

    @property
    def tiles(self):
        return Ground(self.run).tiles

    @property
    def told(self):
        return " ".join(fact.text for fact in self.play.facts)
