"""Keep with the extras, played in memory, for tests of one rule each."""

from functools import cache

import pytest

from keeper import KeeperError
from keeper.campaign.catalog import registry_of
from keeper.engine.play import Play
from keeper.games.keep import aftermath, menus
from keeper.games.keep.game import GAME
from keeper.rulebook.saved import installed

RULES = installed(GAME).model_copy(update={"extras": True})
SCARRED = RULES.model_copy(update={"scars": True})
ALDRIC = "add Aldric fighter armor=light"


@cache
def _parsed(line):
    return registry_of(GAME).find(line)


class Table:
    """Call it with lines. It gives back what the last one said. Every typed die must be used."""

    def __init__(self, *lines, seed=1, rules=RULES):
        self.play = Play(GAME.begin(rules), rules, seed, preferences={"luck": "never"})
        self.state, self.play.game = self.play.state, GAME
        self.said = self(*lines)

    def __call__(self, *lines):
        for line in lines:
            self.play.facts, self.play.warnings, self.play.memo = [], [], {}
            command, rest, _ = _parsed(line)
            args = command.parse(rest)
            self.play.typed.extend(",".join(args.all("dice")).replace(",", " ").split())
            self.reply = command.run(self.play, args)
            aftermath.play_out(self.play)
            assert not self.play.typed, f"{line} left dice over"
        return " ".join([*(fact.text for fact in self.play.facts), *self.play.warnings])

    def refuses(self, line, words):
        before = self.state.model_dump()
        with pytest.raises(KeeperError, match=words):
            self(line)
        assert self.state.model_dump() == before

    def __getitem__(self, name):
        foes = self.state.fight.foes if self.state.fight else []
        return next(each for each in (*self.state.party, *foes) if each.name == name)

    @property
    def menu(self):
        """Each choice by its label."""
        return {each.label or each.command: each for each in menus.choices(self.play)}

    def marks(self, name):
        return [mark.name for mark in self[name].conditions]


def cases(text):
    """Lines of `name | commands; with semicolons | what the last says`. `!` is what it does not."""
    rows = [[part.strip() for part in line.split("|")] for line in text.strip().splitlines()]
    return [(name, lines.split("; "), said.split("; ")) for name, lines, said in rows]


def check(said, expected):
    for words in expected:
        if words.startswith("!"):
            assert words[1:] not in said
        else:
            assert words in said
