"""The limits past which input is refused; `docs/limits.md` explains them."""

FILE_BYTES = 1024 * 1024
NESTING = 50
EXTENDS_DEPTH = 20
EXPRESSION_LENGTH = 2_000
DEFINITION_DEPTH = 300
"""Nesting counted through every name used, which keeps the interpreter inside Python's stack."""
ARGUMENTS = 20
FAULTS = 200
"""How many faults one run reports before it stops looking."""
CARDS = 1_000
PLAYERS = 100
NUMBER = 10**15
LINE_LENGTH = 4_096
STEPS = 100_000
BOT_MOVES = 100_000
