"""What a row of the tables can fire, and how far."""

from sedan_assistant.records import frozen
from sedan_assistant.rules.cells import HMG, distance_in, weapons_in
from sedan_assistant.rules.dice import Dice, parse_dice
from sedan_assistant.rules.ranges import Ranges
from sedan_assistant.rules.tables import ARMY, DIE_COLUMNS, HAS_MG, SABOTAGE_ON, Cell, Origin, Row, Tables


@frozen
class Weapon:
    name: str
    # A roll, or HMG for the referee's machine-gun die.
    die: str
    origin: Origin
    column: str

    @property
    def key(self) -> str:
        return f"{self.column}|{self.die}"


def weapons_of(row: Row) -> list[Weapon]:
    weapons = []
    for column, cell in row.cells.items():
        gun = row.text(DIE_COLUMNS[column]) or "Gun" if column in DIE_COLUMNS else column
        weapons += [Weapon(gun, die, cell.origin, column) for die in dict.fromkeys(weapons_in(cell.text))]
    weapons.sort(key=lambda weapon: weapon.column == "Second gun die")
    if row.text(HAS_MG) == "yes" and all(weapon.die != HMG for weapon in weapons):
        weapons.append(Weapon("MG", HMG, "yours", HAS_MG))
    return weapons


def dice_of(tables: Tables, weapon: Weapon) -> Dice | None:
    text = tables.value("hmg_die") if weapon.die == HMG else weapon.die
    return parse_dice(text) if text else None


def ranges_of(tables: Tables, row: Row) -> Ranges:
    """Each of the referee's values is a distance, or the heading of a column that holds it."""
    texts = (tables.value(key) for key in ("short_range", "long_range", "max_range"))
    return Ranges(*(distance_in(row.text(text) if text in row.cells else text) for text in texts))


def background(tables: Tables, row: Row) -> dict[str, Cell]:
    """The cells to show beside an attack: all but those that the weapon buttons give."""
    elsewhere = {ARMY, HAS_MG, SABOTAGE_ON, *DIE_COLUMNS, *DIE_COLUMNS.values()}
    columns = dict.fromkeys(column for table in tables.by_key.values() for column in table.columns)
    elsewhere.update(weapon.column for weapon in weapons_of(row))
    return {column: row.cells[column] for column in columns if column in row.cells and column not in elsewhere}
