"""PDFs, generators' JSON, folders and pictures, and the files that are refused."""

import base64
import io
import json
import random
import subprocess
import sys

import pypdf
import pytest
from PIL import Image
from reportlab.platypus import Image as Picture
from reportlab.platypus import PageBreak, Paragraph

from keeper.engine.errors import KeeperError
from keeper.formats.modules import pages, pictures, reading
from keeper.formats.modules.reading import read_module
from tests.benchmarks import scoring
from tests.formats.modules import books
from tests.formats.modules.support import (
    MONSTERS,
    SAMPLES,
    areas,
    on_arriving,
    read,
    sample,
    summary,
    ways,
    whole_text,
)

ROOMS = "## 1. Hall\nBare boards creak.\n## 2. Yard\nWeeds grow tall.\n"


def image(kind="PNG", size=(40, 30)):
    Image.new("RGB", size, "white").save(saved := io.BytesIO(), kind)
    return saved.getvalue()


@pytest.fixture(scope="module")
def cellars():
    return books.cellars(40)


def test_a_pdf_in_two_columns(tmp_path, cellars):
    content, foes = cellars
    module = read(tmp_path, content, "book.pdf")
    found = areas(module)
    assert module.name == books.TITLE
    assert list(found) == [f"{site} {key}" for site in (1, 2) for key in range(1, 21)]
    assert [(area.foes[0].count, area.foes[0].name) for area in found.values()] == foes
    for area in found.values():
        assert summary(area).endswith(f"; $? {int(area.key) * 10} gp")
        assert area.seen()[0].startswith("Rows of") and area.seen()[0].endswith(" cracks.")
        assert "marmalade" not in on_arriving(area)
    assert whole_text(module).count(books.TITLE) == 1
    assert found["1 1"].page == 2 < found["2 20"].page
    (drawn,) = module.maps
    shown, kind = pictures.as_image(drawn)
    assert (drawn.media_type, kind) == ("application/pdf", "image/png")
    assert Image.open(io.BytesIO(shown)).height == 2400


def test_boxed_and_italic_text_in_a_pdf_is_what_is_seen(tmp_path):
    seen = "If this was ever a hall, it is now a pond, and something in it has begun to swim."
    after = Paragraph("The water is three feet deep at the far end. " * 5, books.BODY)
    story = [
        *(Paragraph("1. Hall", books.HEADING), Paragraph(seen, books.BOXED), after),
        *(Paragraph("2. Yard", books.HEADING), Paragraph(f"<i>{seen}</i>", books.BODY), after),
    ]
    found = areas(read(tmp_path, books.typeset(story), "book.pdf"))
    assert [(area.title, *area.seen()) for area in found.values()] == [
        ("Hall", seen),
        ("Yard", seen),
    ]


def test_a_map_that_shares_its_page_with_the_key_is_kept_without_the_key(tmp_path):
    rooms = [each for key in range(1, 5) for each in books.room(key, random.Random(key))[0]]
    module = read(tmp_path, books.typeset([*rooms, books.Map()]), "book.pdf")
    (page,) = pypdf.PdfReader(io.BytesIO(base64.b64decode(module.maps[0].content))).pages
    assert (len(areas(module)), page.extract_text().split()) == (4, list("12345678"))


def test_watabou(tmp_path):
    module = read(tmp_path, json.dumps(books.watabou()), "vault.json")
    hall, shrine, bare = areas(module).values()
    assert (module.name, hall.floor, bare.key) == ("Vault of the Tin Duke", [(1, -1, 3, 3)], "3")
    assert {way.to: (way.way, way.secret, way.floor) for way in hall.exits} == {
        "": ("west", False, [(0, 0, 1, 1)]),
        "3": ("east", False, [(4, 0, 3, 1)]),
        "2": ("south", True, [(2, 2, 1, 1)]),
    }
    assert {way.way for way in bare.exits} == {"west", "stairs down"}
    assert shrine.seen() == ["A heap of dented pans."]


def test_donjon(tmp_path):
    module = read(tmp_path, json.dumps(books.donjon()), "halls.json")
    assert {key: (summary(area), ways(module, area)) for key, area in areas(module).items()} == {
        "1 2": ("2 goblin; $ 20 sp", ", 1, 3?"),
        "1 1": ("", "2"),
        "1 3": ("$? 40 gp, onyx 50; trap 1d10", "2?"),
    }
    assert [area.floor for area in module.sites[0].areas[:2]] == [[(6, 1, 2, 2)], [(1, 1, 2, 2)]]
    assert [row.foes[0].name for row in module.tables[0].rows] == ["ogre", "kobold"]
    assert "Spoiler" not in whole_text(module)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_as_windows_saves_it(tmp_path, encoding):
    text = (SAMPLES / "classic.txt").read_text(encoding="utf-8").replace("\n", " \r\n")
    assert read(tmp_path, text.encode(encoding)) == sample("classic.txt")


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_control_characters_never_survive(tmp_path, name):
    text = ROOMS.replace("Bare", "Ba\x1b\x07\0\u202ere").replace("Hall", "H&#27;all\x9b")
    hall = areas(read(tmp_path, text + "## 3. Well\n" + "Quite dry. " * 9, name))["1 1"]
    assert hall.seen() == ["Bare boards creak."] and hall.title.isprintable()


