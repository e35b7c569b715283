"""Drawing a card or making a roll again, and taking back what the first one did."""

from attrs import evolve, frozen

from sedan_assistant.journal import Outcome
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle.play import Command, CountsOnce, Play
from sedan_assistant.rules.battle.state import Shown, State
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.support import air_strike
from sedan_assistant.rules.cards.tasks import resolve
from sedan_assistant.rules.combat.attack import replacing, roll_attack
from sedan_assistant.rules.combat.damage import stand_without
from sedan_assistant.rules.combat.panzer_scare import Tester, roll_scare
from sedan_assistant.rules.combat.rally import rally_again
from sedan_assistant.rules.combat.results import withdraw
from sedan_assistant.rules.combat.volleys import last_volley, look_back, volleys
from sedan_assistant.rules.corrections.by_hand import end_effect
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.pieces import DeckName, Effect, EffectKind, Event, Pile, Side, Status
from sedan_assistant.rules.turns import RollDice


@frozen(slots=False)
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
        if shown.id not in play.state.taken_back:
            play.record(o.CardTakenBack(shown.id))
            _reverse(play, self.deck, shown)
        Draw(self.deck).run(play)
        # After the draw, or the aircraft roll would take a real card for its face.
        _restore_strike(play)


@frozen(slots=False)
class TakeBackCard(Command):
    """Puts right a card of any earlier turn. Only the present state changes, and no card is drawn in its place."""

    draw: int

    def run(self, play: Play) -> None:
        if self.draw in play.state.taken_back:
            raise Refusal("That card has been taken back already.")
        later: list[tuple[Outcome[State], int]] = []
        for action in reversed(play.past):
            for outcome in reversed(action.outcomes):
                if isinstance(outcome, o.CardDrawn) and outcome.id == self.draw:
                    self._take_back(play, outcome, action.state.turn, later[::-1])
                    return
                later.append((outcome, action.state.turn))
        raise Refusal("That card is no longer in the game.")

    def _take_back(self, play: Play, draw: o.CardDrawn, turn: int, later: list[tuple[Outcome[State], int]]) -> None:
        """`later` holds all that has happened since the draw, each with its turn."""
        waiting = any(effect.id == draw.id for effect in play.state.in_force(EffectKind.FIGHTERS))
        play.record(o.Corrected())
        play.record(o.CardTakenBack(draw.id, draw.card, turn))
        led_to = tuple(outcome for outcome, _ in later if _draw_behind(outcome) == draw.id)
        shuffled = any(isinstance(outcome, o.Reshuffled) and outcome.deck == draw.deck for outcome, _ in later)
        _reverse(play, draw.deck, Shown(draw.id, draw.card, turn, draw.expected, draw.detail, led_to), shuffled)
        if draw.card.key == Event.FIGHTERS and (waiting or _strike_to_restore(play.state)):
            _call_up_fighters(play, later)
        _restore_strike(play)


def _call_up_fighters(play: Play, later: list[tuple[Outcome[State], int]]) -> None:
    """Fighters that did nothing, since others were waiting, take the place of those others."""
    for outcome, turn in later:
        if isinstance(outcome, o.FightersAlreadyUp) and outcome.id not in play.state.taken_back:
            if not play.state.in_force(EffectKind.FIGHTERS):
                play.record(o.EffectSet(Effect(outcome.id, EffectKind.FIGHTERS, turn, None)))
            return
        if isinstance(outcome, o.StrikeCancelled) and outcome.id not in play.state.taken_back:
            return


def _draw_behind(outcome: Outcome[State]) -> int:
    """The id of the draw that led to it, for the outcomes that have to be reversed with their card."""
    if isinstance(outcome, r.Sabotaged):
        return outcome.task.id
    return outcome.id if isinstance(outcome, o.StrikeCancelled | o.StrikeRestored | o.CardSwapped) else 0


