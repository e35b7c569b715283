"""Range bands, and the referee's distances for them."""

from decimal import Decimal
from enum import StrEnum

from attrs import frozen

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.tables.cells import distance_in


class Band(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


def read_distance(text: str) -> Decimal:
    if (distance := distance_in(text)) is None:
        raise Refusal(f"“{shorten(text)}” is not a distance. Write it like 12.5, or 5 in.")
    return distance


@frozen
class Ranges:
    short: Decimal | None = None
    long: Decimal | None = None
    maximum: Decimal | None = None

    def band(self, text: str, chosen: Band = Band.MEDIUM) -> Band:
        """Returns the band of a typed distance. The `chosen` band stands unless a known limit rules it out."""
        if not text.strip():
            return chosen
        distance = read_distance(text)
        if self.maximum is not None and distance > self.maximum:
            raise Refusal(f"{distance.normalize():f} cm is beyond the maximum range, {self.maximum} cm.")
        if self.short is not None and distance <= self.short:
            return Band.SHORT
        if self.long is not None and distance > self.long:
            return Band.LONG
        limit = {Band.SHORT: self.short, Band.LONG: self.long}.get(chosen)
        return chosen if limit is None else Band.MEDIUM
