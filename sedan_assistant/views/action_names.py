"""A word or two for an action, as the Undo button gives it."""

from collections.abc import Sequence
from typing import assert_never, cast

from sedan_assistant.journal import Outcome
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle import scenario_outcomes as s
from sedan_assistant.rules.battle.any_outcome import AnyOutcome, Bookkeeping, CardEffect, CardRoll
from sedan_assistant.rules.battle.state import State
from sedan_assistant.views.sentences import task_name

_STAND_CHANGES = {
    o.StandChange.ADDED: "forces",
    o.StandChange.REVEALED: "reveal",
    o.StandChange.DELAYED: "delay",
    o.StandChange.ARRIVED: "arrival",
    o.StandChange.MARKED: "marker",
    o.StandChange.CLEARED: "marker",
}


def action_name(outcomes: Sequence[Outcome[State]]) -> str:
    # A draw may first switch the Sequence Deck on, or shuffle the discards back.
    leading_last = sorted(outcomes, key=lambda outcome: isinstance(outcome, o.OptionSet | o.Reshuffled))
    return next(filter(None, (_name(cast(AnyOutcome, outcome)) for outcome in leading_last)), "change")


def _name(outcome: AnyOutcome) -> str:
    if isinstance(outcome, Bookkeeping | CardEffect | CardRoll | r.ShotWithdrawn | o.BreakPointReached):
        return ""
    match outcome:
        case o.Corrected(how):
            return how
        case o.StandsSet(why=why):
            return _STAND_CHANGES.get(why, why)
        case o.StandsRemoved():
            return "forces"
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
        case r.AttackRolled():
            return "assault" if outcome.assault else "shot"
        case r.Rallied() | r.RallySet():
            return "rally"
        case r.ResultSet():
            return "result"
        case o.Assaulted():
            return "assault"
        case r.ScareRolled() | r.ScareSet():
            return "Panzer Scare"
        case o.TurnSet() | s.LastTurnPlayed():
            return "next turn"
        case r.CptsRolled():
            return "Cpts"
        case o.CptsChanged():
            return "Cpt"
        case r.DiceRolled():
            return "roll"
        case o.Noted():
            return "note"
        case o.OptionSet():
            return "option"
        case s.TablesSet():
            return "tables"
        case s.OutlineSet():
            return "details"
        case s.ObjectiveHeld():
            return "objective"
        case s.BattleEnded():
            return "ending"
        case _:
            assert_never(outcome)
