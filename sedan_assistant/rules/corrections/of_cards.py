"""Taking a card back, with all that it did."""

from attrs import frozen

from sedan_assistant.journal import Outcome
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle.play import Command, CountsOnce, Past, Play
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.support import call_in_aircraft
from sedan_assistant.rules.corrections.by_hand import end_effect
from sedan_assistant.rules.corrections.of_rolls import struck_out
from sedan_assistant.rules.pieces import DeckName, Pile, Side


@frozen(slots=False, eq=False, repr=False)
class Redraw(CountsOnce):
    """Takes back the card of this draw, which must be the deck's last, and draws again."""

    deck: DeckName
    draw: int

    @property
    def slot(self) -> str:
        return f"draw {self.deck}"

    @property
    def repeat_key(self) -> str:
        return f"redraw {self.deck}"

    def subject(self, state: State) -> int:
        if (shown := state.shown.get(self.deck)) is None:
            raise Refusal("No card of this deck has been drawn yet.")
        if shown.id != self.draw:
            raise Refusal("That card is no longer the deck's last.")
        return self.draw

    def run(self, play: Play) -> None:
        play.record(o.Corrected(o.Correction.REDRAW))
        if self.draw not in play.state.taken_back:
            _take_back(play, self.draw, named=False)
        Draw(self.deck).run(play)


@frozen(slots=False, eq=False, repr=False)
class TakeBackCard(Command):
    draw: int

    def run(self, play: Play) -> None:
        if self.draw in play.state.taken_back:
            raise Refusal("That card has been taken back already.")
        play.record(o.Corrected())
        _take_back(play, self.draw, named=True)


@frozen(slots=False, eq=False, repr=False)
class FireAfterAll(CountsOnce):
    """Lets an air strike go ahead that was cancelled by Fighters which have been taken back since."""

    draw: int

    def run(self, play: Play) -> None:
        if self.draw not in wrongly_cancelled(play.state):
            raise Refusal("That air strike is not waiting to be fired after all.")
        play.record(o.Corrected())
        play.record(o.StrikeRestored(self.draw))
        call_in_aircraft(play, self.draw, Side.GERMAN)


def wrongly_cancelled(state: State) -> list[int]:
    """The draws of the air strikes that stay cancelled, although their Fighters were taken back."""
    return [draw for draw, by in state.cancelled.items() if by <= state.taken_back and draw not in state.taken_back]


def _since(past: Past, draw: int) -> tuple[o.CardDrawn, int, list[Outcome[State]]]:
    """The draw with this id, its turn, and every outcome after it, newest first."""
    later: list[Outcome[State]] = []
    for action in reversed(past):
        for outcome in reversed(action.outcomes):
            if isinstance(outcome, o.CardDrawn) and outcome.id == draw:
                return outcome, action.state.turn, later
            later.append(outcome)
    raise Refusal("That card is no longer in the game.")


def _take_back(play: Play, draw_id: int, named: bool) -> None:
    """Reverses a draw in the current piles and effects, and strikes the card's facts from the ledger."""
    draw, turn, later = _since(play.past, draw_id)
    play.record(o.CardTakenBack(draw_id, draw.card, turn) if named else o.CardTakenBack(draw_id))
    shuffled = any(isinstance(each, o.Reshuffled) and each.deck == draw.deck for each in later)
    if draw.expected and not shuffled and draw.card.key in play.state.decks[draw.deck].discards:
        play.record(o.CardMoved(draw.deck, draw.card, Pile.DRAW))
    for task in (task for task in play.state.tasks if task.draw == draw_id):
        play.record(o.TaskClosed(task))
    end_effect(play, draw_id)
    for fact in (fact for fact in play.state.ledger if fact.card == draw_id):
        play.record(struck_out(fact))
    kinds = o.StrikeCancelled | o.StrikeRestored | o.CardSwapped
    match next((each for each in later if isinstance(each, kinds) and each.id == draw_id), None):
        case o.StrikeCancelled() as cancelled:
            for fighters in (each for each in cancelled.spent if each.id not in play.state.taken_back):
                play.record(o.EffectSet(fighters))
        case o.CardSwapped(where=Pile() as was) as swap:
            if piles := [pile for pile in Pile if swap.given in play.state.decks[DeckName.FRENCH].keys_in(pile)]:
                play.record(
                    o.CardSwapped(draw_id, was if was in piles else piles[0], swap.given, swap.taken, swap.real)
                )
