"""The console: lines in, lines out, over a match."""
