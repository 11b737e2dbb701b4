"""Files that once took minutes or gigabytes. The process is given too little time for that."""

import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.support import json_lines, shell

TABLE = "\n\n# Omen\n\n1. A crow\n2. A fox\n"


def styled_to_the_edge(path):
    book = Workbook()
    book.active["A1"] = "ROWS"
    book.save("plain.xlsx")
    row = (
        '<row r="{0}"><c r="A{0}"><v>{0}</v></c><c r="B{0}"><v>7</v></c><c r="XFD{0}" s="0"/></row>'
    )
    rows = "".join(row.format(number) for number in range(1, 10_001))
    with zipfile.ZipFile("plain.xlsx") as plain, zipfile.ZipFile(path, "w") as wide:
        for name in plain.namelist():
            text = plain.read(name).decode()
            if name.endswith("sheet1.xml"):
                text = text[: text.index("<row")] + rows + text[text.index("</sheetData>") :]
            wide.writestr(name, text)


def test_each_is_read_within_a_limit_on_processor_time(empty):
    resource = pytest.importorskip("resource")
    Path("colons.md").write_text("---\na" + ":" * 200_000 + "\n" * 50_000 + TABLE)
    Path("accents.md").write_text("a" + "\u0301\u0316" * 200_000 + TABLE, encoding="utf-8")
    styled_to_the_edge("wide.xlsx")
    done = shell(
        *("--json", "-c", empty.path),
        input="import table colons.md\nimport table accents.md\nimport table wide.xlsx",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (60, 60)),
    )
    assert [reply["data"]["rows"][0]["entries"] for reply in json_lines(done)] == [2, 2, 10_000]
