"""Fights: foes, rounds, blows and wounds."""
