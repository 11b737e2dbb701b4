"""Dungeons that build themselves, and what is met in them."""
