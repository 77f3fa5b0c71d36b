"""A limit on how often something may be asked for."""

import time


class Bucket:
    """A token bucket: it holds `at_once` tokens, and gains `a_second`."""

    def __init__(self, a_second: float, at_once: int) -> None:
        self._a_second, self._at_once = a_second, at_once
        self._tokens, self._then = float(at_once), time.monotonic()

    def take(self) -> bool:
        """Spend a token, if there is one."""
        now = time.monotonic()
        self._tokens, self._then = min(self._tokens + (now - self._then) * self._a_second, self._at_once), now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
