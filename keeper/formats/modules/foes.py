"""Finds who is in an area: from stat lines, or else from a count beside a creature's name."""

import re
from collections.abc import Collection, Iterator
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from keeper.formats.modules import passages, stats
from keeper.formats.modules.cues import (
    DICE,
    as_dice,
    cues,
    is_enclosed,
    is_just,
    listed,
    numbers,
    stem,
    words_in,
)
from keeper.formats.modules.lines import Line
from keeper.formats.modules.model import Foes
from keeper.formats.modules.sentences import Sentence, sentences

MOST_FOES = 200

_AMOUNT = rf"{DICE}|[1-9][0-9]{{0,2}}(?:[-–][1-9][0-9]{{0,2}})?"
_TOKEN = re.compile(
    rf"(?<![#\w])(?:{_AMOUNT})(?![\w'’%])|(?i:(?:twen|thir|for|fif)ty-[a-z]+)"
    r"|[^\W\d_]+(?:['’]s?)?|[,;:.()]"
)
_COUNT_AFTER = re.compile(rf" ?(?:[(\[][x×]? ?({_AMOUNT})[)\]]|[x×] ?([1-9][0-9]?)\b)")
_RATED = re.compile(
    r"(?:([0-9]{1,3}) x )?((?:[A-Z][\w'-]*,? (?:of |the )?){1,6})\((?:cr|CR) [^()]*\)"
)
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*+\)?|\[(?:[^\[\]]|\[[^\[\]]*\])*+\]?")
_REPEATED_COUNT = re.compile(r"(?<=[a-z]) \([0-9]{1,2}\)(?= [A-Za-z])")
_LIKE_OTHERS = re.compile(r"\b(?:same as|as (?:those|the ones?)|like those|statistics)[^.;)]*")
_ELSEWHERE = re.compile(r"\b(?:in|from|at|of) (?:(?:room|area|lair)s? #?|#)\w*[0-9]", re.I)
_NO_PART_OF_A_NAME = re.compile(
    r"^(?:up to|about) |(?<=^\d)x(?= )|\b\d+(?:st|nd|rd|th)[ -]level |\b(?:more|additional) "
    r"|\b(?:fe)?males? and (?:(?:fe)?male|young) |(?<= of )the ",
    re.I,
)
_LONGEST_NAME = 4
_MOST_KINDS = 40


class Mention(NamedTuple):
    name: str
    known_as: str  # The part of the name that a bestiary has.
    amount: str  # A number, dice, a range or nothing.
    is_plural: bool