def test_only_maps_in_the_files_own_folder_are_taken(tmp_path):
    (folder := tmp_path / "module").mkdir()
    for path in (tmp_path / "map.png", folder / "cover.png"):
        path.write_bytes(image())
    (folder / "level 1.jpg").write_bytes(image("JPEG"))
    (folder / "map.svg").write_text("<svg/>")
    links = ["../map.png", (tmp_path / "map.png").as_posix(), "map.svg", "missing-map.png"]
    text = (
        ROOMS
        + "![Cover](cover.png) ![Map](level%201.jpg) "
        + " ".join(f"![Map](<{to}>)" for to in links)
    )
    assert [each.media_type for each in read(folder, text, "a.md").maps] == ["image/jpeg"]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_picture_is_kept_as_it_is(tmp_path, kind):
    (path := tmp_path / "map.dat").write_bytes(image(kind))
    assert pictures.as_image(pictures.picture_from(path)) == (image(kind), f"image/{kind.lower()}")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a PNG, JPEG, WebP or GIF"),
        (image("BMP"), "not a PNG"),
        (image(size=(300, 300))[:150], "cut short"),
        (image(size=(400, 400)), "over the limit"),
    ],
    ids=["svg", "bmp", "cut", "large"],
)
def test_pictures_that_are_refused(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(pictures, "MOST_PIXELS", 100_000)
    (path := tmp_path / "map.png").write_bytes(content)
    with pytest.raises(KeeperError, match=cause):
        pictures.picture_from(path)


def test_pdfs_that_are_refused(tmp_path, monkeypatch, cellars):
    scan = [Picture(io.BytesIO(image()), 200, 300), PageBreak()] * 4
    locked = books.typeset([Paragraph("1. Hall", books.BODY)], encrypt="a word")
    for content, cause in [
        (books.typeset(scan), "is a scan"),
        (locked, "locked with a password"),
        (cellars[0][: len(cellars[0]) * 9 // 10], "cut short"),
        (b"<html>Please sign in</html>", "not a PDF"),
    ]:
        with pytest.raises(KeeperError, match=f"Cannot open book.pdf: .*{cause}"):
            read(tmp_path, content, "book.pdf")
    monkeypatch.setattr(pages, "MOST_PAGES", 3)
    with pytest.raises(KeeperError, match="limit of 3 pages"):
        read(tmp_path, cellars[0], "book.pdf")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "empty"),
        ("a.txt", "Dear Ann,\nThe weather is fine.\n1. Eggs\n2. Milk\n3. Tea", "no keyed areas"),
        ("a.md", "# Tool\n## Install\nRun it.\n## Usage\nRun it.\n## Help\nAsk.", "no keyed areas"),
        ("a.html", "<html><body></body></html>", "no keyed areas"),
        ("a.docx", b"PK\x03\x04....", "Office file"),
        ("a.png", image(), "a picture, with no text"),
        ("a.bin", bytes(range(256)) * 9, "not a text file. If it is, save it as UTF-8"),
        ("a.json", '{"rects": [', "JSON is broken"),
        ("a.json", '{"name": "x"}', "not from Watabou"),
        ("a.json", '{"rects": [{"x": 1}]}', "missing or damaged"),
        ("a.json", '{"rects": [{"x": 0, "y": 0, "w": 99999, "h": 99999}]}', "over the limit"),
        ("a.txt", "x" * (reading.LARGEST_TEXT + 1), "limit of 5 MB"),
    ],
    ids=lambda value: value[:12],
)
def test_other_files_that_are_refused(tmp_path, name, content, cause):
    with pytest.raises(KeeperError, match=cause):
        read(tmp_path, content, name)


def test_a_folder_with_no_notes_and_a_missing_file(tmp_path):
    with pytest.raises(KeeperError, match="no Markdown notes"):
        read_module(tmp_path, MONSTERS)
    with pytest.raises(KeeperError, match="Cannot read"):
        read_module(tmp_path / "gone.pdf", MONSTERS)


def test_a_readers_library_is_imported_only_when_it_is_needed():
    code = "import sys, keeper.formats.modules.reading; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pypdfium2", "bs4", "PIL"} & set(loaded)


def test_the_score_counts_each_kind_of_miss(tmp_path, capsys):
    (labels := tmp_path / "labels.tsv").write_text(
        "site\tkey\tfoes\ttreasure\n"
        "A. Salt Works\t1\t5 kobold guards\tyes\n"
        "A. Salt Works\t2\t1 troll\tyes\n"
        "A. Salt Works\t4\t2 wolf\tyes\n"
        "A. Salt Works\tCloset\t\tno\n"
        "A. Salt Works\t99\t\tno\n"
    )
    scoring.main([str(SAMPLES / "classic.txt"), str(labels)])
    rows = [line.split(" | ")[1] for line in capsys.readouterr().out.splitlines()[2:8]]
    assert rows == ["4 of 5", "4 of 5", "2 of 3", "2 of 3", "1 of 2", "3 of 4"]
