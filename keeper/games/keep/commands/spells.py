"""Commands for spells."""

from collections.abc import Sequence

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, key_of, match, similar, tidy
from keeper.engine.phrases import listed, quoted
from keeper.engine.view import GAP, Block, Styled, Table, Text, aside
from keeper.games.keep.commands import parsing
from keeper.games.keep.commands.parsing import characters
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import attacks
from keeper.games.keep.rules.effects import catalog, spellbook, using, wording
from keeper.games.keep.rules.state import Character, Keep

_LONGEST = 5
"""Words in a spell's name."""
_OFF = "Spells are only logged. To make them work: rules set extras true"


def _known(play: Keep, party: Sequence[Character] | None = None) -> list[str]:
    spells = (spellbook.known_by(play.rules, who) for who in party or play.state.party)
    return list(dict.fromkeys(name for names in spells for name in names))


def _spell_in(
    play: Keep, words: Sequence[str], known: list[str], loosely: bool
) -> tuple[str, list[str]] | None:
    """The spell that the words begin with, and the words left."""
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


def _only_caster(play: Keep, spell: str) -> Character:
    knowing = [who for who in play.state.party if spell in _known(play, [who])]
    if not knowing:
        raise KeeperError(f"Nobody knows {spell}. To change that: learn WHO {spell}")
    if knowing[1:]:
        choices = listed((f"cast {who.name} {spell}" for who in knowing), "or")
        raise KeeperError(f"Say who casts it: {choices}")
    return knowing[0]


def _caster(play: Keep, args: Args) -> tuple[Character, list[str]]:
    """Who casts, and the words from the spell's name on."""
    words, known = args.words, _known(play)
    names_someone = bool(words and candidates(words[0], play.state.by_name))
    found = _spell_in(play, words, known, loosely=not names_someone)
    if found and not (names_someone and words[1:] and not play.rules.extras):
        return _only_caster(play, found[0]), words
    # The last word is always part of the spell, even if it begins like the rest of a name.
    who, rest = parsing.someone(play, words[:-1] or words)
    if not words[1:] or key_of(args.text) == key_of(who.name):
        example = (_known(play, [who]) or ["Sleep"])[0]
        raise KeeperError(f"Name the spell, as in: cast {who.name} {example}")
    return who, [*rest, words[-1]]


@command(
    "cast",
    "[WHO] SPELL [TARGET] [again]",
    options=parsing.LUCK_OPTION,
    complete=lambda play: [*_known(play), *parsing.combatants(play)],
    aliases=["c"],
    examples=["cast maelle Sleep"],
)
def cast(play: Keep, args: Args) -> None:
    """Cast a spell. In a fight it is that character's action. WHO can go if only one knows it.

    With the extras, it uses a cast and takes one die: a natural 1 goes wrong, and a 6 surges.
    Without them, or if the tables lack it, it is logged: apply it with hurt, heal or mark.
    """
    again = bool(args.flag("again"))
    who, words = _caster(play, args)
    parsing.free_to_act(play, who, again, "cast")
    if play.rules.extras:
        _cast_by_the_rules(play, who, words, parsing.policy(play, args))
        return
    typed = tidy(" ".join(words), "spell")
    spell = next((known for known in who.spells if key_of(known) == key_of(typed)), typed)
    attacks.use_action(play.state, who)
    ledger.say(play, facts.Cast(spell=spell), f"{who.name} casts {spell}.", "strong", who=who.name)


def _cast_by_the_rules(play: Keep, who: Character, words: list[str], policy: str) -> None:
    known = _known(play, [who])
    name, rest = _spell_in(play, words, known, loosely=True) or (tidy(" ".join(words), "spell"), [])
    if rest and rest[-1].isdigit() and name in play.rules.spells:
        play.handful.append(rest.pop())
    at = parsing.target(play, rest)
    if why := using.why_not_cast(play, who, name, at):
        raise KeeperError(why)
    using.cast(play, who, name, at, policy)
    if name not in play.rules.spells:
        close = similar(name, known) if name not in known else []
        instead = (
            f"If you meant {close[0]}: undo." if close else "Apply it with hurt, heal or mark."
        )
        play.warn(f"The tables have no {quoted(name)}, so it is only logged. {instead}")


@command(
    "spells",
    "[WHO|SPELL|all]",
    role="read",
    complete=lambda play: [*characters(play), *play.rules.spells, "all"],
    examples=["spells", "spells sleep"],
)
def spells(play: Keep, args: Args) -> Reply:
    """Show who knows what, and the casts that they have left; or one spell, or all there are."""
    rules, party = play.rules, play.state.party
    if args.flag("all"):
        return _from_the_tables(play, list(rules.spells))
    if args.text and not candidates(args.text, play.state.by_name):
        name = catalog.spell_named(rules, args.text) or match(args.text, rules.spells, "spell")
        return _from_the_tables(play, [name])
    chosen = [parsing.just_one(play, args)] if args.text else party
    rows, view = [], list[Block]()
    for who in (each for each in chosen if spellbook.most_casts(rules, each)):
        left, known = spellbook.casts_left(rules, who), _known(play, [who])
        rows.append({"name": who.name, "casts": left, "spells": known})
        casts = (
            f" {'*' * min(left, 6)}: {left} of {spellbook.most_casts(rules, who)} casts left"
            if rules.extras
            else ""
        )
        view.append(Text([Styled(who.name, "strong"), casts]))
        view.append(Table((), [(name, _about(play, name)) for name in known], 2))
        if who.spells_due and (offered := spellbook.on_offer(rules, who)):
            view.append(aside(f"May learn {listed(offered, 'or')}: learn {who.name} SPELL", 2))
    if not rows:
        view.append(aside("Nobody here casts spells."))
    view.append(aside("For more: spells NAME, or spells all." if rules.extras else _OFF))
    return Reply({"rows": rows}, view)


def _about(play: Keep, name: str) -> Styled:
    spell = play.rules.spells.get(name) if play.rules.extras else None
    return Styled(wording.described(spell) if spell else "", "dim")


def _from_the_tables(play: Keep, names: list[str]) -> Reply:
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


@command(
    "learn",
    "WHO SPELL",
    complete=lambda play: [*characters(play), *play.rules.spells],
    examples=["learn maelle Web"],
)
def learn(play: Keep, args: Args) -> None:
    """Add a spell to someone's sheet. A new level offers some, but any name will do."""
    who, rest = parsing.someone(play, args.words[:-1] or args.words)
    offered = spellbook.on_offer(play.rules, who)
    if not args.words[1:] or key_of(args.text) == key_of(who.name):
        raise KeeperError(f"Name the spell: {listed([*offered, 'one of your own'], 'or')}.")
    typed = tidy(" ".join([*rest, args.words[-1]]), "spell")
    near = candidates(typed, offered)
    name = catalog.spell_named(play.rules, typed) or (near[0] if len(near) == 1 else typed)
    spellbook.learn(play, who, name)
