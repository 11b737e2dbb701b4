"""A second window on a campaign: `keeper web`. It holds no rule of any game."""
