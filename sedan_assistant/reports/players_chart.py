"""The players' chart: the referee's own rules and vehicles as small tables."""

from collections.abc import Iterator
from typing import NamedTuple

from sedan_assistant.refusal import shorten
from sedan_assistant.reports.armies import drawing_of
from sedan_assistant.reports.pages import TONES, Drawing
from sedan_assistant.rules.pieces import SIDES, Kind, Side, Strike, signed
from sedan_assistant.rules.tables.cells import HMG
from sedan_assistant.rules.tables.combat_bands import band_text, natural_text
from sedan_assistant.rules.tables.combat_rules import Changes, CombatRules, Modifier, Reading, Result, ResultList, named
from sedan_assistant.rules.tables.model import ARMY, DIE_COLUMNS, SABOTAGE_ON, Table, TableRow, Tables
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.tables.table_edits import aircraft_results
from sedan_assistant.rules.tables.value_forms import FIRE_VALUES, totals_text
from sedan_assistant.views.taught import COSTS, uses_text
from sedan_assistant.views.wording import listed

MOST_ROWS, MOST_COLUMNS = 200, 7
_LISTS = {
    "vehicles": "At vehicles",
    "others": "At Foot and guns",
    "assault_vehicles": "Assaults on vehicles",
    "assault_others": "Assaults on Foot and guns",
}
_READINGS = {Reading.MARGIN: ": beat the defence by", Reading.TOTAL: ": a total of", Reading.MULTIPLE: ""}
_VALUES = {
    "dice": "{}",
    "dice_against_vehicles": "{} at vehicles",
    "assault_dice": "{} in an assault",
    "defences": "Defence of {}",
}
Line = tuple[str, str]


class Box(NamedTuple):
    title: str
    lines: list[Line]


class Vehicles(NamedTuple):
    side: Side
    headings: list[str]
    rows: list[tuple[Drawing, str, list[str]]]


class PlayersChart(NamedTuple):
    boxes: list[Box]
    vehicles: list[Vehicles]
    guns: Box
    # The key says whose the values are, and what has been left off the chart.
    key: str


def _raised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _result(result: Result) -> str:
    return (
        "The referee decides" if result.decide else f"{result.label}: {result.aside}" if result.aside else result.label
    )


def _results(title: str, results: ResultList) -> Box:
    rising = sorted(results.bands, key=lambda band: (band.low is not None, band.low or 0, band.above))
    lines = [(natural_text(each), each.result) for each in results.naturals]
    lines += [(band_text(results.by, band), band.result) for band in rising]
    return Box(
        title + _READINGS[results.by] * bool(rising), [(_raised(roll), _result(result)) for roll, result in lines]
    )


def _modifier(each: Modifier) -> Line:
    sizes = f"{abs(each.by)} {'size' if abs(each.by) == 1 else 'sizes'} {'larger' if each.by > 0 else 'smaller'}"
    does = {
        Changes.ROLL: signed(each.by),
        Changes.DEFENCE: f"defence {signed(each.by)}",
        Changes.DIE: f"die {sizes}",
        Changes.DEFENCE_DIE: f"defence die {sizes}",
    }
    usual = each.uses in (Modifier("", each.changes, 0, each.when).uses, ("fire", "assault"))
    return each.name + ("" if usual else f", {uses_text(each.uses)}"), does[each.changes]


def _markers(combat: CombatRules) -> Iterator[Line]:
    for name in combat.markers_named:
        rule, label = combat.rule_of(name), _raised(name)
        yield from [(f"{label} again", _result(rule.again))] if rule.again.has_effect else []
        yield from [(label, f"may not {' or '.join(rule.bars)}")] if rule.bars else []
        yield from [(label, f"replaces {listed(rule.replaces)}")] if rule.replaces else []
        yield from [(label, "until the turn ends")] if rule.until_turn_ends else []
    yield from [(f"Rally, on {combat.rally.die}", f"{combat.rally.needs} or more")] if combat.rally else []
    yield from [("The defender of an assault", "strikes back")] if combat.strikes_back else []
    for side, point in {**combat.break_points, **combat.break_shares}.items():
        yield f"{side.label} break point", f"{point} lost" if isinstance(point, int) else f"{point} of its stands"


