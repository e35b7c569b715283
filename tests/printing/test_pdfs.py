import io
from collections import Counter

import pytest
from pypdf import PdfReader

from sedan_assistant.cli import main
from sedan_assistant.printing.kit import kit_pdf
from sedan_assistant.printing.pdf import report_pdf
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.pages import Bullets, Drawing, Grid, Heading, Paragraph
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.pieces.cards import Copies, DeckName, own_card
from sedan_assistant.rules.tables import table_edits as edits
from sedan_assistant.rules.tables.model import Sheet
from sedan_assistant.storage.shipped import dyle_book
from tests.evening import SCENARIO, begun, evening
from tests.table import HOSTILE
from tests.taught import DESTROYED, taught_battle

pytestmark = pytest.mark.usefixtures("qapp")


def pages(data):
    return PdfReader(io.BytesIO(data)).pages


def letters(*some_pages):
    """With no spaces, since a PDF keeps none at the end of a line."""
    return "".join("".join(page.extract_text() for page in some_pages).split())


def strokes_mm(page):
    """The length on paper of each level stroke, and the x of each upright one."""
    level, upright, last = [], [], [0, 0]

    def visit(operator, operands, matrix, _):
        if operator == b"re":
            level.append(round(abs(float(operands[2]) * matrix[0]) * 25.4 / 72, 1))
        elif operator in (b"m", b"l"):
            x, y = (float(operands[axis]) * matrix[axis * 3] * 25.4 / 72 for axis in (0, 1))
            if operator == b"l" and abs(y - last[1]) < 0.01:
                level.append(round(abs(x - last[0]), 1))
            elif operator == b"l" and abs(x - last[0]) < 0.01:
                upright.append((round(x, 2), round(abs(y - last[1]), 1)))
            last[:] = x, y

    page.extract_text(visitor_operand_before=visit)
    return level, upright


@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_the_kit_has_every_card_true_sizes_and_a_one_page_reference(tables, paper, size):
    *cards, sticks, reference = pages(kit_pdf(tables, paper))
    assert reference.mediabox[2:] == size and len(cards) == 4
    wanted = Counter({"air": 2, "artillery": 10, "none": 10, "lines": 2, "grenades": 2})
    wanted.update(["fighters", "refugees", "sabotage"])
    assert {key: letters(*cards).count("".join(tables.book.cards[key].title.split())) for key in wanted} == wanted
    cuts = sorted({x for x, length in strokes_mm(cards[0])[1] if length == 4})
    assert [round(x - cuts[0], 1) for x in cuts] == [0, 63.5, 127, 190.5]
    level, _ = strokes_mm(sticks)
    assert (level.count(150), level.count(100)) == (1, 2)
    assert all(word in letters(reference) for word in ("quickreference", "PzKpfw38(t)", "≈d8", "howitzer"))
    assert all(row in letters(reference) for row in ("Scared61-456", "CharB1-bis1-23-6", "PzKpfwI≈yes"))
    assert "Ifallpass,goroundagain." in letters(*cards)


def test_the_kit_has_the_referees_cards_and_tables_and_can_have_backs(tables):
    tables = edits.set_cards(tables, DeckName.EVENT, [Copies(own_card(text, text), 1) for text in HOSTILE])
    tables = edits.set_cell(tables, "afv", "R-35", "Main gun die", "d20")
    chart, back_of_chart, *cards, _, back_of_markers, reference = pages(kit_pdf(tables, backs=True))
    assert "d20" in letters(chart)
    assert not letters(back_of_chart, back_of_markers) and "onthelongedge" in letters(cards[0])
    assert len(cards) == 8 and letters(cards[1]).count("Support") == 9
    assert "<imgsrc=x><b>bold</b>" in letters(*cards) and "d20" in letters(reference)


def test_a_report_keeps_the_referees_words_as_text(table):
    for text in HOSTILE:
        table.do(Note(text))
    text = letters(*pages(report_pdf(report("Stonne", table.journal, dyle_book()))))
    assert all("".join(each.split()) in text for each in HOSTILE[:4]) and "GénéralÉcran" in text
    assert text.count("W") >= 10_000


def test_a_report_has_results_markers_and_corrections():
    table = taught_battle()
    table.attack(1, 5, target=51)
    table.do(SetResult(1, DESTROYED))
    story, appendix = pages(report_pdf(report("Stonne", table.journal, dyle_book(), whole_log=True)))
    text = letters(appendix)
    assert "R-35(51):pinned.Rolled5" in text and "destroyed,inplaceofpinned" in text
    assert "destroyedtheR-35(51)" in letters(story) and "pinned" not in letters(story)


