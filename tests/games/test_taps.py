"""What a page offers of the four small games: only legal moves, and every legal move."""

import json
from collections import deque
from itertools import permutations, product
from random import Random

import pytest

from keeper import KeeperError, games
from keeper.engine.grid import SQUARES, name_of
from keeper.engine.play import Play
from keeper.games.crawler.rules import rooms
from keeper.games.crawler.rules.state import Item
from keeper.games.dive.commands.shared import written
from keeper.games.dive.rules import legality
from keeper.games.dive.rules.state import BOARD, Action
from tests.games.hexdungeon.delve import Delve
from tests.games.scripted import rules_of

MOVES = 14


class Table:
    def __init__(self, name, *lines, seed=1):
        self.game = games.named(name)
        self.play = Play(self.game.begin(rules_of(self.game)), rules_of(self.game), seed)
        for line in lines:
            self.game.act(self.play, line)

    @property
    def run(self):
        return self.play.state.run

    @property
    def step(self):
        return self.game.first_step(self.play, is_asking=False)

    def after(self, line):
        """The state that a line would lead to, with fixed dice."""
        play = Play(self.play.state.model_copy(deep=True), self.play.rules, 7)
        self.game.act(play, line)
        return play.state.model_dump_json()

    def legal(self, lines):
        found = set()
        for line in lines:
            try:
                found.add(self.after(line))
            except KeeperError:
                continue
        return found

    def tap(self, *taps):
        """Each is a key on the table, or a button's words. Gives the move that they end at."""
        step = self.step
        for tap in taps:
            (move,) = (each for each in step.offers if tap == (each.on or each.button[0]))
            step = move.then and move.then()
        return move


def whole_moves(first, skipping=()):
    """Every move that taps lead to, those of fewest taps first."""
    steps, seen = deque([first]), set()
    yield from filter(None, [first.advice])
    while steps:
        for move in steps.popleft().moves:
            if not move.then:
                yield move
            elif move.words not in (*skipping, "More"):
                step = move.then()
                look = repr((step.ask, step.table, [each[:-1] for each in step.moves]))
                if not step.table or look not in seen:
                    steps.append(step)
                seen.add(look)


def keys_of(table):
    shelves = [*table.shelves, *filter(None, [table.foremost])]
    cards = [card for shelf in shelves for card in shelf.cards]
    things = [*cards, *(each for card in cards for each in (*card.boxes, *card.dice))]
    return {
        each.key for each in things + ([*table.map.cells, *table.map.pieces] if table.map else [])
    }


def at_random(step, random):
    """Tap until a move is whole. Whatever is to be tapped on the way must be on the table."""
    table = step.table
    while True:
        table = step.table or table
        assert {move.on for move in step.moves if move.on} <= keys_of(table)
        assert all(move.words for move in step.moves), step.ask
        move = random.choice([each for each in step.offers if each.words != "More"])
        if not move.then:
            return move
        step = move.then()


def stock(table):
    """Give the heroes one of everything, so that items are played too."""
    run, rules = table.run, table.play.rules
    if table.game.name == "crawler":
        run.items += [Item(name=name) for name in rules.treasures if name != "Mirror"]
    elif table.game.name == "hexdungeon":
        run.hero.items += [name for name, card in rules.loot.items() if card.effect != "copper"] * 2
    elif table.game.name == "radcrawl":
        run.bag += [name for name, card in rules.rewards.items() if card.item or card.weapon][:6]


STARTS = [
    ("crawler", "fighter"),
    ("crawler", "advanced magic-user monster"),
    ("dive", "draft deploy=choose"),
    ("dive", "advanced random"),
    ("hexdungeon", "hard"),
    ("hexdungeon", "advanced 3 manual"),
    ("radcrawl", "3"),
    ("radcrawl", "advanced"),
]


@pytest.mark.parametrize(("name", "options"), STARTS)
def test_random_taps_and_the_advice_always_make_a_legal_move(name, options, seed=1, moves=MOVES):
    table, random = Table(name, f"start {options}", seed=seed), Random(seed)
    stock(table)
    for _ in range(moves):
        if table.run.outcome:
            break
        step = table.step
        assert step.advice.command == table.game.hint(table.play).command
        assert step.advice.words
        lines = [step.advice.command, *(at_random(step, random).command for _ in range(3))]
        for line in lines:
            table.after(line)
        table.game.act(table.play, random.choice([line for line in lines[:2] if "ask" not in line]))


@pytest.mark.parametrize(("name", "options"), STARTS)
def test_whatever_moves_lists_can_be_tapped(name, options, seed=2, moves=6):
    table = Table(name, f"start {options}", seed=seed)
    stock(table)
    for _ in range(moves):
        if table.run.outcome:
            break
        wanted = {move.command for move in table.game.moves(table.play) if not move.repeats}
        offered = set()
        for move in whole_moves(table.step, ["Raise a Firewall"]):
            offered.add(move.command)
            if (wanted := {w for w in wanted if not w.startswith("firewall")} - offered) == set():
                break
        verbs = {line.split()[0] for line in wanted}
        assert table.legal(wanted) <= table.legal(o for o in offered if o.split()[0] in verbs)
        table.game.act(table.play, table.step.advice.command)


@pytest.mark.parametrize("name", games.NAMES[1:])
def test_every_choice_of_start_and_resigning_can_be_tapped(name):
    table = Table(name)
    titles = [move.words for move in table.step.moves][:-1]
    for title, (key, values) in zip(
        titles, table.game.choices(table.play.rules).items(), strict=True
    ):
        for value in values:
            line = table.tap(title, value.capitalize(), "Advanced rules").then().advice.command
            assert line == f"start advanced {key}={value}"
    table.game.act(table.play, line)
    assert table.run.advanced and table.run.setup[key] == value
    table.game.act(table.play, table.tap("More", "Resign", "Yes, resign").command)
    assert table.run.outcome == "lost"
    assert table.step.advice.command == "start"


