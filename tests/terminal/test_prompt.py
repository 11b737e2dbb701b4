"""The real prompt, through a pseudo-terminal."""

import os
import time

import pyte
import pytest

from tests.support import KEEPER, in_process, json_lines

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


class Terminal:
    def __init__(self, *arguments, term="xterm-256color", columns=80):
        env = {**os.environ, "TERM": term, "PYTHONUTF8": "1", "COLUMNS": str(columns)}
        command = [*KEEPER, *arguments]
        self.child = pexpect.spawn(command[0], command[1:], env=env, dimensions=(40, columns))
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(columns, 40)
        self.screen.write_process_input = self.child.send  # it asks where the cursor is
        self.stream = pyte.ByteStream(self.screen)

    def until(self, seen):
        deadline = time.monotonic() + 60
        while not seen():
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            try:
                self.stream.feed(self.child.read_nonblocking(65536, 0.1))
            except pexpect.TIMEOUT:
                continue

    def shows(self, text):
        self.until(lambda: any(text in line for line in self.screen.display))

    def waits_at(self, text):
        self.until(lambda: self.screen.display[self.screen.cursor.y].rstrip().endswith(text))

    def type(self, keys, then):
        self.child.send(keys)
        self.waits_at(then)

    def leave(self):
        self.child.sendeof()
        self.child.expect(pexpect.EOF, timeout=60)
        self.child.close()
        return self.child.exitstatus


def test_a_first_evening_and_coming_back():
    terminal = Terminal()
    terminal.waits_at("Which? [1]")
    terminal.type("\r", "[Borderlands]")
    terminal.type("\r", "Borderlands>")
    terminal.shows(" Aldric ●●●  Brenna ●●●  Wren ●●  Maëlle ●● │ Luck 4 │ Bandages 3")
    terminal.type("fig", "> fig")
    terminal.type("ht kob\t", "fight kobolds")
    terminal.type(" hp=5\r", "Kobolds, round 1>")
    terminal.shows("Kobolds ●●●●●")
    terminal.type("defend dice=6,6,1,6,5\r", "would drop to 1)? [y/n]")
    terminal.type("y", "[y/n] y")
    terminal.type("\x03", "[y/n]")
    assert terminal.leave() == 0

    terminal = Terminal()
    terminal.waits_at("would drop to 1)? [y/n]")
    terminal.shows("Luck 4 │")
    terminal.type("y\r", "Kobolds, round 2>")
    terminal.shows("Luck 3 │")
    terminal.type("\x1b[A\x1b[A", "defend dice=6,6,1,6,5")
    terminal.type("\x03", "round 2>")
    terminal.type("note\r", "|")
    terminal.type("<b>one\rtwo & [red]\x04", "round 2>")
    assert terminal.leave() == 0
    (note,) = json_lines(in_process("--json", "notes"))[0]["data"]["rows"]
    assert note["text"] == "<b>one\ntwo & [red]"


def test_building_a_party_on_a_dumb_terminal():
    terminal = Terminal(term="dumb")
    terminal.waits_at("Which? [1]")
    terminal.type("2\r", "[Borderlands]")
    terminal.type("Mine\r", "add")
    terminal.child.send("Odo thief\r")
    terminal.shows("Odo the thief joins")
    terminal.type("\r", "Mine>")
    terminal.shows("Odo ●● │ Luck 1")
    assert terminal.leave() == 0


@pytest.mark.parametrize(
    ("choice", "prompt", "begun"), [("3", "The Keep>", "world"), ("4", "Borderlands>", "module")]
)
def test_an_adventure_is_begun_with_numbers_alone(choice, prompt, begun):
    terminal = Terminal(term="dumb")
    terminal.waits_at("Which? [1]")
    terminal.type(f"{choice}\r", "[Borderlands]")
    terminal.type("\r", prompt)
    assert terminal.leave() == 0
    assert json_lines(in_process("--json", "status"))[0]["data"][begun]


def test_the_prompt_shows_what_another_window_plays(keep):
    terminal = Terminal("-c", str(keep.path))
    terminal.waits_at("test>")
    keep("fight kobolds hp=5")
    terminal.waits_at("Kobolds, round 1>")
    terminal.shows("In another window:")
    terminal.shows("Fight 1. Kobolds")
    terminal.type("note Half", "note Half")
    keep("note From the page.")
    terminal.type(" done.\r", "round 1>")
    terminal.shows("From the page.")
    terminal.shows("Note 2  Half done.")
    assert terminal.leave() == 0
