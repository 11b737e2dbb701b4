"""A module's traps: a check to notice each, and otherwise it springs."""

from functools import partial

from keeper.engine import dice
from keeper.engine.view import Styled, Text
from keeper.formats.modules.model import Trap
from keeper.games.keep.delving.offers import Attempt, Offer, attempt
from keeper.games.keep.model.effects import Effect
from keeper.games.keep.model.state import Character, KeepPlay, Spot
from keeper.games.keep.module import dwellers, showing
from keeper.games.keep.module.progress import Progress
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import wounds
from keeper.games.keep.rules.effects import catalog, changes

_ENOUGH_TO_FIND = 30


def _set(progress: Progress, spot: Spot, on_treasure: bool) -> list[int]:
    traps = progress.area(spot).traps
    return [n for n in progress.visited(spot).traps if traps[n].on_treasure == on_treasure]


def _noticing(play: KeepPlay) -> Attempt:
    rules = play.rules.module
    return attempt(play, rules.notice, [(rules.notice_bonus, "bonus")])


def on_entering(progress: Progress, spot: Spot) -> None:
    """Meet the traps of the area itself. One that is noticed waits for a choice."""
    play, visited = progress.play, progress.visited(spot)
    for number in _set(progress, spot, on_treasure=False):
        if visited.noticed is not None or not play.state.standing:
            return
        noticing = _noticing(play)
        if noticing.roll(play, "keeping watch"):
            visited.noticed = number
            progress.save(spot, visited)
            text = f"{noticing.who.name} stops the others. Something is wrong here."
            ledger.say(play, facts.Trap(), text, "notice")
        else:
            _spring(progress, spot, number, play.pick(play.state.standing))


def on_taking(progress: Progress, spot: Spot) -> None:
    """Meet the traps on the treasure that the party knows of."""
    play = progress.play
    for number in _set(progress, spot, on_treasure=True):
        if not play.state.standing or _guards_the_unknown(progress, spot, number):
            continue
        noticing = _noticing(play)
        if noticing.roll(play, "looking it over"):
            _tell(progress, spot, number, f"{noticing.who.name} finds a trap in time.", "good")
        else:
            _spring(progress, spot, number, noticing.who)


def _guards_the_unknown(progress: Progress, spot: Spot, number: int) -> bool:
    """Tell whether the treasure that is printed nearest to a trap is still hidden."""
    area, visited = progress.area(spot), progress.visited(spot)
    if visited.searched or visited.treasure is not None or not area.treasure:
        return False
    whole = " ".join(each.text for each in area.passages)
    at = whole.find(area.traps[number].text[:_ENOUGH_TO_FIND])
    return min(
        area.treasure, key=lambda each: abs(whole.find(each.text[:_ENOUGH_TO_FIND]) - at)
    ).hidden


def find_all(progress: Progress, spot: Spot, who: Character) -> bool:
    """Make safe the traps that a search turns up, and tell whether there were any."""
    found = list(progress.visited(spot).traps)
    for number in found:
        _tell(progress, spot, number, f"{who.name} finds a trap, and makes it safe.", "good")
    return bool(found)


def _tell(progress: Progress, spot: Spot, number: int, text: str, style: str) -> Trap:
    """Show what a trap is, now that it is done with."""
    visited, trap = progress.visited(spot), progress.area(spot).traps[number]
    visited.traps.remove(number)
    visited.noticed = None
    progress.save(spot, visited)
    view = [Text(Styled(text, style)), *showing.discovered(progress, [trap.text])]
    ledger.say(progress.play, facts.Trap(), text, view=view)
    return trap


def _spring(progress: Progress, spot: Spot, number: int, who: Character) -> None:
    play = progress.play
    trap = _tell(progress, spot, number, f"{who.name} springs a trap.", "bad")
    policy, before = wounds.policy_of(play, None), who.hp
    if dice.is_dice(trap.damage):
        wounds.roll_damage(play, who, trap.damage, "a trap", policy)
        is_caught = who.hp < before
    elif trap.condition:
        is_caught = not _is_spared(play, who, trap.condition, policy)
    else:
        wounds.harm(play, who, play.rules.module.trap_hp, "a trap", policy)
        return
    if trap.condition and is_caught:
        condition = catalog.condition_named(play.rules, trap.condition)
        changes.to_characters(play, Effect(condition=condition), "a trap", [who])


def _is_spared(play: KeepPlay, who: Character, condition: str, policy: str) -> bool:
    """Let Luck turn a condition aside, as it can a wound."""
    if not play.state.luck or policy == "never":
        return False
    if policy == "save" and not changes.disables(play.rules, Effect(condition=condition)):
        return False
    question = f"Spend 1 of {play.state.luck} Luck to spare {who.name} (would be {condition})?"
    if policy == "ask" and not play.confirm(f"luck {who.name} 0", question):
        return False
    ledger.spend_luck(play, who.name, None, "a trap", spared="the trap")
    return True


def offers(progress: Progress, spot: Spot, number: int) -> list[Offer]:
    """List the ways past a trap that was noticed."""
    disarming = attempt(progress.play, progress.play.rules.module.disarm, [])
    risk = f"{disarming.about}; fail, and it springs"
    slow = "safe, but slow: something may come"
    return [
        Offer(
            "disarm", risk, partial(_disarm, progress, spot, number, disarming), disarming.chance
        ),
        Offer("go around", slow, partial(_go_around, progress, spot, number)),
    ]


def _disarm(progress: Progress, spot: Spot, number: int, disarming: Attempt) -> None:
    if disarming.roll(progress.play, "disarming"):
        _tell(progress, spot, number, f"{disarming.who.name} finds the trap, and jams it.", "good")
    else:
        _spring(progress, spot, number, disarming.who)
    on_entering(progress, spot)


def _go_around(progress: Progress, spot: Spot, number: int) -> None:
    _tell(progress, spot, number, "The party finds a trap, and inches past it.", "good")
    on_entering(progress, spot)
    dwellers.risk_wanderers(progress)
