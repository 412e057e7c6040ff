"""The `wazir` command, also as `python -m wazir`."""

import signal
import sys

from wazir import _core


def main() -> int:
    # The command handles Ctrl-C itself; Python's handler would add a traceback at the end.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.command(["wazir", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
