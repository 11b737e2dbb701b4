import pytest

from keeper import KeeperError
from keeper.engine.grid import HEXES, SQUARES, Board, name_of, reach, reach_by_steps
from keeper.engine.view import plain


def test_distances_and_lines():
    assert (SQUARES.distance((0, 0), (3, -2)), HEXES.distance((0, 0), (3, 2))) == (3, 5)
    assert SQUARES.line((0, 0), (2, 2)) == [(1, 1), (2, 2)]
    assert HEXES.line((0, 0), (2, -2)) == [(1, -1), (2, -2)]
    assert SQUARES.line((0, 0), (2, 1)) is HEXES.line((0, 0), (1, 1)) is None


def test_the_cheapest_way_goes_around_what_is_dear():
    board = Board(3)
    found = reach([(0, 0)], lambda p: ((q, 9 if q == (1, 1) else 1) for q in board.around(p)), 3)
    assert (found.cost[2, 2], len(found.path((2, 2))), (1, 1) in found.cost) == (3, 3, False)


def test_squares_are_named_and_drawn():
    board = Board(2)
    assert name_of(board.square("B2")) == "b2"
    with pytest.raises(KeeperError, match="a1 to b2"):
        board.square("c1")
    lines = board.drawn(lambda point: "x" if point == (1, 0) else ".")
    assert [plain(line).split() for line in lines] == [["2", ".", "."], ["1", ".", "x"], ["a", "b"]]


@pytest.mark.parametrize("most", [0, 2, 99])
def test_steps_of_one_give_the_same_routes_in_the_same_order(most):
    def onward(point):
        return [each for each in Board(6).around(point) if each[0] != 2 or each[1] == 5]

    starts = [(0, 0), (1, 3), (0, 0)]
    fast = reach_by_steps(starts, onward, most)
    slow = reach(starts, lambda point: [(each, 1) for each in onward(point)], most)
    assert (list(fast.cost.items()), fast.before) == (list(slow.cost.items()), slow.before)
