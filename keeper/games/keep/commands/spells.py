"""Commands for spells."""

from collections.abc import Sequence
from typing import Annotated

from keeper.engine import grammar
from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import listed, quoted, sentence
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, key_of, match, similar, tidy
from keeper.engine.params import REQUIRED, All, Param, Reason
from keeper.engine.view import GAP, Block, Styled, Table, Text, aside, tip
from keeper.games.keep import params
from keeper.games.keep.model.state import Character, KeepPlay, Subject
from keeper.games.keep.params import Policy, characters
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import attacks, using
from keeper.games.keep.rules.combat.wounds import policy_of
from keeper.games.keep.rules.effects import catalog, spellbook, wording

_LONGEST = 5
"""Words in a spell's name."""
_AIMS = ("on", "at", "upon", "against", "over")
_OFF = "Spells are only logged. To make them work: rules set extras true"


def _known(play: KeepPlay, party: Sequence[Character] | None = None) -> list[str]:
    spells = (spellbook.known_by(play.rules, who) for who in party or play.state.party)
    return list(dict.fromkeys(name for names in spells for name in names))


def _spell_in(
    play: KeepPlay, words: Sequence[str], known: list[str], loosely: bool
) -> tuple[str, list[str]] | None:
    """Find the spell that the words begin with, and the words left."""
    own = {key_of(name): name for name in known}
    sizes = range(min(len(words), _LONGEST), 0, -1)
    for size in sizes:
        typed = " ".join(words[:size])
        if name := own.get(key_of(typed)) or catalog.spell_named(play.rules, typed):
            return name, list(words[size:])
    if loosely:
        for size in sizes:
            if candidates(typed := " ".join(words[:size]), known):
                return match(typed, known, "spell"), list(words[size:])
    return None


def _only_caster(play: KeepPlay, spell: str) -> Character:
    knowing = [who for who in play.state.party if spell in _known(play, [who])]
    if not knowing:
        raise KeeperError(f"Nobody knows {spell}. To change that: learn WHO {spell}")
    if knowing[1:]:
        choices = listed((f"cast {who.name} {spell}" for who in knowing), "or")
        raise KeeperError(f"Say who casts it: {choices}")
    return knowing[0]


def _caster(play: KeepPlay, args: Args) -> Character:
    """Read who casts, or find the one who knows the spell that the words begin with."""
    words, known = args.words, _known(play)
    if args.begins_with_quoted(play.state.by_name):
        return params.someone(play, args)
    names_someone = bool(candidates(words[0], play.state.by_name))
    found = _spell_in(play, words, known, loosely=not names_someone)
    if found and not (names_someone and words[1:] and not play.rules.extras):
        return _only_caster(play, found[0])
    return _before_a_spell(play, args)


def _before_a_spell(play: KeepPlay, args: Args) -> Character:
    """Read a name. The last word is left for the spell, even if it begins like the rest of one."""
    words = [token for token in args.tokens if not token.key]
    name = Args(words[:-1] or words)
    who = params.someone(play, name)
    is_alone = not words[1:] or (key_of(args.text) == key_of(who.name) and not words[0].quoted)
    args.pop_words(len(words) if is_alone else len(words) - 1 - len(name.words))
    return who


def _spell(play: KeepPlay, args: Args) -> str:
    """Read a spell's name. Unless it is a known one, it runs to `on`, `at` or the end."""
    who = args.values["who"]
    if not args.words:
        name = who.name if who else "WHO"
        known = _known(play, [who] if who else None) or ["Sleep"]
        raise KeeperError(f"Name the spell, as in: cast {name} {known[0]}")
    if play.rules.extras and (
        found := _spell_in(play, args.words, _known(play, [who]), loosely=True)
    ):
        args.pop_words(len(args.words) - len(found[1]))
        if found[1][-1:] and found[1][-1].isdigit() and found[0] in play.rules.spells:
            play.handful.extend(args.trailing_numbers(most=1))
        return found[0]
    typed = tidy(" ".join(args.pop_words(_length_of_name(play, who, args))), "spell")
    return next((known for known in who.spells if key_of(known) == key_of(typed)), typed)


def _length_of_name(play: KeepPlay, who: Character, args: Args) -> int:
    """Count the words that are the spell, in `sleep on the orcs` or in `Stone to Flesh`."""
    said = [token for token in args.tokens if not token.key]
    if said[0].quoted:
        return 1
    found = _spell_in(play, args.words, _known(play, [who]), loosely=False)
    if found and found[1]:
        here = [*params.combatants(play), *params.groups_of_foes(play)]
        if grammar.is_link(found[1][0]) or candidates(" ".join(found[1]), here):
            return len(said) - len(found[1])
    marks = (at for at, word in enumerate(said[:-1]) if at and word.means(*_AIMS))
    return len(said) if found and not found[1] else next(marks, len(said))


def _target(play: KeepPlay, args: Args) -> Subject | None:
    """Read whom the rules should aim it at. For a spell that is only logged, any words will do."""
    if not play.rules.extras:
        return None
    rest = Args(args.tokens)
    try:
        found = params.target(play, rest)
    except KeeperError:
        spell = play.rules.spells.get(args.values["spell"])
        if spell and not (using.is_unaimed(spell) and grammar.is_link(args.words[0])):
            raise
        return None
    args.tokens = rest.tokens
    return found


def _aim(play: KeepPlay, args: Args) -> str:
    if play.rules.extras and not grammar.is_link(args.words[0]):
        return ""
    return args.pop_text() if grammar.is_link(args.words[0]) else f"on {args.pop_text()}"


