"""Rolling backups. They are written from memory, so they go on when the game's own file fails."""

import os
import time
import zlib
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from sedan_assistant.storage.files import write_atomically
from sedan_assistant.storage.game_format import Stored, file_bytes

KEPT = 5
EVERY = 25


class Backups:
    def __init__(self, root: Path, game: Path) -> None:
        key = f"{zlib.crc32(os.fsencode(os.path.realpath(game))):08x}"
        self.folder = root / f"{Path(os.path.realpath(game)).stem[:40]}-{key}"
        self._count = 0
        self._writer: Thread | None = None
        self._hurry = Event()

    def newest_first(self) -> list[Path]:
        try:
            return sorted(self.folder.glob("[0-9]*.sedan"), reverse=True)
        except OSError:
            return []

    def keep(self, game: Stored, *, now: bool = False) -> None:
        """Unless `now`, at the first action and then every so often, without holding up play."""
        if self._count and len(game.entries) - self._count < (1 if now else EVERY):
            return
        self.wait()
        self._count = len(game.entries)
        if not now:
            self._hurry.clear()
        self._writer = Thread(target=self._write, args=(Stored(game.kind, list(game.entries), game.waiting),))
        self._writer.start()

    def wait(self) -> None:
        self._hurry.set()
        if self._writer:
            self._writer.join()

    def _write(self, game: Stored) -> None:
        # The action that set it off is painted first.
        self._hurry.wait(0.25)
        # A backup that fails leaves the older ones, and the game's own saving is reported apart.
        with suppress(OSError, ValueError):
            data, older = file_bytes(game), self.newest_first()
            if older and older[0].read_bytes() == data:
                return
            # Numbered, since an old laptop's clock can run backwards.
            number = int(older[0].name[:6]) + 1 if older else 1
            write_atomically(self.folder / f"{number:06d} {time.strftime('%Y-%m-%d %H.%M')}.sedan", data)
            for old in older[KEPT - 1 :]:
                old.unlink()
