"""What is wise in Keep, and games played with nobody watching."""
