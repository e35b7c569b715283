"""The stand behind one end of a shot."""

from sedan_assistant.refusal import checked_text
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import Kind, Stand, Unit
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.stand_types import identify


def stand_for(tables: Tables, state: State, unit: Unit) -> Stand:
    if unit.stand:
        return state.stand(unit.stand)
    if unit.strike:
        return Stand(0, unit.side, f"{unit.side.label} {unit.strike.label.lower()}", unit.strike.label, Kind.GUN)
    name = checked_text(unit.type, "The name")
    identity = identify(tables, name)
    return Stand(
        0, unit.side, identity.type if identity.plain else name, identity.type or name, identity.kind or Kind.FOOT
    )
