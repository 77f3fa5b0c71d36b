"""Bots play many games, and what happened is tallied and reported."""
