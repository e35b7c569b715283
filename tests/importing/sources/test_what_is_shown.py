"""What is read is what the person saw. Every value here is made up."""

import io
import random
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from odf import opendocument, style, text
from odf import table as ods

from sedan_assistant.importing.armies.files import list_text
from sedan_assistant.importing.sources.text_files import decode
from sedan_assistant.importing.tables.files import check_file
from sedan_assistant.importing.tables.finder import read_pasted
from sedan_assistant.refusal import Refusal

SAMPLES = Path(__file__).with_name("samples")
NAMES = ["R-35", "H-39", "Somua S-35", "PzKpfw II", "PzKpfw IV", "Matilda II"]
DECOY = [["Type", "Move"], *([name, "99"] for name in NAMES)]
STYLES = """<style><!-- /* .shown{display:none} */ .sortkey, .x {display: none} .ritz .s1{TEXT-DECORATION:line-through}
.shown{display:none} span.shown{display:inline} @media print{td{display:none}} td:hover{visibility:hidden} --></style>"""
UNSEEN = [
    *(f"<{tag}>9</{tag}>" for tag in ("s", "del", "strike", "template", "script")),
    *(f"<span {how}><b>9</b></span>" for how in ("hidden", "class=sortkey", "class='a s1'", "style='DISPLAY: none'")),
    *(f"<i style='color:red;{how}'>9</i>" for how in ("visibility:hidden", "text-decoration-line: line-through")),
    "<!-- 9 -->",
]


def seen_table(rng):
    """Its rows, and the first and last cell of a block of equal values that may be merged."""
    rows = [["Type", "Move", "Front", "Side", "Crew"]]
    rows += [[name, *(str(rng.randint(1, 8)) for _ in range(4))] for name in rng.sample(NAMES, rng.randint(3, 6))]
    top, left = rng.randint(1, len(rows) - 2), rng.randint(1, 3)
    bottom, right = rng.randint(top, len(rows) - 1), rng.randint(left, 4)
    covered = {(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)} - {(top, left)}
    for r, c in covered:
        rows[r][c] = rows[top][left]
    return rows, (top, left, bottom, right), covered


def as_page(rng, rows, block, covered):
    def cell(r, c):
        spans = f" rowspan={block[2] - r + 1} colspan={block[3] - c + 1}" if (r, c) == block[:2] else ""
        shown = rng.choice(["{}", "<p>{}</p>", "<span class=shown>{}</span>"]).format(rows[r][c])
        parts = rng.sample([shown, rng.choice(UNSEEN)], 2)
        return rng.choice(["", "<td hidden>9"]) + f"<td{spans}>{''.join(parts)}" + rng.choice(["", "</td>"])

    lines = ("<tr>" + "".join(cell(r, c) for c in range(5) if (r, c) not in covered) for r in range(len(rows)))
    decoy = "".join("<tr><td>" + "<td>".join(row) for row in DECOY)
    body = "".join(line + rng.choice(["", "<tr style='display:none'><td>FT-17<td>9"]) for line in lines)
    return f"<html>{STYLES}<div class=ritz><div class=x><table>{decoy}</table></div><table>{body}</table>".encode()


def as_xlsx(rng, rows, block, covered):
    book, data = openpyxl.Workbook(), io.BytesIO()
    hidden, sheet = book.active, book.create_sheet("AFVs")
    for row in DECOY:
        hidden.append(row)
    hidden.sheet_state = rng.choice(["hidden", "veryHidden"])
    for row in [*rows, ["FT-17", "9"]]:
        sheet.append([*row, "9"])
    sheet.merge_cells(None, *(place + 1 for place in block))
    sheet.row_dimensions[len(rows) + 1].hidden = sheet.column_dimensions["F"].hidden = True
    book.save(data)
    return data.getvalue()


def as_ods(rng, rows, block, covered):
    book, data = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    book.automaticstyles.addElement(unseen := style.Style(name="unseen", family="table"))
    unseen.addElement(style.TableProperties(display="false"))
    spans = {"numberrowsspanned": block[2] - block[0] + 1, "numbercolumnsspanned": block[3] - block[1] + 1}
    sheets = [(ods.Table(name="Old", stylename="unseen"), DECOY), (ods.Table(name="AFVs"), [*rows, ["FT-17", "9"]])]
    for sheet, held in rng.sample(sheets, 2):
        book.spreadsheet.addElement(sheet)
        sheet.addElement(ods.TableColumn(numbercolumnsrepeated=5))
        sheet.addElement(ods.TableColumn(visibility="collapse"))
        for r, cells in enumerate(held):
            sheet.addElement(row := ods.TableRow(visibility="filter" if r == len(rows) else "visible"))
            for c, value in enumerate([*cells, "9"]):
                if (r, c) in covered:
                    row.addElement(ods.CoveredTableCell())
                    continue
                row.addElement(cell := ods.TableCell(valuetype="string", **spans if (r, c) == block[:2] else {}))
                cell.addElement(text.P(text=value))
    book.write(data)
    return data.getvalue()


