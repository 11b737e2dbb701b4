"""The params that Keep's commands share: characters, foes, figures and Luck."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated

from keeper.engine import grammar
from keeper.engine.args import Args, is_whole, whole
from keeper.engine.content import words
from keeper.engine.english import plural, singular
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, key_of, match, stems, tidy
from keeper.engine.params import REQUIRED, Choice, Faces, Flag, Group, Number, OneWord, Param
from keeper.engine.words import Word
from keeper.gamekit.context import Context
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Character, Foe, KeepPlay, State, Subject
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.combat.foes import Kind, Sighting
from keeper.games.keep.rules.d6 import POLICIES
from keeper.games.keep.rules.effects import traits
from keeper.games.keep.rules.party.roster import DEPARTED

KeepContext = Context[State, Rules]

KINDS: Mapping[str, Kind] = {"swarm": "swarm", "single": "single", "big": "big"}
FOE_RANGES = {"level": (0, 99), "hp": (1, 9999), "ac": (0, 99), "dr": (0, 99), "damage": (-99, 99)}
EVERYONE = ("all", "party", "everyone", "everybody")
SIGNED = re.compile(r"[-+−–][0-9]+")
_SHORTEST_NAME = 3
_LONGEST_NAME = 6  # words
_LEADS_TO_TARGET = ("on", "at", "against", "for", "to", "the")


def characters(play: KeepPlay) -> list[str]:
    return list(play.state.by_name)


def combatants(play: KeepPlay) -> dict[str, Character | Foe]:
    named: dict[str, Character | Foe] = dict(play.state.by_name)
    if play.state.fight:
        for foe in play.state.fight.standing:
            named[f"{foe.name} (foe)" if foe.name in named else foe.name] = foe
    return named


def check_not_beaten(play: KeepPlay, words: Sequence[str]) -> None:
    """Refuse the name of a beaten foe, or the `a` of `bugbear a` would be read as Aldric."""
    fight, present = play.state.fight, combatants(play)
    beaten = [foe.name for foe in fight.foes if not foe.hp] if fight else []
    if not beaten:
        return
    phrases = (" ".join(words[at : at + n]) for at in range(len(words[:20])) for n in (1, 2, 3))
    for phrase in phrases:
        if (found := candidates(phrase, beaten)) and not candidates(phrase, present):
            raise KeeperError(f"{found[0]} is beaten already.")


def monsters(play: KeepPlay) -> list[str]:
    known = foes.bestiary(play).items()
    return sorted(plural(name) if monster.kind == "minion" else name for name, monster in known)


def _party(play: KeepPlay) -> dict[str, Character]:
    play.state.require_party()
    return play.state.by_name


def someone(play: KeepPlay, args: Args) -> Character:
    """Read one character's name."""
    if args.words and not candidates(args.words[0], play.state.by_name):
        if gone := candidates(args.words[0], play.documents.names(DEPARTED)):
            raise KeeperError(f"{gone[0]} has left the party for good. To take that back: undo")
        if found := candidates(args.words[0], combatants(play)):
            raise KeeperError(f"{found[0]} is a foe. To change one: edit {found[0]} hp=N")
    return args.pop_name(_party(play), "character")


def surely_someone(play: KeepPlay, args: Args) -> Character | None:
    """Read a character's name from among other words, or give None if it may be something else."""
    said = list(takewhile(lambda word: not grammar.is_link(word), args.words[:_LONGEST_NAME]))
    if not candidates(" ".join(said), play.state.by_name):
        said = list(takewhile(lambda word: not word[:1].isdigit(), said))  # `for Wren 10 gp`
    found = candidates(" ".join(said), play.state.by_name)
    if len(found) != 1 or not is_enough_of(" ".join(said), found[0]):
        return None
    args.pop_words(len(said))
    return play.state.by_name[found[0]]


def is_enough_of(typed: str, name: str) -> bool:
    """Tell whether the start of a name is too long to be some other word."""
    is_a_word = fold(typed) in grammar.articles()
    return key_of(typed) == key_of(name) or (len(typed) >= _SHORTEST_NAME and not is_a_word)


def several(play: KeepPlay, args: Args) -> list[Character]:
    """Read one or more names, or `all`. Nobody is listed twice."""
    if args.flag("all", "party"):
        args.pop_text()
        return list(_party(play).values())
    someone(play, Args(map(Word, args.text.replace(",", " ").split())))  # for its clearer refusals
    return list({who.name: who for who in args.pop_names(_party(play), "character")}.values())


def able(who: Character) -> Character:
    if who.benched:
        raise KeeperError(f"{who.name} is benched. Type: rejoin {who.name}")
    if who.is_down:
        raise KeeperError(f"{who.name} is down.")
    return who


def free_to_act(play: KeepPlay, who: Character, again: bool, doing: str) -> None:
    """Refuse unless they could take an action now."""
    able(who)
    if held := traits.disabling_condition(play.rules, who):
        raise KeeperError(f"{who.name} is {held}. To end that by hand: cure {who.name} {held}")
    if play.state.fight and who.name in play.state.fight.acted and not again:
        raise KeeperError(f"{who.name} has acted this round. To {doing} anyway, add: again")


