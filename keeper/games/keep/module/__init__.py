"""A published module, run from its file: keeper tells only what the party would see."""
