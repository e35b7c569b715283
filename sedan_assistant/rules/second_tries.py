"""Drawing a card or making a roll again, and taking back what the first one did."""

from attrs import evolve

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules import outcomes as o
from sedan_assistant.rules import rolls as r
from sedan_assistant.rules.attack import attack_roll, opposed
from sedan_assistant.rules.cards import DeckName, Pile
from sedan_assistant.rules.corrections import end_effect
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.decks import Draw
from sedan_assistant.rules.effects import EffectKind
from sedan_assistant.rules.panzer_scare import Tester, roll_scare
from sedan_assistant.rules.play import CountsOnce, Play
from sedan_assistant.rules.sides import Side
from sedan_assistant.rules.stands import Status
from sedan_assistant.rules.state import Shown
from sedan_assistant.rules.support import air_strike
from sedan_assistant.rules.tasks import resolve
from sedan_assistant.rules.turns import RollDice


@frozen
class Redraw(CountsOnce):
    """Puts the card of this draw back, takes back what it did, and draws again."""

    deck: DeckName
    draw: int

    @property
    def slot(self) -> str:
        return f"draw {self.deck}"

    @property
    def repeat_key(self) -> str:
        return f"redraw {self.deck}"

    def run(self, play: Play) -> None:
        if (shown := play.state.shown.get(self.deck)) is None:
            raise Refusal("No card of this deck has been drawn yet.")
        if shown.id != self.draw:
            raise Refusal("That card is no longer the deck's last.")
        play.record(o.Corrected(o.Correction.REDRAW))
        take_back(play, self.deck, shown)
        Draw(self.deck).run(play)
        # After the draw, or the aircraft roll would take a real card for its face.
        _restore_strike(play)


@frozen
class Reroll(CountsOnce):
    """Makes a roll again, and takes back what it did. It must be the last roll of its kind."""

    roll: int

    @property
    def repeat_key(self) -> str:
        return "re-roll"

    def run(self, play: Play) -> None:
        last = next((made.roll for made in play.state.rolls.values() if made.id == self.roll), None)
        play.record(o.Corrected(o.Correction.REROLL))
        match last:
            case r.DiceRolled():
                RollDice(str(last.roll.dice), last.side).run(play)
            case r.CptsRolled() if last.results[0].turn == play.state.turn:
                RollCpts(tuple(result.side for result in last.results)).run(play)
            case r.AttackRolled():
                roll = attack_roll(play, last.type, last.roll.dice, f"{last.firer}, {last.weapon}", last.origin)
                to_beat = last.against.dice if last.against else last.to_beat
                play.record(opposed(play, evolve(last, roll=roll), to_beat))
            case r.AircraftRolled() | r.TurnsRolled() if last.task.id not in play.state.taken_back:
                resolve(play, last.task)
            case r.Sabotaged() if last.tests and last.task.id not in play.state.taken_back:
                _bring_back(play, {last.victim.id} if last.victim else set(), Status.IMMOBILISED)
                resolve(play, last.task, last.order)
            case r.ScareRolled():
                _bring_back(play, {t.stand for t in last.tests if t.result == r.Test.RUNS}, Status.RAN_AWAY)
                roll_scare(play, tuple(Tester(test.name, test.stand) for test in last.tests))
            case _:
                raise Refusal("There is no such roll to make again.")


def _bring_back(play: Play, ids: set[int], status: Status) -> None:
    if stands := [stand for stand in play.state.stands if stand.id in ids and stand.status == status]:
        back = tuple(evolve(stand, status=Status.ON_TABLE) for stand in stands)
        play.record(o.StandsSet(back, o.StandChange.STATUS))


def take_back(play: Play, deck: DeckName, shown: Shown) -> None:
    """Returns a drawn card to its pile, and reverses in the present state what it led to."""
    if shown.expected and shown.card.key in play.state.decks[deck].discards:
        play.record(o.CardMoved(deck, shown.card, Pile.DRAW))
    play.record(o.CardTakenBack(shown.id))
    for task in play.state.tasks:
        if task.id == shown.id:
            play.record(o.TaskClosed(task))
    end_effect(play, shown.id)
    match shown.led_to[-1] if shown.led_to else None:
        case o.StrikeCancelled() as cancelled:
            for fighters in cancelled.spent:
                if fighters.id not in play.state.taken_back:
                    play.record(o.EffectSet(fighters))
        case r.Sabotaged(victim=victim) if victim:
            _bring_back(play, {victim.id}, Status.IMMOBILISED)
        case o.CardSwapped(where=Pile() as was) as swap:
            french = play.state.decks[DeckName.FRENCH]
            if piles := [pile for pile in Pile if swap.given in french.keys_in(pile)]:
                play.record(
                    o.CardSwapped(shown.id, was if was in piles else piles[0], swap.given, swap.taken, swap.real)
                )


def _restore_strike(play: Play) -> None:
    """An air strike of this turn stands after all, once no Fighters that cancelled it were really drawn."""
    state = play.state
    strike = state.shown.get(DeckName.GERMAN)
    if strike is None or strike.turn != state.turn or strike.id in state.taken_back or not strike.led_to:
        return
    last = strike.led_to[-1]
    if isinstance(last, o.StrikeCancelled) and all(fighters.id in state.taken_back for fighters in last.spent):
        if not state.in_force(EffectKind.FIGHTERS):
            play.record(o.StrikeRestored(strike.id))
        air_strike(play, strike.id, Side.GERMAN)
