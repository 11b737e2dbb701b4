"""What a refused line may have meant, by tables/*/words/. A line that works never comes here."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from keeper.campaign.transaction import Transaction
from keeper.engine.commands import Command, Registry, only_reads
from keeper.engine.content import words
from keeper.engine.english import listed, quoted
from keeper.engine.errors import Damaged, KeeperError, TooNew
from keeper.engine.inputs import INPUT_LOGS
from keeper.engine.names import fold
from keeper.engine.words import quote
from keeper.gamekit.context import AnyContext

_SLOT = re.compile(r"\{([a-z]+)([0-9]?)\}")
_SPEAKER = re.compile(r"(?:we|i|the party|let'?s|let us)\s+", re.I)
_ARTICLE = re.compile(r"^the\s+", re.I)
_OPTIONS = re.compile(r"(?: [a-z]+=[^\s\"]+)+$")
_YES_OR_NO = re.compile(r"(?:is|are|was|were|do|does|did|can|will|has|have|any)\b", re.I)
_MOST_NAMED = 3
_MOST_IN_A_SUBJECT = 8  # words


def is_a_sentence(line: str) -> bool:
    """Tell whether it reads as the story, and not as an order."""
    ending, words = line.rstrip("\"”’'")[-1:], len(line.split())
    if line[0].isupper():
        has_figures = any(map(str.isdigit, line))
        return (words > 6 and not has_figures) or (words > 1 and ending in (".", "!", "…"))
    return words > 1 and ending in (".", "…")


@cache
def _entries(game: str, file: str) -> list[tuple[str, re.Pattern[str], Any]]:
    shapes = words("journal", "slots") | words(game, "slots")

    def slot(found: re.Match[str]) -> str:
        return f"(?P<{found[1]}{found[2]}>{shapes.get(found[1], '.+?')})"

    return [
        (when, re.compile(_SLOT.sub(slot, pattern), re.I), meaning)
        for folder in (game, "journal")
        for when, entries in words(folder, file).items()
        for pattern, meaning in entries.items()
    ]


def _understood(context: AnyContext, registry: Registry, line: str, is_prose: bool) -> str | None:
    """Find the one command that a line means, or refuse with what it may mean."""
    typed = " ".join(line.split()).rstrip(".!?")
    bare = _SPEAKER.sub("", typed, count=1) if _SPEAKER.match(typed) else typed
    found = (each for form in (typed, bare) for each in _meanings(context, registry, form))
    meanings, is_a_guess = next(found, None), is_prose
    if isinstance(meanings, list) and _only_adds_a_word(typed, meanings[0]):
        return meanings[0] + line[len(line.rstrip(".!?")) :]  # the title keeps its question mark
    if meanings is None and bare != typed and registry.lookup(bare):
        meanings, is_a_guess = [bare], True
    if meanings is None:
        if not is_prose and not context.question and (bare != typed or not registry.lookup(line)):
            _advise(context, line, bare)
        return None
    if isinstance(meanings, str):
        if (known := registry.lookup(line)) and " " in known.command.name:
            return None  # `clock tick doom` is no slip of wording, so its own refusal stands
        raise KeeperError(meanings)
    # `We flee.` is as likely to be the story as an order.
    if meanings[1:] or (is_a_guess and not _only_reads(registry, meanings[0])):
        note = ". To make it a note, put > in front." if is_a_guess else "."
        raise KeeperError(f"Type {listed((f'`{each}`' for each in meanings), 'or')}{note}")
    return meanings[0]


def _only_adds_a_word(typed: str, meant: str) -> bool:
    """Tell whether `mission Scout it` became `mission start Scout it`, which is never the story."""
    said = meant.split()
    return typed.split() == said[:1] + said[2:] and bool(said[2:])


def _advise(context: AnyContext, line: str, typed: str) -> None:
    """Name the commands that have to do with the line's words, if it has several."""
    if " " not in typed:
        return
    situations = context.game.guide.situations(context.state)
    named = [
        command
        for when, pattern, meaning in _entries(context.game.name, "topics")
        if when in situations and pattern.search(typed)
        for command in ([meaning] if isinstance(meaning, str) else meaning)
    ]
    commands = list(dict.fromkeys(named))[:_MOST_NAMED]
    if _YES_OR_NO.match(typed) or (line.endswith("?") and not commands):
        commands = [*commands[: _MOST_NAMED - 1], f"ask {line}"]
    choices = listed((f"`{each}`" for each in commands), "or")
    advice = f"Try {choices}." if commands else "Type help for the list."
    note = "" if line.endswith("?") else " To make it a note, put > in front."
    if commands or len(typed.split()) > 2:
        raise KeeperError(f"There is no command {quoted(line.split()[0])}. {advice}{note}")


def _only_reads(registry: Registry, line: str) -> bool:
    return only_reads(registry.find(line).command)


def _takes_filters(registry: Registry, verb: str) -> bool:
    found = registry.by_name.get(fold(verb))
    return found is not None and only_reads(found) and "where" in found.options


