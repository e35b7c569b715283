"""Column roles on import, and the referee's rules in the club's file and between windows."""

import json
from functools import reduce
from operator import getitem

import pytest

from sedan_assistant.cli import main
from sedan_assistant.importing.tables.files import export, import_file
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.tables import combat_edits, table_edits
from sedan_assistant.rules.tables.combat_rules import Changes, Modifier
from sedan_assistant.rules.tables.roles import Role
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.documents import TABLES, read_tables
from sedan_assistant.views.table_changes import club_contents
from tests.taught import BY_MARGIN, BY_MULTIPLES, COVER, taught

MOVING = Modifier("Moving", Changes.ROLL, -1)


@pytest.fixture
def imported(tmp_path):
    def imported(tables, text):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        return import_file(tables, tmp_path / "in.csv")

    return imported


def test_armour_dice_are_a_defence_and_leave_the_guns_as_they_were(tables, imported):
    text = "Type,Armour\nSomua S-35,d10\nRenault UE,d4\nR-35,-\nH-35,none\nH-39,4/3\nFT-17,D8 / d6\n"
    table = imported(tables, text).tables.by_key["afv"]
    rows = [table.find(name) for name in ("Somua", "UE", "R-35", "H-35", "H-39", "FT-17")]
    assert table.role("Armour") == Role.DEFENCE
    assert [row.text("Armour") for row in rows] == ["d10", "d4", "", "", "4/3", "d8/d6"]
    assert [row.text("Main gun die") for row in rows] == ["d8", "", "d4", "d4", "d4", "d4"]


def test_a_dashed_weapon_is_unarmed_whatever_the_armour(tables, imported):
    row = imported(tables, "Type,Armour,AT\nR-35,d6,-\nH-39,d6,d6\n").tables.find("R-35")[1]
    assert (row.text("AT"), row.text("Main gun die")) == ("none", "")


def test_an_odd_defence_is_kept_with_a_remark_but_a_bad_die_is_refused(tables, imported):
    result = imported(tables, "Type,Armour\nR-35,4\nH-39,open\n")
    assert result.tables.find("H-39")[1].text("Armour") == "open" and "Row 3: “open”" in result.remarks[0]
    with pytest.raises(Refusal, match=r"Row 2.*not a defence"):
        imported(tables, "Type,Armour\nR-35,d7x\n")


def test_a_chosen_role_governs_a_later_import(tables, imported):
    after = imported(taught(tables), "Type,Hull\nH-39,d8\n").tables
    assert after.by_key["afv"].role("Hull") == Role.DEFENCE and after.find("H-39")[1].text("Main gun die") == "d4"


def test_the_command_says_the_roles_on_stderr_alone(tmp_path, capsys):
    text = "Type,Speed,Armour,AT die\nR-35,10,5,d4\n"
    (tmp_path / "in.csv").write_text(text)
    for action, printed in (("check", text), ("import", "")):
        assert main(["tables", action, str(tmp_path / "in.csv"), "--data-dir", str(tmp_path / "data")]) == 0
        out, err = capsys.readouterr()
        assert out == printed and "“Armour”: defence; “AT die”: weapon against vehicles" in err


def test_everything_travels_in_the_clubs_file(tables, tmp_path):
    export(DataFolder(tmp_path / "data"), taught(tables), tmp_path / "club.json")
    result = import_file(tables, tmp_path / "club.json")
    assert result.tables.user == taught(tables).user
    said = club_contents(result.club)
    assert all(part in said for part in ("1 card,", "2 labelled columns", "8 combat rules."))


def test_a_clubs_file_replaces_only_the_rules_that_it_names(tables, tmp_path):
    club = combat_edits.set_results(combat_edits.set_modifiers(tables, [MOVING]), False, BY_MARGIN)
    export(
        DataFolder(tmp_path / "data"), combat_edits.set_unit_value(club, "dice", "FOOT", "d8"), tmp_path / "club.json"
    )
    combat = import_file(taught(tables), tmp_path / "club.json").tables.user.combat
    assert (combat.vehicles, combat.others, combat.modifiers) == (BY_MARGIN, BY_MARGIN, (COVER, MOVING))
    assert (combat.dice, combat.markers, combat.foot_has_range_modifier) == ({"Foot": "d8"}, ("shaken",), True)


@pytest.mark.parametrize(
    ("path", "value", "place"),
    [
        ("sheets afv roles Hull", "shield", "roles > Hull: It must be one of"),
        ("sheets afv roles Gone", "defence", "roles > Gone: There is no column"),
        ("combat dice Foot", "4", "dice > Foot: “4” is not a roll"),
        ("combat dice foot", "d4", "dice: Two"),
        ("combat defences Gun", "4 / 3", "defences > Gun: It must be spelled"),
        ("combat modifiers 0 by", 21, "Cover > by"),
        ("combat modifiers 0 by", True, "Cover > by: It must be a whole number"),
        ("combat modifiers 0 name", "x" * 31, "> name: A modifier's name"),
        ("combat markers 0", "\ud800", "markers > .*broken Unicode"),
        ("combat vehicles bands 1 high", 1, "vehicles > bands: .*gap"),
        ("combat vehicles bands 1 above", True, "bands > item 2: Only"),
        ("combat vehicles bands 1 result fate", "destroyed", "item 2 > result: It gives one"),
        ("combat vehicles bands 2 result fate", "ran away", "item 3 > result: No shot"),
        ("combat others bands 1 result fate", "immobilised", "item 2 > result: Only a vehicle"),
        ("combat others bands 1 high", 3, "item 2: .*no top"),
        ("cards sequence 0 card player", 3, "Your card 5 > player"),
        ("cards sequence 0 card calls", "tea", "Your card 5 > card > calls"),
        ("cards event", [{"card": {"key": "lines", "title": "L", "player": 1}, "count": 1}], "player: Only"),
    ],
)
def test_a_fault_in_the_file_is_named_by_its_field(tables, path, value, place):
    data = json.loads(TABLES.to_bytes(taught(tables).user))
    *outer, last = (int(part) if part.isdigit() else part for part in path.split())
    reduce(getitem, outer, data)[last] = value
    with pytest.raises(Refusal, match=place):
        read_tables(json.dumps(data))


def test_two_windows_keep_each_others_rules_and_roles(tables, tmp_path):
    DataFolder(tmp_path).save_tables(taught(tables))
    one, two = DataFolder(tmp_path), DataFolder(tmp_path)
    first, second = one.tables, two.tables
    first = combat_edits.set_modifiers(combat_edits.set_results(first, True, BY_MULTIPLES), [COVER, MOVING])
    one.save_tables(combat_edits.set_unit_value(table_edits.reset_column(first, "afv", "Hull"), "dice", "Gun", "d4"))
    second = combat_edits.set_modifiers(table_edits.set_role(second, "afv", "Hull", Role.SHORT), [])
    two.save_tables(combat_edits.set_unit_value(second, "dice", "gun", "d8"))
    user = DataFolder(tmp_path).tables.user
    assert (user.combat.vehicles, user.combat.modifiers) == (BY_MULTIPLES, (MOVING,))
    assert user.combat.dice == {"Foot": "d6", "gun": "d8"}
    assert {key: sheet.roles for key, sheet in user.sheets.items()} == {"guns": {"Die": Role.AGAINST_VEHICLES}}
