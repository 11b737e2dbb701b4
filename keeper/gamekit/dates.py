"""Dates, as the player types them."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import Annotated

from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError
from keeper.engine.params import Param
from keeper.gamekit.context import AnyContext


class Date(Param):
    def __init__(self) -> None:
        super().__init__("text", ("today", "yesterday"), usage="DATE")

    def convert(self, play: AnyContext, text: str) -> str:
        if (days := {"today": 0, "yesterday": 1}.get(text.lower())) is not None:
            return str(date.fromisoformat(play.today) - timedelta(days))
        with suppress(ValueError):
            if found := re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text):
                return str(date(*map(int, found.groups())))
        raise KeeperError(f"{self.title} must be a date such as {play.today}, not {quoted(text)}.")


Dated = Annotated[str | None, Date()]
