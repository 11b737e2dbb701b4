"""Attribute checks, and whether anyone packed something."""

from keeper.engine.grammar import is_link
from keeper.games.keep.model.rules import Rules, at_level
from keeper.games.keep.model.state import Character, KeepPlay
from keeper.games.keep.rules import d6, facts, ledger
from keeper.games.keep.rules.d6 import FACES, SIDES, succeeds
from keeper.games.keep.rules.effects import conditions, traits
from keeper.games.keep.rules.effects.traits import Parts
from keeper.games.keep.rules.party import sheet


def parts_of(rules: Rules, who: Character, attribute: str | None) -> Parts:
    parts = [sheet.attribute(who, attribute)] if attribute else []
    parts.append((at_level(rules.checks.by_level, who.level), "level"))
    return parts + traits.parts(sheet.traits_of(rules, who), "checks")


def parts_here(play: KeepPlay, who: Character, attribute: str | None) -> Parts:
    """List the parts of a check. In a world, a class that suits counts, and level counts less."""
    parts, rules = parts_of(play.rules, who, attribute), play.rules.world
    if play.state.world is None:
        return parts
    parts[1 if attribute else 0] = at_level(rules.checks_by_level, who.level), "level"
    return [*parts, (int(attribute in rules.suits.get(who.like, ())), who.like)]


def chance(rules: Rules, parts: Parts) -> float:
    bonus = sheet.total(parts)
    return sum(succeeds(rules, face, bonus, rules.checks.target) for face in FACES) / SIDES


def check(
    play: KeepPlay, who: Character, attribute: str | None, more: Parts, what: str = ""
) -> bool:
    what = what or (f"{attribute.upper()} check" if attribute else "check")
    return _roll(play, facts.Checked, who, parts_here(play, who, attribute) + more, what)


def save(
    play: KeepPlay, who: Character, attribute: str | None, against: str, bonus: int = 0
) -> bool:
    what = f"{attribute.upper()} save" if attribute else "save"
    if against:
        what += f" against {against}"
    key = "save", who.name, attribute, *(mark.name for mark in who.conditions)
    if key not in play.memo:
        play.memo[key] = parts_of(play.rules, who, attribute)
    return _roll(play, facts.Saved, who, [*play.memo[key], (bonus, "bonus")], what)


def for_a_reason(
    play: KeepPlay,
    kind: type[facts.Checked],
    who: Character,
    attribute: str | None,
    bonus: int,
    reason: str,
) -> bool:
    """Roll a check or a save that the player called for. The log and the story keep the reason."""
    what = f"{attribute.upper()} {kind.kind}" if attribute else kind.kind
    if reason:
        what += f" {reason}" if is_link(reason.split()[0]) else f" for {reason}"
    parts = [*parts_here(play, who, attribute), (bonus, "bonus")]
    return _roll(play, kind, who, parts, what, reason)


def best_at(play: KeepPlay, attribute: str | None) -> Character:
    """Pick the one on their feet who has the best chance."""
    able = [who for who in play.state.standing if not who.bearer] or play.state.standing
    return max(able, key=lambda who: sheet.total(parts_here(play, who, attribute)))


def _roll(
    play: KeepPlay,
    kind: type[facts.Checked],
    who: Character,
    parts: Parts,
    what: str,
    reason: str = "",
) -> bool:
    rules, target = play.rules, play.rules.checks.target
    dice = []
    if sure := [name for name, rule in traits.conditions_of(rules, who) if rule.sure]:
        conditions.lift(play, [who], sure[0], what, shown=False)
        success, working = True, sure[0]
    else:
        dice.append(play.throw(SIDES, kind.kind, who.name, handful=True))
        success = succeeds(rules, dice[0].face, sheet.total(parts), target)
        if not play.telling:
            return success
        working = d6.working(rules, dice[0].face, parts, str(target))
    text = f"{who.name}, {what}: {working}, {'success' if success else 'failure'}."
    fact = kind(success=success, working=working, what=what)
    if reason:
        fact.reason = reason
    ledger.say(play, fact, text, "good" if success else "bad", who=who.name, dice=dice)
    return success


def has_item(play: KeepPlay, item: str) -> bool:
    face, needed = play.roll(SIDES, "gear"), play.rules.checks.unusual_item
    found = face >= needed
    working = f"{face} vs {needed}"
    text = f"{item}: {working}, {'somebody has it' if found else 'nobody packed it'}."
    fact = facts.GearChecked(success=found, working=working, what=item)
    ledger.say(play, fact, text, "good" if found else "bad")
    return found
