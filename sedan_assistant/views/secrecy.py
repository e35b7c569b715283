"""Who sees what. Whatever builds a screen, a sentence or a handout gets only what this module lets through."""

from collections.abc import Container, Iterator
from enum import StrEnum
from typing import Any, Generic, NamedTuple, assert_never, cast

from attrs import evolve

from sedan_assistant.journal import Action, Journal, Outcome, S
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle import scenario_outcomes as s
from sedan_assistant.rules.battle.any_outcome import AnyOutcome, CardEffect, OfOutline, OfTurns, Unworded
from sedan_assistant.rules.battle.attacks import AttackRolled, ResultSet
from sedan_assistant.rules.battle.facts import ByHand, Refolded, StruckOut, TurnSet
from sedan_assistant.rules.battle.ledger import Ledger
from sedan_assistant.rules.battle.scenario import Orders, Reminder, Scenario
from sedan_assistant.rules.battle.state import State, Task
from sedan_assistant.rules.pieces import WORKS, Effect, Side, Stand, Status

_HOLDS_NO_SECRET = CardEffect | OfTurns | OfOutline | o.Reshuffled | r.AircraftRolled | o.BreakPointReached


class Viewer(StrEnum):
    """A side has the same value here as in `Side`."""

    # The referee, having asked to see the secrets.
    REFEREE = "referee"
    # The referee's window, which both players can see.
    BOARD = "board"
    GERMAN = "german"
    FRENCH = "french"
    # The players' screen.
    TABLE = "table"

    @property
    def is_for_players(self) -> bool:
        return self not in (Viewer.REFEREE, Viewer.BOARD)

    def knows_secrets_of(self, side: Side) -> bool:
        return self in (Viewer.REFEREE, Viewer(side))


def _hides(stand: Stand, viewer: Viewer) -> bool:
    if stand.is_hidden or (stand.due and stand.due.secret):
        return not viewer.knows_secrets_of(stand.side)
    in_reserve = stand.off_table and stand.status == Status.OFF_TABLE and not stand.due
    unseen = in_reserve or (stand.kind in WORKS and not stand.revealed)
    return unseen and viewer.is_for_players and not viewer.knows_secrets_of(stand.side)


def scenario_seen_by(scenario: Scenario, viewer: Viewer) -> Scenario:
    def orders(side: Side) -> Orders:
        whole = scenario.orders(side)
        if viewer.knows_secrets_of(side):
            return whole
        # The text of a list names its fortifications too.
        arrivals = tuple(each for each in whole.arrivals if not each.secret)
        known = Orders("", whole.forces, arrivals, stands=tuple(each for each in whole.stands if not each.hidden))
        return Orders() if viewer.is_for_players else known

    reminders = tuple(each for each in scenario.reminders if viewer == Viewer.REFEREE or not each.secret)
    return evolve(scenario, german=orders(Side.GERMAN), french=orders(Side.FRENCH), reminders=reminders)


class _Hidden(NamedTuple):
    viewer: Viewer
    stands: frozenset[int]
    effects: frozenset[int]
    reminders: tuple[Reminder, ...]

    def covers(self, stand: Stand) -> bool:
        return stand.id in self.stands or _hides(stand, self.viewer)

    def task(self, task: Task) -> Task | None:
        if task.firer and {task.firer.stand, task.stand} & self.stands:
            return None
        return evolve(task, stand=0) if task.stand in self.stands else task


def _hidden(viewer: Viewer, then: State, now: State) -> _Hidden:
    """What was secret at the time stays out of the log, and so does what has become secret again since."""
    stands = [stand for state in ((now,) if then is now else (then, now)) for stand in state.stands + state.removed]
    hidden = [stand for stand in stands if _hides(stand, viewer)]
    reminders = () if viewer == Viewer.REFEREE else now.secret_reminders
    effects = {key for key, reminder in then.told_reminders.items() if reminder in reminders}
    if viewer.is_for_players:
        # A reminder for a later turn is one of the referee's notes.
        effects |= {e.id for e in then.effects if e.traits.has_text and e.first > min(then.turn, now.turn)}
    return _Hidden(viewer, frozenset(stand.id for stand in hidden), frozenset(effects), reminders)


