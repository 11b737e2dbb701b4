"""Dungeon Dive: a skirmish of four against four on a chessboard."""
