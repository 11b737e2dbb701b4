"""Whole games: the bot, the screen and house rules."""

from random import Random

import pytest

from keeper.engine.play import Play
from keeper.engine.view import plain
from keeper.games.radcrawl import wording
from keeper.games.radcrawl.game import GAME
from tests.games.radcrawl.arena import Arena, rules
from tests.support import Seat


def played(seed, pick):
    play = Play(GAME.begin(rules()), rules(), seed)
    GAME.start(play, {"heroes": "4", "appetite": "steady"})
    while not (run := play.state.run).outcome:
        GAME.act(play, pick(run).command)
    return run


def test_the_bot_beats_random_play():
    random = Random(1)
    blind = [played(n, lambda run: random.choice(GAME.legal(run, rules()))) for n in range(8)]
    bot = [played(n, lambda run: GAME.choose(run, rules())) for n in range(8)]
    assert sum(run.score for run in bot) > 5 * sum(run.score for run in blind)
    assert sum(run.outcome == "won" for run in bot) > sum(run.outcome == "won" for run in blind)


@pytest.mark.parametrize(("dice", "move"), [("2", "add"), ("3", "fight")])
def test_the_bot_adds_while_16_hp_or_less_is_showing(dice, move):
    arena = Arena().deal("Skeleton Band", dice=dice)
    assert GAME.choose(arena.run, arena.rules).command == move


def test_a_face_down_reward_is_not_in_the_saved_game():
    arena = Arena()
    arena.run.challenges.top = ["Stage Fright"]
    [slot] = arena("add").run.room.slots
    assert slot.back
    assert not slot.reward
    assert not any(deck.top for deck in arena.run.rewards.values())


def test_every_card_has_text_and_flavor():
    for name in rules().card_names:
        assert wording.text_of(rules(), name).endswith(".")
        assert wording.flavor_of(rules(), name)


def test_the_door_can_be_weighed_and_read(tmp_path):
    with Seat(tmp_path / "game.keeper", "radcrawl") as seat:
        seat("start heroes=3")
        assert len(seat.status["heroes"]) == 3
        assert [row["name"] for row in seat.rows("simulate door games=1")] == ["fight", "add"]
        assert seat.status["level"] in seat.shown("card")
        assert "Deadly Dance" in seat.shown("card skel")


def test_house_rules_cannot_break_a_run(tmp_path):
    with Seat(tmp_path / "game.keeper", "radcrawl") as seat:
        seat("start", "fight", "rules set arena.size 6", "rules set arena.rooms 0")
        seat.refuses("rules set heroes.Ace.stats.Will 18", "R2")
        assert seat("auto").data["outcome"]


def test_the_room_can_be_drawn_while_a_die_is_asked_for_before_the_first_round(tmp_path):
    with Seat(tmp_path / "show.keeper", "radcrawl") as seat:
        seat("start")
        with seat.looking() as context:
            context.state.run.room.fighting = True
            assert "round 0" in plain(GAME.view(context.state, context.rules)[0].line)