@command("cast", aliases=["c"], examples=["cast maelle Sleep"])
def cast(
    play: KeepPlay,
    who: Annotated[Character | None, Param("character", params.characters, read=_caster)] = None,
    spell: Annotated[str, Param("choice", _known, read=_spell)] = REQUIRED,
    at: Annotated[
        Subject | None, Param("character", params.combatants, read=_target, usage="WHO|FOE")
    ] = None,
    again: bool = False,
    reason: Annotated[str, Param(read=_aim)] = "",
    *,
    luck: Policy = None,
) -> None:
    """Cast a spell. In a fight it is that character's action. WHO can go if only one knows it.

    With the extras, it uses a cast and takes one die: a natural 1 goes wrong, and a 6 surges.
    Without them, or if the tables lack it, it is logged: apply it with hurt, heal or mark.
    """
    assert who is not None
    params.free_to_act(play, who, again, "cast")
    if play.rules.extras:
        _cast_by_the_rules(play, who, spell, at, policy_of(play, luck), reason)
        return
    attacks.use_action(play.state, who)
    fact = facts.Cast(spell=spell, aim=reason) if reason else facts.Cast(spell=spell)
    text = f"{who.name} casts {spell} {reason}".rstrip()
    ledger.say(play, fact, sentence(text), "strong", who=who.name)
    play.warn("It is only logged. Use hurt, heal or mark, or: rules set extras true")


def _cast_by_the_rules(
    play: KeepPlay, who: Character, name: str, at: Subject | None, policy: str, reason: str
) -> None:
    known = _known(play, [who])
    if why := using.why_not_cast(play, who, name, at):
        raise KeeperError(why)
    using.cast(play, who, name, at, policy, reason)
    if name not in play.rules.spells:
        close = similar(name, known) if name not in known else []
        by_hand = "Apply it with hurt, heal or mark."
        instead = f"If you meant {close[0]}: undo." if close else by_hand
        play.warn(f"The tables have no {quoted(name)}, so it is only logged. {instead}")


SpellsName = Annotated[
    str, Param("choice", lambda play: [*characters(play), *play.rules.spells], usage="WHO|SPELL")
]


@command("spells", role="read", examples=["spells", "spells sleep"])
def spells(play: KeepPlay, typed: SpellsName = "", *, everything: All = False) -> Reply:
    """Show who knows what, and the casts that they have left; or one spell, or all there are."""
    rules, party = play.rules, play.state.party
    if everything:
        return _from_the_tables(play, list(rules.spells))
    if typed and not candidates(typed, play.state.by_name):
        name = catalog.spell_named(rules, typed) or match(typed, rules.spells, "spell")
        return _from_the_tables(play, [name])
    chosen = [params.SOMEONE.convert(play, typed)] if typed else party
    rows, view = [], list[Block]()
    for who in (each for each in chosen if spellbook.most_casts(rules, each)):
        left, known = spellbook.casts_left(rules, who), _known(play, [who])
        rows.append({"name": who.name, "casts": left, "spells": known})
        most = spellbook.most_casts(rules, who)
        casts = f" {'*' * min(left, 6)}: {left} of {most} casts left" if rules.extras else ""
        view.append(Text([Styled(who.name, "strong"), casts]))
        view.append(Table((), [(name, _about(play, name)) for name in known], 2))
        if who.spells_due and (offered := spellbook.on_offer(rules, who)):
            view.append(aside(f"May learn {listed(offered, 'or')}: learn {who.name} SPELL", 2))
    if not rows:
        view.append(aside("Nobody here casts spells."))
    view.append(tip("For more: spells NAME, or spells all.") if rules.extras else aside(_OFF))
    return Reply({"rows": rows}, view)


def _about(play: KeepPlay, name: str) -> Styled:
    spell = play.rules.spells.get(name) if play.rules.extras else None
    return Styled(wording.described(spell) if spell else "", "dim")


def _from_the_tables(play: KeepPlay, names: list[str]) -> Reply:
    chosen = {name: play.rules.spells[name] for name in names}
    rows = [
        {"name": name, "tier": s.tier, "classes": list(s.classes), "about": wording.described(s)}
        for name, s in chosen.items()
    ]
    cells = [
        (Styled(name, "strong"), f"{'/'.join(s.classes)} {s.tier}", wording.described(s))
        for name, s in chosen.items()
    ]
    view: list[Block] = [Table((), cells)]
    if len(names) == 1:
        sides = {"On a 1": chosen[names[0]].wrong, "On a 6": chosen[names[0]].surge}
        view.append(Table((), [(k, wording.described(e)) for k, e in sides.items() if e], 2))
    return Reply({"rows": rows}, view if play.rules.extras else [*view, GAP, aside(_OFF)])


def _new_spell(play: KeepPlay, args: Args) -> str:
    offered = spellbook.on_offer(play.rules, args.values["who"])
    if not args.words:
        raise KeeperError(f"Name the spell: {listed([*offered, 'one of your own'], 'or')}.")
    found = _spell_in(play, args.words, offered, loosely=False)
    if found and found[1] and grammar.is_link(found[1][0]):  # `Web from the scroll`
        args.pop_words(len(args.words) - len(found[1]))
        return found[0]
    typed = tidy(args.pop_text(), "spell")
    near = candidates(typed, offered)
    return catalog.spell_named(play.rules, typed) or (near[0] if len(near) == 1 else typed)


@command("learn", examples=["learn maelle Web"])
def learn(
    play: KeepPlay,
    who: Annotated[Character, Param("character", params.characters, read=_before_a_spell)],
    spell: Annotated[str, Param("choice", lambda play: play.rules.spells, read=_new_spell)],
    reason: Annotated[str, Reason()] = "",
) -> None:
    """Add a spell to someone's sheet. A new level offers some, but any name will do."""
    spellbook.learn(play, who, spell)
    ledger.add_remark(play, reason)
