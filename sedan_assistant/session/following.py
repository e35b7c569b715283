"""Which page the play brings up on a console."""

from attrs import evolve

from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle import scenario_outcomes as s
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.chance import NeedFace
from sedan_assistant.rules.battle.facts import TurnSet
from sedan_assistant.rules.battle.state import State, TaskKind
from sedan_assistant.rules.cards.sequence import called
from sedan_assistant.rules.cards.standard import asks_for_standard
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.panzer_scare import is_called_off
from sedan_assistant.rules.combat.rally import Rally, may_rally
from sedan_assistant.rules.pieces import DeckName
from sedan_assistant.rules.scenario.outline import is_played_out
from sedan_assistant.session.update import Update
from sedan_assistant.views.desk import Desk, Page, Scene, Tab
from sedan_assistant.views.offers import Change
from sedan_assistant.views.pages.sabotage import open_sabotage
from sedan_assistant.views.pages.to_do import first_picks, page_for


def changed(desk: Desk, change: Change) -> Desk:
    return evolve(desk, **dict(change.values))  # type: ignore[arg-type]


def resumed(scene: Scene) -> Desk:
    """Returns the Desk for a reopened game, on its end page if it has ended, or else on a roll that is waiting."""
    desk, begun = scene.desk, next((each for each in reversed(scene.own_rolls) if each.begun), None)
    if scene.state.result or is_played_out(scene.state):
        return evolve(desk, page=Page.END)
    if begun and isinstance(attack := begun.attempt.command, Attack):
        return evolve(desk, attack=attack, settled=True, question=begun.id, asked=True)
    if begun:
        return evolve(desk, page=Page.TO_DO, behind=Page.SHOT, question=begun.id, asked=True)
    return evolve(desk, page=Page.TO_DO, behind=Page.SHOT) if scene.own_rolls else desk


def after_theirs(scene: Scene, update: Update[State]) -> Desk:
    """Returns the Desk after another console's command: unchanged, except for its own roll or the end page."""
    desk = scene.desk
    for each in update.outcomes:
        if isinstance(each, AttackRolled) and desk.settled and desk.question == f"roll {each.id}":
            desk = evolve(desk, shot=each.id)
        elif isinstance(each, s.LastTurnPlayed) or (isinstance(each, s.BattleEnded) and each.result):
            desk = evolve(desk, page=Page.END)
        elif isinstance(each, TurnSet | s.BattleEnded) and desk.page == Page.END:
            desk = evolve(desk, page=Page.SHOT)
    return desk


def without_stale_testers(desk: Desk, update: Update[State]) -> Desk:
    """Drops the picks for the Scare when an assault sets it off at a stand that they were not measured from."""
    for task in (each.task for each in update.outcomes if isinstance(each, o.TaskOpened)):
        if task.kind == TaskKind.SCARE and desk.testers[:1] != (task.stand,):
            return evolve(desk, **first_picks(task))
    return desk


def without_stale_aim(scene: Scene, update: Update[State] | None = None) -> Desk:
    """Drops a correction once its page is left or the turn ends, and an assault once its target fails the Scare."""
    desk, attack = scene.desk, scene.desk.attack
    outcomes = update.outcomes if update else ()
    new_turn = any(isinstance(each, TurnSet) for each in outcomes)
    left = attack and attack.corrects and (new_turn or (desk.page, desk.tab) != (Page.SHOT, Tab.SHOOT))
    scared = any(isinstance(each, r.ScareRolled | r.TestSet) for each in outcomes)
    if left or (attack and scared and is_called_off(scene.state, attack)):
        return evolve(desk, attack=None, settled=False, extras=False)
    return evolve(desk, shot=0) if new_turn and attack is None else desk


def after_own(scene: Scene, update: Update[State]) -> Desk:
    """Brings up the result of this console's own command, or what that asks for."""
    for outcome in update.outcomes:
        scene = scene._replace(desk=_after_outcome(scene, outcome))
    desk = evolve(scene.desk, shows_map=None) if update.outcomes and scene.desk.shows_map else scene.desk
    scene = scene._replace(desk=desk)
    if update.asked:
        if update.asked.attempt.command == desk.attack:
            scene = scene._replace(desk=evolve(desk, settled=True, shot=0, question=update.asked.id))
        if update.asked == scene.shot_question:
            return evolve(scene.desk, page=Page.SHOT, asked=True, extras=False)
        return evolve(_interrupted(desk), page=Page.TO_DO, question=update.asked.id, asked=True)
    opened = {outcome.task for outcome in update.outcomes if isinstance(outcome, o.TaskOpened)}
    on_show = scene.question if desk.page == Page.TO_DO else None
    if on_show and on_show.task in opened and isinstance(on_show.need, NeedFace):
        # Drawing a card also asks for its die.
        return evolve(desk, asked=True)
    under_way = any(each.begun for each in scene.own_rolls)
    if update.done and not (under_way or desk.page in (Page.SCARE, Page.STANDARD)):
        return evolve(desk, asked=False)
    return desk


