"""The To do page: the open questions, a line at a time. It blocks nothing."""

from typing import Any

from attrs import evolve

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.chance import NeedFace, Wanted
from sedan_assistant.rules.battle.state import State, Task, TaskKind
from sedan_assistant.rules.cards.support import strike_on_show
from sedan_assistant.rules.cards.tasks import ResolveTask, SkipTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.pieces import Unit, unit_of
from sedan_assistant.rules.questions import NoEffect, Question
from sedan_assistant.views.blocks import Block, Look, PageView, Row, Say, said
from sedan_assistant.views.board import TileMark
from sedan_assistant.views.desk import OLD_STRIKES, RESULTS, Page, Scene, Tab
from sedan_assistant.views.log_corrections import result_menu
from sedan_assistant.views.offers import Change, Offer, Sign, change
from sedan_assistant.views.pages.questions import other_die, roll_page
from sedan_assistant.views.question_text import question_title, waited_for
from sedan_assistant.views.sentences import task_name
from sedan_assistant.views.shots import shot_card
from sedan_assistant.views.situation import task_reason
from sedan_assistant.views.wording import counted

# The oldest are listed, and the others follow as those are answered.
_MOST_LISTED = 6


def first_picks(scare: Task) -> dict[str, Any]:
    """Returns the Desk's values for a Scare in which only the assaulted stand is picked so far."""
    return {"testers": (scare.stand,) if scare.stand else (), "others": "", "hidden": ()}


def page_for(task: Task) -> Change:
    """Returns the step that opens the task's page. A task that picks from the tiles has a page of its own."""
    if task.kind == TaskKind.SCARE:
        return change(page=Page.SCARE, measuring=False, **first_picks(task))
    if task.kind == TaskKind.SABOTAGE:
        return change(page=Page.SABOTAGE, reading=0)
    if task.firer:
        aim = Attack(task.firer, target=task.target, assault=task.kind == TaskKind.ASSAULT)
        return change(page=Page.SHOT, tab=Tab.SHOOT, behind=None, attack=aim, settled=False, typed="", extras=False)
    return change(page=Page.TO_DO, question=f"task {task.id}")


def out_of_sight(scene: Scene, shot_shows: bool) -> list[str]:
    """Returns the lines of To do that neither a card nor the Attack page already asks for."""
    shown, asking, aim = (scene.shot_on_show, scene.shot_question, scene.desk.attack) if shot_shows else (None,) * 3

    def shows(question: Question) -> bool:
        command, task = question.attempt.command, question.task
        if isinstance(command, SetResult):
            return shown is not None and command.attack == shown.id
        if task and task.firer:
            on_card = task.turn == scene.state.turn and strike_on_show(scene.state, task.firer.side) == task.firer
            return on_card or bool(aim and aim.answers(task))
        return question == asking

    return [line for line, questions in scene.lines.items() if not all(map(shows, questions))]


def line_title(scene: Scene, line: str) -> str:
    questions = scene.lines[line]
    if line == RESULTS:
        return f"{counted(len(questions), 'shot')} with no result"
    if line == OLD_STRIKES:
        return f"{counted(len(questions), 'support card')} never aimed"
    return question_title(questions[0], scene.state)


