"""What the player types in Dungeon Dive."""
