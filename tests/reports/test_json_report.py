"""The parts of the JSON report that docs/interface.md promises for stands and shots."""

import json
import shutil
from pathlib import Path

import pytest

from sedan_assistant.reports.log import as_json
from sedan_assistant.rules.battle.ledger import fold
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.of_rolls import StrikeOut
from sedan_assistant.rules.forces.roster import Mark, RemoveStands, RenameStand, SetStatus
from sedan_assistant.rules.pieces import Strike, Unit
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.tables.combat_edits import set_unit_value
from sedan_assistant.rules.tables.combat_rules import SKIPPED
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.storage.game import Game
from tests.armies import adding
from tests.games import do, open_battle
from tests.table import last_shot
from tests.taught import PINNED, taught_battle

SAVES = Path(__file__).parents[1] / "saves"


def attacks(journal):
    return [entry["attack"] for entry in json.loads(as_json(journal))["log"] if "attack" in entry]


def test_stands_have_the_promised_keys_and_the_stored_spellings(table):
    table.add("bunker, R-35")
    table.do(RenameStand(table.stand(51).id, "Eure"))
    table.do(Mark(table.stand(51).id, "pinned"))
    table.do(SetStatus((table.stand(52).id,), Status.OFF_TABLE))
    keys = ["tag", "side", "name", "type", "kind", "status", "markers"]
    assert json.loads(as_json(table.journal))["stands"] == [
        dict(zip(keys, [51, "french", "Eure", "R-35", "afv", "on table", ["pinned"]], strict=True)),
        dict(zip(keys, [52, "french", "bunker", "bunker", "bunker", "off table", []], strict=True)),
    ]


def test_bare_types_are_null_and_are_not_in_stands(table):
    table.attack("R-35", 1, target="PzKpfw I", band=Band.LONG)
    assert attacks(table.journal) == [{"firer": None, "target": None, "range": "long", "total": 0, "modifiers": []}]
    assert json.loads(as_json(table.journal))["stands"] == []


def test_a_re_roll_has_an_attack_of_its_own_and_a_correction_has_none():
    table = taught_battle()
    table.attack(1, 6, target=51, band=Band.SHORT, extra=1)
    table.reroll(2)
    table.do(SetResult(table.last_roll, PINNED))
    table.do(StrikeOut(table.last_roll))
    table.attack(53, 5)
    table.undo()
    assert attacks(table.journal) == [
        {"firer": 1, "target": 51, "range": "short", "total": 8, "modifiers": []},
        {"firer": 1, "target": 51, "range": "short", "total": 4, "modifiers": []},
        {"firer": 53, "target": None, "range": "medium", "total": 5, "modifiers": []},
    ]


def test_a_strike_has_no_attack_and_a_shot_with_no_die_no_total():
    table = taught_battle()
    table.tables = set_unit_value(set_unit_value(table.tables, "dice", "Foot", SKIPPED), "dice", "Bombardment", "d6")
    table.attack(Unit(Side.GERMAN, strike=Strike.BOMBARDMENT), 3, target=51)
    table.attack(3, target=54)
    assert attacks(table.journal) == [{"firer": 3, "target": 54, "range": "medium", "total": None, "modifiers": []}]


def test_a_shot_keeps_its_tags_when_its_stands_are_removed():
    table = taught_battle()
    table.attack(1, 2, target=51)
    table.do(RemoveStands((table.stand(1).id, table.stand(51).id)))
    assert attacks(table.journal) == [{"firer": 1, "target": 51, "range": "medium", "total": 2, "modifiers": []}]


OLD = [SAVES / "v1/battle.sedan", *sorted(SAVES.glob("v1-waiting/*.sedan"))]


@pytest.mark.parametrize("old", OLD, ids=lambda path: path.stem)
def test_a_game_of_format_1_gets_tags_that_last(tmp_path, old):
    game = open_battle(Path(shutil.copy(old, tmp_path)))
    stands = json.loads(as_json(game.journal))["stands"]
    tags = {side: [stand["tag"] for stand in stands if stand["side"] == side] for side in Side}
    assert all(1 <= tag <= 49 for tag in tags[Side.GERMAN]) and all(51 <= tag <= 99 for tag in tags[Side.FRENCH])
    assert len({stand["tag"] for stand in stands}) == len(game.state.stands)
    assert all(fold(game.state.ledger, each.id) == each.condition for each in game.state.stands)
    do(game, adding(Side.FRENCH, "Panhard"))
    game.close()
    *kept, new = json.loads(as_json(Game.read(game.path).journal))["stands"]
    assert kept == stands and new["tag"] > max(tags[Side.FRENCH], default=50)


def test_the_shots_of_format_1_name_their_stands_by_tag(tmp_path):
    journal = Game.read(Path(shutil.copy(SAVES / "v1-waiting/second-tries.sedan", tmp_path))).journal
    tags = {stand.name: stand.tag for stand in journal.state.stands}
    attack = attacks(journal)[-1]
    assert (attack["firer"], attack["target"]) == (tags["Somua S-35 #1"], tags["PzKpfw III #2"])
    assert attack["total"] == last_shot(journal.state).total


def test_a_dyle_game_has_no_stands(tmp_path):
    journal = Game.read(Path(shutil.copy(SAVES / "v1/dyle.sedan", tmp_path))).journal
    report = json.loads(as_json(journal))
    assert list(report) == ["turn", "log", "title", "result"] and report["title"] is report["result"] is None
