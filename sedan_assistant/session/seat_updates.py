"""What each seat may know of an update."""

from collections.abc import Sequence

from attrs import evolve

from sedan_assistant.journal import Journal
from sedan_assistant.reports.log import action_name, log_line
from sedan_assistant.rules.battle.outcomes import MadeBy
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.questions import Question
from sedan_assistant.session.base import seat_of
from sedan_assistant.session.update import Update
from sedan_assistant.views.question_text import named_in_full
from sedan_assistant.views.seats import Seat, knows_of
from sedan_assistant.views.secrecy import Seen, Viewer, gave_away
from sedan_assistant.views.sentences import overspent, warnings


def for_seat(
    journal: Journal[State],
    seen: Seen[State],
    seat: Seat,
    console: str,
    update: Update[State],
    before: Sequence[Question],
) -> Update[State]:
    """Filters the board's update for one console. `before` holds the questions that the console last had."""
    name = seat_of(console)
    asked = tuple(each for each in update.questions if seat.is_asked(each, name, seen.state))
    action = seen.action(journal.actions[update.added]) if update.added else None
    if seat.viewer.is_for_players:
        last = seen.action(journal.actions[-1]) if _may_undo(journal, seat, name) else None
        own = Update(seen.state, action_name(last) if last else "", False, update.problem and "the laptop says why")
        short = overspent(action.outcomes, seen.state) if action and update.by == console else ""
        own = evolve(own, message=f"{warnings(action.outcomes)} {short}".strip()) if action else own
    elif seat.viewer == Viewer.REFEREE:
        last = journal.to_undo and seen.action(journal.to_undo)
        own = evolve(update, state=seen.state, undoes=action_name(last) if last else "", can_redo=bool(journal.to_redo))
        others = update.message.replace(warnings(update.outcomes), "") if update.outcomes else update.message
        own = evolve(own, message=f"{warnings(action.outcomes)} {others}".strip()) if action else own
    else:
        own = update
    if action and seat.viewer != Viewer.BOARD:
        own = evolve(own, outcomes=action.outcomes, done=log_line(action).text)
    had = {each.id for each in before if each.begun}
    gone = [each for each in update.gone if each.id in had or knows_of(seen.state, each)]
    if words := update.gone_words.format(named_in_full(gone, seen.state)) if gone else "":
        own = evolve(own, message=f"{words} {own.message}".strip())
    return evolve(own, questions=asked, asked=update.asked if update.asked in asked else None, by=update.by)


def _may_undo(journal: Journal[State], seat: Seat, name: str) -> bool:
    """Whether a seat may undo: only its own newest action, and none that showed a secret, or Undo could peek."""
    newest, standing = journal.actions[-1], journal.standing()
    is_own = newest is journal.to_undo and MadeBy(name) in newest.outcomes
    return is_own and not gave_away(newest, standing[-2].state, seat.viewer)
