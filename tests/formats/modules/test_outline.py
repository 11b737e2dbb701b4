"""Keys and sites, however they are spelled, and what only looks like them."""

import pytest

from tests.formats.modules.support import areas, read

TEXTS = (
    "Dust lies on a long table, and on the twelve chairs around it.",
    "A pump drips into a stone sink, under a shelf of cracked plates.",
    "Sacks of turnips have sprouted, and reach for the grating above.",
)
TITLES = ("Hall", "Kitchen", "Cellar")


def book(pattern, keys=(1, 2, 3)):
    rooms = zip(keys, TITLES, TEXTS, strict=True)
    return "".join(pattern.format(key=k, title=t, TITLE=t.upper(), text=x) for k, t, x in rooms)


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("{key}. {title}. {text}\n", "a.txt"),
        ("{key}) {title}: {text}\n", "a.txt"),
        ("{key}. {TITLE}: {text}\n", "a.txt"),
        ("{key}. {TITLE} {text}\n", "a.txt"),
        ("{key} {TITLE}\n{text}\n", "a.txt"),
        ("{key}.\n{title}\n{text}\n", "a.txt"),
        ("{key}\n{title}\n{text}\n", "a.txt"),
        ("Room {key}: {title}\n\n{text}\n\n", "a.txt"),
        ("AREA {key} – {title}\n{text}\n", "a.txt"),
        ("#{key} {title} - {text}\n", "a.txt"),
        ("[{key}] {title}. {text}\n", "a.txt"),
        ("## {key}: {title}\n{text}\n", "a.md"),
        ("## {key}: {title}\n{text}\n", "a.txt"),
        ("### {title} (area {key})\n{text}\n", "a.md"),
        ("**{key}. {title}** {text}\n\n", "a.md"),
        ("**{key}. {title}**\n{text}\n\n", "a.md"),
        ("- **{key} {title}:** {text}\n", "a.md"),
        ("<p><b>{key}. {title}</b><br>{text}", "a.html"),
        ("<dl><dt>{key}. {title}<dd>{text}</dl>", "a.html"),
    ],
)
def test_ways_of_setting_a_key(tmp_path, pattern, name):
    found = areas(read(tmp_path, book(pattern), name)).values()
    assert [(area.key, area.title, *area.seen()) for area in found] == list(
        zip("123", TITLES, TEXTS, strict=True)
    )


@pytest.mark.parametrize(
    "keys",
    [
        ("4a", "4b", "5"),
        ("H7", "H8", "H9"),
        ("14", "15-17", "18"),
        ("2-1", "2-2", "2-3"),
        ("1.1", "1.2", "1.3"),
        ("0101", "0304", "0712"),
        ("A", "B", "C"),
        ("1", "3", "2"),
    ],
)
def test_ways_of_spelling_a_key(tmp_path, keys):
    (site,) = read(tmp_path, book("## {key}. {title}\n{text}\n", keys), "a.md").sites
    assert tuple(area.key for area in site.areas) == keys


def test_rooms_in_the_rows_of_a_table(tmp_path):
    table = "| Room | Contents |\n|---|---|\n" + book("| {key} | {text} |\n")
    assert [area.seen() for area in areas(read(tmp_path, table, "a.md")).values()] == [
        [text] for text in TEXTS
    ]


def test_keys_that_share_a_description_do_not_share_its_treasure(tmp_path):
    text = "1. HALL: Bare.\n2, 3 and 4. CELLS: Straw covers the floor. One has 5 gp.\n5. WELL: Dry."
    found = areas(read(tmp_path, text))
    assert list(found) == ["1 1", "1 2", "1 3", "1 4", "1 5"]
    assert found["1 4"].seen() == ["Straw covers the floor."]
    assert [bool(area.treasure) for area in found.values()] == [False, True, False, False, False]


def test_an_area_with_keys_of_its_own_is_a_site_that_it_leads_into(tmp_path):
    rooms = "{key}. {TITLE}: {text}\n"
    text = f"1. FORD: The water is low.\n2. FARM: A low house.\n{book(rooms, ('F1', 'F2', 'F3'))}"
    module = read(tmp_path, text + "3. HILL: The wind is high.")
    assert list(areas(module)) == ["1 1", "1 2", "1 3", "F F1", "F F2", "F F3"]
    (way,) = areas(module)["1 2"].exits
    assert (module.sites[way.site].name, way.to) == ("Farm", "F1")


