"""The report and the kit, saved from the window."""

import pytest
from pypdf import PdfReader

from tests.evening import begun


def test_the_report_has_the_whole_log_only_when_asked(battle, tmp_path):
    def saved(name):
        battle.menu("Report as a web page…")
        battle.pick_file(tmp_path / name)
        return (tmp_path / name).read_text(encoding="utf-8")

    assert "The battle begins." not in saved("short.html")
    battle.menu("Add the whole log to reports")
    assert "The battle begins." in saved("long.html")


def test_the_kit_of_a_scenario_battle_opens_with_its_briefings(launch, tmp_path):
    begun(tmp_path / "data", tmp_path / "x.sedan").close()
    referee = launch(tmp_path / "x.sedan")
    referee.menu("Print kit")
    referee.click("Save the PDF…")
    referee.pick_file(tmp_path / "kit.pdf")
    german, _, french, *rest = (" ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "kit.pdf").pages)
    assert "before noon" in german and "until relieved" in french and any("Secret and hidden" in each for each in rest)


@pytest.mark.parametrize(
    ("part", "has", "lacks"),
    [
        ("Briefings", "before noon", "Sabotage"),
        ("Players' chart", "R-35", "before noon"),
        ("Tag labels", "51", "before noon"),
        ("Cards", "Sabotage", "before noon"),
    ],
)
def test_one_part_of_the_kit_is_printed_alone(launch, tmp_path, part, has, lacks):
    begun(tmp_path / "data", tmp_path / "x.sedan").close()
    referee = launch(tmp_path / "x.sedan")
    referee.menu("Print kit")
    referee.click(part)
    assert ("Card backs" in referee.screen) == (part == "Cards")
    referee.click("Save the PDF…")
    referee.pick_file(tmp_path / "part.pdf")
    text = " ".join(word for page in PdfReader(tmp_path / "part.pdf").pages for word in page.extract_text().split())
    assert has in text and lacks not in text and (part == "Cards" or "Sabotage" not in text)


def test_briefings_with_no_scenario_are_refused(battle, tmp_path):
    battle.menu("Print kit")
    battle.click("Briefings", "Save the PDF…")
    battle.pick_file(tmp_path / "part.pdf")
    assert "no briefings to print" in battle.screen and not (tmp_path / "part.pdf").exists()


def test_your_rules_lead_to_printing_the_chart(battle):
    battle.menu("Your rules")
    battle.click("Print the players' chart…")
    assert battle.front.part.value == "chart"
