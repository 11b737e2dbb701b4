"""The rules of the crawler, as plain functions of a Play."""
