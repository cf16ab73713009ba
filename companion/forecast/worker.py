"""A process that plays fights: orders come pickled on its input, and results go to its output.

It has no database. Once nobody reads its results, the next one that it writes ends it.
"""

import os
import pickle
import signal
import sys

import django
from django.conf import settings


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for whoever started it
    if sys.argv[1:] == ["background"] and hasattr(os, "nice"):
        os.nice(10)
    settings.configure(INSTALLED_APPS=["companion"], USE_I18N=False, LOGGING_CONFIG=None)
    django.setup(set_prefix=False)
    from companion.forecast import fight

    try:
        setups, seed, numbers = pickle.load(sys.stdin.buffer)
        for number in numbers:
            for which, setup in enumerate(setups):
                pickle.dump((which, fight.play(setup, seed, number)), sys.stdout.buffer)
                sys.stdout.buffer.flush()
    except (OSError, EOFError):
        os._exit(0)


if __name__ == "__main__":
    main()
