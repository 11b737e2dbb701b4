"""The bot, the screen and house rules."""

from random import Random

from keeper.engine.view import Picture, plain
from keeper.gamekit import one_screen
from keeper.games.hexdungeon import commands, drawing
from keeper.games.hexdungeon.game import GAME
from tests.games.hexdungeon.delve import Delve, rules, started
from tests.support import Seat


def wins(pick, games):
    won = 0
    for seed in range(games):
        play = started(seed)
        while not play.state.run.outcome:
            GAME.act(play, pick(play.state.run).command)
        won += play.state.run.outcome == "won"
    return won


def test_the_bot_clearly_beats_random_play():
    random = Random(1)
    by_chance = wins(lambda run: random.choice(GAME.legal(run, rules())), 20)
    assert wins(lambda run: GAME.choose(run, rules()), 20) >= by_chance + 8


def test_looking_changes_nothing_and_shows_no_order():
    play = started(5)
    run = play.state.run
    for _ in range(30):
        saved, other = run.model_copy(deep=True), run.model_copy(deep=True)
        for pile in (*other.piles, other.loot_deck.pile):
            pile.reverse()
        for look in GAME.legal, GAME.choose, GAME.position:
            assert look(run, rules()) == look(other, rules())
        assert run == saved
        GAME.act(play, GAME.choose(run, rules()).command)


def lines(blocks):
    return [plain(line) for each in blocks if isinstance(each, Picture) for line in each.lines]


def test_each_tile_is_drawn_in_line_with_its_column():
    game = Delve(more={(1, -1): "wall", (0, 1): "teleport"})
    game.small(2)
    assert [line.rstrip()[:26] for line in lines(drawing.nearby(game.run, 15))] == [
        "      0   2   4   6   8  1",
        "  1    ###",
        "  0  (@)  .  m1   .   .   ",
        " -1    T1",
        "        1   3   5   7   9 ",
    ]


def test_a_huge_map_fits_80_columns():
    game = Delve(more={(q, r): "wall" for q in range(-60, 60) for r in (-20, 1, 20)})
    near, whole = lines(drawing.nearby(game.run, 15)), lines(drawing.whole(game.run))
    assert max(map(len, near + whole)) <= 80
    assert "(@)" in "".join(near)
    assert "".join(whole).count("###") == 360


def test_map_shows_one_screen_around_the_hero_unless_all_is_asked_for():
    game = Delve(more={(q, r): "wall" for q in range(-30, 30) for r in (-30, 30)})
    game.hero.at = (8, 0)
    near = commands.map_.handler(game.play).view
    rows = lines(near)
    assert one_screen.height(near) == one_screen.ROWS and "(@)" in rows[len(rows) // 2]
    assert plain(near[-1].line) == "For the rest: map all"
    assert "".join(lines(commands.map_.handler(game.play, whole=True).view)).count("###") == 120


def test_house_rules_cannot_break_a_run(tmp_path):
    (tmp_path / "moth.toml").write_text('[bosses.Moth]\ndamage = 1\non_one = "blink"\n')
    with Seat(tmp_path / "game.keeper", "hexdungeon") as table:
        table(f"rules load {tmp_path / 'moth.toml'}", "start", "auto turns=25")
        table.refuses("rules reset bosses", "Moth", "cannot be removed")
        for card in rules().loot:
            table(f"rules set loot.{card.replace(' ', '_')}.effect copper")
        assert "gain d1 copper" in table.shown("card health")
        assert table("auto").data["outcome"]
        assert "###" in table.shown("rules reset", "status")
        assert "###" in table.shown("map")
