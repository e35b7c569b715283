import re
from pathlib import Path

from tests.first_battle import walk


def test_the_walk_through_can_be_followed_from_a_first_launch_to_a_report(referee, tmp_path):
    docs = Path(__file__).parent.parent.parent / "docs"
    steps = [*walk(referee, tmp_path / "report.html"), "report"]
    assert steps == re.findall(r"\(pictures/([\w-]+)\.png\)", (docs / "first-battle.md").read_text("utf-8"))
    assert all((docs / f"pictures/{name}.png").exists() for name in steps)
    assert "The French H-39 (59) immobilised PzKpfw II (10)" in (tmp_path / "report.html").read_text("utf-8")
