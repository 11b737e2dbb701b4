"""Decides what each sentence of an area is. When in doubt, it is not `seen`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from keeper.formats.modules import exits, stats, treasure
from keeper.formats.modules.cues import DICE, cues, is_enclosed, is_just, listed, stem, words_in
from keeper.formats.modules.lines import Line
from keeper.formats.modules.model import Passage, PassageKind
from keeper.formats.modules.sentences import Sentence

_RULES = re.compile(
    r"(?=[-+→\dCDISWd])"  # Looking at the first letter alone is quicker.
    rf"(?:\b(?:{DICE})\b|\bDC ?\d|\d ?%|\b\d(?:[-–]\d)?[ -]in[ -]\d|\d ?(?:XP|xp|hp|HP|HD)\b"
    r"|(?<![\w'’\"])[-+]\d|\b(?:STR|DEX|CON|WIL|WIS|INT|CHA)\b|→)"
)
_ASIDE = re.compile(r" ((?:\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*+\])[.,;:!?]*)(?= |$)")
_CLAUSE = re.compile(
    r"(?<=[,;:]) | (?=[-–—] |(?:and|but|which|that|who|with|hides?(?= an? )|hiding"
    r"|conceals?|concealing|containing|contains|holds|holding|worth|if|unless|when)\b)"
)
_IS_HIDDEN = re.compile(
    r"(?:It|This|They|These|Both|The \w+)(?: is| are|'s|’s| has been) (?:\w+[ -])?"
    r"(?:hidden|concealed|secret|buried|invisible|disguised|camouflaged)"
)
_IS_A = re.compile(
    r"(It|They|(?:The|These|This|One of the)(?: \w+){0,2}) (?:is|are) "
    r"(an? \w+(?: \w+)?|\w+(?: \w+)?(?=[.,;]))"
)
_SUB_KEY = re.compile(r"\(?(?:[a-h]|[0-9]{1,2})[.):] ")
_SECOND_VERB = re.compile(r"(?:and |but )(?:will|attacks?|may|can)\b|attacking ")
_BEHIND = re.compile(
    r"(?:Behind|Under|Underneath|Beneath) (?!\w+ (?:door|gate|bars))[^,.;]{3,50} (?:is|are|lies?) "
)
_WAY = rf"(?:{'|'.join(listed('openings'))})s?\b"
_SCREENED = re.compile(
    rf"\b{_WAY} (?:\w+ ){{0,2}}(?:behind|under|underneath|beneath) "
    rf"|\b(?:{'|'.join(listed('screens'))}) (?:the mouth of )?an? (?:\w+ ){{0,2}}{_WAY}"
    rf"|\b(?:back|rear|part|section) of the \w+ is an? {_WAY}"
)
_WATCHED = re.compile(r"\b(?:stands?|sits?|standing|sitting) ")
_DEED = re.compile(rf"(?i:{'|'.join(listed('deeds'))}) (?:the|an?|any|on|it|this) ")
_PRONOUN = re.compile(r"(?:They|It|He|She|These|All|Both|Each)\b")
_LABEL_KINDS: dict[str, PassageKind] = {
    "trap_labels": "trap",
    "hidden_labels": "hidden",
    "treasure_labels": "treasure",
}
_FOR_THE_REFEREE = {"referee", "deceit", "rules", "conditions", "lurking", "harm", "saves"}
_TELLTALES = {"no_trap", "mechanisms", "dangers", "riches"}
_FEWEST_WORDS_SHOWN = 3
_LONGEST_PREAMBLE = 60


@lru_cache(maxsize=256)
def kind_of(text: str) -> PassageKind:
    """Judge some words by themselves."""
    found = cues(text)
    if stats.start_of_figures(text) is not None:
        return "foes"
    is_harmful = "harm" in found or ("saves" in found and bool(re.search(DICE, text)))
    if {"pits", "covers"} <= found:
        return "trap"
    if "no_trap" not in found and (
        "trap" in found or (is_harmful and found & {"triggers", "saves"})
    ):
        return "trap"
    if "hidden" in found or _is_put_away(text) or _BEHIND.match(text):
        return "hidden"
    if treasure.has_treasure(text):
        return "treasure"
    if found & _FOR_THE_REFEREE or found & _TELLTALES or unmasks(text):
        return "referee"
    if _DEED.match(text):
        return "referee"
    if _RULES.search(text) or treasure.names_money(text) or exits.only_refers(text):
        return "referee"
    return "referee" if is_enclosed(text) else "seen"


def _is_put_away(text: str) -> bool:
    """Tell whether some goods, or a way on, are under or behind something."""
    if cues(text) & {"beneath", "tucked"} and has_goods(text):
        return True
    return bool(_SCREENED.search(text)) and not _WATCHED.search(text)


def unmasks(text: str) -> bool:
    """Tell whether some words say what a thing is, as in `The figure is a ghoul`."""
    found = _IS_A.match(text)
    if not found or not names_a_creature(found[2]):
        return False
    return not names_a_creature(found[1]) and not is_just(words_in(found[1])[-1], "inhabitants")


def has_goods(text: str) -> bool:
    return treasure.has_treasure(text) or bool(cues(text) & {"goods", "riches"})


def judge(found: list[Sentence], title: str) -> None:
    """Set the kind of each sentence of an area, and how much of it is seen."""
    aloud = _read_aloud(found)
    before = ""  # The sentence before this one.
    is_closed = bool(aloud)  # Whether nothing more is to be seen.
    last: PassageKind = "seen"
    closed_item: Line | None = None
    has_shown = follows_condition = False
    telling = _telling(found, title)
    for sentence in found:
        line = sentence.line
        if sentence.opens and not line.depth > 1:
            last = "referee" if before.endswith(":") else "seen"
        is_welcome = is_just(sentence.label, "seen_labels")
        if line.level and not is_welcome:
            is_closed = is_closed or not sentence.is_figures or has_shown
        is_detail = line.depth > 1 or (has_shown and _is_run_in(line))
        is_closed = is_closed or (has_shown and bool(_SUB_KEY.match(line.text)))
        is_detail = is_detail or bool(line.depth and stats.has_field(before))
        is_open = (is_welcome and not aloud) or not (
            is_closed or is_detail or _is_labeled(sentence)
        )
        is_open = is_open and not (
            line.level or line.is_aside or line.is_row or line is closed_item
        )
        if id(line) in aloud and not sentence.is_figures and not is_mechanics(sentence.text):
            pieces: list[tuple[PassageKind, str]] = [("seen", sentence.text)]
            sentence.kind = "seen"
        else:
            sentence.kind = _in_context(sentence, last)
            is_open = is_open and not (last != "seen" and _leans_back(sentence.text))
            is_open = is_open and not (follows_condition and has_shown and not sentence.opens)
            if is_detail and sentence.kind == "treasure" and not _is_labeled(sentence):
                sentence.kind = "treasure" if "carrying" in cues(line.text) else "hidden"
            if id(sentence) in telling and sentence.kind in ("seen", "referee"):
                sentence.kind = telling[id(sentence)]
            is_open = is_open and (id(sentence) not in telling or "hazards" in cues(sentence.text))
            if sentence.kind == "seen" and not is_open:
                sentence.kind = "referee"
            pieces = [(sentence.kind, sentence.text)]
            if sentence.kind != "seen" and is_open and not sentence.is_figures:
                pieces = _salvaged(sentence, is_first=not before)
        sentence.pieces, before = pieces, sentence.text
        has_shown = has_shown or bool(sentence.shown)
        if _keeps_a_secret(sentence) and not is_welcome:
            # What follows may describe the secret. The items of a list stand alone.
            closed_item = line
            is_closed = is_closed or not line.depth
        is_closed = is_closed or (sentence.text.endswith(":") and pieces[-1][0] != "seen")
        is_whole = pieces[-1][0] == "seen" or pieces[-1][1].startswith("(")
        is_told = pieces[0][0] == "seen" and (is_whole or sentence.kind == "referee")
        last = "seen" if is_told and sentence.kind not in ("trap", "hidden") else sentence.kind
        follows_condition = "conditions" in cues(sentence.text.split()[0])


def _telling(found: list[Sentence], title: str) -> dict[int, PassageKind]:
    """Find the sentences that look harmless, but that the title or the next one shows are not."""
    telling: dict[int, PassageKind] = {}
    titled = cues(title)
    is_trapped = any(kind_of(each.text) == "trap" for each in found)
    for at, sentence in enumerate(found):
        following = found[at + 1] if at + 1 < len(found) else None
        said = cues(sentence.text)
        if "trap" in titled:
            is_working = said & {"hazards", "harm", "triggers", "saves", "mechanisms", "dangers"}
            telling[id(sentence)] = "trap" if is_working else "referee"
        elif "hidden" in titled and "openings" in titled & said:
            telling[id(sentence)] = "hidden"
        elif following and (kind := _shown_up_by(sentence, following)):
            telling[id(sentence)] = kind
        elif ("ambush" in titled and names_a_creature(sentence.text)) or (
            is_trapped and "hazards" in said
        ):
            telling[id(sentence)] = "referee"
        if _wounds(sentence) and not sentence.line.depth:
            near = [each for each in found[max(0, at - 3) : at + 1] if each.line is sentence.line]
            causes = [each for each in near if cues(each.text) & {"hazards", "triggers"}]
            if causes and not names_a_creature(" ".join(each.text for each in near)):
                telling.update(dict.fromkeys(map(id, [*causes, sentence]), "trap"))
    return telling


def _shown_up_by(sentence: Sentence, following: Sentence) -> PassageKind | None:
    """Give a sentence's kind, if the next shows that it tells of a trap, a secret or an ambush."""
    said, text = cues(sentence.text), following.text
    then, refers = cues(text), bool(_PRONOUN.match(text))
    if _IS_HIDDEN.match(text):
        return "hidden"
    if refers and "pits" in said and "covers" in then:
        return "trap"
    if refers and "ambush" in then and names_a_creature(sentence.text):
        return "referee"
    if following.opens or following.is_figures:
        return None
    is_effect = kind_of(text) == "trap" or _wounds(following) or "saves" in then
    has_no_cause = _leans_back(text) or is_just(text.split()[0], "victims")
    is_cause = is_effect and has_no_cause
    is_in_sight = "containers" in said and "beneath" not in said
    is_found = refers and kind_of(text) in ("treasure", "hidden") and not is_in_sight
    is_hiding_place = is_found and said & {"beneath", "openings", "nooks"}
    is_telling = (is_cause or is_hiding_place) and not names_a_creature(sentence.text)
    return "referee" if is_telling else None


