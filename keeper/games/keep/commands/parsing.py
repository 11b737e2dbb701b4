"""Reading characters and foes out of a line, and offering them to Tab."""

import re
from collections.abc import Mapping, Sequence
from itertools import dropwhile

from keeper.engine import dice
from keeper.engine.args import Args, is_whole, whole
from keeper.engine.commands import Source
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, match, take, take_all
from keeper.engine.phrases import plural, quoted
from keeper.engine.words import Word
from keeper.gamekit.context import Context
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.combat.blows import POLICIES
from keeper.games.keep.rules.combat.foes import Kind, Sighting
from keeper.games.keep.rules.combat.wounds import policy_of
from keeper.games.keep.rules.effects import traits
from keeper.games.keep.rules.party.roster import DEPARTED
from keeper.games.keep.rules.schema import Rules
from keeper.games.keep.rules.state import Character, Foe, Keep, State

KeepContext = Context[State, Rules]

KINDS: Mapping[str, Kind] = {"swarm": "swarm", "single": "single", "big": "big"}
FOE_RANGES = {"level": (0, 99), "hp": (1, 9999), "ac": (0, 99), "dr": (0, 99), "damage": (-99, 99)}
FOE_OPTIONS: Mapping[str, Source] = {
    **dict.fromkeys(FOE_RANGES, ()),
    "powers": lambda play: play.rules.powers,
}
LUCK_OPTION: Mapping[str, Source] = {"luck": POLICIES}
EVERYONE = ("all", "party", "everyone", "everybody")
_LEADS_TO_TARGET = ("on", "at", "against", "for", "to", "the")


def characters(play: Keep) -> list[str]:
    return list(play.state.by_name)


def combatants(play: Keep) -> dict[str, Character | Foe]:
    named: dict[str, Character | Foe] = dict(play.state.by_name)
    if play.state.fight:
        for foe in play.state.fight.standing:
            named[f"{foe.name} (foe)" if foe.name in named else foe.name] = foe
    return named


def check_not_beaten(play: Keep, words: Sequence[str]) -> None:
    """Without this, the `a` of a beaten `bugbear a` would be read as Aldric."""
    fight, present = play.state.fight, combatants(play)
    beaten = [foe.name for foe in fight.foes if not foe.hp] if fight else []
    if not beaten:
        return
    phrases = (" ".join(words[at : at + n]) for at in range(len(words[:20])) for n in (1, 2, 3))
    for phrase in phrases:
        if (found := candidates(phrase, beaten)) and not candidates(phrase, present):
            raise KeeperError(f"{found[0]} is beaten already.")


def monsters(play: Keep) -> list[str]:
    known = foes.bestiary(play).items()
    return sorted(plural(name) if monster.kind == "minion" else name for name, monster in known)


def _party(play: Keep) -> dict[str, Character]:
    play.state.check_party()
    return play.state.by_name


def someone(play: Keep, words: Sequence[str]) -> tuple[Character, list[str]]:
    if words and not candidates(words[0], play.state.by_name):
        if gone := candidates(words[0], play.documents.names(DEPARTED)):
            raise KeeperError(f"{gone[0]} has left the party for good. To take that back: undo")
        if found := candidates(words[0], combatants(play)):
            raise KeeperError(f"{found[0]} is a foe. To change one: edit {found[0]} hp=N")
    return take(words, _party(play), "character")


def just_one(play: Keep, args: Args) -> Character:
    who, rest = someone(play, args.words)
    if rest:
        raise KeeperError(f"Name one character. {quoted(' '.join(rest))} is left over.")
    return who


def several(play: Keep, args: Args) -> list[Character]:
    """One or more names, or `all`. Nobody is listed twice."""
    if args.flag("all", "party"):
        return list(_party(play).values())
    someone(play, args.text.replace(",", " ").split())  # for its clearer refusals
    named = take_all(args.words, _party(play), "character")
    return list({who.name: who for who in named}.values())


def able(who: Character) -> Character:
    if who.benched:
        raise KeeperError(f"{who.name} is benched. Type: rejoin {who.name}")
    if who.is_down:
        raise KeeperError(f"{who.name} is down.")
    return who


