"""The rulebook's values, the referee's own, and the tables that they make together."""

import re
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from attrs import field, frozen

from sedan_assistant.rules.pieces import KNOWN_SEQUENCE, SIDES, Card, Copies, DeckName, Kind, Side
from sedan_assistant.rules.tables.combat_rules import CombatRules
from sedan_assistant.rules.tables.names import name_key
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.tables.roles import Role, RoleWords, is_for_vehicles, propose_roles, says
from sedan_assistant.value import Value

Origin = Literal["printed", "ruling", "estimated", "yours"]
TABLES = ("afv", "guns")
ARMY = "Army"
BOTH = "Both"
ARMIES = ("French", "German", BOTH)
HAS_MG = "Has MG"
SABOTAGE_ON = "Sabotage on"
# Each built-in die column, and the column that names its gun.
DIE_COLUMNS = {"Main gun die": "Main gun", "Second gun die": "Second gun", "Die": ""}


@frozen(slots=False, eq=False, repr=False)
class Cell(Value):
    text: str
    origin: Origin

    def __str__(self) -> str:
        return f"≈ {self.text}" if self.origin == "estimated" else self.text


@frozen(slots=False, eq=False, repr=False)
class TableRow(Value):
    name: str
    cells: Mapping[str, Cell]
    origin: Origin = "printed"
    aliases: tuple[str, ...] = ()

    def text(self, column: str) -> str:
        return self.cells[column].text if column in self.cells else ""

    @property
    def side(self) -> Side | None:
        army = self.text(ARMY).lower()
        return Side(army) if army in SIDES else None


@frozen
class Table:
    key: str
    title: str
    heading: str
    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]
    roles: Mapping[str, Role] = field(factory=dict)

    @cached_property
    def _by_key(self) -> dict[str, TableRow]:
        return {name_key(name): row for row in self.rows for name in (*row.aliases, row.name)}

    def role(self, column: str) -> Role:
        return self.roles.get(column, Role.INFORMATION)

    def roles_open_to(self, column: str) -> tuple[Role, ...]:
        """Returns the roles a column may take. Call it on the rulebook's table, whose columns may have a job."""
        if column not in self.columns:
            return tuple(Role)
        if column in DIE_COLUMNS:
            return tuple(role for role in Role if role.is_weapon)
        return (Role.INFORMATION,) if column in (ARMY, HAS_MG, SABOTAGE_ON, *DIE_COLUMNS.values()) else tuple(Role)

    def find(self, name: str) -> TableRow | None:
        return self._by_key.get(name_key(name))


@frozen(slots=False, eq=False, repr=False)
class Sheet(Value):
    columns: tuple[str, ...] = ()
    rows: Mapping[str, Mapping[str, str]] = field(factory=dict)
    # The roles that the referee has chosen. Other columns have the one that is proposed for them.
    roles: Mapping[str, Role] = field(factory=dict)

    def cells_under(self, column: str) -> list[str]:
        return [cells[column] for cells in self.rows.values() if column in cells]


@frozen(slots=False, eq=False, repr=False)
class UserTables(Value):
    sheets: Mapping[str, Sheet] = field(factory=dict)
    values: Mapping[str, str] = field(factory=dict)
    # By deck: the cards that differ from the printed ones in each new game.
    cards: Mapping[DeckName, tuple[Copies, ...]] = field(factory=dict)
    combat: CombatRules = field(factory=CombatRules)

    def sheet(self, table: str) -> Sheet:
        return self.sheets.get(table, Sheet())


@frozen(slots=False, eq=False, repr=False)
class Option(Value):
    label: str
    choices: Mapping[str, str]


@frozen(slots=False, eq=False, repr=False)
class MasterValue(Value):
    label: str
    kind: str


@frozen(slots=False, eq=False, repr=False)
class ScareValues(Value):
    die: int
    radius_cm: int
    edge_cm: int
    panics: int
    runs: int


class OwnTables(NamedTuple):
    """The tables of a battle whose scenario carried some: the scenario's and the referee's together."""

    at_start: UserTables
    now: UserTables


