"""`edit`: putting the record right by hand."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of, tidy
from keeper.engine.params import Choice, Group, Param
from keeper.engine.view import aside
from keeper.games.keep import params
from keeper.games.keep.commands import sheets
from keeper.games.keep.commands.sheets import AnyFigure, Figure, Sheet
from keeper.games.keep.model.state import Character, Foe, KeepPlay, Subject
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.combat.foes import Kind
from keeper.games.keep.rules.party import marks, roster, sheet
from keeper.games.keep.views.party import character_data, short_sheet

_PARTY = ("luck", "bandages", "gold")
_FOE = ("hp", "ac", "dr", "damage", "powers", "name")


def _editable(play: KeepPlay) -> dict[str, Subject]:
    """Name everyone here. A beaten foe can be given its hit points back."""
    foes = play.state.fight.foes if play.state.fight else []
    return {foe.name: foe for foe in foes} | params.combatants(play)


def _subject(play: KeepPlay, args: Args) -> Subject | None:
    return None if args.flag("party") else args.pop_name(_editable(play), "character or foe")


@dataclass
class Correction:
    subject: Annotated[
        Subject | None,
        Param(
            "character",
            lambda play: [*_editable(play), "party"],
            read=_subject,
            usage="WHO|FOE|party",
        ),
    ]
    kind: Annotated[Kind | None, Choice(tuple(params.KINDS), usage="swarm|single|big")] = None
    _: KW_ONLY
    name: Annotated[str | None, Param()] = None
    sheet: Annotated[Sheet, Group(Sheet)]
    max_hp: AnyFigure = None
    ac: AnyFigure = None
    powers: params.Powers = None
    luck: AnyFigure = None
    bandages: AnyFigure = None
    gold: AnyFigure = None

    @property
    def keys(self) -> list[str]:
        """Those that were given."""
        given = vars(self.sheet) | vars(self)
        others = ("subject", "kind", "sheet")
        return [k.rstrip("_") for k, v in given.items() if v not in (None, {}) and k not in others]


@command(
    "edit",
    role="setup",
    examples=[
        "edit aldric armor=heavy weapon=greatsword,bow shield=no",
        "edit wren hp=1 dex+2",
        "edit party luck=2 bandages=1",
    ],
)
def edit(play: KeepPlay, change: Annotated[Correction, sheets.SheetWords(Correction)]) -> Reply:
    """Change a character, a foe or the party's supplies.

    A character takes all that add takes, and name= and max_hp=. str=0 clears an attribute, and
    attack=auto goes back to the figure for the class. A foe takes hp=, ac=, dr=, damage=,
    name=, powers=, and swarm, single or big. The party takes luck=, bandages= and gold=. For those
    and for hp=, a sign means a change, as in luck=+1.
    """
    reply, subject = Reply(), change.subject
    if subject is None:
        _edit_party(play, change)
    elif isinstance(subject, Foe):
        _edit_foe(play, subject, change)
    else:
        _edit_character(play, subject, change)
        reply = Reply(character_data(play.rules, subject), short_sheet(play.rules, subject))
    fights.settle(play)
    if not any(fact.kind != "session" for fact in play.facts):
        reply.view = [aside("That is how it stands already. Nothing has changed.")]
    return reply


def _only(change: Correction, keys: Collection[str], whose: str) -> None:
    takes = listed((f"{key}=" for key in keys), "or", 8)
    kinds = [change.kind] if change.kind and not isinstance(change.subject, Foe) else []
    if wrong := [*kinds, *(f"{key}=" for key in change.keys if key not in keys)]:
        raise KeeperError(f"{whose} has no {quoted(wrong[0])}. Use {takes}.")
    if not change.keys and not change.kind:
        raise KeeperError(f"Say what to change: {takes}.")


def _edit_party(play: KeepPlay, change: Correction) -> None:
    _only(change, _PARTY, "The party")
    state = play.state

    def wanted(figure: Figure | None, now: int, most: int) -> int:
        return figure.after(now).within(0, most) if figure else now

    ledger.correct_luck(play, wanted(change.luck, state.luck, 9999))
    if more := wanted(change.bandages, state.bandages, 9999) - state.bandages:
        ledger.change_bandages(play, more, "Corrected to")
    if more := wanted(change.gold, state.gold, 10**12) - state.gold:
        ledger.change_gold(play, more, "corrected")


def _edit_foe(play: KeepPlay, foe: Foe, change: Correction) -> None:
    _only(change, _FOE, foe.name)
    foe.kind = change.kind or foe.kind
    if change.sheet.hp:
        foe.hp, most = change.sheet.hp.after(foe.hp).hit_points()
        foe.max_hp = most or max(foe.max_hp, foe.hp)
    if change.powers is not None:
        foe.powers = change.powers
    for figure in filter(None, (change.ac, change.sheet.dr, change.sheet.damage)):
        setattr(foe, figure.key, figure.within(*params.FOE_RANGES[figure.key]))
    if change.name:
        _name_foe(play, foe, tidy(change.name))
    if change.kind or change.keys != ["name"]:
        text = f"{foe.name} is corrected: {fights.figures_of(play.rules, foe)}."
        ledger.say(play, facts.Edited(name=foe.name, left=foe.hp), text, foe=foe.species)


def _name_foe(play: KeepPlay, foe: Foe, name: str) -> None:
    fight = play.state.present_fight()
    others = [*play.state.by_name, *(each.name for each in fight.foes if each is not foe)]
    if key_of(name) in map(key_of, others):
        raise KeeperError(f"Someone here is called {name} already.")
    old, foe.name, foe.named = foe.name, name, True
    if fight.focus == old:
        fight.focus = name
    fact = facts.FoeNamed(was=old, name=name)
    ledger.say(play, fact, f"{old} is called {name}.", foe=foe.species)


def _edit_character(play: KeepPlay, who: Character, change: Correction) -> None:
    given = change.sheet
    _only(change, [*(key.rstrip("_") for key in vars(given)), "name", "max_hp"], who.name)
    if change.name and (name := tidy(change.name)) != who.name:
        _rename(play, who, name)
    before = who.document()
    if given.class_ or given.like:
        who.title, who.like = sheets.class_of(play.rules, given.class_ or who.title, given.like)
    own = sheet.own_figures(play.rules, who)
    sheets.fill_in(play, who, given)
    for key, old in own.items():
        if (figure := getattr(given, key)) and figure.text[0] == "+":
            more = f"To add to it instead: edit {who.name} {key}={old + getattr(who, key)}"
            play.warn(f"{key}={figure.text} sets the figure, which was {old:+d}. {more}")
    hp, most = _hit_points(who, change)
    if changed := [key for key, value in who.document().items() if value != before[key]]:
        names = {"title": "class", "like": "class", "own_hp": "hp", "dr": "DR"}
        what = listed(dict.fromkeys(names.get(key, key) for key in changed))
        ledger.say(play, facts.Edited(), f"{who.name}'s sheet is changed: {what}.", who=who.name)
    roster.refit(play, who)
    hp = min(who.hp, most or who.hp) if hp is None else hp
    most = most or max(who.max_hp, hp)
    if (hp, most) != (who.hp, who.max_hp):
        who.own_hp, who.max_hp = who.own_hp or most != who.max_hp, most
        ledger.correct_hp(play, who, hp, f"{who.name} is corrected to {hp}/{most} hp.")


def _hit_points(who: Character, change: Correction) -> tuple[int | None, int | None]:
    figure, hp, most = change.sheet.hp, None, None
    if figure and figure.is_auto:
        who.own_hp = False
    elif figure:
        hp, most = figure.after(who.hp).hit_points()
    return hp, change.max_hp.within(max(1, hp or 0), 9999) if change.max_hp else most


def _rename(play: KeepPlay, who: Character, name: str) -> None:
    if key_of(name) != key_of(who.name):
        roster.check_name(play, name)
    old, who.name = who.name, name
    marks.rename(play.state, old, name)
    if fight := play.state.fight:
        for names in fight.acted, fight.party:
            names[:] = [name if each == old else each for each in names]
    ledger.say(play, facts.Renamed(was=old), f"{old} is now called {name}.", who=name)
