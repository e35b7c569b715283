import pytest

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.attacks import Verdict
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.weapons import ranges_of, row_of, weapons_of
from sedan_assistant.rules.forces.units import stand_for
from sedan_assistant.rules.pieces import Unit, unit_of
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.tables.table_edits import add_column, set_cell

AFV_DICE = {
    "Renault UE": "",
    "FT-17": "d4 HMG",
    "R-35": "d4 HMG",
    "H-35": "d4 HMG",
    "H-39": "d4 d6 HMG",
    "FCM-36": "d4 HMG",
    "Somua S-35": "d8 HMG",
    "Char B1-bis": "d8 d6 HMG",
    "AMD Panhard": "d6 HMG",
    "SdKfz 222": "d4 HMG",
    "PzKpfw I": "HMG",
    "PzKpfw II": "d4 HMG",
    "PzKpfw III": "d6 HMG",
    "PzKpfw IV": "d6 HMG",
    "PzKpfw 38(t)": "d6 HMG",
}


def test_the_15_afvs_have_estimated_dice(tables):
    weapons = {row.name: weapons_of(*row_of(tables, row.name)) for row in tables.by_key["afv"].rows}
    assert {name: " ".join(w.die for w in own) for name, own in weapons.items()} == AFV_DICE
    assert {w.origin for own in weapons.values() for w in own if w.die != "HMG"} == {"estimated"}


@pytest.mark.parametrize(
    ("die", "origin", "guns"),
    [
        ("d4", "printed", ["AT rifle", "autocannon", "37 mm short"]),
        ("d6", "printed", ["37 mm long", "75 mm infantry gun", "75 mm field gun"]),
        ("d8", "printed", ["47-50 mm AT gun", "105 mm howitzer", "150 mm howitzer", "155 mm howitzer"]),
        ("d6", "estimated", ["25 mm"]),
        ("d8", "estimated", ["88 mm"]),
    ],
)
def test_the_at_gun_table(tables, die, origin, guns):
    assert {(w.die, w.origin) for gun in guns for w in weapons_of(*row_of(tables, gun))} == {(die, origin)}


@pytest.mark.parametrize("firer", ["R-35", "AT rifle"])
@pytest.mark.parametrize(("band", "total"), [(Band.SHORT, 2), (Band.MEDIUM, 1), (Band.LONG, 0)])
def test_range_modifies_the_total_and_nothing_clamps_it(table, firer, band, total):
    assert table.attack(firer, 1, band=band).total == total
    assert ("≈" in table.said) == (firer == "R-35")


@pytest.mark.parametrize(("face", "verdict"), [(4, Verdict.BEATS), (5, Verdict.TIES), (6, Verdict.FALLS_SHORT)])
def test_against_a_number_or_a_die(table, face, verdict):
    assert table.attack("Somua", 4, band=Band.SHORT, to_beat=str(face)).verdict == verdict
    assert table.attack("Somua", 4, face, band=Band.SHORT, to_beat="d10").verdict == verdict


def test_an_impossible_face_is_refused(table):
    with pytest.raises(Refusal, match="A d4 cannot show “5”"):
        table.attack("R-35", 5)


def test_the_hmg_die_is_the_referees(table):
    with pytest.raises(AssertionError, match="hmg_die"):
        table.attack("PzKpfw I")
    table.give(hmg_die="d10")
    assert table.attack("PzKpfw I", 10).total == 10


def test_a_carrier_has_nothing_to_fire(table):
    with pytest.raises(Refusal, match="no weapon"):
        table.do(Attack(Unit(Side.FRENCH, type="Renault UE"), ""))


def test_an_edit_applies_from_then_on(table):
    before = table.attack("R-35", 4)
    table.tables = set_cell(table.tables, "afv", "R-35", "Main gun die", "D10")
    after = table.attack("R-35", 9)
    assert (before.origin, before.roll.sides, after.origin, after.roll.sides) == ("estimated", (4,), "yours", (10,))


@pytest.mark.parametrize(
    ("typed", "band"),
    [("10", Band.SHORT), ("10,5", Band.MEDIUM), ("30 cm", Band.MEDIUM), ("30.1", Band.LONG), ("12 in", Band.LONG)],
)
def test_a_distance_gives_the_band(table, typed, band):
    table.tables = set_cell(add_column(table.tables, "afv", "Far"), "afv", "R-35", "Far", "30")
    table.give(short_range="10", long_range="far", max_range="60")
    ranges = ranges_of(table.tables, stand_for(table.tables, table.state, table.unit("R-35", Side.FRENCH)))
    assert ranges.band(typed) == band
    with pytest.raises(Refusal, match="beyond the maximum"):
        ranges.band("61")


@pytest.mark.parametrize(("distance", "total"), [("10", 4), ("10.1", 3), ("30", 3), ("30.1", 2), ("60", 2)])
def test_a_distance_settles_the_band_up_to_exactly_the_maximum(table, distance, total):
    table.give(short_range="10", long_range="30", max_range="60")
    assert table.attack("R-35", 3, band=Band.SHORT, distance=distance).total == total
    with pytest.raises(Refusal, match="beyond the maximum"):
        table.attack("R-35", distance="60.1")


@pytest.mark.parametrize("first", Side)
@pytest.mark.parametrize("side", Side)
def test_stands_of_one_name_on_both_sides_fire_as_themselves(table, first, side):
    for each in (first, first.enemy):
        table.add("105 mm howitzer", each)
    firer, target = (table.stand("105 mm howitzer #1", each) for each in (side, side.enemy))
    attack = table.attack(unit_of(firer), 8, 2, target=unit_of(target), to_beat="d6")
    assert (attack.side, attack.firer_id, attack.target_id) == (side, firer.id, target.id)
    assert [(who, roll.total) for who, roll in attack.rolls()] == [(side, 8), (side.enemy, 2)]


@pytest.mark.parametrize("side", Side)
def test_a_gun_in_no_roster_fires_for_the_side_that_it_is_given(table, side):
    table.add("105 mm howitzer", side.enemy)
    attack = table.attack(Unit(side, type="105 mm howitzer"), 3)
    assert (attack.side, attack.firer_id) == (side, 0)


def test_nought_is_a_number_to_beat(table):
    assert table.attack("R-35", 1, band=Band.LONG, to_beat="0").verdict == Verdict.TIES
