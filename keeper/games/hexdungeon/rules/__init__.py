"""The rules of the hex dungeon. They know nothing of commands or screens."""
