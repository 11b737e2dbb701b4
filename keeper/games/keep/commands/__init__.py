"""What the player types in Keep."""
