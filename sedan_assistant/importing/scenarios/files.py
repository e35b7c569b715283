"""A scenario's TOML file: reading it, checking every key, and writing it."""

import re
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve

from sedan_assistant.importing.armies.lists import MAX_LINES, MAX_LIST, size_in_lines
from sedan_assistant.importing.scenarios.forces import read_forces, tables_for
from sedan_assistant.importing.scenarios.maps import checked_map
from sedan_assistant.importing.sources.text_files import decode
from sedan_assistant.refusal import Fault, Refusal, at, checked_text, checked_turn, one_line
from sedan_assistant.rules.battle.scenario import (
    MAX_ARRIVALS,
    MAX_OBJECTIVES,
    MAX_REMINDERS,
    Arrival,
    HiddenStands,
    Objective,
    Orders,
    ReadAs,
    Reminder,
    Scenario,
    Survivor,
    checked_name,
)
from sedan_assistant.rules.forces.roster import MAX_STANDS, Force
from sedan_assistant.rules.pieces import SIDES, Kind, Side, check_copies
from sedan_assistant.rules.pieces.stands import may_have_tag
from sedan_assistant.rules.scenario.outline import checked_points
from sedan_assistant.rules.scenario.set_up import changed_deck
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.storage import shipped
from sedan_assistant.storage.document_checks import check_lines, check_prose, check_tables, structured
from sedan_assistant.storage.files import read_limited
from sedan_assistant.storage.serialise import to_plain

MAX_BYTES = 3_000_000
SUFFIX = ".toml"
T = TypeVar("T")
_NOBODY = ("", "none", "nobody", "neither")
_CURLY = "“”„‘’«»"
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# Texts and comments are passed over whole, since a dot in them is no part of a key.
_TEXT_OR_LONG_KEY = re.compile(
    r'''"""(?:[^"\\]|\\[\s\S]?|"(?!""))*+(?:"{3,5}|\Z)|'''
    r"""'''(?:[^']|'(?!''))*+(?:'{3,5}|\Z)|#.*|"""
    rf"""(?P<key>(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{16}})|(?:{_KEY_PART}[ \t]*+\.?)++|["'].*"""
)


def read_scenario(tables: Tables, path: Path) -> Scenario:
    data = read_limited(path, MAX_BYTES)
    try:
        return parse_scenario(tables, decode(data))
    except Refusal as refusal:
        raise Refusal(f"{path.name} cannot be used as a scenario. {refusal}") from None


def parse_scenario(tables: Tables, text: str) -> Scenario:
    text = re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff").rstrip("\0\x1a"))
    # A long run of dots in a key costs the parser time by its square.
    if found := next((each for each in _TEXT_OR_LONG_KEY.finditer(text) if each["key"]), None):
        raise Refusal(f"It is not TOML at line {text.count(chr(10), 0, found.start()) + 1}: a key has too many parts.")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(_not_toml(text, str(error))) from None
    except (RecursionError, ValueError):
        raise Refusal("It is not TOML that can be read: a number is too long, or its brackets go too deep.") from None
    if isinstance(data.get("map"), str):
        raise Fault(("map",), "A scenario never names another file. Add the picture on the form's Map page.")
    _tidy_side(data, "first")
    for objective in objectives if isinstance(objectives := data.get("objectives"), list) else ():
        _tidy_side(objective, "held_by")
    return checked(tables, structured(Scenario, data))


def _not_toml(text: str, error: str) -> str:
    why, _, place = error.rpartition(" (at ")
    lines = text.rstrip("\n").split("\n")
    number = min(int(found[1]), len(lines)) if (found := re.match("line ([0-9]+)", place)) else len(lines)
    # A text of several lines that is closed with curly marks runs on, so the parser stops far below them.
    closing = (n for n, line in enumerate(lines[:number], 1) if re.search(f'(?!""")["{_CURLY}]{{3}}', line))
    number = next(closing, number)
    line = lines[number - 1]
    if found := re.search(rf'[=\[,]\s?([{_CURLY}])|([{_CURLY}])"{{0,2}}[ \t,\]}}]{{0,20}}(?:#|$|\w+ ?=)', line):
        mark = found[1] or found[2]
        if found[1] or line.count('"') % 2 or not line.count('"') or '""' in line:
            why = f'{mark} is a curly quotation mark. Text goes between straight quotes ("), not curly ones'
    return f"It is not TOML at line {number}: {why[:1].lower()}{why[1:200]}."


def _tidy_side(holder: Any, key: str) -> None:
    """Normalises the side under `key`. People write “French”, and “none” since TOML has no null."""
    if isinstance(holder, dict) and isinstance(side := holder.get(key), str):
        holder[key] = None if side.strip().lower() in _NOBODY else side.strip().lower()


def checked(tables: Tables, scenario: Scenario) -> Scenario:
    """Returns the scenario with its texts tidied, or raises a Fault that names the key."""
    with at("title"):
        title = checked_name(scenario.title, "The title")
    if scenario.turns is not None:
        with at("turns"):
            checked_turn(scenario.turns)
    for key, value in scenario.options.items():
        if (option := tables.book.options.get(key)) is None:
            raise Fault(("options", key), f"There is no such option. There are {', '.join(tables.book.options)}.")
        if value not in option.choices:
            raise Fault(("options", key), f"It must be one of {', '.join(option.choices)}.")
    with at("tables"):
        check_tables(scenario.tables)
        own = tables_for(tables, scenario)
    for deck, copies in scenario.decks.items():
        for key, count in copies.items():
            with at("decks", deck, key):
                check_copies(count)
                changed_deck(own, deck, {key: count})
    with at("map", "picture"):
        picture = scenario.map and checked_map(scenario.map)
    _check_tags(scenario)
    german, french = (_orders(scenario.orders(side), side) for side in SIDES)
    scenario = evolve(
        scenario,
        title=title,
        map=picture,
        briefing=_prose(scenario.briefing, "briefing"),
        note=_prose(scenario.note, "note"),
        german=german,
        french=french,
        objectives=_each(_objective, scenario.objectives, MAX_OBJECTIVES, "objectives"),
        reminders=_each(_reminder, scenario.reminders, MAX_REMINDERS, "reminders"),
    )
    _check_size_of_lists(scenario)
    read_forces(own, scenario)
    return scenario


