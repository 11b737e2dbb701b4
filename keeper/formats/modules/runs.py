"""Decides which numbered paragraphs are areas. Keys mostly rise, so it looks for runs of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from itertools import accumulate

from keeper.formats.modules import keys
from keeper.formats.modules.cues import cues, is_just
from keeper.formats.modules.keys import Key
from keeper.formats.modules.lines import GUESSED, Line

Run = list[Key]

_OPEN_RUNS = 8
_LONGEST_STEP = 6


def runs_of_areas(lines: list[Line], in_tables: Collection[int]) -> list[Run]:
    found = [key for key in keys.numbered(lines) if key.at not in in_tables]
    sizes = _sizes(found, lines)
    runs = [run for run in rising(found, lines) if _has_substance(run, lines, sizes)]
    strong = [run for run in runs if run[0].is_strong and len(run) > 1]
    styles = {_style(run[0], lines) for run in strong}
    kept = strong + [
        run
        for run in runs
        if run[0].is_strong and len(run) == 1 and _style(run[0], lines) in styles
    ]
    if any(len(run) > 2 and run[0].mark in ("heading", "capitals") for run in strong):
        # Beside keys like those, a list with bold numbers or names is only a list.
        kept = [run for run in kept if not _is_bold_list(run, sizes)]
    weak = [run for run in runs if not run[0].is_strong and _is_more_than_a_list(run, sizes)]
    for run in sorted(weak, key=len, reverse=True):
        if not _is_inside(run, kept) and (not strong or _is_like_rooms(run, lines, sizes)):
            kept.append(run)
    kept = kept or [run for run in runs if run[0].is_strong and _is_like_rooms(run, lines, sizes)]
    _fill_gaps(kept, found)
    for run in kept:
        _settle_titles(run)
    return sorted(kept, key=lambda run: run[0].at)


def rising(found: list[Key], lines: list[Line]) -> list[Run]:
    """Give each key to the run that it follows best, or else let it begin one."""
    runs: list[Run] = []
    recent: list[Run] = []
    for key in found:
        costs = [_step(run[-1], key, lines) for run in recent]
        if costs and min(costs) <= _LONGEST_STEP:
            run = recent.pop(costs.index(min(costs)))
            run.append(key)
        else:
            runs.append(run := [key])
        recent.insert(0, run)
        if len(recent) > _OPEN_RUNS:
            recent.remove(min(reversed(recent[1:]), key=lambda run: run[0].is_strong))
    return runs


def _step(last: Key, key: Key, lines: list[Line]) -> float:
    """Measure how poorly one key follows another."""
    if key.series != last.series or key.is_strong != last.is_strong or not _follows(last, key):
        return float("inf")
    rise = key.low - last.high
    is_part = rise == 0
    cost: float = 0 if is_part else rise - 1
    if key.is_strong and _style(key, lines) == _style(last, lines):
        return min(cost, _LONGEST_STEP - 1)
    if key.is_strong and not (is_part or key.suffix or last.suffix):
        cost += 4 if key.mark == last.mark == "heading" else 2
    return cost + (0.5 if key.stop == last.stop else 3)


def _follows(last: Key, key: Key) -> bool:
    return (last.high, last.suffix) < (key.low, key.suffix)


def _style(key: Key, lines: list[Line]) -> tuple[str, int, str, bool]:
    return key.mark, lines[key.at].level, key.word, bool(key.stop) and key.stop != "last"


def _sizes(found: list[Key], lines: list[Line]) -> dict[int, int]:
    """Count the words from each key to the next, or for the last of a list, in its paragraph."""
    before = [0, *accumulate(line.text.count(" ") + 1 for line in lines)]
    sizes = {}
    for key, end in zip(found, [*(key.at for key in found[1:]), len(lines)], strict=False):
        own = len(lines[key.at].text[key.body if key.is_strong else key.after :].split())
        sizes[key.at] = own + before[end] - before[key.at + 1]
    return sizes


def _usual_size(run: Run, sizes: dict[int, int]) -> float:
    """Average the sizes, less the last, which may run on into other matter."""
    counted = [min(sizes[key.at], 100) for key in run[:-1] or run]
    return sum(counted) / len(counted)


def _has_substance(run: Run, lines: list[Line], sizes: dict[int, int]) -> bool:
    """Tell a run from a table of contents, a map's legend, chapters, a cast or a license."""
    chapters = sum(
        is_just(key.title, "matter") or "legal" in cues(lines[key.at].text[:300]) for key in run
    )
    above = lines[max(0, run[0].at - 3) : run[0].at]
    is_cast = any(line.level and is_just(line.text, "casts") for line in above)
    return _usual_size(run, sizes) >= 2 and chapters * 3 < len(run) and not is_cast


