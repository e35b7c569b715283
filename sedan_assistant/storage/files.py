"""Reading and writing whole files safely."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path

from sedan_assistant.refusal import Refusal

Stamp = tuple[int, ...]


def cause(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) and error.strerror else str(error)).rstrip(".")


def stamp_from(status: os.stat_result) -> Stamp:
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def short_stem(path: Path) -> str:
    """Returns a file's name without its ending, cut so that words can be added within the limit of 255 bytes."""
    stem = path.stem
    while len(os.fsencode(stem)) > 200:
        stem = stem[:-1]
    return stem


def numbered_names(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    return (folder / f"{stem}{f' ({n})' if n > 1 else ''}{suffix}" for n in count(1))


def free_name(folder: Path, stem: str, suffix: str) -> Path:
    return next(path for path in numbered_names(folder, stem, suffix) if not os.path.lexists(path))


def write_atomically(path: Path, data: bytes, *, replace: bool = True) -> None:
    """Writes a file so that a crash leaves the old file or the new one, never a part."""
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
            _sync(file.fileno())
        if replace:
            with suppress(OSError):
                # The draft takes the old file's permissions. It must stay writable, or Windows could not delete it.
                draft.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
            draft.replace(path)
        else:
            _give_free_name(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    # Windows cannot open a folder, and has no need to sync one.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _give_free_name(draft: Path, path: Path) -> None:
    try:
        # Unlike a rename, a link fails if another window has just taken the name.
        os.link(draft, path)
    except OSError:
        if os.path.lexists(path):
            raise FileExistsError(f"{path.name} exists already") from None
        # A memory stick's file system has no links.
        draft.replace(path)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # On macOS `fsync` leaves the data in the drive's cache. Some network shares refuse the full sync.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


@contextmanager
def refusing(path: Path) -> Iterator[None]:
    """Turns a failure to write the file into a refusal."""
    try:
        yield
    except OSError as error:
        # Windows says only "Access is denied" of a file that a viewer has open.
        held = sys.platform == "win32" and isinstance(error, PermissionError) and os.path.lexists(path)
        hint = " If another program has it open, close it there." if held else ""
        raise Refusal(f"{path} cannot be written: {cause(error)}.{hint}") from None


def write_own_file(path: Path, data: bytes) -> None:
    """Writes a file whose name the app chose. A name that the referee chose goes to `write_user_file`."""
    with refusing(path):
        write_atomically(path, data)


def file_stem(title: str) -> str:
    return " ".join(re.sub(r"[^\w ,'()-]", " ", title).split())[:60].strip()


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


def last_changed(path: Path) -> date | None:
    try:
        return date.fromtimestamp(path.stat().st_mtime)
    except (OSError, OverflowError, ValueError):
        return None
