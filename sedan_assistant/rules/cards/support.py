"""Bombardments and air strikes from the support decks, and the Fighters that cancel a strike."""

from attrs import evolve

from sedan_assistant.rules.battle.outcomes import StrikeCancelled, TaskOpened
from sedan_assistant.rules.battle.play import Play
from sedan_assistant.rules.battle.rolls import AircraftRolled
from sedan_assistant.rules.battle.state import State, Task, TaskKind
from sedan_assistant.rules.pieces import STAND_KINDS, DeckName, EffectKind, Side, Strike, Unit
from sedan_assistant.rules.tables.table_edits import aircraft_results


def cancel_one_only(state: State) -> bool:
    return state.options["fighters"] == "one"


def strikes_to_cancel(state: State) -> int:
    waiting = len(state.in_force(EffectKind.FIGHTERS))
    return min(waiting, 1) if cancel_one_only(state) else waiting


def air_strike(play: Play, draw: int, side: Side) -> None:
    state = play.state
    if side == Side.GERMAN and (waiting := state.in_force(EffectKind.FIGHTERS)):
        # A redraw or a change of turn can leave two waiting. Under the option "one" they go together.
        others = (e for e in state.not_over() if e.kind == EffectKind.FIGHTERS and e != waiting[0])
        play.record(StrikeCancelled(draw, waiting[0], tuple(others) if cancel_one_only(state) else ()))
    else:
        call_in_aircraft(play, draw, side)


def call_in_aircraft(play: Play, draw: int, side: Side) -> None:
    play.now_or_later(Task(draw, TaskKind.AIRCRAFT, play.state.turn, side=side), roll_aircraft)
    await_targets(play, Unit(side, strike=Strike.AIR, draw=draw))


def has_targets(state: State, side: Side) -> bool:
    """Whether the side's enemy has a roster that everyone can see."""
    return any(each.kind in STAND_KINDS and not (each.is_hidden or each.off_table) for each in state.roster(side.enemy))


def await_targets(play: Play, strike: Unit) -> None:
    if has_targets(play.state, strike.side):
        play.record(TaskOpened(Task(play.new_id(), TaskKind.STRIKE, play.state.turn, firer=strike)))


def strike_on_show(state: State, side: Side) -> Unit | None:
    """Returns the side's last support card as a Unit if it can take a target: in its own turn, or until it has one."""
    shown = state.shown.get(DeckName(side))
    if shown is None or shown.id in state.taken_back or shown.card.key not in set(Strike):
        return None
    live = shown.turn == state.turn or any(task.firer and task.draw == shown.id for task in state.tasks)
    return (
        Unit(side, strike=Strike(shown.card.key), draw=shown.id) if live and shown.id not in state.cancelled else None
    )


def roll_aircraft(play: Play, task: Task) -> None:
    german = task.side == Side.GERMAN

    def unrolled() -> AircraftRolled:
        roll, bonus = play.master_dice("aircraft_die").unrolled, play.book.aircraft_bonus if german else 0
        return AircraftRolled(task, task.side, roll, bonus, id=play.place, turn=play.turn)

    terms = play.fix(unrolled)
    roll = play.chance.roll(f"aircraft:{task.side}", terms.roll.dice, "Type of aircraft", by_total=True)
    # The referee's results are the German ones; a French strike exists only in a changed deck.
    results = aircraft_results(play.tables.value("aircraft_results")) if german else []
    aircraft = next((name for totals, name in results if roll.total + terms.bonus in totals), "")
    play.record(evolve(terms, roll=roll, aircraft=aircraft))
