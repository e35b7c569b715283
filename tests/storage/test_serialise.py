import pytest
from attrs import evolve
from attrs.exceptions import FrozenInstanceError

from sedan_assistant.rules.cards import Card
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.dice import Dice
from sedan_assistant.rules.state import Task, TaskKind
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.storage.serialise import reader, serialise

TASK = Task(3, TaskKind.LINES, 2, card=Card("own:fog", "Fog"))
PLAIN = {"id": 3, "kind": "lines", "turn": 2, "card": {"key": "own:fog", "title": "Fog"}}


def test_a_record_is_stored_without_its_defaults_and_read_back():
    assert serialise(TASK) == PLAIN
    assert reader(Task)(PLAIN) == TASK


@pytest.mark.parametrize("wrong", [{"id": "3"}, {"id": True}, {"id": None}, {"turn": 2.0}, {"card": []}, {"more": 1}])
def test_data_of_another_shape_is_not_read(wrong):
    with pytest.raises((TypeError, KeyError)):
        reader(Task)(PLAIN | wrong)


def test_records_are_frozen_values():
    assert len({TASK, evolve(TASK), evolve(TASK, turn=3), NextTurn(), NextTurn(), RollCpts()}) == 4
    assert repr(Dice((6,), 1)) == "Dice(sides=(6,), plus=1)"
    with pytest.raises(FrozenInstanceError):
        TASK.turn = 3
