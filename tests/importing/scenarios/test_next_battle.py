"""The scenario that follows a game."""

import shutil
import tomllib
from pathlib import Path

import pytest
from attrs import evolve

from sedan_assistant import cli
from sedan_assistant.importing.scenarios.files import parse_scenario, read_scenario
from sedan_assistant.importing.scenarios.from_game import scenario_of
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.scenario import Objective, Scenario
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.forces.hiding import Reveal
from sedan_assistant.rules.forces.roster import Mark, RenameStand, SetSkill, SetStatus
from sedan_assistant.rules.pieces import DeckName, Side, Skill, Status
from sedan_assistant.rules.scenario.outline import Hold, SetOutline
from sedan_assistant.rules.tables.table_edits import set_values
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from tests.campaign import ambush, started, tagged
from tests.games import do

SAVES = Path(__file__).parents[2] / "saves"


def following(folder, game):
    out, before = folder.path / "next.toml", game.read_bytes()
    assert cli.main(["scenario", "next", str(game), "-o", str(out), "--data-dir", str(folder.path)]) == 0
    assert game.read_bytes() == before
    return out


def listed(state, wanted=lambda stand: True):
    return {(s.tag, s.side, s.name, s.type, s.kind, s.status == "immobilised") for s in state.stands if wanted(s)}


def named(battle, name):
    return next(stand for stand in battle.state.stands if stand.name == name)


def survives(stand):
    return not (stand.status.is_lost or stand.due)


def test_survivors_objectives_and_the_battles_tables_come_along_and_the_rest_stays_behind(tmp_path, capsys):
    folder = DataFolder(tmp_path / "data")
    folder.save_tables(set_values(folder.tables, {"aircraft_die": "d20"}))
    battle = started(folder, ambush(folder.tables))
    ids = {stand.tag: stand.id for stand in battle.state.stands}
    for tag, status in ((1, Status.DESTROYED), (51, Status.RAN_AWAY), (53, Status.IMMOBILISED), (54, Status.OFF_TABLE)):
        do(battle, SetStatus((ids[tag],), status))
    do(battle, RenameStand(ids[2], 'Max & "Moritz", 2nd'), Mark(ids[3], "pinned"), SetSkill(ids[3], Skill.RAW))
    do(battle, Hold(1, "The ford", Side.GERMAN), Hold(0, "The mill", None), Reveal((named(battle, "Lurker").id,)))
    out = following(folder, battle.path)
    assert capsys.readouterr().err.strip() == "Left out, since it never arrived: French Somua (56)."
    written = tomllib.loads(out.read_text())
    assert written["objectives"] == [
        {"name": "The mill", "points": 3},
        {"name": "The ford", "points": 1, "held_by": "german"},
    ]
    assert written["tables"]["values"] == {"hmg_die": "d10"} and not {"briefing", "reminders"} & {
        *written,
        *written["german"],
    }
    elsewhere = DataFolder(tmp_path / "elsewhere")
    second = started(elsewhere, read_scenario(elsewhere.tables, out))
    assert (
        listed(second.state) == listed(battle.state, survives)
        and second.state.scenario.map == battle.state.scenario.map
    )
    assert {(s.status, s.markers) for s in second.state.stands} == {("on table", ()), ("immobilised", ())}
    assert (tagged(second, 3).skill, named(second, "Lurker").hiding, named(second, "Zouaves").hiding) == (
        "raw",
        None,
        "the cellar",
    )
    assert read_scenario(elsewhere.tables, following(elsewhere, second.path)).title == "Ambush, battle 3"
    battle.close()
    second.close()


@pytest.mark.parametrize("game", sorted(SAVES.glob("v*/*.sedan")), ids=lambda path: f"{path.parent.name} {path.stem}")
def test_every_released_game_has_a_next_battle_or_is_no_battle(tmp_path, game, capsys):
    folder, copy = DataFolder(tmp_path / "data"), Path(shutil.copy(game, tmp_path))
    if (old := Game.read(copy)).kind == "dyle":
        assert (
            cli.main(["scenario", "next", str(copy), "-o", str(tmp_path / "n.toml"), "--data-dir", str(folder.path)])
            == 1
        )
        assert "Dyle Plan game" in capsys.readouterr().err
        return
    second = started(folder, read_scenario(folder.tables, following(folder, copy)))
    assert listed(second.state) == listed(old.state, survives)
    # Format 2 did not keep the scenario's tables apart from the referee's.
    carried = old.state.scenario.tables if game.parent.name == "v3" else old.tables and old.tables.now
    assert carried is None or second.tables.user.combat == carried.combat
    second.close()


@pytest.mark.parametrize(
    ("tags", "cause"), [((4, 4), "Another stand has it"), ((51,), "German 1-49"), ((0,), "German 1-49")]
)
def test_a_tag_that_cannot_be_is_refused(tables, tags, cause):
    stands = "".join(f'[[german.stands]]\ntag = {tag}\nname = "A"\ntype = "A"\nkind = "foot"\n' for tag in tags)
    with pytest.raises(Refusal, match=cause):
        parse_scenario(tables, f'title = "x"\n{stands}')


def test_the_set_up_has_todays_objectives_and_names_and_keeps_its_hidden_stands_and_map(tmp_path):
    folder = DataFolder(tmp_path)
    battle = started(folder, ambush(folder.tables))
    outline = evolve(battle.state.outline, objectives=(Objective("The wood", 2), Objective("The mill", 3, Side.GERMAN)))
    do(
        battle,
        SetOutline(outline),
        RenameStand(tagged(battle, 1).id, 'Adler, "A" & Co'),
        Reveal((named(battle, "Lurker").id,)),
    )
    saved = scenario_of(battle.tables, battle.journal)
    again = started(folder, saved, "again")
    assert [each.name for each in saved.objectives] == ["The wood", "The mill"] and saved.map
    assert listed(again.state) == listed(battle.state) and named(again, "Lurker").hiding == "the orchard"
    battle.close()
    again.close()


@pytest.mark.parametrize(("planned", "cards", "carried"), [("off", 1, None), ("off", 11, "on"), ("on", 1, "on")])
def test_one_dealt_sequence_card_does_not_turn_the_deck_on_for_the_next_battle(tmp_path, planned, cards, carried):
    folder = DataFolder(tmp_path / "data")
    battle = started(folder, Scenario("The ford", options={"sequence": planned}))
    do(battle, *[Draw(DeckName.SEQUENCE)] * cards)
    battle.close()
    assert battle.state.options["sequence"] == "on"
    assert read_scenario(folder.tables, following(folder, battle.path)).options.get("sequence") == carried
