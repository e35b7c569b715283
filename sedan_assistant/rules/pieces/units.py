"""Who fires, and at what: a stand of the roster, a bare type, or a support card."""

from enum import StrEnum

from attrs import frozen

from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Stand


class Strike(StrEnum):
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
    # The id of the strike's card. It is 0 for a strike that is fired with no card.
    draw: int = 0


def unit_of(stand: Stand) -> Unit:
    return Unit(stand.side, stand.id)
