"""Bots for any game. They are given one seat's record, and never a match."""
