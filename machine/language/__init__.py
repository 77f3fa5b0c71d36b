"""The rule language: from YAML to typed rules, and their descriptions."""
