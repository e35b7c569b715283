"""The turn, Cpts, and the small things of every turn: loose dice, notes and options."""

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal, checked_text, checked_turn
from sedan_assistant.rules.cards import SIDES
from sedan_assistant.rules.dice import parse_dice
from sedan_assistant.rules.outcomes import Cpts, CptsRolled, DiceRolled, Noted, OptionSet, Reshuffled, TurnSet
from sedan_assistant.rules.play import Command, Play
from sedan_assistant.rules.state import State


def go_to_turn(play: Play, turn: int) -> None:
    running = play.state.not_over()
    goes_on = {effect.kind for effect in running if effect.covers(turn)} - {"reminder"}
    lapsed = {(e.kind, e.text): e for e in running if e.is_over(turn) and e.kind not in goes_on}
    play.record(TurnSet(checked_turn(turn), tuple(lapsed.values())))


@frozen
class NextTurn(Command):
    def run(self, play: Play) -> None:
        go_to_turn(play, play.state.turn + 1)
        if play.state.decks["sequence"].discards:
            play.record(Reshuffled("sequence", "turn"))


def is_cut_off(state: State, side: str) -> bool:
    return side == "french" and bool(state.in_force("lines"))


def halve(total: int) -> int:
    return -(-total // 2)


@frozen
class RollCpts(Command):
    sides: tuple[str, ...] = SIDES

    def run(self, play: Play) -> None:
        results = []
        for side, dice in zip(self.sides, play.master_dice(*(f"{s}_cpts" for s in self.sides)), strict=True):
            roll = play.chance.roll(f"cpts:{side}", dice, f"{side.capitalize()} Cpts")
            halved = is_cut_off(play.state, side)
            results.append(Cpts(side, play.state.turn, roll, halve(roll.total) if halved else roll.total, halved))
        play.record(CptsRolled(tuple(results)))


@frozen
class RollDice(Command):
    dice: str
    side: str = ""

    def run(self, play: Play) -> None:
        dice = parse_dice(self.dice)
        play.record(DiceRolled(play.chance.roll(f"dice:d{dice.sides[0]}", dice, str(dice)), self.side))


@frozen
class Note(Command):
    text: str

    def run(self, play: Play) -> None:
        play.record(Noted(checked_text(self.text, "The note")))


@frozen
class SetOption(Command):
    key: str
    value: str

    def run(self, play: Play) -> None:
        option = play.book.options.get(self.key)
        if option is None or self.value not in option.choices:
            raise Refusal(f"{self.key} = {self.value} is not an option of this game.")
        if play.state.options.get(self.key) != self.value:
            play.record(OptionSet(self.key, self.value, option.label, option.choices[self.value]))
