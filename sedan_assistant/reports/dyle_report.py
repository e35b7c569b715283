"""The report of a Dyle Plan game."""

from collections import defaultdict
from collections.abc import Iterable

from sedan_assistant.dyle import state as s
from sedan_assistant.dyle.counters import historical_losses, strength
from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.dyle.state import Counter, DyleState
from sedan_assistant.refusal import one_line
from sedan_assistant.reports import dyle_sentences as words
from sedan_assistant.reports.dyle_sketch import legend, sketch_drawing
from sedan_assistant.reports.pages import Block, Bullets, Grid, Heading, Paragraph
from sedan_assistant.views.secrecy import Seen
from sedan_assistant.views.wording import listed, stop

# The story files the set-up under this turn number.
_BEFORE = 0


def dyle_report(name: str, journal: Seen[DyleState], dyle: DyleBook) -> list[Block]:
    state = journal.state
    return [
        Heading(one_line(name), 1),
        Paragraph("The Dyle Plan, a variant of France, 1940 that holds the Allies to their historical plan."),
        Paragraph(words.ending_text(dyle, state), "" if state.result is None else "Result"),
        *_against_history(dyle, state),
        *_story(dyle, journal),
        *_paris(dyle, journal),
    ]


def _against_history(book: DyleBook, state: DyleState) -> list[Block]:
    then = historical_losses(book)
    channel = "Not reached" if state.channel_turn is None else f"Turn {state.channel_turn}"
    rows = [
        ("The Germans reach the Channel", channel, f"Turn {book.channel_turn}"),
        ("French units lost", str(len(state.french_losses)), str(len(then))),
        ("French strength points lost", str(strength(state.french_losses)), str(strength(then))),
    ]
    return [
        Heading("Against history"),
        Grid(("Measure", "This game", "History"), rows),
        Paragraph("History's losses run to the end of May. They are a yardstick, and no victory condition."),
        *([words.losses_chart(book, state)] if state.french_losses else []),
    ]


def _counters(counters: Iterable[Counter]) -> str:
    tally = words.tallied(counters)
    return stop(listed(tally.values(), len(tally)))


def _story(book: DyleBook, journal: Seen[DyleState]) -> list[Block]:
    state = journal.state
    lost, sent = _dated(journal, s.LossesChanged), _dated(journal, s.GarrisonChanged)
    lists = {lead: [each for each in lost if each[1].french == french] for french, lead in words.LOSERS.items()}
    told: defaultdict[int, list[str]] = defaultdict(list)
    if state.threatened_on is not None:
        told[state.threatened_on].append("Paris is threatened.")
    if state.channel_turn is not None:
        told[state.channel_turn].append("The Germans reach the Channel.")
    for lead, dated in (*lists.items(), ("Sent to Paris:", sent if state.threatened_on else [])):
        for turn in {turn for turn, _ in dated}:
            told[turn].append(f"{lead} {_counters(counter for own, counter in dated if own == turn)}")
    for turn, outcome in _outcomes(journal):
        if isinstance(outcome, s.DyleNoted):
            told[turn].append(outcome.text)
    blocks: list[Block] = [Heading("The story")]
    for turn in sorted(told):
        when = "Set-up" if turn == _BEFORE else f"Turn {turn}, {words.dates(book, turn)}"
        blocks += [Heading(when, 3), Bullets(told[turn])]
    return blocks if told else [*blocks, Paragraph("Nothing was recorded.")]


def _outcomes(journal: Seen[DyleState]) -> list[tuple[int, object]]:
    return [
        (action.state.turn if action.state.phase >= 0 else _BEFORE, outcome)
        for action in journal.standing()
        for outcome in action.outcomes
    ]


def _dated(journal: Seen[DyleState], kind: type[s.LossesChanged | s.GarrisonChanged]) -> list[tuple[int, Counter]]:
    dated: list[tuple[int, Counter]] = []
    for turn, change in _outcomes(journal):
        if isinstance(change, kind):
            for counter in change.counters:
                if change.removed:
                    # A removed counter takes out the latest one of its kind, which is the likeliest slip.
                    del dated[max(place for place, (_, own) in enumerate(dated) if own == counter)]
                else:
                    dated.append((turn, counter))
    return dated


def _paris(book: DyleBook, journal: Seen[DyleState]) -> list[Block]:
    state = journal.state
    blocks: list[Block] = [Heading("Paris"), Paragraph(words.garrison_text(book, state))]
    if (due := state.threatened_on) and state.turn > due:
        in_time = strength(counter for turn, counter in _dated(journal, s.GarrisonChanged) if turn <= due)
        if in_time < book.garrison:
            blocks.append(
                Paragraph(f"All {book.garrison} points were due on turn {due}. The log has {in_time} sent by then.")
            )
    if state.check_due is not None:
        blocks.append(Paragraph(f"The check of turn {state.check_due} has not been answered."))
    if state.sketch:
        verdict = f"{words.sketch_verdict(book, state)} " if state.marked("mechanized") else ""
        blocks += [sketch_drawing(book, state), Paragraph(verdict + legend(book), "The sketch, as last drawn")]
    return blocks
