"""The `quintet` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's handler would only note the signal, for an interpreter that no longer runs.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command_line(["quintet", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
