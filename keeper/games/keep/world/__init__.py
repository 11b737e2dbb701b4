"""The Borderlands: a campaign that keeper runs."""