def groups_of_foes(play: KeepPlay) -> dict[str, list[Foe]]:
    """Name each standing foe, and each plural that stands for several."""
    standing = play.state.fight.standing if play.state.fight else []
    named = {foe.name: [foe] for foe in standing}
    for foe in standing:
        if foe.name != foe.species:
            named.setdefault(plural(foe.species), []).append(foe)
    return named


def foes_called(play: KeepPlay, word: str) -> str:
    """Give the `Hobgoblin guards` that `hobgoblins` stands for. Any other word stays as it is."""
    groups = groups_of_foes(play)
    if singular(word) == word or candidates(word, [*play.state.by_name, *groups]):
        return word
    found = [name for name in groups if stems(word)[0] in stems(name)]
    if len({foe.species for name in found for foe in groups[name]}) != 1:
        return word
    return max(found, key=lambda name: len(groups[name]))


def spell_out_foes(play: KeepPlay, args: Args, most: int = _LONGEST_NAME) -> None:
    """Put whole names in the place of such plurals, among the first words."""
    args.tokens[:most] = [
        token if token.key else token._replace(text=foes_called(play, token.text))
        for token in args.tokens[:most]
    ]


def named_foes(play: KeepPlay, args: Args) -> list[Foe]:
    """Read the names of foes in this fight, or their plurals."""
    play.state.present_fight()
    args.tokens = [token for token in args.tokens if not token.means("the")] or args.tokens
    check_not_beaten(play, args.words)
    spell_out_foes(play, args)
    groups = args.pop_names(groups_of_foes(play), "foe in this fight")
    return list({foe.name: foe for group in groups for foe in group}.values())


def subjects(play: KeepPlay, args: Args) -> list[Subject]:
    """Read one or more characters or foes, with `and` between them."""
    found = _subject(play, args)
    while args.words[1:] and fold(args.words[0]) == "and":
        if not candidates(args.words[1], [*combatants(play), *groups_of_foes(play), "the"]):
            break
        args.pop_word()
        found += [each for each in _subject(play, args) if each not in found]
    return found


def _subject(play: KeepPlay, args: Args) -> list[Subject]:
    """Read a character, a foe, a plural of foes or `all`."""
    named: dict[str, list[Subject]] = {name: [each] for name, each in combatants(play).items()}
    if not candidates(" ".join(args.words[:2]), named):
        args.skip("the")
    is_unknown = args.words and not candidates(args.words[0], named)
    if is_unknown and fold(args.words[0]) in EVERYONE:
        args.pop_word()
        return [who for who in _party(play).values() if not who.benched]
    check_not_beaten(play, args.words[:2])
    if is_unknown:
        spell_out_foes(play, args, most=1)
        named |= {name: list(group) for name, group in groups_of_foes(play).items()}
    return args.pop_name(named, "character or foe")


def target(play: KeepPlay, args: Args) -> Subject | None:
    """Read whom a spell or an item is aimed at. `on the ogre` is the ogre, and `all` is nobody."""
    args.skip(*_LEADS_TO_TARGET)
    if not args.words[1:] and args.flag("all", "party", "everyone", *_LEADS_TO_TARGET):
        return None
    return _subject(play, args)[0]


def _powers(play: KeepPlay, text: str) -> list[str]:
    if fold(text) == "none":
        return []
    names = (match(typed, play.rules.powers, "power") for typed in text.split(",") if typed.strip())
    powers = list(dict.fromkeys(names))
    warn_without_extras(play)
    return powers


def warn_without_extras(play: KeepPlay) -> None:
    text = "Powers work only with the extras. To turn them on: rules set extras true"
    if not play.rules.extras and text not in play.warnings:
        play.warn(text)


class _Bonus(Number):
    """`bonus=2`, or a number with a sign, as in `save wren vs poison at +2`."""

    from_end = True

    def value(self, play: KeepPlay, args: Args) -> int:
        said = args.tokens
        signed = [
            at for at, word in enumerate(said) if not word.key and SIGNED.fullmatch(word.text)
        ]
        if signed and "bonus" not in args.keys:
            at = signed[-1]
            start = at - (at > 0 and said[at - 1].means("at", "with"))
            said[start : at + 1] = [Word(said[at].text, "bonus")]
        bonus: int = super().value(play, args)
        return bonus


SOMEONE = Param("character", characters, read=someone, usage="WHO")
Who = Annotated[Character, SOMEONE]
For = Annotated[Character | None, SOMEONE.marked(("for",), surely_someone)]
SEVERAL = Param("character", characters, read=several, usage="WHO|all", several=True)
Party = Annotated[list[Character], SEVERAL]
Subjects = Annotated[
    list[Subject], Param("character", combatants, read=subjects, usage="WHO|FOE|all")
]
Target = Annotated[Subject | None, Param("character", combatants, read=target, usage="WHO|FOE")]
PresentFoes = Annotated[
    Sequence[Foe], Param("foe", groups_of_foes, read=named_foes, usage="FOE", several=True)
]
Policy = Annotated[str | None, Choice(POLICIES, usage="POLICY")]
Bonus = Annotated[int, Number(-99, 99)]
SignedBonus = Annotated[int, _Bonus(-99, 99)]
OwnDice = Annotated[Sequence[str], Faces()]
Powers = Annotated[
    list[str] | None, OneWord("choice", lambda play: play.rules.powers, _powers, several=True)
]


