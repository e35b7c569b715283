"""Where dice and cards come from, and how typed faces are read."""

import pytest
from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.chance import Chance, NeedCard, NeedFace, Unanswered, app_number
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.dice import Roll, parse_dice
from sedan_assistant.rules.running import carried_over
from sedan_assistant.rules.turns import RollDice
from sedan_assistant.rules.typed_faces import read_faces
from tests.table import Table


def asked(dice, *given, **how):
    try:
        Chance(1, {}, given=given, real_dice=True).roll("s", parse_dice(dice), "Why", **how)
    except Unanswered as stop:
        return stop.need
    return None


def test_each_roll_takes_the_next_numbers_of_its_own_stream():
    chance = Chance(7, {"old": 5})
    for stream, count in (("old", 5), ("new", 0), ("old", 6)):
        faces = tuple(1 + app_number(7, stream, count, n, 1000) for n in range(2))
        assert chance.roll(stream, parse_dice("2d1000"), "").faces == faces
    assert [chance.pick("old", 10**6), chance.pick("old", 10**6)] == [app_number(7, "old", n, 0, 10**6) for n in (7, 8)]
    assert chance.advanced == {"old": 9, "new": 1}
    assert Table(7, "app").do(RollDice("d1000"))[0].roll.total == 1 + app_number(7, "dice:d1000", 0, 0, 1000)


def test_the_app_finishes_a_roll_that_the_table_began_and_spends_nothing_on_a_whole_one():
    chance = Chance(7, {}, given=["4", "9"])
    assert chance.roll("s", parse_dice("d6"), "") == Roll((6,), (4,), real=1) and not chance.advanced
    assert chance.roll("s", parse_dice("2d1000"), "").faces == (9, 1 + app_number(7, "s", 0, 1, 1000))


def test_a_card_says_whether_it_came_from_the_table():
    chance = Chance(7, {}, given=["air"])
    assert [chance.draw(DeckName.GERMAN, ["none"], ()) for _ in range(2)] == [("air", True), ("none", False)]
    with pytest.raises(Unanswered) as stop:
        Chance(7, {}, real_cards=True).draw(DeckName.GERMAN, ["none"], ())
    assert stop.value.need == NeedCard(DeckName.GERMAN, ())


def test_a_total_is_taken_only_for_the_whole_of_several_plain_dice():
    assert asked("2d6") == NeedFace("Why", 6, 0, 2) and asked("2d6", by_total=True).totals == range(2, 13)
    assert asked("2d6", "3", by_total=True, subject=4) == NeedFace("Why", 6, 1, 2, "4")
    assert not asked("d6", by_total=True).totals and not asked("d66", by_total=True).totals


def read(dice, text, **how):
    return read_faces(text, asked(dice, **how), lambda given: asked(dice, *given, **how))


@pytest.mark.parametrize(
    ("dice", "text", "faces"),
    [
        ("3d6", "253", "2 5 3"),
        ("3d6", "25, 3", "2 5 3"),
        ("2d10", "05", "0 5"),
        ("2d10", "105", "10 5"),
        ("2d100", "05 7", "05 7"),
        ("2d100", "005", "00 5"),
        ("2d20", "12", "12"),
        ("3d20", "99 12", "9 9 12"),
        ("2d6", "79", "79"),
        ("2d6", "123", "123"),
        ("2d6", "1".ljust(400), "1"),
    ],
)
def test_faces_are_read_apart_or_in_one_run(dice, text, faces):
    assert read(dice, text) == tuple(faces.split())


def test_one_number_is_a_total_where_it_can_be():
    assert [read("2d6", text, by_total=True) for text in ("11", "25", "3 4")] == [("=11",), ("2", "5"), ("3", "4")]


@pytest.mark.parametrize("text", ["111", " , ", "1".ljust(401)])
def test_faces_that_read_two_ways_or_not_at_all_are_refused(text):
    with pytest.raises(Refusal):
        read("2d20", text)


def test_the_next_battle_keeps_every_option_but_who_is_first():
    table = Table(fighters="two")
    options = dict(table.state.options)
    kept = carried_over(table.tables.book, evolve(table.state, options={**options, "retired": "yes"}))
    del options["first_player"]
    assert kept == options
