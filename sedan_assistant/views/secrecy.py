"""Who sees what. Whatever builds a screen, a sentence or a handout gets only what this module lets through."""

from collections.abc import Container, Iterator
from enum import StrEnum
from typing import Any, Generic, NamedTuple, assert_never, cast

from attrs import evolve

from sedan_assistant.journal import Action, Journal, Outcome, S
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle import scenario_outcomes as s
from sedan_assistant.rules.battle.any_outcome import AnyOutcome, CardEffect, OfOutline, OfTurns
from sedan_assistant.rules.battle.scenario import Orders, Reminder, Scenario
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import WORKS, Effect, Side, Stand, Status

_HOLDS_NO_SECRET = (
    CardEffect
    | OfTurns
    | OfOutline
    | o.Reshuffled
    | o.TaskOpened
    | o.TaskClosed
    | r.AircraftRolled
    | o.BreakPointReached
)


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
    in_reserve = stand.status == Status.OFF_TABLE and not stand.due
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
    """What one viewer may not see."""

    viewer: Viewer
    stands: frozenset[int]
    # Some outcomes name a stand only by its label, which ends in its tag.
    tags: tuple[str, ...]
    effects: frozenset[int]
    reminders: tuple[Reminder, ...]

    def names(self, *labels: str) -> bool:
        return any(label.endswith(self.tags) for label in labels)

    def covers(self, stand: Stand | None) -> bool:
        return stand is not None and (stand.id in self.stands or _hides(stand, self.viewer))


def _hidden(viewer: Viewer, then: State, now: State) -> _Hidden:
    """What was secret at the time stays out of the log, and so does what has become secret again since."""
    stands = [stand for state in ((now,) if then is now else (then, now)) for stand in state.stands]
    hidden = [stand for stand in stands if _hides(stand, viewer)]
    reminders = () if viewer == Viewer.REFEREE else now.secret_reminders
    effects = {key for key, reminder in then.told_reminders.items() if reminder in reminders}
    if viewer.is_for_players:
        # A reminder for a later turn is one of the referee's notes.
        effects |= {e.id for e in then.effects if e.traits.has_text and e.first > min(then.turn, now.turn)}
    tags = tuple(f"({stand.tag})" for stand in hidden)
    ids = frozenset(stand.id for stand in hidden)
    return _Hidden(viewer, ids, tags, frozenset(effects), reminders)


def seen_by(state: State, viewer: Viewer) -> State:
    """The state with its secrets taken out. Nobody sees the seed, and no rule can be run on the result."""
    return _state(state, _hidden(viewer, state, state))


def with_hidden(seen: State, whole: State, ids: Container[int] | None = None) -> State:
    """Adds the hidden stands, or those of them that the referee has asked for by name."""
    known = {stand.id for stand in seen.stands}
    asked = [s for s in whole.stands if s.is_hidden and s.id not in known and (ids is None or s.id in ids)]
    return evolve(seen, stands=(*seen.stands, *asked)) if asked else seen


def outcomes_seen_by(action: Action[State], now: State, viewer: Viewer) -> tuple[Outcome[State], ...]:
    """Empty where the whole action is secret."""
    hidden = _hidden(viewer, action.state, now)
    parts = [_outcome(each, hidden) for each in action.outcomes if not isinstance(each, o.Counted)]
    # The state keeps the earlier tests of a Scare whose new ones are all secret, but the log has nothing to tell.
    seen = tuple(each for each in parts if each and not (isinstance(each, r.ScareRolled) and not each.new_tests))
    only_frames_it = all(isinstance(each, o.Corrected | o.TaskClosed | r.ShotWithdrawn) for each in seen)
    return () if only_frames_it and len(seen) < len(parts) else seen


