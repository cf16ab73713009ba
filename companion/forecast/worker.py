"""A process that plays fights: a task comes pickled on its input, and results go to its output.

It has no database. It ends when its input closes, so it cannot outlive whoever started it.
"""

import os
import pickle
import signal
import sys
import threading
from itertools import chain

import django
from django.conf import settings


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for whoever started it
    if sys.argv[1:] == ["background"] and hasattr(os, "nice"):
        os.nice(10)
    settings.configure(INSTALLED_APPS=["companion"], USE_I18N=False, LOGGING_CONFIG=None)
    django.setup(set_prefix=False)
    try:
        task = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_end_with_input, daemon=True).start()
        for result in chain(task(), [None]):  # which says that there are no more
            pickle.dump(result, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except (OSError, EOFError, pickle.UnpicklingError):
        os._exit(0)


def _end_with_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main()
