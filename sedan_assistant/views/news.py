"""What a player is told when another seat's action touches their stands, with whatever they must move or measure."""

from collections.abc import Iterator, Sequence

from sedan_assistant.journal import Outcome
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle.attacks import AttackRolled, ResultSet, led_to
from sedan_assistant.rules.battle.facts import ByHand, Refolded
from sedan_assistant.rules.battle.outcomes import BreakPointReached, CardDrawn, EffectSet, Said
from sedan_assistant.rules.battle.scenario_outcomes import ObjectiveHeld
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import DeckName, Side
from sedan_assistant.views.sentences import sabotage_verdict, scare_order, sentence
from sedan_assistant.views.shots import effect_words
from sedan_assistant.views.wording import length, stop

NO_RESULT_YET = "the result is still to be given"


def news_for(side: Side, outcomes: Sequence[Outcome[State]], state: State, inches: bool) -> str:
    """Returns the side's news, or an empty string. `outcomes` and `state` must be as that side sees them."""
    return " ".join(text for outcome in outcomes for text in _news(side, outcome, state, inches) if text)


def _news(side: Side, outcome: Outcome[State], state: State, inches: bool) -> Iterator[str]:
    own = {stand.id for stand in state.stands if stand.side == side}
    match outcome:
        case AttackRolled(shots):
            for shot in (each for each in shots if each.side != side and each.target):
                second = led_to(state, outcome.id, shot.target_id)
                effect = effect_words(shot.result, second) if shot.result else NO_RESULT_YET
                deed = "assaulted" if shot.assault else "fired at" if shot.band else "fell on"
                deed = "struck back at" if shot.strikes_back else deed
                yield f"Your {shot.target}: {effect}. {shot.firer} {deed} it."
        case ResultSet(stand=stand) | ByHand(stand=stand) | Refolded(stand=stand) | r.TestSet(stand=stand) if (
            stand in own
        ):
            yield sentence(outcome, state)
        case r.ScareRolled(new_tests=tests, edge_cm=edge):
            failed = (
                f"{t.name} {scare_order(t.result, length(edge, inches))}." for t in tests if t.result != r.Test.HOLDS
            )
            yield f"Panzer Scare: {' '.join(failed) or 'every stand holds.'}"
        case r.Sabotaged() if side == Side.FRENCH:
            yield f"Sabotage: {sabotage_verdict(outcome)}"
        case r.Rallied(tests) if any(test.side == side for test in tests):
            yield sentence(outcome, state)
        case CardDrawn(deck=DeckName.EVENT, card=card):
            yield f"Event: {stop(card.title)}"
        case BreakPointReached() | Said(warns=True) | EffectSet() | r.TurnsRolled() | ObjectiveHeld():
            yield sentence(outcome, state)
