"""Piles, vaults and secret doors, and that no map is ever sealed."""

from collections import Counter
from random import Random

import pytest

from keeper import KeeperError
from keeper.engine.decks import Deck
from keeper.engine.grid import HEXES
from keeper.games.hexdungeon.game import GAME
from keeper.games.hexdungeon.rules import laying, piles
from keeper.games.hexdungeon.rules.board import Ground
from keeper.games.hexdungeon.rules.schema import Vault
from keeper.games.hexdungeon.rules.state import Hand
from tests.games.hexdungeon.delve import Delve, rules, started


def test_the_piles_are_used_in_order_with_end_among_the_last_ten():
    places = set()
    for seed in range(60):
        play = started(seed)
        play.state.run.piles = piles.stacked(rules())
        drawn = piles.draw(play, play.state.run, 90)
        assert [drawn[n : n + 30].count("wall") for n in (0, 30, 60)] == [6, 15, 24]
        assert drawn[:30].count("vault") == drawn[30:60].count("boss") == 2
        places.add(drawn.index("end"))
    assert places == set(range(80, 90))


def test_a_boss_never_has_one_trait_twice():
    game = Delve()
    game.run.trait_deck = Deck(pile=["Fast", "Keen", "Brutal"])
    for q in range(20):
        piles.put(game.play, game.run, (q, 5), "boss")
    assert {len(set(boss.traits)) for boss in game.run.monsters} == {2}


def test_a_wall_laid_by_hand_must_touch_a_wall():
    game = Delve(tiles="manual", more={(-2, 0): "wall"})
    game.run.hand = Hand(around=(0, 0), tiles=["wall", "wall", "floor", "floor", "floor"])
    game.refuses("lay ne", r"must touch a wall.*Lay it w\.")("lay w")
    assert game.refuses("lay se", "Lay it nw or sw")("lay").run.hand is None


def built(name, more):
    game = Delve(more={(-1, 0): "vault"} | more)
    game.run.vault_deck, game.run.piles = Deck(top=[name]), [["wall", *["floor"] * 9]]
    before = dict(game.tiles)
    laying.build(game.play, game.run, (-1, 0))
    assert len(game.run.tiles) == len(game.tiles), "a tile was laid on another"
    return game, {at: tile for at, tile in game.tiles.items() if at not in before}


@pytest.mark.parametrize(
    ("name", "hexes", "loot", "guards"),
    [
        *[("Closet", 7, 1, 0), ("Crossroads", 7, 1, 0), ("Gallery", 13, 2, 1)],
        *[("Guardroom", 14, 2, 1), ("Shrine", 19, 3, 2), ("Treasury", 19, 4, 2)],
    ],
)
def test_each_vault_is_built_out_from_its_tile(name, hexes, loot, guards):
    game, new = built(name, {})
    assert (len(new) + 1, len(game.run.loot), len(game.run.monsters)) == (hexes, loot, guards)
    assert len(game.run.piles[0]) == 10
    assert set(Ground(game.run).walks([(0, 0)]).cost) == Ground(game.run).open


def test_a_vault_with_no_room_is_linked_by_open_tiles_from_the_piles():
    tunnel = dict.fromkeys([(-1, -1), (0, -1), (-2, 1), (-1, 1), (-2, -1), (-3, 1)], "wall")
    game, new = built("Closet", tunnel)
    assert (len(new), new[-2, 0], new[-3, 0]) == (8, "floor", "door")
    assert Counter(game.run.piles[0]) == {"wall": 1, "floor": 8}


def test_a_vault_with_no_link_is_loot():
    game, new = built("Closet", dict.fromkeys(HEXES.around((-1, 0))[1:], "wall"))
    assert (new, game.run.loot, game.tiles[-1, 0]) == ({}, [(-1, 0)], "floor")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["# #", "+ $ +", "# #"], "shift each row"),
        ([" # #", "+ $ #", " # #"], "entrances"),
        ([" # #", "+ # +", " # #"], "joined"),
    ],
)
def test_a_vault_that_cannot_be_played_is_refused(rows, cause):
    with pytest.raises(KeeperError, match=cause):
        Vault.checked({"rows": rows})


def test_secret_doors_go_through_the_fewest_walls():
    game = Delve()
    disc = [
        (q, r) for q in range(-4, 5) for r in range(-4, 5) if HEXES.distance((0, 0), (q, r)) < 5
    ]
    tiles = dict.fromkeys(disc, "wall") | {(0, 0): "start", (-1, 0): "floor", (-2, 0): "floor"}
    game.run.tiles, game.run.piles = list(tiles.items()), [["end"]]
    laying.fill(game.play, game.run)
    doors = [at for at, tile in game.tiles.items() if tile == "door"]
    assert sorted(HEXES.distance((0, 0), at) for at in doors) == [3, 4]


def way_on(run):
    """Whether every hero can walk to End or to a tile where they would draw, found by flooding."""
    tiles = dict(run.tiles)
    for hero in run.inside:
        seen, unwalked = {hero.at}, [hero.at]
        while unwalked:
            around = HEXES.around(at := unwalked.pop())
            if tiles.get(at) == "end" or (any(run.piles) and any(p not in tiles for p in around)):
                break
            onward = [p for p in around if tiles.get(p, "wall") != "wall" and p not in seen]
            seen.update(onward)
            unwalked += onward
        else:
            return False
    return True


@pytest.mark.parametrize("seed", range(24))
def test_no_map_is_ever_sealed(seed):
    random, by = Random(seed), rules().model_copy(deep=True)
    if seed % 3 == 0:
        by.piles["first"] = {"wall": 40, "vault": 4, "small": 2}
    play = started(seed, by, heroes=str(seed % 4 + 1), tiles=random.choice(["auto", "manual"]))
    run = play.state.run
    for _ in range(2000):
        if run.outcome:
            break
        assert run.hand or way_on(run)
        assert len(run.occupants) == len(run.inside) + len(run.monsters)
        move = random.choice(GAME.legal(run, by)) if random.random() < 0.3 else GAME.choose(run, by)
        GAME.act(play, move.command)
    assert run.outcome
    assert len(run.tiles) == len(dict(run.tiles))


def test_a_player_who_lays_the_tiles_chooses_the_secret_door():
    game = Delve(tiles="manual")
    walls = dict.fromkeys([*HEXES.around((0, 0)), *HEXES.around((1, 0)), (-2, 0)], "wall")
    game.run.tiles = list((walls | {(0, 0): "start", (1, 0): "floor"}).items())
    game.run.piles = [["end"]]
    laying.fill(game.play, game.run)
    assert "lay 4,0" in [move.command for move in GAME.legal(game.run, rules())]
    game.refuses("lay e", "fewest walls")("lay 4,0")
    assert (game.tiles[2, 0], game.run.hand) == ("door", None)
