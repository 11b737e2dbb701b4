"""What the party knows of the open module, and what it has changed there."""

from collections.abc import Iterator

from pydantic import Field

from keeper.engine.documents import Collection, Document
from keeper.engine.english import shortened
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, key_of
from keeper.formats.modules.model import Area, Site, Treasure
from keeper.games.keep.model.state import Bookmark, Encounter, KeepPlay, Spot
from keeper.games.keep.module import shelf
from keeper.journal.spots import room_name

_LONGEST_KEY = 30


class Opened(Document):
    """A module that this campaign has opened, saved under its digest."""

    digest: str
    name: str
    last: Spot | None = None  # Where the party was when it was last closed.
    pictures: dict[str, int | None] = Field(default_factory=dict)  # The page of each, by digest.
    chosen: dict[str, str] = Field(default_factory=dict)
    """The picture that the player chose while in each site, and under "" the latest choice."""


class Visited(Document):
    """An area as the party left it. Numbers are places in the lists of the printed area."""

    foes: Encounter | None = None
    at_peace: bool = False  # Whether they were talked down or paid off.
    folk: Encounter | None = None  # Those who mean no harm.
    lurking: list[int] = Field(default_factory=list)
    retreated: bool = False
    searches: int = 0
    searched: bool = False  # Whether a search has succeeded.
    taken: list[int] = Field(default_factory=list)
    treasure: list[Treasure] | None = None  # If the player has mended it.
    traps: list[int] = Field(default_factory=list)  # Those still set.
    noticed: int | None = None  # The trap that waits for a choice.

    @property
    def can_be_searched(self) -> bool:
        """Whether a search could be made, and might yet find something."""
        return not self.searched and (self.at_peace or not self.foes)

    @property
    def barring(self) -> Encounter | None:
        """The foes, unless the party has got by them."""
        return self.foes if self.foes and not (self.foes.slipped or self.at_peace) else None


OPENED = Collection("module", Opened)
VISITED = Collection("area", Visited)


def is_running(play: KeepPlay) -> bool:
    """Tell whether a module is open, and the party is not off in a rolled dungeon."""
    return play.state.module is not None and play.state.delve is None


def progress_of(play: KeepPlay) -> "Progress":
    """Give the open module as the party knows it, or refuse."""
    if (bookmark := play.state.module) is None:
        raise KeeperError("No module is open. Type module open FILE, or module open sample.")
    found: Progress | None = play.memo.get(Progress)
    if found is None or found.bookmark is not bookmark:
        found = play.memo[Progress] = Progress(play, bookmark)
    return found


