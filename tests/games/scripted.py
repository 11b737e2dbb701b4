"""A game played in memory, with the dice that a test gives it."""

from functools import cache

import pytest

from keeper import KeeperError
from keeper.engine.content import default_rules


@cache
def rules_of(game):
    return game.rules_type.checked(default_rules(game.name))


class Scripted:
    """A subclass sets `game` and `play`, and lays out the table."""

    def __call__(self, *lines):
        """A line may end in `/ 5 4 1`: the dice that it rolls."""
        for line in lines:
            command, _, dice = line.partition(" / ")
            self.act(command, dice.split())
        return self

    def act(self, command, dice):
        self.play.typed.extend(dice)
        self.game.act(self.play, command)
        assert not self.play.typed

    def refuses(self, line, cause):
        with pytest.raises(KeeperError, match=cause):
            self(line)
        return self
