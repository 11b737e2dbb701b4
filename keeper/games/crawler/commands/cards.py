"""Commands for reading and printing the cards."""

from pathlib import Path
from typing import Annotated

from keeper.engine.commands import Reply, command
from keeper.engine.files import write_bytes
from keeper.engine.names import match
from keeper.engine.params import Choice, File, Param
from keeper.engine.view import Block, Styled, Table, Text, heading
from keeper.games.crawler import wording
from keeper.games.crawler.rules import items
from keeper.games.crawler.rules.state import Crawler


def _names(play: Crawler) -> list[str]:
    return [*play.rules.cards, *play.rules.bosses, *play.rules.treasures]


@command("card", role="read", aliases=["items"])
def card(play: Crawler, typed: Annotated[str, Param("choice", _names, usage="NAME")] = "") -> Reply:
    """Read any card. Alone, it explains your own weapons, spells and items."""
    rules, run = play.rules, play.state.run
    rows: list[tuple[str, str]] = []
    name = match(typed, _names(play), "card") if typed or not run else run.hero
    if run and not typed:
        rows += [(n, wording.weapon_text(w)) for n, w in items.weapons(run, rules).items()]
        rows += wording.SPELL_TEXT.items() if rules.classes[run.hero].casts else ()
        rows += [
            (i.name, wording.effect_text(e, rules))
            for i, e in items.held(run, rules)
            if not e.weapon
        ]
    elif name in rules.treasures:
        treasure = rules.treasures[name]
        rows += [
            (hero, wording.effect_text(treasure.effect(hero), rules)) for hero in rules.classes
        ]
    else:
        found = rules.card(name)
        for each in found.monsters:
            rows.append(
                (f"{each.count} {each.name}", "  ".join(f"{s} {v}" for s, v in each.stats.items()))
            )
        rows += [
            ("Treasure", str(found.treasure)),
            ("Special", wording.special_of(found) or "none"),
        ]
        mode = rules.modes.get(run.mode) if run else None
        if mode and name in rules.bosses and (more := wording.boss_text(mode)):
            rows.append(("This mode", more))
    view: list[Block] = [heading(name), Table((), [(Styled(a, "dim"), b) for a, b in rows], 2)]
    return Reply({"name": name, "rows": [{"name": a, "text": b} for a, b in rows]}, view)


@command("export cards", role="read", examples=["export cards cards.pdf"])
def export(
    play: Crawler,
    path: Annotated[Path, File(writes="cards.pdf")],
    advanced: bool = False,
    overwrite: bool = False,
    *,
    paper: Annotated[str, Choice(("a4", "letter"), usage="a4|letter")] = "a4",
) -> Reply:
    """Make a print-and-play PDF of every card, with boxes for 16 mm dice. Print it at 100%.

    Every second page has the backs: print on both sides, flipping on the long edge. With advanced,
    it is the cards of the advanced rules.
    """
    from keeper.games.crawler.printing import printed

    rules = play.rules.as_advanced if advanced else play.rules
    write_bytes(path, [printed(rules, paper, play.warnings)], overwrite)
    return Reply({"path": str(path)}, [Text(f"Saved {path}")])
