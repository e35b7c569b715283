"""Air strikes from the support decks."""

from sedan_assistant.rules.outcomes import AircraftRolled, CardDrawn, StrikeCancelled
from sedan_assistant.rules.play import Play
from sedan_assistant.rules.state import Task
from sedan_assistant.rules.table_edits import aircraft_results


def air_strike(play: Play, draw: CardDrawn) -> None:
    if draw.deck == "german" and (fighters := play.state.in_force("fighters")):
        play.record(StrikeCancelled(draw.id, fighters[0]))
    else:
        play.now_or_later(Task(draw.id, "aircraft", play.state.turn, target=draw.deck), roll_aircraft)


def roll_aircraft(play: Play, task: Task) -> None:
    side = task.target
    (dice,) = play.master_dice("aircraft_die")
    bonus = play.book.aircraft_bonus if side == "german" else 0
    roll = play.chance.roll(f"aircraft:{side}", dice, "Type of aircraft")
    # The referee's results are the German ones; a French strike exists only in a changed deck.
    results = aircraft_results(play.tables.value("aircraft_results")) if side == "german" else []
    aircraft = next((name for totals, name in results if roll.total + bonus in totals), "")
    play.record(AircraftRolled(task, side, roll, bonus, aircraft))
