"""House rules: showing, changing and updating a campaign's own copy of the rules."""
