"""What each event card does."""

from typing import assert_never

from sedan_assistant.rules.battle.outcomes import CardDrawn, CardSwapped, EffectSet, FightersAlreadyUp, TaskOpened
from sedan_assistant.rules.battle.play import Play
from sedan_assistant.rules.battle.rolls import TurnsRolled
from sedan_assistant.rules.battle.state import Task, TaskKind
from sedan_assistant.rules.cards.support import cancel_one_only
from sedan_assistant.rules.cpts import cpts_this_turn
from sedan_assistant.rules.pieces import (
    DeckName,
    Effect,
    EffectKind,
    Event,
    Pile,
    Side,
    parse_dice,
    parse_number_or_dice,
    run_through,
)


def take_effect(play: Play, draw: CardDrawn) -> None:
    state, turn = play.state, play.state.turn
    if draw.card.key not in set(Event):
        if draw.card.lasts:
            play.now_or_later(Task(draw.id, TaskKind.REMINDER, turn, card=draw.card), leave_reminder)
        return
    match event := Event(draw.card.key):
        case Event.FIGHTERS if state.in_force(EffectKind.FIGHTERS) and cancel_one_only(state):
            play.record(FightersAlreadyUp(draw.id))
        case Event.FIGHTERS:
            play.record(EffectSet(Effect(draw.id, EffectKind.FIGHTERS, turn, None)))
        case Event.REFUGEES:
            play.record(EffectSet(Effect(draw.id, EffectKind.REFUGEES, turn, turn)))
        case Event.LINES:
            rolled = cpts_this_turn(state, Side.FRENCH) is not None
            play.now_or_later(Task(draw.id, TaskKind.LINES, turn, french_rolled=rolled), cut_lines)
        case Event.GRENADES:
            deck = state.decks[DeckName.FRENCH]
            where = next((pile for pile in Pile if "artillery" in deck.keys_in(pile)), None)
            play.record(CardSwapped(draw.id, where, "artillery", "none", state.options["cards"] == "table"))
        case Event.SABOTAGE:
            play.record(TaskOpened(Task(draw.id, TaskKind.SABOTAGE, turn)))
        case _:
            assert_never(event)


def cut_lines(play: Play, task: Task) -> None:
    roll = play.chance.roll("lines", parse_dice(play.book.cut_dice), "Turns that the lines stay cut")
    options = play.state.options
    first = task.turn + (task.french_rolled and options["cut_start"] == "unless_rolled")
    others = [effect for effect in play.state.effects if effect.id != task.id]
    if options["cut_overlap"] == "add_up":
        first = run_through(others, EffectKind.LINES, first) + 1
    cut = Effect(task.id, EffectKind.LINES, first, first + roll.total - 1)
    through = run_through([*others, cut], EffectKind.LINES, first)
    play.record(TurnsRolled(task, roll, cut, through, id=play.place, turn=play.turn))


def leave_reminder(play: Play, task: Task) -> None:
    assert task.card is not None
    turns = parse_number_or_dice(task.card.lasts)
    if isinstance(turns, int):
        play.record(EffectSet(Effect(task.id, EffectKind.REMINDER, task.turn, task.turn + turns - 1, task.card.title)))
        return
    roll = play.chance.roll("reminder", turns, "Turns that it lasts", by_total=True)
    last = task.turn + roll.total - 1
    effect = Effect(task.id, EffectKind.REMINDER, task.turn, last, task.card.title)
    play.record(TurnsRolled(task, roll, effect, last, id=play.place, turn=play.turn))
