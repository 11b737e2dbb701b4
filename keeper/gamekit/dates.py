"""Dates, as the player types them."""

import re
from datetime import date, timedelta

from keeper.engine.errors import KeeperError
from keeper.engine.phrases import quoted


def date_of(text: str, what: str, today: str) -> str:
    if (days := {"today": 0, "yesterday": 1}.get(text.lower())) is not None:
        return str(date.fromisoformat(today) - timedelta(days))
    try:
        if found := re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text):
            return str(date(*map(int, found.groups())))
    except ValueError:
        pass
    raise KeeperError(f"{what} must be a date such as {today}, not {quoted(text)}.")
