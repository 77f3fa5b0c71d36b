"""The signals by which a command is told to stop."""

import signal

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def treat_stops_as_ctrl_c() -> None:
    """Have `kill` and a closed window raise `KeyboardInterrupt`, unless something like `nohup` has turned them off."""
    for stop in STOPS:
        if signal.getsignal(stop) is not signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
