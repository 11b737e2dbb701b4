"""The shape of each stored model, pinned by version in tests/schemas/.

`python -m tests.store.schemas` writes the pins that are missing. A released one is never changed.
A `.txt` pin has a line for each field. A `.diff` has only what changed since the version before.
"""

import json

from keeper import games
from keeper.campaign.transaction import collections_of
from keeper.gamekit.state import Journal
from keeper.store.history import Paused
from tests.support import ROOT

_WORDING = ("title", "description")


def models():
    found = {"journal": Journal, "pause": Paused}
    for game in map(games.named, games.NAMES):
        found |= {f"{game.name}-state": game.state_type, f"{game.name}-rules": game.rules_type}
        found |= dict(collections_of(game))
    return found


def pinned(name, version):
    """The lines of a model at that version, or None if it has no pin."""
    whole, changes = (ROOT / f"tests/schemas/{name}.{version}.{end}" for end in ("txt", "diff"))
    if whole.exists():
        return set(whole.read_text(encoding="utf-8").splitlines())
    if not changes.exists():
        return None
    lines = changes.read_text(encoding="utf-8").splitlines()
    removed, added = ({line[2:] for line in lines if line[0] == sign} for sign in "-+")
    return pinned(name, version - 1) - removed | added


def pin(name, model):
    now, before = described(model), pinned(name, model.version - 1)
    path = ROOT / f"tests/schemas/{name}.{model.version}.{'diff' if before else 'txt'}"
    lines = sorted(now)
    if before:
        lines = [f"{'+' if line in now else '-'} {line}" for line in sorted(now ^ before)]
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def _bare(node):
    if isinstance(node, dict):
        return {key: _bare(value) for key, value in node.items() if key not in _WORDING}
    return list(map(_bare, node)) if isinstance(node, list) else node


def described(model):
    """A line for each field, of the model and of those inside it."""
    schema = model.model_json_schema()
    return {
        f"{name}.{field} {json.dumps(_bare(shape), sort_keys=True, ensure_ascii=False)}"
        for name, part in {**schema.get("$defs", {}), model.__name__: schema}.items()
        for field, shape in part.get("properties", {"": part}).items()
    }


if __name__ == "__main__":
    for name, model in models().items():
        if pinned(name, model.version) is None:
            print(pin(name, model).relative_to(ROOT))
