"""Opening a module from its file or from the campaign, and closing it."""

from pathlib import Path

from keeper.engine.content import shipped
from keeper.engine.english import counted
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold
from keeper.formats.modules.model import Module
from keeper.games.keep.model.state import Bookmark, KeepPlay
from keeper.games.keep.module import shelf
from keeper.games.keep.module.facts import ModuleChanged, ModuleOpened
from keeper.games.keep.module.progress import OPENED, Opened
from keeper.games.keep.params import KeepContext
from keeper.games.keep.rules.combat import foes

SAMPLE = "sample"


def names(play: KeepPlay) -> list[str]:
    """List what can be opened with no file."""
    return [SAMPLE, *(each.name for each in play.documents.all(OPENED))]


def _shelved(play: KeepPlay, path: Path) -> str:
    """Find a module by its file or else by its name, store it if need be, and give its digest."""
    from keeper.formats.modules.reading import read_module

    if not path.exists():
        opened = {each.name: each.digest for each in play.documents.all(OPENED)}
        if fold(path.name) == SAMPLE:
            path = shipped("tables") / "modules" / SAMPLE / "adventure.md"
        elif len(found := candidates(path.name, opened)) == 1:
            return opened[found[0]]
    monsters = [name.lower() for name in foes.bestiary(play)]
    return shelf.put_module(play.documents, read_module(path, monsters))


def begin(context: KeepContext, path: Path) -> Module:
    """Make a module the open one. If it was open before, it is as the party left it."""
    state = context.state
    state.require_no_fight("open a module")
    if state.world and not state.world.at_home:
        raise KeeperError("You can open a module only at the Keep. To go there: visit")
    digest = context.disk.noted(path, lambda: _shelved(context, path))
    book = shelf.module(context.documents, digest)
    put_away(context)
    opened = context.documents.get(OPENED, digest)
    is_new, text = opened is None, f"Back to {book.name}."
    if opened is None:
        pictures = shelf.book(context.documents, digest).pictures
        opened = Opened(digest=digest, name=book.name, pictures=pictures)
        context.documents.put(OPENED, digest, opened)
        text = f"{book.name}: {_report(book, len(pictures))}"
    context.record(ModuleOpened(name=book.name, is_new=is_new), text)
    state.module = Bookmark(digest=digest, name=book.name, last=opened.last)
    state.delve = state.met = None
    return book


def counts(book: Module) -> dict[str, int]:
    areas = [area for site in book.sites for area in site.areas]
    return {
        "sites": len(book.sites),
        "areas": len(areas),
        "with_foes": sum(bool(area.foes) for area in areas),
        "with_treasure": sum(bool(area.treasure) for area in areas),
        "tables": len(book.tables) + sum(len(site.tables) for site in book.sites),
        "doubtful": sum(area.is_doubtful for area in areas),
    }


def _report(book: Module, maps: int) -> str:
    """Tell what was read, in counts and never in names."""
    found = counts(book)
    text = f"{counted(found['sites'], 'site')}, {counted(found['areas'], 'area')} "
    text += f"({found['with_foes']:,} with foes, {found['with_treasure']:,} with treasure), "
    text += f"{counted(found['tables'], 'table')}, {counted(maps, 'map')}."
    if found["doubtful"]:
        text += f" {counted(found['doubtful'], 'area was', 'areas were')} hard to read."
    return text


def put_away(play: KeepPlay) -> None:
    """Close the open module, if there is one, and keep the party's place in it."""
    if bookmark := play.state.module:
        opened = play.documents.need(OPENED, bookmark.digest)
        opened.last = bookmark.last
        play.documents.put(OPENED, opened.digest, opened)
        play.state.module = None
        if bookmark.at or bookmark.wanderers:
            play.state.met = None


def close(play: KeepPlay, name: str) -> None:
    put_away(play)
    play.record(ModuleChanged(), f"{name} is closed. To go on with it: module open {name}")