@frozen(slots=False, eq=False, repr=False)
class Rulebook(Value):
    range_modifiers: Mapping[Band, int]
    aircraft_bonus: int
    cut_dice: str
    sabotage_die: int
    sabotage_fails_on: int
    quick_dice: list[int]
    scare: ScareValues
    artillery: Mapping[Side, str]
    barred_works: Mapping[Side, list[Kind]]
    crosses_teeth: list[Kind]
    one_gun_only: list[str]
    cards: Mapping[str, Card]
    decks: Mapping[DeckName, Mapping[str, int]]
    options: Mapping[str, Option]
    values: Mapping[str, MasterValue]
    kind_words: Mapping[Kind, list[str]]
    kind_hints: Mapping[Kind, list[str]]
    gun_names: Mapping[str, list[str]]
    role_words: Mapping[str, list[str]]
    tables: Mapping[str, Table]

    @property
    def default_options(self) -> dict[str, str]:
        return {key: next(iter(option.choices)) for key, option in self.options.items()}


@frozen
class Tables:
    book: Rulebook
    user: UserTables = field(factory=UserTables)

    @cached_property
    def by_key(self) -> dict[str, Table]:
        return {
            key: _overlay(table, self.user.sheet(key), self.book.role_words) for key, table in self.book.tables.items()
        }

    def find(self, name: str) -> tuple[str, TableRow] | None:
        for key, table in self.by_key.items():
            if row := table.find(name):
                return key, row
        return None

    def value(self, key: str) -> str:
        return self.user.values.get(key, "")

    def sabotage_fails_on(self, afv_type: str) -> int:
        row = self.by_key["afv"].find(afv_type)
        found = re.fullmatch(r"(?:1-)?([1-9])", row.text(SABOTAGE_ON)) if row else None
        return min(int(found[1]), self.book.sabotage_die) if found else self.book.sabotage_fails_on

    def deck(self, name: DeckName) -> tuple[Copies, ...]:
        printed = {key: Copies(self.book.cards[key], n) for key, n in self.book.decks[name].items()}
        return tuple((printed | {own.card.key: own for own in self.user.cards.get(name, ())}).values())

    def tied(self, card: Card) -> Card:
        """Returns the card with its player and calls. Format 1 stored the four known sequence cards without them."""
        return self.book.cards[card.key] if card.key in KNOWN_SEQUENCE and not (card.player or card.calls) else card


def proposed_roles(table: Table, cells: Mapping[str, Collection[str]], known: RoleWords) -> dict[str, Role]:
    built_in = {column: Role.WEAPON if column in DIE_COLUMNS else Role.INFORMATION for column in table.columns}
    return built_in | propose_roles({c: under for c, under in cells.items() if c not in built_in}, known)


def likelier_army(name: str, known: RoleWords) -> str:
    """Guesses the army of a vehicle that is new to the table, until the referee says."""
    spaced = re.sub(r"(?=[0-9])", " ", name[:100], count=1)
    armies = [army for army in ARMIES[:2] if says(f"{name[:100]} {spaced}", known, army.lower())]
    return armies[0] if len(armies) == 1 else BOTH


def _overlay(table: Table, sheet: Sheet, known: RoleWords) -> Table:
    built_in = {row.name: row for row in table.rows}
    added = [c for c in sheet.columns if c not in table.columns]
    roles = proposed_roles(table, {column: sheet.cells_under(column) for column in added}, known)
    roles |= sheet.roles
    weapons = {column for column in added if roles[column].is_weapon}
    has_guns = any(is_for_vehicles(column, roles[column], known) for column in weapons)
    armies = {
        name: likelier_army(name, known) if table.key == "afv" else BOTH for name in sheet.rows if name not in built_in
    }
    new = (
        TableRow(name, {} if army == BOTH else {ARMY: Cell(army, "estimated")}, "yours")
        for name, army in armies.items()
    )
    rows = [_overlay_row(weapons, has_guns, row, sheet.rows.get(row.name, {})) for row in (*table.rows, *new)]
    kept = [c for c in table.columns if c not in sheet.columns and any(c in row.cells for row in rows)]
    edited = [c for c in table.columns if c in sheet.columns or c in kept]
    return Table(table.key, table.title, table.heading, (*added, *edited), tuple(rows), roles)


def _overlay_row(weapon_columns: set[str], has_guns: bool, row: TableRow, own: Mapping[str, str]) -> TableRow:
    cells = dict(row.cells)
    armed = any(Role.WEAPON.can_use(text) for c, text in own.items() if c in weapon_columns)
    if armed and row.origin != "yours":
        # The referee's dice replace the built-in weapons, and the estimates go with them.
        # A table of machine guns alone says nothing of the guns.
        gone = [c for c, cell in cells.items() if cell.origin == "estimated" or c in DIE_COLUMNS]
        cells = {c: cell for c, cell in cells.items() if c not in (gone if has_guns else [HAS_MG])}
    cells |= {column: Cell(text, "yours") for column, text in own.items()}
    return TableRow(row.name, cells, row.origin, row.aliases)
