"""Rewrites a module's stat blocks, typed after a command such as `fight`, as keeper's own words."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Annotated, NamedTuple

from keeper.engine.args import Args
from keeper.engine.english import capitalized, plural, quoted, singular
from keeper.engine.errors import KeeperError
from keeper.engine.names import fold
from keeper.engine.words import Word
from keeper.formats.importers import stat_blocks, stat_fields, stat_lists, stat_text
from keeper.formats.importers.stat_blocks import StatBlock
from keeper.games.keep import params
from keeper.games.keep.bestiary import conversions
from keeper.games.keep.model.rules import Monster, Rules
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.combat.foes import Sighting

_HP_SET_ASIDE = "The printed hp is on another scale, and is set aside; hp=N gives your own"
_PLAIN_FOE = re.compile(r"(?:[0-9d+]+ )?[^\W\d][\w', -]{0,60}")
_TRAIT = re.compile(r"(?:[A-Z][a-z]+ ){0,2}[A-Z][a-z]+(?: \(.*\))?\. [A-Z]|Reactions$")


class Printed(NamedTuple):
    block: StatBlock
    converted: conversions.Converted
    kind: str | None
    options: list[Word]  # The level and powers, and the player's own options, which overrule them.


def monster_of(
    rules: Rules, name: str, stat_line: str, known: Mapping[str, Monster] | None = None
) -> Monster:
    """Make the monster that `fight` would make of a stat line, which may repeat the name.

    `known` is the bestiary, if it has more than the rules do. A line with no figures is refused.
    """
    passages = [passage.text for passage in stat_lists.passages(stat_line, [])]
    if passages[1:]:
        stat_line = next((each for each in passages if fold(name) in fold(each)), passages[0])
    old = _namesake(rules.bestiary if known is None else known, name)
    try:
        block = stat_blocks.parse(stat_line, name=name)
        return conversions.applied(conversions.monster(block, rules.powers, old), old)
    except KeeperError as error:
        raise _unreadable(stat_line, error) from None


def _namesake(known: Mapping[str, Monster], name: str) -> Monster | None:
    found = foes.look_up(known, name, loosely=False) or foes.by_another_name(known, name)
    return known[found[0]] if found else None


def _unreadable(text: str, error: KeeperError) -> KeeperError:
    return KeeperError(f"Cannot read the stat block {quoted(text)}: {error}")


def text_of(tokens: Sequence[Word]) -> str:
    words = (token for token in tokens if not token.key)
    return "".join(("\n" if word.starts_line else " ") + word.text for word in words).strip()


def read(play: KeepPlay, tokens: Sequence[Word]) -> list[Printed]:
    """Read each block among these words. A last word such as `big`, and options, are for all."""
    if not stat_blocks.ranks_in(text_of(tokens)):
        return []
    words = [token for token in tokens if not token.key]
    kind = words.pop().text.lower() if words[-1].means(*params.KINDS) else None
    given = [token for token in tokens if token.key]
    text, found = text_of(words), []
    passages = [passage.text for passage in stat_lists.passages(text, [])]
    if len(passages) < 2:
        passages = [text]  # all of it is about the one monster
    known = foes.bestiary(play)
    for each in passages:
        try:
            block = stat_blocks.parse(each)
            if fold(block.name).startswith("the ") and _namesake(known, block.name[4:]):
                block = block._replace(name=block.name[4:])
            converted = conversions.monster(block, play.rules.powers, _namesake(known, block.name))
        except KeeperError as error:
            raise _unreadable(each, error) from None
        made = {"level": converted.level, **converted.figures, "powers": ",".join(converted.powers)}
        keys = {"level" if token.key == "ml" else token.key for token in given}
        options = [
            Word(str(value), key)
            for key, value in made.items()
            if value not in (None, "") and key not in keys
        ]
        if "hp" in block.figures and "hp" not in (*converted.figures, *keys):
            converted = converted._replace(told=f"{converted.told}. {_HP_SET_ASIDE}")
        usual = converted.kind
        if usual == "minion" and Args(given).get("level") not in (None, "0"):
            usual = "single"
        found.append(Printed(block, converted, kind or usual, [*given, *options]))
    return found


def for_fight(play: KeepPlay, args: Args) -> Args:
    """Rewrite a line's stat blocks as foes, unless it can be read as it is."""
    if not stat_blocks.ranks_in(text_of(args.tokens)) or _are_names(play, args.tokens):
        return args
    # `dice=` and `luck=` are for the whole line, and must not be repeated for each block.
    shared = [token for token in args.tokens if token.key and token.key not in params.FOE_OPTIONS]
    tokens: list[Word] = []
    for group in _groups(play, [token for token in args.tokens if token not in shared]):
        for foe in [_as_foe(play, printed) for printed in read(play, group)] or [group]:
            tokens += [Word("and"), *foe]
    return Args([*tokens[1:], *shared])


