"""`edit`: putting the record right by hand."""

from collections.abc import Collection

from keeper.engine.args import Args, is_whole, whole
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import fold, key_of, take, tidy
from keeper.engine.phrases import listed, quoted
from keeper.engine.view import aside
from keeper.games.keep import view
from keeper.games.keep.commands import parsing, sheets
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.party import roster
from keeper.games.keep.rules.state import Character, Foe, Keep

_PARTY = ("luck", "bandages", "gold")
_FOE = ("hp", "ac", "dr", "damage", "powers")
_CHARACTER = (*sheets.OPTIONS, "name", "max_hp")


@command(
    "edit",
    "WHO|FOE|party KEY=VALUE ...",
    role="setup",
    options=dict.fromkeys((*_PARTY, *_FOE, *_CHARACTER), ()) | dict(sheets.OPTIONS),
    complete=lambda play: [*parsing.combatants(play), "party"],
    examples=[
        "edit aldric armor=heavy weapon=greatsword,bow shield=no",
        "edit wren hp=1 dex+2",
        "edit party luck=2 bandages=1",
    ],
)
def edit(play: Keep, args: Args) -> Reply:
    """Change a character, a foe or the party's supplies.

    A character takes all that add takes, and name= and max_hp=. str=0 clears an attribute, and
    attack=auto goes back to the figure for the class. A foe takes hp=, ac=, dr=, damage=,
    powers=, and swarm, single or big. The party takes luck=, bandages= and gold=. For those and
    for hp=, a sign means a change, as in luck=+1.
    """
    reply = Reply()
    if args.flag("party"):
        _only(args, _PARTY, "The party", args.words)
        _edit_party(play, args)
    else:
        options = sheets.as_options(args)
        named = parsing.combatants(play)
        if play.state.fight:  # a beaten foe can be given its hit points back
            named = {foe.name: foe for foe in play.state.fight.foes} | named
        subject, rest = take(options.words, named, "character or foe")
        if isinstance(subject, Foe):
            _edit_foe(play, subject, options, rest)
        else:
            _only(options, (*_CHARACTER, "attribute", "weapon_kind"), subject.name, rest)
            _edit_character(play, subject, options)
            reply = Reply(
                view.character_data(play.rules, subject), view.short_sheet(play.rules, subject)
            )
    fights.settle(play)
    if not any(fact.kind != "session" for fact in play.facts):
        reply.view = [aside("That is how it stands already. Nothing has changed.")]
    return reply


def _absolute(text: str, now: int) -> str:
    """For things that are counted, +2 means two more."""
    is_change = is_whole(text) and not text[0].isdigit()
    return str(now + whole(text, "The change", -(10**12), 10**12)) if is_change else text


def _only(args: Args, keys: Collection[str], whose: str, leftover: list[str]) -> None:
    takes = listed((f"{key}=" for key in keys), "or", 8)
    if wrong := [*leftover, *(f"{key}=" for key in args.keys if key not in keys)]:
        raise KeeperError(f"{whose} has no {quoted(wrong[0])}. Use {takes}.")
    if not args.keys:
        raise KeeperError(f"Say what to change: {takes}.")


def _edit_party(play: Keep, args: Args) -> None:
    state = play.state

    def wanted(key: str, now: int, most: int) -> int:
        text = args.get(key)
        return now if text is None else whole(_absolute(text, now), f"{key}=", 0, most)

    ledger.correct_luck(play, wanted("luck", state.luck, 9999))
    if change := wanted("bandages", state.bandages, 9999) - state.bandages:
        ledger.change_bandages(play, change, "Corrected to")
    if change := wanted("gold", state.gold, 10**12) - state.gold:
        ledger.change_gold(play, change, "corrected")


def _edit_foe(play: Keep, foe: Foe, args: Args, rest: list[str]) -> None:
    kind = parsing.KINDS[fold(rest.pop())] if rest and fold(rest[-1]) in parsing.KINDS else None
    foe.kind = kind or foe.kind
    if args.keys or rest or not kind:
        _only(args, _FOE, foe.name, rest)
    if text := args.get("hp"):
        foe.hp, most = sheets.hit_points(_absolute(text, foe.hp))
        foe.max_hp = most or max(foe.max_hp, foe.hp)
    if (powers := parsing.powers_in(play, args)) is not None:
        foe.powers = powers
    for key in "ac", "dr", "damage":
        if (value := args.number(key, *parsing.FOE_RANGES[key])) is not None:
            setattr(foe, key, value)
    text = f"{foe.name} is corrected: {fights.figures_of(play.rules, foe)}."
    ledger.say(play, facts.Edited(), text, foe=foe.species)


def _edit_character(play: Keep, who: Character, args: Args) -> None:
    if (name := args.get("name")) and (name := tidy(name)) != who.name:
        _rename(play, who, name)
    before = who.document()
    if args.get("class") or args.get("like"):
        title = args.get("class") or who.title
        who.title, who.like = sheets.class_of(play.rules, title, args.get("like"))
    sheets.fill_in(play, who, args)
    hp, most = _hit_points(who, args)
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


def _hit_points(who: Character, args: Args) -> tuple[int | None, int | None]:
    text, hp, most = args.get("hp"), None, None
    if text and fold(text) == "auto":
        who.own_hp = False
    elif text:
        hp, most = sheets.hit_points(_absolute(text, who.hp))
    most = args.number("max_hp", max(1, hp or 0), 9999) or most
    return hp, most


def _rename(play: Keep, who: Character, name: str) -> None:
    if key_of(name) != key_of(who.name):
        roster.check_name(play, name)
    old, who.name = who.name, name
    if fight := play.state.fight:
        for names in fight.acted, fight.party:
            names[:] = [name if each == old else each for each in names]
    ledger.say(play, facts.Renamed(was=old), f"{old} is now called {name}.", who=name)
