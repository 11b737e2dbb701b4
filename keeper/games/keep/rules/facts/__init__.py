"""Every kind of fact that Keep records, under one name."""

from keeper.games.keep.rules.facts.adventure import *  # noqa: F403
from keeper.games.keep.rules.facts.base import KeepFact as KeepFact
from keeper.games.keep.rules.facts.combat import *  # noqa: F403
from keeper.games.keep.rules.facts.effects import *  # noqa: F403
from keeper.games.keep.rules.facts.party import *  # noqa: F403
from keeper.games.keep.rules.facts.world import *  # noqa: F403
