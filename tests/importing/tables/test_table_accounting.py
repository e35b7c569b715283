"""All that a source holds is either in a draft or shown as not used. Every value here is made up."""

import itertools
import random
import re
from pathlib import Path

import pytest

from sedan_assistant.importing.tables.files import check_file
from sedan_assistant.importing.tables.finder import read_text
from sedan_assistant.refusal import Refusal

SAMPLES = Path(__file__).with_name("samples") / "misread"
SHEET = "Type,Move,Armour,Gun|R-35,20,3,d4|H-39,25,3,d6|PzKpfw II,30,1,d4"
RIGHT = {
    "guns-added-as-afvs.csv": "Gun,Range,AT|25mm Hotchkiss,40,d6|47mm APX,60,d8|75mm mle 1897,80,d6",
    "headings-beat-table.md": "Type,Armour,Speed|Cruiser A13,14,48|Cruiser A10,30,26",
    "french-gun-names.csv": "Gun,Portée,Perforation|canon de 25 SA 34,800,40|canon de 47 SA 37,1000,80|"
    "canon de 75 mle 1897,1200,70",
    "decimal-comma-in-names.csv": 'Gun,Range,Penetration|"3,7 cm PaK 36",500,29|"4,7 cm PaK (t)",500,45|'
    '"10,5 cm leFH 18",500,50',
    "no-heading-over-names.txt": "Type,Move,Armour,AT|PzKpfw II,20,2,d4|PzKpfw III,20,3,d6|PzKpfw IV,15,3,d6",
    "gun-column-taken-as-names.md": "Type,Armour,Gun|Char D2,40,47 mm|AMC 35,25,47 mm|AMR 35,13,25 mm",
    "rows-without-a-plain-number.txt": "Type,Gun,Page,Notes|R-35,short,12,Slow|H-39,long,13,Slow|"
    "Guy Mk I,MG only,14a,Wheeled|Lanchester,MG only,15a,Wheeled|Beaverette,MG only,16a,Open top|"
    "Somua S-35,long,17,Radio",
    "name-heading.csv": "Type,Crew,Notes|Guy Mk I,3,Radio|Lanchester,4,Slow|Beaverette,3,Open top",
    "link-with-brackets.md": "Type,Armour,AT|R-35,4,d4|H-39,4,d6",
    "hidden-text.html": "Type,Move,Armour|R-35,20,3|H-39,25,3",
    "hidden-sheet.xlsx": SHEET,
    "merged-cells.xlsx": SHEET,
    "error-cells.xlsx": SHEET.replace("25,3", "25,").replace("30,1", "30,"),
}
TWO = "Type,Move,Armour|R-35,10,3|H-39,15,4"
PIPES = "| Type | Move | Armour |\n|--|--|--|\n| R-35 | 10 | 3 |\n| H-39 | 15 | 4 |\n"
WORDY = "Type,Crew,Notes|R-35,2,Slow|Guy Mk I,not known,Wheeled|Beaverette,two or three,Open top|H-39,2,Slow"
KINDS = [
    *((WORDY.replace("|", "\n").replace(",", gap), WORDY) for gap in ",\t;"),
    ("Nom;Équipage\nGuy;3\nLanchester;4", "Type,Équipage|Guy,3|Lanchester,4"),
    (PIPES.replace("R-35", '[R-35](w/(a)_R35_(tank) "The R-35")'), TWO),
    ("Name,AT\nHotchkiss 25mm,d6\nSchneider 75mm,d8", "Gun,AT|Hotchkiss 25mm,d6|Schneider 75mm,d8"),
    ("Type,AT\n2 pdr,d6\nBoys AT rifle,d4", "Gun,AT|2 pdr,d6|Boys AT rifle,d4"),
    ("Waffe;Weite\nPaK 35/36;500\nPanzerbüchse 39;100", "Gun,Weite|PaK 35/36,500|Panzerbüchse 39,100"),
    ("Name,Armour\nT-13 47mm,1\nA9 40mm,2", "Type,Armour|T-13 47mm,1|A9 40mm,2"),
    ("Type,AT\nMatilda,d6\n47mm APX,d8\nAssault gun,d6", "Type,AT|Matilda,d6|Assault gun,d6"),
    (",Armour,Gun\nFoo tank,40,47 mm\nBar,13,25 mm", "Type,Armour,Gun|Foo tank,40,47 mm|Bar,13,25 mm"),
    ("Class,Gun,Die\nLight,AT rifle,d4\nHeavy,88,d8", "Gun,Class,Die|AT rifle,Light,d4|88 mm gun,Heavy,d8"),
    ("Weapon,Name,Move\n2 pdr,Matilda,8\n2 pdr,A13,30", "Type,Weapon,Move|Matilda,2 pdr,8|A13,2 pdr,30"),
    ("Gun,AT\nPanzer III gun,d6\nTank 47,d8", "Gun,AT|Panzer III gun,d6|Tank 47,d8"),
    (f"<div>Our tanks</div>\n\n{PIPES}\n<p>The end</p>", TWO),
    ("A13,30,14\nR-35,10,40", "Type,Column 2,Column 3|A13,30,14|R-35,10,40"),
    *(
        (f"Move{gap}Armour{end}R-35{gap}10{gap}3{end}H-39{gap}15{gap}4", TWO)
        for gap, end in zip(",\t \n", "\n" * 4, strict=True)
    ),
    ("    Fuel    Armour\nR-35    10    3\nH-39    15    4", TWO.replace("Move", "Fuel")),
    (PIPES.replace("| Type ", ""), TWO),
    (PIPES.replace("| 3 |", "| ~~2~~ 3 |") + "| ~~H-35~~ | <s>9</s> | |", TWO),
    *((f"{PIPES}\n{start}Panzer II 20 2\n{start}Panzer III 20 3", TWO) for start in ("### ", "- ")),
]
WAYS = {
    "csv": lambda rows: "\n".join(",".join(row) for row in rows),
    "tabs": lambda rows: "\n".join("\t".join(row) for row in rows),
    "pipes": lambda rows: "\n".join(f"| {' | '.join(row)} |" for row in rows),
    "aligned": lambda rows: "\n".join("".join(cell.ljust(24) for cell in row) for row in rows),
    "spaced": lambda rows: "\n".join(" ".join(row) for row in rows),
    "page": lambda rows: "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows),
}


