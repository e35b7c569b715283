from importlib import import_module
from inspect import isfunction
from pkgutil import walk_packages

import pytest
from attrs import evolve, field, fields, has
from attrs.exceptions import FrozenInstanceError

import sedan_assistant
from sedan_assistant.records import frozen
from sedan_assistant.rules.cards import Card
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.dice import Dice, Roll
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


def test_a_record_that_was_read_before_does_not_let_one_of_another_shape_through():
    assert reader(Roll)({"sides": [6], "faces": [1]}) == Roll((6,), (1,))
    for face in (True, 1.0, "1"):
        with pytest.raises(TypeError):
            reader(Roll)({"sides": [6], "faces": [face]})


def test_a_record_that_lacks_a_field_with_no_default_is_not_read():
    with pytest.raises(TypeError):
        reader(Task)({"id": 3, "kind": "lines"})


def test_records_are_frozen_values():
    assert len({TASK, evolve(TASK), evolve(TASK, turn=3), NextTurn(), NextTurn(), RollCpts()}) == 4
    assert repr(Dice((6,), 1)) == "Dice(sides=(6,), plus=1)"
    with pytest.raises(FrozenInstanceError):
        TASK.turn = 3


def test_a_record_is_finished_by_whichever_use_comes_first():
    def made():
        @frozen
        class Base:
            tag: int

        @frozen
        class Marked(Base):
            markers: list[str] = field(factory=list)

        return Base, Marked

    assert made()[1](4).markers == []
    assert made()[1].__match_args__ == ("tag", "markers")
    assert [each.name for each in fields(made()[1])] == ["tag", "markers"]
    base, marked = made()
    assert base(4) == base(4) != marked(4) and marked(4) != marked(4, ["pinned"])


def test_every_record_can_be_finished():
    """A wrong one would otherwise fail in play, and not on import."""
    names = [each.name for each in walk_packages(sedan_assistant.__path__, "sedan_assistant.")]
    modules = [import_module(name) for name in names if not name.endswith("__main__")]
    records = {each for module in modules for each in vars(module).values() if isinstance(each, type) and has(each)}
    assert Task in records and all(isfunction(each.__init__) for each in records)
