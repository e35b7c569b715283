"""Short ways to play through a session."""

from sedan_assistant.rules.battle.rolls import Rolled
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.pieces import unit_of
from sedan_assistant.views.commands import Give
from tests.games import do
from tests.table import stands_called


def stand(session, name):
    (found,) = stands_called(session.state, name)
    return found


def shot(session, **given):
    """The Somua's d8 at a Panzer."""
    firer, target = (unit_of(stand(session, name)) for name in ("Somua S-35 #1", "PzKpfw III #1"))
    return Attack(firer, "Main gun die|d8", target=target, **given)


def last_roll(session):
    """The id of the newest roll in the ledger, or 0."""
    return getattr(session.state.last(Rolled), "id", 0)


def question_of(session, command):
    """The id of the newest question that this command has begun, or would answer."""
    return [each.id for each in session.questions if each.attempt.command.slot == command.slot][-1]


def give(session, command, *values):
    """Gives these to the command's question, one at a time."""
    asked = question_of(session, command)
    return do(session, *(Give(asked, (str(value),)) for value in values))


def play(session, command, *values):
    update = do(session, command)
    return give(session, command, *values) if values else update


def faces(update):
    """For each roll that is waited for, by its command's class, what the table has given so far."""
    rolls = (each.attempt for each in update.questions if each.is_roll)
    return {type(each.command).__name__: [answer.value for answer in each.answers] for each in rolls}