def read(tables, path):
    return "|".join(check_file(tables, path).text.splitlines())


@pytest.mark.parametrize("name", RIGHT)
def test_a_sample_is_read_right(tables, name):
    assert read(tables, SAMPLES / name) == RIGHT[name]


@pytest.mark.parametrize(("text", "right"), KINDS, ids=range(len(KINDS)))
def test_another_of_its_kind_is_read_right(tables, tmp_path, text, right):
    (path := tmp_path / "table").write_text(text, "utf-8")
    assert read(tables, path) == right


def untidy_rows(rng):
    """A table among other things. Each of its numbers is used once, so that it can be looked for."""
    numbers = map(str, itertools.count(101))

    def row(name, width=3):
        return [name, *itertools.islice(numbers, width)]

    names = rng.sample(
        ["R-35", "H-39", "FT-17", "Pz II", "Pz IV", "Somua", "Matilda II", "47mm APX"], rng.randint(3, 7)
    )
    rows = [[rng.choice(["Type", "", "Ours"]), "Move", rng.choice(["Armour", ""]), "Crew"], *map(row, names)]
    extras = [
        [row("Total")],
        [row("Note: see page", 1)],
        [row("Odd one", rng.choice([1, 5]))],
        [["German tanks"]],
        [[""], ["Roll", "Event"], row("Fog", 1), row("Rain", 1)],
        [[""], ["Type", "Cost"], row("R-35", 1), row("H-39", 1)],
        [["When the card is drawn the tank stops until turn " + next(numbers) + " is over."]],
    ]
    for extra in rng.sample(extras, rng.randint(0, 5)):
        place = rng.choice([0, len(rows), rng.randint(1, len(rows))])
        rows[place:place] = extra
    if rng.random() < 0.3:
        beside = [["", "Type", "Fuel"], ["", *row("Lorry", 1)], ["", *row(rng.choice(["Pz I", "Cart"]), 1)]]
        rows[:3] = [[*own, *[""] * (6 - len(own)), *more] for own, more in zip(rows, beside, strict=False)]
    return rows


