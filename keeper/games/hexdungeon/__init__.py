"""The hex dungeon: a map that is laid as you walk it, with one way out."""
