"""A terminal companion and logbook for solo fantasy campaigns.

What this module exports is public. Every other module is internal.
"""

TYPE_CHECKING = False  # importing `typing` for this would slow `keeper --help`
if TYPE_CHECKING:
    from keeper.campaign.api import Campaign
    from keeper.campaign.result import Result
    from keeper.engine.errors import KeeperError

__version__ = "0.1.0"
__all__ = ["Campaign", "KeeperError", "Result", "__version__"]

_HOMES = {
    "Campaign": "keeper.campaign.api",
    "KeeperError": "keeper.engine.errors",
    "Result": "keeper.campaign.result",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'keeper' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(_HOMES[name]), name)
