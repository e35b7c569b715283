"""The turn, and the small things of every turn: loose dice and options."""

from attrs import frozen

from sedan_assistant.refusal import Refusal, checked_turn
from sedan_assistant.rules.battle.facts import TurnSet
from sedan_assistant.rules.battle.outcomes import OptionSet, Reshuffled
from sedan_assistant.rules.battle.play import Command, CountsOnce, Play
from sedan_assistant.rules.battle.rolls import DiceRolled
from sedan_assistant.rules.battle.scenario_outcomes import LastTurnPlayed
from sedan_assistant.rules.pieces import DeckName, Side, parse_dice
from sedan_assistant.rules.scenario.arrivals import begin_turn


def go_to_turn(play: Play, turn: int, undealt: int = 0, by_hand: bool = False) -> None:
    """Sets the turn. Markers lapse once however far it goes forward, and going back restores none."""
    rules, running = play.tables.user.combat.marker_rules, play.state.not_over()
    lapses = tuple(marker for marker, rule in rules.items() if rule.until_turn_ends and turn > play.state.turn)
    goes_on = {effect.kind for effect in running if effect.covers(turn) and not effect.traits.has_text}
    lapsed = {(e.kind, e.text): e for e in running if e.is_over(turn) and e.kind not in goes_on}
    play.record(TurnSet(tuple(lapsed.values()), lapses, undealt, by_hand, id=play.place, turn=checked_turn(turn)))
    begin_turn(play)


class NextTurn(CountsOnce):
    """Begins the next turn. After the last turn it stops once, so that the referee can end the battle there."""

    def run(self, play: Play) -> None:
        state = play.state
        if state.result is not None:
            raise Refusal("The battle is over. To go on with it, tap Play on.")
        if state.played_out < (state.outline.last_turn or 0) <= state.turn:
            play.record(LastTurnPlayed(state.turn))
            return
        deck, shown = state.decks[DeckName.SEQUENCE], state.shown.get(DeckName.SEQUENCE)
        dealing = state.options["sequence"] == "on" and deck.discards and shown and shown.turn == state.turn
        go_to_turn(play, state.turn + 1, len(deck.pile) if dealing else 0)
        if play.state.decks[DeckName.SEQUENCE].discards:
            play.record(Reshuffled(DeckName.SEQUENCE, "turn"))


@frozen(slots=False, eq=False, repr=False)
class RollDice(CountsOnce):
    belongs_to_turn = True
    dice: str
    side: Side | None = None

    def run(self, play: Play) -> None:
        dice = parse_dice(self.dice)
        roll = play.chance.roll(f"dice:d{dice.sides[0]}", dice, str(dice))
        play.record(DiceRolled(roll, self.side, id=play.place, turn=play.turn))


@frozen(slots=False, eq=False, repr=False)
class SetOption(Command):
    key: str
    value: str

    def run(self, play: Play) -> None:
        option = play.book.options.get(self.key)
        if option is None or self.value not in option.choices:
            raise Refusal(f"{self.key} = {self.value} is not an option of this game.")
        if play.state.options.get(self.key) != self.value:
            play.record(OptionSet(self.key, self.value, option.label, option.choices[self.value]))
