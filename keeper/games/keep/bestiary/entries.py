"""Makes and saves the entries of the bestiary."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, NamedTuple

from keeper.engine.english import capitalized, listed, plural, signed, singular
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of
from keeper.engine.params import REQUIRED, Flag, Group, Param
from keeper.engine.view import Block, Text, tip
from keeper.games.keep import params
from keeper.games.keep.model.rules import Monster, Rules
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.params import KeepContext
from keeper.games.keep.rules import facts
from keeper.games.keep.rules.combat import foes
from keeper.rulebook import saved

ByKey = dict[str, tuple[str, Monster]]

_MOST_SHOWN = 15


class Entry(NamedTuple):
    name: str
    monster: Monster
    converted: str = ""  # How it was made of a stat block, if it was.


def row_of(rules: Rules, name: str, monster: Monster) -> dict[str, Any]:
    row = monster.public("level", "kind", "about", "fearless") | {
        key: foes.figure(rules, monster, key) for key in params.FOE_RANGES if key != "level"
    }
    pooled = monster.kind in ("minion", "swarm") and monster.hp is None
    # The stock monsters gain their powers with the extras.
    row["powers"] = list(monster.powers) if rules.extras or name not in rules.bestiary else []
    return {"name": capitalized(name)} | row | {"pool": rules.foes.swarm_pool if pooled else None}


def figures_in(row: dict[str, Any]) -> str:
    kind = {"minion": ", a swarm when several", "single": ""}.get(row["kind"], f", {row['kind']}")
    hp = f"pool {row['pool']}" if row["pool"] else f"{row['hp']} hp"
    figures = f"AC {row['ac']}, DR {row['dr']}, damage {signed(row['damage'])}"
    powers = f"; {', '.join(row['powers'])}" if row["powers"] else ""
    return f"level {row['level']}{kind}, {hp}, {figures}{powers}"


@dataclass
class Description:
    """A monster as the player gives it."""

    name: Annotated[str, Param("foe", foes.bestiary, what="a name and its figures")]
    kind: Annotated[str | None, Flag(*params.KINDS)] = None
    figures: Annotated[params.Figures, params.FIGURES] = REQUIRED
    _: KW_ONLY
    about: Annotated[str | None, Param(usage="TEXT")] = None


DESCRIPTION = Group(Description)


def by_key(play: KeepPlay) -> ByKey:
    """Index the bestiary by the keys of each singular and plural."""
    entries = foes.bestiary(play).items()
    return {key_of(form(name)): (name, m) for form in (plural, str) for name, m in entries}


def described(play: KeepPlay, known: ByKey, given: Description) -> Entry:
    """Make an entry. A shipped monster of that name is replaced, but lends what is not given."""
    figures = given.figures.numbers
    if found := known.get(key_of(given.name)):
        return changed(*found, given)
    name = singular(given.name) if given.kind == "minion" else given.name
    if not figures.keys() & {"level", "ac"}:
        raise KeeperError(f"Give {name} a level= or an ac=.")
    monster = Monster(level=0, kind="single")
    if not figures.get("level") and singular(name) != name:
        monster.kind = "swarm"
    elif not figures.get("level") and "hp" not in figures:
        monster.kind = "minion"
    return changed(name, monster, given)


def changed(name: str, old: Monster, given: Description) -> Entry:
    is_the_same = given.kind is None or (given.kind, old.kind) == ("swarm", "minion")
    words = {"kind": old.kind if is_the_same else given.kind, "about": given.about or old.about}
    monster = old.model_copy(update=given.figures.numbers | words)
    if given.figures.powers is not None:
        monster.powers = given.figures.powers
    return Entry(name, monster)


def store(play: KeepContext, entries: Sequence[Entry]) -> list[dict[str, Any]]:
    """Save them, and give their rows. Each is shown only if they are few."""
    if stock := {name: monster for name, monster, _ in entries if name in play.rules.bestiary}:
        rules = foes.rules_in_force(play)
        rules.bestiary.update(stock)
        saved.change(play, rules)
        foes.move_into_rules(play)
    rows = []
    for name, monster, converted in entries:
        if name not in stock:
            play.documents.put(foes.OWN_MONSTERS, name, foes.OwnMonster(name=name, monster=monster))
        rows.append(row := row_of(play.rules, name, monster))
        text = f"In the bestiary: {row['name']}, {figures_in(row)}."
        view: list[Block] = [Text(text, hang=2)]
        if converted:
            row["converted"] = converted
            working = Text(f"{row['name']}: {converted}.", hang=2)
            view = [working] if entries[1:2] else [working, *view]
        shown = view if len(entries) <= _MOST_SHOWN else []
        play.record(facts.BestiaryChanged(), text, foe=row["name"], view=shown)
    return rows


def summary(rows: list[dict[str, Any]]) -> list[Block]:
    """Sum up several monsters that `store` did not show."""
    if len(rows) == 1 or (len(rows) <= _MOST_SHOWN and "converted" not in rows[0]):
        return []
    levels = sorted(Counter(row["level"] for row in rows).items())
    spread = listed(f"{number:,} of level {level}" for level, number in levels)
    view: list[Block] = [Text(f"In the bestiary: {len(rows):,} monsters, {spread}.", hang=2)]
    if "converted" in rows[0]:
        view.append(Text("A level gives AC, DR, damage and hp. Another game's are not used."))
    return [*view, tip("See one with: bestiary NAME")]
