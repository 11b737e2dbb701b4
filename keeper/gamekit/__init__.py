"""What a game plugs into: the command context, run-based games, lists and simulation."""
