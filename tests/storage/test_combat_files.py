"""Naturals, words, costs and shares in a club's file and in a scenario."""

import json
import tomllib

import pytest

from sedan_assistant.importing.scenarios.files import parse_scenario, scenario_bytes
from sedan_assistant.importing.scenarios.forces import tables_for
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.pieces import Side
from sedan_assistant.rules.tables.combat_edits import with_combat
from sedan_assistant.rules.tables.combat_rules import RESULT_LISTS, CptCosts, Natural, Result, Use
from sedan_assistant.rules.tables.merge import merge_club
from sedan_assistant.storage.documents import TABLES, read_tables
from sedan_assistant.storage.merging import merge_tables
from tests.armies import PRINTED
from tests.sample_chart import sample_scenario, sample_tables

NATURALS = """[
  { shows = 1, result = {} },
  { shows = "highest", result = { marker = "shaken", says = "Fall back 5 cm" } },
]"""


def from_a_club(text, tables=PRINTED):
    document = {"format": "sedan-assistant tables", "version": 2, "combat": tomllib.loads(text)}
    return merge_club(tables, read_tables(json.dumps(document))).tables.user.combat


def from_a_scenario(text, tables=PRINTED):
    return tables_for(tables, parse_scenario(tables, f'title = "Stonne"\n[tables.combat]\n{text}')).user.combat


@pytest.fixture(params=[from_a_club, from_a_scenario])
def read(request):
    return request.param


@pytest.mark.parametrize("part", RESULT_LISTS)
def test_the_fixed_interface(read, part):
    combat = read(f"cpt_costs = {{ fire = 1, assault = 2, rally = 1, support = 0 }}\n{part}.naturals = {NATURALS}")
    shaken = Result(marker="shaken", says="Fall back 5 cm")
    assert getattr(combat, part).naturals == (Natural(1, Result()), Natural("highest", shaken))
    assert combat.cpt_costs == CptCosts(1, 2, 1, 0)


def test_a_cost_that_is_left_out_is_0_and_a_file_with_no_costs_leaves_ours(read):
    ours = sample_tables()
    assert {use: cost for use in Use if (cost := read("cpt_costs = { rally = 3 }", ours).cost(use))} == {Use.RALLY: 3}
    assert not any(map(read("cpt_costs = {}", ours).cost, Use))
    assert read("strikes_back = true", ours).cpt_costs == ours.user.combat.cpt_costs


def test_naturals_alone_keep_our_bands_and_bands_replace_the_whole_list(read):
    ours = sample_tables()
    others = read(f"others.naturals = {NATURALS}", ours).others
    assert (others.by, others.bands, len(others.naturals)) == ("multiple", ours.user.combat.others.bands, 2)
    assert (
        read("others.bands = [{ high = 0, result = {} }, { low = 1, result.decide = true }]", ours).others.naturals
        == ()
    )


def test_a_break_point_and_a_share_replace_one_another(read):
    combat = read("break_points.french = 3", sample_tables())
    assert (combat.break_points, combat.break_shares) == ({Side.FRENCH: 3}, {Side.GERMAN: "half"})
    combat = read('break_shares.french = "1/3"', with_combat(PRINTED, break_points={Side.FRENCH: 3}))
    assert (combat.break_points, combat.break_shares) == ({}, {Side.FRENCH: "1/3"})


def test_two_windows_never_leave_a_side_both_a_point_and_a_share():
    point = with_combat(PRINTED, break_points={Side.FRENCH: 3}).user
    share = with_combat(PRINTED, break_shares={Side.FRENCH: "half"}).user
    assert (merge_tables(PRINTED.user, point, share), merge_tables(PRINTED.user, share, point)) == (point, share)


def test_the_sample_chart_is_written_and_read_back_whole():
    scenario, user = sample_scenario(), sample_tables().user
    assert parse_scenario(PRINTED, scenario_bytes(scenario).decode()) == scenario
    assert merge_club(PRINTED, read_tables(TABLES.to_bytes(user).decode())).tables.user == user


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cpt_costs.fire = -1", "cpt_costs > fire: A cost is 0 to 99"),
        ("cpt_costs.rally = 100", "cpt_costs > rally: A cost is 0 to 99"),
        ("cpt_costs.fire = 1.5", "cpt_costs > fire: It must be a whole number"),
        ("cpt_costs.fire = true", "cpt_costs > fire: It must be a whole number"),
        ("cpt_costs.move = 1", "cpt_costs > move: There is no such field"),
        ("cpt_costs = 1", "cpt_costs: "),
        ('others.naturals = [{ shows = "lowest", result = {} }]', "naturals > item 1 > shows: .* or “highest”"),
        ("others.naturals = [{ shows = true, result = {} }]", "naturals > item 1 > shows"),
        ("others.naturals = [{ shows = 1 }]", "naturals > item 1 > result: It is missing"),
        ("others.naturals = [{ shows = 0, result = {} }]", "others > naturals.*from 1 to 999"),
        ("vehicles.naturals = [{ shows = 1, result = {} }, { shows = 1, result = {} }]", "vehicles > naturals.*two"),
        ('others.naturals = [{ shows = 1, result.fate = "immobilised" }]', "others > naturals.*Only a vehicle"),
        (f'others.naturals = [{{ shows = 1, result.says = "{"x" * 61}" }}]', "others > naturals.*at most 60"),
        ('others.naturals = [{ shows = 1, result.says = "a\\nb" }]', "others > naturals.*control characters"),
        ('others.bands = [{ low = 1, result = { decide = true, marker = "a" } }]', "others > bands.*nothing else"),
        ("marker_rules.a.again.decide = true", "marker_rules.*only a roll"),
        ('marker_rules.a.replaces = ["A"]', "marker_rules.*cannot replace itself"),
        ('marker_rules.a.bars = ["rally"]', "marker_rules.*only fire and assault"),
        *(
            (f'break_shares.french = "{share}"', "break_shares > french: .* not a share")
            for share in ("most", "0%", "3/2", "1/0")
        ),
        ('break_shares.french = "half"\nbreak_points.french = 2', "break_points.*both"),
    ],
)
def test_a_bad_value_is_refused_by_its_place(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