def _state(state: State, hidden: _Hidden) -> State:
    viewer = hidden.viewer
    state = evolve(state, seed=0, counts={})
    if viewer == Viewer.REFEREE:
        return state
    stands = tuple(stand for stand in state.stands if stand.id not in hidden.stands)
    rolls = {
        kind: evolve(made, roll=seen) for kind, made in state.rolls.items() if (seen := _outcome(made.roll, hidden))
    }
    shown = {
        deck: evolve(card, led_to=tuple(filter(None, (_outcome(each, hidden) for each in card.led_to))))
        for deck, card in state.shown.items()
    }
    waiting, decks = state.assault_waiting, state.decks
    if viewer.is_for_players:
        decks = {name: deck.face_down() for name, deck in decks.items()}
        shown = {deck: evolve(card, expected=True) for deck, card in shown.items()}
    return evolve(
        state,
        stands=stands,
        tags=frozenset(),
        next_id=0,
        decks=decks,
        shown=shown,
        effects=tuple(effect for effect in state.effects if effect.id not in hidden.effects),
        tasks=tuple(evolve(task, stand=0) if task.stand in hidden.stands else task for task in state.tasks),
        fired={shot: stand for shot, stand in state.fired.items() if stand not in hidden.stands},
        rolls=rolls,
        rolls_made=state.rolls_made
        if len(rolls) == len(state.rolls)
        else max((m.id for m in rolls.values()), default=0),
        volley=tuple(each for each in state.volley if _outcome(each, hidden)),
        results={shot: said for shot, said in state.results.items() if _outcome(said, hidden)},
        weapons={key: weapon for key, weapon in state.weapons.items() if key[0] not in hidden.stands},
        tried_to_rally=state.tried_to_rally - hidden.stands,
        assault_waiting=None if waiting and hidden.names(*waiting) else waiting,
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
        case r.AttackRolled():
            return None if {outcome.firer_id, outcome.target_id} & hidden.stands else outcome
        case r.Rallied():
            tried = tuple(test for test in outcome.tests if test.stand.id not in hidden.stands)
            return evolve(outcome, tests=tried) if tried else None
        case r.ResultSet() | r.RallySet():
            return None if hidden.covers(outcome.stand) else outcome
        case r.ShotWithdrawn():
            return None if hidden.covers(outcome.stand) or hidden.names(outcome.firer) else outcome
        case o.Assaulted(firer, target):
            return None if hidden.names(firer, target) else outcome
        case r.Sabotaged(victim=victim) if hidden.covers(victim):
            return None
        case r.ScareRolled(tests=tests):
            kept = tuple(test for test in tests if test.stand not in hidden.stands)
            earlier = sum(test.stand not in hidden.stands for test in tests[: outcome.earlier])
            return outcome if kept == tests else evolve(outcome, tests=kept, earlier=earlier) if kept else None
        case r.Sabotaged(tests=tests):
            kept = tuple(test for test in tests if test.stand not in hidden.stands)
            order = tuple(each for each in outcome.order if each not in hidden.stands)
            return evolve(outcome, tests=kept, order=order) if kept or not tests else None
        case o.TurnSet(lapsed=lapsed):
            return evolve(outcome, lapsed=effects(*lapsed))
        case o.EffectSet(effect) | o.EffectEnded(effect) | r.TurnsRolled(effect=effect):
            return outcome if effects(effect) else None
        case s.RemindersDue(reminders):
            told = tuple(each for each in reminders if each not in hidden.reminders)
            return s.RemindersDue(told) if told else None
        case s.RemindersPutBack():
            return outcome if viewer == Viewer.REFEREE else None
        case o.Noted() | o.CardMoved() | o.CardChanged() | o.Counted():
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
        """None where all of it is secret."""
        if not isinstance(self.state, State):
            return whole
        if whole not in self._actions:
            outcomes = outcomes_seen_by(whole, now := self._journal.state, self.viewer)
            state = self._state if whole.state is now else _state(whole.state, _hidden(self.viewer, whole.state, now))
            self._actions[whole] = Action(outcomes, state) if outcomes else None
        if seen := self._actions[whole]:
            seen.undone = whole.undone
        return seen

    def newest_first(self, undone_too: bool = False) -> Iterator[Action[S]]:
        return filter(
            None, map(self.action, reversed(self._journal.actions if undone_too else self._journal.standing()))
        )

    def standing(self) -> list[Action[S]]:
        return list(self.newest_first())[::-1]

    @property
    def actions(self) -> list[Action[S]]:
        return list(self.newest_first(undone_too=True))[::-1]


def gave_away(action: Action[State], before: State, viewer: Viewer) -> bool:
    """Whether the action showed the viewer a stand or a reminder that had been kept from it."""
    kept = _hidden(viewer, before, before).stands - _hidden(viewer, action.state, action.state).stands
    return bool(kept) or any(isinstance(each, s.RemindersDue) for each in action.outcomes)