@pytest.mark.parametrize(
    "picks",
    [
        (
            "elf bow marksman substitution",
            "orc hammer spellbinder toss",
            "dwarf sword magi advance",
        ),
        ("elf hammer brute necromancy", "orc bow magi knell", "dwarf sword shield toss"),
    ],
)
def test_the_dive_offers_all_that_its_rules_allow(picks):
    drafted = [f"pick {each}" for each in (*picks, "golem staff")]
    table = Table("dive", "start advanced bot=none draft", *drafted)
    run, rules = table.run, table.play.rules.as_advanced
    run.side, run.team(0)[3].hp = 0, 0
    for who, square in zip(run.living(), ("a1", "b1", "a2", "c3", "d3", "a4", "h8"), strict=True):
        who.at = BOARD.square(square)
    mates, foes, squares = run.living(0), run.living(1), list(BOARD.squares())
    details = {
        "attack": [{"targets": [foe]} for foe in foes],
        "marksman": [{"targets": pair} for pair in permutations(foes, 2)],
        "magi": [{"direction": way} for way in SQUARES.steps],
        "substitution": [{"targets": pair} for pair in permutations(run.living(), 2)],
        "toss": [{"targets": [mate]} for mate in mates],
        "necromancy": [{"targets": run.team(0)[3:], "squares": [at]} for at in squares],
        "advance": [{"targets": [mate], "squares": [at]} for mate in mates for at in squares],
    }
    details["brute"] = details["attack"]

    def same(line):
        return (*sorted(line.split()),) if line.startswith("marksman") else line

    allowed = {
        same(written(action))
        for who in mates
        for to in legality.destinations(run, rules, who)
        for kind in {"attack", who.skill, who.ability, "move" * (to != who.at)} - {"", "shield"}
        for more in details.get(kind, [{}])
        if not legality.why_not(run, rules, action := Action(kind, who, to, **more))
    }
    offered = {same(move.command) for move in whole_moves(table.step) if move.subject}
    assert offered == allowed


def test_a_firewall_is_laid_square_by_square():
    table = Table("dive", "start bot=none")
    table.run.side = 0
    wall = [name_of((x, 1)) for x in (4, 5, 6, 7, 3, 2, 1, 0)]
    move = table.tap("White dwarf", "Raise a Firewall", "From here", *wall)
    assert move.command == f"firewall {' '.join(wall)}"


def crawl(line, *items, hero="fighter"):
    table = Table("crawler", f"start {hero}")
    table.run.rooms[0] = rooms.furnished(table.play.rules, ["Zombies"])
    table.run.items += [Item(name=name) for name in items]
    command, dice = line.split(" / ")
    table.play.typed.extend(dice.split())
    table.game.act(table.play, command)
    return table


def test_the_crawler_offers_every_placement_of_a_roll():
    table = crawl("attack sword / 2 3 6")
    del table.run.room.monsters[2:]
    lines = []
    for places in product(("1a", "1d", "2a", "2d", "focus", ""), repeat=3):
        by_place = {p: [f for f, at in zip("236", places, strict=True) if at == p] for p in places}
        kept, _ = by_place.pop("focus", []), by_place.pop("", [])
        aims = [f"{'+'.join(faces)}:{place}" for place, faces in by_place.items()]
        lines.append(" ".join(["place", *aims, "focus", *kept]) if aims or kept else "pass")

    def results(lines):
        def in_any_order(fields):
            return {
                k: sorted(v, key=str) if k in ("dice", "focus") else v for k, v in fields.items()
            }

        states = (json.loads(state, object_hook=in_any_order) for state in table.legal(lines))
        return {json.dumps(state, sort_keys=True) for state in states}

    offered = {move.command for move in whole_moves(table.step, ["Choose the dice to lose"])}
    assert len(results(lines)) > 20
    assert results(offered) == results(lines)


def test_a_placement_says_what_it_does_and_costs():
    table = crawl("attack sword / 2 3 4")
    taps = "die 0", "monster 1 A", "die 1", "die 2", "monster 1 D"
    done = table.tap(*taps, "Done")
    assert (done.command, done.stakes) == ("place 2:1a 3+4:1d", "kills Zombie 1, costs 2 Melee")
    chosen = table.tap(*taps, "Choose the dice to lose", "A Ranged die", "Done")
    assert chosen.stakes == "kills Zombie 1, costs 1 Melee and 1 Ranged"
    assert table.step.advice.button == ("2+3 on Zombie 1's Defense", "costs nothing")


def test_a_fireball_picks_its_targets_until_they_are_tapped():
    table = crawl("cast fireball / 6 1 1", hero="magic-user")
    assert table.tap("die 0", "Cast Fireball for 6", "Done").command == "place 6:1d,2d,3d"
    taps = "die 0", "monster 1 A", "monster 2 D", "Done"
    assert table.tap(*taps).command == "place 6:1a,3d"


def test_a_hex_hero_can_shoot_and_then_use_an_item_or_send_loot_away():
    delve = Delve("Teleport scroll")
    delve.small(3), delve.run.loot.append((1, 0))
    table = Table("hexdungeon")
    table.play = delve.play
    assert table.tap("m1").button == ("Shoot Gremlin 1", "bow: 50% to hit")
    assert table.tap("Use an item", "Act first", "m1").command == "shoot m1 hold"
    taps = "Use an item", "Use the Teleport scroll", "Send the loot to the east", "To End"
    delve(table.tap(*taps).command)
    assert delve.run.loot == [(9, 0)]
