"""The players' chart, and each part of the kit printed alone."""

import pytest

from sedan_assistant.cli import main
from sedan_assistant.importing.scenarios.files import scenario_bytes, starter_scenarios
from sedan_assistant.printing.kit import PARTS, kit_pdf
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.forces.roster import RenameStand
from sedan_assistant.rules.pieces import Side
from tests.evening import begun
from tests.games import do
from tests.printing.test_pdfs import letters, pages, with_cells
from tests.sample_chart import CHART, SCENARIO, sample_tables

pytestmark = pytest.mark.usefixtures("qapp")
MARKS = {
    "briefings": "Germanbriefing",
    "chart": "Players’chart",
    "labels": "51R-35",
    "cards": "Spare:swapitin",
    "reference": "quickreference",
}


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_clubs_whole_chart_fits_one_page(paper):
    (page,) = pages(kit_pdf(sample_tables(), paper, only="chart"))
    rows = ("3to4Immobilised", "Fallback5cm", "Hardcoverdefencedie2sizeslarger", "Rally,ond65ormore", "On6+:Stukad12")
    assert [row for row in (*rows, "CharB1-bis", "88mmgun") if row not in letters(page)] == []


def test_a_chart_of_very_many_vehicles_runs_on_and_loses_none(tables):
    first, *others = pages(kit_pdf(with_cells(tables, 60, 3), only="chart"))
    assert others and all(f"Tank{number}125" in letters(first, *others) for number in range(60))


def test_the_reference_leaves_the_referees_rules_to_the_chart():
    assert "Fallback" not in letters(*pages(kit_pdf(sample_tables(), only="reference")))


@pytest.mark.parametrize("backs", [[], ["--backs"]], ids=["one side", "both sides"])
@pytest.mark.parametrize("part", PARTS)
def test_each_part_is_printed_alone_with_no_blank_page_at_either_end(tmp_path, part, backs):
    (source := tmp_path / "s.toml").write_text(SCENARIO + CHART, encoding="utf-8")
    kit = tmp_path / "kit.pdf"
    assert main(["kit", "--scenario", str(source), "--only", part, "-o", str(kit), *backs]) == 0
    printed = list(map(letters, pages(kit.read_bytes())))
    assert printed[0] and printed[-1]
    assert [each for each, mark in MARKS.items() if mark.lower() in "".join(printed).lower()] == [part]


def test_briefings_need_a_scenario(tables):
    with pytest.raises(Refusal, match="no briefings to print"):
        kit_pdf(tables, only="briefings")


def test_a_briefing_has_imported_moves_and_ranges_and_a_named_vehicles_type(tmp_path):
    battle = begun(tmp_path / "data", tmp_path / "x.sedan")
    do(battle, RenameStand(next(each.id for each in battle.state.roster(Side.FRENCH) if "Eure" in each.name), "Eure"))
    battle.close()
    french = letters(pages(kit_pdf(battle.tables, battle=battle.state, only="briefings"))[-1])
    eure = french.partition("Eure")[2].partition("H-39")[0]
    assert all(words in eure for words in ("CharB1-bis", "Move12", "Shortrange15", "Mediumrange35", "Maxrange50")), eure


def test_no_briefing_says_that_nobody_has_playtested_it(tables, tmp_path):
    suggestions = [each for each in starter_scenarios(tables) if "playtested" in each.note]
    assert suggestions and not any("playtested" in each.briefing for each in starter_scenarios(tables))
    (source := tmp_path / "s.toml").write_bytes(scenario_bytes(suggestions[0]))
    assert main(["kit", "--scenario", str(source), "--only", "briefings", "-o", str(tmp_path / "kit.pdf")]) == 0
    assert "playtested" not in letters(*pages((tmp_path / "kit.pdf").read_bytes()))
