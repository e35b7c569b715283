"""The report to share with the club, for either game."""

from collections import Counter
from itertools import groupby
from typing import Any

from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.journal import Action, Journal
from sedan_assistant.refusal import one_line
from sedan_assistant.reports.dice_record import dice_record
from sedan_assistant.reports.dyle_report import dyle_report
from sedan_assistant.reports.log import log_line
from sedan_assistant.reports.pages import Block, Bullets, Grid, Heading, Paragraph
from sedan_assistant.reports.wording import counted
from sedan_assistant.rules.outcomes import Reshuffled, TurnSet
from sedan_assistant.rules.rolls import ScareRolled, Test
from sedan_assistant.rules.sides import SIDES
from sedan_assistant.rules.stands import WORKS, Status
from sedan_assistant.rules.state import State


def report(name: str, journal: Journal[Any], dyle: DyleBook) -> list[Block]:
    state = journal.state
    title = Heading(one_line(name), 1)
    if isinstance(state, DyleState):
        return dyle_report(name, journal, dyle)
    opening = f"A battle of From Sedan to Dunkerque, to turn {state.turn}. ≈ marks an estimated die, not a printed one."
    return [title, Paragraph(opening), *_forces(state), *_story(journal), *_losses(state), *_dice(journal)]


def _story(journal: Journal[Any]) -> list[Block]:
    blocks: list[Block] = [Heading("The story")]
    told = journal.standing()
    for when, actions in groupby(told, lambda action: log_line(action).when):
        lines = [log_line(action).text for action in actions if not _only_begins_turn(action)]
        blocks += [Heading(when, 3), Bullets(lines or ["Nothing was recorded."])]
    return blocks


def _only_begins_turn(action: Action[Any]) -> bool:
    """The heading says as much."""
    first, *others = action.outcomes
    return isinstance(first, TurnSet) and not first.lapsed and all(isinstance(each, Reshuffled) for each in others)


def _forces(state: State) -> list[Block]:
    blocks: list[Block] = [Heading("Forces")]
    for side in SIDES:
        types = Counter((stand.type, stand.kind.label) for stand in state.roster(side))
        if types:
            rows = [(name, kind, str(count)) for (name, kind), count in types.items()]
            blocks += [Heading(side.capitalize(), 3), Grid(("Type", "Kind", "Number"), rows)]
    return blocks if len(blocks) > 1 else [*blocks, Paragraph("No roster was kept.")]


def _losses(state: State) -> list[Block]:
    harmed = [s for s in state.stands if s.status not in (Status.ON_TABLE, Status.OFF_TABLE)]
    rows = [(s.side.label, s.label, s.status.value) for s in harmed]
    if scare := state.last(ScareRolled):
        rows += [
            ("French", test.name, "ran away") for test in scare.tests if test.result == Test.RUNS and not test.stand
        ]
    if not rows:
        return [Heading("Losses"), Paragraph("None were recorded.")]
    works = Counter(s.side.label for s in harmed if s.kind in WORKS)
    counts = {"stand": Counter(row[0] for row in rows) - works, "fortification": works}
    totals = ", ".join(f"{side} {counted(n, what)}" for what, by_side in counts.items() for side, n in by_side.items())
    return [Heading("Losses"), Paragraph(totals + "."), Grid(("Side", "Stand", "Fate"), sorted(rows))]


def _dice(journal: Journal[Any]) -> list[Block]:
    blocks: list[Block] = [Heading("The dice")]
    for record in dice_record(journal):
        blocks += [Heading(record.title, 3), Paragraph(record.summary()), *record.charts()]
    return blocks if len(blocks) > 1 else [*blocks, Paragraph("None were rolled.")]
