"""Which boss waits, and how to be ready for one whose gaze kills."""

from collections.abc import Sequence

from keeper.engine.errors import KeeperError
from keeper.games.crawler.rules import facts, items, pool
from keeper.games.crawler.rules.schema import Kind, Rules
from keeper.games.crawler.rules.state import Crawl, Crawler, Item


def is_guarded(run: Crawl, rules: Rules) -> bool:
    return any(effect.mirror or effect.gaze_guard for _, effect in items.held(run, rules))


def buried(run: Crawl, rules: Rules) -> str | None:
    """The Treasure that digging finds."""
    guards = (name for name, each in rules.treasures.items() if each.effect(run.hero).gaze_guard)
    return next(guards, None)


def pick_boss(play: Crawler, run: Crawl) -> str:
    rules = play.rules
    safe = [name for name, boss in rules.bosses.items() if not boss.gaze]
    cannot_dig = rules.house.show_boss and not (buried(run, rules) and run.plan[1:])
    redraw = (rules.house.redraw_gaze or cannot_dig) and not is_guarded(run, rules)
    return play.pick((redraw and safe) or list(rules.bosses))


def needs_guard(run: Crawl, rules: Rules) -> bool:
    """Whether the boss that has been shown would kill on sight, and digging would help."""
    if not run.shown_boss or not rules.card(run.shown_boss).gaze:
        return False
    return not is_guarded(run, rules) and buried(run, rules) is not None


def why_no_digging(run: Crawl, rules: Rules) -> str:
    if not needs_guard(run, rules):
        return "You can dig only when the boss is shown, and you have no guard against its gaze."
    return "" if run.room.looted else "Defeat the room and loot it first."


def dig(play: Crawler, run: Crawl, picks: Sequence[Kind]) -> None:
    if why := why_no_digging(run, play.rules):
        raise KeeperError(why)
    name = buried(run, play.rules)
    assert name is not None
    items.pull(run, name)
    run.items.append(Item(name=name))
    play.record(facts.Loot(), f"You dig up the {name}.", ref=run.number, style="notice")
    pool.damage(play, run, play.rules.house.dig_damage, "digging", picks)
