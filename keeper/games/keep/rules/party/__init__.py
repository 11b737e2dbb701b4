"""The party: sheets, joining and leaving, and what it does between fights."""
