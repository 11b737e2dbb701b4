"""The three bots of Dungeon Dive."""
