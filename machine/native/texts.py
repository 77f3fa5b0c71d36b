"""Text as numbers. Native code makes no strings, so it tells lines apart by a hash that can be built piece by piece."""

HASH_BITS = 30
MODULUS = (1 << HASH_BITS) - 35
"""A prime. The hash of some bytes is the number that they spell in base 256, modulo this."""
FIRST_HASH = 1
OWN_PIECE = 2**60
"""A text that the program does not have is held as this plus its piece."""


def piece(text: str) -> int:
    """The factor by which `text` shifts the hash before it, above its own hash."""
    data = text.encode("utf-8", "surrogatepass")
    return pow(256, len(data), MODULUS) << HASH_BITS | int.from_bytes(data) % MODULUS


def line_hash(line: str) -> int:
    """The hash of a whole line, however it was put together."""
    return int.from_bytes(bytes([FIRST_HASH]) + line.encode("utf-8", "surrogatepass")) % MODULUS
