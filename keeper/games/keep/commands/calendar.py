"""Commands for the calendar that is kept without a world."""

from typing import Annotated

from keeper.engine.args import whole
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.params import OneWord
from keeper.engine.view import Text
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.world import queries as world_queries

_LAST_DAY = 10**6


def _day(play: KeepPlay, text: str) -> int:
    """Read `+3` as so many days on, and `12` as that day."""
    number = whole(text, "The day", -_LAST_DAY, _LAST_DAY)
    day = number if text[0].isdigit() else play.state.day + number
    if not 1 <= day <= _LAST_DAY:
        raise KeeperError(f"The day must be from 1 to {_LAST_DAY:,}.")
    return day


def _turn_to(play: KeepPlay, day: int, camped: bool) -> Reply:
    if play.state.world:
        raise KeeperError("A world keeps its own days. They pass as you travel, or with: visit")
    play.state.day, play.state.counts_days = day, True
    text = f"{'The party camps. ' if camped else ''}It is day {day:,}."
    ledger.say(play, facts.DayBegun(day=day, camped=camped), text)
    return Reply({"day": day})


@command("day", examples=["day", "day +2"])
def day(
    play: KeepPlay, to: Annotated[int | None, OneWord("number", (), _day, usage="+N|N")] = None
) -> Reply:
    """Show the day, let N days pass, or say what day it is. A visit to the Keep takes 3."""
    if to is not None:
        return _turn_to(play, to, camped=False)
    if play.state.world:
        reply: Reply = world_queries.world_.handler(play)
        return reply
    return Reply({"day": play.state.day}, [Text(f"It is day {play.state.day:,}.")])


@command("camp", examples=["camp"])
def camp(play: KeepPlay) -> Reply:
    """Spend the night where you are. It heals nobody: for that, there are bandage and visit."""
    play.state.require_no_fight("camp")
    return _turn_to(play, play.state.day + 1, camped=True)