def _wounds(sentence: Sentence) -> bool:
    is_harm = "harm" in cues(sentence.text) and not sentence.is_figures
    return is_harm and bool(re.search(DICE, sentence.text))


def _keeps_a_secret(sentence: Sentence) -> bool:
    is_secret = bool(cues(sentence.text) & {"secrets", "ways"}) or has_goods(sentence.text)
    return sentence.kind == "trap" or (sentence.kind == "hidden" and is_secret)


@lru_cache(maxsize=256)
def names_a_creature(text: str) -> bool:
    stems = [word for word in map(stem, words_in(text)) if word != "guard"]  # Often a verb.
    return "creatures" in cues(" ".join(stems))


def _is_run_in(line: Line) -> bool:
    """Tell whether an item of a list begins by naming the thing that it tells more of."""
    return bool(
        line.depth and (line.bold or re.match(r"(?:[\w'’-]+ ){0,3}[\w'’-]+[.:] ", line.text))
    )


def _is_labeled(sentence: Sentence) -> bool:
    return is_just(sentence.label, "labels") and not is_just(sentence.label, "seen_labels")


def _in_context(sentence: Sentence, last: PassageKind) -> PassageKind:
    """Judge a sentence by its words, its label and the one before it in its paragraph."""
    if sentence.is_figures:
        return "foes"
    text = sentence.text
    kind = kind_of(text)
    for labels, labeled in _LABEL_KINDS.items():
        if is_just(sentence.label, labels) and kind != "foes":
            if labeled == "treasure" and kind in ("trap", "hidden"):
                return kind
            if labeled == "hidden" and kind == "trap":
                return kind
            if labeled == "trap" and treasure.has_treasure(text):
                return "treasure"
            return "hidden" if labeled == "treasure" and last == "hidden" else labeled
    if last == "hidden" and kind == "treasure":
        return "hidden"
    if last == "hidden" and kind == "seen" and _leans_back(text):
        return "hidden"
    is_effect = cues(text) & {"harm", "saves", "triggers"} or _RULES.search(text)
    if last == "trap" and kind in ("seen", "referee") and is_effect:
        return "trap"
    return kind


