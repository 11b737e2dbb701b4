"""Commands for hirelings."""

from dataclasses import replace
from math import ceil
from typing import Annotated

from keeper.engine import grammar
from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import capitalized, listed, singular
from keeper.engine.errors import KeeperError
from keeper.engine.names import fold
from keeper.engine.params import REQUIRED, Number, Param
from keeper.engine.words import Word
from keeper.games.keep import goods
from keeper.games.keep.commands import party, sheets
from keeper.games.keep.commands.sheets import Recruit, Sheet
from keeper.games.keep.model.state import LARGEST_PARTY, Character, KeepPlay, Weapon
from keeper.games.keep.params import Who
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.party import roster
from keeper.games.keep.views.party import character_data
from keeper.games.keep.world import town


def _count(play: KeepPlay, args: Args) -> int | None:
    """Read the count of `2 men-at-arms`, and leave `a man-at-arms` in its place."""
    amount = grammar.pop_amount(args, "The number of hirelings")
    if amount is None:
        return None
    count, working = grammar.settled(play, amount, "hirelings")
    if working:
        play.warn(f"Their number is rolled. {working}.")
    if count > LARGEST_PARTY:
        raise KeeperError(f"A party can have at most {LARGEST_PARTY} characters.")
    said = args.pop_text().replace("men at arms", "men-at-arms").split() or ["hireling"]
    if "and" in said and not any(map(grammar.is_link, said)):
        first = " ".join(said[: said.index("and")])
        raise KeeperError(f"Hire one kind at a time, as in: hire {count} {first}")
    last = next((at for at, word in enumerate(said[1:]) if grammar.is_link(word)), len(said) - 1)
    at = next((at for at, word in enumerate(said[: last + 1]) if singular(word) != word), last)
    said[at] = singular(said[at])
    args.tokens[:0] = map(Word, ["a", *said])
    return count


def _wage(play: KeepPlay, args: Args) -> int | None:
    goods.part_coins(args)
    price = goods.read_price(play, args)
    return ceil(price.copper / play.rules.coins.gp) if price else None


@command(
    "hire",
    examples=[
        "hire Old Meg thief weapon=sling",
        "hire 2 men-at-arms",
        "hire Tom torchbearer wage=1",
    ],
)
def hire(
    play: KeepPlay,
    count: Annotated[int | None, Param("number", read=_count, usage="N")] = None,
    new: Annotated[Recruit, sheets.RECRUIT] = REQUIRED,
    *,
    wage: Annotated[int | None, Number(0).marked(("for", "at"), _wage)] = None,
) -> Reply:
    """Take on a hireling, who brings no Luck, draws a wage at each visit, and may run.

    It takes all that add takes. With no name, keeper rolls someone up, and in a world they
    ask a fee. A torchbearer, a porter or a mule does not attack.
    """
    if play.state.world and play.rules.extras and new == Recruit([], Sheet(attributes={})):
        return party.introduced(play, _stranger(play))
    named = [part.tokens for part in Args(new.name).split("and")]
    if not all(part and part[0].text[:1].isupper() for part in named):
        named = [new.name]
    hired = [
        _take_on(play, Recruit(list(name), replace(new.sheet)), wage, is_a_role=count is not None)
        for name in named * (count or 1)
    ]
    rows = [character_data(play.rules, who) for who in hired]
    wages = listed(dict.fromkeys(str(row["wage"]) for row in rows))
    each = " each," if hired[1:] else ""
    play.warn(f"The wage is {wages} gold{each} at each visit. To end it: dismiss {hired[-1].name}")
    if not hired[1:] and not hired[0].bearer:
        party.introduced(play, hired[0])
    return Reply(rows[-1] | {"rows": rows})


def _stranger(play: KeepPlay) -> Character:
    town.at_home(play, "hire a stranger")
    if not roster.has_room_for_a_hireling(play):
        raise KeeperError("Nobody else will come. To add someone anyway: hire NAME")
    town.pay(play, town.hire_price(play), "a hireling's fee")
    roster.join(play, who := roster.hireling(play, play.rules.hirelings.like))
    return who


