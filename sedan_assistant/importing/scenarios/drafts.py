"""A scenario as it is typed in the form. It may be unfinished or wrong, and is kept all the same.

A draft is plain data with the keys of a scenario's file, and these differences:
- Numbers are the text that was typed, and a reminder is secret unless it says otherwise.
- Each of a side's `stands` holds the `stand`, whether it `comes`, and whether it was still `awaited` last battle.
- `keeps_tables` and `carries_own` say which tables it carries, and `file` names the saved scenario that it changes.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from sedan_assistant.importing.scenarios.files import checked
from sedan_assistant.importing.scenarios.forces import with_stands
from sedan_assistant.refusal import Fault, shorten
from sedan_assistant.rules.battle.scenario import Scenario
from sedan_assistant.rules.pieces import SIDES, Stand
from sedan_assistant.rules.scenario.set_up import as_survivor
from sedan_assistant.rules.tables.merge import merge_club
from sedan_assistant.rules.tables.model import Tables, UserTables
from sedan_assistant.storage.document_checks import structured
from sedan_assistant.storage.serialise import to_plain

Draft = dict[str, Any]
_NUMBERS = ("turns", "turn", "through", "points")
# The keys that each kind of row has in a file, even where nothing was typed.
_NEEDED: dict[str, Draft] = {
    "arrivals": {"turn": "", "forces": ""},
    "hidden": {"forces": ""},
    "objectives": {"name": ""},
    "reminders": {"turn": "", "text": "", "secret": True},
}


def _with_numbers(
    data: Any, change: Callable[[Any, tuple[str | int, ...]], Any], place: tuple[str | int, ...] = ()
) -> Any:
    """Returns a copy in which each number has passed through `change`, which is also given its place."""
    if isinstance(data, list):
        return [_with_numbers(item, change, (*place, n)) for n, item in enumerate(data)]
    if isinstance(data, dict) and place != ("tables",):
        changed = {key: _with_numbers(value, change, (*place, key)) for key, value in data.items()}
        return {key: value for key, value in changed.items() if value is not None}
    return change(data, place) if place[0] == "decks" or place[-1] in _NUMBERS else data


def draft_of(scenario: Scenario, file: str = "", awaited: Sequence[Stand] = ()) -> Draft:
    """Returns the scenario as a draft. The `awaited` stands are offered, and stay behind unless ticked."""
    draft: Draft = _with_numbers(to_plain(scenario), lambda number, _: str(number)) | {"file": file}
    for reminder in draft.get("reminders", ()):
        if not reminder.pop("secret", False):
            reminder["secret"] = False
    for side in SIDES:
        offered = (to_plain(as_survivor(each)) for each in awaited if each.side == side)
        stands = [{"stand": to_plain(each)} for each in scenario.orders(side).stands]
        if stands := stands + [{"stand": each, "comes": False, "awaited": True} for each in offered]:
            draft.setdefault(side.value, {})["stands"] = stands
    return {key: value for key, value in draft.items() if value}


def _with_whole_rows(part: Draft) -> Draft:
    """Fills in each row's needed keys, and drops the empty last rows that pressing Enter adds."""
    whole = dict(part)
    for key in _NEEDED.keys() & part.keys():
        rows = list(part[key])
        while rows and not any(rows[-1].values()):
            rows.pop()
        whole[key] = [_NEEDED[key] | row for row in rows]
    return whole


def _as_scenario(draft: Draft, number: Callable[[str, tuple[str | int, ...]], int | None]) -> Scenario:
    data = {key: value for key, value in draft.items() if key not in ("keeps_tables", "carries_own", "file")}
    for side in SIDES:
        orders = data[side.value] = _with_whole_rows(data.get(side, {}))
        stands = (each["stand"] for each in orders.get("stands", ()) if each.get("comes", True))
        orders["stands"] = [each if each.get("hidden") else each | {"where": ""} for each in stands]
    scenario: Scenario = structured(Scenario, _with_numbers(_with_whole_rows({"title": ""} | data), number))
    return scenario


def unchecked(draft: Draft) -> Scenario:
    """Returns the draft as a scenario with 0 for each number that cannot be read. Only its shape is checked."""
    return _as_scenario(draft, lambda text, _: _whole_number(text) or 0)


def carried(own: Tables, draft: Draft) -> UserTables:
    """Returns the tables that the scenario carries. Those that it came with win over the referee's, as in play."""
    kept: UserTables = structured(UserTables, draft.get("tables", {}) if draft.get("keeps_tables", True) else {})
    return merge_club(own, kept).tables.user if draft.get("carries_own") else kept


def _whole_number(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,9}", text.strip()) else None


def _number(text: str, place: tuple[str | int, ...]) -> int | None:
    """Returns None for a blank that may stay empty."""
    if (number := _whole_number(text)) is None and (text.strip() or place[-1] == "turn"):
        raise Fault(place, f"“{shorten(text)}” is not a whole number." if text.strip() else "It needs a number.")
    return number


def finished(own: Tables, draft: Draft) -> Scenario:
    """Returns the draft as a checked Scenario, or raises a Fault naming the faulty key as in a scenario file."""
    return with_stands(own, checked(own, evolve(_as_scenario(draft, _number), tables=carried(own, draft))))
