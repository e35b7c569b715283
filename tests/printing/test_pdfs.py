import io
from collections import Counter

import pytest
from pypdf import PdfReader

from sedan_assistant.printing.kit import kit_pdf
from sedan_assistant.printing.pdf import report_pdf
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.battle_report import report
from sedan_assistant.rules import table_edits as edits
from sedan_assistant.rules.cards import Copies, DeckName, own_card
from sedan_assistant.rules.results import SetResult
from sedan_assistant.rules.tables import Sheet
from sedan_assistant.rules.turns import Note
from sedan_assistant.storage.shipped import dyle_book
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


def test_the_kit_has_the_referees_cards_and_tables_and_can_have_backs(tables):
    tables = edits.set_cards(tables, DeckName.EVENT, [Copies(own_card(text, text), 1) for text in HOSTILE])
    tables = edits.set_cell(tables, "afv", "R-35", "Main gun die", "d20")
    *cards, _, reference = pages(kit_pdf(tables, backs=True))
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
    text = letters(*pages(report_pdf(report("Stonne", table.journal, dyle_book()))))
    assert "R-35(51):pinned,onyourtable" in text and "destroyed,inplaceofpinned" in text
    assert "FrenchR-35(51)destroyed" in text


def with_cells(tables, rows, columns):
    headings = tuple(f"Heading{n}" for n in range(columns))
    return edits.with_sheet(
        tables, "afv", Sheet(headings, {f"Tank{n}": dict.fromkeys(headings, "125") for n in range(rows)})
    )


def test_a_wide_table_is_printed_in_parts_with_no_word_broken(tables):
    said = Counter(" ".join(page.extract_text() for page in pages(kit_pdf(with_cells(tables, 5, 60)))[5:]).split())
    assert all(said[f"Heading{n}"] for n in range(60)) and said["125"] == 300 and said["Tank4"] > 1


def test_a_kit_past_its_limits_is_refused(tables):
    with pytest.raises(Refusal, match="at most 15,000 cells"):
        kit_pdf(with_cells(tables, 300, 60))
    with pytest.raises(Refusal, match="at most 900 cards"):
        kit_pdf(edits.set_cards(tables, DeckName.EVENT, [Copies(own_card(f"Fog {n}", ""), 200) for n in range(5)]))