def _is_bold_list(run: Run, sizes: dict[int, int]) -> bool:
    is_packed = run[-1].at - run[0].at == len(run) - 1
    is_placed = sum("places" in cues(key.title) for key in run) * 2 >= len(run)
    return run[0].mark == "bold" and not run[0].word and is_packed and not is_placed


def _is_more_than_a_list(run: Run, sizes: dict[int, int]) -> bool:
    fewest = 2 if run[0].stop and all(key.title for key in run) else 3
    return len(run) >= fewest and _usual_size(run, sizes) >= 4


def _is_like_rooms(run: Run, lines: list[Line], sizes: dict[int, int]) -> bool:
    placed = sum("places" in cues(lines[key.at].text[:60]) for key in run)
    return placed * 2 >= len(run) and _usual_size(run, sizes) >= 12


def _is_inside(run: Run, others: list[Run]) -> bool:
    """Tell whether a run is a list within one area of another."""
    return not run[0].series and any(
        other[0].at < run[0].at and run[-1].at < other[-1].at for other in others
    )


def _fill_gaps(runs: list[Run], found: list[Key]) -> None:
    """Add to each run the keys that it skips, if they are there in some other style."""
    taken = {key.at for run in runs if len(run) > 1 for key in run}
    spare = [key for key in found if key.at not in taken]
    places = [key.at for key in spare]
    for run in [run for run in runs if len(run) > 1]:
        filled: Run = []
        for key in run:
            start = filled[-1].at if filled else key.at - 4
            for other in spare[bisect_right(places, start) : bisect_left(places, key.at)]:
                if filled:
                    fits = _follows(filled[-1], other) and _follows(other, key)
                else:
                    fits = other.high == key.low - 1 and other.stop == key.stop
                if fits and other.series == key.series and other.at not in taken:
                    filled.append(other)
                    taken.add(other.at)
            filled.append(key)
        for other in spare[bisect_right(places, run[-1].at) :][:3]:
            last = filled[-1]
            is_set_alike = other.stop == last.stop or (other.is_strong and other.mark == last.mark)
            is_alike = other.series == last.series and is_set_alike and other.title
            if (
                is_alike
                and _follows(last, other)
                and other.low <= last.high + 1
                and other.at not in taken
            ):
                filled.append(other)
                taken.add(other.at)
        run[:] = filled
    runs[:] = [run for run in runs if len(run) > 1 or run[0].at not in taken]


def _settle_titles(run: Run) -> None:
    """Where most areas have no title, a short first sentence is not one either."""
    if sum(bool(key.title) for key in run) < len(run) * 0.6:
        for key in run:
            if key.mark == "titled":
                key.title, key.body = "", key.after


def runs_of_names(lines: list[Line], in_tables: Collection[int]) -> list[Run]:
    """Find the areas of a module that has no numbers: titles of one style that name places."""
    styles: dict[tuple[str, int], Run] = {}
    for at, line in enumerate(lines):
        key = None if at in in_tables or line.depth > 1 else keys.named(at, line)
        if key and key.mark != "titled" and not is_just(key.title, "matter"):
            styles.setdefault((key.mark, line.level), []).append(key)

    def places(run: Run) -> int:
        return sum("places" in cues(key.title) for key in run)

    fitting = [run for run in styles.values() if places(run) >= max(3, len(run) * 0.4)]
    best = max(fitting, key=lambda run: (places(run), lines[run[0].at].level % GUESSED), default=[])
    return [best] if best else []
