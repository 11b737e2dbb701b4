import csv
import io
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper import KeeperError
from keeper.engine.tables import span_text
from keeper.formats.importers.tables import Reader


def read(content, ending=".txt", warnings=None):
    content = content.encode() if isinstance(content, str) else content
    warnings = [] if warnings is None else warnings
    reader = Reader(warnings)
    reader.add(content, Path(f"file{ending}"), warnings)
    return reader.tables()


def brief(tables):
    return " / ".join(
        f"{table.name} {table.dice}: "
        + "; ".join(f"{','.join(map(span_text, r.spans))}={'+'.join(r.cells)}" for r in table.rows)
        for table in tables
    )


@pytest.mark.parametrize(
    ("dice", "written", "meant"),
    [
        *(("d6", f"1{dash}3", "1-3") for dash in ("-", "–", "—", "−", " - ", "--", " to ", "..")),
        ("d100", "96-00", "96-100"),
        ("d%", "00", "100"),
        ("d100", "00-09", "100,1-9"),
        ("d10", "9-0", "9-10"),
        ("d20", "16+", "16+"),
        ("d20", "16 or more", "16+"),
        ("d20", ">15", "16+"),
        ("2d6", "6-", "6 or less"),
        ("2d6", "≤3", "3 or less"),
        ("d6", "1, 3 or 5", "1,3,5"),
        ("d6-3", "-2--1", "-2 to -1"),
        ("d6-3", "−2 to 0", "-2 to 0"),
        ("d6-1", "0", "0"),
        ("d66", "11-26", "11-26"),
        ("dice: 1d6;1d6", "1-2;5-6", "15-16,25-26"),
        ("d6", "2.", "2"),
        ("d6", "2.0", "2"),
    ],
)
def test_ranges(dice, written, meant):
    (table,) = read(f"{dice}\tResult\n{written}\tx", ".tsv")
    assert ",".join(map(span_text, table.rows[0].spans)) == meant


@pytest.mark.parametrize(
    ("ending", "text", "meant"),
    [
        (".csv", "1-2|a, b\n3|c", "file d3: 1-2=a, b; 3=c"),
        (".csv", "sep=;\nRoll;x\n2-6;a\n7-12;b", "file 2d6: 2-6=a; 7-12=b"),
        (".csv", "11-36,a\n41-66,b", "file d66: 11-36=a; 41-66=b"),
        (".csv", "Result,d2\na,1\nb,2", "file d2: 1=a; 2=b"),
        (".csv", "Low,High,Result\n1,3,a\n4,4,b", "file d4: 1-3=a; 4=b"),
        (".csv", "Item,Weight\na,3\nb,1", "file d4: 1-3=a; 4=b"),
        (".csv", "Result\na\nb", "file d2: 1=a; 2=b"),
        (".csv", "d4,x,d4,x\n1,a,3,c\n2,b,4,d", "file d4: 1=a; 2=b; 3=c; 4=d"),
        (".csv", "A,\nd2,x\n1-2,a\n,\nB,\nd2,x\n1-2,b", "A d2: 1-2=a / B d2: 1-2=b"),
        (".txt", "d2;x\n1;a\n2;b", "file d2: 1=a; 2=b"),
        (".txt", "Doors\nd2 Door\n1. a long\nline\n2) b", "Doors d2: 1=a long line; 2=b"),
        (".txt", "1\na\n2\nb", "file d2: 1=a; 2=b"),
        (".txt", "1 a 3 c\n2 b 4 d", "file d4: 1=a; 2=b; 3=c; 4=d"),
        (".txt", "1 - a\n2 - 3 orcs\n3 - c", "file d3: 1=a; 2=3 orcs; 3=c"),
        (".txt", "1 2d6 rats\n2 4 bats", "file d2: 1=2d6 rats; 2=4 bats"),
        (".txt", "Moves (2d6)\n10+ a\n7-9 b\n6- c", "Moves 2d6: 10+=a; 7-9=b; 6 or less=c"),
        (".txt", "A\n1 a\n2 b\n\nB\n1 c\n2 d", "A d2: 1=a; 2=b / B d2: 1=c; 2=d"),
        (".txt", "Finds:\nrope\n3 candles\nmap", "Finds d3: 1=rope; 2=3 candles; 3=map"),
        (".txt", "```\n1 a\n2 b\n```", "file d2: 1=a; 2=b"),
        (".txt", "1 a 2 b, 3 c", "file d3: 1=a; 2=b; 3=c"),
        (".txt", "rope\nlamp\nmap\n10 a\n3 b", "file d5: 1=rope; 2=lamp; 3=map; 4=10 a; 5=3 b"),
        (".txt", "1. a\n2. b and\n10 gold\n3. c", "file d3: 1=a; 2=b and 10 gold; 3=c"),
        (".md", "## Names\n- a\n## Items\n- b", "Names d1: 1=a / Items d1: 1=b"),
        (".md", "- 1 key\n- 2 maps", "file d2: 1=1 key; 2=2 maps"),
        (".md", "- 1-3: a\n- 4: b", "file d4: 1-3=a; 4=b"),
        (".md", "1. a\n1. b", "file d2: 1=a; 2=b"),
        (".md", "1. a\n2-3. b\n4. c", "file d4: 1=a; 2-3=b; 4=c"),
        (".md", "## 2d2 Moods\n- a\n- b\n- c", "Moods 2d2: 2=a; 3=b; 4=c"),
        (".md", "# A\n\n1-3 a\n4 b", "A d4: 1-3=a; 4=b"),
        (".md", "**B**\n\n|d2|x|\n|-|-|\n|**1-2**|*a* \\| [b](c)|\n^id", "B d2: 1-2=a | b"),
        (".md", "---\na: b\n---\n|dice: 1d2|x|\n|-|-|\n|1-2|`dice: 2d4`|", "file d2: 1-2=[2d4]"),
        (".md", "> |x|\n> |-|\n> |[[A#B\\|c]] [d6*2] [d4*3]|", "file d1: 1=[[B]] [d6*2] [d4*3]"),
    ],
)
def test_layouts(ending, text, meant):
    assert brief(read(text, ending)) == meant


