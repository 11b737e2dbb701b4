"""The first run: from nothing to a party, with no manual."""

from keeper.campaign import home
from keeper.engine.content import shipped, words
from keeper.engine.errors import KeeperError
from keeper.engine.view import GAP, Styled, Table, Text, aside, heading
from keeper.engine.words import quote
from keeper.terminal.keyboard import PlainKeyboard
from keeper.terminal.screen import Player, TextScreen

_NAME = "Borderlands"


def welcome(player: Player, screen: TextScreen, keyboard: PlainKeyboard) -> None:
    def ask(text: str) -> str:
        while True:
            try:
                answer = keyboard.read(Styled(text, "strong")).strip()
            except KeyboardInterrupt:
                continue
            if answer.lower() in ("quit", "exit", "q"):
                raise EOFError
            return answer

    if home.campaigns():
        player.send("campaigns")
        return screen.print([aside("Pick one with: switch NAME")])
    screen.print([heading("Welcome to keeper."), Table((), _STARTS, 2)])
    while (choice := ask("Which? [1] ") or "1") not in dict(_STARTS):
        screen.refuse("Type 1, 2, 3 or 4, or quit.")
    while not _created(player, ask(f"Name the campaign [{_NAME}] ") or _NAME):
        pass
    if choice != "2":
        script = (shipped("examples") / "ready-party.txt").read_text(encoding="utf-8")
        for line in script.splitlines():
            player.runner.run(line)
    else:
        screen.print(_BUILDING)
        while line := ask("add "):
            player.send(f"add {line.removeprefix('add ')}")
    screen.print([GAP])
    player.send("party")
    if choice in _ADVENTURES:
        screen.print([GAP])
        player.send(_ADVENTURES[choice])
        return None
    primer = [(Styled(line, "command"), what) for line, what in _TO_TRY.items()]
    return screen.print([GAP, heading("Try"), Table((), primer, 2), aside("help lists the rest.")])


def _created(player: Player, name: str) -> bool:
    if name.lower() in ("help", "?"):
        player.screen.refuse("Any name will do. Enter alone takes the one in brackets.")
        return False
    try:
        player.runner.run(f"new {quote(name, always=True)}")
    except KeeperError as error:
        player.screen.refuse(str(error))
        return False
    return True


_STARTS = [
    ("1", "Start with a ready-made party"),
    ("2", "Build my own party"),
    ("3", "Have keeper be the game master of a new world, for the ready-made party"),
    ("4", "Have keeper run its own module, Where the River Went, for that party"),
]
_ADVENTURES = {"3": "world new", "4": "module open sample"}
_TO_TRY = words("journal", "welcome")["to_try"]
_BUILDING = [
    Text("Give each character a name and a class: fighter, myrmidon, cleric, thief or wizard."),
    Text("A race, exceptional attributes, a shield and a weapon are optional:"),
    Text(Styled("add Aldric fighter str+1 shield", "command"), 2),
    Text(Styled("add Wren halfling thief dex+1 weapon=bow", "command"), 2),
    Text(Styled("add random", "command"), 2),
    aside("Four is a good number. Press Enter on an empty line when you are done."),
]