def _cpts(tables: Tables) -> Iterator[Line]:
    yield from ((f"{side.label}, each turn", dice) for side in SIDES if (dice := tables.value(f"{side}_cpts")))
    yield from ((f"Cost of {what}", str(cost)) for use, what in COSTS.items() if (cost := tables.user.combat.cost(use)))
    known, aircraft = tables.user.combat.dice, aircraft_results(tables.value("aircraft_results"))
    yield from ((each.label, die) for each in Strike if (die := named(known, each.label)))
    yield from [("Type of aircraft", die)] if (die := tables.value("aircraft_die")) else []
    yield from ((f"On {totals_text(on)}: {name}", named(known, name)) for on, name in aircraft)


def _dice(tables: Tables) -> Iterator[Line]:
    aircraft = (name for _, name in aircraft_results(tables.value("aircraft_results")))
    support = [name.casefold() for name in (*aircraft, *(each.label for each in Strike))]
    for part, words in _VALUES.items():
        own = getattr(tables.user.combat, part).items()
        yield from (
            (words.format(name), text) for name, text in own if part != "dice" or name.casefold() not in support
        )
    yield from ((tables.book.values[key].label, text) for key in FIRE_VALUES if (text := tables.value(key)))


def _cell(row: TableRow, column: str) -> str:
    cell = row.cells.get(column)
    return shorten(str(cell).replace(HMG, "MG").replace("≈ ", "≈"), 16) if cell else "–"


def _columns(tables: Tables, table: Table) -> list[str]:
    """Chooses among the referee's columns and the built-in dice. Columns that a shot uses are dropped last."""
    own = [each for each in tables.user.sheet(table.key).columns if each not in (ARMY, SABOTAGE_ON)]
    wanted = [each for each in table.columns if each in own or each in DIE_COLUMNS]
    kept = sorted(wanted, key=lambda each: table.role(each) == "information")[:MOST_COLUMNS]
    return [each for each in wanted if each in kept]


def players_chart(tables: Tables, practice: bool = False) -> PlayersChart:
    combat, afvs, guns = tables.user.combat, tables.by_key["afv"], tables.by_key["guns"]
    ranges = [(f"{band.capitalize()} range", signed(by)) for band in Band if (by := tables.book.range_modifiers[band])]
    boxes = [_results(title, getattr(combat, part)) for part, title in _LISTS.items()]
    boxes += [
        Box("Modifiers", [*ranges, *map(_modifier, combat.modifiers)]),
        Box("Markers and rally", list(_markers(combat))),
    ]
    boxes += [Box("Dice and ranges", list(_dice(tables))), Box("Cpts and support", list(_cpts(tables)))]
    vehicles, columns = [], _columns(tables, afvs)
    for side in SIDES:
        rows = [row for row in afvs.rows[:MOST_ROWS] if row.side in (None, side)]
        used = [each for each in columns if any(each in row.cells for row in rows)]
        drawn = [
            (drawing_of(side, Kind.AFV, row.name, TONES[side]), shorten(row.name, 24), [_cell(row, c) for c in used])
            for row in rows
        ]
        vehicles.append(Vehicles(side, [shorten(each.removesuffix(" die"), 12) for each in used], drawn))
    alike, columns = dict[str, list[str]](), _columns(tables, guns)
    for row in guns.rows[:MOST_ROWS]:
        cells = (f"{each} " * (len(columns) > 1) + _cell(row, each) for each in columns if each in row.cells)
        alike.setdefault(", ".join(cells), []).append(row.name)
    cut = any(
        len(table.rows) > MOST_ROWS or len(tables.user.sheet(table.key).columns) > MOST_COLUMNS
        for table in (afvs, guns)
    )
    whose = "Made up for practice, and not the rules'." if practice else "The referee's own rules."
    key = f"{whose} The range modifiers are from the supplement. ≈ marks an estimate."
    key += f" Only {MOST_COLUMNS} columns and {MOST_ROWS} rows of a table are printed." * cut
    title = "Guns" if tables.user.sheet("guns").rows else "Guns, from the supplement"
    return PlayersChart(
        [box for box in boxes if box.lines],
        vehicles,
        Box(title, [("; ".join(names), dice) for dice, names in alike.items()]),
        key,
    )
