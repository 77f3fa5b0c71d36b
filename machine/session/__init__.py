"""A game in progress: loading, matches, the log and saves."""