class Progress:
    """The book, and the party's way through it. Only `book` and `area` give what may be secret."""

    def __init__(self, play: KeepPlay, bookmark: Bookmark) -> None:
        self.play, self.bookmark = play, bookmark
        self.book = shelf.module(play.documents, bookmark.digest)
        self.shown: list[str] = []
        """The module's prose that this command has put on the screen."""
        self.seen: dict[Spot, Visited | None] = {}
        """The areas visited, in that order. Each is read when it is first wanted."""
        for name in play.documents.names(VISITED):
            digest, site, area = name.split()
            if digest == bookmark.digest:
                self.seen[int(site), int(area)] = None

    def _name(self, spot: Spot) -> str:
        return f"{self.bookmark.digest} {spot[0]} {spot[1]}"

    def area(self, spot: Spot) -> Area:
        return self.book.sites[spot[0]].areas[spot[1]]

    def spots(self, site: int | None = None) -> Iterator[Spot]:
        """List the areas of one site, or of all, in printed order."""
        for number, each in enumerate(self.book.sites):
            if site in (None, number):
                yield from ((number, area) for area in range(len(each.areas)))

    def seen_in(self, site: int) -> list[Spot]:
        return [spot for spot in self.seen if spot[0] == site]

    def is_done(self, site: int) -> bool:
        return len(self.seen_in(site)) == len(self.book.sites[site].areas)

    def visited(self, spot: Spot) -> Visited:
        found = self.seen[spot] or self.play.documents.need(VISITED, self._name(spot))
        self.seen[spot] = found
        return found

    def save(self, spot: Spot, visited: Visited) -> None:
        self.seen[spot] = visited
        self.play.documents.put(VISITED, self._name(spot), visited)

    @property
    def opened(self) -> Opened:
        return self.play.documents.need(OPENED, self.bookmark.digest)

    def save_opened(self, opened: Opened) -> None:
        self.play.documents.put(OPENED, opened.digest, opened)

    @property
    def here(self) -> Spot:
        if self.bookmark.at is None:
            raise KeeperError("You are in no area of the module. To see where you can go: moves")
        return self.bookmark.at

    @property
    def site(self) -> Site | None:
        """The site that the party is in."""
        return self.book.sites[self.bookmark.at[0]] if self.bookmark.at else None

    def facing(self) -> Encounter | None:
        """Give the foes that must be dealt with before anything else."""
        if self.bookmark.wanderers or self.bookmark.at is None:
            return self.bookmark.wanderers
        return self.visited(self.bookmark.at).barring

    def treasure(self, spot: Spot) -> list[Treasure]:
        mended = self.visited(spot).treasure
        return self.area(spot).treasure if mended is None else mended

    def to_take(self, spot: Spot) -> list[int]:
        """List the treasure that the party knows of and has not taken."""
        visited = self.visited(spot)
        return [
            number
            for number, each in enumerate(self.treasure(spot))
            if number not in visited.taken and (visited.searched or not each.hidden)
        ]

    def title(self, spot: Spot) -> str:
        """Give an area's title, if it can give nothing away by now."""
        area = self.area(spot)
        if spot not in self.seen:
            return ""
        if area.title_is_safe:
            return area.title
        visited = self.visited(spot)
        return area.title if visited.searched and not (visited.traps or visited.lurking) else ""

    def key(self, spot: Spot) -> str:
        """Write an area's key, after its site's label if there is more than one site."""
        label, key = self.book.sites[spot[0]].label, self.area(spot).key
        has_label = label.isalpha() and key.startswith(label) and key[len(label) :].isdigit()
        if has_label or not self.book.sites[1:]:
            return key
        return f"{label}-{key}" if label.isdigit() and key[0].isdigit() else f"{label} {key}"

    def named(self, spot: Spot, from_site: int | None = None) -> str:
        """Write an area's key and any known title. Within a site, its label is left off."""
        key = self.area(spot).key if spot[0] == from_site else self.key(spot)
        title = self.title(spot)
        return f"{key}. {title}" if title and key_of(title) != key_of(self.area(spot).key) else key

    def site_title(self, site: int) -> str:
        """Give a site's name, once the party has been there, if it can give nothing away."""
        printed, seen = self.book.sites[site], len(self.seen_in(site))
        is_safe = printed.name_is_safe or seen * 2 > len(printed.areas)
        return printed.name if seen and is_safe else ""

    def site_place(self, site: int) -> str:
        """Give the name that the logbook has for a site. It never changes, so it must be safe."""
        printed, sites = self.book.sites[site], self.book.sites
        room = LONGEST_NAME - _LONGEST_KEY - len(printed.label)
        if not (printed.name and printed.name_is_safe):
            name = shortened(self.book.name, room)
            return f"{name} {printed.label}" if sites[1:] else name
        name = shortened(printed.name, room)
        is_shared = sum(each.name == printed.name for each in sites) > 1
        return f"{name} {printed.label}" if is_shared else name

    def place(self, spot: Spot) -> str:
        key, site = self.area(spot).key, self.site_place(spot[0])
        if any(char.isdigit() for char in key):
            return room_name(site, key)
        return shortened(f"{site}, {key}", LONGEST_NAME)
