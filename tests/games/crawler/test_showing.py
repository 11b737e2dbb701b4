"""The list of moves, the screen, the wording of cards and the PDF."""

import io
import re
from collections import Counter
from copy import deepcopy
from itertools import chain

import pytest
from pypdf import PdfReader

from keeper.engine.view import Text
from keeper.games.crawler.game import GAME
from keeper.games.crawler.printing import BOX, printed
from keeper.games.crawler.rules.state import Cover, Item
from keeper.terminal.render import Renderer
from tests.games.crawler.crawl import Crawl, rules
from tests.support import Seat


def screen(crawl, line):
    crawl.play.facts.clear()
    board = GAME.after_move(crawl(line).play)
    views = ([Text(fact.text)] if fact.view is None else fact.view for fact in crawl.play.facts)
    Renderer(out := io.StringIO(), color=False).print(chain(*views, board))
    return out.getvalue()


def result_of(crawl, move):
    run = deepcopy(crawl)(move.command).run
    return sorted(str(m.open) for m in run.room.living), run.pool, sorted(map(str, run.focus))


def test_a_placement_with_the_same_result_is_hidden_and_keeps_its_number():
    crawl = Crawl("fighter", "Gnoll Pack")("attack sword / 5 1 1", "place 5:1a")
    shown = screen(crawl, "attack sword / 6 4 1")
    moves = GAME.moves(crawl.play)
    results = [result_of(crawl, move) for move in moves]
    firsts = [at + 1 for at, each in enumerate(results) if each not in results[:at]]
    assert len(firsts) < len(moves)
    assert [int(n) for n in re.findall(r"^ (\d) (?:place|focus|pass)", shown, re.M)] == firsts


def test_the_fullest_room_fits_with_all_its_monsters_and_the_last_move():
    cards = "Hydra", "Bandits", "Cave Bats"
    crawl = Crawl("rake", *cards, items=rules().treasures.keys() - {"Mirror"}, pool={"R": 8})
    for line, told in [
        ("attack great bow / 1 2 3 4", "Great bow: 1R 2R 3R 4R."),
        ("place 4:6a focus 1 2 3", "4 covers A 4 of Bandit 6."),
        ("attack throwing knives / 6 5 4", "place"),
    ]:
        shown = screen(crawl, line)
        assert len(shown.splitlines()) <= 21 and told in shown and "Pool" in shown, shown
        assert all(re.search(rf"\b{m.number} +{m.name}", shown) for m in crawl.run.room.living)


@pytest.mark.parametrize(
    ("boss", "dice", "outcome"), [("Hydra", 1, "lost"), ("Hydra", 3, "won"), ("Lich", 3, "lost")]
)
def test_the_bot_does_not_punch_and_pass_for_ever(boss, dice, outcome):
    """No fist reaches a boss's Defense without Focus, and one open Defense makes a failure free."""
    crawl = Crawl("fighter", boss, pool={"M": 0, "R": 0, "S": dice})
    run = crawl.run
    run.plan, run.rooms, run.at = [0], [run.room], 0
    run.items = [Item(name="Mirror")] if boss == "Hydra" else []
    for each in run.room.monsters:
        each.covers = {stat: Cover(dice=[]) for stat in each.stats if stat != "D"}
        each.dead = not each.open
    assert GAME.auto(crawl.play).data["outcome"] == outcome


def test_cards_give_their_limits(tmp_path):
    with Seat(tmp_path / "c.keeper", "crawler") as seat:
        for name, limit in [
            ("Shield", "not with bows"),
            ("Great Shield", "not with bows"),
            ("Great Bow", "no shield"),
            ("Scry Bowl", "discard one"),
        ]:
            assert limit in seat.rows(f"card {name}")[0]["text"]
        assert "A +2, D +2, Sp +2" in seat.shown("start advanced hard", "card dragon")
        seat("export cards plain.pdf", "export cards more.pdf advanced")
    for file, has_rapier in ("plain.pdf", False), ("more.pdf", True):
        assert ("Rapier" in PdfReader(file).pages[-2].extract_text()) == has_rapier


@pytest.fixture(scope="module")
def pages():
    return PdfReader(io.BytesIO(printed(rules(), "a4", []))).pages


def left_edges(page):
    return [
        float(args[4]) for args, op in page.get_contents().operations if op == b"cm" and args[4]
    ]


def test_each_page_is_followed_by_its_backs_in_mirror_image(pages):
    backs = " ".join(page.extract_text() for page in pages[1::2])
    counts = Counter(re.findall("[A-Z][a-z]+", backs))
    assert counts == {"Character": 4, "Monster": 24, "Boss": 6, "Treasure": 30}
    front, back = (left_edges(page)[0] for page in pages[:2])
    assert front + back + 96 / 25.4 * 72 == pytest.approx(float(pages[0].mediabox.width), abs=0.1)


def test_a_stat_of_ten_or_more_has_room_for_four_dice(pages):
    page = next(page for page in pages if "Dragon" in page.extract_text())
    widths, xs = [], []
    for args, op in page.get_contents().operations:
        if op in (b"m", b"l", b"c"):
            xs.append(float(args[-2]))
        elif op == b"S" and xs:
            widths.append(round((max(xs) - min(xs)) / BOX))
            xs = []
    assert widths[:6] == [4, 4, 4, 3, 1, 4]  # the Dragon's 10, 10 and 12; Medusa's 8, 6 and 10


def test_the_advanced_list_says_what_a_spell_would_cover():
    crawl = Crawl("magic-user", "Orcs", advanced=True)("cast fireball / 4 1")
    told = {move.command.partition(" focus")[0]: move.about for move in GAME.moves(crawl.play)}
    assert told["place 4"] == "covers 1d 2d, loses 1 die"
    assert told["place 4+1"] == "covers 1a 2a, loses 2 dice"


def test_the_advanced_list_offers_no_focus_that_would_be_scattered():
    crawl = Crawl("fighter", "Lich", advanced=True)("attack bow / 3 4")
    assert [move.command for move in GAME.moves(crawl.play)] == ["pass"]
