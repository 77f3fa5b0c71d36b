"""Stage 4: typed rules played over plain state, by a `transitions` machine."""