def _leans_back(text: str) -> bool:
    """Tell whether a sentence makes sense only after the one before it."""
    first = text.split()[0].strip(",")
    return is_just(first, "leaning") and not re.match(r"(This|These) \w+ ", text)


def is_mechanics(text: str) -> bool:
    return "rules" in cues(text) or bool(_RULES.search(text)) or stats.has_field(text)


def _read_aloud(found: list[Sentence]) -> set[int]:
    """Find the paragraphs that are marked to be read on arriving, and not at some later point."""
    lines: list[Line] = []
    before: list[Sentence] = []
    for sentence in found:
        if sentence.line.is_aloud and not _is_labeled(sentence):
            if sentence.opens:
                lines.append(sentence.line)
        elif lines:
            break
        else:
            before.append(sentence)
    if before:
        cue = before[-1].text
        is_arrival = "arriving" in cues(cue) or any(is_just(w, "arriving") for w in words_in(cue))
        is_later = "conditions" in cues(cue) and not is_arrival
        is_quotation = cue.endswith(":") and "aloud" not in cues(cue)
        is_far = sum(each.text.count(" ") for each in before) > _LONGEST_PREAMBLE
        is_secret = kind_of(cue) in ("hidden", "trap") and not is_arrival
        is_under = any(e.line.level and not is_just(e.text, "seen_labels") for e in before)
        if is_later or is_quotation or is_far or is_secret or is_under:
            for line in lines:
                line.is_aside = True
            return set()
    return {id(line) for line in lines if not is_mechanics(line.text[:30]) and " " in line.text}


