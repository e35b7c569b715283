import re
from pathlib import Path

from tests.first_battle import walk


def test_the_walk_through_can_be_followed_from_a_first_launch_to_a_report(referee, tmp_path):
    docs = Path(__file__).parent.parent.parent / "docs"
    steps = [*walk(referee, tmp_path / "report.html"), "report"]
    assert steps == re.findall(r"\(pictures/([\w-]+)\.png\)", (docs / "first-battle.md").read_text("utf-8"))
    assert all((docs / f"pictures/{name}.png").exists() for name in steps)
    assert "The French Somua S-35 (51) immobilised the PzKpfw II (4)" in (tmp_path / "report.html").read_text("utf-8")


def test_a_face_that_was_typed_and_given_up_is_no_part_of_the_next_roll(battle):
    battle.tap("Real dice")
    for shot in ("5.52\n", "5.52\n", "4.54\n"):
        battle.keys(shot)
        assert battle.middle.answer_field().text() == ""
        battle.keys("6")
        battle.tap("Cancel")


def test_a_number_in_the_blank_for_a_markers_name_is_refused(referee):
    referee.tap("German PzKpfw III", "French R-35", "Teach your hit chart")
    referee.keys("1\n3\n")
    assert "“3” is in the blank for a marker's name" in referee.screen
    assert "3" not in referee.folder.tables.user.combat.markers_named
