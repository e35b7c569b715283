"""Every outcome of a battle. A match on `AnyOutcome` ends in `assert_never`, so a new one cannot be overlooked."""

from sedan_assistant.rules.battle import facts as f
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle import scenario_outcomes as s
from sedan_assistant.rules.battle import secret_outcomes as n
from sedan_assistant.rules.battle.attacks import AttackRolled, ResultSet

# These outcomes only accompany another, and never give an action its name.
Unworded = o.Counted | o.MadeBy | o.Told | o.Dropped
Bookkeeping = Unworded | o.BattleStarted | s.ScenarioSet | n.RemindersCameDue | f.Refolded
CardEffect = o.CardSwapped | o.StrikeCancelled | o.StrikeRestored | o.FightersAlreadyUp | o.CardTakenBack
CardRoll = r.AircraftRolled | r.TurnsRolled | r.Sabotaged

OfDecks = o.CardDrawn | o.Reshuffled | o.CardMoved | o.CardChanged | o.EffectSet | o.EffectEnded
OfCombat = AttackRolled | ResultSet | r.ScareRolled | r.Rallied | r.TestSet | f.StruckOut | o.BreakPointReached
OfStands = o.StandsSet | o.StandsRemoved | f.ByHand
OfTurns = r.CptsRolled | o.CptsChanged | r.DiceRolled | o.OptionSet | o.Corrected | r.ScareSet | o.Said
OfOutline = s.OutlineSet | s.ObjectiveHeld | s.LastTurnPlayed | s.BattleEnded
OfNotepad = n.Noted | n.NoteChanged | n.RolledPrivately | n.RemindersDue | n.RemindersKept | n.RemindersPutBack
Others = o.TaskOpened | o.TaskClosed | f.TurnSet | OfNotepad

AnyOutcome = Bookkeeping | CardEffect | CardRoll | OfDecks | OfCombat | OfStands | OfTurns | OfOutline | Others