@pytest.fixture
def saved(tmp_path):
    def saved(data):
        (path := tmp_path / "source").write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return saved


@pytest.mark.parametrize("write", [as_page, as_xlsx, as_ods])
def test_a_table_or_list_is_what_was_on_show(tables, saved, write):
    for seed in range(40):
        rows, *merged = seen_table(rng := random.Random(seed))
        path = saved(write(rng, rows, *merged))
        assert check_file(tables, path).text.splitlines() == [",".join(row) for row in rows], seed
        assert list_text(path).splitlines() == ["\t".join(row) for row in rows], seed


@pytest.mark.parametrize("ending", ["xlsx", "ods", "xls"])
def test_merged_headings_and_error_cells_as_a_spreadsheet_program_saves_them(tables, ending):
    found = check_file(tables, SAMPLES / f"merged-and-errors.{ending}")
    assert found.text.startswith("Type,Move,Armour Front,Armour Side,AT\n")
    assert "H-39,25,3,,d6\nPzKpfw II,30,1,1,\n" in found.text
    assert [remark[:5] for remark in found.remarks if "is an error" in remark] == ["Row 6", "Row 7"]


def test_cells_that_are_merged_only_to_be_wider_give_one_column(tables, saved):
    page = "<table><tr><td colspan=2>Type<td colspan=3>Move<tr><td colspan=2>R-35<td colspan=3>10</table>"
    assert check_file(tables, saved(page)).text == "Type,Move\nR-35,10\n"


@pytest.mark.parametrize(
    ("source", "right"),
    [
        ((SAMPLES / "list-then-table.html").read_bytes(), "3 x R-35|2 x H-39|2\tSomua S-35"),
        ((SAMPLES / "paragraphs-in-cells.html").read_bytes(), "2\tSomua S-35|3\tR-35"),
        ("<table><tr><td>2<td>Somua<br>S-35<tr><td>3<td>R-35</table>1 x FT", "2\tSomua S-35|3\tR-35|1 x FT"),
        ("<table><tr><td>3 x R-35<br>2 x H-39<td><ul><li>1 x FT</ul></table>", "3 x R-35|2 x H-39|1 x FT"),
        ("<table><tr><td>Tanks<td><table><tr><td>2<td>R-35</table>1 x FT</table>", "Tanks|2\tR-35|1 x FT"),
        ("<table><tr><td colspan=2>3 x R-35<td>45<tr><td>2<td>FT<td>9</table>", "3 x R-35\t\t45|2\tFT\t9"),
        ("<html><pre>2   R-35\n3\tH-39</pre>", "2   R-35|3\tH-39"),
        ("<p><s>2</s>3 x R-35</p><p hidden>1 x FT</p>", "3 x R-35"),
        ("~~2~~3 x R-35\n~~1 x FT~~\n~~~ Reserve ~~~", "3 x R-35||~~~ Reserve ~~~"),
        ('<meta charset="windows-1250"><p>2 x Škoda ř'.encode("cp1250"), "2 x Škoda ř"),
    ],
    ids=range(10),
)
def test_a_list_has_the_lines_that_were_on_show(saved, source, right):
    assert "|".join(list_text(saved(source)).splitlines()) == right


def test_a_hidden_sheet_adds_nothing_to_a_list():
    assert list_text(SAMPLES / "hidden-sheet.xlsx") == "Count\tName\n3\tR-35\n2\tH-39"


def test_what_is_struck_out_is_not_pasted(tables):
    (draft,) = read_pasted(tables, "<p>Type Move</p><p>R-35 <s>2</s>3</p>", "Type Move\nR-35 23")
    assert draft.rows[0].cells == ["3"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "said", ["• 3 x R-35\n", "3 × R-35\n", "7½\n", "2 dragons à pied\n", "1 x R-35 ‘Adler’…\n", ""]
)
def test_short_text_keeps_its_signs(said, encoding):
    assert decode(said.encode(encoding)) == said


@pytest.mark.parametrize("end", [b"\x1a", b"\0" * 9, b"\x1a" * 9])
def test_the_padding_of_an_old_file_is_no_binary_data(end):
    assert decode(b"3 x R-35\r\n" + end) == "3 x R-35\r\n"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (lambda: "<html>" + "<div>" * 900_000, "at most 100,000 tags"),
        (lambda: "<meta charset=utf-8>" + "<div>" * 9000 + "</div>" * 9000, "unclosed tags"),
        ((SAMPLES / "far.xls").read_bytes, "Clear any cells far from the table"),
    ],
    ids=range(3),
)
def test_what_would_take_too_long_or_too_much_memory_is_refused(tables, saved, source, cause):
    for read in (list_text, lambda path: check_file(tables, path)):
        with pytest.raises(Refusal, match=cause):
            read(saved(source()))


def test_the_decoder_is_loaded_only_when_a_file_is_read(pytestconfig):
    script = "import sys, sedan_assistant.commands, sedan_assistant.ui.app; print('chardet' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.stdout.split() == ["False"], done.stderr
