"""The print-and-play cards. Two by two large ones, or three by four small, fit A4 and Letter."""

import io
from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from reportlab.lib.colors import HexColor, black
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from keeper.engine.phrases import capitalized, listed
from keeper.games.crawler import wording
from keeper.games.crawler.rules.schema import KINDS, STATS, Card, Class, Rules, Treasure

BOX = 17 * mm
_SHEET = (192 * mm, 260 * mm)
_EDGE = 4 * mm
_INKS = {"hero": "#274c77", "monster": "#4a4238", "boss": "#8c2318", "treasure": "#8a6100"}
_KIND_NAMES = {"M": "Melee", "R": "Ranged", "S": "Spell"}


class _Face:
    """One card, measured from its top left corner."""

    def __init__(self, canvas: Canvas, width: float, height: float, lacking: set[str]) -> None:
        self.canvas, self.width, self.height, self.lacking = canvas, width, height, lacking

    def text(
        self, markup: str, x: float, y: float, width: float, height: float, size: float = 9
    ) -> None:
        """Shrunk until it fits."""
        self.lacking.update(c for c in markup if not c.encode("cp1252", "ignore"))
        while True:
            style = ParagraphStyle("", fontName="Helvetica", fontSize=size, leading=size * 1.22)
            paragraph = Paragraph(markup, style)
            if (needed := paragraph.wrap(width, height)[1]) <= height or size <= 4:
                return paragraph.drawOn(self.canvas, x, self.height - y - needed)
            size -= 0.5

    def title(self, name: str, corner: str, ink: str) -> None:
        canvas = self.canvas
        canvas.setFillColor(HexColor(_INKS[ink]))
        canvas.rect(0, self.height - 9 * mm, self.width, 9 * mm, stroke=0, fill=1)
        room = self.width - 2 * _EDGE - canvas.stringWidth(corner, "Helvetica", 9)
        self.text(
            f'<font color="white"><b>{escape(name)}</b></font>', _EDGE, 1.8 * mm, room, 6 * mm, 13
        )
        canvas.setFillColor(HexColor("#ffffff"))
        canvas.setFont("Helvetica", 9)
        canvas.drawRightString(self.width - _EDGE, self.height - 6 * mm, corner)
        canvas.setFillColor(black)

    def box(self, x: float, y: float, label: str, value: str = "") -> None:
        canvas, bottom = self.canvas, self.height - y - BOX
        canvas.roundRect(x, bottom, BOX, BOX, 1.5 * mm)
        canvas.setFont("Helvetica", 7)
        canvas.drawCentredString(x + BOX / 2, bottom + BOX - 4 * mm, label)
        canvas.setFont("Helvetica-Bold", 22)
        canvas.drawCentredString(x + BOX / 2, bottom + 3.5 * mm, value)


def _lines(pairs: Sequence[tuple[str, str]]) -> str:
    return "<br/>".join(
        f"<b>{escape(capitalized(name))}:</b> {escape(text)}" for name, text in pairs
    )


