"""Who fires, and at what: a stand of the roster, a bare type, or a support card."""

from enum import StrEnum
from itertools import takewhile

from attrs import frozen

from sedan_assistant.refusal import checked_text
from sedan_assistant.rules.battle.outcomes import CardDrawn, StrikeCancelled
from sedan_assistant.rules.battle.play import Past
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import DeckName, Kind, Side, Stand
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.stand_types import identify


class Strike(StrEnum):
    """What a support card can bring down, by the card's key."""

    BOMBARDMENT = "artillery"
    AIR = "air"

    @property
    def label(self) -> str:
        return "Air strike" if self == Strike.AIR else "Bombardment"


@frozen
class Unit:
    """One end of a shot: a stand by its id, or else a bare type or a strike."""

    side: Side
    stand: int = 0
    type: str = ""
    strike: Strike | None = None


def unit_of(stand: Stand) -> Unit:
    return Unit(stand.side, stand.id)


def stand_for(tables: Tables, state: State, unit: Unit) -> Stand:
    """The stand itself, or else a stand-in with no id."""
    if unit.stand:
        return state.stand(unit.stand)
    if unit.strike:
        return Stand(0, unit.side, f"{unit.side.label} {unit.strike.label.lower()}", unit.strike.label, Kind.GUN)
    name = checked_text(unit.type, "The name")
    identity = identify(tables, name)
    return Stand(
        0, unit.side, identity.type if identity.plain else name, identity.type or name, identity.kind or Kind.FOOT
    )


def strike_on_show(state: State, side: Side) -> Unit | None:
    """This turn's last support card, if it can be given a target."""
    shown = state.shown.get(DeckName(side))
    if shown is None or shown.turn != state.turn or shown.id in state.taken_back or shown.card.key not in set(Strike):
        return None
    cancelled = shown.led_to and isinstance(shown.led_to[-1], StrikeCancelled)
    return None if cancelled else Unit(side, strike=Strike(shown.card.key))


def unaimed_strikes(past: Past, state: State) -> tuple[str, ...]:
    """This turn's support cards that were given no target, such as "French bombardment"."""
    done, found = {*state.aimed, *state.taken_back}, []
    for action in takewhile(lambda action: action.state.turn == state.turn, reversed(past)):
        for outcome in reversed(action.outcomes):
            if isinstance(outcome, StrikeCancelled):
                done.add(outcome.id)
            elif isinstance(outcome, CardDrawn) and outcome.card.key in set(Strike) and outcome.id not in done:
                found.append(f"{outcome.deck.capitalize()} {Strike(outcome.card.key).label.lower()}")
    return tuple(reversed(found))
