"""What a stand can fire, how far, and what defends it, from the tables and the referee's own values."""

import re
from contextlib import suppress
from typing import NamedTuple

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.pieces import Dice, Kind, Stand, parse_dice, parse_number_or_dice
from sedan_assistant.rules.tables.cells import HMG, distance_in, weapons_in
from sedan_assistant.rules.tables.combat_rules import SKIPPED, named
from sedan_assistant.rules.tables.model import DIE_COLUMNS, HAS_MG, Origin, Table, TableRow, Tables
from sedan_assistant.rules.tables.ranges import Ranges
from sedan_assistant.rules.tables.roles import Role, is_for_vehicles, says
from sedan_assistant.rules.tables.units import unit_of

_FACINGS = {"f": "front", "fr": "front", "s": "side", "r": "rear", "t": "top"}


class Weapon(NamedTuple):
    name: str
    # A roll, HMG for the referee's machine-gun die, SKIPPED, or empty where it has yet to be asked for.
    die: str
    origin: Origin
    # The weapon's column, or empty for a firer that no table covers.
    column: str = ""
    role: Role = Role.WEAPON

    @property
    def key(self) -> str:
        return f"{self.column}|{self.die}" if self.column else "own"


class Defence(NamedTuple):
    key: str
    name: str
    value: int | Dice


def row_of(tables: Tables, name: str) -> tuple[Table, TableRow] | None:
    return (tables.by_key[found[0]], found[1]) if (found := tables.find(name)) else None


def weapons_of(table: Table, row: TableRow) -> list[Weapon]:
    weapons = []
    for column in table.columns:
        if (role := table.role(column)).is_weapon and (cell := row.cells.get(column)):
            gun = row.text(DIE_COLUMNS[column]) or "Gun" if column in DIE_COLUMNS else column
            weapons += [Weapon(gun, die, cell.origin, column, role) for die in dict.fromkeys(weapons_in(cell.text))]
    if row.text(HAS_MG) == "yes" and all(weapon.die != HMG for weapon in weapons):
        weapons.append(Weapon("MG", HMG, "yours", HAS_MG, Role.AGAINST_OTHERS))
    return weapons


def asked_as(stand: Stand) -> str:
    """The name under which a missing die or defence is kept. All Foot share one until a kind is given its own."""
    return Kind.FOOT.label if stand.kind == Kind.FOOT else stand.type


def armament(tables: Tables, stand: Stand, is_strike: bool = False, target: Stand | None = None) -> list[Weapon]:
    if not is_strike and (found := row_of(tables, stand.type)):
        return weapons_of(*found)
    combat, names = tables.user.combat, (stand.type,) if is_strike else (stand.type, stand.kind.label)
    at_vehicles = combat.dice_against_vehicles if target and target.kind.is_vehicle else {}
    dice = (named(at_vehicles, name) or named(combat.dice, name) for name in names)
    return [Weapon("Die", next(filter(None, dice), ""), "yours")]


def assault_weapon(tables: Tables, stand: Stand) -> Weapon | None:
    """Returns the stand's own assault die as a Weapon, or None if it assaults with what it fires."""
    die = named(tables.user.combat.assault_dice, stand.type, stand.kind.label)
    return Weapon("Die", die, "yours") if die else None


def kept_as(tables: Tables, stand: Stand, target: Stand | None, assault: bool, is_strike: bool) -> tuple[str, str]:
    """The part of the combat rules, and the name there, that gives the die of a firer which no table covers."""
    names, parts = (
        (stand.type,) if is_strike else (stand.type, stand.kind.label),
        ["dice_against_vehicles"] if target and target.kind.is_vehicle else [],
    )
    places = [("assault_dice", name) for name in names if assault] + [(p, n) for n in names for p in (*parts, "dice")]
    return next(((p, n) for p, n in places if named(getattr(tables.user.combat, p), n)), ("dice", asked_as(stand)))


def rival_guns(tables: Tables, stand: Stand) -> dict[Weapon, bool]:
    """The guns of which a stand of this type has one or the other, each with whether it is the second."""
    if not stand.id or stand.type not in tables.book.one_gun_only:
        return {}
    guns, known = [weapon for weapon in armament(tables, stand) if weapon.die != HMG], tables.book.role_words

    def is_second(place: int, gun: Weapon) -> bool:
        return says(gun.column, known, "second") or any(other.column == gun.column for other in guns[:place])

    found = {gun: is_second(place, gun) for place, gun in enumerate(guns)}
    return {gun: second for gun, second in found.items() if len({found[g] for g in guns if g.role == gun.role}) > 1}


