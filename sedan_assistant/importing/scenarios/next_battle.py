"""The scenario that follows a game. It repairs and replaces nothing."""

import re
from typing import NamedTuple

from attrs import evolve

from sedan_assistant.importing.scenarios.from_game import scenario_of
from sedan_assistant.journal import Journal
from sedan_assistant.rules.battle.scenario import MAX_NAME, Orders, Scenario
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import Side, Stand
from sedan_assistant.rules.scenario.set_up import as_survivor
from sedan_assistant.rules.tables.model import OwnTables, Tables, UserTables
from sedan_assistant.storage.merging import merge_tables


class NextBattle(NamedTuple):
    scenario: Scenario
    # The stands that never arrived, which the scenario leaves out.
    awaited: list[Stand]
    # The game does not tell the scenario's tables from the referee's, so all of them come along.
    carries_all: bool


def _title(last: str) -> str:
    found = re.fullmatch(r"(.*), battle ([0-9]{1,6})", last)
    stem, number = (found[1], int(found[2]) + 1) if found else (last, 2)
    return f"{stem[: MAX_NAME - 16]}, battle {number}"


def next_battle(tables: Tables, journal: Journal[State], name: str, own: OwnTables | None = None) -> NextBattle:
    """Builds the next battle. `name` titles a game that has no title, and `own` is the battle's own tables, if any."""
    now, set_up = journal.state, scenario_of(tables, journal)
    left = [stand for stand in now.stands if not stand.status.is_lost]

    def orders(side: Side) -> Orders:
        return Orders(stands=tuple(as_survivor(stand) for stand in left if stand.side == side and not stand.due))

    carries_all = own is not None and (now.scenario is None or now.scenario.tables == UserTables())
    carried = set_up.tables
    if own:
        # Only the scenario's own tables go on, with the changes made in play. The referee's may have changed since.
        carried = own.now if carries_all else merge_tables(own.at_start, own.now, carried)
    scenario = evolve(
        set_up,
        title=_title(now.outline.title or name),
        briefing="",
        note="",
        german=orders(Side.GERMAN),
        french=orders(Side.FRENCH),
        objectives=now.outline.objectives,
        reminders=(),
        tables=carried,
    )
    return NextBattle(scenario, [stand for stand in left if stand.due], carries_all)
