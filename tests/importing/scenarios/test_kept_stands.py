"""A saved scenario keeps its stands as its author saw them."""

import pytest
from attrs import evolve

from sedan_assistant.importing.armies.lists import read_army
from sedan_assistant.importing.scenarios import forces
from sedan_assistant.importing.scenarios.drafts import draft_of, finished
from sedan_assistant.importing.scenarios.files import (
    parse_scenario,
    practice_scenario,
    scenario_bytes,
    starter_scenarios,
)
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.scenario import Arrival, HiddenStands, Orders, Scenario
from sedan_assistant.rules.pieces import SIDES
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from tests.armies import PRINTED

FRENCH = Orders("", "2 x R-35\n3 x infantry\n", (Arrival(2, "Char B1-bis"),), (HiddenStands("bunker", "the barn"),))
BY_HAND = Scenario("The barn", german=Orders(forces="PzKpfw IV"), french=FRENCH)
SAVED = scenario_bytes(finished(PRINTED, draft_of(BY_HAND))).decode()
STANDS = ["PzKpfw IV", "R-35", "R-35", "infantry", "infantry", "infantry", "bunker", "Char B1-bis"]


@pytest.fixture
def later_reader(monkeypatch):
    """A reader that takes every list for one H-35."""
    monkeypatch.setattr(forces, "read_army", lambda tables, text, side: read_army(tables, text and "H-35", side))


def stands(scenario):
    parts = forces.read_forces(PRINTED, scenario).contingents
    return [line.name for part in parts for line in part.lines for _ in range(line.count)]


def test_a_saved_scenario_keeps_its_stands_when_the_reader_changes(later_reader, tmp_path):
    battle = BattleSession.from_scenario(DataFolder(tmp_path), tmp_path / "a.sedan", 1, parse_scenario(PRINTED, SAVED))
    battle.close()
    assert sorted(stand.name for stand in battle.state.stands) == sorted(STANDS)
    assert stands(BY_HAND) == ["H-35"] * 4


def test_saving_again_reads_only_the_list_that_was_changed(later_reader):
    draft = draft_of(parse_scenario(PRINTED, SAVED))
    draft["german"]["forces"] = "PzKpfw II"
    again = finished(PRINTED, draft)
    assert stands(again) == ["H-35", *STANDS[1:]]
    assert [each.forces for each in again.german.read_as] == ["PzKpfw II"]


def test_a_list_that_was_edited_in_the_file_is_read_anew():
    edited = SAVED.replace('forces = "PzKpfw IV"', 'forces = "2 x PzKpfw II"', 1)
    assert stands(parse_scenario(PRINTED, edited)) == ["PzKpfw II", "PzKpfw II", *STANDS[1:]]


def test_a_wrong_count_among_the_kept_stands_is_refused_by_its_key():
    with pytest.raises(Refusal, match=r"french > read_as.*count"):
        parse_scenario(PRINTED, SAVED.replace("count = 3", "count = 0"))


def test_the_shipped_scenarios_keep_what_their_lists_say_today():
    for shipped in (*starter_scenarios(PRINTED), practice_scenario(PRINTED)):
        bare = evolve(shipped, **{side.value: evolve(shipped.orders(side), read_as=()) for side in SIDES})
        today = forces.with_stands(PRINTED, bare)
        for side in SIDES:
            assert shipped.orders(side).read_as == today.orders(side).read_as != (), shipped.title
