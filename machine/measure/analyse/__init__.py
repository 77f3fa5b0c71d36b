"""A designer's report on a game: `stages` plays it, `figures` counts, `findings` concludes, and `page` draws."""
