"""Telling a scenario from a game, when the system hands over a file and nothing more."""

from contextlib import suppress
from pathlib import Path

_SQLITE = b"SQLite format 3\0"


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def is_scenario(path: Path) -> bool:
    """Returns whether a file is a scenario. A game may have any name, so a game called x.toml is still a game."""
    with suppress(OSError):
        return path.suffix.lower() == ".toml" and path.is_file() and not is_database(path)
    return False
