"""The random generator, SplitMix64, and the shuffle. Both are fixed, so that a seed means one game everywhere."""

MASK = 2**64 - 1
STEP = 0x9E3779B97F4A7C15
FIRST_MULTIPLIER, SECOND_MULTIPLIER = 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


def draw(rng_state: int) -> tuple[int, int]:
    """The generator's next state, and 64 random bits."""
    rng_state = (rng_state + STEP) & MASK
    bits = (rng_state ^ rng_state >> 30) * FIRST_MULTIPLIER & MASK
    bits = (bits ^ bits >> 27) * SECOND_MULTIPLIER & MASK
    return rng_state, bits ^ bits >> 31


def below(rng_state: int, count: int) -> tuple[int, int]:
    """The generator's next state, and a number from 0 up to but not including `count`."""
    rng_state, bits = draw(rng_state)
    return rng_state, (bits >> 32) * count >> 32


def generators(seed: int) -> tuple[int, int]:
    """A seed's two generator states, for shuffles and for bots, so that bots never change the cards."""
    rng_state, shuffles = draw(seed & MASK)
    return shuffles, draw(rng_state)[1]


def shuffle(cards: list[int], rng_state: int) -> int:
    """Shuffle in place, and return the generator's next state.

    Fisher-Yates runs from the top card down, with a generator of its own, so an engine may put off
    each swap until that card is drawn and still get the same cards.
    """
    rng_state, own = draw(rng_state)
    for place in range(len(cards) - 1, 0, -1):
        own, other = below(own, place + 1)
        cards[place], cards[other] = cards[other], cards[place]
    return rng_state
