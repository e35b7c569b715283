"""The referee's own scenarios in the data folder, with the unfinished and the deleted ones beside them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sedan_assistant.importing.scenarios.drafts import Draft, unchecked
from sedan_assistant.importing.scenarios.files import MAX_BYTES, SUFFIX, read_scenario, scenario_bytes
from sedan_assistant.importing.scenarios.maps import checked_map
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.scenario import Scenario
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.document_checks import check_tables
from sedan_assistant.storage.files import cause, file_stem, free_name, read_limited, short_stem, write_own_file

_MAX_DRAFT_BYTES = 50_000_000


def stem_for(title: str) -> str:
    return file_stem(title) or "Scenario"


@contextmanager
def _changing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"{path} cannot be moved or removed: {cause(error)}.") from None


def _files(folder: Path, suffix: str) -> list[Path]:
    with suppress(OSError):
        found = (path for path in folder.iterdir() if path.suffix.lower() == suffix and path.is_file())
        # On a USB stick or a share, macOS keeps a file's metadata in a second file whose name starts with `._`.
        return sorted((path for path in found if not path.name.startswith("._")), key=lambda path: path.stem.casefold())
    return []


class Shelf:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._unfinished, self._deleted = folder.scenarios / "unfinished", folder.scenarios / "deleted"

    def saved(self) -> list[Path]:
        return _files(self._folder.scenarios, SUFFIX)

    def unfinished(self) -> list[Path]:
        return _files(self._unfinished, ".json")

    def save(self, scenario: Scenario, name: str = "") -> Path:
        """Saves a scenario. With no `name` it takes a new file name, so that two with one title both stay."""
        home = self._folder.scenarios
        path = home / Path(name).name if name else free_name(home, stem_for(scenario.title), SUFFIX)
        data = scenario_bytes(scenario)
        # The old file may have comments, or changes made since the form read it.
        if path.is_file() and (old := read_limited(path, MAX_BYTES)) != data:
            write_own_file(free_name(self._deleted, short_stem(path), SUFFIX), old)
        write_own_file(path, data)
        return path

    def title_of(self, name: str) -> str | None:
        with suppress(Refusal):
            return read_scenario(self._folder.tables, self._folder.scenarios / Path(name).name).title
        return None

    def take_in(self, path: Path) -> Path:
        """Copies a scenario file to the shelf, comments and all, unless that scenario is there already."""
        scenario = read_scenario(self._folder.tables, path)
        for own in self.saved():
            with suppress(Refusal):
                if read_scenario(self._folder.tables, own) == scenario:
                    return own
        copy = free_name(self._folder.scenarios, stem_for(scenario.title), SUFFIX)
        write_own_file(copy, read_limited(path, MAX_BYTES))
        return copy

    def keep_draft(self, draft: Draft, path: Path | None) -> Path:
        path = path or free_name(self._unfinished, stem_for(draft.get("title", "")), ".json")
        write_own_file(path, json.dumps(draft, indent=1).encode())
        return path

    def read_draft(self, path: Path) -> Draft:
        try:
            scenario = unchecked(draft := json.loads(read_limited(path, _MAX_DRAFT_BYTES)))
        except (ValueError, RecursionError, TypeError, AttributeError, KeyError):
            raise Refusal(f"{path.name} is damaged.") from None
        check_tables(scenario.tables)
        return dict(draft, map={"picture": checked_map(scenario.map).picture}) if scenario.map else dict(draft)

    def drop_draft(self, path: Path) -> None:
        with _changing(path):
            path.unlink(missing_ok=True)

    def delete(self, path: Path) -> Path:
        return _move(path, self._deleted)

    def put_back(self, path: Path) -> Path:
        return _move(path, self._folder.scenarios if path.suffix.lower() == SUFFIX else self._unfinished)


def _move(path: Path, folder: Path) -> Path:
    with _changing(path):
        folder.mkdir(parents=True, exist_ok=True)
        return path.rename(free_name(folder, short_stem(path), path.suffix))
