"""Small pieces of English."""

import re
from collections.abc import Iterable
from functools import lru_cache

_IRREGULAR = {"man": "men", "hero": "heroes", "mouse": "mice", "folk": "folk", "fish": "fish"}
_IRREGULAR |= {"child": "children", "wife": "wives", "knife": "knives", "sheep": "sheep"}
_IRREGULAR |= {f"{stem}f": f"{stem}ves" for stem in ("wol", "el", "thie", "dwar")}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_UNCOUNTED = ("mail", "armor", "armour", "oil", "water", "wine", "wax", "chalk", "rope", "food")
_NOT_PLURAL_ENDINGS = ("ss", "us", "is", "ops")


def listed(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    """Join words, as in `a, b and c`."""
    words = list(items)
    if len(words) > most:
        return f"{', '.join(words[:most])} {last} {len(words) - most} more"
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or plural(one)}"


@lru_cache(maxsize=1024)
def plural(name: str) -> str:
    lower = name.lower()
    if lower.endswith("man-at-arms"):
        return f"{name[:-10]}en-at-arms"
    for one, many in _IRREGULAR.items():
        if lower.endswith(one) and not lower.endswith(("human", "shaman", "talisman")):
            return name[: len(name) - len(one) + 1] + many[1:]
    if lower.endswith(("s", "x", "ch", "sh")):
        return name + "es"
    if lower.endswith("y") and lower[-2:-1] not in "aeiou":
        return name[:-1] + "ies"
    return name + "s"


def singular(name: str) -> str:
    """Guess the singular of a name that no bestiary lists."""
    lower = name.lower()
    if lower.endswith(("men-at-arms", "man-at-arms")):
        return f"{name[:-10]}an-at-arms"
    for one, many in _IRREGULAR.items():
        if lower.endswith(many) and not lower.endswith(("omen", "specimen")):
            return name[: len(name) - len(many) + 1] + one[1:]
    if lower.endswith(("sses", "xes", "ches", "shes")):
        return name[:-2]
    if lower.endswith("ies") and not lower.endswith(("zombies", "pixies", "brownies")):
        return name[:-3] + "y"
    if len(name) > 2 and lower.endswith("s") and not lower.endswith(_NOT_PLURAL_ENDINGS):
        return name[:-1]
    return name


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return text if text.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else text + "."


def shortened(text: str, width: int = 40) -> str:
    """Cut what the player typed to one line of at most `width` characters."""
    line = " ".join(text[: width * 4].split())
    return line if len(line) <= width else line[: width - 1] + "…"


def harmless(text: str) -> str:
    """Show each control character as its symbol, such as ␛."""
    return _CONTROLS.sub(lambda c: chr(0x2400 + ord(c[0])) if c[0] < " " else "\ufffd", text)


def quoted(text: str) -> str:
    return f'"{shortened(text)}"'


def percent(chance: float) -> str:
    """Write a chance, never rounded to a certainty that it is not."""
    if 1e-12 < min(chance, 1 - chance) < 0.001:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return (
        f"{chance:.0%}" if 0.1 <= chance <= 0.9 or round(chance, 9) in (0, 1) else f"{chance:.1%}"
    )


def signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


def arithmetic(face: int, *parts: tuple[int, str]) -> str:
    """Write a sum such as `3 +1 shield = 4`, leaving out the parts that are zero."""
    shown = [f"{amount:+d} {label}".rstrip() for amount, label in parts if amount]
    total = face + sum(amount for amount, _ in parts)
    return f"{face} {' '.join(shown)} = {total}" if shown else str(face)


def with_article(name: str) -> str:
    """Write `a key` or `an idol`, but `plate mail`, `boots` and `Orcbane` as they are."""
    head = re.split(r" of | from | \+", name)[0]
    if not name[:1].islower() or singular(head) != head or head.endswith(_UNCOUNTED):
        return name
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def so_many(name: str, count: int) -> str:
    """Write an amount, as in `3 potions of healing`."""
    if count == 1:
        return name
    head, of, tail = name.partition(" of ")
    if head[-1:].isdigit() or head.endswith("s"):
        return f"{count} x {name}"
    return f"{count} {plural(head)}{of}{tail}"
