"""What `simulate world` counts as a bot plays, and how it is summed over many worlds."""

from collections import Counter
from collections.abc import Sequence, Set
from statistics import median

from keeper.engine.commands import Reply
from keeper.engine.trials import Outcome, Progress, Trial
from keeper.engine.view import Table
from keeper.gamekit.simulating import played, summed
from keeper.games.keep.model.state import Ended, KeepPlay
from keeper.games.keep.rules import areas
from keeper.games.keep.rules.party import marks
from keeper.games.keep.world import plans
from keeper.store.logbook import Row

_SHORT = 5
_SHARES = {
    "free_share": ("free", "fights"),
    "beaten_share": ("beaten", "fights"),
    "short_share": ("short", "fights"),
    "busiest_share": ("busiest", "checks"),
    "repeated_share": ("repeated", "descriptions"),
}
_LINES = {
    "days": "Days",
    "fights": "Fights",
    "jobs": "Jobs taken",
    "level": "Level at the end",
    "free_share": "Fights that cost no hit point and no Luck",
    "beaten_share": "Fights lost or fled",
    "short_share": f"Fights over within {_SHORT} rounds",
    "longest": "Rounds of the longest fight of all",
    "villain_rounds": "Rounds against the villain, the median",
    "named": "Worlds in which the traitor is named",
    "wronged": "Worlds in which someone is wrongly accused",
    "busiest_share": "Checks made by the busiest character",
    "marked": "Characters with a scar or a bond",
    "repeated_share": "Descriptions that the first world had",
}


class Tally:
    """One world's counts. `earlier` is what the world before it described."""

    def __init__(self, earlier: Set[str] | None = None) -> None:
        self.earlier, self.descriptions = earlier, set[str]()
        self._fights, self._villain_rounds = list[Ended](), 0
        self._is_at_the_villain = False
        self._tries, self._tries_before, self._jobs_before = Counter[str](), Counter[str](), 0

    def begin(self, play: KeepPlay) -> None:
        self._tries_before = Counter({who.name: who.tries for who in play.state.party})
        self._jobs_before = play.state.missions

    def note(self, play: KeepPlay, ended: Ended | None) -> None:
        state, world = play.state, play.state.present_world()
        if ended and ended.rounds:
            self._fights.append(ended)
            if self._is_at_the_villain:
                self._villain_rounds = ended.rounds
        if state.fight:
            return
        self._is_at_the_villain = False
        for who in state.party:
            self._tries[who.name] = who.tries - self._tries_before[who.name]
        if state.scene:
            self.descriptions.add(state.scene.text)
        if state.delve:
            site, room = areas.here(play)
            self._is_at_the_villain = site.name == world.villain.seat and site.has_goal_in(room)
            found = (
                room.detail,
                room.wonder,
                *(e.text for e in (room.scene, room.trap, room.foes) if e),
            )
            self.descriptions.update(filter(None, found))

    def figures(self, play: KeepPlay) -> dict[str, float]:
        world, fights = play.state.present_world(), self._fights
        heroes = [who for who in play.state.party if not who.hireling]
        found: dict[str, float] = {
            "days": world.day,
            "fights": len(fights),
            "beaten": sum(each.outcome in ("lost", "fled") for each in fights),
            "jobs": play.state.missions - self._jobs_before,
            "level": plans.level(play),
            "free": sum(not each.cost for each in fights),
            "short": sum(each.rounds <= _SHORT for each in fights),
            "longest": max((each.rounds for each in fights), default=0),
            "villain_rounds": self._villain_rounds,
            "named": world.caught,
            "wronged": any(each.cleared for each in world.people),
            "checks": self._tries.total(),
            "busiest": max(self._tries.values(), default=0),
            "marked": sum(bool(marks.names_of(who)) for who in heroes),
        }
        if self.earlier is not None:
            found["descriptions"] = len(self.descriptions)
            found["repeated"] = len(self.descriptions & self.earlier)
        return found


def report(play: KeepPlay, trial: Trial, games: int, seed: str | None) -> Reply:
    """Make the reply of `simulate world`, which is played once the campaign file is let go."""
    stream = f"simulate {seed or play.seed}"

    def play_them(progress: Progress | None) -> Reply:
        row = _summed(played([trial], games, stream, progress)[0])
        won = "{:.0%} of {:,}, and {:.0%} to {:.0%} at 95%".format(
            row["win"], games, *row["interval"]
        )
        lines = [(f"Won ({trial.label})", won)]
        lines += [("Unfinished", str(row["unfinished"]))] if row["unfinished"] else []
        lines += [(title, _shown(key, row[key])) for key, title in _LINES.items() if key in row]
        return Reply(row | {"rows": [{"name": trial.label} | row]}, [Table((), lines)])

    return Reply(later=play_them)


def _summed(outcomes: Sequence[Outcome]) -> Row:
    row = summed(outcomes)
    for key, (part, whole) in _SHARES.items():
        if whole in row:
            row[key] = row[part] / row[whole] if row[whole] else 0.0
    rounds = [each.figures["villain_rounds"] for each in outcomes]
    row["villain_rounds"] = median([each for each in rounds if each] or [0])
    if "longest" in row:
        row["longest"] = max(each.figures["longest"] for each in outcomes)
    return row


def _shown(key: str, value: float) -> str:
    is_share = key in (*_SHARES, "named", "wronged")
    return f"{value:.0%}" if is_share else f"{value:,.1f}".removesuffix(".0")