def _salvaged(sentence: Sentence, is_first: bool) -> list[tuple[PassageKind, str]]:
    """Show what is harmless in a sentence: all but its brackets or, if need be, its opening."""
    text, kind = sentence.text, sentence.kind
    parts = [part.strip() for part in _ASIDE.split(text)]
    outside = " ".join(parts[::2])
    is_secret = kind in ("trap", "hidden") or kind_of(text) == "seen"
    is_secret = is_secret or (kind == "treasure" and not is_first)
    if len(parts) > 1 and kind_of(outside) == "seen" and not is_secret:
        return [(kind if at % 2 else "seen", part) for at, part in enumerate(parts) if part]
    if "ambush" in cues(text) and kind != "hidden":
        return [(kind, text)]
    for cut in reversed(list(_cuts(text[:400]))):
        head, tail = text[:cut], text[cut + 1 :]
        if not is_first and not (kind == "referee" and _SECOND_VERB.match(tail)):
            continue
        if kind_of(head) == "seen" and _stands_alone(head, tail, kind):
            return [("seen", head), (kind, tail)]
    return [(kind, text)]


def _cuts(text: str) -> Iterator[int]:
    bracket = text.find(" (")
    for found in _CLAUSE.finditer(text, 0, bracket if bracket > 0 else len(text)):
        yield found.start()
    if bracket > 0:
        yield bracket


def _stands_alone(head: str, tail: str, kind: PassageKind) -> bool:
    words = head.split()
    if len(words) < _FEWEST_WORDS_SHOWN or is_just(words[-1], "joining") or head.endswith(":"):
        return False
    if len(words) > 1 and words[-2].endswith(",") and not head.endswith(","):
        return False
    if words[-1].endswith("ed") and tail.startswith("with "):
        return False
    if len(words) < 6 and re.match(r"(?:who|that|which|[-–—]) ", tail):
        return False
    if cues(head) & {"beneath", "within"} or (
        is_just(words[0], "openers") and "," not in head[:-1]
    ):
        return False
    # The thing that is hidden may be named before the word that says so.
    if kind == "hidden" and ("goods" in cues(head) or re.match(r"(which|that|who) ", tail)):
        return False
    return "hazards" not in cues(head)


def retype(sentence: Sentence, kind: PassageKind) -> None:
    """Give another kind to whatever is withheld of a sentence."""
    sentence.pieces = [("seen" if old == "seen" else kind, text) for old, text in sentence.pieces]


def joined(found: list[Sentence]) -> list[Passage]:
    """Make passages of judged sentences."""
    passages: list[Passage] = []
    for sentence in found:
        for at, (kind, text) in enumerate(sentence.pieces):
            opens, last = sentence.opens and not at, passages[-1] if passages else None
            if last and last.kind == kind and not opens and len(last.text) < 2000:
                last.text += " " + text
            else:
                passages.append(Passage(kind=kind, text=text, opens_paragraph=opens))
    return passages
