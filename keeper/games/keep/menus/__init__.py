"""The numbered choices of the extras: in a fight, in a room, and in the world."""