class Roster:
    """The creatures that can be named: the bestiary's, the common ones and the book's own."""

    def __init__(self, monsters: Collection[str]) -> None:
        self.names = {_stems(name) for name in (*monsters, *listed("creatures"))}
        self.stat_lines: dict[str, str] = {}
        self.prints_figures = False
        """Whether the book gives a stat line wherever there are foes."""

    def learn(self, found: list[Sentence]) -> None:
        for foes in (foes for sentence in found for foes in self.printed([sentence])):
            if foes.stat_line:
                self.stat_lines.setdefault(_stems(foes.name), foes.stat_line)
                if not foes.peaceful:
                    self.names.add(_stems(foes.name))

    def with_figures(self, lines: list[Line]) -> list[Foes]:
        return self.printed(sentences(lines))

    def printed(self, found: list[Sentence], title: str = "") -> list[Foes]:
        """List the foes that have stat lines."""
        listing: list[Foes] = []
        for at, sentence in enumerate(found):
            if len(listing) >= _MOST_KINDS:
                break
            if rated := _RATED.findall(sentence.text) if "(c" in sentence.text.lower() else []:
                listing += [_foes(_singular(name.strip(" ,")), count) for count, name in rated]
                continue
            for head, stat_line in islice(self._stat_lines(sentence), _MOST_KINDS):
                name, amount, is_plural = _name_and_amount(head or title)
                if not name or _is_a_thing(name, stat_line):
                    continue
                amount = amount or _tallied(found[at + 1 : at + 40])
                amount = amount or self._amount_in_prose(name, is_plural, found, stat_line)
                foes = _foes(name, amount)
                foes.stat_line = stat_line if head else f"{name}: {stat_line}"
                foes.lurking = "lurking" in cues(head)
                foes.peaceful |= "friendly" in cues(head)
                listing.append(foes)
        return listing

    def _stat_lines(self, sentence: Sentence) -> Iterator[tuple[str, str]]:
        """Give each stat line of a sentence, after the words that name its creature."""
        if text := sentence.stat_line:
            head = text[: stats.start_of_figures(text) or 0].strip(" :;,.-–—")
            yield re.sub(r"^(?i:monsters?|creatures?|encounter|foes?): ", "", head), text
        elif not sentence.is_figures and stats.start_of_figures(sentence.text) is not None:
            for aside in _ASIDE.finditer(sentence.text):
                if (start := stats.start_of_figures(aside[0])) is not None:
                    own = aside[0][:start].strip("([ :;,")
                    before = sentence.text[max(0, aside.start() - 120) : aside.start()]
                    head = own if ":" in aside[0][:start] else self._last_name(before)
                    yield self._with_species(head, sentence.text), f"{head} {aside[0]}"

    def _with_species(self, head: str, text: str) -> str:
        """Name those who are only called males or females, after their kin in the sentence."""
        count, _, last = head.rpartition(" ")
        kin = next(self.mentions(text), None) if is_just(last, "sexes") else None
        return f"{count} {kin.known_as}" if kin and _amount(count) else head

    def _last_name(self, text: str) -> str:
        """Find whom the figures in a bracket are for, in the words before it."""
        text = re.split(r"[)\]]", _REPEATED_COUNT.sub("", text))[-1]
        tokens, mentions = _TOKEN.findall(text), list(self.mentions(text))
        ends_in_name = tokens and (tokens[-1][0].isupper() or _stems(tokens[-1]) in self.names)
        if mentions and not ends_in_name and not any(map(_amount, tokens[-3:])):
            return f"{mentions[-1].amount} {mentions[-1].name}".strip()
        name: list[str] = []
        for token in reversed(tokens[-_LONGEST_NAME - 1 :]):
            if amount := _amount(token):
                return " ".join([amount, *name])
            if not token[0].isalpha() or is_just(token, "joining"):
                break
            if not is_just(token, "moods") or token[0].isupper():
                name.insert(0, token)
        return " ".join(name[-3:])

    def _amount_in_prose(
        self, name: str, is_plural: bool, found: list[Sentence], stat_line: str
    ) -> str:
        for sentence in found[:60]:
            if not sentence.is_figures and not _is_elsewhere(sentence.text):
                for mention in self.mentions(sentence.text[:1000], _stems(name)):
                    if mention.known_as == _stems(name) and mention.amount not in ("", "1"):
                        return mention.amount
        if points := re.search(r"\b(?:hp|HP):? (\d+(?:, ?\d+)+)\b(?! ?[A-Za-z])", stat_line):
            return str(points[1].count(",") + 1)
        tally = next((each.text for each in found if stats.is_tally(each.text)), "")
        if is_plural and tally and sum(bool(each.stat_line) for each in found) == 1:
            return str(len(re.findall("[0-9]+", tally)) or 1)
        if group := re.search(rf"(?:groups? of|No\. Appearing:?|NA:?) ({_AMOUNT})", stat_line):
            return group[1] if is_plural else ""
        return "d4+1" if is_plural else ""

    def mentions(self, text: str, only: str = "") -> Iterator[Mention]:
        """Find the creatures that a text names, each with any count that stands beside it."""
        matches = list(_TOKEN.finditer(text))
        tokens = [match[0].lower() for match in matches]
        stems = [stem(token) for token in tokens]
        names = {only} if only else self.names
        end = len(tokens)
        found = []
        while end:
            sizes = range(min(end, _LONGEST_NAME), 0, -1)
            size = next((n for n in sizes if " ".join(stems[end - n : end]) in names), 0)
            if not size:
                end -= 1
                continue
            start, stop = end - size, end
            known = " ".join(stems[start:end])
            if tokens[stop:] and tokens[stop - 1] == stems[stop - 1]:
                if is_just(stems[stop], "ranks") and not _is_verb([], tokens[stop + 1 : stop + 2]):
                    stop += 1
                elif is_just(tokens[stop], "belongings"):
                    end = start
                    continue
            if known == "guard" and _is_verb(tokens[start - 1 : start], tokens[stop : stop + 1]):
                end = start
                continue
            while start and is_just(tokens[start - 1], "kinds"):
                start -= 1
            if start and is_just(stems[end - 1], "ranks") and stems[start - 1] in self.names:
                start -= 1
            is_plural = tokens[stop - 1] != stems[stop - 1]
            amount = _amount_before(tokens[max(0, start - 5) : start], is_plural)
            if not amount and (after := _COUNT_AFTER.match(text, matches[stop - 1].end())):
                amount = after[1] or after[2]
            name = " ".join([*tokens[start : stop - 1], stems[stop - 1]])
            found.append(Mention(name, known, amount, is_plural))
            end = start
        return reversed(found)

    def named_anyhow(self, title: str) -> list[str]:
        """List the creatures in a title, even as in `Gnoll den` or `Ogre's cave`."""
        words = [stem(word.removesuffix("'s")) for word in words_in(title)]
        names = [*words, *map(" ".join, pairwise(words))]
        return [name for name in names if name in self.names and not is_just(name, "ranks")]

    def named(self, found: list[Sentence]) -> list[Foes]:
        """List the foes of an area that has no stat lines."""
        listing: dict[str, Foes] = {}
        is_lively = any("acting" in cues(sentence.text) for sentence in found)
        for sentence in found:
            text = sentence.text
            if sentence.line.level or _is_elsewhere(text) or "rumors" in cues(sentence.label):
                continue
            if "leading" in cues(text) and "inhabited by" in text:
                continue  # It tells what is in the next room.
            for mention in self.mentions(text):
                is_listed = is_just(sentence.label, "foes_labels")
                if mention.known_as in listing or not (
                    is_listed or self._is_present(mention, sentence, is_lively)
                ):
                    continue
                listing[mention.known_as] = self._filled(mention)
        return list(listing.values())

    def _is_present(self, mention: Mention, sentence: Sentence, is_lively: bool) -> bool:
        text = sentence.text
        last = mention.known_as.split()[-1]
        before = text.lower().partition(last[:-1] if len(last) > 3 else last)[0]
        if "absent" in cues(" ".join(before.split()[-7:])) or "gone" in cues(text):
            return False
        is_scenery = mention.amount in ("", "1") or "still" in cues(text)
        if is_just(mention.name, "doubtful_creatures") and is_scenery and not is_lively:
            return False
        if self.prints_figures:
            is_counted = mention.amount.isdigit() and "conditions" not in cues(text)
            is_there = "acting" in cues(text) or (bool(sentence.shown) and mention.is_plural)
            is_there = is_there or bool(_LIKE_OTHERS.search(text))
            return is_counted and is_there and mention.known_as in self.stat_lines
        if mention.amount:
            return mention.amount != "1" or not re.match("(If|Unless|When) ", text)
        opening = re.split(r" (?:\+|&|and) ", text)[0]
        if _stems(opening) == mention.name or "acting" in cues(sentence.shown):
            return True
        if f"{mention.name} stat" in text.lower():  # As in `use the thug stat block`.
            return True
        return "dwelling" in cues(text) and not cues(text) & {"conditions", "rules"}

    def _filled(self, mention: Mention) -> Foes:
        foes = _foes(mention.name, mention.amount or ("d4+1" if mention.is_plural else ""))
        foes.stat_line = self.stat_line_for(mention.name) or self.stat_line_for(mention.known_as)
        return foes

    def stat_line_for(self, name: str) -> str:
        return self.stat_lines.get(_stems(name)) or self.stat_lines.get(f"giant {_stems(name)}", "")

    def in_row(self, text: str) -> list[Foes]:
        """List the foes in a row of a table."""
        mentions = list(self.mentions(text))
        counted = [*mentions[:1], *(each for each in mentions[1:4] if each.amount)]
        return self.with_figures([Line(text)]) or [self._filled(each) for each in counted]


