"""The room, the heroes and the cards in play, for a page."""

from keeper.engine.english import capitalized, listed
from keeper.engine.grid import Board, Point, name_of
from keeper.engine.tabletop import Box, Card, Shelf, Tabletop
from keeper.engine.view import Cell, Map, Piece
from keeper.gamekit import squares
from keeper.games.radcrawl import view, wording
from keeper.games.radcrawl.rules import board, dealing, gear
from keeper.games.radcrawl.rules.schema import STATS, Rules
from keeper.games.radcrawl.rules.state import Crawl, Hero, Monster


def key_of(who: Hero | Monster) -> str:
    return f"hero {who}" if isinstance(who, Hero) else f"monster {who.number}"


def laid_out(run: Crawl, rules: Rules) -> Tabletop:
    room = run.room
    party = Shelf("Heroes", [_hero(run, rules, hero) for hero in run.heroes])
    ground = [
        Card(capitalized(name), [wording.terrain_text(rules, name)])
        for name in dict.fromkeys(tile.terrain for tile in room.tiles)
    ]
    level = Shelf("This floor", [_card(rules, run.level), *ground], is_wide=True)
    held = [name for hero in run.heroes for name in hero.items] + run.boons + room.boons
    owned = [
        Shelf("In use", [_card(rules, name, "prize") for name in dict.fromkeys(held)]),
        Shelf("In the bag", [_card(rules, name) for name in dict.fromkeys(run.bag)]),
    ]
    headline, floor = view.title(run, rules), _floor(run, rules)
    if not room.fighting:
        challenges = [
            Card(
                dealing.headline(rules, slot),
                [view.threat(rules, slot), f"Reward: {slot.back or 'none'}"],
                _icon(rules, slot.card) if slot.count else "warning",
                "foe",
            )
            for slot in room.slots
        ]
        return Tabletop(
            headline, floor, [party, level, *owned], Shelf("", challenges, is_wide=True)
        )
    breeds = [_breed(run, rules, card) for card in dict.fromkeys(m.card for m in room.monsters)]
    rewards = [_reward(run, rules, slot.reward) for slot in room.slots if slot.reward]
    foes = Shelf("Monsters", breeds, is_wide=True)
    return Tabletop(headline, floor, [party, foes, Shelf("Rewards", rewards), level, *owned])


def damage_of(run: Crawl, rules: Rules, hero: Hero) -> str:
    more = gear.damage_bonus(run, rules, hero)
    return gear.weapon_of(rules, hero).damage + (f"+{more}" if more else "")


def _card(rules: Rules, name: str, style: str = "") -> Card:
    return Card(name, [wording.text_of(rules, name)], style=style)


def _reward(run: Crawl, rules: Rules, name: str) -> Card:
    quest = rules.rewards[name].quest
    so_far = f"So far: {run.room.tally.get(quest.goal, 0)}" if quest else ""
    return Card(name, [wording.text_of(rules, name), so_far], "chest", "prize")


def _icon(rules: Rules, card: str) -> str:
    if card in rules.bosses:
        return "crown"
    return "bow" if rules.breed(card).attack.range > 1 else "skull"


def _breed(run: Crawl, rules: Rules, card: str) -> Card:
    numbers = ", ".join(str(m.number) for m in run.room.monsters if m.card == card)
    breed = rules.breed(card)
    return Card(f"{breed.name} {numbers}", [wording.powers(breed)], _icon(rules, card), "foe")


def _left_to(run: Crawl, hero: Hero) -> str:
    if not hero.hp or hero.trapped:
        return "Stuck in a tunnel" if hero.hp else "Down"
    left = [*(["move"] if not hero.moved else []), *(["act"] if not hero.acted else [])]
    return "" if not run.room.fighting else f"Can {listed(left)}" if left else "Done"


def _hero(run: Crawl, rules: Rules, hero: Hero) -> Card:
    arms = f"{hero.weapon}: {damage_of(run, rules, hero)}, range {gear.range_of(run, rules, hero)}"
    return Card(
        hero.name,
        [arms, listed(hero.items), _left_to(run, hero)],
        style="hero" if hero.hp and not (hero.moved and hero.acted) else "spent",
        health=(hero.hp, gear.full_hp(run, rules, hero)),
        boxes=[Box(stat, hero.stats[stat]) for stat in STATS],
        key=key_of(hero),
    )


def _floor(run: Crawl, rules: Rules) -> Map:
    grid, pieces = Board(run.room.size), []
    for hero in run.standing:
        style = "hero" + (" spent" if hero.acted else "")
        piece = _piece(grid, hero, style, gear.full_hp(run, rules, hero))
        pieces.append(piece._replace(label=hero.name[0]))
    for monster in run.room.monsters:
        piece = _piece(grid, monster, "foe", monster.full_hp)
        pieces.append(piece._replace(icon=_icon(rules, monster.card), label=str(monster.number)))
    terrain = {square: _ground(run, rules, square) for square in grid.squares() if run.room.tiles}
    return squares.drawn(grid, terrain, pieces)


def _piece(grid: Board, who: Hero | Monster, style: str, full_hp: int) -> Piece:
    return Piece(
        *squares.spot(grid, who.at),
        style + (" prone" if who.prone else ""),
        about=f"{who} on {name_of(who.at)}, {who.hp} HP{', prone' if who.prone else ''}",
        key=key_of(who),
        health=(who.hp, full_hp),
    )


def _ground(run: Crawl, rules: Rules, square: Point) -> Cell:
    name = next((tile.terrain for tile in run.room.tiles if tile.at == square), "")
    terrain, cell = rules.terrain.get(name), squares.PLAIN._replace(about=name)
    if terrain and terrain.blocks:
        return cell._replace(style="wall")
    if board.hazards(run, rules, square):
        icon = "warning" if terrain and terrain.hazard else ""
        return cell._replace(style="unsafe", icon=icon, about=f"{name} unsafe".strip())
    if terrain and terrain.damage:
        return cell._replace(style="lit", icon="star")
    return cell._replace(style="rough", label=terrain.sign * 2) if terrain else cell
