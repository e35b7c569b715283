"""The stored outcomes that give a battle its beginning and its end."""

from attrs import evolve, frozen

from sedan_assistant.journal import Outcome
from sedan_assistant.rules.battle.scenario import Objective, Outline, Scenario
from sedan_assistant.rules.battle.state import State


@frozen(slots=False, eq=False, repr=False)
class ScenarioSet(Outcome[State]):
    scenario: Scenario

    def apply(self, state: State) -> State:
        scenario = self.scenario
        outline = Outline(scenario.title, {}, scenario.turns, scenario.objectives)
        secrets = tuple(reminder for reminder in scenario.reminders if reminder.secret)
        return evolve(state, scenario=scenario, outline=outline, secret_reminders=secrets)


@frozen(slots=False, eq=False, repr=False)
class OutlineSet(Outcome[State]):
    outline: Outline
    # The earlier outline, so that the log can name the change. Format 2 did not keep it.
    was: Outline | None = None

    def apply(self, state: State) -> State:
        same_length = self.outline.last_turn == state.outline.last_turn
        return evolve(state, outline=self.outline, played_out=state.played_out if same_length else 0)


@frozen(slots=False, eq=False, repr=False)
class ObjectiveHeld(Outcome[State]):
    place: int
    objective: Objective

    def apply(self, state: State) -> State:
        objectives = tuple(self.objective if n == self.place else o for n, o in enumerate(state.outline.objectives))
        return evolve(state, outline=evolve(state.outline, objectives=objectives))


@frozen(slots=False, eq=False, repr=False)
class LastTurnPlayed(Outcome[State]):
    turn: int

    def apply(self, state: State) -> State:
        return evolve(state, played_out=self.turn)


@frozen(slots=False, eq=False, repr=False)
class BattleEnded(Outcome[State]):
    """The battle ended with `result`, in the referee's words, or was resumed if `result` is None."""

    result: str | None

    def apply(self, state: State) -> State:
        return evolve(state, result=self.result)
