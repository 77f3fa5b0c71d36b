"""A designer's report on a game: `stages` plays it, `figures` counts, `topics` concludes, and `page` draws."""
