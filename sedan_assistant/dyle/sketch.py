"""The Paris check, as the players have sketched it."""

from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.dyle.paris import Hex, paris_threat
from sedan_assistant.dyle.state import DyleState


def sketch_radius(book: DyleBook) -> int:
    """Returns a radius large enough to show a unit, or a screen, just out of reach."""
    return book.reach + 2


def shown_line(book: DyleBook, state: DyleState) -> list[Hex]:
    """Returns the shortest open line to Paris, even one that is too long to threaten."""
    return sketched_line(book, state, book.reach * 4) or []


def sketched_line(book: DyleBook, state: DyleState, reach: int | None = None) -> list[Hex] | None:
    return paris_threat(
        state.marked("mechanized"),
        state.marked("allied"),
        impassable=state.marked("impassable"),
        reach=reach or book.reach,
        unit_in_paris_blocks=state.unit_in_paris_blocks,
    )
