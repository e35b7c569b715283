"""Keeps the laptop awake during play."""

import warnings
from contextlib import suppress
from threading import Event, Thread


class Awake:
    """Asks the system to stay awake. A thread holds the request, since the system may take seconds to answer."""

    def __init__(self) -> None:
        self._holder: tuple[Thread, Event] | None = None

    def set(self, wanted: bool) -> None:
        if wanted and self._holder is None:
            release = Event()
            self._holder = (Thread(target=_hold, args=(release,), daemon=True), release)
            self._holder[0].start()
        elif not wanted and self._holder:
            self._holder[1].set()
            self._holder[0].join(0.5)
            self._holder = None


def _hold(release: Event) -> None:
    # Where the system refuses, play goes on without a word.
    with suppress(Exception):
        from wakepy import keep

        warnings.filterwarnings("ignore", module="wakepy")
        with keep.presenting(on_fail="pass"):
            release.wait()
