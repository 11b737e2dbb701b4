"""The campaign file: SQLite schema, history and queries."""
