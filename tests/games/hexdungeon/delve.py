"""A run in memory, on the map that a test wants."""

from functools import partial

from keeper.engine.decks import Deck
from keeper.engine.play import Play
from keeper.games.hexdungeon.game import GAME
from keeper.games.hexdungeon.rules import piles
from keeper.games.hexdungeon.rules.board import Ground
from tests.games.scripted import Scripted, rules_of

rules = partial(rules_of, GAME)


def started(seed=1, by=None, **setup):
    play = Play(GAME.begin(rules()), by or rules(), seed)
    with GAME.playing_by(play, setup):
        GAME.start(play, {"difficulty": "normal", "heroes": "1", "tiles": "auto"} | setup)
    return play


class Delve(Scripted):
    """A corridor east from Start to End at (9, 0), with empty piles, so that nothing is drawn."""

    game = GAME

    def __init__(self, *items, more=None, loot=(), **setup):
        self.play = started(**setup)
        self.run = run = self.play.state.run
        self.rules = GAME.rules_of(run.setup, self.play.rules)
        corridor = {(q, 0): "floor" for q in range(10)} | {(0, 0): "start", (9, 0): "end"}
        run.tiles = list((corridor | (more or {})).items())
        run.piles, run.loot, run.monsters, run.met = [[], [], []], [], [], 0
        run.hand, run.unbuilt, run.bosses_met = None, [], 0
        run.loot_deck = Deck(top=list(loot))
        for place, hero in enumerate(run.heroes):
            hero.at, hero.status, hero.items, hero.copper = (place, 0), "inside", [], 0
        self.hero = run.heroes[0]
        self.hero.items = list(items)

    def small(self, q, r=0):
        return piles.add_small(self.run, rules(), "Gremlin", (q, r))

    def boss(self, name, q, *traits, r=0):
        return piles.add_boss(self.run, self.rules, name, (q, r), list(traits))

    def act(self, command, dice):
        """These must be all the dice that it rolls."""
        self.play.facts.clear()
        super().act(command, dice)
        assert self.play.facts
        assert [str(die.face) for fact in self.play.facts for die in fact.dice] == dice

    @property
    def tiles(self):
        return Ground(self.run).tiles

    @property
    def told(self):
        return " ".join(fact.text for fact in self.play.facts)