def _as_foe(play: KeepPlay, printed: Printed) -> list[Word]:
    name, count, kind = printed.block.name, printed.block.number, printed.kind
    is_plural = singular(name) != name
    told = f"{capitalized(name)}: {printed.converted.told}."
    if kind == "minion":
        kind = "swarm" if printed.block.is_several or (is_plural and not count) else "single"
    if kind == "swarm" and count:
        if count.isdigit():
            told += f" The {count} fight as one swarm."
        else:
            told += (
                f" They fight as one swarm, so their number ({count}) is not rolled, and kills"
                " counts one. To count them all, give a number."
            )
        name, count = plural(singular(name)), count if count.isdigit() else ""
    elif kind in ("single", "big") and is_plural and not count:
        told += " For more than one, put a number first."
    play.warn(told)
    words = [Word(name, quoted=True), *([Word(kind)] if kind else []), *printed.options]
    return [Word(count), *words] if count else words


def _are_names(play: KeepPlay, tokens: Sequence[Word]) -> bool:
    """Tell whether what look like figures are parts of names, as in `Robot HD 9 level=1`."""
    known, warnings = foes.bestiary(play), list(play.warnings)
    try:
        seen = params.SIGHTINGS.value(play, Args(tokens))
        odd = [each for each in seen if stat_blocks.ranks_in(each.name)]
        new = [each for each in odd if not foes.look_up(known, each.name, loosely=True)]
    except KeeperError:
        return False
    finally:
        play.warnings[:] = warnings
    if not odd or any("level" not in each.figures for each in new) or not _is_plain(play, tokens):
        return False
    for each in new:
        warn_of_name(play, each.name)
    return True


def warn_of_name(play: KeepPlay, name: str) -> None:
    play.warn(f"All of {quoted(name)} is its name. To read its figures: undo, and leave out level=")


def _is_plain(play: KeepPlay, tokens: Sequence[Word]) -> bool:
    """Tell whether the words name foes that are known, or that have a level= or an ac=."""
    said = len(play.warnings)
    try:
        for seen in params.SIGHTINGS.value(play, Args(tokens)):
            foes.identified(play, seen)
    except KeeperError:
        return False
    finally:
        del play.warnings[said:]
    return True


def _pieces(tokens: Sequence[Word]) -> list[list[Word]]:
    """Cut wherever another foe might begin: at `and`, or after a block's closing bracket."""
    pieces: list[list[Word]] = [[]]
    depth, has_figures = 0, False
    for token in tokens:
        if not depth and token.means("and", "&"):
            pieces.append([])
            has_figures = False
        pieces[-1].append(token)
        opened = sum(map(token.text.count, "([")) - sum(map(token.text.count, ")]"))
        depth = max(0, depth + opened)
        is_rank = token.text.strip("([:").lower() in (*stat_blocks.RANKS, "lvl", "wil")
        has_figures = has_figures or (is_rank and depth > 0)
        if has_figures and not depth and token.text.endswith(("),", "],")):
            pieces.append([])
            has_figures = False
    return [piece for piece in pieces if piece]


