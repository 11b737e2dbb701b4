"""The shapes of what Keep saves, and of its tables."""
