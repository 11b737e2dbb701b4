"""Commands for reading and printing the cards."""

from keeper.engine.args import Args
from keeper.engine.commands import FILES, Reply, command
from keeper.engine.files import write_bytes
from keeper.engine.names import match
from keeper.engine.view import Block, Styled, Table, Text, heading
from keeper.games.crawler import wording
from keeper.games.crawler.rules import items
from keeper.games.crawler.rules.state import Crawler


def _names(play: Crawler) -> list[str]:
    return [*play.rules.cards, *play.rules.bosses, *play.rules.treasures]


@command("card", "[NAME]", role="read", complete=_names, aliases=["items"])
def card(play: Crawler, args: Args) -> Reply:
    """Read any card. Alone, it explains your own weapons, spells and items."""
    rules, run = play.rules, play.state.run
    rows: list[tuple[str, str]] = []
    name = match(args.text, _names(play), "card") if args.text or not run else run.hero
    if run and not args.text:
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


@command(
    "export cards",
    "FILE [advanced] [paper=a4|letter] [overwrite]",
    role="read",
    options={"paper": ("a4", "letter")},
    complete=FILES,
    examples=["export cards cards.pdf"],
)
def export(play: Crawler, args: Args) -> Reply:
    """Make a print-and-play PDF of every card, with boxes for 16 mm dice. Print it at 100%.

    Every second page has the backs: print on both sides, flipping on the long edge. With advanced,
    it is the cards of the advanced rules.
    """
    from keeper.games.crawler.printing import printed

    overwrite, paper = args.flag("overwrite") is not None, args.choice("paper", ("a4", "letter"))
    rules = play.rules.as_advanced if args.flag("advanced") else play.rules
    path = args.file("export cards cards.pdf")
    write_bytes(path, [printed(rules, paper or "a4", play.warnings)], overwrite)
    return Reply({"path": str(path)}, [Text(f"Saved {path}")])
