"""A match in memory, with the characters that a test wants."""

from functools import partial

from keeper.engine.grid import name_of
from keeper.engine.play import Play
from keeper.games.dive.game import GAME
from keeper.games.dive.rules.state import BOARD, Fighter
from tests.games.scripted import Scripted, rules_of

rules = partial(rules_of, GAME)


class Table(Scripted):
    """Two people, White to move. A character is `d4 orc sword [class ability] [hp]`."""

    game = GAME

    def __init__(self, white, black, advanced=False):
        self.play = Play(GAME.begin(rules()), rules().model_copy(deep=True), 1)
        GAME.act(self.play, "start advanced bot=none" if advanced else "start bot=none")
        self.run = self.play.state.run
        self.run.side = 0
        teams = enumerate((white, black))
        self.run.fighters = [
            self._one(s, *each.split()) for s, of in teams for each in of.split(",")
        ]

    def _one(self, side, square, species, weapon, *more):
        hp = int(more[-1]) if more and more[-1].isdigit() else rules().species[species].hp
        gifts = dict(zip(("skill", "ability"), (w for w in more if not w.isdigit()), strict=False))
        return Fighter(
            side=side, species=species, weapon=weapon, hp=hp, at=BOARD.square(square), **gifts
        )

    @property
    def hp(self):
        return [each.hp for each in self.run.fighters]

    @property
    def squares(self):
        return [name_of(each.at) for each in self.run.fighters]