def to_do_page(scene: Scene) -> PageView:
    if (question := scene.question) is None:
        idle = (
            Say("Nothing to do", "title"),
            Say("When a card, a shot or a real die needs you, it waits here.", "muted"),
        )
        return PageView(idle, said(idle[0]))
    line, lines, task = scene.line, list(scene.lines), None if scene.line == OLD_STRIKES else question.task
    reason = task_reason(scene.tables.book, task) if task else ""
    if question.begun and isinstance(question.attempt.command, Attack):
        reason = f"This is {waited_for(question, scene.state)}."
    heading = (Say(line_title(scene, line), "title"), *([Say(reason, spare=True)] if reason else []))
    links = [Offer("Skip it", SkipTask(task.id), name="Skip this task")] if task else []
    if line in (RESULTS, OLD_STRIKES):
        asking = (_results if line == RESULTS else _old_strikes)(scene, scene.lines[line])
    elif task and isinstance(question.need, Wanted):
        label = "Pick the stands" if question.need == Wanted.STANDS else "Aim it"
        asking = PageView((Row("To do", (Offer(label, page_for(task), tone="go"),)),), (label,))
    else:
        asking, links = roll_page(scene, question), links + other_die(scene, question)
    if len(lines) > 1:
        place = lines.index(line) + 1
        following = change(question=lines[place % len(lines)])
        links.append(
            Offer(f"Next ({place} of {len(lines)})", following, sign=Sign.NEXT, name="Show the next open task")
        )
    # The rule is read before the first die, and not again before each of the others.
    spoken = (*(() if question.attempt.answers else said(*heading)), *asking.spoken)
    others = [Row("Open tasks", tuple(links), Look.LINKS)] if links else []
    # The button that leads to a task's own page stands last, where that page has its Roll.
    leads_on = task and isinstance(question.need, Wanted)
    blocks = (
        *heading,
        *_cut_start(scene, question),
        *((*others, *asking.blocks) if leads_on else (*asking.blocks, *others)),
    )
    return asking._replace(blocks=blocks, spoken=spoken, marks=_marks(scene.state, question))


def _cut_start(scene: Scene, question: Question) -> list[Block]:
    task, command = question.task, question.attempt.command
    if not (task and task.kind == TaskKind.LINES and isinstance(command, ResolveTask)):
        return []
    rolled = task.french_rolled if command.french_rolled is None else command.french_rolled
    step, sign = evolve(command, french_rolled=not rolled), Sign.TICKED if rolled else Sign.BOX
    switch = Offer("The French had rolled their Cpts already", step, chosen=rolled, sign=sign)
    matters = scene.state.options["cut_start"] == "unless_rolled"
    return [Row("When the cut starts", (switch,), Look.SWITCHES, rolls=False)] if matters else []


def _results(scene: Scene, questions: list[Question]) -> PageView:
    offers, commands = [], tuple(c for each in questions if isinstance(c := each.attempt.command, SetResult))
    for command in commands[:_MOST_LISTED]:
        attack = scene.state.fact(command.attack, AttackRolled)
        shot = attack.shots[command.place]
        card, ends = shot_card(shot), ((shot.firer_id, shot.firer), (shot.target_id, shot.target))
        firer, target = (
            stand.tag if (stand := scene.state.find_stand(key)) else shorten(name, 20) for key, name in ends
        )
        when = f"Turn {attack.turn}: " if attack.turn != scene.state.turn else ""
        menu, name = result_menu(scene.tables, attack, command.place), f"Give a result: {card.who}. {card.headline}"
        offers.append(Offer(f"{when}{firer} at {target}", menu, card.headline, name=name))
    none = Offer("None had any effect" if len(commands) > 1 else "It had no effect", NoEffect(commands), tone="go")
    how = Say("Tap a shot to give its result.", "muted", spare=True)
    return PageView((how, Row("Shots with no result", tuple(offers), Look.LIST), Row("To do", (none,))), (how.text,))


def _old_strikes(scene: Scene, questions: list[Question]) -> PageView:
    first, *rest = tasks = [each.task for each in questions if each.task]
    offers = (
        Offer(task_name(each), page_for(each), f"turn {each.turn}", name=f"Aim the {task_name(each)}, turn {each.turn}")
        for each in tasks[:_MOST_LISTED]
    )
    drop = Offer("Drop them all" if rest else "Drop it", SkipTask(first.id, tuple(each.id for each in rest)), tone="go")
    how = Say("Tap a card to aim it.", "muted", spare=True)
    return PageView((how, Row("Support cards", tuple(offers), Look.LIST), Row("To do", (drop,))), (how.text,))


def _marks(state: State, question: Question) -> dict[Unit, TileMark]:
    """Returns tile marks for the stand whose die is asked for, and for the stands that have rolled."""
    if not isinstance(need := question.need, NeedFace):
        return {}
    marks = {
        die.partition("|")[0]: TileMark(face=int(value)) if value.isdecimal() else TileMark()
        for die, value in question.attempt.answers
    } | {need.subject: TileMark(lit=True)}
    return {unit_of(stand): marks[str(stand.id)] for stand in state.stands if str(stand.id) in marks}
