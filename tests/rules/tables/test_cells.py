"""What a cell means, however it was typed, and the cells that the referee's tables keep."""

from decimal import Decimal

import pytest

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.pieces.cards import Copies, DeckName, own_card
from sedan_assistant.rules.tables import cells
from sedan_assistant.rules.tables import table_edits as edits
from sedan_assistant.rules.tables.combat_edits import set_markers
from sedan_assistant.rules.tables.model import Cell, Sheet, TableRow, UserTables
from sedan_assistant.rules.tables.roles import Role


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("1 234,5", "1234.5"),
        ("1'234", "1234"),
        ("1,234.5", "1234.5"),
        ("1.234,5", "1234.5"),
        ("1,234,567", "1234567"),
        ("1.5E+2", "150"),
        ("1.5e+2", "150"),
        ("n/a", ""),
        ("0" * 24, "0"),
        ("0" * 25, "0" * 25),
    ],
)
def test_a_number_is_spelled_one_way(typed, kept):
    assert cells.plain_cell(typed) == kept


def test_a_comma_that_reads_two_ways_is_refused_with_both():
    with pytest.raises(Refusal, match=r" 1234 .* 1\.234\."):
        cells.plain_cell("1,234")


def test_dice_and_defences_keep_their_footnote_stars():
    assert (cells.dice_cell("D6 OR mg**"), cells.dice_cell("d6 or d8")) == ("d6/HMG**", "d6/d8")
    assert cells.defence_cell("0 / 999 / D6*") == "0/999/d6*"
    assert cells.defences_in("1/2/3/4/5/6") == tuple("123456")
    assert cells.defences_in("1/2/3/4/5/6/7") == cells.defences_in("1000") == cells.defences_in("1/2/3/4/5/6/-") == ()
    assert [cells.looks_like_dice(text) for text in ("d" + "6" * 58, "d" + "6" * 59, "d6//d8")] == [True, False, False]
    assert [cells.distance_in(text) for text in ("0", "-1", "2 IN", "1\n2")] == [0, None, Decimal("5.08"), None]


@pytest.mark.parametrize(
    ("column", "typed", "kept"),
    [
        ("Army", "GER", "German"),
        ("Army", "fr.", "French"),
        ("Has MG", "YES", "yes"),
        ("Has MG", "No", "no"),
        ("Sabotage on", "1", "1"),
        ("Sabotage on", "2", "1-2"),
        ("Sabotage on", "1 – 6", "1-6"),
        ("Main gun die", "-", "none"),
        ("Main gun die", "MG", "HMG"),
        ("Defence", "4 / 3", "4/3"),
        ("Defence", "-", ""),
        ("Short range", "12,5", "12.5"),
        ("Notes", "D6", "d6"),
        ("Notes", "slow", "slow"),
    ],
)
def test_a_cell_is_kept_as_its_column_reads_it(tables, column, typed, kept):
    assert edits.typed_cell(tables, "afv", column, typed) == kept


@pytest.mark.parametrize(
    ("column", "typed"),
    [("Army", "Greek"), ("Has MG", "two"), ("Sabotage on", "7"), ("Sabotage on", "2-3"), ("Main gun die", "big")],
)
def test_a_cell_that_its_column_cannot_hold_is_refused(tables, column, typed):
    with pytest.raises(Refusal, match=typed):
        edits.typed_cell(tables, "afv", column, typed)


