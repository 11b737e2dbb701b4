"""Reads a published adventure, in any layout, as sites and keyed areas. It knows no game."""
