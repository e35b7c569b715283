"""The data that ships in resources/."""

import tomllib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import evolve

from sedan_assistant.rules.tables.model import Cell, Origin, Rulebook, Table, TableRow
from sedan_assistant.storage.serialise import from_own

if TYPE_CHECKING:
    from sedan_assistant.dyle.guide import DyleBook

# Qt needs real files, which importlib.resources does not promise.
_PACKAGE = Path(__file__).parent.parent
# A wheel has the resources inside the package, and a checkout has them beside it.
RESOURCES = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"
_ORIGINS: tuple[Origin, ...] = ("printed", "ruling", "estimated")


@cache
def text(name: str) -> str:
    return (RESOURCES / name).read_text(encoding="utf-8")


def toml(name: str) -> dict[str, Any]:
    return tomllib.loads(text(name))


def _row(data: dict[str, Any]) -> TableRow:
    cells = {c: Cell(value, origin) for origin in _ORIGINS for c, value in data.get(origin, {}).items()}
    return TableRow(data["name"], cells, data.get("origin", "printed"), tuple(data["aliases"]))


@cache
def rulebook() -> Rulebook:
    data = toml("rules.toml")
    data["cards"] = {key: {"key": key, **card} for key, card in data["cards"].items()}
    book = from_own(data | {"tables": {}}, Rulebook)
    tables = {
        key: Table(key, table["title"], table["heading"], tuple(table["columns"]), tuple(map(_row, table["rows"])))
        for key, table in toml("tables.toml").items()
    }
    return evolve(book, tables=tables)


@cache
def dyle_book() -> "DyleBook":
    from sedan_assistant.dyle.guide import DyleBook

    data = toml("dyle.toml")
    data["guide"] = [point | {"text": point["text"].format(**data)} for point in data["guide"]]
    return from_own(data, DyleBook)
