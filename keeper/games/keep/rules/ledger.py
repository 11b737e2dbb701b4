"""Hit points, Luck, bandages and gold change only here, and every change is recorded."""

from collections.abc import Sequence
from typing import TypedDict

from keeper.engine.english import counted, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Die
from keeper.engine.view import Block, Styled, Text
from keeper.games.keep.model.state import Character, KeepPlay
from keeper.games.keep.rules import coins, facts


def line(play: KeepPlay, text: str, style: str = "") -> Text:
    return Text(Styled(text, style), 2 if play.state.fight else 0, 2)


def say(
    play: KeepPlay,
    fact: facts.KeepFact,
    text: str,
    style: str = "",
    *,
    who: str | None = None,
    foe: str | None = None,
    dice: Sequence[Die] | None = None,
    view: Sequence[Block] | None = None,
) -> None:
    """Record a fact as part of the present round, if there is one, and show it under the rolls."""
    if not play.telling:
        return
    fight = play.state.fight
    if fight:
        fact.round = fight.round
    if view is None:
        view = [line(play, text, style)]
    number = fight.number if fight else None
    play.record(fact, text, who=who, foe=foe, ref=number, dice=dice, view=view)


class HpFigures(TypedDict):
    change: int
    hp: int
    max_hp: int
    party: int


def hp_figures(play: KeepPlay, who: Character, change: int) -> HpFigures:
    party_hp = sum(each.hp for each in play.state.party)
    left = who.hp if who.name in play.state.by_name else 0
    return HpFigures(change=change, hp=left, max_hp=who.max_hp, party=party_hp)


def _set_hp(play: KeepPlay, who: Character, hp: int) -> HpFigures:
    change, who.hp = hp - who.hp, hp
    return hp_figures(play, who, change)


def correct_hp(play: KeepPlay, who: Character, hp: int, text: str) -> None:
    style = "bad" if hp < who.hp else "good"
    say(play, facts.HpCorrected(**_set_hp(play, who, hp)), text, style, who=who.name)


def lose_hp(
    play: KeepPlay, who: Character, amount: int, foe: str | None, cause: str, rolled: str = ""
) -> None:
    lost = min(amount, who.hp)
    if play.state.fight:
        play.state.fight.hp_lost += lost
    if not play.telling:
        who.hp -= lost
        return
    left = f"and has {who.hp - lost} left" if who.hp > lost else "and is down"
    text = f"{who.name} loses {lost} hp{f' to {cause}' if cause else ''} {left}."
    if rolled:
        text = f"{rolled}. {text}"
    fact = facts.Wounded(**_set_hp(play, who, who.hp - lost), cause=cause or foe or "")
    say(play, fact, text, "bad", who=who.name, foe=foe)


def restore_hp(play: KeepPlay, who: Character, amount: int, how: str) -> None:
    fact = facts.Healed(**_set_hp(play, who, min(who.max_hp, who.hp + amount)))
    say(play, fact, f"{who.name} {how}: {who.hp}/{who.max_hp} hp.", "good", who=who.name)


def gain_luck(play: KeepPlay, amount: int, reason: str, who: str | None = None) -> None:
    if amount:
        text = f"+{amount} Luck, as {reason}. Luck {play.state.luck + amount}."
        say(play, _change_luck(play, reason, gained=amount), text, "notice", who=who)


def correct_luck(play: KeepPlay, pool: int) -> None:
    if change := pool - play.state.luck:
        text = f"Luck is corrected from {play.state.luck} to {pool}."
        fact = _change_luck(play, "corrected by hand", gained=change, correction=True)
        say(play, fact, text, "notice")


def _change_luck(play: KeepPlay, reason: str, **given: int) -> facts.Luck:
    """Move the pool by what is `gained` or `spent`, and make the fact of it."""
    figures = {"gained": 0, "spent": 0, "stopped": 0, "correction": False} | given
    play.state.luck += figures["gained"] - figures["spent"]
    return facts.Luck.model_validate(figures | {"reason": reason, "pool": play.state.luck})


