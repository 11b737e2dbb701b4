"""What any game is made of."""
