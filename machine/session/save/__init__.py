"""Saved games: a position with its rules and bots, as one JSON file."""
