"""Stage 1: YAML text to nodes that know their file and line, and back."""