def _check_size_of_lists(scenario: Scenario) -> None:
    """Raises a Fault if a side's lists together pass the limits for one list, since they would be slow to read."""
    for side in SIDES:
        orders = scenario.orders(side)
        text = "\n".join(
            (orders.forces, *(each.forces for each in orders.arrivals), *(each.forces for each in orders.hidden))
        )
        if len(text) > MAX_LIST or size_in_lines(text) > MAX_LINES:
            raise Fault((side,), f"Its lists hold more than {MAX_LIST:,} characters or {MAX_LINES:,} lines in all.")


def _each(tidy: Callable[..., T], items: Sequence[T], most: int, *place: str) -> tuple[T, ...]:
    if len(items) > most:
        raise Fault(place, f"There are more than the limit of {most}.")
    return tuple(tidy(item, *place, number) for number, item in enumerate(items))


def _prose(text: str, *place: str | int) -> str:
    check_prose(text, *place)
    return "\n".join(line.rstrip() for line in text.strip("\n").split("\n")).rstrip()


def _orders(orders: Orders, side: Side) -> Orders:
    return Orders(
        _prose(orders.briefing, side, "briefing"),
        _prose(orders.forces, side, "forces"),
        _each(_arrival, orders.arrivals, MAX_ARRIVALS, side, "arrivals"),
        _each(_hidden, orders.hidden, MAX_ARRIVALS, side, "hidden"),
        _each(_survivor, orders.stands, MAX_STANDS, side, "stands"),
        _each(_read_as, orders.read_as, 2 * MAX_ARRIVALS + 1, side, "read_as"),
    )


def _read_as(kept: ReadAs, *place: str | int) -> ReadAs:
    with at(*place, "stands"):
        check_lines(kept.stands)
    return kept


def _where(text: str, *place: str | int) -> str:
    with at(*place, "where"):
        return one_line(text) and checked_name(text, "The place")


def _hidden(group: HiddenStands, *place: str | int) -> HiddenStands:
    return HiddenStands(_prose(group.forces, *place, "forces"), _where(group.where, *place))


def _survivor(stand: Survivor, *place: str | int) -> Survivor:
    with at(*place):
        name, type_name = checked_text(stand.name, "The name"), checked_text(stand.type, "The type")
    return evolve(stand, name=name, type=type_name, where=_where(stand.where, *place))


def _check_tags(scenario: Scenario) -> None:
    taken = set()
    for side in SIDES:
        for number, stand in enumerate(scenario.orders(side).stands):
            with at(side, "stands", number, "tag"):
                if stand.tag in taken:
                    raise Refusal("Another stand has it.")
                if not may_have_tag(side, stand.tag):
                    raise Refusal("Tags are German 1-49, French 51-99, or 101-9999.")
            taken.add(stand.tag)


def _arrival(arrival: Arrival, *place: str | int) -> Arrival:
    with at(*place, "turn"):
        checked_turn(arrival.turn)
    return evolve(arrival, forces=_prose(arrival.forces, *place, "forces"), where=_where(arrival.where, *place))


def _objective(objective: Objective, *place: str | int) -> Objective:
    with at(*place, "points"):
        checked_points(objective.points)
    with at(*place, "name"):
        return evolve(objective, name=checked_name(objective.name, "The name"))


def _reminder(reminder: Reminder, *place: str | int) -> Reminder:
    with at(*place, "turn"):
        checked_turn(reminder.turn)
    with at(*place, "through"):
        if reminder.through is not None and checked_turn(reminder.through) < reminder.turn:
            raise Refusal("It ends before it begins.")
    with at(*place, "text"):
        return evolve(reminder, text=checked_text(reminder.text, "The text"))


def scenario_bytes(scenario: Scenario) -> bytes:
    import tomli_w

    data = tomli_w.dumps(to_plain(scenario), multiline_strings=True).encode()
    if len(data) > MAX_BYTES:
        raise Refusal(f"With its tables and map it is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    return data


def starter_scenarios(tables: Tables) -> list[Scenario]:
    names = sorted(path.name for path in (shipped.RESOURCES / "scenarios").glob("[0-9]*.toml"))
    return [parse_scenario(tables, shipped.text(f"scenarios/{name}")) for name in names]


def practice_scenario(tables: Tables) -> Scenario:
    return parse_scenario(tables, shipped.text("scenarios/practice.toml"))


def starter_forces(tables: Tables) -> list[Force]:
    """Returns the open stands and arrivals of each suggested scenario, since the players can read the list."""
    forces = []
    for scenario in starter_scenarios(tables):
        every = read_forces(tables, scenario).contingents
        parts = [each for each in every if each.hiding is None and not (each.due and each.due.secret)]
        lines = {
            side: tuple(n for part in parts if part.side == side for n in part.lines if n.kind != Kind.MINEFIELD)
            for side in reversed(SIDES)
        }
        forces.append(Force(scenario.title, lines, f"{scenario.briefing}\n{scenario.note}"))
    return forces
