"""The report of a Dyle Plan game."""

from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.journal import Journal
from sedan_assistant.refusal import one_line
from sedan_assistant.reports import dyle_sentences
from sedan_assistant.reports.log import log_line
from sedan_assistant.reports.pages import Block, Bullets, Heading, Paragraph


def dyle_report(name: str, journal: Journal[DyleState], dyle: DyleBook) -> list[Block]:
    state = journal.state
    return [
        Heading(one_line(name), 1),
        *map(Paragraph, dyle_sentences.history_text(dyle, state)),
        *dyle_sentences.history_charts(dyle, state),
        Heading("Paris"),
        Paragraph(dyle_sentences.garrison_text(dyle, state)),
        Bullets([str(counter) for counter in state.garrison]),
        Heading("The story"),
        Bullets([log_line(action).text for action in journal.standing()]),
    ]