def with_cells(tables, rows, columns):
    headings = tuple(f"Heading{n}" for n in range(columns))
    return edits.with_sheet(
        tables, "afv", Sheet(headings, {f"Tank{n}": dict.fromkeys(headings, "125") for n in range(rows)})
    )


def test_a_wide_table_is_printed_in_parts_with_no_word_broken(tables):
    said = Counter(
        " ".join(
            page.extract_text() for page in pages(kit_pdf(with_cells(tables, 5, 60), only="reference"))[1:]
        ).split()
    )
    assert all(said[f"Heading{n}"] for n in range(60)) and said["125"] == 300 and said["Tank4"] > 1


def test_a_kit_past_its_limits_is_refused(tables):
    with pytest.raises(Refusal, match="at most 15,000 cells"):
        kit_pdf(with_cells(tables, 300, 60))
    with pytest.raises(Refusal, match="at most 900 cards"):
        kit_pdf(edits.set_cards(tables, DeckName.EVENT, [Copies(own_card(f"Fog {n}", ""), 200) for n in range(5)]))


def test_crop_marks_keep_clear_of_the_edge_of_letter_paper(tables):
    lengths = {length for _, length in strokes_mm(pages(kit_pdf(tables, "letter"))[0])[1] if 3 < length < 6}
    # The cards end 6.35 mm from the edge, so the outer marks stop 5 mm from it.
    assert lengths <= {3.3, 3.4, 4} and len(lengths) > 1


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_an_evenings_battle_takes_three_pages_or_fewer_and_opens_with_its_result(tmp_path, paper):
    journal = evening(tmp_path / "data", tmp_path / "x.sedan")
    first, *others = pages(report_pdf(report("x", journal, dyle_book()), paper))
    assert len(others) <= 2 and "Turn8" in letters(first, *others)
    assert all(f"({stand.tag})" in letters(first, *others).split("Thearmies")[-1] for stand in journal.state.stands)
    assert "AnarrowGermanvictory" in letters(first) and "Thestory" in letters(first)


@pytest.mark.parametrize(
    "below",
    [Bullets(["x"]), Grid(["a"], [["x"]]), Drawing('<svg viewBox="0 0 4 1"/>', "", 400, 100)],
    ids=["list", "table", "picture"],
)
def test_no_heading_is_stranded_at_the_foot_of_a_page(below):
    for lines in range(42, 56):
        blocks = [Heading("Title", 1), *[Paragraph("line")] * lines, Heading("Part"), Heading("Turn", 3), below]
        assert "PartTurn" in letters(pages(report_pdf(blocks))[-1]), lines


def test_a_scenarios_kit_briefs_each_player_alone_and_has_the_battles_tags(tmp_path):
    battle = begun(tmp_path / "data", tmp_path / "x.sedan")
    battle.close()
    (source := tmp_path / "s.toml").write_text(SCENARIO, encoding="utf-8")
    folder, kit = str(tmp_path / "data"), tmp_path / "kit.pdf"
    assert main(["kit", "--data-dir", folder, "--scenario", str(source), "--backs", "-o", str(kit)]) == 0
    sheets = pages(kit.read_bytes())[:9]
    german, french, chart, labels, secret = map(letters, sheets[::2])
    assert not letters(*sheets[1::2]) and chart.startswith("Players’chart")
    for own, other, words in (
        (german, french, ("beforenoon", "PzKpfwIII", "PzKpfwIV", "northroad")),
        (french, german, ("untilrelieved", "Eure", "FCM-36", "southedge")),
    ):
        assert all(word in own and word not in other for word in words)
        assert "Dawnon14May" in own and "mistlifts" in own and "dambursts" not in own
    for stand in battle.state.stands:
        assert f"{stand.tag}{stand.name}".replace(" ", "") in (secret if stand.is_secret else labels)
    assert "PzKpfwIV" in secret and "PzKpfwIV" not in labels and "Secret" not in labels and "pinned" not in secret
    assert labels.count("pinned") == 12


def test_every_word_can_be_copied_as_it_was_written_and_is_in_the_shipped_type():
    words = "Left flank, ‘officers’ fifth rifles: 12-14 May – Général Œuvre ≈d8 †2 §3 × “ABC”"
    (page,) = pages(report_pdf([Heading(words, 1), Paragraph(words, words), Grid([words], [[words]])]))
    assert letters(page).count("".join(words.split())) == 5
    used = {
        each.get_object()["/BaseFont"].rpartition("+")[2].lstrip("/") for each in page["/Resources"]["/Font"].values()
    }
    assert {name.partition("-")[0] for name in used} == {"SourceSans3", "SourceSerif4"}
