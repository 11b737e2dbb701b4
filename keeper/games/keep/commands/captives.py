"""Commands for prisoners."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import listed, quoted, sentence, shortened
from keeper.engine.errors import KeeperError
from keeper.engine.grammar import is_link
from keeper.engine.names import containing, fold
from keeper.engine.params import Param, Reason
from keeper.engine.view import Table, aside, link, tip
from keeper.engine.words import Word
from keeper.games.keep import goods
from keeper.games.keep.goods import Price
from keeper.games.keep.model.state import KeepPlay, Prisoner
from keeper.games.keep.rules import coins, facts, ledger, prisoners
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.party import checks
from keeper.store.logbook import Row


def _held(play: KeepPlay) -> list[str]:
    return [each.name for each in play.state.prisoners]


def _chosen(play: KeepPlay, args: Args) -> list[Prisoner]:
    """Read which prisoners are meant. With none named, it is all of them."""
    if not (held := play.state.prisoners):
        raise KeeperError("There are no prisoners. To take some, end a fight with: end surrender")
    said = list(takewhile(lambda word: not is_link(word), args.words))
    args.pop_words(len(said))
    typed = " ".join(word for word in said if fold(word) not in ("the", "a", "all", "them"))
    if fold(typed) in ("", "prisoner", "prisoners", "captive", "captives"):
        return list(held)
    if not (names := containing(" ".join(said).removeprefix("the "), _held(play))):
        raise KeeperError(f"{quoted(typed)} is no prisoner. You hold {listed(_held(play))}.")
    return [each for each in held if each.name in names]


class _Chosen(Param):
    def value(self, play: KeepPlay, args: Args) -> list[Prisoner]:
        return _chosen(play, args)


Chosen = Annotated[Sequence[Prisoner], _Chosen("choice", _held, usage="WHO")]


class _Freed(Param):
    """Prisoners to let go. Anyone else may be a captive of the monsters."""

    def value(self, play: KeepPlay, args: Args) -> list[Prisoner]:
        typed = shortened(args.text)
        try:
            return _chosen(play, args)
        except KeeperError as error:
            if not typed:
                raise
            advice = f"For someone you rescue, type `meet {typed}`, or a note after >"
            raise KeeperError(f"{sentence(str(error))} {advice}") from None


class _Ransom(Param):
    """A price, which may be all that follows the verb."""

    from_end = True

    def value(self, play: KeepPlay, args: Args) -> Price | None:
        args.tokens.insert(0, Word("the"))
        return goods.pop_price(play, args, bare=True)


@command("prisoners", role="read", aliases=["prisoner"], examples=["prisoners"])
def prisoners_(play: KeepPlay) -> Reply:
    """List the foes who have surrendered, and what each would fetch."""
    rows: list[Row] = [
        {"name": each.name, "count": each.number, "ransom": prisoners.ransom_of(play, each)}
        for each in play.state.prisoners
    ]
    if not rows:
        return Reply({"rows": rows}, [aside("None. To take some, end a fight with: end surrender")])
    cells = [(link("prisoner", row["name"]), row["count"], row["ransom"]) for row in rows]
    table = Table(("Prisoner", "How many", "Ransom"), cells)
    hint = tip("Type prisoners question, prisoners ransom or prisoners release.")
    return Reply({"rows": rows}, [table, hint])


@command("prisoners question")
def question(
    play: KeepPlay, who: Chosen = (), about: Annotated[str, Reason(usage="about WHAT")] = ""
) -> Reply:
    """Question prisoners. They talk if whoever has the best CHA makes a check."""
    fights.require_fighters(play.state)
    attribute = "cha" if "cha" in play.rules.characters.attributes else None
    reason = f"to question {prisoners.in_a_sentence(play, who)} {about}".rstrip()
    asker = checks.best_at(play, attribute)
    talks = checks.for_a_reason(play, facts.Checked, asker, attribute, 0, reason)
    said = "They talk. Your book, or ask, has what they know." if talks else "They say nothing."
    return Reply({"success": talks}, [aside(said)])


def _let_go(play: KeepPlay, who: Sequence[Prisoner], how: str, verb: str, more: str) -> str:
    play.state.prisoners = [each for each in play.state.prisoners if each not in who]
    names = prisoners.in_a_sentence(play, who)
    text = f"The party {verb} {names} {more}".rstrip()
    foe = ", ".join(each.name for each in who)
    ledger.say(play, facts.PrisonersDealtWith(how=how), f"{text}.", foe=foe)
    return names


@command("prisoners ransom")
def ransom(
    play: KeepPlay,
    who: Chosen = (),
    price: Annotated[Price | None, _Ransom("number")] = None,
    buyer: Annotated[str, Reason(usage="to WHOM")] = "",
) -> Reply:
    """Ransom prisoners, for what prisoners shows unless you give a price."""
    usual = sum(prisoners.ransom_of(play, each) for each in who) * play.rules.coins.gp
    copper = price.of(sum(each.number for each in who)) if price else usual
    names = _let_go(play, who, "ransomed", "ransoms", buyer)
    ledger.change_coins(play, coins.fewest(play.rules, copper), source=f"ransom of {names}")
    return Reply({"gold": play.state.gold})


@command("prisoners release", aliases=["prisoners free"])
def release(
    play: KeepPlay,
    who: Annotated[Sequence[Prisoner], _Freed("choice", _held, usage="WHO")] = (),
    reason: Annotated[str, Reason()] = "",
) -> None:
    """Let prisoners go."""
    _let_go(play, who, "released", "releases", reason)