def test_rows_and_columns_are_added_once_and_taken_out_alone(tables):
    tables = edits.add_row(edits.add_column(tables, "afv", " Reach "), "afv", " Char 2C ")
    assert tables.user.sheets == {"afv": Sheet(("Reach",), {"Char 2C": {}})}
    assert tables.find("char 2c") == ("afv", TableRow("Char 2C", {"Army": Cell("French", "estimated")}, "yours"))
    for add, name in ((edits.add_row, "r35"), (edits.add_column, "REACH"), (edits.add_column, "army")):
        with pytest.raises(Refusal, match=name):
            add(tables, "afv", name)
    tables = edits.set_role(edits.set_cell(tables, "afv", "R-35", "Reach", "30"), "afv", "Reach", Role.SHORT)
    tables = edits.set_role(edits.set_cell(tables, "afv", "R-35", "Hull", "4"), "afv", "Hull", Role.DEFENCE)
    roles, cells = {"Reach": Role.SHORT, "Hull": Role.DEFENCE}, {"Reach": "30", "Hull": "4"}
    assert edits.reset_row(tables, "afv", "Char 2C").user.sheet("afv") == Sheet(tuple(cells), {"R-35": cells}, roles)
    left = Sheet(("Hull",), {"Char 2C": {}, "R-35": {"Hull": "4"}}, {"Hull": Role.DEFENCE})
    assert edits.reset_column(tables, "afv", "Reach").user.sheet("afv") == left
    assert tables.by_key["afv"].find("R-35").cells["Hull"] == Cell("4", "yours")
    for column in roles:
        with pytest.raises(Refusal, match="far"):
            edits.set_cell(tables, "afv", "R-35", column, "far")


def test_a_sheet_may_reach_its_limits(tables):
    rows, columns = {f"T{n}": {} for n in range(2000)}, tuple(f"C{n}" for n in range(60))
    assert edits.with_sheet(tables, "afv", Sheet(columns, rows)).user.sheet("afv") == Sheet(columns, rows)
    for sheet in (Sheet((*columns, "More")), Sheet((), {**rows, "More": {}})):
        with pytest.raises(Refusal):
            edits.with_sheet(tables, "afv", sheet)


def test_resetting_all_keeps_cards_and_combat_rules(tables):
    kept = edits.set_cards(set_markers(tables, ["pinned"]), DeckName.EVENT, [Copies(own_card("Fog"), 1)])
    changed = edits.set_values(edits.set_cell(kept, "afv", "R-35", "Sabotage on", "3"), {"hmg_die": "d6"})
    assert changed.sabotage_fails_on("R-35") == 3 and edits.reset_all(changed) == kept


def test_only_cards_that_differ_from_the_printed_ones_are_kept(tables):
    event, fog, printed = DeckName.EVENT, Copies(own_card("Fog"), 2), tables.deck(DeckName.EVENT)[0]
    none = Copies(printed.card, 0)
    tables = edits.set_cards(edits.set_cards(tables, event, [fog]), event, [none])
    assert tables.user.cards == {event: (fog, none)}
    assert edits.set_cards(tables, event, [printed], [fog.card.key]).user == UserTables()
    assert edits.set_cards(tables, event, [Copies(fog.card, 0)]).user.cards == {event: (none,)}


def test_aircraft_results_may_come_in_any_order_and_never_overlap(tables):
    read = [(range(4, 10**6), "Stuka"), (range(3, 4), "Hs 123"), (range(1, 3), "Bf 109")]
    assert edits.aircraft_results("4+ Stuka; 3 Hs 123, 1-2 Bf 109") == read
    assert edits.typed_value(tables, "aircraft_results", "1 A\n2 B") == "1 A; 2 B"
    for text in ("1-3 A; 3 B", "3-1 A", "Stuka"):
        with pytest.raises(Refusal):
            edits.typed_value(tables, "aircraft_results", text)


def test_ranges_are_distances_that_rise_or_the_headings_of_columns(tables):
    tables = edits.add_column(tables, "guns", "Reach")
    given = edits.set_values(tables, {"short_range": "10 in", "long_range": "50", "max_range": "reach"})
    assert given.user.values == {"short_range": "25.4", "long_range": "50", "max_range": "Reach"}
    assert edits.set_values(given, {"max_range": " "}).user.values == {"short_range": "25.4", "long_range": "50"}
    for wrong in ({"short_range": "51"}, {"max_range": "49"}, {"long_range": "far"}, {"speed": "1"}):
        with pytest.raises(Refusal):
            edits.set_values(given, wrong)
