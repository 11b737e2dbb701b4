"""Finds the folders that ship with keeper, and reads the TOML in them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent.parent


def shipped(folder: str) -> Path:
    """Find `tables`, `migrations` or `examples`: in the package once installed, else beside it."""
    installed = _PACKAGE / "data" / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def rule_files(game: str) -> list[Path]:
    """List the files that make up a game's rules, with `rules.toml` first."""
    tables = shipped("tables")
    own = sorted((tables / game).glob("*.toml"), key=lambda p: (p.stem != "rules", p.stem))
    return [*own[:1], *sorted((tables / "journal").glob("*.toml")), *own[1:]]


def rules_text(game: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in rule_files(game))


def default_rules(game: str) -> dict[str, Any]:
    return tomllib.loads(rules_text(game))


@cache
def words(game: str, name: str) -> dict[str, Any]:
    """Read a file of words, which is no part of a campaign's rules and may be absent."""
    path = shipped("tables") / game / "words" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
