"""The referee's changes by hand. They always overrule the app, and the log says so."""

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal, checked_text, checked_turn
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle.facts import StruckOut
from sedan_assistant.rules.battle.play import Command, CountsOnce, Play, RemovesALine
from sedan_assistant.rules.battle.rolls import ScareSet
from sedan_assistant.rules.battle.state import Task, TaskKind
from sedan_assistant.rules.combat.panzer_scare import scare_task
from sedan_assistant.rules.pieces import DeckName, Effect, Pile
from sedan_assistant.rules.scenario.arrivals import put_back_secrets
from sedan_assistant.rules.turns import go_to_turn


@frozen(slots=False, eq=False, repr=False)
class SetTurn(Command):
    turn: int

    def run(self, play: Play) -> None:
        if self.turn != play.state.turn:
            play.record(o.Corrected())
            go_to_turn(play, self.turn, by_hand=True)
            put_back_secrets(play)


@frozen(slots=False, eq=False, repr=False)
class SetEffect(CountsOnce):
    """Changes the effect with this id, or adds a new effect if the id is 0."""

    effect: Effect

    def run(self, play: Play) -> None:
        effect = self.effect
        checked_turn(effect.first)
        if effect.last is None and effect.traits.needs_last_turn:
            raise Refusal(f"“{effect.traits.name}” needs a last turn.")
        if effect.last is not None and checked_turn(effect.last) < effect.first:
            raise Refusal(f"The effect would end on turn {effect.last}, before it starts on turn {effect.first}.")
        text = checked_text(effect.text, "The reminder") if effect.traits.has_text else ""
        effect = evolve(effect, id=effect.id or play.new_id(), text=text)
        if effect not in play.state.effects:
            play.record(o.Corrected())
            play.record(o.EffectSet(effect))


@frozen(slots=False, eq=False, repr=False)
class EndEffect(RemovesALine):
    effect: int

    def run(self, play: Play) -> None:
        play.record(o.Corrected())
        if not end_effect(play, self.effect):
            raise Refusal("That effect has ended already.")


@frozen(slots=False, eq=False, repr=False)
class SetScare(Command):
    """Sets whether the Scare is spent. Unspending it strikes out its tests, so whoever ran away comes back."""

    spent: bool

    def run(self, play: Play) -> None:
        if self.spent != play.state.scare_spent:
            play.record(o.Corrected())
            if task := scare_task(play.state):
                play.record(o.TaskClosed(task))
            if play.state.scare:
                play.record(StruckOut(play.state.scare))
            play.record(ScareSet(self.spent))
            waiting = [task for task in play.state.tasks if task.kind == TaskKind.ASSAULT]
            if waiting and not self.spent:
                play.record(o.TaskOpened(Task(play.new_id(), TaskKind.SCARE, play.turn, stand=waiting[-1].stand)))


@frozen(slots=False, eq=False, repr=False)
class MoveCard(RemovesALine):
    deck: DeckName
    card: str
    to: Pile

    def run(self, play: Play) -> None:
        deck = play.state.decks[self.deck]
        if self.card not in deck.keys_in(self.to.other):
            raise Refusal(f"No such card is in the {self.to.other.label}.")
        play.record(o.Corrected())
        play.record(o.CardMoved(self.deck, deck.card(self.card), self.to))


def end_effect(play: Play, effect_id: int) -> bool:
    effect = next((effect for effect in play.state.effects if effect.id == effect_id), None)
    if effect:
        play.record(o.EffectEnded(effect))
    return effect is not None
