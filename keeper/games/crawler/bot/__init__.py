"""The bot. It sees what the player sees: the decks keep no order for it to read."""
