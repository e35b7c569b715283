"""Short names for actions, as the Undo button shows them."""

from collections.abc import Sequence
from typing import assert_never, cast

from sedan_assistant.journal import Outcome
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle import scenario_outcomes as s
from sedan_assistant.rules.battle import secret_outcomes as n
from sedan_assistant.rules.battle.any_outcome import AnyOutcome, Bookkeeping, CardEffect, CardRoll
from sedan_assistant.rules.battle.attacks import AttackRolled, ResultSet
from sedan_assistant.rules.battle.facts import ByHand, StruckOut, TurnSet
from sedan_assistant.rules.battle.state import State, TaskKind
from sedan_assistant.views.sentences import task_name

_STAND_CHANGES = {
    o.StandChange.ADDED: "army change",
    o.StandChange.REVEALED: "reveal",
    o.StandChange.HIDDEN: "hiding",
    o.StandChange.WHERE: "hidden move",
    o.StandChange.DELAYED: "delay",
    o.StandChange.ARRIVED: "arrival",
    o.StandChange.MOVED: "status",
}
SECRET_CHANGE = "secret change"


def action_name(outcomes: Sequence[Outcome[State]]) -> str:
    leading_last = sorted(outcomes, key=_may_only_lead_up)
    return next(filter(None, (_name(cast(AnyOutcome, outcome)) for outcome in leading_last)), "change")


def _may_only_lead_up(outcome: Outcome[State]) -> bool:
    """Whether the outcome can be a step towards another, as a reshuffle is to a draw, or a reveal to the Scare."""
    reveals = isinstance(outcome, o.StandsSet) and outcome.why == o.StandChange.REVEALED
    return reveals or isinstance(outcome, o.OptionSet | o.Reshuffled | o.CardChanged)


def _name(outcome: AnyOutcome) -> str:
    if isinstance(outcome, Bookkeeping | CardEffect | CardRoll | StruckOut | r.TestSet | o.Said | o.BreakPointReached):
        return ""
    match outcome:
        case o.Corrected(how):
            return how
        case o.StandsSet(why=why):
            return _STAND_CHANGES.get(why, why)
        case o.StandsRemoved():
            return "army change"
        case o.CardDrawn(deck=deck):
            return f"{deck.capitalize()} card"
        case o.Reshuffled():
            return "reshuffle"
        case o.CardMoved() | o.CardChanged():
            return "cards"
        case o.TaskClosed(task):
            return task_name(task)
        case o.EffectSet() | o.EffectEnded():
            return "effect"
        case o.TaskOpened(task):
            return "assault" if task.kind == TaskKind.ASSAULT else ""
        case AttackRolled(shots):
            return "assault" if shots[0].assault else "shot"
        case r.Rallied():
            return "rally"
        case ResultSet():
            return "result"
        case ByHand(status=status):
            return "status" if status else "marker"
        case r.ScareRolled() | r.ScareSet():
            return "Panzer Scare"
        case TurnSet() | s.LastTurnPlayed():
            return "next turn"
        case r.CptsRolled():
            return "Cpts"
        case o.CptsChanged():
            return "Cpt"
        case r.DiceRolled():
            return "roll"
        case n.Noted() | n.NoteChanged():
            return "note"
        case n.RolledPrivately():
            return "private roll"
        case n.RemindersDue() | n.RemindersKept() | n.RemindersPutBack():
            return "reminder"
        case o.OptionSet():
            return "setting"
        case s.OutlineSet():
            return "details"
        case s.ObjectiveHeld():
            return "objective"
        case s.BattleEnded(result):
            return "ending" if result else "play on"
        case _:
            assert_never(outcome)
