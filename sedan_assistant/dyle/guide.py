"""The variant's values, what applies now, and whether a unit may move."""

from collections.abc import Mapping

from attrs import frozen

from sedan_assistant.dyle.state import ALLIED_MECHANIZED, GERMAN_MECHANIZED, PRE_GAME, SET_UP, DyleState

# Cases D and E bind the turns before this one.
FIRST_FREE_TURN = 3


@frozen
class Point:
    case: str
    kind: str
    phases: list[int]
    text: str
    ruling: str = ""
    turn: int | None = None
    paris: str = ""
    # False where the text itself is our ruling.
    printed: bool = True
    # Where the rules sheet says this, if not in the point's own case.
    source: str = ""


@frozen
class MoveVerdict:
    case: str
    answer: str
    reason: str


@frozen
class DyleBook:
    about: str
    turns: int
    results: list[str]
    reach: int
    garrison: int
    first_day: str
    days_per_turn: int
    channel_turn: int
    historical_losses: Mapping[str, int]
    phases: list[str]
    verdicts: Mapping[str, MoveVerdict]
    guide: list[Point]

    def phase_name(self, phase: int) -> str:
        return {SET_UP: "Set-up", PRE_GAME: "Pre-game move"}.get(phase) or self.phases[phase]


def played_out(book: DyleBook, state: DyleState) -> bool:
    """Whether no phase is left to begin. A game that is past its last turn may finish the turn that it is in."""
    return state.turn >= book.turns and state.phase == len(book.phases) - 1


def points_now(book: DyleBook, state: DyleState) -> list[Point]:
    met = sum(counter.strength for counter in state.garrison) >= book.garrison
    paris = "safe" if state.threatened_on is None else "met" if met else "owed"
    points = [
        point
        for point in book.guide
        if state.phase in point.phases and point.turn in (None, state.turn) and point.paris in ("", paris)
    ]
    # What the garrison must do overrides the rest, so it is read first.
    return sorted(points, key=lambda point: not point.paris)


def open_check(state: DyleState) -> int | None:
    """Returns the turn whose Paris check can be answered, which it can be before the movement phase ends."""
    in_movement = state.phase == GERMAN_MECHANIZED and state.threatened_on is None and state.result is None
    return state.check_due or (state.turn if in_movement else None)


def may_move(turn: int, facts: frozenset[str]) -> str:
    """Returns the key of the verdict on whether a unit may move. The first rule that matches wins."""
    if "garrison" in facts:
        return "garrison"
    if "air" in facts:
        return "air"
    if "slow" in facts:
        return "slow"
    if turn >= FIRST_FREE_TURN:
        return "late"
    if turn == 1:
        return "home" if "low countries" in facts else "advance" if "west of Givet" in facts else "held"
    return "maginot" if "Maginot" in facts else "belgium" if "in Belgium" in facts else "free"


def unit_choices(state: DyleState) -> dict[str, str]:
    """Returns the kinds of unit to ask about, with their labels. There are none once the Allies move freely."""
    if state.turn >= FIRST_FREE_TURN:
        return {}
    choices = {"garrison": "The Paris garrison"} if state.threatened_on is not None else {}
    choices["air"] = "An air unit"
    ground = {"ground": "Any other unit"}
    if state.turn == 1:
        ground = {"low countries": "Belgian or Dutch", "ground": "French or British"}
    if state.phase == ALLIED_MECHANIZED:
        ground = {"slow": "Not mechanized"} | {fact: f"{name}, mechanized" for fact, name in ground.items()}
    return choices | ground


def place_choices(turn: int, unit: str) -> dict[str, str]:
    """Returns the places to ask about, with their labels, or none if the unit's place does not matter."""
    if unit != "ground" or turn >= FIRST_FREE_TURN:
        return {}
    if turn == 1:
        return {"west of Givet": "West of Givet, within three hexes of the border", "other": "Anywhere else"}
    return {
        "Maginot": "Within three hexes of the Maginot Line",
        "in Belgium": "In Belgium, further from the Maginot Line",
        "other": "Anywhere else",
    }