def test_lettered_sites_whose_numbers_go_on_and_whose_entrances_have_none(tmp_path):
    rooms = "{key}. {TITLE}: {text}\n"
    text = (
        f"A. GOBLIN LAIR\nThey are new here.\n{book(rooms)}B. OLD MINE\nIt is worked out.\n"
        f"ENTRANCE: Props hold up the roof.\n{book(rooms, (4, 5, 6))}NOTE: Mind the roof.\n"
    )
    module = read(tmp_path, text)
    assert list(areas(module)) == ["A 1", "A 2", "A 3", "B Entrance", "B 4", "B 5", "B 6"]
    assert [(site.name, site.name_is_safe) for site in module.sites] == [
        ("Goblin lair", False),
        ("Old mine", True),
    ]


def test_rooms_under_a_note_about_wandering_monsters_are_no_table(tmp_path):
    module = read(tmp_path, "Wandering monsters: none.\n" + book("{key}. {title}. {text}\n"))
    assert (len(areas(module)), module.tables) == (3, [])


def test_numbered_chapters_are_no_areas(tmp_path):
    chapters = "# 1. Introduction\nRead this first, please.\n# 2. Background\nIt was long ago.\n"
    text = chapters + "# 3. The House\nIt is tall.\n" + book("## {key}. {title}\n{text}\n")
    (site,) = read(tmp_path, text, "a.md").sites
    assert (site.name, tuple(area.title for area in site.areas)) == ("The House", TITLES)


def test_a_room_runs_on_past_a_running_head_even_with_no_page_breaks(tmp_path):
    filler = "The walls are hung with old coats, and a hat is on each.\n" * 12
    pages = [
        f"The Coat Mine\nand so to the door.\n{n}. CLOAKROOM: Pegs.\n{filler}Rails run east\n{n}\n"
        for n in range(1, 6)
    ]
    for joint in ("\f", ""):
        varied = [
            page.replace("east", "east" * n).replace("door", "door" * n)
            for n, page in enumerate(pages, 1)
        ]
        second = areas(read(tmp_path, joint.join(varied)))["1 2"]
        assert second.seen()[-1].endswith("Rails run easteast and so to the doordoordoor.")


def test_html_whose_paragraphs_are_never_closed(tmp_path):
    text = "".join(f"<h2>{key}. Cell</h2><p>Straw covers the floor." for key in range(1, 201))
    assert len(areas(read(tmp_path, text, "a.html"))) == 200


def test_a_part_with_no_title_is_an_area_among_its_titled_neighbors(tmp_path):
    text = book("{key}. {TITLE}: {text}\n", ("1a", "1c", 2)).replace("1c", "1b. A closet.\n1c")
    assert list(areas(read(tmp_path, text))) == ["1 1a", "1 1b", "1 1c", "1 2"]


def test_floors_are_one_site_while_their_numbers_rise_and_a_cast_is_none(tmp_path):
    pattern = "### {key}. {title}\n{text}\n"
    text = (
        f"# Book\n## Old Manor\n## First Floor\n{book(pattern)}"
        f"## Second Floor\n{book(pattern, (4, 5, 6))}"
        f"## Pre-Generated Characters\n{book(pattern)}"
    )
    (site,) = read(tmp_path, text, "a.md").sites
    assert (site.name, len(site.areas)) == ("Old Manor", 6)


def test_a_heading_that_counts_creatures_is_no_key(tmp_path):
    text = book("## {key} {title}\n{text}\n").replace(
        "## 3", "### 3 Skeletons\nAC 7 [12], HD 1, ML 12\n## 3"
    )
    found = areas(read(tmp_path, text, "a.md"))
    assert (list(found), found["1 2"].foes[0].count) == (["1 1", "1 2", "1 3"], 3)


def test_a_last_key_in_another_style_and_spaces_that_do_not_break(tmp_path):
    text = book("## {key}. {title}\n{text}\n").replace("3.", "Area 3 -").replace(" ", "\u00a0")
    assert [area.title for area in areas(read(tmp_path, text, "a.md")).values()] == list(TITLES)


def test_a_name_in_the_appendix_may_have_a_description_under_it(tmp_path):
    text = book("## {key}. {title}\n{text}\n") + (
        "Six mudmen dig.\n# Monsters\n## Mudman\nA sad thing.\n\nAC 12, HP 5, LV 1\n"
    )
    (foes,) = areas(read(tmp_path, text, "a.md"))["1 3"].foes
    assert (foes.count, foes.stat_line) == (6, "Mudman: AC 12, HP 5, LV 1")
