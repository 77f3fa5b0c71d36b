"""Rules and the language, described for people and their tools."""
