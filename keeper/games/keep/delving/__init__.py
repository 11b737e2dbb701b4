"""Exploring room by room: rolled dungeons, and what is met, sprung and found in them."""
