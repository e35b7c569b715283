"""Reading and writing whole files safely."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from sedan_assistant.refusal import Refusal


def cause(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) and error.strerror else str(error)).rstrip(".")


def write_atomically(path: Path, data: bytes, *, replace: bool = True) -> None:
    """After a crash the file is the old one or the new one, never a part."""
    path = Path(os.path.realpath(path))
    if path.exists() and not (replace and path.is_file()):
        raise FileExistsError(f"{path.name} exists already")
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    # Windows cannot open a folder, and has no need to sync one.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_export(path: Path, data: bytes) -> None:
    """Write a report, kit or table. A slip of the hand must not put one in a game's place."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                if file.read(15) == b"SQLite format 3":
                    raise Refusal(f"{path} is a game or another database. Choose another name.")
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Give a file's name.")
        if path.is_char_device() or path.is_fifo():
            path.write_bytes(data)
        else:
            write_atomically(path, data)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {cause(error)}.") from None


def read_limited(path: Path, limit: int) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise Refusal(f"{path} is a folder, not a file.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {cause(error)}.") from None
    if len(data) > limit:
        raise Refusal(f"{path.name} is larger than the limit of {limit // 1_000_000} MB.")
    return data