def rows_remarked_on(drafts):
    remarks = [remark for draft in drafts for remark in draft.remarks if "left out" in remark]
    spans = (span.split("-") for remark in remarks for span in re.findall(r"[0-9-]+", remark.partition("out: ")[2]))
    listed = {number for span in spans for number in range(int(span[0]), int(span[-1]) + 1)}
    return listed | {int(re.match(r"Row ([0-9]+)", remark)[1]) for remark in remarks}


@pytest.mark.parametrize("way", WAYS)
def test_every_value_is_in_a_draft_or_in_a_row_that_is_said_to_be_left_out(tables, way):
    checked = 0
    for seed in range(80):
        rows = untidy_rows(random.Random(seed))
        try:
            drafts = read_text(tables, WAYS[way](rows))
        except Refusal:
            continue
        held = [draft.headings for draft in drafts]
        held += [[row.name, *row.cells] for draft in drafts for row in draft.rows]
        used, remarked = set(re.findall("[0-9]{3}", str(held))), rows_remarked_on(drafts)
        for number, row in enumerate(rows, 1):
            assert number in remarked or used.issuperset(re.findall("[0-9]{3}", str(row))), (seed, number)
        checked += 1
    assert checked > 60


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Type,Move\nR-35,10\nTotal,10", "Row 3: “Total,10” has values, but fits no table"),
        ("Type,Move,,AT\nR-35,10,3,d4", "Row 1: column 3 has no heading"),
        ("Move,AT\nR-35,10,d4", "Row 1: the names have no heading"),
        ("Type,Move,AT\nR-35,#N/A,d4", "Row 2: the cell under “Move” is an error"),
        ("Type,AT\nR-35,d4\n47mm APX,d8", "Row 3: by its name, 47mm APX goes in the AT gun table"),
        ("<table><tr><td>Fog<td>1</table><table><tr><td>Type<td>AT<tr><td>R-35<td>d4", "Row 1 of Table 1 of the page"),
    ],
)
def test_a_remark_names_the_row_and_the_true_doubt(tables, text, remark):
    assert any(each.startswith(remark) for each in read_text(tables, text)[0].remarks)


@pytest.mark.parametrize(
    ("text", "around"),
    [
        ('"In inches",,\n,,\nType,Short,Long\nR-35,3,9\n\nSee the rules.', ["In inches", "See the rules."]),
        ("Tanks (inches),Short\nR-35,3", ["Tanks (inches)"]),
        ("In cm\nType,Short\nR-35,3\nGun,Die\nAT rifle,d4\nGuns in inches", ["In cm"]),
        (
            "<html><h2>A</h2><table><caption>B</caption><tr><td>Type<td>Short<tr><td>R-35<td>3</table><p>C",
            ["A", "B", "C"],
        ),
        ("<html><h2>In inches</h2><pre>Type  Short\nR-35  3</pre>", ["In inches"]),
        ("Type,Short\n,in\nR-35,3", []),
    ],
)
def test_the_text_next_to_a_table_goes_with_it(tables, text, around):
    assert read_text(tables, text)[0].around == around


@pytest.mark.parametrize("comment", ["// Our club", "# Our club\n# 1940", "/* Our\nclub */"])
def test_a_comment_in_a_clubs_file_is_named_as_the_cause(tables, comment):
    with pytest.raises(Refusal, match=r"Line 1: .* allows no comment"):
        read_text(tables, comment + '\n{\n "format": "sedan-assistant tables",\n "version": 2\n}')
