"""The keys and the port of a game's phone links. They stay in the data folder, since game files get handed round."""

import json
import os
import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.files import refusing, write_atomically

SEATS = ("referee", "german", "french", "table")
KEY_BYTES = 18
# A game that is opened again within a club night turns its phones back on.
RESUME_SECONDS = 12 * 3600


class Links(NamedTuple):
    # One key for each of SEATS, in that order.
    keys: tuple[str, ...]
    address: str = ""
    port: int = 0
    players: str = "look"
    # When the window turned phones on, in seconds since 1970. It is 0 once they have been stopped.
    on_since: float = 0

    @property
    def resumes(self) -> bool:
        return 0 <= time.time() - self.on_since < RESUME_SECONDS


def new_keys() -> tuple[str, ...]:
    return tuple(urlsafe_b64encode(os.urandom(KEY_BYTES)).decode() for _ in SEATS)


def links_file(folder: DataFolder, game: Path, seed: int) -> Path:
    """Returns the path of a game's links. The seed tells a new game from an earlier game of the same name."""
    name = sha256(b"%d %b" % (seed, os.fsencode(os.path.realpath(game)))).hexdigest()[:24]
    return folder.path / "phones" / f"{name}.json"


def read_links(file: Path) -> Links:
    """Reads a game's links. A missing or damaged file only means that phones need new codes."""
    try:
        keys, address, port, players, on_since = json.loads(file.read_bytes())
        links = Links(tuple(keys), str(address), int(port), str(players), float(on_since))
        is_whole = [len(key.encode("ascii")) for key in keys] == [KEY_BYTES * 4 // 3] * len(SEATS)
    except (OSError, ValueError, TypeError, AttributeError):
        return Links(new_keys())
    return links if is_whole and players in ("look", "play", "all") else Links(new_keys())


def write_links(file: Path, links: Links) -> None:
    with refusing(file):
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_atomically(file, json.dumps(links).encode())
