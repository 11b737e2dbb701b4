"""The shape of each stored model, pinned by version in tests/schemas/.

`python -m tests.store.schemas` writes the pins that are missing. A released one is never changed.
"""

import json

from keeper import games
from keeper.campaign.fact_kinds import collections_of
from keeper.gamekit.state import Journal
from keeper.store.paused import Paused
from tests.support import ROOT

_WORDING = ("title", "description")


def models():
    found = {"journal": Journal, "pause": Paused}
    for game in map(games.named, games.NAMES):
        found |= {f"{game.name}-state": game.state_type, f"{game.name}-rules": game.rules_type}
        found |= dict(collections_of(game))
    return found


def pin_of(name, model):
    return ROOT / f"tests/schemas/{name}.{model.version}.txt"


def _bare(node):
    if isinstance(node, dict):
        return {key: _bare(value) for key, value in node.items() if key not in _WORDING}
    return list(map(_bare, node)) if isinstance(node, list) else node


def described(model):
    """A line for each field, of the model and of those inside it."""
    schema = model.model_json_schema()
    lines = [
        f"{name}.{field} {json.dumps(_bare(shape), sort_keys=True, ensure_ascii=False)}\n"
        for name, part in {**schema.get("$defs", {}), model.__name__: schema}.items()
        for field, shape in part.get("properties", {"": part}).items()
    ]
    return "".join(sorted(lines))


if __name__ == "__main__":
    for name, model in models().items():
        if not (pin := pin_of(name, model)).exists():
            pin.write_text(described(model), encoding="utf-8")
            print(pin.relative_to(ROOT))
