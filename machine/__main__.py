"""The way in, for `cardmachine` and `python -m machine`."""

import gc
import sys

_INTERRUPTED = 130


def main() -> None:
    """Run the command line, which is imported only now so that Ctrl-C is safe from the first moment."""
    try:
        # The modules live to the end, and searching them for garbage would be a tenth of a short run.
        gc.disable()
        from machine.cli import run

        gc.freeze()
        gc.enable()
        sys.exit(run())
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(_INTERRUPTED)
    finally:
        gc.freeze()  # Python would search every loaded game once more as it exits


if __name__ == "__main__":
    main()
