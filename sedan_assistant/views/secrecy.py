"""Who sees what. Whatever builds a screen, a sentence or a handout gets only what this module lets through."""

from bisect import bisect_right
from collections.abc import Iterator
from enum import StrEnum
from typing import Any, Generic, assert_never, cast

from attrs import evolve

from sedan_assistant.journal import Action, Journal, Outcome, S
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle import scenario_outcomes as s
from sedan_assistant.rules.battle import secret_outcomes as n
from sedan_assistant.rules.battle.any_outcome import AnyOutcome, CardEffect, OfOutline, OfTurns, Unworded
from sedan_assistant.rules.battle.attacks import AttackRolled, ResultSet
from sedan_assistant.rules.battle.facts import ByHand, Refolded, StruckOut, TurnSet
from sedan_assistant.rules.battle.ledger import fold
from sedan_assistant.rules.battle.scenario import Orders, Reminder, Scenario
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import SIDES, Effect, Side, Stand

# A shot or an assault reveals both its ends, so all that follows from one is open.
_OF_ATTACKS = AttackRolled | ResultSet | o.TaskOpened | o.TaskClosed | o.BreakPointReached
_OPEN = CardEffect | OfTurns | OfOutline | _OF_ATTACKS | TurnSet | o.Reshuffled | r.AircraftRolled | r.TurnsRolled
# The fields of State and Scenario that everyone sees whole. Any other is secret until this module names it.
_OPEN_IN_STATE = (
    "turn went_back options taken_back cancelled tasks unsettled untagged costs cpts "
    "broken scare_spent scare outline played_out result"
)
_OPEN_IN_SCENARIO = "title turns first briefing objectives options decks tables map practice"
# One blank reminder replaces however many secret reminders are due.
_SOME_REMINDER = (Reminder(0, ""),)


class Viewer(StrEnum):
    """Who is looking. A side has the same value here as in `Side`."""

    # The referee's phone, and the window of secrets.
    REFEREE = "referee"
    # The referee's window, which both players can see. It shows what TABLE does, and the piles.
    BOARD = "board"
    GERMAN = "german"
    FRENCH = "french"
    # The players' screen.
    TABLE = "table"

    @property
    def is_for_players(self) -> bool:
        return self not in (Viewer.REFEREE, Viewer.BOARD)

    def knows_secrets_of(self, side: Side) -> bool:
        return self.value in (Viewer.REFEREE, side)


def _only(record: object, fields: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in fields.split()}


def scenario_seen_by(scenario: Scenario, viewer: Viewer) -> Scenario:
    orders: dict[str, Any] = {s: scenario.orders(s) if viewer.knows_secrets_of(s) else Orders() for s in SIDES}
    reminders = tuple(each for each in scenario.reminders if viewer == Viewer.REFEREE or not each.secret)
    return Scenario(**_only(scenario, _OPEN_IN_SCENARIO), **orders, reminders=reminders)


