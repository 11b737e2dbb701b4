import re
from collections import Counter
from functools import cache
from pathlib import Path

from keeper.engine import content
from keeper.formats.modules.reading import read_module

SAMPLES = Path(__file__).parent / "samples"
MONSTERS = list(content.default_rules("keep")["bestiary"])


@cache
def sample(name):
    return read_module(SAMPLES / name, MONSTERS)


def read(folder, written, name="module.txt"):
    (path := folder / name).write_bytes(written.encode() if isinstance(written, str) else written)
    return read_module(path, MONSTERS)


def areas(module):
    return {f"{site.label} {area.key}": area for site in module.sites for area in site.areas}


def summary(area):
    """Put what can be acted on in one line. A ? marks what is out of sight."""
    parts = [f"{f.roll or f.count} {f.name}{'?' * f.lurking}" for f in area.foes]
    for hoard in area.treasure:
        things = [f"{amount} {coin}" for coin, amount in hoard.coins.items()]
        things += [
            f"{f'{i.count} ' * (i.count > 1)}{i.name}{f' {i.value}' * bool(i.value)}"
            for i in hoard.items
        ]
        parts.append(f"${'?' * hoard.hidden} {', '.join(things)}".strip())
    parts += [
        " ".join(filter(None, ["trap", t.damage, t.condition, "on loot" * t.on_treasure]))
        for t in area.traps
    ]
    return "; ".join(parts)


def ways(module, area):
    return ", ".join(
        f"{'' if way.site is None else module.sites[way.site].label}{way.to}{'?' * way.secret}"
        for way in area.exits
    )


def on_arriving(area):
    in_sight = [foes.name for foes in area.foes if not foes.lurking]
    return " ".join([area.key, area.title * area.title_is_safe, *area.seen(), *in_sight])


def whole_text(module):
    texts = [each.text for each in [*module.intro, *module.appendix]]
    for site in module.sites:
        texts += [each.text for each in site.intro]
        for area in site.areas:
            texts += [area.heading, *(each.text for each in area.passages)]
    return " ".join(texts)


def words(text):
    return Counter(re.findall(r"[^\W_]+", text))