def seen_by(state: State, viewer: Viewer) -> State:
    """The state with its secrets taken out. Nobody sees the seed, and no rule can be run on the result."""
    return _state(state, _hidden(viewer, state, state))


def with_hidden(seen: State, whole: State, ids: Container[int] | None = None) -> State:
    """Adds the hidden stands, or those of them that the referee has asked for by name."""
    known = {stand.id for stand in seen.stands}
    asked = [s for s in whole.stands if s.is_hidden and s.id not in known and (ids is None or s.id in ids)]
    return evolve(seen, stands=(*seen.stands, *asked)) if asked else seen


def _action(whole: Action[State], now: State, viewer: Viewer) -> Action[State] | None:
    """None where all of the action is secret. Its state holds only what a line of the log or a report looks up."""
    hidden, then = _hidden(viewer, whole.state, now), whole.state
    parts = [_outcome(each, hidden) for each in whole.outcomes if not isinstance(each, Unworded)]
    # The ledger keeps the earlier tests of a Scare whose new ones are all secret, but the log has nothing to tell.
    seen = tuple(each for each in parts if each and not (isinstance(each, r.ScareRolled) and not each.new_tests))
    if len(seen) < len(parts) and all(isinstance(each, o.Corrected | o.TaskClosed) for each in seen):
        return None
    return Action(seen, State(turn=then.turn, stands=_stands(then.stands, hidden), outline=then.outline))


def _stands(stands: tuple[Stand, ...], hidden: _Hidden) -> tuple[Stand, ...]:
    return tuple(stand for stand in stands if stand.id not in hidden.stands) if hidden.stands else stands


def _facts(ledger: Ledger, hidden: _Hidden) -> Ledger:
    if not (hidden.stands or hidden.effects):
        return ledger
    facts = (
        fact
        if hidden.stands.isdisjoint(fact.stands) and (fact.stands or not hidden.effects)
        else _outcome(fact, hidden)
        for fact in cast(tuple[Any, ...], ledger)
    )
    return tuple(filter(None, facts))  # type: ignore[arg-type]


def _state(state: State, hidden: _Hidden) -> State:
    viewer, decks = hidden.viewer, state.decks
    if viewer == Viewer.REFEREE:
        return evolve(state, seed=0, counts={})
    shown = {
        deck: card._replace(led_to=tuple(filter(None, (_outcome(each, hidden) for each in card.led_to))))
        for deck, card in state.shown.items()
    }
    if viewer.is_for_players:
        decks = {name: deck.face_down() for name, deck in decks.items()}
        shown = {deck: card._replace(expected=True) for deck, card in shown.items()}
    ledger = _facts(state.ledger, hidden)
    return evolve(
        state,
        seed=0,
        counts={},
        stands=_stands(state.stands, hidden),
        removed=_stands(state.removed, hidden),
        tags=frozenset(),
        next_id=0,
        dropped=frozenset(),
        decks=decks,
        shown=shown,
        effects=tuple(effect for effect in state.effects if effect.id not in hidden.effects),
        tasks=tuple(filter(None, map(hidden.task, state.tasks))),
        ledger=ledger,
        unsettled=_facts(state.unsettled, hidden),
        untagged=tuple(each for fact in ledger for each in fact.untagged()) if hidden.stands else state.untagged,
        weapons={key: weapon for key, weapon in state.weapons.items() if key[0] not in hidden.stands},
        scenario=state.scenario and scenario_seen_by(state.scenario, viewer),
        secret_reminders=(),
        told_reminders={},
    )


