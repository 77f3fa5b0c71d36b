"""How much work counts as one step, where the work grows with the size of something. Both engines count by these."""

ITEMS_SEARCHED = 100
CHARACTERS_SAID = 100
CARDS_SHUFFLED = 10
TESTS_TRIED = 10
_STORES_RESET, _SEATS = 30, 10


def for_stores(stores: int, players: int = 0) -> int:
    """The steps for resetting that many piles and variables."""
    return stores * (1 + players // _SEATS) // _STORES_RESET
