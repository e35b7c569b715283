"""What the players can do. Each rule gives an outcome, gives None where nothing changes, or refuses."""

import re
from collections.abc import Iterable

from sedan_assistant.dyle import state as s
from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.dyle.paris import Hex, distance, paris_threat
from sedan_assistant.dyle.state import Counter, DyleState
from sedan_assistant.refusal import Refusal, checked_text, checked_turn, shorten

MAX_COUNTERS = 500
_COUNTER = re.compile(r"(?:([0-9]{1,2}) ?[x×] ?)?([0-9]{1,2})(?: ?[-–] ?([0-9]{1,2}))?(?: (.+))?", re.I)


def sketch_radius(book: DyleBook) -> int:
    """Room to show a unit, or a screen, just out of reach."""
    return book.reach + 2


def next_phase(book: DyleBook, state: DyleState) -> s.PhaseBegun:
    turn, phase = state.turn, state.phase + 1
    if phase == len(book.phases):
        turn, phase = checked_turn(turn + 1), 0
    checks = state.phase == s.GERMAN_MECHANIZED and state.threatened_on is None
    return s.PhaseBegun(turn, phase, book.phase_name(phase), turn if checks else state.check_due)


def go_to(book: DyleBook, state: DyleState, turn: int, phase: int) -> s.PhaseBegun | None:
    if not s.SET_UP <= phase < len(book.phases):
        raise Refusal("That is not a phase of the turn.")
    turn = checked_turn(turn) if phase >= 0 else 1
    if (turn, phase) == (state.turn, state.phase):
        return None
    still_due = state.check_due is not None and (turn, phase) > (state.check_due, s.GERMAN_MECHANIZED)
    return s.PhaseBegun(turn, phase, book.phase_name(phase), state.check_due if still_due else None, True)


def answer_check(book: DyleBook, state: DyleState, threatened: bool) -> s.ParisChecked | None:
    """With no check due, this is a correction."""
    if state.check_due is not None:
        return s.ParisChecked(state.check_due, threatened, book.garrison)
    if threatened == (state.threatened_on is not None):
        return None
    return s.ParisChecked(state.threatened_on or state.turn, threatened, book.garrison, corrected=True)


def sketched_line(book: DyleBook, state: DyleState, reach: int | None = None) -> list[Hex] | None:
    return paris_threat(
        state.marked("mechanized"),
        state.marked("allied"),
        impassable=state.marked("impassable"),
        reach=reach or book.reach,
        unit_in_paris_blocks=state.unit_in_paris_blocks,
    )


def sketch(book: DyleBook, state: DyleState, hexes: Iterable[Hex], mark: str) -> s.Sketched | None:
    now = dict(state.sketch)
    changed = tuple(place for place in dict.fromkeys(hexes) if now.get(place, "") != mark)
    if mark not in ("", *s.MARKS) or any(distance(place) > sketch_radius(book) for place in changed):
        raise Refusal("That is off the sketch.")
    return s.Sketched(changed, mark) if changed else None


def counters_in(text: str) -> tuple[Counter, ...]:
    """Read `6-4`, `2 x 6-6 First Army` or `6 + 6 + 3`."""
    counters: list[Counter] = []
    for part in filter(None, map(str.strip, re.split(r"[,;+]", checked_text(text, "The counter")))):
        if not (found := _COUNTER.fullmatch(part)) or not int(found[1] or 1):
            raise Refusal(f"“{shorten(part)}” is not a counter. Write its strength and movement, like 6-4.")
        counter = Counter(int(found[2]), int(found[3]) if found[3] else None, found[4] or "")
        counters += [counter] * int(found[1] or 1)
    if not 1 <= len(counters) <= MAX_COUNTERS:
        raise Refusal(f"Give 1 to {MAX_COUNTERS} counters, like 6-4.")
    return tuple(counters)


def strength(counters: Iterable[Counter]) -> int:
    return sum(counter.strength for counter in counters)


def still_owed(book: DyleBook, state: DyleState) -> int:
    return max(0, book.garrison - strength(state.garrison)) if state.threatened_on is not None else 0


def send_to_paris(book: DyleBook, state: DyleState, text: str) -> s.GarrisonChanged:
    if state.threatened_on is None:
        raise Refusal("No garrison is owed until Paris is threatened.")
    counters = counters_in(text)
    return s.GarrisonChanged(counters, False, strength(state.garrison + counters), book.garrison)


def strike_from_garrison(book: DyleBook, state: DyleState, counter: Counter) -> s.GarrisonChanged:
    if counter not in state.garrison:
        raise Refusal("That unit is not in the garrison.")
    return s.GarrisonChanged((counter,), True, strength(state.garrison) - counter.strength, book.garrison)


def record_losses(text: str) -> s.LossesChanged:
    return s.LossesChanged(counters_in(text), False)


def strike_loss(state: DyleState, counter: Counter) -> s.LossesChanged:
    if counter not in state.losses:
        raise Refusal("That counter is not among the losses.")
    return s.LossesChanged((counter,), True)


def reach_channel(state: DyleState, turn: int | None) -> s.ChannelReached | None:
    return s.ChannelReached(None if turn is None else checked_turn(turn)) if turn != state.channel_turn else None


def note(text: str) -> s.DyleNoted:
    return s.DyleNoted(checked_text(text, "The note"))


def historical_losses(book: DyleBook) -> tuple[Counter, ...]:
    return tuple(c for face, count in book.historical_losses.items() for c in counters_in(face) * count)
