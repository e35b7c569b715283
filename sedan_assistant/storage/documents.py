"""The JSON files: settings, the referee's tables, and saved forces. Each names its format and version."""

import json
import os
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import asdict, evolve, field, fields, frozen

from sedan_assistant.refusal import Fault, Refusal
from sedan_assistant.rules.forces.roster import Force
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.storage.document_checks import (
    check_forces,
    check_prose,
    check_tables,
    mend_printed_cards,
    structured,
)
from sedan_assistant.storage.serialise import to_plain

VERSION = 4
THEMES = ("system", "light", "dark", "contrast")
ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200)
RECENT_GAMES = 10
T = TypeVar("T")


@frozen
class Settings:
    theme: str = "system"
    zoom: int = 100
    odds: bool = True
    animation: bool = True
    inches: bool = False
    stay_awake: bool = True
    recent: list[str] = field(factory=list)
    # Window sizes and splitter positions, as Qt writes them.
    layout: dict[str, str] = field(factory=dict)


class Parsed(NamedTuple, Generic[T]):
    value: T
    version: int
    # Messages for the referee about what was mended while the file was read.
    remarks: tuple[str, ...] = ()


class Document(NamedTuple, Generic[T]):
    kind: str
    default: T
    from_body: Callable[[dict[str, Any], int], Parsed[T]]
    to_body: Callable[[T], dict[str, Any]]
    check: Callable[[T], None]
    # Picks out the part that the referee chose. Only a change to that part keeps an earlier version.
    chosen: Callable[[T], T] = lambda value: value

    def parse(self, data: bytes) -> Parsed[T]:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeError:
            raise Refusal("It is damaged: it is not UTF-8 text.") from None
        parsed = self.from_body(*_body_and_version(self.kind, text))
        self.check(parsed.value)
        return parsed

    def to_bytes(self, value: T) -> bytes:
        document = {"format": f"sedan-assistant {self.kind}", "version": VERSION, **self.to_body(value)}
        # A file name that is not valid Unicode is kept as a JSON escape.
        return (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode(errors="backslashreplace")


def _body_and_version(kind: str, text: str) -> tuple[dict[str, Any], int]:
    try:
        body = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(f"It is damaged at line {error.lineno}.") from None
    except (ValueError, RecursionError):
        raise Refusal("It is damaged: a number is too long, or its brackets go too deep.") from None
    if not isinstance(body, dict) or body.pop("format", "") != f"sedan-assistant {kind}":
        raise Refusal(f"It is not a Sedan Assistant {kind} file.")
    version = body.pop("version", None)
    if type(version) is not int or version < 1:
        raise Fault(["version"], "It must be a whole number, 1 or more.")
    if version > VERSION:
        raise Refusal("It was saved by a newer Sedan Assistant.")
    return body, version


def _settings_from(body: dict[str, Any], version: int) -> Parsed[Settings]:
    settings: Settings = structured(Settings, {f.name: body[f.name] for f in fields(Settings) if f.name in body})
    # A recent game whose name this system cannot use is dropped, so that the other settings are kept.
    return Parsed(evolve(settings, recent=[name for name in settings.recent if _can_name_a_file(name)]), version)


def _can_name_a_file(name: str) -> bool:
    try:
        return bool(name) and b"\0" not in os.fsencode(name)
    except UnicodeError:
        return False


def _check_settings(settings: Settings) -> None:
    for name, choices in (("theme", THEMES), ("zoom", ZOOMS)):
        if getattr(settings, name) not in choices:
            raise Fault([name], f"It must be one of {', '.join(map(str, choices))}.")
    for name, text in settings.layout.items():
        check_prose(name, "layout", name)
        check_prose(text, "layout", name)


def _tables_from(body: dict[str, Any], version: int) -> Parsed[UserTables]:
    user: UserTables = structured(UserTables, body)
    if version > 1:
        return Parsed(user, version)
    # Version 1 stored a club's cards unchecked, so faulty ones are mended instead of refusing all the tables.
    user, remarks = mend_printed_cards(user)
    return Parsed(user, version, tuple(remarks))


def _forces_from(body: dict[str, Any], version: int) -> Parsed[list[Force]]:
    return Parsed(structured(list[Force], body.get("forces"), "forces"), version)


def _chosen_settings(settings: Settings) -> Settings:
    return evolve(settings, recent=[], layout={})


SETTINGS = Document("settings", Settings(), _settings_from, asdict, _check_settings, _chosen_settings)
TABLES: Document[UserTables] = Document("tables", UserTables(), _tables_from, to_plain, check_tables)
FORCES: Document[list[Force]] = Document(
    "forces", [], _forces_from, lambda forces: {"forces": to_plain(forces)}, check_forces
)


def read_tables(text: str) -> UserTables:
    """Reads a club's file. Nothing is mended: any fault refuses the whole file."""
    user: UserTables = structured(UserTables, _body_and_version(TABLES.kind, text)[0])
    check_tables(user)
    return user