def _is_a_thing(name: str, stat_line: str) -> bool:
    """Tell the figures of a door or a trap from those of a creature, which has morale."""
    is_named = is_just(name.split()[-1], "objects") or "trap" in name.split()[:1]
    return is_named and not re.search(r"\b(?:ML|Morale)\b", stat_line)


def _tallied(below: list[Sentence]) -> str:
    """Count the creatures whose hit points are under a stat line, if there are several."""
    tallies = takewhile(lambda each: stats.is_tally(each.text), below)
    count = sum(len(re.findall("[0-9]+", each.text)) for each in tallies)
    return str(count) if count > 1 else ""


def _is_elsewhere(text: str) -> bool:
    """Tell whether a sentence is about another area, and does not only borrow its figures."""
    return bool(_ELSEWHERE.search(_LIKE_OTHERS.sub("", text)))


def _is_verb(before: list[str], after: list[str]) -> bool:
    """Tell by its neighbors that a word such as `guard` names nobody."""
    is_duty = {"on", "stand", "stands", "standing", "keep", "keeps"} & set(before)
    return bool(is_duty or {"the", "a", "an", "this", "it"} & set(after))


def _stems(name: str) -> str:
    return " ".join(stem(word) for word in words_in(name))


def _singular(name: str) -> str:
    head, of, tail = name.lower().partition(" of ")
    *others, last = head.split() or [""]
    return " ".join([*others, stem(last)]) + of + tail


def _amount(token: str) -> str:
    parts = token.lower().split("-")  # As in twenty-four.
    if all(part in numbers() for part in parts):
        return str(sum(numbers()[part] for part in parts))
    return token if re.fullmatch(_AMOUNT, token) else ""


