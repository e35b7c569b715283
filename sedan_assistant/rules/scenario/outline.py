"""A battle's title, objectives and end. The app has no victory rule: the referee names the result."""

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal, checked_turn, one_line, shorten
from sedan_assistant.rules.battle.play import Command, CountsOnce, Play
from sedan_assistant.rules.battle.scenario import MAX_OBJECTIVES, MAX_POINTS, Objective, Outline, checked_name
from sedan_assistant.rules.battle.scenario_outcomes import BattleEnded, ObjectiveHeld, OutlineSet
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import Side


def checked_points(points: int) -> int:
    if not 0 <= points <= MAX_POINTS:
        raise Refusal(f"An objective is worth 0 to {MAX_POINTS:,} points.")
    return points


def is_practice(state: State) -> bool:
    return bool(state.scenario and state.scenario.practice)


def is_played_out(state: State) -> bool:
    """Whether the last turn is over, and the referee has neither ended the battle nor played on."""
    return state.result is None and state.played_out == state.turn


@frozen(slots=False, eq=False, repr=False)
class SetOutline(Command):
    outline: Outline

    def run(self, play: Play) -> None:
        given = self.outline
        if len(given.objectives) > MAX_OBJECTIVES:
            raise Refusal(f"A battle has at most {MAX_OBJECTIVES} objectives.")
        outline = Outline(
            one_line(given.title) and checked_name(given.title, "The title"),
            {side: checked_name(name, "A player's name") for side, name in given.players.items() if one_line(name)},
            given.last_turn and checked_turn(given.last_turn),
            tuple(
                Objective(checked_name(each.name, "An objective's name"), checked_points(each.points), each.held_by)
                for each in given.objectives
            ),
        )
        if outline != play.state.outline:
            play.record(OutlineSet(outline, play.state.outline))


@frozen(slots=False, eq=False, repr=False)
class Hold(Command):
    """Sets who holds an objective. It takes both `place` and `name`, so that one which has gone is refused."""

    place: int
    name: str
    side: Side | None

    @property
    def repeat_key(self) -> tuple[str, int]:
        return "hold", self.place

    def run(self, play: Play) -> None:
        objectives = play.state.outline.objectives
        if not (0 <= self.place < len(objectives) and objectives[self.place].name == self.name):
            raise Refusal(f"“{shorten(self.name)}” is no longer an objective.")
        if objectives[self.place].held_by != self.side:
            play.record(ObjectiveHeld(self.place, evolve(objectives[self.place], held_by=self.side)))


@frozen(slots=False, eq=False, repr=False)
class EndBattle(CountsOnce):
    """Ends the battle with `result`, or resumes it if `result` is None."""

    result: str | None

    def run(self, play: Play) -> None:
        result = None if self.result is None else checked_name(self.result, "The result")
        if result != play.state.result:
            play.record(BattleEnded(result))
