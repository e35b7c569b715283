"""The stored outcomes that give a battle its beginning and its end."""

from attrs import evolve

from sedan_assistant.journal import Outcome
from sedan_assistant.records import frozen
from sedan_assistant.rules.scenario import Objective, Outline, Reminder, Scenario
from sedan_assistant.rules.state import State
from sedan_assistant.rules.tables import UserTables


@frozen
class ScenarioSet(Outcome[State]):
    """The battle's own copy. Its tables are in the `TablesSet` beside it."""

    scenario: Scenario

    def apply(self, state: State) -> State:
        scenario = self.scenario
        outline = Outline(scenario.title, {}, scenario.turns, scenario.objectives)
        secrets = tuple(reminder for reminder in scenario.reminders if reminder.secret)
        return state.but(scenario=scenario, outline=outline, secret_reminders=secrets)


@frozen
class TablesSet(Outcome[State]):
    """From here on the battle has tables of its own, and neither reads nor changes the referee's."""

    tables: UserTables

    def apply(self, state: State) -> State:
        return state.but(tables=self.tables)


@frozen
class OutlineSet(Outcome[State]):
    outline: Outline

    def apply(self, state: State) -> State:
        return state.but(outline=self.outline)


@frozen
class ObjectiveHeld(Outcome[State]):
    place: int
    objective: Objective

    def apply(self, state: State) -> State:
        objectives = tuple(self.objective if n == self.place else o for n, o in enumerate(state.outline.objectives))
        return state.but(outline=evolve(state.outline, objectives=objectives))


@frozen
class RemindersDue(Outcome[State]):
    """They are secret no longer. An effect for each stands beside this."""

    reminders: tuple[Reminder, ...]

    def apply(self, state: State) -> State:
        return state.but(secret_reminders=tuple(r for r in state.secret_reminders if r not in self.reminders))


@frozen
class LastTurnPlayed(Outcome[State]):
    turn: int

    def apply(self, state: State) -> State:
        return state.but(played_out=self.turn)


@frozen
class BattleEnded(Outcome[State]):
    """The result in the referee's words. None takes the battle up again."""

    result: str | None

    def apply(self, state: State) -> State:
        return state.but(result=self.result)
