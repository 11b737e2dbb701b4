"""A room in memory, with the cards and the positions that a test wants."""

from functools import partial

from keeper.engine.grid import Board, name_of
from keeper.engine.play import Play
from keeper.games.radcrawl.game import GAME
from keeper.games.radcrawl.rules import crawl, gear, monsters
from keeper.games.radcrawl.rules.schema import Level, Reward
from keeper.games.radcrawl.rules.state import Room, Slot, Tile
from tests.games.scripted import Scripted, rules_of

square = Board(8).square
rules = partial(rules_of, GAME)


class Arena(Scripted):
    """At the door of an empty room. The Level is a blank one unless another is named."""

    game = GAME

    def __init__(self, level="Blank", floor=1, seed=1, heroes="4", advanced=False):
        own = (rules().as_advanced if advanced else rules()).model_copy()
        own.levels = own.levels | {"Blank": Level()}
        own.rewards = own.rewards | {"Nothing": Reward(kind="blank")}
        self.play = Play(GAME.begin(own), own, seed)
        GAME.start(self.play, {"heroes": heroes, "appetite": "steady"})
        self.rules, self.run = own, self.play.state.run
        self.run.level, self.run.floor, self.run.room = level, floor, Room()
        self.heroes = {hero.name[0]: hero for hero in self.run.heroes}

    def act(self, command, dice):
        self.rolling(" ".join(dice), lambda: GAME.act(self.play, command))

    def rolling(self, dice, action):
        room, before = self.run.room, len(self.play.tape)
        self.play.typed.extend(dice.split())
        action()
        assert not self.play.typed
        rolled = [key for key, _ in self.play.tape[before:] if key.startswith("d")]
        assert room is not self.run.room or len(rolled) == len(dice.split()), rolled
        return self

    def deal(self, *cards, dice="", reward="Nothing"):
        self.run.challenges.top = list(cards)
        kind = self.rules.rewards[reward].kind
        self.run.backs.top = [kind]
        self.run.rewards.setdefault(kind, type(self.run.backs)()).top.append(reward)
        return self(f"add / {dice}")

    def enter_room(self, dice):
        self.run.challenges.top = ["Stage Fright"]
        self.play.typed.extend(dice.split())
        crawl.next_room(self.play, self.run)
        return self

    def facing(self, card, *squares, hp=None):
        """Straight into a fight, with a monster on each square."""
        room = self.run.room
        room.fighting, room.tally["rounds"] = True, 1
        room.slots.append(Slot(card=card))
        for name in squares:
            full = hp or self.rules.breed(card).hp
            monsters.spawn(self.play, self.run, card, full).at = square(name)
        return self

    def put(self, **squares):
        for initial, name in squares.items():
            self.heroes[initial].at = square(name)
        return self

    def lay(self, terrain, *squares):
        self.run.room.tiles += [Tile(at=square(name), terrain=terrain) for name in squares]
        return self

    def holding(self, initial, name):
        self.heroes[initial].items.append(name)
        return self

    def at(self, who):
        return name_of((self.heroes.get(who) or self.monster(who)).at)

    def monster(self, number):
        return next(each for each in self.run.room.monsters if each.number == number)

    def bonus(self, initial, key):
        return gear.bonus(self.run, self.rules, self.heroes[initial], key)

    def sweep(self):
        """Win the room at a stroke."""
        self.run.room.monsters.clear()
        crawl.settle(self.play, self.run)
        return self

    @property
    def hp(self):
        return [hero.hp for hero in self.run.heroes]

    @property
    def foes(self):
        return [monster.hp for monster in self.run.room.monsters]

    @property
    def told(self):
        return " ".join(fact.text for fact in self.play.facts)
