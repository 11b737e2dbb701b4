"""Keep's own commands, under the headings that `help` shows."""

from keeper.engine.commands import declared_in
from keeper.games.keep.commands import (
    bestiary,
    checks,
    choosing,
    combat,
    conditions,
    corrections,
    exploring,
    health,
    importing,
    items,
    missions,
    odds,
    party,
    spells,
    treasure,
    world,
)

GROUPS = {
    "Party": declared_in(party, corrections, importing),
    "Fights": declared_in(combat, odds, health, conditions, spells, checks, bestiary),
    "Adventure": declared_in(missions, treasure, items, exploring, choosing),
    "World": declared_in(world),
}
