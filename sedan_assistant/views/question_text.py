from collections.abc import Sequence

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.chance import TOTAL
from sedan_assistant.rules.battle.state import State, TaskKind
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.panzer_scare import PanzerScare, TestMore
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.of_cards import Redraw
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.pieces import Unit
from sedan_assistant.rules.pieces.stands import HIDDEN
from sedan_assistant.rules.questions import Question
from sedan_assistant.views.sentences import DECK_NAMES, task_name
from sedan_assistant.views.wording import listed

_TITLES: dict[type, str] = {
    Attack: "Shot",
    SetResult: "Result",
    PanzerScare: "Panzer Scare",
    TestMore: "Panzer Scare",
    Rally: "Rally",
    Reroll: "Re-roll",
    RollCpts: "Command points (Cpts)",
}


def question_title(question: Question, state: State) -> str:
    """Returns a short heading for the question, with its turn where that could be in doubt."""
    command, task = question.attempt.command, question.task
    title = (
        f"{DECK_NAMES[command.deck]} card" if isinstance(command, Draw | Redraw) else _TITLES.get(type(command), "Dice")
    )
    return (task_name(task) if task else title) + (
        f", turn {question.turn}" if task or question.turn != state.turn else ""
    )


def _end(state: State, unit: Unit) -> str:
    if unit.strike:
        return f"the {unit.side.label} {unit.strike.label.lower()}"
    found = (stand.label for stand in (*state.stands, *state.removed) if stand.id == unit.stand)
    return shorten(next(found, HIDDEN.lower()) if unit.stand else unit.type, 60)


def waited_for(question: Question, state: State) -> str:
    """Returns a phrase such as "the result of the shot of R-35 (51) at PzKpfw II (3)"."""
    command, terms, task = question.attempt.command, question.attempt.terms, question.task
    match command:
        case SetResult(place=place) if isinstance(terms, AttackRolled):
            shot = terms.shots[place]
            whose = f"the {shot.deed} of {shorten(shot.firer, 60)}" if shot.band else f"the {shot.firer}"
            at = "at" if shot.band and shot.deed != "assault" else "on"
            return f"the result of {whose} {at} {shorten(shot.target, 60)}"
        case Attack(firer) if task and task.kind == TaskKind.STRIKE:
            return f"the targets of {_end(state, firer)}"
        case Attack(firer):
            deed = "" if firer.strike else f"the {'assault' if command.assault else 'shot'} of "
            targets = listed((_end(state, each) for each in command.targets), 3)
            return (
                deed
                + _end(state, firer)
                + (targets and f" {'on' if command.assault or firer.strike else 'at'} {targets}")
            )
        case Draw(deck) | Redraw(deck):
            return f"the {DECK_NAMES[deck]} card"
        case Rally(sides) | RollCpts(sides):
            return (
                f"the {listed(side.label for side in sides)} {'rally' if isinstance(command, Rally) else 'Cpts roll'}"
            )
        case PanzerScare() | TestMore():
            return "the Panzer Scare"
    if task and task.kind in (TaskKind.LINES, TaskKind.REMINDER):
        return f"the length of “{task_name(task)}”"
    return f"the {task_name(task)}" if task else "a re-roll" if isinstance(command, Reroll) else "a roll of dice"


def named_in_full(questions: Sequence[Question], state: State) -> str:
    """Lists the questions, each with any faces that it has been given."""

    def named(question: Question) -> str:
        faces = [answer.value.removeprefix(TOTAL) for answer in question.attempt.answers[:20]]
        return waited_for(question, state) + (f", whose dice showed {listed(faces, 20)}" if faces else "")

    return listed(map(named, sorted(questions, key=lambda each: not each.attempt.answers)), 6)
