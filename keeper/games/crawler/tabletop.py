"""The cards with the dice on them, the roll, the Pool and the items, for a page."""

from collections.abc import Iterator, Mapping, Sequence

from keeper.engine.english import capitalized, so_many
from keeper.engine.tabletop import Box, Card, Face, Shelf, Tabletop
from keeper.games.crawler import view, wording
from keeper.games.crawler.arranging import KIND_NAMES, STAT_NAMES, Arrangement, among
from keeper.games.crawler.rules import items, pool, rooms
from keeper.games.crawler.rules.schema import KINDS, Rules, Stat
from keeper.games.crawler.rules.state import Crawl, Die, Monster

FOCUS = "focus"
"""The key of the box in which dice are kept."""


def key_of(monster: Monster, stat: Stat | None) -> str:
    return f"monster {monster.number} {stat or ''}"


def loose_dice(arranged: Arrangement) -> dict[str, Die]:
    """List the dice that can be tapped, by their keys."""
    dice = enumerate([*arranged.hand, *arranged.roll.spare])
    return {f"die {at}": die for at, die in dice if not arranged.is_placed(die)}


def laid_out(run: Crawl, rules: Rules, arranged: Arrangement | None = None) -> Tabletop:
    if run.roll and not arranged:
        arranged = Arrangement(run, rules, run.roll)
    held = [
        Card(
            item.name,
            [wording.effect_text(effect, rules)],
            style="spent" if item.flipped else "prize",
        )
        for item, effect in items.held(run, rules)
    ]
    held += [Card(so_many("Coin", run.coin), icon="chest", style="prize")] if run.coin else []
    top = [_tray(arranged)] if arranged else [_pool(run, rules, with_focus=True)]
    rest = [Shelf("", [_pool(run, rules, with_focus=False)], is_wide=True)] if arranged else []
    shelves = [*_room(run, rules, arranged), *rest, Shelf("Items", held)]
    if run.peek:
        shelves.insert(0, seen(run, rules, [], None))
    return Tabletop(view.title(run, rules), None, shelves, Shelf("", top, is_wide=True))


def seen(run: Crawl, rules: Rules, order: Sequence[int], discard: int | None) -> Shelf:
    """Lay out the cards that are being looked at. A card's key is its place among them."""
    assert run.peek
    cards = []
    for at, name in enumerate(run.decks[run.peek.deck].top[: run.peek.cards]):
        if run.peek.deck == "treasure":
            lines = [wording.effect_text(rules.treasures[name].effect(run.hero), rules)]
        else:
            card = rules.card(name)
            lines = [f"{so_many(m.name, m.count)}: {_figures(m.stats)}" for m in card.monsters]
            lines += wording.special_of(card), f"Treasure {card.treasure}"
        title = f"{order.index(at) + 1}. {name}" if at in order else name
        style = "spent" if at == discard else "chosen" if at in order else ""
        cards.append(Card(title, lines, style=style, key=str(at)))
    return Shelf(f"Next in the {run.peek.deck} deck", cards)


def _figures(stats: Mapping[Stat, int]) -> str:
    return ", ".join(f"{STAT_NAMES[stat]} {value}" for stat, value in stats.items())


def _face(die: Die) -> Face:
    return Face(
        die.face, die.kind, f"{'Focused ' if die.focused else ''}{KIND_NAMES[die.kind]} {die.face}"
    )


def _tray(arranged: Arrangement) -> Card:
    run, roll, dice = arranged.run, arranged.roll, []
    for key, die in loose_dice(arranged).items():
        marks = {
            "held": among(die, arranged.held),
            "spent": among(die, roll.spare),
            "kept": die.focused,
        }
        style = " ".join([die.kind, *(mark for mark, applies in marks.items() if applies)])
        dice.append(_face(die)._replace(style=style, key=key))
    idle = [die for die in run.focus if not among(die, arranged.hand)]
    used = sum(not arranged.is_placed(die) for die in run.focus) + len(arranged.kept)
    slots = f"{used} of {arranged.rules.classes[run.hero].focus}"
    focus = Box("Focus", slots, "slot", [*map(_face, (*idle, *arranged.kept))], FOCUS)
    if roll.weapon:
        text = wording.weapon_text(roll.weapon, KIND_NAMES[roll.weapon.kind])
    else:
        text = wording.SPELL_TEXT[roll.spell]
    return Card(f"{capitalized(roll.name)}: {text}", style="b-tray", boxes=[focus], dice=dice)


def _pool(run: Crawl, rules: Rules, with_focus: bool) -> Card:
    hero = rules.classes[run.hero]
    boxes = [
        Box(KIND_NAMES[kind], f"{run.pool[kind]}/{pool.cap(run, rules, kind)}", kind)
        for kind in KINDS
        if hero.dice.get(kind)
    ]
    boxes += [Box("Wilds ready", run.wilds, "W")] if run.wilds else []
    if with_focus:
        boxes.append(Box("Focus", f"{len(run.focus)}/{hero.focus}", dice=[*map(_face, run.focus)]))
    boxes.append(Box("Score", rooms.score(run, rules, won=False)))
    return Card(f"{capitalized(run.hero)}'s Pool", icon="shield", style="hero", boxes=boxes)


def _room(run: Crawl, rules: Rules, arranged: Arrangement | None) -> Iterator[Shelf]:
    for place, name in enumerate(run.room.cards):
        card, icon = rules.card(name), "crown" if name in rules.bosses else "skull"
        special = "" if items.has_mirror(run, rules) else wording.special_of(card)
        if card.trap in run.room.traps:
            yield Shelf("", [Card(name, [special], "warning", "foe")], is_wide=True)
        # The living come first, where a phone shows them.
        monsters = sorted(run.room.monsters, key=lambda each: each.dead or each.fled)
        cards = [_monster(each, icon, arranged) for each in monsters if each.card == place]
        yield Shelf(name, cards, f"Treasure {card.treasure}. {special}")


def _monster(monster: Monster, icon: str, arranged: Arrangement | None) -> Card:
    aims = arranged.aims if arranged else ()
    aimed = {stat: aim.dice for aim in aims for each, stat in aim.targets if each is monster}
    boxes = []
    for stat, value in monster.stats.items():
        cover = monster.covers.get(stat)
        dice = [_face(die) for die in (cover.dice if cover else aimed.get(stat, ()))]
        if cover and cover.strays:
            dice = [
                each._replace(style=f"{each.style} spent", about=f"{each.about}, lost")
                for each in dice
            ]
        is_shut = cover or monster.dead or monster.fled
        style = "covered" if is_shut else "slot filled" if stat in aimed else "slot"
        boxes.append(Box(STAT_NAMES[stat], value, style, dice, key_of(monster, stat)))
    is_hidden = monster.marked or None in aimed
    fate = (
        "dead"
        if monster.dead
        else "fled"
        if monster.fled
        else "cannot see you"
        if is_hidden
        else ""
    )
    title, style = f"{monster}, {fate}" if fate else str(monster), "spent" if fate else "foe"
    return Card(title, (), icon, style, boxes=boxes, key=key_of(monster, None))
