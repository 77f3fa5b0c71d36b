"""Text that is safe to print."""

import re

CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
"""What could steer a terminal, break a line, or fail to encode."""


def printable(text: str) -> str:
    """`text` with each control character spelled out, as `\\x1b`."""
    if text.isprintable():
        return text
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)
