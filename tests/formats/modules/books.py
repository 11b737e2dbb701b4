"""Modules for the tests and the benchmark: typeset in two columns, or as a generator's JSON."""

import io
import random

from reportlab.lib.pagesizes import letter
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    PageBreak,
    PageTemplate,
    Paragraph,
)

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=11, leading=13, spaceAfter=6)
HEADING = ParagraphStyle("heading", BODY, fontName="Helvetica-Bold", fontSize=15, leading=19)
BOXED = ParagraphStyle("boxed", BODY, borderWidth=1, borderColor="black", borderPadding=3)
TITLE = "The Hundred Cellars"

ROOMS = ("WINE CELLAR", "COAL HOLE", "ICE ROOM", "APPLE STORE", "LAMP ROOM", "BOOT HALL")
THINGS = ("crates", "barrels", "baskets", "ladders", "benches", "buckets", "trestles", "churns")
FOES = ("goblin", "kobold", "zombie", "giant rat", "bandit")


class Map(Flowable):
    def wrap(self, *_):
        return 200, 300

    def draw(self):
        for at in range(80):
            self.canv.rect(at % 8 * 25, at // 8 * 25, 22, 22)
        for at in range(1, 9):
            self.canv.drawString(at * 23, at * 29, str(at))


def room(number, rng):
    """Give a room's paragraphs, and the foes that are in it."""
    first, second, third = rng.sample(THINGS, 3)
    count, name = rng.randint(2, 9), rng.choice(FOES)
    prose = (
        f"<b>{number}. {rng.choice(ROOMS)}:</b> Rows of {first} stand along the north wall, "
        f"{rng.randint(3, 400)} feet from end to end, and the {second} by the door have been "
        f"mended with string. Water drips on the {third} from {rng.randint(2, 900)} cracks. "
        f"If the party makes a noise, there is a {rng.randint(1, 99)}% chance of a visitor. "
        f"Hidden behind the {second} is a marmalade jar with {number * 10} gp."
    )
    figures = (
        f"<b>{count} {name.title()}s:</b> AC {rng.randint(11, 16)}, HD 1, #At 1 club, Dam 1d6, "
        f"Mv 30', Sv F1, ML 8, XP {rng.randint(10, 99)} ea."
    )
    return [Paragraph(prose, BODY), Paragraph(figures, BODY)], (count, name)


def cellars(rooms, a_site=20):
    """Give a long book, and the foes of each of its rooms."""
    rng = random.Random(1)
    story, foes = [Paragraph(TITLE, HEADING), PageBreak()], []
    for at in range(rooms):
        if at % a_site == 0:
            story.append(Paragraph(f"Level {at // a_site + 1}: Cellars", HEADING))
        paragraphs, present = room(at % a_site + 1, rng)
        story += paragraphs
        foes.append(present)
    return typeset([*story, PageBreak(), Map()]), foes


def typeset(story, **options):
    def margins(canvas, document):
        if document.page > 1:
            canvas.setFont("Helvetica", 9)
            canvas.drawString(50, 760, TITLE)
            canvas.drawString(300, 30, str(document.page - 1))

    columns = [Frame(left, 50, 250, 690) for left in (50, 312)]
    template = PageTemplate(frames=columns, onPage=margins)
    saved = io.BytesIO()
    BaseDocTemplate(saved, pagesize=letter, pageTemplates=[template], **options).build(story)
    return saved.getvalue()


def watabou():
    """A hall by the entrance, a bare room to its east, and a shrine behind a secret door."""
    rects = [(1, -1, 3, 3), (7, -1, 3, 3), (1, 3, 3, 3), (5, 0, 1, 1)]
    doors = [(0, 0, 3), (4, 0, 1), (6, 0, 1), (2, 2, 6), (10, 0, 8)]
    rects += [(x, y, 1, 1) for x, y, _ in doors]
    return {
        "title": "Vault of the Tin Duke",
        "story": "Nobody has polished him for years.",
        "rects": [dict(zip("xywh", rect, strict=True)) for rect in rects],
        "doors": [{"x": x, "y": y, "dir": {"x": 1, "y": 0}, "type": kind} for x, y, kind in doors],
        "notes": [
            {"text": "A heap of dented pans hides a ruby.", "ref": "2", "pos": {"x": 2.5, "y": 4}},
            {"text": "A hatstand with one hat.", "ref": "1", "pos": {"x": 2.5, "y": 0.5}},
        ],
    }


def donjon():
    """Three rooms in a row. The last is behind a secret door, and the way in is at the second."""
    bits = {"room": 2, "corridor": 4, "room_id": 65472, "arch": 65536, "secret": 1048576}
    marks = {"1": 66, "2": 130, "3": 194, ".": 4, "A": 65540, "S": 1048580, " ": 0}
    picture = ["            ", " 11A.A22S33 ", " 11   22 33 ", "      A     ", "      .     "]
    trap = "Dart Trap: DC 10 to find;\n  DC 11 save or take 1d10 damage"
    contents = [
        {"room_features": "A tin bath lies on its side"},
        {"monster": ["2 x Goblin (cr 1/4, mm 166); easy, 100 xp", "--", "Treasure: 9 sp; 11 sp"]},
        {"trap": [trap], "hidden_treasure": ["Iron Chest (60 hp)", "--", "40 gp, onyx (50 gp)"]},
    ]
    rooms = [
        {"id": at, "contents": {"detail": detail, "summary": "Spoiler"}, "doors": {}}
        for at, detail in enumerate(contents, 1)
    ]
    return {
        "cell_bit": bits,
        "cells": [[marks[mark] for mark in row] for row in [*picture, " " * 12]],
        "egress": [{"row": 3, "col": 5}],
        "rooms": [None, *rooms],
        "settings": {"name": "The Damp Halls", "n_rows": 4},
        "wandering_monsters": {
            "2": "3 x Kobold (cr 1/8, mm 195); easy, 75 xp, lost",
            "1": "Ogre (cr 2, mm 237); deadly, 450 xp, humming",
        },
    }
