"""The report to share with the club, for either game."""

from datetime import date
from typing import Any

from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.journal import Journal
from sedan_assistant.refusal import one_line
from sedan_assistant.reports.armies import armies, strength_chart
from sedan_assistant.reports.briefing import map_block, objectives_grid
from sedan_assistant.reports.dice_record import dice_record
from sedan_assistant.reports.dyle_report import dyle_report
from sedan_assistant.reports.log import log_line
from sedan_assistant.reports.pages import Banner, Block, Bullets, Heading, PageBreak, Paragraph
from sedan_assistant.reports.scenario_text import points_text
from sedan_assistant.reports.story import story, summary
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import SIDES
from sedan_assistant.views.secrecy import Seen, Viewer
from sedan_assistant.views.wording import counted


def report(
    name: str, journal: Journal[Any], dyle: DyleBook, played: date | None = None, whole_log: bool = False
) -> list[Block]:
    """`name` is the title of a game that has none."""
    seen = Seen(journal, Viewer.BOARD)
    blocks = dyle_report(name, seen, dyle) if isinstance(seen.state, DyleState) else _battle(name, seen, played)
    return [*blocks, *_appendix(seen)] if whole_log else blocks


def caution(state: object) -> str:
    if isinstance(state, State) and state.result is None:
        return "The battle is not over, so keep the report from the players: it shows your notes, reserves and fortifications."
    return ""


def _battle(name: str, journal: Seen[State], played: date | None) -> list[Block]:
    state, outline = journal.state, journal.state.outline
    length = counted(state.turn, "turn") if state.result else f"to turn {state.turn}"
    about = ["From Sedan to Dunkerque", *([f"{played.day} {played:%B %Y}"] if played else []), length]
    players = [f"{side.label}: {outline.players[side]}" for side in SIDES if side in outline.players]
    blocks: list[Block] = [Heading(outline.title or one_line(name), 1), Paragraph(" · ".join(about))]
    if players:
        blocks += [Paragraph(" · ".join(players))]
    blocks.append(Banner(state.result) if state.result else Paragraph("The battle has no result yet."))
    situation = state.scenario.briefing.strip().partition("\n")[0] if state.scenario else ""
    blocks += [*map_block(state.scenario), *([Paragraph(situation)] if situation else [])]
    blocks += [*([Paragraph(told)] if (told := summary(state)) else [])]
    if outline.objectives:
        blocks += [objectives_grid(outline), Paragraph(points_text(outline) + ".")]
    dice = [Paragraph(record.summary(), record.title) for record in dice_record(journal)]
    blocks += [*story(journal), Heading("The armies"), armies(state), *strength_chart(state)]
    return [*blocks, Heading("The dice"), *dice] if dice else blocks


def _appendix(journal: Seen[Any]) -> list[Block]:
    state = journal.state
    lines = map(log_line, journal.actions)
    texts = [f"{line.when}: {'[undone] ' if line.undone else ''}{line.text}" for line in lines if line.text]
    key = [Paragraph("≈ marks an estimated die, not a printed one.")] if isinstance(state, State) else []
    return [PageBreak(), Heading("Appendix: the whole log"), *key, Bullets(texts)]
