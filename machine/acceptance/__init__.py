"""Requirements and their verdicts: for rules, for other programs, and for a class."""
