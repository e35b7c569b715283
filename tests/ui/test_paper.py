"""The report and the kit, saved from the window."""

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
    referee.menu("Print kit…")
    referee.click("Save the PDF…")
    referee.pick_file(tmp_path / "kit.pdf")
    german, _, french, *rest = (" ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "kit.pdf").pages)
    assert "before noon" in german and "until relieved" in french and any("Secret and hidden" in each for each in rest)
