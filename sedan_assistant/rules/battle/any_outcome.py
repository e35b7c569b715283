"""Every outcome of a battle. A match on `AnyOutcome` ends in `assert_never`, so a new one cannot be overlooked."""

from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle import scenario_outcomes as s

# These come with another outcome, and are never the point of an action.
Bookkeeping = o.BattleStarted | o.Counted | s.ScenarioSet | s.RemindersDue | s.RemindersPutBack | o.TaskOpened
CardEffect = o.CardSwapped | o.StrikeCancelled | o.StrikeRestored | o.FightersAlreadyUp | o.CardTakenBack
CardRoll = r.AircraftRolled | r.TurnsRolled | r.Sabotaged
OfDecks = o.CardDrawn | o.Reshuffled | o.CardMoved | o.CardChanged | o.TaskClosed | o.EffectSet | o.EffectEnded
OfCombat = r.AttackRolled | r.ResultSet | o.Assaulted | r.ScareRolled | r.ShotWithdrawn | o.StandsSet | o.StandsRemoved
OfMorale = r.Rallied | r.RallySet | o.BreakPointReached
OfTurns = r.CptsRolled | o.CptsChanged | r.DiceRolled | o.OptionSet | o.Corrected | r.ScareSet
OfOutline = s.TablesSet | s.OutlineSet | s.ObjectiveHeld | s.LastTurnPlayed | s.BattleEnded

AnyOutcome = (
    Bookkeeping | CardEffect | CardRoll | OfDecks | OfCombat | OfMorale | OfTurns | OfOutline | o.TurnSet | o.Noted
)
