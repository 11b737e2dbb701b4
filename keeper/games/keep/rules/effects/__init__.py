"""Conditions, powers, spells and items, on one model of an effect."""
