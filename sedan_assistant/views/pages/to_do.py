"""The queue of prompts, which blocks nothing. And the question that comes before the first event."""

from attrs import evolve

from sedan_assistant.rules.battle.chance import NeedFace, NeedStands
from sedan_assistant.rules.battle.state import State, Task, TaskKind
from sedan_assistant.rules.cards.tasks import ResolveTask, SkipTask
from sedan_assistant.rules.combat.panzer_scare import PanzerScare, TestMore
from sedan_assistant.rules.forces.units import Unit, unit_of
from sedan_assistant.rules.prompts import Prompt
from sedan_assistant.views.blocks import Block, Look, PageView, Row, Say, said
from sedan_assistant.views.board import TileMark
from sedan_assistant.views.commands import LetApp
from sedan_assistant.views.desk import Page, Scene
from sedan_assistant.views.offers import Change, Entry, Input, Move, Offer, Sign, Typed, change
from sedan_assistant.views.pages.questions import question
from sedan_assistant.views.situation import prompt_reason, prompt_title

_QUICK_COUNTS = 21


def page_for(task: Task) -> Change:
    """A task that picks from the tiles has a page of its own."""
    if task.kind == TaskKind.SCARE:
        return change(
            page=Page.SCARE, measuring=False, testers=(task.stand,) if task.stand else (), others="", hidden=()
        )
    if task.kind == TaskKind.SABOTAGE:
        return change(page=Page.SABOTAGE, reading=False, hidden=())
    return change(page=Page.TO_DO, prompt=ResolveTask(task.id).slot)


def to_do_page(scene: Scene) -> PageView:
    if (prompt := scene.prompt) is None:
        idle = (Say("Nothing to do", "title"), Say("When a card or a real die needs you, it waits here.", "muted"))
        return PageView(idle, said(idle[0]))
    task, command, reason = prompt.task, prompt.attempt.command, prompt_reason(scene.tables.book, prompt)
    heading = (Say(prompt_title(prompt), "title"), *([Say(reason, spare=True)] if reason else []))
    blocks: list[Block] = [*heading]
    if (
        task
        and isinstance(command, ResolveTask)
        and task.kind == TaskKind.LINES
        and scene.state.options["cut_start"] == "unless_rolled"
    ):
        rolled = task.french_rolled if command.french_rolled is None else command.french_rolled
        switch = Offer(
            "The French had rolled their Cpts already",
            evolve(command, french_rolled=not rolled),
            chosen=rolled,
            sign=Sign.TICKED if rolled else Sign.BOX,
        )
        blocks.append(Row("When the cut starts", (switch,), Look.SWITCHES, rolls=False))
    picks = task is not None and isinstance(prompt.need, NeedStands)
    main = (
        Offer("Pick the stands", page_for(task), tone="go")
        if task and picks
        else Offer("Let the app finish it", LetApp(prompt.id), tone="go")
    )
    asking = question(scene, prompt) or PageView((Row("To do", (main,)),), (main.label,))
    links = [Offer("Skip it", SkipTask(task.id), name="Skip this task")] if task else []
    if len(scene.prompts) > 1:
        place = scene.prompts.index(prompt) + 1
        following = change(prompt=scene.prompts[place % len(scene.prompts)].id)
        links.append(
            Offer(f"Next ({place} of {len(scene.prompts)})", following, sign=Sign.NEXT, name="Show the next open task")
        )
    # The rule is read before the first die, and not again before each of the others.
    spoken = (*(() if prompt.attempt.answers else said(*heading)), *asking.spoken)
    foot = [Row("Open tasks", tuple(links), Look.LINKS)] if links else []
    return asking._replace(blocks=(*blocks, *asking.blocks, *foot), spoken=spoken, marks=_marks(scene.state, prompt))


def _marks(state: State, prompt: Prompt) -> dict[Unit, TileMark]:
    """The stand whose die is asked for, and the dice that have landed on the others."""
    if not isinstance(need := prompt.need, NeedFace):
        return {}
    command, answers = prompt.attempt.command, prompt.attempt.answers
    if isinstance(command, PanzerScare | TestMore):
        ids = [str(unit.stand) for unit in command.units]
    else:
        ids = [*(answer.question.partition("|")[0] for answer in answers), need.subject]
    faces = (TileMark(face=int(answer.value)) if answer.value.isdecimal() else TileMark() for answer in answers)
    marks = dict(zip(ids, [*faces, TileMark(lit=True)], strict=False))
    return {unit_of(stand): marks[str(stand.id)] for stand in state.stands if str(stand.id) in marks}


def standard_page(scene: Scene) -> PageView:
    entry = Entry("Standard cards", "or type it", Typed(Input.STANDARD))
    counts = tuple(Offer(str(n), entry.given(str(n)), name=f"{n} standard cards") for n in range(1, _QUICK_COUNTS + 1))
    only = Offer("Use only these seven", entry.given("0"), key="E")
    blocks = (
        Say("How many standard event cards are in your master rules?", "strong"),
        Say(
            "The supplement's seven events are shuffled in with those. If you are not sure, use only the seven.",
            "muted",
            spare=True,
        ),
        Row("Standard cards", counts, Look.KEYS),
        Row("Other answers", (Offer("Cancel", Move.ESCAPE), only), entry=entry),
    )
    return PageView(blocks, (*said(*blocks), "To use only these seven, draw again."), answer=entry)
