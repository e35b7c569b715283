"""Finding the Stand that a shot's firer or target refers to."""

from sedan_assistant.refusal import checked_text
from sedan_assistant.rules.battle.rolls import AircraftRolled
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import Kind, Stand, Strike, Unit
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.stand_types import identify


def _aircraft(state: State, draw: int) -> str:
    """The type that was rolled for an air strike's card, where the referee's results name one."""
    rolls = (fact for fact in reversed(state.ledger) if isinstance(fact, AircraftRolled) and fact.card == draw)
    return next((each.aircraft for each in rolls), "")


def stand_for(tables: Tables, state: State, unit: Unit) -> Stand:
    if unit.stand:
        return state.stand(unit.stand)
    if unit.strike:
        aircraft = _aircraft(state, unit.draw) if unit.strike == Strike.AIR and unit.draw else ""
        name = f"{unit.side.label} {unit.strike.label.lower()}" + (f" ({aircraft})" if aircraft else "")
        return Stand(0, unit.side, name, aircraft or unit.strike.label, Kind.GUN)
    name = checked_text(unit.type, "The name")
    identity = identify(tables, name)
    return Stand(
        0, unit.side, identity.type if identity.plain else name, identity.type or name, identity.kind or Kind.FOOT
    )
