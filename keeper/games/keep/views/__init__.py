"""The party and its position, to look at and as data."""
