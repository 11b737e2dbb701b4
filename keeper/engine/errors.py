class KeeperError(Exception):
    """A refusal. The message names the cause, and nothing has changed."""
