"""Facts about a module. They tell what the party did, and none holds the module's prose."""

from keeper.engine.facts import Event, consequence, tag
from keeper.engine.names import words_of
from keeper.games.keep.rules.facts.adventure import Silent
from keeper.games.keep.rules.facts.base import KeepFact, Told


class ModuleOpened(Told, kind="module"):
    opens_paragraph = True
    name: str
    is_new: bool

    def retold(self, event: Event) -> str:
        return f"The party sets out on {self.name}" if self.is_new else ""


class ModuleChanged(KeepFact, kind="module_change"):
    """The player closed it, mended an area, gave it a map, or was asked before a spoiler."""

    recapped = False


class AreaEntered(Told, kind="area"):
    site: str
    key: str
    title: str = ""
    foes: str = ""
    is_new: bool

    def notation(self, event: Event) -> list[str]:
        unique = "-".join(words_of(f"{self.site} {self.key}"))
        state = "active" if self.foes else "cleared"
        return [tag("R", unique, state, self.title), consequence(event.text)]

    def retold(self, event: Event) -> str:
        return self.title if self.is_new else ""


class Searched(KeepFact, kind="search"):
    found: bool


class MapMarked(Silent, kind="map_mark"):
    """Fog was rubbed away, or a pin was set."""

    searched = False

    def notation(self, event: Event) -> list[str]:
        return []
