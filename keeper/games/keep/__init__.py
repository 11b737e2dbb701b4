"""Keep: a party, tiny hit points, one die, and only the player rolls."""
