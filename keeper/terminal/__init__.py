"""The shell entry, the prompt and the screen."""
