"""The player's monsters: adding them, and converting those of other games."""
