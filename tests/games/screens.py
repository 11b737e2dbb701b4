"""What a game that is played in memory would put on the screen."""

import io

from keeper.engine.view import Text
from keeper.terminal.render import Renderer


def screen(game, play):
    """The facts so far and the board after them, as lines. The facts are then forgotten."""
    board = game.after_move(play)
    views = ([Text(fact.text, hang=2)] if fact.view is None else fact.view for fact in play.facts)
    out = io.StringIO()
    Renderer(out, color=False).print([*(block for view in views for block in view), *board])
    play.facts.clear()
    lines = out.getvalue().splitlines()
    # The line typed, the prompt and the toolbar take the other three rows.
    assert len(lines) <= 21 and max(map(len, lines)) <= 80, out.getvalue()
    return out.getvalue()
