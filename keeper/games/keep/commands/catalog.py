"""Keep's own commands, under the headings that `help` shows."""

from keeper.engine.commands import declared_in
from keeper.games.keep.bestiary import commands as bestiary
from keeper.games.keep.commands import (
    calendar,
    captives,
    checks,
    combat,
    corrections,
    exploring,
    health,
    hiring,
    importing,
    items,
    missions,
    odds,
    party,
    spells,
    todo,
    trade,
    walking,
)
from keeper.games.keep.history import queries, records
from keeper.games.keep.module import commands as module
from keeper.games.keep.module import map_commands
from keeper.games.keep.world import commands as world
from keeper.games.keep.world import queries as world_queries

GROUPS = {
    "Party": declared_in(party, hiring, corrections, importing, checks),
    "Fights": declared_in(combat, odds, health, spells, captives, bestiary),
    "Adventure": declared_in(missions, items, trade, exploring, walking),
    "Module": declared_in(module, map_commands),
    "World": declared_in(world, world_queries, calendar),
    "Logbook": declared_in(queries, records, todo),
}
