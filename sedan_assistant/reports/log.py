"""The log of either game, as lines, text and JSON."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from sedan_assistant.journal import Action, Journal
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle.outcomes import CardDrawn
from sedan_assistant.rules.battle.rolls import AttackRolled
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import DeckName
from sedan_assistant.views import action_names, sentences


class LogLine(NamedTuple):
    turn: int
    when: str
    text: str
    undone: bool
    draw: CardDrawn | None = None


def log_line(action: Action[Any]) -> LogLine:
    state = action.state
    if isinstance(state, State):
        text = sentences.line_of(action)
        draw = next((d for d in action.outcomes if isinstance(d, CardDrawn) and d.deck != DeckName.SEQUENCE), None)
        return LogLine(state.turn, f"Turn {state.turn}", text, action.undone, draw)
    from sedan_assistant.reports.dyle_sentences import sentence

    when = f"Turn {state.turn}" if state.phase >= 0 else "Set-up"
    return LogLine(state.turn, when, " ".join(map(sentence, action.outcomes)), action.undone)


def later_changes(actions: Iterable[Action[Any]]) -> dict[Action[Any], str]:
    """The lines that a later one has put right, each with a word or two for how. `actions` are oldest first."""
    changes: dict[Action[Any], str] = {}
    lines: dict[Hashable, list[Action[Any]]] = defaultdict(list)
    for action in actions:
        if action.undone or not isinstance(action.state, State):
            continue
        for subject, how in _puts_right(action):
            changes |= dict.fromkeys(lines.pop(subject, ()), how)
        for subject, alone in _tells_of(action):
            lines[subject] = [action] if alone else [*lines[subject], action]
    return changes


def _tells_of(action: Action[State]) -> Iterator[tuple[Hashable, bool]]:
    """Each thing in a line that can be put right, and whether the earlier lines about it are done with."""
    for outcome in action.outcomes:
        if isinstance(outcome, r.Rolled):
            yield type(outcome).__name__, True
        match outcome:
            case r.AttackRolled():
                yield ("shot", outcome.id_in(action.state)), False
            case r.ResultSet(shot, stand=stand, effect=result):
                yield from ((("shot", shot), False), (("result", shot), True))
                if stand and result.fate:
                    yield ("status", stand.id), True
            case r.Rallied():
                yield ("rally", action.state.roll_id(r.Rallied)), False
            case o.CardDrawn():
                yield ("draw", outcome.id), False
            case r.AircraftRolled(task):
                yield ("draw", task.id), False
            case r.TurnsRolled(task, effect=effect):
                yield from ((("draw", task.id), False), (("effect", effect.id), True))
            case r.Sabotaged(task, victim=victim):
                yield ("draw", task.id), False
                if victim:
                    yield ("status", victim.id), True
            case r.ScareRolled(new_tests=tests):
                yield "scare", not outcome.earlier
                yield from ((("status", test.stand), True) for test in tests if test.result == r.Test.RUNS)
            case o.StandsSet(stands, o.StandChange.STATUS):
                yield from ((("status", stand.id), True) for stand in stands)
            case o.EffectSet(effect):
                yield ("effect", effect.id), True
            case o.TurnSet():
                yield "turn", True


def _puts_right(action: Action[State]) -> Iterator[tuple[Hashable, str]]:
    how = next((each.how for each in action.outcomes if isinstance(each, o.Corrected)), None)
    # What a card that is taken back had done is reversed with it, and is no correction of any other line.
    by_hand = how == o.Correction.PLAIN and not any(isinstance(each, o.CardTakenBack) for each in action.outcomes)
    for outcome in action.outcomes:
        match outcome:
            case r.ShotWithdrawn(shot):
                yield (
                    ("shot", shot),
                    "Struck out" if not outcome.rolled_again else "Corrected" if by_hand else "Re-rolled",
                )
            case r.RallySet(rally) if by_hand:
                yield ("rally", rally), "Struck out" if outcome.withdrawn else "Corrected"
            case r.ResultSet(shot) if outcome.instead_of is not None:
                yield ("result", shot), "Corrected"
            case o.CardTakenBack(draw):
                yield ("draw", draw), "Taken back"
            case r.Rolled() if how == o.Correction.REROLL and not isinstance(outcome, r.AttackRolled):
                yield type(outcome).__name__, "Re-rolled"
            case o.StandsSet(stands, o.StandChange.STATUS) if by_hand:
                yield from ((("status", stand.id), "Corrected") for stand in stands)
            case o.EffectSet(effect) | o.EffectEnded(effect) if by_hand:
                yield ("effect", effect.id), "Corrected"
            case r.ScareSet() if by_hand:
                yield "scare", "Corrected"
            case o.TurnSet() if by_hand:
                yield "turn", "Corrected"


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
    return stand.tag if (stand := state.find_stand(stand_id)) else None


def _json_entry(action: Action[Any]) -> dict[str, object]:
    line = log_line(action)
    entry: dict[str, object] = {"turn": line.turn, "text": line.text, "undone": line.undone}
    if line.draw:
        entry |= {"deck": line.draw.deck, "card": line.draw.card.title}
    for shot in (each for each in action.outcomes if isinstance(each, AttackRolled) and each.band):
        firer, target = _tag(action.state, shot.firer_id), _tag(action.state, shot.target_id)
        told = {"firer": firer, "target": target, "range": shot.band, "total": shot.total}
        key = ("corrected_" if o.Corrected() in action.outcomes else "") + (
            "strike_back" if shot.strikes_back else "attack"
        )
        entry[key] = told | {"modifiers": [each.name for each in shot.modifiers]}
    return entry


def as_json(journal: Journal[Any]) -> str:
    report: dict[str, object] = {"turn": journal.state.turn, "log": list(map(_json_entry, journal.actions))}
    if isinstance(journal.state, State):
        report |= {"title": journal.state.outline.title or None, "result": journal.state.result}
        keys = ("tag", "side", "name", "type", "kind", "status", "markers")
        report["stands"] = [{key: getattr(stand, key) for key in keys} for stand in journal.state.stands]
    else:
        report |= {"title": None, "result": journal.state.result}
    return json.dumps(report, indent=1) + "\n"
