"""Whether foes stand their ground."""

from collections.abc import Sequence

from keeper.engine.english import arithmetic
from keeper.games.keep.model.rules import at_level
from keeper.games.keep.model.state import Foe, KeepPlay
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import foes, powers
from keeper.games.keep.rules.d6 import SIDES


def _never_runs(play: KeepPlay, foe: Foe) -> bool:
    key = "fearless", foe.species
    if key not in play.memo:
        known = foes.bestiary(play)
        found = foes.look_up(known, foe.species, loosely=False)
        play.memo[key] = bool(found and known[found[0]].fearless)
    return play.memo[key] or powers.never_runs(play, play.state.present_fight(), foe)


def holds(play: KeepPlay, group: Sequence[Foe], bonus: int) -> bool:
    """The group includes its beaten. With none, it is whoever the player has in mind."""
    rules, parts = play.rules.morale, [(bonus, "bonus")]
    if standing := [foe for foe in group if foe.hp]:
        if all(_never_runs(play, foe) for foe in standing):
            ledger.say(play, facts.Morale(holds=True), "Morale: these foes never run.")
            return True
        level = max(foe.level for foe in standing)
        parts.append((at_level(rules.by_level, level, 0), "level"))
        if 2 * sum(foe.hp for foe in group) <= sum(foe.max_hp for foe in group):
            parts.append((rules.losses, "losses"))
    face = play.roll(SIDES, "morale")
    stands = face + sum(amount for amount, _ in parts) >= rules.holds_on
    verdict = "They stand their ground." if stands else "They break."
    text = f"Morale: {arithmetic(face, *parts)} vs {rules.holds_on}. {verdict}"
    ledger.say(play, facts.Morale(holds=stands), text, "" if stands else "good")
    return stands
