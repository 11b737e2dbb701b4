"""Commands for running a module. `go`, `search`, `loot` and the like come here when one is open."""

from pathlib import Path
from typing import Annotated, Any

from keeper.engine import words
from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import counted, listed, quoted, sentence, so_many
from keeper.engine.errors import KeeperError
from keeper.engine.names import fold, key_of
from keeper.engine.params import Choice, File, Prose
from keeper.engine.view import GAP, Block, Styled, Table, aside, heading, tip
from keeper.formats.modules.model import Passage
from keeper.games.keep.bestiary.printed import PrintedSightings
from keeper.games.keep.model.state import Character, Encounter, KeepPlay, Spot
from keeper.games.keep.module import (
    dwellers,
    finding,
    keys,
    menus,
    opening,
    showing,
    things,
    walking,
    ways,
)
from keeper.games.keep.module.facts import ModuleChanged
from keeper.games.keep.module.progress import OPENED, Progress, is_running, progress_of
from keeper.games.keep.params import KeepContext
from keeper.games.keep.rules import coins

_NONE = ("none", "nobody", "nothing", "no", "0")
_ONWARD = ("way", "lead", "site")


def _told(progress: Progress, **more: Any) -> dict[str, Any]:
    """Give where the party is, and all of the module's prose that this command has shown."""
    bookmark = progress.bookmark
    where = {"site": bookmark.site or None, "key": bookmark.key or None}
    return where | {"text": "\n".join(progress.shown)} | more


@command("module", role="read", aliases=["modules"])
def module(play: KeepPlay) -> Reply:
    """Show how much of the open module you have seen, site by site."""
    if play.state.module is None:
        others = [each.name for each in play.documents.all(OPENED)]
        view = [aside("No module is open. Type module open FILE, or module open sample.")]
        view += [aside(f"To go on with one: module open {name}") for name in others]
        return Reply({"name": None, "rows": [], "others": others}, view)
    progress = progress_of(play)
    rows = [
        {"site": progress.book.sites[site].label, "name": progress.site_title(site) or None}
        | {"seen": len(progress.seen_in(site)), "areas": len(progress.book.sites[site].areas)}
        for site in ways.known_sites(progress)
    ]
    cells = [(r["site"], r["name"], f"{r['seen']} of {r['areas']}") for r in rows]
    areas = sum(1 for _ in progress.spots())
    title = heading(f"{progress.book.name}: {len(progress.seen)} of {counted(areas, 'area')} seen")
    data = {"name": progress.book.name, "seen": len(progress.seen), "areas": areas, "rows": rows}
    return Reply(data, [title, Table(("Site", "", "Seen"), cells)] if rows[1:] else [title])


class _FileOrName(File):
    """A file, or the name of a module that the campaign has."""

    def __init__(self) -> None:
        super().__init__(usage="FILE|sample|NAME")
        self.choices = opening.names

    def take(self, play: KeepPlay, args: Args) -> Path:
        return self.convert(play, args.pop_text() if args.words[1:] else args.pop_word())


@command("module open", role="setup", examples=["module open sample"])
def open_(context: KeepContext, file: Annotated[Path, _FileOrName()]) -> Reply:
    """Have keeper read a module and run it, telling you only what the party would see.

    It reads a PDF, text, Markdown (a file or a folder), HTML, or Watabou's or donjon's JSON. The
    campaign keeps the module, so the file is not needed again. `sample` is keeper's own adventure.
    """
    book = opening.begin(context, file)
    progress = progress_of(context)
    view = [] if progress.seen else showing.seen(progress, book.intro)
    if not (progress.seen or context.rules.extras):
        view.append(tip("A number takes a choice, and r plays a round."))
        view.append(tip("For spells, potions and monsters' powers: rules set extras true"))
    return Reply({"name": book.name} | opening.counts(book), view)


@command("module close")
def close(play: KeepPlay) -> None:
    """Put the module away. Opened again, it is as you left it."""
    play.state.require_no_fight("close the module")
    opening.close(play, progress_of(play).bookmark.name)


