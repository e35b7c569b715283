"""The report to share with the club, for either game."""

from collections.abc import Iterator
from datetime import date
from itertools import count
from typing import Any

from attrs import evolve

from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.journal import Journal
from sedan_assistant.refusal import one_line
from sedan_assistant.reports.armies import armies, figures, strength_chart
from sedan_assistant.reports.briefing import map_block, objectives_grid
from sedan_assistant.reports.dice_record import dice_record
from sedan_assistant.reports.dyle_report import dyle_report
from sedan_assistant.reports.log import log_line
from sedan_assistant.reports.pages import Banner, Block, Bullets, Heading, Losses, PageBreak, Paragraph, Photo, Photos
from sedan_assistant.reports.story import Chapter, chapters, honours
from sedan_assistant.rules.battle.outcomes import StandChange, StandsSet
from sedan_assistant.rules.battle.secret_outcomes import RolledPrivately
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import SIDES, Side
from sedan_assistant.rules.pieces.stands import Condition
from sedan_assistant.storage.album import Album, Photograph, Rewrite, id_of
from sedan_assistant.views.secrecy import Seen, Viewer, with_last_seen
from sedan_assistant.views.sentences import sentence
from sedan_assistant.views.stand_text import reminder_text
from sedan_assistant.views.wording import counted


def report(
    name: str,
    journal: Journal[Any],
    dyle: DyleBook,
    played: date | None = None,
    whole_log: bool = False,
    secrets: bool = False,
    album: Album | None = None,
) -> list[Block]:
    """Builds the report. `name` titles a game with no title. Without `secrets`, nothing unseen is told."""
    seen = Seen(journal, Viewer.REFEREE if secrets else Viewer.TABLE)
    blocks = (
        dyle_report(name, seen, dyle)
        if isinstance(seen.state, DyleState)
        else _battle(name, seen, played, album or Album())
    )
    blocks += _secrets(seen) if secrets and isinstance(seen.state, State) else []
    return [*blocks, *_appendix(seen)] if whole_log else blocks


def _secrets(journal: Seen[State]) -> list[Block]:
    """Lists the orders, and the lines of the log that the story and the armies leave out."""
    scenario, blocks = journal.state.scenario, list[Block]()
    for side in SIDES if scenario else ():
        blocks += (
            [Paragraph(text, f"{side.label} orders")] if scenario and (text := scenario.orders(side).briefing) else []
        )
    lines = [reminder_text(each) for each in journal.state.secret_reminders]
    for action in journal.standing():
        moves = (each for each in action.outcomes if isinstance(each, StandsSet) and each.stands[0].hiding)
        rolls = (each for each in action.outcomes if isinstance(each, RolledPrivately))
        told = (each for each in moves if each.why in (StandChange.ADDED, StandChange.HIDDEN, StandChange.WHERE))
        lines += [f"Turn {action.state.turn}: {sentence(each)}" for each in (*told, *rolls)]
    blocks += [Bullets(lines)] if lines else []
    return [Heading("The secrets"), *blocks] if blocks else []


def _battle(name: str, journal: Seen[State], played: date | None, album: Album) -> list[Block]:
    state, outline = with_last_seen(journal), journal.state.outline
    length = counted(state.turn, "turn") if state.result else f"to turn {state.turn}"
    about = ["From Sedan to Dunkerque", *([f"{played.day} {played:%B %Y}"] if played else []), length]
    players = [f"{side.label}: {outline.players[side]}" for side in SIDES if side in outline.players]
    blocks: list[Block] = [Heading(outline.title or one_line(name), 1), Paragraph(" · ".join(about))]
    if players:
        blocks += [Paragraph(" · ".join(players))]
    blocks.append(Banner(state.result or "No result yet", [_score(state, side) for side in SIDES]))
    blocks += _paragraphs(album.opening)
    situation = state.scenario.briefing.strip().partition("\n")[0] if state.scenario else ""
    blocks += [*map_block(state.scenario), *([Paragraph(situation)] if situation else [])]
    blocks += [*([Paragraph(told)] if (told := honours(state)) else [])]
    if outline.objectives:
        blocks += [objectives_grid(outline)]
    blocks += [Heading("The story"), *_story(journal, album), *_paragraphs(album.closing)]
    blocks += [Paragraph(remark) for record in dice_record(journal) if (remark := record.remark())]
    return [*blocks, Heading("The armies"), armies(state), *strength_chart(state)]


def _score(state: State, side: Side) -> tuple[str, str, str]:
    points = f" · {counted(state.outline.points(side), 'point')}" if state.outline.objectives else ""
    lost = f"lost {counted(state.lost(side), 'stand')}" if state.lost(side) else ""
    of_all = f"lost {state.lost(side) or 'none'} of {counted(len(state.strength(side)), 'stand')}"
    return side, side.label + points, of_all if state.has_roster(side) else lost


def _paragraphs(text: str) -> list[Block]:
    return [Paragraph(line) for line in map(one_line, text.splitlines()) if line]


def chapters_of(journal: Seen[State], album: Album) -> list[tuple[Chapter, Rewrite | None, list[Photograph]]]:
    """Gives each chapter its rewrite and its photographs. Photographs of an undone turn go last."""
    rewrites = {each.first: each for each in album.rewrites}
    found = chapters(journal, [(each.first, each.last) for each in album.rewrites])
    in_order, end = sorted(album.photographs, key=lambda each: each.turn), found[-1].last
    return [
        (each, rewrites.get(each.first), [p for p in in_order if each.first <= min(p.turn, end) <= each.last])
        for each in found
    ]


def _story(journal: Seen[State], album: Album) -> Iterator[Block]:
    state, numbers = journal.state, count(1)
    harms = [(stand, harm) for side in SIDES for stand in state.on_record(side) for harm in stand.condition.harms]
    for chapter, rewrite, photographs in chapters_of(journal, album):
        yield from (Heading(chapter.heading, 3), *_paragraphs(rewrite.text if rewrite else chapter.text))
        hit = [
            (evolve(s, condition=Condition((h,))), str(h.status))
            for s, h in harms
            if chapter.first <= h.turn <= chapter.last
        ]
        yield from [Losses(figures(hit))] if hit else []
        whole = [p for p in photographs if id_of(album.files.get(p.id, b"")) == p.id]
        if whole:
            yield Photos([Photo(next(numbers), p.caption, p.width, p.height, album.files[p.id]) for p in whole])
        if damaged := len(photographs) - len(whole):
            yield Paragraph(f"Left out, as damaged in the game's file: {counted(damaged, 'photograph')}.")


def _appendix(journal: Seen[Any]) -> list[Block]:
    state = journal.state
    lines = map(log_line, journal.actions)
    texts = [f"{line.when}: {'[undone] ' if line.undone else ''}{line.text}" for line in lines if line.text]
    key = [Paragraph("≈ marks an estimated die, not a printed one.")] if isinstance(state, State) else []
    return [PageBreak(), Heading("Appendix: the whole log"), *key, Bullets(texts)]
