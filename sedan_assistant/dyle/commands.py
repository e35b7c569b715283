"""What the players can do. Each command gives an outcome, gives None where nothing changes, or refuses."""

from collections.abc import Hashable

from attrs import frozen

from sedan_assistant.dyle import state as s
from sedan_assistant.dyle.counters import counters_in, strength
from sedan_assistant.dyle.guide import DyleBook, open_check, played_out
from sedan_assistant.dyle.paris import Hex, distance
from sedan_assistant.dyle.sketch import sketch_radius
from sedan_assistant.dyle.state import Counter, DyleState
from sedan_assistant.journal import Outcome
from sedan_assistant.refusal import Refusal, checked_text, checked_turn

MAX_RESULT = 200


class DyleCommand:
    @property
    def repeat_key(self) -> Hashable:
        return self

    def run(self, book: DyleBook, state: DyleState) -> Outcome[DyleState] | None:
        raise NotImplementedError


def _check_in_play(state: DyleState) -> None:
    if state.result is not None:
        raise Refusal("The game has ended. To play on, choose Play, Take the game up again.")


@frozen
class NextPhase(DyleCommand):
    """Begins the next phase. No phase follows the last one of the last turn."""

    def run(self, book: DyleBook, state: DyleState) -> s.PhaseBegun | None:
        _check_in_play(state)
        if played_out(book, state):
            return None
        turn, phase = state.turn, state.phase + 1
        if phase == len(book.phases):
            turn, phase = turn + 1, 0
        checks = state.phase == s.GERMAN_MECHANIZED and state.threatened_on is None and not state.checked_early
        return s.PhaseBegun(turn, phase, book.phase_name(phase), turn if checks else state.check_due)


@frozen
class NextTurn(DyleCommand):
    """The game goes on to the next turn, but stops for the pre-game move, a Paris check and its last phase."""

    def run(self, book: DyleBook, state: DyleState) -> s.PhaseBegun | None:
        _check_in_play(state)
        if state.check_due is not None:
            raise Refusal(f"Answer the Paris check of turn {state.check_due} first: Y for yes, O for no.")
        reached = None
        while step := NextPhase().run(book, state):
            reached, state = step, step.apply(state)
            if state.phase in (s.PRE_GAME, 0) or state.check_due is not None:
                break
        return reached


@frozen
class EndGame(DyleCommand):
    """Ends the game with `result`, or resumes it if `result` is None."""

    result: str | None

    def run(self, book: DyleBook, state: DyleState) -> s.DyleEnded | None:
        result = None if self.result is None else checked_text(self.result, "The result")
        if result and len(result) > MAX_RESULT:
            raise Refusal(f"The result is longer than {MAX_RESULT} characters. A note can hold the rest.")
        return None if result == state.result else s.DyleEnded(result)


@frozen
class GoTo(DyleCommand):
    turn: int
    phase: int

    def run(self, book: DyleBook, state: DyleState) -> s.PhaseBegun | None:
        if not s.SET_UP <= self.phase < len(book.phases):
            raise Refusal("That is not a phase of the turn.")
        turn, phase = checked_turn(self.turn) if self.phase >= 0 else 1, self.phase
        if (turn, phase) == (state.turn, state.phase):
            return None
        still_due = state.check_due is not None and (turn, phase) > (state.check_due, s.GERMAN_MECHANIZED)
        return s.PhaseBegun(turn, phase, book.phase_name(phase), state.check_due if still_due else None, True)


@frozen
class AnswerCheck(DyleCommand):
    threatened: bool

    def run(self, book: DyleBook, state: DyleState) -> s.ParisChecked | None:
        if (turn := open_check(state)) is None:
            raise Refusal("No Paris check is due. The Paris tab can correct an earlier answer.")
        if state.checked_early and not self.threatened:
            return None
        return s.ParisChecked(turn, self.threatened, book.garrison)


@frozen
class CorrectCheck(DyleCommand):
    threatened: bool

    @property
    def repeat_key(self) -> Hashable:
        # One button toggles the answer, so both answers count as the same press.
        return "correct the check"

    def run(self, book: DyleBook, state: DyleState) -> s.ParisChecked | None:
        if state.check_due is not None:
            return AnswerCheck(self.threatened).run(book, state)
        if self.threatened == (state.threatened_on is not None):
            return None
        return s.ParisChecked(state.threatened_on or state.turn, self.threatened, book.garrison, corrected=True)


@frozen
class Sketch(DyleCommand):
    """Marks hexes on the Paris sketch. An empty mark clears them."""

    hexes: tuple[Hex, ...]
    mark: str

    def run(self, book: DyleBook, state: DyleState) -> s.Sketched | None:
        now = dict(state.sketch)
        changed = tuple(place for place in dict.fromkeys(self.hexes) if now.get(place, "") != self.mark)
        if self.mark not in ("", *s.MARKS) or any(distance(place) > sketch_radius(book) for place in changed):
            raise Refusal("That is off the sketch.")
        return s.Sketched(changed, self.mark) if changed else None


@frozen
class SetParisOption(DyleCommand):
    unit_in_paris_blocks: bool

    def run(self, book: DyleBook, state: DyleState) -> s.ParisOptionSet | None:
        same = self.unit_in_paris_blocks == state.unit_in_paris_blocks
        return None if same else s.ParisOptionSet(self.unit_in_paris_blocks)


@frozen
class SendToParis(DyleCommand):
    text: str

    def run(self, book: DyleBook, state: DyleState) -> s.GarrisonChanged:
        if state.threatened_on is None:
            raise Refusal("No garrison is owed until Paris is threatened.")
        counters = counters_in(self.text)
        return s.GarrisonChanged(counters, False, strength(state.garrison + counters), book.garrison)


@frozen
class StrikeFromGarrison(DyleCommand):
    counter: Counter

    def run(self, book: DyleBook, state: DyleState) -> s.GarrisonChanged:
        if self.counter not in state.garrison:
            raise Refusal("That unit is not in the garrison.")
        left = strength(state.garrison) - self.counter.strength
        return s.GarrisonChanged((self.counter,), True, left, book.garrison)


@frozen
class RecordLosses(DyleCommand):
    text: str

    def run(self, book: DyleBook, state: DyleState) -> s.LossesChanged:
        return s.LossesChanged(counters_in(self.text), False)


@frozen
class StrikeLoss(DyleCommand):
    counter: Counter

    def run(self, book: DyleBook, state: DyleState) -> s.LossesChanged:
        if self.counter not in state.losses:
            raise Refusal("That counter is not among the losses.")
        return s.LossesChanged((self.counter,), True)


@frozen
class ReachChannel(DyleCommand):
    """Records the turn on which the Germans reached the Channel. None withdraws that record."""

    turn: int | None

    def run(self, book: DyleBook, state: DyleState) -> s.ChannelReached | None:
        if self.turn == state.channel_turn:
            return None
        return s.ChannelReached(None if self.turn is None else checked_turn(self.turn))


@frozen
class DyleNote(DyleCommand):
    text: str

    def run(self, book: DyleBook, state: DyleState) -> s.DyleNoted:
        return s.DyleNoted(checked_text(self.text, "The note"))
