"""The log of either game, as lines, text and JSON."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sedan_assistant.journal import Action, Journal
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.outcomes import CardDrawn, Corrected
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cpts import cpts_this_turn
from sedan_assistant.rules.pieces import SIDES, DeckName
from sedan_assistant.rules.questions import questions
from sedan_assistant.rules.running import Attempt
from sedan_assistant.views import action_names, sentences
from sedan_assistant.views.question_text import named_in_full
from sedan_assistant.views.wording import stop


class LogLine(NamedTuple):
    turn: int
    when: str
    text: str
    undone: bool
    draw: CardDrawn | None = None


def log_line(action: Action[Any]) -> LogLine:
    state = action.state
    if isinstance(state, State):
        text, turn = sentences.line_of(action), sentences.turn_of(action)
        draw = next((d for d in action.outcomes if isinstance(d, CardDrawn) and d.deck != DeckName.SEQUENCE), None)
        return LogLine(turn, f"Turn {turn}", text, action.undone, draw)
    from sedan_assistant.reports.dyle_sentences import sentence

    when = f"Turn {state.turn}" if state.phase >= 0 else "Set-up"
    return LogLine(state.turn, when, " ".join(map(sentence, action.outcomes)), action.undone)


def action_name(action: Action[Any]) -> str:
    if isinstance(action.state, State):
        return action_names.action_name(action.outcomes)
    from sedan_assistant.reports import dyle_sentences

    return dyle_sentences.action_name(action.outcomes[0])


def _lines(journal: Journal[Any]) -> Iterable[LogLine]:
    return map(log_line, journal.actions)


def as_text(journal: Journal[Any]) -> str:
    lines = (f"{line.when}: {'[undone] ' if line.undone else ''}{line.text}" for line in _lines(journal))
    return "\n".join([f"Turn {journal.state.turn}", "", *lines, ""])


def _tag(state: State, stand_id: int) -> int | None:
    return next((stand.tag for stand in state.stands if stand.id == stand_id), None)


def _json_entry(action: Action[Any]) -> dict[str, object]:
    line = log_line(action)
    entry: dict[str, object] = {"turn": line.turn, "text": line.text, "undone": line.undone}
    if line.draw:
        entry |= {"deck": line.draw.deck, "card": line.draw.card.title}
    for shot in (
        shot for each in action.outcomes if isinstance(each, AttackRolled) for shot in each.shots if shot.band
    ):
        firer, target = _tag(action.state, shot.firer_id), _tag(action.state, shot.target_id)
        told = {"firer": firer, "target": target, "range": shot.band, "total": shot.total}
        key = ("corrected_" if Corrected() in action.outcomes else "") + (
            "strike_back" if shot.strikes_back else "attack"
        )
        entry[key] = told | {"modifiers": [each.name for each in shot.modifiers]}
    return entry


def as_json(journal: Journal[Any], begun: Sequence[Attempt] = ()) -> str:
    report: dict[str, object] = {"turn": journal.state.turn, "log": list(map(_json_entry, journal.actions))}
    if isinstance(journal.state, State):
        report |= {"title": journal.state.outline.title or None, "result": journal.state.result}
        keys = ("tag", "side", "name", "type", "kind", "status", "markers")
        report["stands"] = [{key: getattr(stand, key) for key in keys} for stand in journal.state.stands]
        report["cpts"] = {side: (now := cpts_this_turn(journal.state, side)) and now.left for side in SIDES}
        waits = ((each.turn, named_in_full([each], journal.state)) for each in questions(journal, begun))
        report["open"] = [{"turn": turn, "text": stop(text[0].upper() + text[1:])} for turn, text in waits]
    else:
        report |= {"title": None, "result": journal.state.result}
    return json.dumps(report, indent=1) + "\n"