def _meanings(context: AnyContext, registry: Registry, typed: str) -> Iterator[list[str] | str]:
    """List commands, or a sentence of advice. Options at the end, such as `dice=3`, stay there."""
    situations = context.game.guide.situations(context.state)
    said = _OPTIONS.sub("", typed)
    options = typed.removeprefix(said)
    for when, pattern, meaning in _entries(context.game.name, "phrases"):
        if when not in situations or not (found := pattern.fullmatch(said)):
            continue
        slots = {
            key: (text or "")
            if key.startswith(("words", "title", "reach"))
            else _ARTICLE.sub("", text or "")
            for key, text in found.groupdict().items()
        }
        if "list" in slots and not (
            registry.lookup(slots["list"]) and _only_reads(registry, slots["list"])
        ):
            continue
        if "ledger" in slots and not _takes_filters(registry, slots["ledger"]):
            continue
        if all(
            context.game.guide.fits(context, key.rstrip("0123456789"), text)
            for key, text in slots.items()
            if text
        ):
            filled = _filled(meaning, slots)
            yield filled if isinstance(filled, str) else [each + options for each in filled]
    if meant := _by_its_verb(context, registry, typed.split()):
        yield [meant]


def _by_its_verb(context: AnyContext, registry: Registry, said: list[str]) -> str | None:
    """Read `[WHO] VERB REST`, where the verb is one of those in verbs.toml."""
    guide = context.game.guide
    verbs = {
        verb: meaning
        for when, listed_verbs in reversed(words(context.game.name, "verbs").items())
        if when in guide.situations(context.state)
        for meaning, each in listed_verbs.items()
        for verb in each
    }
    for at in range(min(len(said), _MOST_IN_A_SUBJECT + 1)):
        who = " ".join(said[:at])
        stem = _stem(fold(said[at]), verbs) if who else fold(said[at])
        longer = f"{stem} {fold(''.join(said[at + 1 : at + 2]))}"
        verb = longer if longer in verbs else stem
        if verb not in verbs or (who and not guide.fits(context, "party", who)):
            continue
        if not said[1:] and registry.lookup(verb):
            return None  # a bare `read` keeps its own refusal
        meaning, rest = verbs[verb], " ".join(said[at + len(verb.split()) :])
        if meaning.endswith(" to"):  # `wren picks the lock` is a check to pick the lock
            return f"{meaning.removesuffix(' to')} {who} to {verb} {rest}".rstrip() if who else None
        command = registry.find(meaning).command
        line = _with_a_doer(
            command, who, rest if command.takes == "text" else _ARTICLE.sub("", rest)
        )
        return line if line and (who or meaning.split()[0] != fold(said[0])) else None
    return None


def _stem(word: str, verbs: Mapping[str, str]) -> str:
    """Give the `pick` of `picks`, if that begins a listed verb."""
    firsts = {verb.split()[0] for verb in verbs}
    stems = word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"
    return next((stem for stem in stems if stem in firsts), word)


def _with_a_doer(command: Command, who: str, rest: str) -> str | None:
    """Put the one who does it where the command's params have room for a character."""
    first = command.leaves[0] if command.leaves else None
    keys = [key for key in ("by", "for") if key in command.options]
    if not who or (first and first.kind == "character"):
        parts = [command.name, who, rest]
    elif keys:
        parts = [command.name, rest, f"{keys[0]}={quote(who)}"]
    elif any(param.kind == "item" for param in command.leaves):
        parts = [command.name, rest]  # the pack is shared
    else:
        return None
    return " ".join(filter(None, parts))


def _filled(meaning: Any, slots: Mapping[str, str]) -> list[str] | str:
    def fill(text: str) -> str:
        filled = _SLOT.sub(lambda found: slots[found[1] + found[2]], text)
        return " ".join(filled.split()).removesuffix(",")

    if isinstance(meaning, dict):
        return fill(meaning["say"])
    return [fill(each) for each in ([meaning] if isinstance(meaning, str) else meaning)]


_ANSWER = re.compile(r"y|yes|n|no|[0-9][0-9, ]*", re.I)
_LONGEST = 300


def looks_like_an_answer(line: str) -> bool:
    return _ANSWER.fullmatch(line) is not None


def meant(transaction: Transaction, registry: Registry, line: str, refusal: KeeperError) -> str:
    """Find the command to run instead, or raise the best refusal that there is."""
    if isinstance(refusal, Damaged | TooNew):
        raise refusal
    context = transaction.look()
    if looks_like_an_answer(line) and (context.question or _just_answered(transaction)):
        raise refusal
    is_prose = is_a_sentence(line)
    if len(line) <= _LONGEST and (found := _understood(context, registry, line, is_prose)):
        return found
    if is_prose and not context.question:
        raise KeeperError(f"{refusal} To make it a note, put > in front.")
    raise refusal


def _just_answered(transaction: Transaction) -> bool:
    """Tell whether the last line answered a question, so that a spare `n` is no direction."""
    log = transaction.entry_document(INPUT_LOGS, transaction.history.newest().id)
    return log is not None and any(each.source == "asked" for each in log.given)
