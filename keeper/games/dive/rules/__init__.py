"""The rules of Dungeon Dive, as plain functions of a Play."""
