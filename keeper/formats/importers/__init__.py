"""Reads the tables, rosters and bestiaries that players already have."""
