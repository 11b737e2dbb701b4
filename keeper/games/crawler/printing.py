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

from keeper.engine.english import capitalized, listed
from keeper.games.crawler import wording
from keeper.games.crawler.rules.schema import KINDS, STATS, Card, Class, Mode, Rules, Treasure

BOX = 17 * mm
_SHEET = (192 * mm, 260 * mm)
_EDGE = 4 * mm
_MOST_ROWS = 6
_BACKS = {"hero": "Character", "monster": "Monster", "boss": "Boss", "treasure": "Treasure"}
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

    def box(self, x: float, y: float, label: str, value: str = "", dice: int = 1) -> None:
        canvas, bottom, width = self.canvas, self.height - y - BOX, dice * BOX
        canvas.roundRect(x, bottom, width, BOX, 1.5 * mm)
        canvas.setFont("Helvetica", 7)
        canvas.drawCentredString(x + width / 2, bottom + BOX - 4 * mm, label)
        canvas.setFont("Helvetica-Bold", 22)
        canvas.drawCentredString(x + width / 2, bottom + 3.5 * mm, value)

    def back(self, ink: str) -> None:
        """With a wide margin and no cutting line, since the two sides never quite line up."""
        canvas, margin = self.canvas, 7 * mm
        canvas.setStrokeColor(HexColor(_INKS[ink]))
        canvas.setFillColor(HexColor(_INKS[ink]))
        canvas.setLineWidth(3)
        canvas.roundRect(margin, margin, self.width - 2 * margin, self.height - 2 * margin, 4 * mm)
        canvas.setFont("Helvetica-Bold", self.width / 8)
        canvas.drawCentredString(self.width / 2, self.height / 2 - self.width / 24, _BACKS[ink])


Drawing = tuple[str, Callable[[_Face], None]]
"""The ink of a card's deck, and what draws its front."""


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
    if kit := rules.house.kit.get(name):
        pairs.append(("Starts with", listed(kit)))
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
        *wording.house_rules(rules),
    ]
    modes = [(name, _rooms(mode)) for name, mode in rules.modes.items()]
    markup = _lines(pairs).replace("<br/>", "<br/><br/>") + "<br/><br/>Cards in each room:<br/>"
    face.text(markup + _lines(modes), _EDGE, 12 * mm, face.width - 2 * _EDGE, 114 * mm, 9.5)


def _rooms(mode: Mode) -> str:
    text = ", ".join(map(str, mode.rooms)) + (" + boss" if mode.boss else "")
    return f"{text} ({more})" if (more := wording.boss_text(mode)) else text


def dice_for(value: int) -> int:
    """How many dice the box of a stat holds."""
    return 1 if value <= 6 else 3 if value <= 9 else 4


def _monsters(name: str, card: Card, ink: str, face: _Face) -> None:
    rank = "Boss · " if ink == "boss" else ""
    face.title(name, f"{rank}Treasure {card.treasure}", ink)
    monsters = [each for each in card.monsters for _ in range(each.count)]
    step, right = BOX + 0.6 * mm, face.width - _EDGE
    left, row = right - 3 * (BOX + mm) + mm, 0
    for at, each in enumerate(monsters):
        top, widest = 11 * mm + row * step, dice_for(max(each.stats.values()))
        # A stat that takes several dice has a row to itself, while the card has rows to spare.
        stacked = widest > 1 and row + len(each.stats) + len(monsters[at + 1 :]) <= _MOST_ROWS
        start = right - widest * BOX if stacked else left
        label = f"<b>{escape(each.name)}</b>"
        face.text(label, _EDGE, top + 6 * mm, start - _EDGE - mm, 10 * mm, 11)
        for place, (stat, value) in enumerate(each.stats.items()):
            if stacked:
                face.box(start, top + place * step, stat, str(value), dice_for(value))
            else:
                face.box(left + STATS.index(stat) * (BOX + mm), top, stat, str(value))
        row += len(each.stats) if stacked else 1
    if card.trap:
        face.box(left + 2 * (BOX + mm), 11 * mm, "exactly", str(card.trap))
    top = 13 * mm + max(1, row) * step
    special = f"<i>{escape(wording.special_of(card))}</i>"
    face.text(special, _EDGE, top, face.width - 2 * _EDGE, face.height - top - 2 * mm, 11)


def _treasure(rules: Rules, name: str, treasure: Treasure, face: _Face) -> None:
    face.title(name, "", "treasure")
    texts: dict[str, list[str]] = {}
    for hero in rules.classes:
        texts.setdefault(wording.effect_text(treasure.effect(hero), rules), []).append(
            capitalized(hero)
        )
    markup = _lines([(listed(heroes), text) for text, heroes in texts.items()])
    markup = markup.replace("<br/>", "<br/><br/>") if len(texts) > 1 else escape(next(iter(texts)))
    face.text(markup, _EDGE, 12 * mm, face.width - 2 * _EDGE, face.height - 15 * mm, 10.5)


def _sheet(
    canvas: Canvas,
    size: tuple[float, float],
    cards: Sequence[Drawing],
    grid: tuple[int, int],
    lacking: set[str],
) -> None:
    """A page of fronts, then one of their backs, with its columns the other way round."""
    across, down = grid
    width, height = _SHEET[0] / across, _SHEET[1] / down
    face = _Face(canvas, width, height, lacking)
    for is_back in False, True:
        for at, (ink, draw) in enumerate(cards):
            row, column = divmod(at, across)
            canvas.saveState()
            canvas.translate(
                (size[0] - _SHEET[0]) / 2 + (across - 1 - column if is_back else column) * width,
                (size[1] + _SHEET[1]) / 2 - (row + 1) * height,
            )
            if is_back:
                face.back(ink)
            else:
                canvas.setLineWidth(0.5)
                draw(face)
                canvas.rect(0, 0, width, height)
            canvas.restoreState()
        canvas.showPage()


def printed(rules: Rules, paper: str, warnings: list[str]) -> bytes:
    size, out, lacking = LETTER if paper == "letter" else A4, io.BytesIO(), set[str]()
    canvas = Canvas(out, size, invariant=True)
    canvas.setTitle("Dungeon crawler cards")
    large: list[Drawing] = [
        ("hero", partial(_hero, rules, *each)) for each in rules.classes.items()
    ]
    large.append(("hero", partial(_reminder, rules)))
    for cards, ink in (rules.cards, "monster"), (rules.bosses, "boss"):
        large += [(ink, partial(_monsters, name, card, ink)) for name, card in cards.items()]
    small: list[Drawing] = []
    for name, treasure in rules.treasures.items():
        in_kits = (kit.count(name) for kit in rules.house.kit.values())
        copies = max([treasure.count, *in_kits])
        small += [("treasure", partial(_treasure, rules, name, treasure))] * copies
    for drawings, across, down in (large, 2, 2), (small, 3, 4):
        for start in range(0, len(drawings), across * down):
            _sheet(canvas, size, drawings[start : start + across * down], (across, down), lacking)
    canvas.save()
    if lacking:
        warnings.append(f"The PDF's font lacks {listed(sorted(lacking))}, which print as boxes.")
    return out.getvalue()
