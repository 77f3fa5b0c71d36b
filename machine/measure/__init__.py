"""What the rules do to the game: simulations, comparisons and reports."""