def _amount_before(tokens: list[str], is_plural: bool) -> str:
    """Find the count in the words before a name, as in `a pair of hungry, wet`."""
    for at in range(len(tokens) - 1, -1, -1):
        token = tokens[at]
        if token == "of" and at and tokens[at - 1] in ("pair", "couple", "trio", "dozen"):
            continue
        if token == ":" and at == len(tokens) - 1 and "".join(tokens[-2:-1]).isdigit():
            continue
        if token == "dozen" and "half" in tokens[max(0, at - 2) : at]:
            return "6"
        if amount := _amount(token):
            is_measure = tokens[at + 1 :] and is_just(tokens[at + 1], "measures")
            is_key = at and tokens[at - 1] in ("room", "area", "level")
            agrees = is_plural != (amount == "1") or (amount != "1" and at >= len(tokens) - 2)
            return amount if agrees and not is_measure and not is_key else ""
        if token in ";:.()" or is_just(token, "joining"):
            break
    return ""


def _name_and_amount(head: str) -> tuple[str, str, bool]:
    """Read `6 orcs in armor`, `Wolves (3)` or `Captain, human fighter 2`."""
    head = head[-160:].rpartition(": ")[2] if head.count(" ") > 8 else head.partition(": ")[0]
    amount = ""
    head = _NO_PART_OF_A_NAME.sub("", re.sub(r", ([1-9][0-9]?)$", r" (\1)", head))
    if after := _COUNT_AFTER.search(head):
        amount, head = after[1] or after[2], head[: after.start()] or head[after.end() :]
    species, _, kind = head.rpartition(", ")
    if species and is_just(kind, "kinds"):  # As in `2 Rats, Giant`.
        head = re.sub(rf"^((?:{_AMOUNT}) )?", rf"\g<1>{words_in(kind)[0]} ", species)
    name: list[str] = []
    for token in _TOKEN.findall(re.sub(r"(?<=\w)(?<!ty)-(?=[^\W\d])", "ǃ", head)):
        if not name and (count := _amount(token)):
            amount = amount or count
        elif not name and (token.lower() in ("the", "x", "wandering") or not token[0].isalpha()):
            continue
        elif not token[0].isalpha() or (is_just(token, "joining") and token.lower() != "of"):
            break
        else:
            name.append(token.replace("ǃ", "-"))
    printed = " ".join(name[: _LONGEST_NAME + 1]).lower().removesuffix(" of")[:60]
    return _singular(printed), amount, _singular(printed) != printed


def _foes(name: str, amount: str) -> Foes:
    """Make foes whose count is a number, or dice with their average."""
    foes = Foes(name=name, peaceful=is_just(name.split()[-1], "peaceful"))
    amount = as_dice(amount)
    if dice := re.fullmatch(r"(\d*)d(\d+)([-+]\d+)?", amount):
        foes.roll = amount
        amount = str(max(1, int(dice[1] or 1) * (int(dice[2]) + 1) // 2 + int(dice[3] or 0)))
    foes.count = min(int(amount or 1), MOST_FOES)
    return foes


def _is_tucked_away(first: Sentence, foes: Foes) -> bool:
    """Tell whether some foes are first named as inside something, or in a note on the area."""
    is_open = is_just(first.label, "foes_labels") or is_just(first.label, "seen_labels")
    is_noted = first.label and not foes.stat_line and not is_open
    return bool(is_noted) or first.text.startswith("Inside, ")


def _is_stirred(text: str) -> bool:
    """Tell whether some lurkers come out only when they are disturbed."""
    return "arriving" not in cues(text) and ("stirring" in cues(text) or is_enclosed(text))


def settle_manner(listing: list[Foes], found: list[Sentence], title: str) -> None:
    """Mark the foes that are out of sight, and those that mean no harm."""
    if not listing:
        return
    prose = [(each, set(_stems(each.text).split())) for each in found if not each.is_figures]
    for foes in listing:
        words = _stems(foes.name).split() or [""]
        word = words[0] if is_just(words[-1], "ranks") else words[-1]
        about = [each for each, stems in prose if word in stems or words[-1] in stems]
        if not any({word, words[-1]} & set(_stems(each.shown).split()) for each in about):
            told = about or [each for each, _ in prose if not passages.has_goods(each.text)]
            foes.lurking |= any("lurking" in cues(each.text) for each in told)
            foes.lurking |= "ambush" in cues(title) or (bool(about) and is_enclosed(about[0].text))
            foes.lurking |= bool(about) and about[0].kind in ("hidden", "trap")
            foes.lurking |= bool(about) and passages.unmasks(about[0].text)
            foes.lurking |= bool(about) and "conditions" in cues(about[0].text[:12])
            foes.waits = foes.lurking and any(_is_stirred(each.text) for each in told)
            if about and not foes.lurking and _is_tucked_away(about[0], foes):
                foes.lurking = foes.waits = True
        else:
            foes.lurking = False
        if about and not foes.peaceful and len(listing) == 1:
            said = cues(about[0].text)
            foes.peaceful = "friendly" in said and not said & {"acting", "deceit"}
