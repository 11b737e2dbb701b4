"""The chances in a fight, worked out from the same small rules as play."""