def _groups(play: KeepPlay, tokens: Sequence[Word]) -> list[list[Word]]:
    """Split the words by foe. The `and` of `claw and bite` parts nobody."""
    groups: list[list[Word]] = []
    last = "foe"  # or a "block", or the "start" of one
    pieces = _pieces(tokens)
    for piece in pieces:
        words = piece[1:] if piece[0].means("and", "&") else piece
        text = text_of(words)
        if stat_blocks.ranks_in(text):
            is_new = last == "foe" or (last == "block" and _is_next(text, text_of(groups[-1])))
            last = "block"
        elif last != "start" and _is_foe(play, words):
            is_new, last = True, "foe"
        elif last == "foe":
            is_new, last = True, "start"
        else:
            is_new = last == "block" and piece is pieces[-1] and _is_misspelled(text, groups[-1])
        if is_new:
            groups.append(list(words))
        else:
            groups[-1] += piece
        foes.check_foe_limit(len(groups))
    return groups


def _is_next(text: str, before: str) -> bool:
    """Tell whether these figures are another foe's, and not the rest of the block before."""
    if stat_fields.starts_with_field(text):
        return text.lower().startswith("name")
    if stat_blocks.ranks_in(text) & stat_blocks.ranks_in(before):
        return True
    text = stat_text.plain(text)
    head = text[: next(stat_fields.fields_in(text)).start].rstrip(" ")
    last = [field.key for field in stat_fields.fields_in(stat_text.plain(before))][-1:]
    if head.endswith((":", "(", "[")):
        return True
    return not head.endswith((",", ";", ".", ")", "\n")) and last not in (["attacks"], ["special"])


def _is_foe(play: KeepPlay, words: list[Word]) -> bool:
    return bool(_PLAIN_FOE.fullmatch(text_of(words))) and _is_plain(play, words)


def _is_misspelled(text: str, before: list[Word]) -> bool:
    """Tell whether this is a mistyped foe, as in `ML 7 and gobblins`, and no part of the block."""
    if not _PLAIN_FOE.fullmatch(text) or text.count(" ") > 2 or conversions.powers_in(text):
        return False
    return bool(re.search(r"[0-9)\]],?$", text_of(before)))


def pasted_lines(lines: Sequence[str], is_command: Callable[[str], bool]) -> int:
    """Count the pasted lines that are one command with a stat block, however it was wrapped."""
    end, depth, is_fenced = _first_figures(lines, is_command) + 1, 0, False
    while end < len(lines):
        above, line = lines[end - 1].rstrip(), lines[end].strip()
        depth += sum(map(above.count, "([")) - sum(map(above.count, ")]"))
        # A wrapped line may well begin with a verb, as `D 1-8` and `Save F1` do.
        is_fenced = is_fenced != ("```" in above)
        is_open = depth > 0 or is_fenced or above.endswith((",", ";", ":"))
        goes_on = is_open or stat_fields.starts_with_field(line) or _TRAIT.match(line)
        ends_sentence = above[-1:].isalpha() and line.endswith(".") and end > 1
        if is_command(line) and not goes_on and not ends_sentence:
            break
        end += 1
    return end if stat_blocks.ranks_in("\n".join(lines[:end])) else 1


def _first_figures(lines: Sequence[str], is_command: Callable[[str], bool]) -> int:
    """Find the last line of a description, such as `A grim thing.`, above the figures. Or 0."""
    if not lines[2:] or stat_blocks.ranks_in(lines[0]) or not lines[1][:1].isupper():
        return 0
    if is_command(lines[1]) and not lines[1].startswith("A "):
        return 0
    for at, (above, line) in enumerate(pairwise(lines[1:8]), 2):
        if above.rstrip().endswith(".") and stat_fields.starts_with_field(line):
            return at - 1
    return 0


class PrintedSightings(params.Sightings):
    """Foes from the bestiary, or a module's stat blocks."""

    topic = "printed"

    def value(self, play: KeepPlay, args: Args) -> list[Sighting]:
        rewritten = for_fight(play, Args(args.tokens))
        args.pop_text()
        return super().value(play, rewritten)

    def pasted_lines(self, lines: Sequence[str], is_command: Callable[[str], bool]) -> int:
        return pasted_lines(lines, is_command)


PrintedFoes = Annotated[list[Sighting], PrintedSightings()]