def dice_of(tables: Tables, weapon: Weapon) -> Dice | None:
    text = tables.value("hmg_die") if weapon.die == HMG else weapon.die
    return parse_dice(text) if text and text != SKIPPED else None


def suited(tables: Tables, weapons: list[Weapon], target: Stand | None) -> Weapon | None:
    """Returns the best weapon for such a target. A known die beats one that would have to be asked for."""
    meant = Role.AGAINST_OTHERS if target and not target.kind.is_vehicle else Role.AGAINST_VEHICLES
    known = tables.book.role_words

    def merit(weapon: Weapon) -> tuple[bool, ...]:
        is_gun = weapon.die != HMG and is_for_vehicles(weapon.column, weapon.role, known)
        return (
            weapon.role in (meant, Role.WEAPON),
            is_gun and meant == Role.AGAINST_VEHICLES,
            dice_of(tables, weapon) is not None,
            weapon.role == meant and weapon.column != HAS_MG,
            # A heading that we do not know may hold dice that are no weapon at all.
            says(weapon.column, known, "gun", "machine_gun", "vehicles", "others", "piercing"),
        )

    def is_another_weapon(weapon: Weapon) -> bool:
        return weapon.die == HMG or says(weapon.column, known, "machine_gun", "second")

    def strength(weapon: Weapon) -> tuple[int, bool]:
        dice = dice_of(tables, weapon)
        return sum(dice.sides) + len(dice.sides) + 2 * dice.plus if dice else 0, weapon.column == HAS_MG

    merits = list(map(merit, weapons))
    fit = [weapon for weapon, own in zip(weapons, merits, strict=True) if own == max(merits)]
    if any(weapon.origin == "yours" and weapon.die != HMG for weapon in fit):
        fit = [weapon for weapon in fit if weapon.origin != "estimated"]
    # Further columns for the main gun are its dice against a flank or at another range, and no choice of weapon.
    main = next((weapon.column for weapon in fit if not is_another_weapon(weapon)), "")
    return max(
        (weapon for weapon in fit if weapon.column == main or is_another_weapon(weapon)), key=strength, default=None
    )


def _facing_names(heading: str, count: int) -> list[str]:
    """Names each value of a cell such as `4/3`, after a heading such as "Armour (F/S)" or else in the usual order."""
    if count == 1:
        return [heading]
    found = re.fullmatch(r"(.*?)[ (:,]*\b(\w+(?: ?/ ?\w+)+)\)?", heading[:80])
    named = [each.strip().lower() for each in found[2].split("/")] if found else []
    if found and len(named) == count:
        return [f"{_FACINGS.get(each, each).capitalize()} {found[1].lower()}".strip() for each in named]
    usual = ["Front", "Side or rear"] if count == 2 else ["Front", "Side", "Rear", *map(str, range(4, count + 1))]
    return [f"{each} {heading.lower()}" for each in usual]


def _facings(heading: str, text: str) -> list[Defence]:
    found, parts = [], text.replace("*", "").split("/")
    for number, (name, part) in enumerate(zip(_facing_names(heading, len(parts)), parts, strict=True)):
        with suppress(Refusal):
            found.append(Defence(f"{heading}|{number}", name, parse_number_or_dice(part)))
    return found


def own_defence(tables: Tables, stand: Stand) -> str:
    return named(tables.user.combat.defences, stand.type, stand.kind.label)


def defences_of(tables: Tables, stand: Stand) -> list[Defence]:
    """Returns a stand's defences from the referee's values only. Our armour figures are background, never for rules."""
    facings = []
    if found := row_of(tables, stand.type):
        table, row = found
        for column in table.columns:
            if table.role(column) == Role.DEFENCE and (cell := row.cells.get(column)) and cell.origin == "yours":
                facings += _facings(column, cell.text)
    return facings or _facings("Defence", own_defence(tables, stand))


def ranges_of(tables: Tables, stand: Stand) -> Ranges:
    """Returns a stand's ranges from the column a master value names, else one with the role, else the value itself."""
    table, row = row_of(tables, stand.type) or (None, None)
    if table is None or row is None:
        return Ranges()
    distances = []
    for role, key in ((Role.SHORT, "short_range"), (Role.MEDIUM, "long_range"), (Role.MAXIMUM, "max_range")):
        value = tables.value(key)
        named = [value] if value in row.cells else []
        columns = (*named, *(c for c, own in table.roles.items() if own == role))
        found = [distance_in(row.text(column), unit_of(column, tables.book.role_words)) for column in columns]
        distances.append(next((cm for cm in found if cm is not None), distance_in(value)))
    return Ranges(*distances)
