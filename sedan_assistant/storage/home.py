"""Where each system keeps the data folder, and bringing it from where it used to be."""

import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.storage import documents
from sedan_assistant.storage.backups import Backups
from sedan_assistant.storage.files import cause
from sedan_assistant.storage.shared_file import SharedFile

_NAME = "sedan-assistant"
_ON_A_MAC = Path("Library/Application Support", _NAME)


def usual_place() -> Path:
    if sys.platform == "win32":
        return Path.home() / "Saved Games" / _NAME
    if sys.platform == "darwin":
        return Path.home() / _ON_A_MAC
    import platformdirs

    return platformdirs.user_data_path(_NAME, appauthor=False)


def usual_folder(tell: Callable[[str], None]) -> Path:
    if sys.platform == "win32":
        return windows_folder(Path.home(), Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local"), tell)
    if sys.platform == "darwin":
        return mac_folder(Path.home(), os.environ.get("XDG_DATA_HOME", "").strip(), tell)
    return usual_place()


def mac_folder(home: Path, xdg: str, tell: Callable[[str], None]) -> Path:
    """Returns the Mac's data folder. Older versions followed XDG_DATA_HOME, which Terminal may set and Finder does not."""
    folder, old = home / _ON_A_MAC, Path(xdg, _NAME)
    if not (xdg and old.is_dir()):
        return folder
    if not folder.exists():
        return _brought_from([old], folder, tell)
    if not old.samefile(folder) and not all(
        (folder / each.relative_to(old)).exists() for each in old.glob("games/*.sedan")
    ):
        tell(f"Some of your games are in {old}, which is no longer used. Move them to {folder}, or use --data-dir.")
    return folder


def windows_folder(home: Path, app_data: Path, tell: Callable[[str], None]) -> Path:
    """Returns a folder outside AppData, which the Microsoft Store's Python redirects and deletes on uninstall."""
    folder = home / "Saved Games" / _NAME
    if folder.exists():
        return folder
    places = [app_data / _NAME, *app_data.glob(f"Packages/PythonSoftwareFoundation.*/LocalCache/Local/{_NAME}")]
    return _brought_from(places, folder, tell)


def _brought_from(places: list[Path], folder: Path, tell: Callable[[str], None]) -> Path:
    if not (earlier := sorted(filter(os.path.isdir, places), key=os.path.getmtime)):
        return folder
    try:
        _copy(earlier, folder)
    except OSError as error:
        # Another window may have made the folder meanwhile.
        if folder.exists():
            return folder
        tell(f"Your games and tables stay in {earlier[-1]}, since they cannot be copied to {folder}: {cause(error)}.")
        return earlier[-1]
    _follow_games(places, folder, tell)
    old = " and ".join(map(str, earlier))
    tell(f"Your games, tables and settings are now kept in {folder}. They were copied from {old}, left as it was.")
    return folder


def _copy(earlier: list[Path], folder: Path) -> None:
    """Copies all the earlier folders or none. Of two files with one name, the last-used folder's file wins."""

    def copy(source: str, target: str) -> None:
        # This does what `copy2` does, since `copy2` calls a function that Wine lacks.
        shutil.copystat(source, shutil.copyfile(source, target))

    draft = folder.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        for each in earlier:
            shutil.copytree(
                each, draft, ignore=shutil.ignore_patterns("*.lock"), copy_function=copy, dirs_exist_ok=True
            )
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _follow_games(places: list[Path], folder: Path, tell: Callable[[str], None]) -> None:
    """Points backups and the Recent list at the moved games, since both know a game by its path."""
    backups = folder / "backups"
    moved = {place / game.relative_to(folder): game for game in folder.glob("games/**/*.sedan") for place in places}
    for old, new in moved.items():
        with suppress(OSError):
            Backups(backups, old).folder.rename(Backups(backups, new).folder)

    def follow(saved: documents.Settings) -> documents.Settings:
        return evolve(saved, recent=list(dict.fromkeys(str(moved.get(Path(name), name)) for name in saved.recent)))

    # If the recent list cannot be rewritten, it names the old files, which still open.
    with suppress(Refusal):
        SharedFile(folder, backups, documents.SETTINGS, tell).change(follow, hold=False)
