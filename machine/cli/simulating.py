"""`cardmachine simulate` and `cardmachine compare`."""

COMMANDS = ()
