"""`cardmachine spec`."""

COMMANDS = ()
