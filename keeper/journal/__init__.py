"""What every campaign has, whatever its game."""
