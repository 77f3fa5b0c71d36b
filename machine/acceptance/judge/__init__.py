"""Holding another program, or its log, to a rule file."""