@frozen(slots=False)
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
                _shoot_again(play)
            case r.Rallied():
                rally_again(play, self.roll, last.needs)
            case r.AircraftRolled() | r.TurnsRolled() if last.task.id not in play.state.taken_back:
                resolve(play, last.task)
            case r.Sabotaged() if last.tests and last.task.id not in play.state.taken_back:
                _repair(play, last)
                resolve(play, last.task, last.order)
            case r.ScareRolled():
                _bring_back(play, {t.stand for t in last.new_tests if t.result == r.Test.RUNS})
                units = tuple(Tester(test.name, test.stand) for test in last.new_tests)
                roll_scare(play, units, last.tests[: last.earlier])
            case _:
                raise Refusal("There is no such roll to make again.")


def _shoot_again(play: Play) -> None:
    """Every shot of the last attack, as it was aimed."""
    shots = last_volley(play.state)
    if not any(each.attack.roll.sides for each in shots):
        raise Refusal("There is no such roll to make again.")
    old = look_back(reversed(play.past), next((each for each in shots if each.stands), shots[0]).id)
    for last in replacing(play, old, [each.attack for each in old.shots]):
        dice = last.roll.dice if last.roll.sides else None
        roll_attack(play, last, dice, last.against.dice if last.against else last.to_beat)


def _repair(play: Play, sabotaged: r.Sabotaged) -> None:
    """The victim stays as it is where a shot or the referee has had a say since."""
    stand = stand_without(play, sabotaged.victim.id, sabotage=sabotaged.task.id) if sabotaged.victim else None
    if stand and stand.status != play.state.stand(stand.id).status:
        play.record(o.StandsSet((stand,), o.StandChange.STATUS))


def _bring_back(play: Play, ids: set[int]) -> None:
    if stands := [stand for stand in play.state.stands if stand.id in ids and stand.status == Status.RAN_AWAY]:
        back = tuple(evolve(stand, status=Status.ON_TABLE) for stand in stands)
        play.record(o.StandsSet(back, o.StandChange.STATUS))


def _strike_out_its_shots(play: Play, draw: int) -> None:
    """Those of a bombardment or an air strike, as they have been corrected or rolled again since."""
    shots = [fired for volley in volleys(reversed(play.past)) for fired in volley]
    firsts = {fired.id for fired in shots if fired.attack.draw == draw}
    for fired in shots:
        if fired.stands and firsts & {fired.id, fired.attack.replaces}:
            withdraw(play, fired)


def _reverse(play: Play, deck: DeckName, shown: Shown, shuffled_back: bool = False) -> None:
    """Returns a drawn card to its pile, and reverses in the present state what it led to."""
    if shown.expected and not shuffled_back and shown.card.key in play.state.decks[deck].discards:
        play.record(o.CardMoved(deck, shown.card, Pile.DRAW))
    for task in play.state.tasks:
        if task.id == shown.id:
            play.record(o.TaskClosed(task))
    end_effect(play, shown.id)
    if shown.id in play.state.aimed:
        _strike_out_its_shots(play, shown.id)
    match shown.led_to[-1] if shown.led_to else None:
        case o.StrikeCancelled() as cancelled:
            for fighters in cancelled.spent:
                if fighters.id not in play.state.taken_back:
                    play.record(o.EffectSet(fighters))
        case r.Sabotaged() as sabotaged:
            _repair(play, sabotaged)
        case o.CardSwapped(where=Pile() as was) as swap:
            french = play.state.decks[DeckName.FRENCH]
            if piles := [pile for pile in Pile if swap.given in french.keys_in(pile)]:
                play.record(
                    o.CardSwapped(shown.id, was if was in piles else piles[0], swap.given, swap.taken, swap.real)
                )


def _strike_to_restore(state: State) -> Shown | None:
    """An air strike of this turn stands after all, once no Fighters that cancelled it were really drawn."""
    strike = state.shown.get(DeckName.GERMAN)
    if strike is None or strike.turn != state.turn or strike.id in state.taken_back or not strike.led_to:
        return None
    last = strike.led_to[-1]
    stands = isinstance(last, o.StrikeCancelled) and all(fighters.id in state.taken_back for fighters in last.spent)
    return strike if stands else None


def _restore_strike(play: Play) -> None:
    if strike := _strike_to_restore(play.state):
        if not play.state.in_force(EffectKind.FIGHTERS):
            play.record(o.StrikeRestored(strike.id))
        air_strike(play, strike.id, Side.GERMAN)
