"""`python -m machine` is `cardmachine`."""

from machine.cli import main

main()
