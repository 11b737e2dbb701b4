"""A module's words on the screen. They are drawn only here, and are never saved with a fact."""

import re
from collections.abc import Iterable, Sequence

from keeper.engine.english import capitalized
from keeper.engine.facts import Event
from keeper.engine.view import Block, Styled, Text, aside, heading
from keeper.formats.modules.model import Area, Passage, PassageKind
from keeper.games.keep.model.state import Spot
from keeper.games.keep.module.progress import Progress

_LABEL = re.compile(r"^(?:Hidden|Secret|Trap|Treasure|Loot)s?[:.] +(?=\S)", re.I)


def paragraphs(passages: Iterable[Passage], kind: PassageKind | None = None) -> list[str]:
    """Join passages into their paragraphs. With a kind, only passages of that kind are kept."""
    found: list[list[str]] = [[]]
    for passage in passages:
        if passage.opens_paragraph:
            found.append([])
        if kind in (None, passage.kind):
            found[-1].append(passage.text)
    return [" ".join(texts) for texts in found if texts]


def quoted_from(progress: Progress, texts: Iterable[str], style: str = "") -> list[Block]:
    """Draw some of the module's prose, and note that it was shown."""
    texts = list(texts)
    progress.shown += texts
    return [Text(Styled(text, style)) for text in texts]


def discovered(progress: Progress, texts: Iterable[str], style: str = "") -> list[Block]:
    """Draw prose that play has brought to light, without any label such as `Hidden:`."""
    return quoted_from(progress, (capitalized(_LABEL.sub("", text)) for text in texts), style)


def seen(progress: Progress, intro: list[Passage]) -> list[Block]:
    """Draw what is meant for the player in the opening of a module or a site."""
    return quoted_from(progress, paragraphs(intro, "seen"))


def site_in_view(progress: Progress, site: int) -> list[Block]:
    """Draw what is said of a site as the party first comes to it."""
    name = progress.site_title(site)
    title: list[Block] = [heading(name)] if name and progress.book.sites[1:] else []
    return [*title, *seen(progress, progress.book.sites[site].intro)]


def in_view(progress: Progress, spot: Spot, in_full: bool) -> list[Block]:
    """Draw an area: its key, its description if that is wanted, and who and what is there now."""
    visited, area = progress.visited(spot), progress.area(spot)
    view: list[Block] = [heading(progress.named(spot))]
    if in_full:
        view += quoted_from(progress, area.seen())
    if visited.folk:
        view.append(aside(f"Here, and no threat: {visited.folk.label.lower()}."))
    if visited.foes and not visited.barring:
        how = "let you be" if visited.at_peace else "have not noticed you"
        view.append(Text(Styled(f"{capitalized(visited.foes.label)}: they {how}.", "notice")))
    if not view[1:] and in_full and not visited.foes:
        has_treasure = bool(progress.to_take(spot))
        view.append(aside(f"{'Something' if has_treasure else 'Nothing'} catches the eye."))
    return view


def arrival(progress: Progress, log: Sequence[Event]) -> dict[int, list[Block]]:
    """Find the party's last coming to the area that it is in, and draw that with its prose."""
    bookmark = progress.bookmark
    for event in reversed(log):
        where = event.data.get("site"), event.data.get("key")
        if bookmark.at and event.kind == "area" and where == (bookmark.site, bookmark.key):
            prose = quoted_from(progress, progress.area(bookmark.at).seen())
            return {event.id: [heading(event.text), *prose]}
    return {}


def heading_of(area: Area) -> str:
    return area.heading or f"{area.key}. {area.title}".rstrip(". ")


def whole(progress: Progress, spot: Spot) -> list[Block]:
    """Draw an area as it is printed, with its page."""
    area = progress.area(spot)
    title = heading_of(area)
    progress.shown.append(title)
    page = [Styled(f"  page {area.page}", "dim")] if area.page else []
    return [
        Text([Styled(title, "strong"), *page]),
        *quoted_from(progress, paragraphs(area.passages)),
    ]