def known_keys(play: KeepPlay) -> list[str]:
    """List every area's key, and first those that the menu offers."""
    if not is_running(play):
        return []
    progress = progress_of(play)
    moves = menus.choices(progress) if play.state.standing and not play.state.fight else []
    offered = (move.subject for move in moves if move.kind in _ONWARD)
    spots = dict.fromkeys([*offered, *progress.spots()])
    return [keys.as_typed(progress, spot) for spot in spots]


def go(play: KeepPlay, typed: str) -> Reply:
    """Answer `go`. With no key, it takes the first way on."""
    progress, said = progress_of(play), key_of(typed)
    play.state.require_no_fight("go on")
    if said in ("out", "outside", "back out"):
        walking.leave(progress)
        return Reply(_told(progress))
    play.state.require_standing()
    if said == "back":
        spot = progress.bookmark.came_from or (not progress.bookmark.at and progress.bookmark.last)
    elif said in ("", "on", "next"):
        moves = menus.choices(progress)
        spot = next((move.subject for move in moves if move.kind in _ONWARD), None)
    else:
        spot = keys.find(progress, typed)
    if not spot:
        raise KeeperError("Keeper knows of no such way from here. Give a key, or type moves.")
    walking.go(progress, spot)
    met = progress.facing()
    return Reply(_told(progress, title=progress.title(spot) or None, foes=met and met.label))


def search(play: KeepPlay, by: Character | None) -> Reply:
    found = finding.search(progress := progress_of(play), by)
    return Reply(_told(progress, success=found))


def loot(play: KeepPlay) -> Reply:
    finding.loot(progress := progress_of(play))
    return Reply(_told(progress))


def refuse_if_treasure(play: KeepPlay, text: str) -> None:
    """Keep `take the purse` from making an empty purse, and leaving the full one."""
    if things.is_the_treasure(play, text):
        raise KeeperError("That is part of this area's treasure. To take it, type loot alone.")


def _readable(play: KeepPlay) -> list[str]:
    seen = progress_of(play).seen if play.state.module else ()
    return ["intro", "site", *(keys.as_typed(progress_of(play), spot) for spot in seen)]


@command("read", examples=["read intro"])
def read(
    play: KeepPlay,
    key: Annotated[str, Prose(_readable, usage="KEY|intro|site|appendix")] = "",
) -> Reply:
    """Show this area of the module whole, as it is printed, secrets and all.

    For an area that you have not been to, it asks first. intro is the opening pages, site is what
    comes before this site's first area, and appendix is whatever is left.
    """
    progress, said = progress_of(play), key_of(words.unquoted(key))
    book, view = progress.book, list[Block]()
    if said in ("intro", "introduction"):
        view = _as_printed(progress, book.name, book.intro)
    elif said == "appendix":
        if _dares(play, "Read the appendix? It may spoil things."):
            view = _as_printed(progress, "Appendix", book.appendix)
    elif said.split()[:1] == ["site"] and len(said.split()) < 3:
        site = keys.find(progress, key)[0] if said != "site" else progress.here[0]
        label = book.sites[site].label
        if progress.seen_in(site) or _dares(play, f"You have not been to {label}. Read of it?"):
            title = f"{label}. {book.sites[site].name}".rstrip(". ")
            view = _as_printed(progress, title, book.sites[site].intro)
    else:
        spot = keys.find(progress, words.unquoted(key)) if said else progress.here
        question = f"You have not been to {progress.key(spot)}. Read it anyway?"
        if spot in progress.seen or _dares(play, question):
            view = showing.whole(progress, spot)
            where = {"site": book.sites[spot[0]].label, "key": progress.area(spot).key}
            return Reply(_told(progress, page=progress.area(spot).page) | where, view)
    return Reply(_told(progress), view)


def _dares(play: KeepPlay, question: str) -> bool:
    dares = play.confirm("reveal", question)
    play.record(ModuleChanged(), "The book is read ahead." if dares else "The book stays shut.")
    return dares


