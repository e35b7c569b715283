"""The referee's last word. The table is always right, and the log says that it overruled the app."""

from attrs import evolve

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal, checked_text, checked_turn
from sedan_assistant.rules import outcomes as o
from sedan_assistant.rules.attack import attack_roll, opposed
from sedan_assistant.rules.decks import Draw
from sedan_assistant.rules.panzer_scare import Unit, close_scare_task, roll_scare
from sedan_assistant.rules.play import Command, Play
from sedan_assistant.rules.state import EFFECTS, Effect, Shown
from sedan_assistant.rules.tasks import resolve
from sedan_assistant.rules.turns import RollCpts, RollDice, go_to_turn


@frozen
class SetTurn(Command):
    turn: int

    def run(self, play: Play) -> None:
        if self.turn != play.state.turn:
            play.record(o.Corrected())
            go_to_turn(play, self.turn)


@frozen
class SetEffect(Command):
    """An id of 0 adds a new effect."""

    effect: Effect

    def run(self, play: Play) -> None:
        effect = self.effect
        if effect.kind not in EFFECTS:
            raise Refusal("That is not a kind of effect.")
        checked_turn(effect.first)
        if effect.last is None and effect.kind == "lines":
            raise Refusal("Cut lines need a last turn.")
        if effect.last is not None and checked_turn(effect.last) < effect.first:
            raise Refusal(f"The effect would end on turn {effect.last}, before it starts on turn {effect.first}.")
        text = checked_text(effect.text, "The reminder") if effect.kind == "reminder" else ""
        effect = evolve(effect, id=effect.id or play.state.next_id, text=text)
        if effect not in play.state.effects:
            play.record(o.Corrected())
            play.record(o.EffectSet(effect))


@frozen
class EndEffect(Command):
    effect: int

    def run(self, play: Play) -> None:
        play.record(o.Corrected())
        if not _end_effect(play, self.effect):
            raise Refusal("That effect has ended already.")


@frozen
class SetScare(Command):
    spent: bool

    def run(self, play: Play) -> None:
        if self.spent != play.state.scare_spent:
            play.record(o.Corrected())
            close_scare_task(play)
            play.record(o.ScareSet(self.spent))


@frozen
class MoveCard(Command):
    deck: str
    card: str
    to: str

    def run(self, play: Play) -> None:
        deck = play.state.decks[self.deck]
        source, name = (deck.discards, "discards") if self.to == "pile" else (deck.pile, "draw pile")
        if self.card not in source:
            raise Refusal(f"No such card is in the {name}.")
        play.record(o.Corrected())
        play.record(o.CardMoved(self.deck, deck.card(self.card), self.to))


@frozen
class Redraw(Command):
    """Puts the shown card back, takes back what it did, and draws again."""

    deck: str

    @property
    def slot(self) -> str:
        return f"draw {self.deck}"

    def run(self, play: Play) -> None:
        if (shown := play.state.shown.get(self.deck)) is None:
            raise Refusal("No card of this deck has been drawn yet.")
        play.record(o.Corrected("redraw"))
        draw = shown.draw
        if draw.expected and draw.card.key in play.state.decks[self.deck].discards:
            play.record(o.CardMoved(self.deck, draw.card, "pile"))
        _take_back(play, shown)
        Draw(self.deck).run(play)


@frozen
class Reroll(Command):
    """Rolls the last roll again, and takes back what the first one did."""

    def run(self, play: Play) -> None:
        last = play.state.latest.roll
        play.record(o.Corrected("re-roll"))
        match last:
            case o.DiceRolled():
                RollDice(str(last.roll.dice), last.side).run(play)
            case o.CptsRolled() if last.results[0].turn == play.state.turn:
                RollCpts(tuple(result.side for result in last.results)).run(play)
            case o.AttackRolled():
                roll = attack_roll(play, last.type, last.roll.dice, f"{last.firer}, {last.weapon}", last.origin)
                to_beat = last.against.dice if last.against else last.to_beat
                play.record(opposed(play, evolve(last, roll=roll), to_beat))
            case o.AircraftRolled() | o.TurnsRolled():
                resolve(play, last.task)
            case o.Sabotaged():
                _bring_back(play, {last.victim.id} if last.victim else set(), "immobilised")
                resolve(play, last.task, last.order)
            case o.ScareRolled():
                _bring_back(play, {test.stand for test in last.tests if test.result == "runs"}, "ran away")
                roll_scare(play, tuple(Unit(test.name, test.stand) for test in last.tests))
            case _:
                raise Refusal("There is no roll to make again.")


def _end_effect(play: Play, effect_id: int) -> bool:
    effect = next((effect for effect in play.state.effects if effect.id == effect_id), None)
    if effect:
        play.record(o.EffectEnded(effect))
    return effect is not None


def _bring_back(play: Play, ids: set[int], status: str) -> None:
    if stands := [stand for stand in play.state.stands if stand.id in ids and stand.status == status]:
        play.record(o.StandsSet(tuple(evolve(stand, status="on table") for stand in stands), "status"))


def _take_back(play: Play, shown: Shown) -> None:
    draw_id = shown.draw.id
    for task in play.state.tasks:
        if task.id == draw_id:
            play.record(o.TaskClosed(task))
    _end_effect(play, draw_id)
    if getattr(getattr(play.state.latest.roll, "task", None), "id", None) == draw_id:
        play.record(o.RollWithdrawn())
    match shown.led_to[-1] if shown.led_to else None:
        case o.StrikeCancelled(fighters=fighters):
            play.record(o.EffectSet(fighters))
        case o.Sabotaged(victim=victim) if victim:
            _bring_back(play, {victim.id}, "immobilised")
        case o.CardSwapped() as swap if swap.where:
            french = play.state.decks["french"]
            piles = [w for w, keys in (("pile", french.pile), ("discards", french.discards)) if swap.given in keys]
            if piles:
                where = swap.where if swap.where in piles else piles[0]
                play.record(o.CardSwapped(draw_id, where, swap.given, swap.taken, swap.real))
