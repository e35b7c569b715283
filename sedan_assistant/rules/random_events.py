"""What each event card does."""

from collections.abc import Iterable

from sedan_assistant.rules.dice import parse_dice, parse_number_or_dice
from sedan_assistant.rules.outcomes import (
    CardDrawn,
    CardSwapped,
    EffectSet,
    FightersAlreadyUp,
    TaskOpened,
    TurnsRolled,
)
from sedan_assistant.rules.play import Play
from sedan_assistant.rules.state import Effect, Task


def take_effect(play: Play, draw: CardDrawn) -> None:
    state, turn = play.state, play.state.turn
    match draw.card.key:
        case "fighters" if state.in_force("fighters") and state.options["fighters"] == "one":
            play.record(FightersAlreadyUp(draw.id))
        case "fighters":
            play.record(EffectSet(Effect(draw.id, "fighters", turn, None)))
        case "refugees":
            play.record(EffectSet(Effect(draw.id, "refugees", turn, turn)))
        case "lines":
            rolled = state.cpts_this_turn("french") is not None
            play.now_or_later(Task(draw.id, "lines", turn, french_rolled=rolled), cut_lines)
        case "grenades":
            deck = state.decks["french"]
            where = "pile" if "artillery" in deck.pile else "discards" if "artillery" in deck.discards else ""
            play.record(CardSwapped(draw.id, where, "artillery", "none", state.options["cards"] == "table"))
        case "sabotage":
            play.record(TaskOpened(Task(draw.id, "sabotage", turn)))
        case _ if draw.card.lasts:
            play.now_or_later(Task(draw.id, "reminder", turn, card=draw.card), leave_reminder)


def cut_through(effects: Iterable[Effect], turn: int) -> int:
    """The last turn of the unbroken run of cuts from `turn`, or the turn before if none covers it."""
    last = turn - 1
    for cut in sorted((e for e in effects if e.kind == "lines"), key=lambda cut: cut.first):
        if cut.first <= last + 1:
            last = max(last, cut.last or last)
    return last


def cut_lines(play: Play, task: Task) -> None:
    roll = play.chance.roll("lines", parse_dice(play.book.cut_dice), "Turns that the lines stay cut")
    options = play.state.options
    first = task.turn + (task.french_rolled and options["cut_start"] == "unless_rolled")
    others = [effect for effect in play.state.effects if effect.id != task.id]
    if options["cut_overlap"] == "add_up":
        first = cut_through(others, first) + 1
    cut = Effect(task.id, "lines", first, first + roll.total - 1)
    play.record(TurnsRolled(task, roll, cut, cut_through([*others, cut], first)))


def leave_reminder(play: Play, task: Task) -> None:
    assert task.card is not None
    turns = parse_number_or_dice(task.card.lasts)
    if isinstance(turns, int):
        play.record(EffectSet(Effect(task.id, "reminder", task.turn, task.turn + turns - 1, task.card.title)))
        return
    roll = play.chance.roll("reminder", turns, "Turns that it lasts")
    last = task.turn + roll.total - 1
    play.record(TurnsRolled(task, roll, Effect(task.id, "reminder", task.turn, last, task.card.title), last))
