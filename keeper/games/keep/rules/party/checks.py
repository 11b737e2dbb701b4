"""Attribute checks, and whether anyone packed something."""

from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import rolls
from keeper.games.keep.rules.combat.blows import SIDES
from keeper.games.keep.rules.party import sheet
from keeper.games.keep.rules.schema import at_level
from keeper.games.keep.rules.state import Character, Keep


def check(play: Keep, who: Character, attribute: str | None, bonus: int) -> bool:
    checks = play.rules.checks
    parts = [sheet.attribute(who, attribute)] if attribute else []
    parts += (at_level(checks.by_level, who.level), "level"), (bonus, "bonus")
    tried = rolls.attempt(play, "check", who.name, parts, checks.target, "")
    what = f"{attribute.upper()} check" if attribute else "check"
    text = f"{who.name}, {what}: {tried.working}, {'success' if tried.success else 'failure'}."
    style = "good" if tried.success else "bad"
    fact = facts.Checked(success=tried.success, working=tried.working, what=what)
    ledger.say(play, fact, text, style, who=who.name, dice=[tried.die])
    return tried.success


def has_item(play: Keep, item: str) -> bool:
    face, needed = play.roll(SIDES, "gear"), play.rules.checks.unusual_item
    found = face >= needed
    working = f"{face} vs {needed}"
    text = f"{item}: {working}, {'somebody has it' if found else 'nobody packed it'}."
    ledger.say(
        play,
        facts.GearChecked(success=found, working=working, what=item),
        text,
        "good" if found else "bad",
    )
    return found