_MONSTER_LEVEL = Number(*FOE_RANGES["level"])
_MONSTER_LEVEL.is_listed = False


@dataclass(kw_only=True)
class Figures:
    """A foe's own numbers, in place of those for its level."""

    level: Annotated[int | None, Number(*FOE_RANGES["level"])] = None
    hp: Annotated[int | None, Number(*FOE_RANGES["hp"])] = None
    ac: Annotated[int | None, Number(*FOE_RANGES["ac"])] = None
    dr: Annotated[int | None, Number(*FOE_RANGES["dr"])] = None
    damage: Annotated[int | None, Number(*FOE_RANGES["damage"])] = None
    powers: Powers = None
    ml: Annotated[int | None, _MONSTER_LEVEL] = None

    def __post_init__(self) -> None:
        if self.ml is not None and self.level is not None:
            raise KeeperError("ml= is the level. Give one of ml= and level=.")
        self.level = self.level if self.ml is None else self.ml

    @property
    def numbers(self) -> dict[str, int]:
        return {key: getattr(self, key) for key in FOE_RANGES if getattr(self, key) is not None}


FIGURES = Group(Figures)
FIGURES.topic = "figures"
FOE_OPTIONS = (*FOE_RANGES, "powers", "ml")


def _count(play: KeepPlay, args: Args) -> int | str | None:
    """Read how many foes there are, as a number or as dice, if the words begin with that."""
    first, *rest = (token for token in args.tokens if not token.key)
    if not first.quoted and is_whole(first.text):
        return whole(args.pop_word(), "The number of foes", 1, 10**6)
    following = Args(args.tokens)
    if not any(word.means("pair", "couple", "dozen") for word in rest[:2]):
        following.skip("a", "the", *words("keep", "names")["lists"]["before_foes"])
    if (count := grammar.pop_amount(following, "The number of foes")) and following.words:
        args.tokens = following.tokens
        return count
    is_a_band = any(word.means("of", "few") for word in rest[:2])  # `a pack of wolves`
    return 1 if not (is_a_band and not args.keys) and args.skip("a", "an") else None


def _sighting(
    count: Annotated[int | str | None, Param("number", read=_count, usage="N")] = None,
    foe: Annotated[str, Param("foe", monsters, usage="FOE [and FOE ...]")] = "",
    kind: Annotated[Kind | None, Flag(*KINDS)] = None,
    figures: Annotated[Figures, FIGURES] = REQUIRED,
) -> Sighting:
    if not (name := foe.strip(", ")):
        raise KeeperError("Name the foe, as in: fight goblins, or fight 2 bugbears and ogre")
    number, roll = (None, count) if isinstance(count, str) else (count, "")
    return Sighting(name, number, kind, figures.numbers, figures.powers, roll)


class Sightings(Group):
    """Foes from the bestiary, as in `2 bugbears and goblins hp=5`. There may be none."""

    def __init__(self) -> None:
        super().__init__(_sighting, several=True)

    def value(self, play: KeepPlay, args: Args) -> list[Sighting]:
        if not args.words and not set(args.keys) & set(FOE_OPTIONS):
            return []
        parts = _with_and(_joined(play, args)).split("and")
        args.pop_text()
        return [Group.value(self, play, part) for part in parts]


def _joined(play: KeepPlay, args: Args) -> Args:
    """Put `and` in the place of the `with` in `goblins with 2 wolves`."""
    tokens = list(args.tokens)
    between = words("keep", "names")["lists"]["between_foes"]
    for at in [at for at, token in enumerate(tokens) if at and token.means(*between)][:-9:-1]:
        rest = Args(tokens[at + 1 :])
        rest.skip("by")
        following = Args(takewhile(lambda word: not word.means("and"), rest.tokens))
        grammar.pop_amount(following, "The number of foes")
        if foes.is_named(foes.bestiary(play), following.text):
            tokens[at:] = [Word("and"), *rest.tokens]
    return Args(tokens)


def _with_and(args: Args) -> Args:
    """Put `and` in the place of each comma or & between foes."""
    tokens: list[Word] = []
    for token in args.tokens:
        parts = not token.key and not token.quoted and token.text.endswith((",", "&"))
        word = token._replace(text=token.text.rstrip(",&")) if parts else token
        is_repeat = word.means("and") and tokens and tokens[-1].means("and")
        if (word.text or word.quoted) and not is_repeat:
            tokens.append(word)
        if parts:
            tokens.append(Word("and"))
    return Args(tokens)


SIGHTINGS = Sightings()
NewFoes = Annotated[list[Sighting], SIGHTINGS]


def _whom(play: KeepPlay, args: Args) -> str:
    args.skip("of", "for", "from", "roll")
    return tidy(args.pop_text())


Whom = Annotated[str, Param("foe", monsters, read=_whom)]
