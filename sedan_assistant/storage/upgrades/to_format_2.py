"""From format 1 to format 2. Format 3 only added records, so it needs no step."""

import re
from typing import Any

from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import Side, free_tags

# A name and its fields, as the codec stores an outcome or a command.
Record = list[Any]
# Stands in for a roll's number, which format 1 did not store.
LAST_ROLL = -1


def _stand_id(state: State, side: str, name: str) -> int:
    return next((stand.id for stand in state.stands if (stand.side, stand.name) == (side, name)), 0)


def _target_id(state: State, side: str, name: str) -> int:
    return next((s.id for s in state.stands if s.in_roster and s.side != side and s.name == name), 0)


def outcomes_to_2(outcomes: list[Record], state: State) -> list[Record]:
    """Upgrades outcomes. Format 1 had no tags, named stands and sides in free text, and did not link redraws."""
    tags = {stand.id: stand.tag for stand in state.stands}
    for name, fields in outcomes:
        for stand in filter(None, [*fields.get("stands", ()), fields.get("victim")]):
            if stand["id"] not in tags:
                tags[stand["id"]] = next(free_tags({*state.tags, *tags.values()}, Side(stand["side"])))
            stand["tag"] = tags[stand["id"]]
        if task := fields.get("task"):
            target = task.pop("target", "")
            if task["kind"] == "aircraft":
                task["side"] = target
            elif task["kind"] == "scare":
                task["stand"] = _target_id(state, Side.GERMAN, target)
        if name == "card_swapped":
            fields["where"] = fields["where"] or None
        elif name == "attack_rolled":
            side = fields["side"]
            fields["side"] = side or None
            fields["firer_id"] = _stand_id(state, side, fields["firer"])
            fields["target_id"] = _target_id(state, side, fields.get("target", ""))
            if target := state.find_stand(fields["target_id"]):
                fields["target_kind"] = target.kind.value
    upgraded = [outcome for outcome in outcomes if outcome[0] != "roll_withdrawn"]
    if ["corrected", {"how": "redraw"}] in outcomes:
        deck = next(fields["deck"] for name, fields in outcomes if name == "card_drawn")
        upgraded.insert(1, ["card_taken_back", {"id": state.shown[deck].id}])
    return upgraded


def waiting_to_2(command: Record, answers: list[list[str]], state: State) -> tuple[Record, list[list[str]]]:
    """Upgrades a waiting command. Format 1 named its subject in words, and keyed answers by their wording."""
    name, fields = command
    if name == "attack":
        firer, target = fields["firer"], " ".join(fields.pop("target", "").split())
        # A gun in no roster had no side, and its target is the only clue.
        aimed_at = state.find_stand(_target_id(state, firer["side"], target))
        side = Side(firer["side"] or (aimed_at.side.enemy if aimed_at else Side.GERMAN))
        fields["firer"] = {"side": side.value, "stand": _stand_id(state, side, firer["name"]), "type": firer["type"]}
        if target:
            fields["target"] = {"side": side.enemy.value, "stand": _target_id(state, side, target), "type": target}
    elif name == "redraw":
        shown = state.shown.get(fields["deck"])
        fields["draw"] = shown.id if shown else 0
    elif name == "reroll":
        fields["roll"] = LAST_ROLL
    return command, [[_question_to_2(name, question, state), value] for question, value in answers]


def _question_to_2(command: str, question: str, state: State) -> str:
    if not (found := re.fullmatch(r"(.*)(\|d[0-9]+\|[0-9]+)", question)):
        return question
    purpose, die = found.groups()
    if command == "panzer_scare":
        return die
    if sabotage := re.fullmatch(r"Round [0-9]+: (.*), which fails on [0-9-]+", purpose):
        return f"{_stand_id(state, Side.FRENCH, sabotage[1])}{die}"
    return {"German Cpts": "german", "French Cpts": "french", "The die to beat": "defence"}.get(purpose, "") + die
