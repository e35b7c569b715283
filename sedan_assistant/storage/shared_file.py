"""A file in the data folder that several windows may change."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic, TypeVar

from sedan_assistant.refusal import Refusal
from sedan_assistant.storage.backups import copies_in, keep_copy, keep_older_format
from sedan_assistant.storage.documents import VERSION, Document, Parsed
from sedan_assistant.storage.files import Stamp, cause, free_name, stamp_from, write_atomically
from sedan_assistant.storage.locks import Busy, Lock

LOCK_WAIT_SECONDS = 3
# Each keystroke is saved, so plain edits keep a version only this often.
EDIT_SECONDS = 15 * 60
_RESTORE = "choose Game › Restore tables, forces or settings"
T = TypeVar("T")


class SharedFile(Generic[T]):
    """A file whose every change is made to what it holds at that moment, so no window undoes another's."""

    def __init__(self, folder: Path, backups: Path, document: Document[T], tell: Callable[[str], None]) -> None:
        self.path = folder / f"{document.kind}.json"
        self._backups, self._document, self._tell = backups, document, tell
        # The file's bytes as last read or written, or None if there was no file.
        self._bytes: bytes | None = None
        self._parsed = Parsed(document.default, VERSION)
        self._stamp: Stamp | None = None
        self._unreadable = False
        # The changes that could not be written yet. `_value` is the file's value with those changes made.
        self._pending: list[Callable[[T], T]] = []
        self._value = document.default
        self._versions = backups / document.kind
        # The pending change that needs an earlier version kept, such as "a reset", and when an edit last kept one.
        self._step, self._edit_kept_at = "", 0.0
        self._looked_aside = False

    def read(self) -> T:
        with suppress(OSError):
            if stamp_from(self.path.stat()) == self._stamp:
                return self._value
        try:
            self._load()
        except Refusal as refusal:
            if not self._unreadable:
                self._tell(f"{refusal} It is left as it is, and nothing is saved to it until it can be read.")
            self._unreadable = True
        return self._value

    def versions(self) -> Iterator[tuple[str, T]]:
        """Yields the earlier versions that can be read, newest first, each with when and why it was kept."""
        for path in copies_in(self._versions):
            with suppress(OSError, Refusal):
                _, day, hour, why = path.stem.split(" ", 3)
                yield f"{day} {hour.replace('.', ':')}, {why}", self._document.parse(path.read_bytes()).value

    def loss(self) -> str:
        """Says why the value may be empty though the referee has filled it, or returns ""."""
        if self._unreadable:
            return f"{self.path} cannot be read."
        if self._bytes is None and (aside := self._set_aside_files()):
            return f"{self.path.name} was set aside as {aside[0]}. Mend or delete that file, or import a good copy."
        return ""

    def change(self, edit: Callable[[T], T], *, hold: bool, step: str = "") -> None:
        """Make a change and save it, or refuse. With `hold`, one that cannot be written goes with the next.

        A `step`, such as "a reset", is written only once the version before it is kept.
        """
        self._step = step or (self._step if self._pending else "")
        # The lock file is never deleted, since that would let in a third window while a second waits.
        lock = Lock(self.path.with_name(".lock"))
        try:
            try:
                with self._writing():
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    lock.take(LOCK_WAIT_SECONDS)
                self._load()
            except Refusal:
                self._hold(edit, hold)
                raise
            value = edit(self._value)
            if value != self._parsed.value:
                data = self._bytes_of(value)
                try:
                    self._keep_version(value)
                    self._write(data)
                except Refusal:
                    self._hold(edit, hold)
                    raise
                self._bytes, self._parsed, self._stamp = data, Parsed(value, VERSION), None
            self._value, self._pending = value, []
        finally:
            lock.release()

    def _hold(self, edit: Callable[[T], T], wanted: bool) -> None:
        if wanted:
            self._value = edit(self._value)
            self._pending.append(edit)

    def _load(self) -> None:
        """Reads the file. A file that can be neither read nor set aside is refused."""
        self._stamp = None
        if not self._looked_aside:
            self._looked_aside = True
            self._take_up_set_aside()
        try:
            stamp = stamp_from(self.path.stat())
            data = self.path.read_bytes() if self.path.is_file() else b""
        except (FileNotFoundError, NotADirectoryError):
            stamp, data = None, None
        except OSError as error:
            raise Refusal(f"{self.path} cannot be read: {cause(error)}.") from None
        if data != self._bytes:
            parsed = Parsed(self._document.default, VERSION)
            try:
                parsed = parsed if data is None else self._document.parse(data)
            except Refusal as refusal:
                self._set_aside(str(refusal))
                stamp, data = None, None
            self._bytes, self._parsed, self._value = data, parsed, parsed.value
            for edit in self._pending:
                self._value = edit(self._value)
            for remark in parsed.remarks:
                self._tell(f"{self.path.name}: {remark}")
        self._stamp, self._unreadable = stamp, False

    def _set_aside(self, why: str) -> None:
        aside = free_name(self.path.parent, f"{self.path.name}.set-aside", "")
        try:
            self.path.rename(aside)
        except OSError as error:
            raise Refusal(f"{self.path} can be neither used nor set aside ({cause(error)}). {why}") from None
        offer = f" For an earlier version, {_RESTORE}." if copies_in(self._versions) else ""
        self._tell(f"{self.path.name} was set aside as {aside.name} in {self.path.parent}. {why}{offer}")

    def _set_aside_files(self) -> list[Path]:
        with suppress(OSError):
            return sorted(self.path.parent.glob(f"{self.path.name}.set-aside*"), key=os.path.getmtime, reverse=True)
        return []

    def _take_up_set_aside(self) -> None:
        """Takes up a file that was set aside and now reads: one that an older release refused, or the referee mended."""
        for aside in filter(os.path.isfile, self._set_aside_files()):
            with suppress(OSError, Refusal):
                self._document.parse(data := aside.read_bytes())
                if os.path.lexists(self.path):
                    keep_copy(self._versions, "found set aside.json", data)
                    aside.unlink()
                    self._tell(f"{aside.name} can be read again, and is now in the backups. To use it, {_RESTORE}.")
                else:
                    aside.rename(self.path)
                    self._tell(f"{aside.name} can be read again, so it is back in use as {self.path.name}.")

    def _keep_version(self, new: T) -> None:
        old, chosen = self._parsed.value, self._document.chosen
        due = abs(time.time() - self._edit_kept_at) > EDIT_SECONDS
        if self._step:
            with self._writing("no copy can be kept first ({})"):
                keep_copy(self._versions, f"before {self._step}.json", self._bytes or self._document.to_bytes(old))
        elif due and chosen(old) != chosen(new):
            self._edit_kept_at = time.time()
            # The edit is saved even if the earlier version cannot be kept.
            with suppress(OSError):
                if self._bytes:
                    keep_copy(self._versions, "before an edit.json", self._bytes)

    def _bytes_of(self, value: T) -> bytes:
        try:
            # The value is checked as a read would check it, so that what is saved will open again.
            self._document.check(value)
        except Refusal as refusal:
            raise Refusal(f"That cannot be kept in {self.path.name}. {refusal}") from None
        return self._document.to_bytes(value)

    def _write(self, data: bytes) -> None:
        copy = None
        if self._bytes is not None and self._parsed.version < VERSION:
            with self._writing("it is in an older format, and no copy can be kept first ({})"):
                copy = keep_older_format(self._backups, self.path, self._parsed.version, self._bytes)
        with self._writing():
            write_atomically(self.path, data)
        if copy:
            self._tell(f"{self.path.name} is now in a newer format, and the file as it was is kept as {copy}.")

    @contextmanager
    def _writing(self, why: str = "{}") -> Iterator[None]:
        """Turns a failure into a refusal, with its cause in the braces of `why`."""
        try:
            yield
        except (OSError, Busy) as error:
            raise Refusal(f"{self.path} cannot be written: {why.format(cause(error))}.") from None