def _as_printed(progress: Progress, title: str, passages: list[Passage]) -> list[Block]:
    text = showing.quoted_from(progress, showing.paragraphs(passages))
    return [heading(title), *(text or [aside("The module has nothing there.")])]


@command("module reveal")
def reveal(play: KeepPlay) -> Reply:
    """Spoil it: list every area, with its foes and whether it has treasure. It asks first."""
    progress = progress_of(play)
    if not _dares(play, "Tell every secret of this module?"):
        return Reply()
    rows = [_revealed(progress, spot) for spot in progress.spots()]
    cells = [
        (
            Styled(progress.key(spot), "strong"),
            row["title"],
            listed(so_many(each["name"], each["count"]) for each in row["foes"]),
            "treasure" if row["treasure"] else "",
        )
        for spot, row in zip(progress.spots(), rows, strict=True)
    ]
    return Reply({"rows": rows}, [Table((), cells), GAP, tip("For one in full: read KEY")])


def _revealed(progress: Progress, spot: Spot) -> dict[str, Any]:
    site, area = progress.book.sites[spot[0]], progress.area(spot)
    return {
        "site": site.label,
        "site_name": site.name,
        "key": area.key,
        "title": area.title,
        "foes": [each.public("name", "count") for each in area.foes],
        "treasure": bool(area.treasure),
        "text": "\n".join([showing.heading_of(area), *showing.paragraphs(area.passages)]),
    }


@command(
    "module edit",
    examples=[
        "module edit foes 4 goblins and ogre",
        "module edit treasure 40 sp, a ruby worth 50 gp",
    ],
)
def edit(
    play: KeepPlay,
    part: Annotated[str, Choice(("foes", "treasure", "traps"), what="foes, treasure or traps")],
    text: Annotated[str, Prose(raw=True, usage="TEXT|none", what="what is there, or none")],
) -> Reply:
    """Put right what keeper misread in this area: its foes, its treasure or its traps.

    Foes are given as for fight, by name or by stat line. none takes them away.
    """
    progress = progress_of(play)
    play.state.require_no_fight("mend the module")
    spot, text = progress.here, words.unquoted(text)
    visited, is_none = progress.visited(spot), fold(text) in _NONE
    if part == "foes":
        visited.foes = None if is_none else _typed_foes(play, text)
        visited.folk, visited.at_peace, visited.lurking, play.state.met = None, False, [], None
        now = visited.foes.label.lower() if visited.foes else "no foes"
    elif part == "treasure":
        now = _mend_treasure(progress, spot, "" if is_none else text)
    elif is_none:
        visited.traps, visited.noticed, now = [], None, "no traps"
    else:
        raise KeeperError("Type module edit traps none. To spring one: hurt WHO N, or mark WHO ...")
    progress.save(spot, visited)
    play.record(ModuleChanged(), sentence(f"{progress.key(spot)} now has {now}"))
    return Reply(_told(progress))


def _typed_foes(play: KeepPlay, text: str) -> Encounter:
    sightings = PrintedSightings().value(play, Args(words.split(text)))
    return dwellers.encounter_of(play, [dwellers.as_typed(play, each) for each in sightings])


def _mend_treasure(progress: Progress, spot: Spot, text: str) -> str:
    """Put some treasure in the place of what is known and not yet taken, and tell what it is."""
    from keeper.formats.modules.treasure import treasure_in

    visited, known = progress.visited(spot), progress.to_take(spot)
    visited.taken += known
    if not text:
        return "no treasure that you know of"
    found = treasure_in(text)
    if not (found.coins or found.items):
        raise KeeperError(
            f"Keeper finds no treasure in {quoted(text)}. Try: 40 sp, a ruby worth 50 gp"
        )
    visited.treasure = [*progress.treasure(spot), found]
    items = (
        so_many(item.name, item.count) + (f" at {item.value:,} gold" if item.value else "")
        for item in found.items
    )
    return listed([*(coins.written({coin: n}) for coin, n in found.coins.items()), *items])
