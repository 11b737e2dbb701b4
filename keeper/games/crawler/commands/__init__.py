"""What the player types in the crawler."""
