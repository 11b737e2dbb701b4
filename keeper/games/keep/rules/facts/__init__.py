"""The kinds of fact that every way of playing shares, under one name."""

from keeper.games.keep.rules.facts.adventure import *  # noqa: F403
from keeper.games.keep.rules.facts.base import KeepFact as KeepFact
from keeper.games.keep.rules.facts.combat import *  # noqa: F403
from keeper.games.keep.rules.facts.effects import *  # noqa: F403
from keeper.games.keep.rules.facts.marks import *  # noqa: F403
from keeper.games.keep.rules.facts.party import *  # noqa: F403
