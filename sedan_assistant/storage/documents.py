"""The JSON files: settings, the referee's tables, and saved forces. Each names its format and version."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from attrs import asdict, field, fields

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal, checked_text, shorten
from sedan_assistant.rules.cards import DECKS, Copies, DeckName, check_copies, own_card
from sedan_assistant.rules.force_lists import MAX_STANDS
from sedan_assistant.rules.forces import Force
from sedan_assistant.rules.sides import SIDES
from sedan_assistant.rules.stands import Kind
from sedan_assistant.rules.table_edits import typed_value, with_sheet
from sedan_assistant.rules.tables import Tables, UserTables
from sedan_assistant.storage.serialise import reader, serialise
from sedan_assistant.storage.shipped import rulebook

VERSION = 1
THEMES = ("system", "light", "dark", "contrast")
ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200)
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


def _write(kind: str, body: dict[str, Any]) -> bytes:
    document = {"format": f"sedan-assistant {kind}", "version": VERSION, **body}
    # A file name that is not valid Unicode is kept as a JSON escape.
    return (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode(errors="backslashreplace")


def _read(kind: str, text: str, structure: Callable[[dict[str, Any]], T]) -> T:
    try:
        document = json.loads(text)
        if not isinstance(document, dict) or document.pop("format", "") != f"sedan-assistant {kind}":
            raise Refusal(f"It is not a Sedan Assistant {kind} file.")
        if document.pop("version") > VERSION:
            raise Refusal("It was saved by a newer Sedan Assistant.")
        return structure(document)
    except json.JSONDecodeError as error:
        raise Refusal(f"It is damaged at line {error.lineno}.") from None
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError, OverflowError):
        raise Refusal("It is damaged: a value is missing or of the wrong kind.") from None


def settings_bytes(settings: Settings) -> bytes:
    return _write("settings", asdict(settings))


def read_settings(text: str) -> Settings:
    def structure(data: dict[str, Any]) -> Settings:
        settings: Settings = reader(Settings)({f.name: data[f.name] for f in fields(Settings) if f.name in data})
        if settings.theme not in THEMES or settings.zoom not in ZOOMS or "\0" in "".join(settings.recent):
            raise ValueError
        return settings

    return _read("settings", text, structure)


def tables_bytes(user: UserTables) -> bytes:
    return _write("tables", serialise(user))


def read_tables(text: str) -> UserTables:
    return _read("tables", text, lambda data: _checked(reader(UserTables)(data)))


def _check_text(text: str) -> None:
    if checked_text(text, "A name or cell") != text:
        raise Refusal(f"“{shorten(checked_text(text, ''))}” has stray spaces or control characters.")


def _checked(user: UserTables) -> UserTables:
    tables = Tables(rulebook(), user)
    for key, sheet in user.sheets.items():
        with_sheet(tables, key, sheet)
        for text in (*sheet.columns, *sheet.rows, *(t for row in sheet.rows.values() for t in row.values())):
            _check_text(text)
        if any(column not in sheet.columns for row in sheet.rows.values() for column in row):
            raise ValueError
    for key, text in user.values.items():
        # A distance may name a column that has since been removed.
        if tables.book.values[key].kind != "distance":
            typed_value(tables, key, text)
        _check_text(text)
    for deck, held in user.cards.items():
        for copies in held:
            _check_card(tables, deck, copies)
    return user


def _check_card(tables: Tables, deck: DeckName, copies: Copies) -> None:
    card = copies.card
    check_copies(copies.count)
    _check_text(card.title)
    if deck not in DECKS or not (card.is_own or card.key in tables.book.decks[deck]):
        raise ValueError
    if card.is_own and own_card(card.title, card.text, card.lasts) != card:
        raise ValueError


def forces_bytes(forces: list[Force]) -> bytes:
    return _write("forces", {"forces": serialise(forces)})


def read_forces(text: str) -> list[Force]:
    def structure(data: dict[str, Any]) -> list[Force]:
        forces: list[Force] = reader(list[Force])(data["forces"])
        for force in forces:
            _check_text(force.name)
            for side, lines in force.lines.items():
                counts_fit = lines and all(1 <= line.count <= MAX_STANDS for line in lines)
                if side not in SIDES or not counts_fit or any(line.kind not in (None, *Kind) for line in lines):
                    raise ValueError
                for line in lines:
                    _check_text(line.name)
        return forces

    return _read("forces", text, structure)