def free_to_act(play: Keep, who: Character, again: bool, doing: str) -> None:
    """Refuse unless they could take an action now."""
    able(who)
    if held := traits.held_by(play.rules, who):
        raise KeeperError(f"{who.name} is {held}. To end that by hand: cure {who.name} {held}")
    if play.state.fight and who.name in play.state.fight.acted and not again:
        raise KeeperError(f"{who.name} has acted this round. To {doing} anyway, add: again")


def policy(play: Keep, args: Args) -> str:
    return policy_of(play, args.choice("luck", POLICIES))


def groups_of_foes(play: Keep) -> dict[str, list[Foe]]:
    """Each standing foe, and each plural that names several."""
    standing = play.state.fight.standing if play.state.fight else []
    named = {foe.name: [foe] for foe in standing}
    for foe in standing:
        if foe.name != foe.species:
            named.setdefault(plural(foe.species), []).append(foe)
    return named


def named_foes(play: Keep, words: Sequence[str]) -> list[Foe]:
    play.state.present_fight()
    check_not_beaten(play, words)
    groups = take_all(words, groups_of_foes(play), "foe in this fight")
    return list({foe.name: foe for group in groups for foe in group}.values())


def subjects(play: Keep, words: Sequence[str]) -> tuple[list[Character | Foe], list[str]]:
    """A character, a foe, a plural of foes or `all`, from the front of the words."""
    named: dict[str, list[Character | Foe]] = {n: [each] for n, each in combatants(play).items()}
    if words and fold(words[0]) in EVERYONE and not candidates(words[0], named):
        return [who for who in _party(play).values() if not who.benched], list(words[1:])
    check_not_beaten(play, words[:2])
    if words and not candidates(words[0], named):
        named |= {name: list(group) for name, group in groups_of_foes(play).items()}
    return take(words, named, "character or foe")


def target(play: Keep, words: Sequence[str]) -> Character | Foe | None:
    """Whom a spell or an item is aimed at. `on the ogre` is the ogre."""
    words = list(dropwhile(lambda word: fold(word) in _LEADS_TO_TARGET, words))
    if not words or [fold(word) for word in words] in (["all"], ["party"], ["everyone"]):
        return None
    found, rest = subjects(play, words)
    if rest:
        raise KeeperError(f"Name one target. {quoted(' '.join(rest))} is left over.")
    return found[0]


def powers_in(play: Keep, args: Args) -> list[str] | None:
    if (text := args.get("powers")) is None:
        return None
    if fold(text) == "none":
        return []
    names = (match(typed, play.rules.powers, "power") for typed in text.split(",") if typed.strip())
    powers = list(dict.fromkeys(names))
    warn_without_extras(play)
    return powers


def warn_without_extras(play: Keep) -> None:
    text = "Powers work only with the extras. To turn them on: rules set extras true"
    if not play.rules.extras and text not in play.warnings:
        play.warn(text)


def may_have_stat_block(args: Args) -> bool:
    """A quick look, so that an ordinary line does not wait for the reader to load."""
    return bool(re.search(r"(?i)(?<![a-z])(h\.?d|hit ?di)", args.text))


def foe_figures(args: Args) -> dict[str, int]:
    figures = {key: args.number(key, *bounds) for key, bounds in FOE_RANGES.items()}
    return {key: value for key, value in figures.items() if value is not None}


def _with_and(args: Args) -> Args:
    """A comma or & parts foes as `and` does."""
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


def sightings(play: Keep, args: Args) -> list[Sighting]:
    """`2 bugbears and goblins hp=5`."""
    found = []
    for part in _with_and(args).split("and"):
        kind = KINDS.get(part.flag(*KINDS) or "")
        words, count, roll = [token for token in part.tokens if not token.key], None, ""
        if words and not words[0].quoted and is_whole(words[0].text):
            count = whole(words.pop(0).text, "The number of foes", 1, 10**6)
        elif words[1:] and not words[0].quoted and dice.is_dice(words[0].text):
            roll = words.pop(0).text
        elif words[1:] and words[0].means("a", "an"):
            count, words = 1, words[1:]
        if not (name := " ".join(word.text for word in words).strip(", ")):
            raise KeeperError("Name the foe, as in: fight goblins, or fight 2 bugbears and ogre")
        found.append(Sighting(name, count, kind, foe_figures(part), powers_in(play, part), roll))
    return found
