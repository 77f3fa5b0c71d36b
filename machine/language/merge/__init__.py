"""Stage 2: a game, its variants, house rules and settings, merged into one document."""
