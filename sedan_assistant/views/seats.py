"""Who may do what. A phone is offered only the steps that its seat may take, and can send only what it is offered."""

from enum import StrEnum, auto
from typing import NamedTuple

from sedan_assistant.rules.battle.outcomes import Told
from sedan_assistant.rules.battle.rolls import Rallied
from sedan_assistant.rules.battle.state import State, TaskKind
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask, SkipTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.panzer_scare import PanzerScare, TestMore
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.cpts import RollCpts, SpendCpts
from sedan_assistant.rules.forces.hiding import Hide, Reveal
from sedan_assistant.rules.forces.roster import AddFrenchAfv, Clear, Mark, RemoveStands, SetGun, SetStatus
from sedan_assistant.rules.notepad import SettleReminder
from sedan_assistant.rules.pieces import Side, Status
from sedan_assistant.rules.questions import NoEffect, Question
from sedan_assistant.rules.scenario.arrivals import Delay
from sedan_assistant.rules.scenario.outline import EndBattle, Hold
from sedan_assistant.rules.tables.answers import CARDS
from sedan_assistant.rules.turns import NextTurn, SetOption
from sedan_assistant.views.commands import Back, Give, GiveDie, LetApp, Redo, TypeFaces, Undo
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.offers import Change, Input, Menu, MenuOf, Move, Open, Read, Several, Step, Tap, Typed
from sedan_assistant.views.secrecy import Viewer

# The fields of a side's own roll, and those that it fills in only where there is no referee.
_OWN_FIELDS = {
    Input.FACES,
    Input.CARD,
    Input.DIE,
    Input.DISTANCE,
    Input.TO_BEAT,
    Input.ONE_DIE,
    Input.CHANGE,
    Input.CAPTION,
}
_REFEREES_FIELDS = {Input.DEFENCE, Input.STANDARD, Input.RESULT}
_SIDES = {Viewer(side): side for side in Side}


class Players(StrEnum):
    LOOK = auto()
    PLAY = auto()
    # The players do everything, since there is no referee.
    ALL = auto()


