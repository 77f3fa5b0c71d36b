"""The table in a browser: one more edge over the engine, which knows no game. It needs the extra `web`."""
