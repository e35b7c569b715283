"""A file in the data folder that several windows may change."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from sedan_assistant.refusal import Refusal
from sedan_assistant.storage.backups import keep_older_format
from sedan_assistant.storage.documents import VERSION, Document, Parsed
from sedan_assistant.storage.files import Stamp, cause, free_name, stamp_of, write_atomically
from sedan_assistant.storage.locks import Busy, Lock

LOCK_WAIT_SECONDS = 3
T = TypeVar("T")


class SharedFile(Generic[T]):
    """Each change is made to what the file holds at that moment, so no window undoes another's."""

    def __init__(self, folder: Path, backups: Path, document: Document[T], tell: Callable[[str], None]) -> None:
        self.path = folder / f"{document.kind}.json"
        self._backups, self._document, self._tell = backups, document, tell
        # The file as it was last read or written. There are no bytes where there was no file.
        self._bytes: bytes | None = None
        self._parsed = Parsed(document.default, VERSION)
        self._stamp: Stamp | None = None
        self._unreadable = False
        # The changes that could not be written yet, and the file's value with them made.
        self._pending: list[Callable[[T], T]] = []
        self._value = document.default

    def read(self) -> T:
        """The value now. Where the file cannot be read, the last one known, with a message."""
        with suppress(OSError):
            if stamp_of(self.path) == self._stamp:
                return self._value
        try:
            self._load()
        except Refusal as refusal:
            if not self._unreadable:
                self._tell(f"{refusal} It is left as it is, and nothing is saved to it until it can be read.")
            self._unreadable = True
        return self._value

    def change(self, edit: Callable[[T], T], *, hold: bool) -> None:
        """Make a change and save it, or refuse. With `hold`, one that cannot be written goes with the next."""
        # The side file stays: deleting it would let in a third window while a second waits.
        lock = Lock(self.path.with_name(".lock"))
        try:
            try:
                self._take(lock)
                self._load()
            except Refusal:
                self._hold(edit, hold)
                raise
            value = edit(self._value)
            if value != self._parsed.value:
                data = self._bytes_of(value)
                try:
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

    def _take(self, lock: Lock) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            lock.take(LOCK_WAIT_SECONDS)
        except OSError as error:
            raise self._unwritable(cause(error)) from None
        except Busy:
            raise self._unwritable("another window is writing there") from None

    def _load(self) -> None:
        """Refuses where there is a file that can be neither read nor set aside."""
        self._stamp = None
        try:
            stamp = stamp_of(self.path)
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
        self._tell(f"{self.path.name} was set aside as {aside.name} in {self.path.parent}. {why}")

    def _bytes_of(self, value: T) -> bytes:
        try:
            # What is saved must open again.
            self._document.check(value)
        except Refusal as refusal:
            raise Refusal(f"That cannot be kept in {self.path.name}. {refusal}") from None
        return self._document.to_bytes(value)

    def _write(self, data: bytes) -> None:
        copy = None
        if self._bytes is not None and self._parsed.version < VERSION:
            try:
                copy = keep_older_format(self._backups, self.path, self._parsed.version, self._bytes)
            except OSError as error:
                why = f"it is in an older format, and no copy can be kept first ({cause(error)})"
                raise self._unwritable(why) from None
        try:
            write_atomically(self.path, data)
        except OSError as error:
            raise self._unwritable(cause(error)) from None
        if copy:
            self._tell(f"{self.path.name} is now in a newer format, and the file as it was is kept as {copy}.")

    def _unwritable(self, why: str) -> Refusal:
        return Refusal(f"{self.path} cannot be written: {why}.")