def _pop_bearer(play: KeepPlay, name: list[Word]) -> str:
    """Take `the torchbearer` or `as a porter` off the end of a name, and give the role."""
    for size in 2, 1:
        role = "".join(fold(word.text) for word in name[-size:] if not word.quoted).replace("-", "")
        if len(name) >= size and role in play.rules.notebook.bearers:
            del name[-size:]
            while name and name[-1].means("a", "an", "the", "as", "our"):
                name.pop()
            name[-1:] = [word._replace(text=word.text.rstrip(",")) for word in name[-1:]]
            return role
    return ""


def _pop_remark(name: list[Word], *marks: str) -> str:
    """Take the `from the tavern` of `Tom from the tavern`."""
    at = next((at for at, word in enumerate(name[:-1]) if at and word.means(*marks)), len(name))
    remark = " ".join(word.text for word in name[at:])
    del name[at:]
    return remark


def _take_on(play: KeepPlay, new: Recruit, wage: int | None, is_a_role: bool) -> Character:
    rules, name, sheet = play.rules, new.name, new.sheet
    remark = _pop_remark(name, "from", "at", "in", "for", "to", "with")
    if called := _pop_remark(name, "named", "called"):  # `a linkboy named Tom`
        name[:0] = [Word(called.partition(" ")[2], quoted=True), Word("as")]
    bearer = _pop_bearer(play, name)
    if fold(sheet.class_ or "") in rules.notebook.bearers:
        bearer, sheet.class_ = fold(sheet.class_ or ""), None
    remark = f"{_pop_remark(name, 'as')} {remark}".strip()
    has_an_article = bool(name[1:]) and name[0].means("a", "an")
    if has_an_article:
        del name[0]
    classes = [word for word in name if sheets.is_class(rules, word.text)]
    has_a_class = bool(classes or sheet.class_ or sheet.like)
    if is_a_role and (bearer or has_a_class) and not classes:
        name.clear()
    if not has_a_class and (bearer or is_a_role):
        sheet.class_, sheet.like = bearer or " ".join(w.text for w in name), rules.hirelings.like
        name[:] = name if bearer and name else [Word(roster.free_name(play), quoted=True)]
    elif classes and name != classes and has_an_article:
        name.insert(0, Word(roster.free_name(play), quoted=True))  # `a dwarf fighter`
    elif not name and (sheet.class_ or sheet.like) and is_a_role:
        name.append(Word(roster.free_name(play), quoted=True))
    elif name == classes:
        name.insert(0, Word("random"))
    elif has_an_article:
        name[0] = Word(capitalized(name[0].text))
    if not (classes or sheet.class_ or sheet.like):
        name.append(Word(rules.hirelings.like))
    who, hp = party.drawn_up(play, new)
    who.hireling, who.wage, who.bearer = True, wage, bool(bearer)
    if bearer and not has_a_class:
        _unarm(play, who, sheet)
    roster.join(play, who, hp)
    ledger.add_remark(play, remark)
    fights.settle(play)
    return who


def _unarm(play: KeepPlay, who: Character, sheet: Sheet) -> None:
    """Give a bearer no more than was typed, in place of a fighter's kit and hit points."""
    who.armor = sheet.armor or min(play.rules.armor, key=play.rules.armor.__getitem__)
    if not sheet.weapon:
        who.weapons = [Weapon(name="no weapon")]
    if not sheet.hp:
        who.max_hp, who.own_hp = play.rules.notebook.bearer_hp, True


@command("dismiss")
def dismiss(play: KeepPlay, who: Who) -> None:
    """Let a hireling go."""
    if not who.hireling:
        raise KeeperError(f"{who.name} is no hireling. Use retire, or bench for a while.")
    party.not_the_last(play, who)
    roster.leave(play, who, "dismissed")
