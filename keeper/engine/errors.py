class KeeperError(Exception):
    """A refusal. The message names the cause, and nothing has changed."""


class Damaged(KeeperError):
    """A campaign file is missing or cannot be read, so the player needs a backup."""


class TooNew(KeeperError):
    """A campaign file holds something that only a later keeper understands."""
