"""Stands that come on when their turn begins, and reminders that are secret until then."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal, checked_turn
from sedan_assistant.rules.battle.outcomes import EffectSet, StandChange, StandsSet
from sedan_assistant.rules.battle.play import Command, CountsOnce, Play
from sedan_assistant.rules.battle.scenario import Reminder
from sedan_assistant.rules.battle.secret_outcomes import RemindersCameDue, RemindersPutBack
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import Due, Effect, EffectKind, Side, Stand, Status


def awaited(state: State) -> dict[tuple[Side, Due], list[Stand]]:
    groups = defaultdict(list)
    for stand in state.stands:
        if stand.due and (stand.due.secret or not stand.status.is_lost):
            groups[stand.side, stand.due].append(stand)
    return dict(sorted(groups.items(), key=lambda group: group[0][1].turn))


def _arrive(play: Play, stands: Iterable[Stand], where: str) -> None:
    come = (evolve(stand, off_table=False, due=None, joined=play.state.turn) for stand in stands)
    play.record(StandsSet(tuple(come), StandChange.ARRIVED, where=where))


def _last_due(play: Play) -> dict[int, Due]:
    changes = (each for action in play.past for each in action.outcomes if isinstance(each, StandsSet))
    return {stand.id: stand.due for change in changes for stand in change.stands if stand.due}


def put_back_secrets(play: Play) -> None:
    """Makes later turns' secret arrivals and reminders pending again, after the turn was set back."""
    state, was_due = play.state, _last_due(play)
    early = (stand for stand in state.stands if not stand.due and stand.joined > state.turn)
    for stand in early:
        if (due := was_due.get(stand.id)) and due.secret:
            play.record(StandsSet((evolve(stand, off_table=True, due=due),), StandChange.DELAYED))
    told = (each for each in state.told_reminders.values() if each not in state.secret_reminders)
    if reminders := tuple(each for each in dict.fromkeys((*told, *state.came_due)) if each.turn > state.turn):
        play.record(RemindersPutBack(reminders))


def remind(play: Play, reminder: Reminder, effect_id: int) -> None:
    last = max(reminder.through or reminder.turn, play.state.turn)
    play.record(EffectSet(Effect(effect_id, EffectKind.REMINDER, reminder.turn, last, reminder.text)))


def begin_turn(play: Play) -> None:
    turn = play.state.turn
    for (_, due), stands in awaited(play.state).items():
        if due.turn <= turn:
            _arrive(play, stands, due.where)
    waiting = (each for each in dict.fromkeys(play.state.secret_reminders) if each not in play.state.came_due)
    if reminders := tuple(each for each in waiting if each.turn <= turn):
        play.record(RemindersCameDue(reminders))


@frozen(slots=False, eq=False, repr=False)
class BringOn(Command):
    stands: tuple[int, ...]

    def run(self, play: Play) -> None:
        if waiting := [stand for stand in map(play.state.stand, self.stands) if stand.due]:
            _arrive(play, waiting, waiting[0].due.where if waiting[0].due else "")


@frozen(slots=False, eq=False, repr=False)
class Delay(CountsOnce):
    """Delays stands by one turn. Those that have just come on leave the table, to come on again at `where`."""

    stands: tuple[int, ...]
    where: str = ""

    def run(self, play: Play) -> None:
        delayed, was_due = [], _last_due(play)
        for stand in map(play.state.stand, self.stands):
            if not stand.due and stand.status != Status.ON_TABLE:
                raise Refusal(f"{stand.label} is {stand.status}, and so cannot be delayed.")
            due = stand.due or Due(play.state.turn, self.where, stand.id in was_due and was_due[stand.id].secret)
            later = evolve(due, turn=checked_turn(max(due.turn, play.state.turn) + 1))
            delayed.append(evolve(stand, off_table=True, due=later))
        if delayed:
            play.record(StandsSet(tuple(delayed), StandChange.DELAYED))
