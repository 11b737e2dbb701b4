"""Forms are made of params, and what is put in them comes out as it went in."""

import re

import pytest

from keeper import games
from keeper.campaign import catalog
from keeper.web import forms
from keeper.web.layout import layout_of
from tests.web.finger import Finger, Typed, parsed

AWKWARD = ("Shield", "7", "random", "hp=3", "'Tis Pat", 'The "Rat"', "Al, the 2nd")


def actions_of(layout):
    groups = [
        layout.leading,
        layout.quick,
        layout.campaigns,
        *layout.actions.values(),
        *layout.book.values(),
    ]
    groups += [each.actions for each in (*layout.openings, *layout.things.values())]
    for thing in layout.things.values():
        yield from filter(None, (thing.shows, thing.reads, thing.edits))
    yield from (action for group in groups for action in group.values() if not action.script)


def test_the_tables_name_only_commands_and_params_that_there_are():
    commands = {}
    for name in reversed(games.NAMES):
        commands |= catalog.registry_of(games.named(name)).by_name
    layout = layout_of("keep")
    for action in actions_of(layout):
        keys = {param.key for param in commands[action.command].leaves}
        named = {*action.given, *action.values, *action.starts, *(action.more or ())}
        named |= {action.taken_as or "", *(action.first if isinstance(action.first, list) else ())}
        assert named - {""} <= keys | set(map(forms.before, keys)), action
    for name, hint in layout.commands.items():
        assert set(hint.first or ()) <= {param.key for param in commands[name].leaves}, name
    assert {*layout.confirmed, *layout.confirmed_on_the_board} <= commands.keys()


@pytest.mark.parametrize("game", games.NAMES[:2])
def test_every_command_has_a_form_with_all_its_params(site, game):
    site(f"new Other game={game}", "add random" if game == "keep" else "start")
    layout, offered = layout_of(game), site.panel(sheet="actions")
    for command in catalog.registry_of(games.named(game)).commands:
        if layout.form(command.name).hidden:
            continue
        assert f"&#34;command&#34;:&#34;{command.name}&#34;" in offered
        drawn = parsed(site.panel(form={"command": command.name, "first": "all"}))
        fields = {each["name"] for each in drawn.select("fieldset")}
        assert fields >= {param.key for param, _ in forms.asked_params(command, layout)}


def test_any_name_survives(bare_site):
    bare_site("new Odd", "set luck never")
    for name in AWKWARD:
        assert bare_site.form("add", name=name, **{"class": "fighter"})["ok"], name
        Finger(bare_site).tap(("character", name), "Hurt").fill(cause=Typed(name))
    wounds = bare_site.runner.run("wounds").data["rows"]
    assert [(row["who"], row["cause"]) for row in wounds] == [(name, name) for name in AWKWARD]


def test_any_words_survive(site):
    for text in (*AWKWARD, "dice=3 at the start", 'It ends in dice="4"', 'An open " quote'):
        assert site.form("mission start", title=text)["ok"], text
        assert site.runner.run("mission").data["mission"] == text
        site("mission fail")
    text = 'csv=x.csv\n\n  "Indented," he said.\nundo'
    site.form("note", text=text)
    assert site.runner.run("notes").data["rows"][-1]["text"] == text


def test_a_bad_value_is_explained_beside_its_field(site):
    before = site.now["state"]
    for command, values, key, words in (
        ("hurt", {"hp": "1"}, "subjects", "needed"),
        ("hurt", {"subjects": "Wren", "hp": "0"}, "hp", "from 1 to"),
        ("fight", {"foe": "ogre", "ac": "100"}, "ac", "from 0 to 99"),
        ("fight", {"foe": "ogger", "count": "2"}, "foe", "not in the bestiary"),
        ("add", {"name": "Pip", "class": "thief", "hp": "3/2"}, "hp", "from 0 to 2"),
        ("add", {"name": "Wren", "class": "thief"}, "name", "already"),
        ("gold", {"change": "5"}, "change before", "Choose"),
        ("fights", {"since": "soon", "who": "Wren"}, "since", "a date"),
        ("import table", {}, "path", "file"),
    ):
        errors = site.form(command, **values)["errors"]
        assert list(errors) == [key], (values, errors)
        assert words in errors[key]
    assert site.now["state"] == before


def test_every_monster_is_a_chip(site):
    drawn = parsed(site.panel(form={"command": "fight"}))
    chips = drawn.select("[name=foe] [aria-pressed]")
    assert len(chips) == len(site.runner.run("bestiary").data["rows"]) > 40


def test_a_form_plays_only_in_the_state_that_it_was_opened_in(site, terminal):
    finger = Finger(site).tap(("character", "Aldric"), "Hurt")
    terminal.run("note Meanwhile.")
    assert "moved on" in finger.send(luck="never")[""]
    assert terminal.run("wounds").data["rows"] == []


@pytest.mark.parametrize("game", games.NAMES)
def test_no_form_speaks_of_how_its_command_is_typed(game):
    layout, registry = layout_of(game), catalog.registry_of(games.named(game))
    shown = [each for each in registry.commands if not layout.form(each.name).hidden]
    said = [forms.about(each, layout) for each in shown]
    assert not [text for text in said if re.search(r"Alone|prompt|\bN\b|=", text)]


def test_every_form_that_takes_a_stat_line_says_so_and_gives_the_scale(site):
    for command in "fight", "odds":
        panel = site.panel(form={"command": command})
        assert "or a stat line" in panel
        assert "What a d6 must reach" in panel
    assert "a swarm of 3" in site.form("fight", foe="Mud men AC 6, HD 2", count="3")["parts"]["log"]


def test_plain_play_begins_once_and_leads_with_a_fight(site):
    parts = site("session start")["parts"]
    assert parts["log"].count("Session 1 begins") == 1
    assert parsed(parts["moves"]).button.get_text() == "Fight"
