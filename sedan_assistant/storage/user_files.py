"""The one way to write a file that the referee has named, so that a slip of the hand loses nothing."""

import os
from contextlib import suppress
from pathlib import Path

from sedan_assistant.refusal import Refusal
from sedan_assistant.storage import game_format
from sedan_assistant.storage.backups import folder_for, keep_copy
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.file_kinds import is_database
from sedan_assistant.storage.files import cause, refusing, write_atomically
from sedan_assistant.storage.game_file import NotSaved, write_whole
from sedan_assistant.storage.game_format import BadGame, Stored
from sedan_assistant.storage.home import usual_place

_OWN = ("tables.json", "forces.json", "settings.json", "errors.log", ".lock", "backups", "scenarios", "phones")
# These file endings imply a format. The app writes only some of those formats.
_ENDINGS = ".html .pdf .json .csv .tsv .toml .sedan .xlsx .xls .ods .docx .doc .odt .png"
_FORMATS = {".txt": "text", ".htm": "html"} | {ending: ending[1:] for ending in _ENDINGS.split()}


def format_for(path: Path, *formats: str) -> str:
    """Returns the format that the name's ending asks for. An unknown ending gets the first, as does .txt if that is text."""
    named = _FORMATS.get(path.suffix.lower(), formats[0])
    if named in formats:
        return named
    if named == "text" and formats[0] != "pdf":
        return formats[0]
    endings = " or ".join(ending for ending, name in _FORMATS.items() if name in formats and ending != ".htm")
    endings = endings or ".txt"
    raise Refusal(f"{path.name} has the wrong ending for what would be written. End it in {endings}.")


def write_user_file(folder: DataFolder, path: Path, content: bytes | Stored, source: Path | None = None) -> str:
    """Writes a file, and returns a space and a sentence on where the old file is kept, or "" if there was none."""
    with refusing(path):
        if isinstance(content, bytes) and (path.is_char_device() or path.is_fifo()):
            path.write_bytes(content)
            return ""
        real = Path(os.path.realpath(path))
        if real.is_dir():
            raise Refusal(f"{path} is a folder. Give a file's name.")
        if source and _is_within(real, source):
            raise Refusal(f"{path} is the file that this command reads. Choose another name.")
        if _is_the_apps(folder, real):
            raise Refusal(f"{path} is among the app's own files. Choose another name or folder.")
        if isinstance(content, bytes) and real.is_file() and is_database(real):
            raise Refusal(f"{path} is a game or another database. Choose another name.")
        old = _whole_bytes(real) if real.is_file() else b""
        try:
            copies = folder_for(folder.backups / "replaced", real)
            copy = keep_copy(copies, real.name[-50:], old) if old and old != content else None
        except OSError as error:
            why = f"no copy of it can be kept in {folder.backups}: {cause(error)}"
            raise Refusal(f"{path} is left as it is, since {why}.") from None
        if isinstance(content, bytes):
            write_atomically(real, content)
        else:
            try:
                write_whole(real, content, replace=True)
            except NotSaved as error:
                raise Refusal(f"{path} cannot be written: {error}.") from None
    return f" The old {path.name} is kept as {copy}." if copy else ""


def _whole_bytes(path: Path) -> bytes:
    """Returns a file's bytes for a copy. A game that crashed in mid-write is whole only with its journal."""
    with suppress(BadGame, OSError):
        if game_format.is_half_written(path):
            return game_format.file_bytes(game_format.read(path))
    return path.read_bytes()


def _is_the_apps(folder: DataFolder, path: Path) -> bool:
    homes = (folder.path, usual_place())
    own = [home / name for home in homes for name in _OWN]
    own += [aside for home in homes for aside in home.glob("*.json.set-aside*")]
    return path.name.endswith((".sedan-journal", ".sedan.lock")) or any(_is_within(path, place) for place in own)


def _is_within(path: Path, place: Path) -> bool:
    """Returns whether `path` is within `place`, even by a hard link or another case of letter."""
    for each in (path, *path.parents):
        with suppress(OSError):
            if each == Path(os.path.realpath(place)) or each.samefile(place):
                return True
    return False
