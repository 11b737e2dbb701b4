"""The rules of Keep, as plain functions of a Play."""