@pytest.mark.parametrize(
    ("ending", "text", "cause"),
    [
        (".csv", "d6,x\n1-3,a\n4/6/2025,b", "line 3.*date"),
        (".csv", "d6,x\n45660,a", "line 2.*date"),
        (".csv", "3-Jan,a\n6-Apr,b", "line 1.*date"),
        (".csv", "d6,x\n1,a\n2,b, c", "line 3.*beyond the last column"),
        (".csv", 'd6,x\n1,"a\n2,b', "line 2.*quote"),
        (".csv", "d6,x\n1,a\ntwo,b", "line 3.*not a number"),
        (".csv", "d6,x\n1,a\n,b\n3,c", "line 3"),
        (".csv", "d6,x\n1,a\n2,\n3,c", "line 3.*no result"),
        (".csv", "d6\n1-3\n4-6", "line 2.*no result"),
        (".csv", "d6,x\n5-2,a", "line 2.*backward"),
        (".csv", "1-3,a\n4+,b", "roll="),
        (".csv", "5-7,a\n8-9,b", "roll="),
        (".txt", "1 a\n2 b and\n20 gold\n3 c", "line 4.*out of order"),
        (".md", "|d2|x|\n|-|-|\n|1|a|b|", "line 3.*more cells"),
        (".md", "# Title\n\nOnly prose.", "no table"),
        (".json", '{"results": [{"text": "a"}]}', "result 1"),
        (".pdf", "%PDF-1.7", "PDF"),
    ],
)
def test_what_is_ambiguous_is_refused(ending, text, cause):
    with pytest.raises(KeeperError, match=cause):
        read(text, ending)


def test_overlaps_and_leftovers_are_reported():
    read("d6,x\n1-4,a\n4-6,b\nFrom my notes,", ".csv", warnings := [])
    assert ["left out" in warnings[0], "overlap at 4" in warnings[1]] == [True, True]


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman"]
)
def test_encodings(encoding):
    content = "d4,x\r\n1–3,Señora’s café\r\n4,b\r\n".encode(encoding)
    assert brief(read(content, ".csv")) == "file d4: 1-3=Señora’s café; 4=b"


_RESULTS = st.from_regex(r"[A-Zé][a-zé']{1,5}([,;]? [a-zé]{2,5}){0,2}", fullmatch=True)


@given(
    st.lists(st.tuples(st.integers(1, 9), _RESULTS), min_size=2, max_size=8),
    st.sampled_from(["-", "–", " to "]),
    st.sampled_from([",", ";", "\t", "markdown", "pasted"]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_a_table_reads_back_however_it_is_written(entries, dash, style, newline):
    ends = list(accumulate(width for width, _ in entries))
    spans = [(end - width + 1, end) for (width, _), end in zip(entries, ends, strict=True)]
    results = [result for _, result in entries]
    numbers = [str(low) if low == high else f"{low}{dash}{high}" for low, high in spans]
    rows = [(f"d{ends[-1]}", "Result"), *zip(numbers, results, strict=True)]
    if style == "markdown":
        rows.insert(1, ("---", "---"))
        ending, text = ".md", "# Finds\n\n" + "\n".join(f"| {a} | {b} |" for a, b in rows)
    elif style == "pasted":
        ending, text = ".txt", "Finds\n\n" + "\n".join(f"{a}  {b}" for a, b in rows)
    else:
        csv.writer(out := io.StringIO(), delimiter=style, lineterminator="\n").writerows(rows)
        ending, text = ".csv", "Finds\n\n" + out.getvalue()
    (table,) = read(text.replace("\n", newline), ending, warnings := [])
    assert (table.name, table.dice, warnings) == ("Finds", f"d{ends[-1]}", [])
    assert [(*row.spans, *row.cells) for row in table.rows] == list(
        zip(spans, results, strict=True)
    )


_PIECES = [
    "\n",
    "\n",
    "|",
    "-",
    ",",
    ";",
    "\t",
    '"',
    " ",
    "# ",
    "1",
    "2",
    "00",
    "d6",
    "d66",
    "a",
    ". ",
]


@given(st.lists(st.sampled_from(_PIECES), max_size=30), st.sampled_from([".txt", ".md", ".csv"]))
def test_any_text_gives_tables_or_a_refusal(pieces, ending):
    with suppress(KeeperError):
        assert all(table.rows for table in read("".join(pieces), ending))
