"""The log of either game, as lines, text and JSON."""

import json
from collections.abc import Iterable
from typing import Any

from sedan_assistant.journal import Action, Journal
from sedan_assistant.records import frozen
from sedan_assistant.reports import sentences
from sedan_assistant.rules.cards import DeckName
from sedan_assistant.rules.outcomes import CardDrawn
from sedan_assistant.rules.state import State


@frozen
class LogLine:
    turn: int
    when: str
    text: str
    undone: bool
    draw: CardDrawn | None = None


def log_line(action: Action[Any]) -> LogLine:
    state = action.state
    if isinstance(state, State):
        text = " ".join(filter(None, map(sentences.sentence, action.outcomes)))
        draw = next((o for o in action.outcomes if isinstance(o, CardDrawn) and o.deck != DeckName.SEQUENCE), None)
        return LogLine(state.turn, f"Turn {state.turn}", text, action.undone, draw)
    from sedan_assistant.reports.dyle_sentences import sentence

    when = f"Turn {state.turn}" if state.phase >= 0 else "Set-up"
    return LogLine(state.turn, when, " ".join(map(sentence, action.outcomes)), action.undone)


def action_name(action: Action[Any]) -> str:
    if isinstance(action.state, State):
        return sentences.action_name(action.outcomes)
    from sedan_assistant.reports import dyle_sentences

    return dyle_sentences.action_name(action.outcomes[0])


def _lines(journal: Journal[Any]) -> Iterable[LogLine]:
    return map(log_line, journal.actions)


def as_text(journal: Journal[Any]) -> str:
    lines = (f"{line.when}: {'[undone] ' * line.undone}{line.text}" for line in _lines(journal))
    return "\n".join([f"Turn {journal.state.turn}", "", *lines, ""])


def as_json(journal: Journal[Any]) -> str:
    log = [
        {"turn": line.turn, "text": line.text, "undone": line.undone}
        | ({"deck": line.draw.deck, "card": line.draw.card.title} if line.draw else {})
        for line in _lines(journal)
    ]
    return json.dumps({"turn": journal.state.turn, "log": log}, indent=1) + "\n"