class Seat(NamedTuple):
    viewer: Viewer
    players: Players = Players.LOOK

    @property
    def side(self) -> Side | None:
        return _SIDES.get(self.viewer)

    @property
    def plays(self) -> bool:
        return self.referees or (self.side is not None and self.players == Players.PLAY)

    @property
    def referees(self) -> bool:
        return not self.viewer.is_for_players or (self.side is not None and self.players == Players.ALL)

    @property
    def runs_the_scare(self) -> bool:
        """The Scare and Sabotage belong to the referee, and with no referee to the French."""
        return self.referees and self.side != Side.GERMAN

    def is_asked(self, question: Question, name: str, seen: State) -> bool:
        """Whether to ask this seat the question. The seat must be allowed to answer, and see every stand named."""
        attempt, command = question.attempt, question.attempt.command
        if question.begun and attempt.seat == name:
            return self.plays
        if not knows_of(seen, question):
            return False
        if not self.viewer.is_for_players:
            return True
        if isinstance(command, Attack):
            return self.plays and not question.begun and command.firer.side == self.side
        return self._may_send(command, seen)

    def may(self, step: Step, scene: Scene) -> bool:
        """Whether a phone at this seat may take the step. No phone may open the laptop's windows."""
        match step:
            case Open():
                return False
            case Several(steps):
                return all(self.may(each, scene) for each in steps)
            case Menu(offers=offers):
                return any(each and each.does and self.may(each.does, scene) for each in offers)
            case Tap(unit) if _is_a_secret_arrival(scene.state, unit.stand):
                return False
            case Attack() if any(_is_a_secret_arrival(scene.state, each) for each in step.names):
                return False
            case _ if not self.viewer.is_for_players:
                return True
            case Read() | Move.DONE | Move.ESCAPE | MenuOf(int()):
                return True
            case Change(values) if "marking" in dict(values):
                return False
            case Change(values):
                aim, rally, told = map(dict(values).get, ("attack", "rally", "changing"))
                if isinstance(told, Told):
                    return self.referees or (self.plays and told.part != CARDS and self._is_own_die(told, scene))
                if isinstance(rally, Rally):
                    return self._may_send(rally, scene.state)
                return not isinstance(aim, Attack) or (self.plays and aim.firer.side == self.side and not aim.corrects)
            case _ if not self.plays:
                return False
            case MenuOf(unit):
                return not isinstance(unit, int) and (unit.side == self.side or not (unit.stand or unit.type))
            case Tap(unit) if _is_off_the_table(scene.state, unit.stand):
                return False
            case Tap(unit) if unit.strike and not unit.draw:
                return self.referees and unit.side == self.side
            case Tap(unit):
                return unit.side == self.side or not (unit.strike or scene.wants_a_firer)
            case Mark(stand, marker) if scene.tables.user.combat.rule_of(marker).situation:
                # A player who has measured can put the target in cover. The log names the seat.
                return scene.state.result is None and scene.state.find_stand(stand) is not None
            case Typed(Input.TESTERS):
                return self.runs_the_scare
            case Typed(Input.WHERE, question=stand):
                return self._may_send(Hide(int(stand)), scene.state)
            case Typed(field):
                return field in _OWN_FIELDS or (self.referees and field in _REFEREES_FIELDS)
            case Give() | TypeFaces() | GiveDie() | LetApp() | Back():
                return any(each.id == step.question for each in scene.questions)
            case Undo() | Redo():
                # A side is offered these only for its own newest action, or its own faces.
                return True
        return self._may_send(step, scene.state)

    def _is_own_die(self, told: Told, scene: Scene) -> bool:
        """Whether the side rolls this die: for its Cpts, its air strikes, or the shot that it is aiming."""
        if told.name == "aircraft_die":
            return self.side == Side.GERMAN
        return told.name == f"{self.side}_cpts" if told.name.endswith("_cpts") else scene.desk.attack is not None

    def _may_send(self, step: Step, seen: State) -> bool:
        def owns(*stands: int) -> bool:
            return all((stand := seen.find_stand(each)) and stand.side == self.side for each in stands)

        if not self.plays or (seen.result is not None and not isinstance(step, EndBattle)):
            return False
        match step:
            case Attack():
                # The enemy would see only the result, and neither the stand nor its shot.
                able = step.firer.side == self.side and not _is_off_the_table(seen, step.firer.stand)
                return able and bool(step.target) and (self.referees or not step.corrects)
            case Rally(sides, stands=stands) if stands and not self.referees:
                tried = {stand for rally in seen.this_turn(Rallied) for stand in rally.stands}
                return sides == (self.side,) and tried.isdisjoint(stands)
            case RollCpts(sides) | Rally(sides):
                return sides == (self.side,)
            case SpendCpts(side):
                return side == self.side
            case Draw(deck):
                return deck.side == self.side if deck.side else self.referees
            case Mark(stand) | Hide(stand) | Clear(stand) | SetGun(stand):
                return owns(stand)
            case Reveal(stands) | Delay(stands):
                return owns(*stands)
            case SetStatus(stands):
                return self.referees and owns(*stands)
            case ResolveTask(task) | SkipTask(task):
                found = next((each for each in seen.tasks if each.id == task), None)
                if found and found.kind in (TaskKind.SCARE, TaskKind.SABOTAGE):
                    return self.runs_the_scare
                if found and (found.firer or found.kind == TaskKind.AIRCRAFT):
                    return (found.firer.side if found.firer else found.side) == self.side
                return self.referees
            case Move.SCARE | PanzerScare() | TestMore() | AddFrenchAfv() | RemoveStands():
                return self.runs_the_scare
            case SetResult() | NoEffect() | Hold() | NextTurn() | EndBattle() | SettleReminder(True):
                return self.referees
            case SetOption("dice" | "cards"):
                return self.referees
        return False


BOARD = Seat(Viewer.BOARD)


def _is_off_the_table(state: State, stand: int) -> bool:
    return (found := state.find_stand(stand)) is not None and found.status == Status.OFF_TABLE


def _is_a_secret_arrival(state: State, stand: int) -> bool:
    """Whether the stand is still due to arrive in secret. A shot would name it to both sides too early."""
    return bool((found := state.find_stand(stand)) and found.due and found.due.secret)


def knows_of(seen: State, question: Question) -> bool:
    """Whether `seen` may know of the question. Only a new shot by or at a hidden stand is secret.

    In any other roll, the app rolls for hidden stands unseen.
    """
    command = question.attempt.command
    named = set(command.names) - {0} if isinstance(command, Attack) and not command.corrects else set()
    return named <= {stand.id for stand in seen.stands + seen.removed}