def off_idle_pages(scene: Scene) -> Desk:
    desk, state = scene.desk, scene.state
    if desk.page == Page.SABOTAGE and not (
        open_sabotage(scene) or isinstance(state.find_fact(desk.reading), r.Sabotaged)
    ):
        return evolve(desk, page=Page.TO_DO if scene.own_rolls else Page.SHOT, behind=Page.SHOT)
    if desk.page == Page.TO_DO and desk.behind and not (scene.own_rolls or desk.question in scene.lines):
        return evolve(desk, page=desk.behind, behind=None)
    if desk.page == Page.RALLY and desk.reading and not isinstance(state.find_fact(desk.reading), r.Rallied):
        return evolve(desk, reading=0)
    if desk.page == Page.MARKER and not state.find_stand(desk.marking):
        return evolve(desk, page=Page.SHOT)
    if desk.page == Page.STANDARD and not asks_for_standard(scene.tables, state):
        return evolve(desk, page=Page.SHOT, asked=False)
    return desk


def _interrupted(desk: Desk) -> Desk:
    gone = desk.page in (Page.TO_DO, Page.SABOTAGE, Page.STANDARD)
    return evolve(desk, behind=desk.behind or Page.SHOT if gone else desk.page)


def _after_outcome(scene: Scene, outcome: object) -> Desk:
    desk, state = scene.desk, scene.state
    match outcome:
        case AttackRolled(shots=(first, *_), id=shot):
            # Once a correction is made, the same button would fire a new shot.
            desk = evolve(desk, attack=desk.attack and evolve(desk.attack, corrects=0))
            aimed = desk.attack and (desk.attack.firer.stand, desk.attack.target.stand if desk.attack.target else 0)
            same = aimed == (first.firer_id, first.target_id)
            return evolve(
                desk, page=Page.SHOT, attack=desk.attack if same else None, settled=same, shot=shot, extras=False
            )
        case s.LastTurnPlayed() | s.BattleEnded():
            return evolve(desk, page=Page.END)
        case r.DiceRolled():
            return evolve(desk, page=Page.DICE)
        case r.Rallied():
            return evolve(desk, page=Page.RALLY, reading=outcome.id)
        case r.ScareRolled():
            # The stands stay picked, so that an undo comes back to them.
            return evolve(desk, page=Page.SCARE, measuring=False)
        case r.Sabotaged():
            return evolve(desk, page=Page.SABOTAGE, reading=outcome.id, order=())
        case o.TaskOpened(task) if not _is_busy(scene) and any(each.task == task for each in scene.own_rolls):
            return changed(evolve(_interrupted(desk), asked=False), page_for(task))
        case o.CardDrawn(deck=DeckName.SEQUENCE) | TurnSet():
            viewer = scene.journal.viewer
            sides = tuple(side for side in called(scene.tables.book, state).rally if viewer != side.enemy.value)
            if may_rally(scene.tables.user.combat, state, sides):
                return evolve(desk, page=Page.RALLY, rally=Rally(sides), reading=0)
            is_over = desk.page in (Page.RALLY, Page.END) or (desk.page == Page.SABOTAGE and desk.reading)
            return evolve(desk, page=Page.SHOT) if is_over else desk
    return desk


def _is_busy(scene: Scene) -> bool:
    """Whether a task is under way on the desk, which a new task must not interrupt."""
    desk = scene.desk
    if desk.page == Page.SABOTAGE:
        return not desk.reading and scene.unbegun(TaskKind.SABOTAGE) is not None
    if desk.page == Page.TO_DO:
        return any(each.id == desk.question and each.begun for each in scene.questions)
    return desk.page == Page.STANDARD or (desk.page == Page.SHOT and scene.shot_question is not None)
