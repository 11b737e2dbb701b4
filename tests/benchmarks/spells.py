"""Which choice is best in each stock fight, and what a caster is worth. No time is measured."""

from collections import Counter
from statistics import mean

from keeper.engine.random_tables import shipped_tables
from keeper.games.keep.delving import encounters
from keeper.games.keep.odds import options
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.effects import spellbook
from tests.benchmarks.measure import TINY
from tests.games.keep.table import RULES, Table

THREE = (
    "add Aldric fighter str+1 shield armor=light",
    "add Brenna fighter weapon=greataxe armor=medium",
    "add Wren thief dex+1 weapon=bow armor=light",
)
FOURTH = {"fighter": "medium", "wizard": "none", "cleric": "light"}


def _fights(fourth):
    """Each guardian, against a party of the lowest level for its depth, with one point of Luck."""
    for depth, level in [(1, 1)] if TINY else [(1, 1), (2, 3), (3, 5)]:
        lines = [
            f"{line} level={level}" for line in (*THREE, f"add Ume {fourth} armor={FOURTH[fourth]}")
        ]
        rows = shipped_tables("keep")[f"guardian {depth}"][1]["rows"]
        for face in range(1, 2 if TINY else len(rows) + 1):
            table = Table(*lines, "edit party luck=1")
            table["Ume"].spells += spellbook.on_offer(RULES, table["Ume"])
            table.play.typed.append(str(face))
            table.state.met = encounters.encounter(table.play, f"Guardian {depth}")
            yield options.ranked(
                table.play, fights.foes_just_met(table.play, roll_pool=False), "save"
            )


def measured():
    wins = {}
    for fourth in FOURTH:
        ranked = list(_fights(fourth))
        wins[fourth] = mean(rows[0][1].win for rows in ranked)
        if fourth != "fighter":
            best = Counter(rows[0][0].command for rows in ranked)
            spells = Counter()
            for command, count in best.items():
                spells.update(
                    {s: count for s in RULES.spells if command.startswith(f"cast Ume {s}")}
                )
            share = 100 * max(spells.values(), default=0) / len(ranked)
            yield (
                f"The {fourth}'s most useful spell is the best choice in",
                share,
                50,
                "% of fights",
            )
            worth = wins[fourth] / wins["fighter"]
            yield (
                f"Wins with a {fourth} who casts once, against a third fighter",
                worth,
                0.95,
                "x",
                "at least",
            )