class _Filter:
    """Removes whatever a viewer may not see from one state and from the outcomes that led to it."""

    def __init__(self, viewer: Viewer, state: State, now: State) -> None:
        """`now` is the present state, in which a note may have become private."""
        self._viewer, self._state, self._now = viewer, state, now
        stands = [each for each in (*state.stands, *state.removed) if each.id in state.unseen] if state.unseen else ()
        enemy = [each for each in stands if not viewer.knows_secrets_of(each.side)]
        self.hidden = frozenset(each.id for each in enemy if each.is_secret)
        self._unseen = {each.id: state.unseen[each.id] for each in enemy}

    def _missed(self, stand: int, fact: int) -> bool:
        """Whether the stand was secret from the viewer at this place in the order of play."""
        return bisect_right(self._unseen.get(stand, ()), fact) % 2 == 1

    def _stands(self, stands: tuple[Stand, ...]) -> tuple[Stand, ...]:
        return tuple(stand for stand in stands if stand.id not in self.hidden) if self.hidden else stands

    def _knows(self, effect: Effect) -> bool:
        return self._viewer == Viewer.REFEREE or not effect.unannounced or effect.first <= self._state.turn

    def state(self) -> State:
        state, viewer = self._state, self._viewer
        if viewer == Viewer.REFEREE:
            return evolve(state, seed=0, counts={})
        shown = {
            deck: card._replace(
                led_to=tuple(filter(None, map(self.outcome, card.led_to))),
                expected=card.expected or viewer.is_for_players,
            )
            for deck, card in state.shown.items()
        }
        facts: Any = state.ledger
        if self._unseen:
            facts = tuple(filter(None, (self.outcome(f) if isinstance(f, r.Tested | ByHand) else f for f in facts)))
        return State(
            **_only(state, _OPEN_IN_STATE),
            decks={name: deck.face_down() for name, deck in state.decks.items()}
            if viewer.is_for_players
            else state.decks,
            shown=shown,
            effects=tuple(filter(self._knows, state.effects)),
            stands=self._stands(state.stands),
            removed=self._stands(state.removed),
            # Whether a stand in view was ever hidden is plain to all, but not when.
            unseen={stand: () for stand in state.unseen if stand not in self.hidden},
            ledger=facts,
            weapons={key: weapon for key, weapon in state.weapons.items() if key[0] not in self.hidden},
            scenario=state.scenario and scenario_seen_by(state.scenario, viewer),
            notes=tuple(note for note in state.notes if not note.private),
            due_reminders=state.due_reminders and _SOME_REMINDER,
        )

    def action(self, whole: Action[State]) -> Action[State] | None:
        """Filters an action, or returns None if all is secret. Its state holds only what the log or a report reads."""
        parts = [self.outcome(each) for each in whole.outcomes if not isinstance(each, Unworded)]
        # The ledger keeps the earlier tests of a Scare whose new ones are all secret, but the log has nothing to tell.
        seen = tuple(each for each in parts if each and not (isinstance(each, r.ScareRolled) and not each.new_tests))
        if len(seen) < len(parts) and all(isinstance(each, o.Corrected) for each in seen):
            return None
        if any(isinstance(each, ResultSet | ByHand | o.Corrected | s.BattleEnded) for each in seen):
            # The log names whoever changes a result.
            seen += tuple(each for each in whole.outcomes if isinstance(each, o.MadeBy))
        then = self._state
        return Action(seen, State(turn=then.turn, stands=self._stands(then.stands), outline=then.outline))

    def outcome(self, whole: Outcome[State]) -> Outcome[State] | None:
        outcome, viewer = cast(AnyOutcome, whole), self._viewer
        if isinstance(outcome, o.BattleStarted):
            return evolve(outcome, seed=0, decks={})
        if viewer == Viewer.REFEREE or isinstance(outcome, _OPEN):
            return outcome
        match outcome:
            case s.ScenarioSet(scenario):
                return s.ScenarioSet(scenario_seen_by(scenario, viewer))
            case o.StandsSet(stands, o.StandChange.HIDDEN) if stands[0].id in self.hidden:
                # Everyone sees an open stand leave the table, but not where it goes.
                return (
                    None
                    if stands[0].due and stands[0].due.secret
                    else evolve(outcome, stands=(evolve(stands[0], hiding=""),))
                )
            case o.StandsSet(stands) | o.StandsRemoved(stands):
                return evolve(outcome, stands=seen) if (seen := self._stands(stands)) else None
            case Refolded(stand):
                return None if stand in self.hidden else outcome
            case ByHand(stand):
                harms_in_view = outcome.status and stand not in self.hidden
                return outcome if harms_in_view or not self._missed(stand, outcome.id) else None
            case r.TestSet(fact, stand):
                return None if stand in self.hidden and self._missed(stand, fact) else outcome
            case StruckOut(fact, "rally" | "change by hand", names, ids):
                known = {stand: name for stand, name in zip(ids, names, strict=True) if not self._missed(stand, fact)}
                return evolve(outcome, names=tuple(known.values()), stands=tuple(known)) if known else None
            case StruckOut():
                return outcome
            case r.Rallied() | r.ScareRolled() | r.Sabotaged():
                return self._tests(outcome)
            case o.EffectSet(effect) | o.EffectEnded(effect):
                return outcome if self._knows(effect) else None
            case n.Noted() | n.NoteChanged():
                return self._note(outcome)
            case n.RemindersCameDue() | n.RemindersKept():
                return evolve(outcome, reminders=_SOME_REMINDER)
            case n.RemindersDue():
                return outcome
            case n.RolledPrivately() | n.RemindersPutBack() | o.Counted() | o.MadeBy() | o.Told() | o.Dropped():
                return None
            case o.CardMoved() | o.CardChanged():
                return None if viewer.is_for_players else outcome
            case o.CardDrawn():
                return evolve(outcome, expected=True) if viewer.is_for_players else outcome
            case _:
                assert_never(outcome)

    def _tests(self, fact: r.Rallied | r.ScareRolled | r.Sabotaged) -> r.Tested | None:
        """Leaves out the tests that stands took while hidden, unless failing has revealed them."""
        failed = {test.stand for test in fact.tests if test.result in (r.Test.PANICS, r.Test.RUNS)}
        failed |= {fact.victim} if isinstance(fact, r.Sabotaged) else set()
        missed = {stand for stand in fact.stands if stand not in failed and self._missed(stand, fact.id)}
        if not missed:
            return fact
        kept = tuple(test for test in fact.tests if test.stand not in missed)
        if isinstance(fact, r.Sabotaged):
            return evolve(fact, tests=kept, order=tuple(each for each in fact.order if each not in missed))
        return fact.with_tests(kept) if kept else None

    def _note(self, outcome: n.Noted | n.NoteChanged) -> Outcome[State] | None:
        """Returns the note's outcome with its present text, or None unless the note is still for the report."""
        now = next((note for note in self._now.notes if note.id == outcome.id), None)
        if isinstance(outcome, n.Noted):
            return n.Noted(now.id, now.text) if now and not now.private else None
        return None if outcome.private else n.NoteChanged(outcome.id, now.text if now and not now.private else "")


