"""Rewrites a module's stat blocks, typed after `fight` or `bestiary add`, as keeper's own words."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from keeper.engine.args import Args
from keeper.engine.english import capitalized, plural, quoted, singular
from keeper.engine.errors import KeeperError
from keeper.engine.words import Word
from keeper.formats.importers import stat_blocks, stat_fields, stat_lists
from keeper.formats.importers.stat_blocks import StatBlock
from keeper.games.keep import params
from keeper.games.keep.bestiary import conversions
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.combat.foes import Sighting

_PLAIN_FOE = re.compile(r"(?:[0-9d+]+ )?[^\W\d][\w', -]{0,60}")


class Printed(NamedTuple):
    block: StatBlock
    converted: conversions.Converted
    kind: str
    options: list[Word]  # The level and powers, and the player's own options, which overrule them.


def text_of(tokens: Sequence[Word]) -> str:
    words = (token for token in tokens if not token.key)
    return "".join(("\n" if word.starts_line else " ") + word.text for word in words).strip()


def read(play: KeepPlay, tokens: Sequence[Word]) -> list[Printed]:
    """Read each block among these words. A last word such as `big`, and options, are for all."""
    if not stat_blocks.has_hit_dice(text_of(tokens)):
        return []
    words = [token for token in tokens if not token.key]
    kind = words.pop().text.lower() if words[-1].means(*params.KINDS) else None
    given = [token for token in tokens if token.key]
    text, found = text_of(words), []
    passages = [passage.text for passage in stat_lists.passages(text, [])]
    if len(passages) < 2:
        passages = [text]  # all of it is about the one monster
    for each in passages:
        try:
            block = stat_blocks.parse(each)
        except KeeperError as error:
            raise KeeperError(f"Cannot read the stat block {quoted(each)}: {error}") from None
        converted = conversions.monster(block, play.rules.powers)
        made = {"level": str(converted.level), "powers": ",".join(converted.powers)}
        keys = {token.key for token in given}
        options = [Word(value, key) for key, value in made.items() if value and key not in keys]
        usual = converted.kind
        if usual == "minion" and Args(given).get("level") not in (None, "0"):
            usual = "single"
        found.append(Printed(block, converted, kind or usual, [*given, *options]))
    return found


def for_fight(play: KeepPlay, args: Args) -> Args:
    """Rewrite a line's stat blocks as foes, unless it can be read as it is."""
    if not stat_blocks.has_hit_dice(text_of(args.tokens)) or _is_plain(play, args.tokens):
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
        told += f" The {count} fight as one swarm."
        name, count = plural(singular(name)), ""
    elif kind != "swarm" and is_plural and not count:
        told += " For more than one, put a number first."
    play.warn(told)
    words = [Word(name, quoted=True), Word(kind), *printed.options]
    return [Word(count), *words] if count else words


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
    depth, has_dice = 0, False
    for token in tokens:
        if not depth and token.means("and", "&"):
            pieces.append([])
            has_dice = False
        pieces[-1].append(token)
        opened = sum(map(token.text.count, "([")) - sum(map(token.text.count, ")]"))
        depth = max(0, depth + opened)
        has_dice = has_dice or token.text.strip("([:").upper() == "HD"
        if has_dice and not depth and token.text.endswith(("),", "],")):
            pieces.append([])
            has_dice = False
    return [piece for piece in pieces if piece]


def _groups(play: KeepPlay, tokens: Sequence[Word]) -> list[list[Word]]:
    """Split the words by foe. The `and` of `claw and bite` parts nobody."""
    groups: list[list[Word]] = []
    last = "foe"  # or a "block", or the "start" of one
    pieces = _pieces(tokens)
    for piece in pieces:
        words = piece[1:] if piece[0].means("and", "&") else piece
        text = text_of(words)
        if stat_blocks.has_hit_dice(text):
            is_named = not stat_fields.starts_with_field(text) or text.lower().startswith("name")
            is_new, last = last == "foe" or (last == "block" and is_named), "block"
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


def _is_foe(play: KeepPlay, words: list[Word]) -> bool:
    return bool(_PLAIN_FOE.fullmatch(text_of(words))) and _is_plain(play, words)


def _is_misspelled(text: str, before: list[Word]) -> bool:
    """Tell whether this is a mistyped foe, as in `ML 7 and gobblins`, and no part of the block."""
    if not _PLAIN_FOE.fullmatch(text) or text.count(" ") > 2 or conversions.powers_in(text):
        return False
    return bool(re.search(r"[0-9)\]],?$", text_of(before)))


def pasted_lines(lines: Sequence[str], is_command: Callable[[str], bool]) -> int:
    """Count the pasted lines that are one command with a stat block, however it was wrapped."""
    end, depth = 1, 0
    while end < len(lines):
        above, line = lines[end - 1].rstrip(), lines[end].strip()
        depth += sum(map(above.count, "([")) - sum(map(above.count, ")]"))
        # A wrapped line may well begin with a verb, as `D 1-8` and `Save F1` do.
        goes_on = (
            depth > 0 or above.endswith((",", ";", ":")) or stat_fields.starts_with_field(line)
        )
        if is_command(line) and not goes_on:
            break
        end += 1
    return end if stat_blocks.has_hit_dice("\n".join(lines[:end])) else 1


class PrintedSightings(params.Sightings):
    """Foes from the bestiary, or a module's stat blocks."""

    def value(self, play: KeepPlay, args: Args) -> list[Sighting]:
        rewritten = for_fight(play, Args(args.tokens))
        args.pop_text()
        return super().value(play, rewritten)

    def pasted_lines(self, lines: Sequence[str], is_command: Callable[[str], bool]) -> int:
        return pasted_lines(lines, is_command)
