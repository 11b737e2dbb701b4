"""A careful way through a module. It sees only the menus, and what the party has seen."""

from keeper.engine.moves import Move, first_of
from keeper.games.keep.delving.bot import LIKELY, Delver, Moves, because
from keeper.games.keep.module import dwellers
from keeper.games.keep.module.progress import Progress


def choose(progress: Progress, choices: Moves) -> Move | None:
    """Pick a move between fights. There is none once every area has been seen."""
    play, at = progress.play, progress.bookmark.at
    if not play.state.standing:
        return choices[0]
    if first_of(choices, "retreat"):
        return _barred(progress, choices)
    if chore := first_of(choices, "chore", "bandage", "heal", "learn"):
        return chore
    if all(progress.is_done(site) for site in range(len(progress.book.sites))):
        return None
    if at is None:
        return first_of(choices, "site")
    if Delver().is_spent(play):
        return because(first_of(choices, "home"), "Too little is left.")
    visited = progress.visited(at)
    is_in_town = dwellers.is_a_town(play, progress.book.sites[at[0]])
    if visited.can_be_searched and not (visited.searches or is_in_town):
        return first_of(choices, "search")
    if onward := [each for each in choices if each.kind in ("way", "lead")]:
        return min(onward, key=lambda each: each.subject)
    again = first_of(choices, "search" if visited.can_be_searched else "attack")
    return because(again, "There must be another way on.")


def _barred(progress: Progress, choices: Moves) -> Move:
    """Deal with foes or a trap. What the party has backed away from once, it tries next time."""
    play, at, retreat = progress.play, progress.bookmark.at, choices[-1]
    if disarm := first_of(choices, "disarm"):
        return disarm if disarm.chance >= LIKELY else choices[1]
    if choices[0].kind != "fight":
        return choices[0]
    fight, cost = choices[0], float(choices[0].subject)
    is_passing, is_spent = progress.bookmark.wanderers is not None, Delver().is_spent(play)
    if not is_spent and Delver().dares(play, (4 if is_passing else 1.5) * cost):
        return fight
    tries = [each for each in choices if each.kind in ("sneak", "talk", "pay")]
    best = max(tries, key=lambda each: (each.chance, each.kind != "sneak"), default=None)
    if is_spent or is_passing:
        return retreat.because("There is nothing to gain by it just now.")
    if best and best.chance >= 0.5:
        return best
    if Delver().dares(play, cost):
        return fight
    if at and progress.visited(at).retreated:
        return (best or fight).because("There is no other way on.")
    return retreat.because("Leave them for later.")