def spend_luck(
    play: KeepPlay,
    who: str | None,
    foe: str | None,
    reason: str,
    stopped: int = 0,
    amount: int = 1,
    spared: str = "",
) -> None:
    if play.state.luck < amount:
        raise KeeperError("The party has no Luck left. If that is wrong: edit party luck=1")
    if play.state.fight:
        play.state.fight.luck_spent += amount
    if not play.telling:
        play.state.luck -= amount
        return
    what = f"{amount} Luck spent{f' on {who}' if who else ''}: {reason.rstrip('.')}."
    text = f"Luck spares {who} {spared}." if spared else what
    text += f" Luck {play.state.luck - amount}."
    fact = _change_luck(play, reason, spent=amount, stopped=stopped)
    say(play, fact, text, "notice", who=who, foe=foe)


def change_bandages(play: KeepPlay, change: int, why: str) -> None:
    play.state.bandages += change
    text = f"{why} {counted(play.state.bandages, 'bandage')} in the pack."
    say(play, facts.Bandages(change=change, stock=play.state.bandages), text)


def change_gold(
    play: KeepPlay, change: int, why: str = "", source: str = "", notable: bool = False
) -> None:
    """Add or spend gold. `source` is a reason for the logbook alone. The story has the notable."""
    if (purse := play.state.gold + change) < 0:
        raise KeeperError(f"The party has only {play.state.gold:,} gold.")
    play.state.gold = purse
    held = f"{purse:,}"
    if play.state.copper:
        held = coins.worth(play.rules, coins.in_purse(play.rules, play.state))
    text = f"{change:+,} gold{f' ({why})' if why else ''}. The purse holds {held}."
    say(play, facts.Gold(change=change, purse=purse, reason=why or source, notable=notable), text)


def change_coins(
    play: KeepPlay, given: coins.Coins, why: str = "", source: str = "", notable: bool = False
) -> None:
    """Add coins of any metal, or spend them if their counts are negative. The change is kept."""
    state, rules = play.state, play.rules
    if set(given) <= {"gp"}:
        change_gold(play, given.get("gp", 0), why, source, notable)
        return
    before, copper = coins.in_purse(rules, state), coins.in_copper(rules, given)
    if before + copper < 0:
        raise KeeperError(f"The party has only {coins.worth(rules, before)}.")
    gold, state.copper = divmod(before + copper, rules.coins.gp)
    change, state.gold = gold - state.gold, gold
    text = f"{'-' if copper < 0 else '+'}{coins.written(given)}"
    if (worth := coins.worth(rules, abs(copper))) != coins.written(given):
        text += f" = {worth}"
    text += f"{f' ({why})' if why else ''}. The purse holds {coins.worth(rules, before + copper)}."
    fact = facts.Gold(change=change, purse=gold, reason=why or source, notable=notable)
    fact.coins = dict(given)
    say(play, fact, text)


def show_roll(play: KeepPlay, working: str) -> None:
    """Put the dice that gave an amount, if any did, in front of the last fact."""
    if working and play.telling:
        fact = play.facts[-1]
        fact.text, fact.view = (
            f"{working}. {fact.text}",
            [line(play, working, "dim"), *(fact.view or ())],
        )


def add_remark(play: KeepPlay, remark: str) -> None:
    """Keep the words that ended a line, which change nothing, with the last fact."""
    if remark and play.telling:
        play.facts[-1].text = f"{play.facts[-1].text.removesuffix('.')} ({remark})."
        if (said := f"{quoted(remark)} is in the log, and changes nothing.") not in play.warnings:
            play.warn(said)


def show_more(play: KeepPlay, *blocks: Block) -> None:
    """Add to what the last fact puts on the screen."""
    if play.telling:
        play.facts[-1].view = [*(play.facts[-1].view or ()), *blocks]
