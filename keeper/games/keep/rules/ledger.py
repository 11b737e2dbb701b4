"""Hit points, Luck, bandages and gold change only here, and every change is recorded."""

from typing import Any

from keeper.engine.errors import KeeperError
from keeper.engine.phrases import counted
from keeper.engine.view import Styled, Text
from keeper.games.keep.rules.state import Character, Keep


def in_fight(play: Keep) -> dict[str, Any]:
    """What ties a fact to the present round, if there is one."""
    fight = play.state.fight
    return {"ref": fight.number, "round": fight.round} if fight else {}


def say(play: Keep, kind: str, text: str, style: str = "", **data: Any) -> None:
    """Record a fact that is shown under the rolls that led to it."""
    view = [Text(Styled(text, style), 2 if play.state.fight else 0, 2)]
    play.record(kind, text, view=view, **(in_fight(play) | data))


def hp_data(play: Keep, who: Character, change: int) -> dict[str, Any]:
    party_hp = sum(each.hp for each in play.state.party)
    left = who.hp if who in play.state.party else 0
    return {"who": who.name, "change": change, "hp": left, "max_hp": who.max_hp, "party": party_hp}


def set_hp(play: Keep, who: Character, hp: int, kind: str, text: str, **data: Any) -> None:
    change, who.hp = hp - who.hp, hp
    style = "bad" if change < 0 else "good"
    say(play, kind, text, style, **hp_data(play, who, change), **data)


def lose_hp(play: Keep, who: Character, amount: int, foe: str | None, cause: str) -> None:
    lost = min(amount, who.hp)
    if play.state.fight:
        play.state.fight.hp_lost += lost
    left = f"and has {who.hp - lost} left" if who.hp > lost else "and is down"
    text = f"{who.name} loses {lost} hp{f' to {cause}' if cause else ''} {left}."
    set_hp(play, who, who.hp - lost, "wound", text, foe=foe, cause=cause or foe or "")


def restore_hp(play: Keep, who: Character, amount: int, how: str) -> None:
    hp = min(who.max_hp, who.hp + amount)
    set_hp(play, who, hp, "heal", f"{who.name} {how}: {hp}/{who.max_hp} hp.")


def gain_luck(play: Keep, amount: int, reason: str, who: str | None = None) -> None:
    if amount:
        text = f"+{amount} Luck, as {reason}. Luck {play.state.luck + amount}."
        _luck(play, text, reason, gained=amount, who=who)


def correct_luck(play: Keep, pool: int) -> None:
    if change := pool - play.state.luck:
        text = f"Luck is corrected from {play.state.luck} to {pool}."
        _luck(play, text, "corrected by hand", gained=change, correction=True)


def spend_luck(
    play: Keep, who: str | None, foe: str | None, reason: str, stopped: int = 0, amount: int = 1
) -> None:
    if play.state.luck < amount:
        raise KeeperError("The party has no Luck left. If that is wrong: edit party luck=1")
    if play.state.fight:
        play.state.fight.luck_spent += amount
    what = f"{amount} Luck spent{f' on {who}' if who else ''}: {reason.rstrip('.')}."
    text = f"Luck spares {who} {stopped} hp." if stopped else what
    text += f" Luck {play.state.luck - amount}."
    _luck(play, text, reason, spent=amount, who=who, foe=foe, stopped=stopped)


def _luck(play: Keep, text: str, reason: str, gained: int = 0, spent: int = 0, **data: Any) -> None:
    play.state.luck += gained - spent
    data = {"stopped": 0, "correction": False, "pool": play.state.luck} | data
    say(play, "luck", text, "luck", reason=reason, gained=gained, spent=spent, **data)


def change_bandages(play: Keep, change: int, why: str) -> None:
    play.state.bandages += change
    text = f"{why} {counted(play.state.bandages, 'bandage')} in the pack."
    say(play, "bandages", text, change=change, stock=play.state.bandages)


def change_gold(play: Keep, change: int, why: str = "") -> None:
    if (purse := play.state.gold + change) < 0:
        raise KeeperError(f"The party has only {play.state.gold:,} gold.")
    play.state.gold = purse
    text = f"{change:+,} gold{f' ({why})' if why else ''}. The purse holds {purse:,}."
    say(play, "gold", text, change=change, purse=purse)
