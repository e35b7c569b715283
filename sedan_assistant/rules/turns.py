"""The turn, and the small things of every turn: loose dice, notes and options."""

from attrs import frozen

from sedan_assistant.refusal import Refusal, checked_text, checked_turn
from sedan_assistant.rules.battle.outcomes import Noted, OptionSet, Reshuffled, StandChange, StandsSet, TurnSet
from sedan_assistant.rules.battle.play import Command, CountsOnce, Play
from sedan_assistant.rules.battle.rolls import DiceRolled, without_markers
from sedan_assistant.rules.battle.scenario_outcomes import LastTurnPlayed
from sedan_assistant.rules.forces.units import unaimed_strikes
from sedan_assistant.rules.pieces import DeckName, Side, parse_dice
from sedan_assistant.rules.scenario.arrivals import begin_turn


def _lapse_markers(play: Play) -> None:
    """Takes off those that last until the turn ends."""
    combat = play.tables.user.combat
    for marker in dict.fromkeys(marker for stand in play.state.stands for marker in stand.markers):
        marked = [s for s in play.state.stands if marker in s.markers and not s.status.is_lost]
        if marked and combat.rule_of(marker).until_turn_ends:
            play.record(StandsSet(tuple(without_markers(s, (marker,)) for s in marked), StandChange.CLEARED, marker))


def go_to_turn(play: Play, turn: int, undealt: int = 0, unaimed: tuple[str, ...] = ()) -> None:
    moves_on, running = turn > play.state.turn, play.state.not_over()
    goes_on = {effect.kind for effect in running if effect.covers(turn) and not effect.traits.has_text}
    lapsed = {(e.kind, e.text): e for e in running if e.is_over(turn) and e.kind not in goes_on}
    play.record(TurnSet(checked_turn(turn), tuple(lapsed.values()), undealt, unaimed))
    if moves_on:
        _lapse_markers(play)
    begin_turn(play)


@frozen(slots=False)
class NextTurn(CountsOnce):
    """After the last turn it stops once, so that the referee can end the battle there."""

    def run(self, play: Play) -> None:
        state = play.state
        if state.result is not None:
            raise Refusal("The battle is over. Undo, or Play on, takes it up again.")
        if state.played_out < (state.outline.last_turn or 0) <= state.turn:
            play.record(LastTurnPlayed(state.turn))
            return
        deck, shown = state.decks[DeckName.SEQUENCE], state.shown.get(DeckName.SEQUENCE)
        dealing = state.options["sequence"] == "on" and deck.discards and shown and shown.turn == state.turn
        go_to_turn(play, state.turn + 1, len(deck.pile) if dealing else 0, unaimed_strikes(play.past, state))
        if play.state.decks[DeckName.SEQUENCE].discards:
            play.record(Reshuffled(DeckName.SEQUENCE, "turn"))


@frozen(slots=False)
class RollDice(CountsOnce):
    dice: str
    side: Side | None = None

    def run(self, play: Play) -> None:
        dice = parse_dice(self.dice)
        play.record(DiceRolled(play.chance.roll(f"dice:d{dice.sides[0]}", dice, str(dice)), self.side))


@frozen(slots=False)
class Note(Command):
    text: str

    def run(self, play: Play) -> None:
        play.record(Noted(checked_text(self.text, "The note")))


@frozen(slots=False)
class SetOption(Command):
    key: str
    value: str

    def run(self, play: Play) -> None:
        option = play.book.options.get(self.key)
        if option is None or self.value not in option.choices:
            raise Refusal(f"{self.key} = {self.value} is not an option of this game.")
        if play.state.options.get(self.key) != self.value:
            play.record(OptionSet(self.key, self.value, option.label, option.choices[self.value]))
