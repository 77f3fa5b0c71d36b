"""What every stage shares: cards, faults, limits, text and the bundled files."""