def _hero(rules: Rules, name: str, hero: Class, face: _Face) -> None:
    face.title(capitalized(name), "Character", "hero")
    pairs = [
        ("Pool", listed(f"{hero.dice[k]} {_KIND_NAMES[k]}" for k in KINDS if hero.dice.get(k)))
    ]
    pairs += [
        ("Exchange", f"{listed(of, 'or')} may be rolled as {k}") for k, of in hero.exchange.items()
    ]
    pairs += [(weapon, wording.weapon_text(rules.weapons[weapon])) for weapon in hero.weapons]
    if hero.casts:
        for spell, count in rules.spells.dice.items():
            dice = "any" if spell == "invisibility" else count
            pairs.append((f"{spell} ({dice} S)", wording.SPELL_TEXT[spell]))
    top = face.height - _EDGE - -(-hero.focus // 5) * (BOX + 0.6 * mm)
    face.text(_lines(pairs), _EDGE, 12 * mm, face.width - 2 * _EDGE, top - 14 * mm, 9.5)
    for slot in range(hero.focus):
        face.box(_EDGE + slot % 5 * (BOX + 0.7 * mm), top + slot // 5 * (BOX + 0.6 * mm), "Focus")


def _reminder(rules: Rules, face: _Face) -> None:
    face.title("How to play", "", "hero")
    costs = rules.failure
    pairs = [
        (
            "Attack",
            "roll a weapon or spell. A die or a sum covers a stat that it reaches. A "
            "monster with every stat covered is dead. Focus other dice, or put them back.",
        ),
        ("Melee", "each cover costs Damage equal to its excess, up to the stat."),
        ("Ranged", "dice that do not match their stat are lost with the room."),
        ("Spells", "the dice used are lost."),
        (
            "Failure",
            f"{costs.per_attack} Damage for each open A, and 1 for every "
            f"{costs.defenses_per_damage} open Ds. "
            "Each Damage costs a die. Attack with an empty Pool, and you lose.",
        ),
        ("Retreat", f"{costs.retreat} Damage a monster. Dice on the living are lost."),
        *(
            (name, ", ".join(map(str, mode.rooms)) + (" + boss" if mode.boss else ""))
            for name, mode in rules.modes.items()
        ),
    ]
    markup = _lines(pairs[:6]).replace("<br/>", "<br/><br/>") + "<br/><br/>Cards in each room:<br/>"
    face.text(markup + _lines(pairs[6:]), _EDGE, 12 * mm, face.width - 2 * _EDGE, 112 * mm, 9.5)


def _monsters(name: str, card: Card, ink: str, face: _Face) -> None:
    rank = "Boss · " if ink == "boss" else ""
    face.title(name, f"{rank}Treasure {card.treasure}", ink)
    monsters = [each for each in card.monsters for _ in range(each.count)]
    step, left = BOX + 0.6 * mm, face.width - _EDGE - 3 * (BOX + mm) + mm
    for row, each in enumerate(monsters):
        top = 11 * mm + row * step
        face.text(f"<b>{escape(each.name)}</b>", _EDGE, top + 6 * mm, left - 5 * mm, 10 * mm, 11)
        for column, stat in enumerate(STATS):
            if stat in each.stats:
                face.box(left + column * (BOX + mm), top, stat, str(each.stats[stat]))
    if card.trap:
        face.box(left + 2 * (BOX + mm), 11 * mm, "exactly", str(card.trap))
    top = 13 * mm + max(1, len(monsters)) * step
    special = f"<i>{escape(wording.special_of(card))}</i>"
    face.text(special, _EDGE, top, face.width - 2 * _EDGE, face.height - top - 2 * mm, 11)


def _treasure(rules: Rules, name: str, treasure: Treasure, face: _Face) -> None:
    face.title(name, "", "treasure")
    texts: dict[str, list[str]] = {}
    for hero in rules.classes:
        texts.setdefault(wording.effect_text(treasure.effect(hero)), []).append(capitalized(hero))
    markup = _lines([(listed(heroes), text) for text, heroes in texts.items()])
    markup = markup.replace("<br/>", "<br/><br/>") if len(texts) > 1 else escape(next(iter(texts)))
    face.text(markup, _EDGE, 12 * mm, face.width - 2 * _EDGE, face.height - 15 * mm, 10.5)


def printed(rules: Rules, paper: str, warnings: list[str]) -> bytes:
    size, out, lacking = LETTER if paper == "letter" else A4, io.BytesIO(), set[str]()
    canvas = Canvas(out, size, invariant=True)
    canvas.setTitle("Dungeon crawler cards")
    large: list[Callable[[_Face], None]] = [
        partial(_hero, rules, *each) for each in rules.classes.items()
    ]
    large.append(partial(_reminder, rules))
    for cards, ink in (rules.cards, "monster"), (rules.bosses, "boss"):
        large += [partial(_monsters, name, card, ink) for name, card in cards.items()]
    small: list[Callable[[_Face], None]] = [
        partial(_treasure, rules, n, t) for n, t in rules.treasures.items() for _ in range(t.count)
    ]
    for drawings, across, down in (large, 2, 2), (small, 3, 4):
        width, height = _SHEET[0] / across, _SHEET[1] / down
        for at, draw in enumerate(drawings):
            row, column = divmod(at % (across * down), across)
            canvas.saveState()
            canvas.translate(
                (size[0] - _SHEET[0]) / 2 + column * width,
                (size[1] + _SHEET[1]) / 2 - (row + 1) * height,
            )
            canvas.setLineWidth(0.5)
            draw(_Face(canvas, width, height, lacking))
            canvas.rect(0, 0, width, height)
            canvas.restoreState()
            if (at + 1) % (across * down) == 0 or at + 1 == len(drawings):
                canvas.showPage()
    canvas.save()
    if lacking:
        warnings.append(f"The PDF's font lacks {listed(sorted(lacking))}, which print as boxes.")
    return out.getvalue()
