"""Real games of format 3, with made-up tables. They are never made again.

Beside each is the JSON report of the version that made it, and release.json holds what that version did next.
In rallied.sedan, correcting the firer of an old shot destroyed 54, although 54 had rallied before its second marker.
In own-tables.sedan, the battle's own tables were changed in play, and three rolls are half given.
"""

import json
from pathlib import Path

import pytest
from attrs import evolve

from sedan_assistant.cli import main
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.facts import ByHand
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.combat.attack import aim_of
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.of_rolls import Reroll, StrikeOut
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.pieces import DeckName, Status, unit_of
from sedan_assistant.rules.tables.combat_edits import set_unit_value
from sedan_assistant.rules.turns import RollDice, SetOption
from sedan_assistant.storage import game_format
from sedan_assistant.storage.game import Game
from sedan_assistant.views.commands import Give, Redo, SetTables, Undo
from tests.games import do, record
from tests.session.moves import faces, play, stand
from tests.taught import DESTROYED

SAVES = Path(__file__).with_name("v3-corrected")
RELEASE = json.loads((SAVES / "release.json").read_text("utf-8"))


def report(capsys, path):
    assert main(["report", str(path), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


def attacks(battle):
    return [fact for fact in battle.state.ledger if isinstance(fact, AttackRolled)]


def condition(battle, tag):
    return stand(battle, tag).status, *stand(battle, tag).markers


@pytest.mark.parametrize("name", RELEASE)
def test_the_json_report_is_the_old_one_apart_from_its_wording(capsys, name):
    old, new = json.loads((SAVES / f"{name}.json").read_text("utf-8")), report(capsys, SAVES / f"{name}.sedan")
    del new["open"], new["cpts"]
    assert all(entry.pop("text") for each in (old, new) for entry in each["log"])
    assert new == old


@pytest.mark.parametrize("name", RELEASE)
@pytest.mark.parametrize("saved_first", [False, True], ids=["at once", "saved in the present format first"])
def test_a_game_keeps_its_faces_and_goes_on_as_it_would_have(opened, name, saved_first):
    battle, release = opened(name), RELEASE[name]
    if saved_first:
        do(battle, Note("The next evening."))
        battle = opened(name)
    assert faces(battle.current()) == {key.split()[0]: given for key, given in release["faces"].items()}
    asked = {type(each.attempt.command).__name__: each.id for each in battle.questions if each.begun}
    for key, given in release["finished"].items():
        do(battle, Give(asked[key.split()[0]], tuple(given)))
    harmed = [[s.tag, s.status, list(s.markers)] for s in battle.state.stands if s.markers or s.condition.harms]
    assert harmed == release["stands"]
    do(battle, SetOption("dice", "app"))
    for deck, cards in ((DeckName(key), text.split()) for key, text in release["cards"].items()):
        assert [do(battle, Draw(deck)).state.shown[deck].card.key for _ in cards] == cards
    assert list(do(battle, RollDice("6d20")).outcomes[0].roll.faces) == release["dice"]


@pytest.mark.parametrize("name", RELEASE)
@pytest.mark.parametrize("change", ["an action", "its tables"])
def test_a_game_is_copied_before_its_first_upgrade(opened, name, change):
    old, battle = (SAVES / f"{name}.sedan").read_bytes(), opened(name)
    battle.current()
    battle = opened(name)
    assert battle.path.read_bytes() == old
    do(
        battle,
        Note("Dusk.")
        if change == "an action"
        else SetTables(set_unit_value(battle.tables, "dice", "Foot", "d20").user),
    )
    assert (battle.folder.backups / "format 3" / battle.path.name).read_bytes() == old
    again = Game.read(battle.path)
    assert game_format.read(battle.path).version == 4
    assert (record(again), again.tables) == (record(battle), battle.own_tables)


def test_a_stand_that_a_correction_wrongly_destroyed_stays_so_by_a_change_that_can_be_struck_out(opened):
    battle = opened("rallied")
    assert condition(battle, 54) == (Status.DESTROYED, "pinned")
    assert [attack.shots[0].firer for attack in attacks(battle)] == ["infantry (7)", "infantry (6)"]
    patch = battle.state.last(ByHand)
    assert patch in battle.journal.actions[-1].outcomes
    do(battle, Undo())
    assert condition(battle, 54) == (Status.ON_TABLE, "pinned")
    do(battle, Redo(), StrikeOut(patch.id))
    assert condition(battle, 54) == (Status.ON_TABLE, "pinned")
    do(battle, StrikeOut(attacks(battle)[1].id))
    assert condition(opened("rallied"), 54) == (Status.ON_TABLE,)


def test_old_shots_can_be_corrected_in_every_way(opened):
    battle = opened("own-tables")
    first, second, _, fourth = attacks(battle)
    assert [condition(battle, tag) for tag in (54, 55)] == [(Status.ON_TABLE, "pinned")] * 2
    play(battle, Reroll(second.id), 4)
    assert condition(battle, 55) == (Status.DESTROYED, "pinned")
    do(battle, evolve(aim_of(fourth), target=unit_of(stand(battle, 58))))
    assert [condition(battle, tag) for tag in (55, 58)] == [(Status.ON_TABLE, "pinned")] * 2
    do(battle, SetResult(first.id, DESTROYED))
    assert stand(battle, 54).condition.harms[0][:2] == (Status.DESTROYED, 1)
    do(battle, StrikeOut(first.id))
    assert condition(opened("own-tables"), 54) == (Status.ON_TABLE,)


def test_the_battles_own_tables_are_those_last_in_force_and_undo_leaves_them(opened):
    battle = opened("own-tables")
    start, now = battle.own_tables
    assert (start.combat.dice.get("Foot", ""), now.combat.dice.get("Foot", "")) == ("d4", "d8")
    assert (now.values["german_cpts"], now.values["hmg_die"]) == ("2d6", "d6")
    while battle.journal.to_undo:
        do(battle, Undo())
    assert opened("own-tables").tables.user == now


def test_an_old_roll_keeps_the_terms_that_it_had_when_it_was_first_opened(opened):
    battle = opened("own-tables")
    before = battle.questions
    do(battle, SetTables(set_unit_value(battle.tables, "dice", "Foot", "d20").user))
    assert opened("own-tables").questions == before


def test_an_old_roll_goes_with_the_turn_that_it_was_begun_in(opened):
    battle = opened("own-tables")
    before = battle.questions
    do(battle, Note("Undo would take back a face."), Undo(), Undo())
    assert len(do(battle, Undo()).gone) == 3 and (battle.state.turn, battle.questions) == (1, ())
    assert do(battle, Redo(), Redo()).questions == before


@pytest.mark.parametrize(
    ("path", "waits"),
    [
        ("v3-corrected/rallied", []),
        ("v3-corrected/own-tables", ["French bombardment", "rally", "Cpts roll", "shot of infantry (8)"]),
        ("v3/battle", ["French bombardment", "shot of PzKpfw III (2)"]),
        # Its German bombardment of turn 2 was never aimed.
        ("v2/battle", ["shot of PzKpfw III (1)"]),
        # Its air strike of turn 1 was never aimed.
        ("v1/battle", ["Fog", "result of the assault", "roll of dice", "Cpts roll", "French support card"]),
    ],
)
def test_the_json_report_lists_only_what_an_old_games_last_turn_left_open(capsys, path, waits):
    found = report(capsys, SAVES.parent / f"{path}.sedan")
    for entry, words in zip(found["open"], waits, strict=True):
        assert entry == {"turn": found["turn"], "text": entry["text"]} and words in entry["text"]


def test_an_old_shot_with_no_result_waits_only_while_its_turn_has_not_ended(capsys, tmp_path):
    stored = game_format.read(SAVES.with_name("v1") / "battle.sedan")
    # Its last entry undoes the beginning of turn 3.
    for entries, count in ((stored.entries, 1), (stored.entries[:-1], 0)):
        (path := tmp_path / f"{count}.sedan").write_bytes(game_format.file_bytes(evolve(stored, entries=entries)))
        assert sum("result" in entry["text"] for entry in report(capsys, path)["open"]) == count