def _outcome(whole: Outcome[State], hidden: _Hidden) -> Outcome[State] | None:
    outcome, viewer = cast(AnyOutcome, whole), hidden.viewer

    def effects(*given: Effect) -> tuple[Effect, ...]:
        return tuple(effect for effect in given if effect.id not in hidden.effects)

    if isinstance(outcome, _HOLDS_NO_SECRET):
        return outcome
    match outcome:
        case o.BattleStarted():
            return evolve(outcome, seed=0, decks={})
        case s.ScenarioSet(scenario):
            return s.ScenarioSet(scenario_seen_by(scenario, viewer))
        case o.StandsSet(stands) | o.StandsRemoved(stands):
            seen = tuple(stand for stand in stands if not hidden.covers(stand))
            return evolve(outcome, stands=seen) if seen else None
        case AttackRolled() | StruckOut():
            return outcome if hidden.stands.isdisjoint(outcome.stands) else None
        case ResultSet() | r.TestSet() | ByHand() | Refolded():
            return None if outcome.stand in hidden.stands else outcome
        case o.TaskOpened(task) | o.TaskClosed(task):
            return evolve(outcome, task=open_part) if (open_part := hidden.task(task)) else None
        case r.Rallied(tests) | r.ScareRolled(tests):
            kept = tuple(test for test in tests if test.stand not in hidden.stands)
            if isinstance(outcome, r.ScareRolled) and outcome.assault:
                outcome = evolve(outcome, assault=hidden.task(outcome.assault))
            return outcome.with_tests(kept) if kept or not tests else None
        case r.Sabotaged(tests=tests):
            kept = tuple(test for test in tests if test.stand not in hidden.stands)
            order = tuple(each for each in outcome.order if each not in hidden.stands)
            is_open = outcome.victim not in hidden.stands and (kept or not tests)
            return evolve(outcome, tests=kept, order=order) if is_open else None
        case TurnSet(lapsed):
            return evolve(outcome, lapsed=effects(*lapsed))
        case o.EffectSet(effect) | o.EffectEnded(effect) | r.TurnsRolled(effect=effect):
            return outcome if effects(effect) else None
        case s.RemindersDue(reminders):
            told = tuple(each for each in reminders if each not in hidden.reminders)
            return evolve(outcome, reminders=told) if told else None
        case s.RemindersPutBack():
            return outcome if viewer == Viewer.REFEREE else None
        case o.Noted() | o.CardMoved() | o.CardChanged() | o.Counted() | o.MadeBy() | o.Told() | o.Dropped():
            return None if viewer.is_for_players else outcome
        case o.CardDrawn():
            return evolve(outcome, expected=True) if viewer.is_for_players else outcome
        case _:
            assert_never(outcome)


class Seen(Generic[S]):
    """A game as one viewer sees it. It follows the journal as that grows. The Dyle Plan has no secrets."""

    def __init__(self, journal: Journal[S], viewer: Viewer) -> None:
        self._journal: Journal[Any] = journal
        self.viewer = viewer
        self._whole: object = None
        self._state: Any = None
        self._hidden: _Hidden | None = None
        # Each action is filtered once, for as long as the same things are hidden.
        self._actions: dict[Action[Any], Action[Any] | None] = {}

    @property
    def state(self) -> S:
        if (whole := self._journal.state) is not self._whole:
            self._whole = self._state = whole
            if isinstance(whole, State):
                self._state = _state(whole, hidden := _hidden(self.viewer, whole, whole))
                if hidden != self._hidden:
                    self._hidden, self._actions = hidden, {}
        return cast(S, self._state)

    def action(self, whole: Action[Any]) -> Action[S] | None:
        if not isinstance(self.state, State):
            return whole
        if whole not in self._actions:
            self._actions[whole] = _action(whole, self._journal.state, self.viewer)
        if seen := self._actions[whole]:
            seen.undone = whole.undone
        return seen

    def newest_first(self, undone_too: bool = False) -> Iterator[Action[S]]:
        return filter(
            None, map(self.action, reversed(self._journal.actions if undone_too else self._journal.standing()))
        )

    @property
    def to_undo(self) -> Action[S] | None:
        """The newest action that is not undone. None where all of it is secret."""
        return self.action(self._journal.standing()[-1])

    @property
    def to_redo(self) -> Action[S] | None:
        return self._journal.to_redo and self.action(self._journal.to_redo)

    def standing(self) -> list[Action[S]]:
        return list(self.newest_first())[::-1]

    @property
    def actions(self) -> list[Action[S]]:
        return list(self.newest_first(undone_too=True))[::-1]


def gave_away(action: Action[State], before: State, viewer: Viewer) -> bool:
    """Whether the action showed the viewer a stand or a reminder that had been kept from it."""
    kept = _hidden(viewer, before, before).stands - _hidden(viewer, action.state, action.state).stands
    return bool(kept) or any(isinstance(each, s.RemindersDue) for each in action.outcomes)