def seen_by(state: State, viewer: Viewer) -> State:
    """Returns the state without the viewer's secrets. Nobody sees the seed, and no rule can run on the result."""
    return _Filter(viewer, state, state).state()


class Seen(Generic[S]):
    """A game as one viewer sees it. It follows the journal as that grows. The Dyle Plan has no secrets."""

    def __init__(self, journal: Journal[S], viewer: Viewer) -> None:
        self._journal: Journal[Any] = journal
        self.viewer = viewer
        self._whole: object = None
        self._state: Any = None
        self._notes: object = None
        # Each action is filtered once, for as long as the notes stay the same.
        self._actions: dict[Action[Any], Action[Any] | None] = {}

    @property
    def state(self) -> S:
        if (whole := self._journal.state) is not self._whole:
            self._whole = self._state = whole
            if isinstance(whole, State):
                self._state = seen_by(whole, self.viewer)
                if whole.notes is not self._notes:
                    self._notes, self._actions = whole.notes, {}
        return cast(S, self._state)

    def action(self, whole: Action[Any]) -> Action[S] | None:
        if not isinstance(self.state, State):
            return whole
        now = self._journal.state
        if whole.undone and _shows_more(whole.state, now, self.viewer):
            return _turn_alone(whole)
        if whole not in self._actions:
            # An undone note is in no later state.
            is_note = whole.undone and isinstance(whole.outcomes[0], n.Noted)
            self._actions[whole] = _Filter(self.viewer, whole.state, whole.state if is_note else now).action(whole)
        if seen := self._actions[whole]:
            seen.undone = whole.undone
        return seen

    def newest_first(self, undone_too: bool = False) -> Iterator[Action[S]]:
        return filter(
            None, map(self.action, reversed(self._journal.actions if undone_too else self._journal.standing()))
        )

    @property
    def to_undo(self) -> Action[S] | None:
        """Returns the newest action that is not undone, or None if all of it is secret."""
        return self.action(self._journal.standing()[-1])

    @property
    def to_redo(self) -> Action[S] | None:
        return self._journal.to_redo and self.action(self._journal.to_redo)

    def standing(self) -> list[Action[S]]:
        return list(self.newest_first())[::-1]

    @property
    def actions(self) -> list[Action[S]]:
        return list(self.newest_first(undone_too=True))[::-1]


def with_last_seen(journal: Seen[State]) -> State:
    """Returns the viewer's state, with the stands that the viewer saw go into hiding. It gives no hiding place."""
    state = journal.state
    known = {stand.id for stand in (*state.stands, *state.removed)}
    changes = (each for action in journal.standing() for each in action.outcomes if isinstance(each, o.StandsSet))
    hid = {s.id: s for each in changes if each.why == o.StandChange.HIDDEN for s in each.stands if s.id not in known}
    gone = (evolve(stand, condition=fold(state.ledger, stand.id)) for stand in hid.values())
    return evolve(state, stands=(*state.stands, *gone))


def _turn_alone(whole: Action[Any]) -> Action[Any] | None:
    """Returns only the change of turn, if any, of an undone action that showed a secret."""
    if not (turns := tuple(evolve(each, lapsed=()) for each in whole.outcomes if isinstance(each, TurnSet))):
        return None
    seen = Action(turns, State(turn=whole.state.turn))
    seen.undone = True
    return seen


def _shows_more(state: State, other: State, viewer: Viewer) -> bool:
    """Whether `state` shows the viewer a stand or a reminder that `other` keeps from it."""
    stands = _Filter(viewer, other, other).hidden - _Filter(viewer, state, state).hidden
    told = set(state.told_reminders.values()) - set(state.secret_reminders)
    return any(map(state.find_stand, stands)) or (
        viewer != Viewer.REFEREE and not told.isdisjoint(other.secret_reminders)
    )


def gave_away(action: Action[State], before: State, viewer: Viewer) -> bool:
    return _shows_more(action.state, before, viewer)
