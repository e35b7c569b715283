"""Real files of format 1. They are never made again: every later version must open them whole."""

import json
from pathlib import Path

import pytest

from sedan_assistant.dyle.counters import strength
from sedan_assistant.reports.log import as_text
from sedan_assistant.rules.battle.attacks import AttackRolled, Verdict
from sedan_assistant.rules.battle.chance import Wanted
from sedan_assistant.rules.battle.rolls import DiceRolled
from sedan_assistant.rules.forces.roster import Line
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.effects import EffectKind
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Kind, Status
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage import codec, game_format
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.documents import Settings
from sedan_assistant.storage.game import Game
from sedan_assistant.views.commands import Give
from tests.games import copy_folder, do
from tests.session.moves import question_of

OF_SCENARIOS = [
    "scenario_set",
    "outline_set",
    "objective_held",
    "reminders_due",
    "last_turn_played",
    "battle_ended",
]


@pytest.fixture
def folder(tmp_path):
    return DataFolder(copy_folder(Path(__file__).with_name("v1"), tmp_path / "v1"))


def holds(new, old):
    """Whether plain data has all that the older data had. An empty text may have become None, or be left out."""
    if isinstance(old, dict):
        return new is not None and all(holds(new.get(key), value) for key, value in old.items())
    if isinstance(old, list):
        return new is not None and len(new) == len(old) and all(map(holds, new, old))
    return new == old or (old == "" and new is None)


def respelled(record):
    """An old record as the present format has it, without what has become an id. None where it is needed no more."""
    name, fields = record
    fields.get("task", {}).pop("target", None)
    if victim := fields.get("victim"):
        fields["victim"] = victim["id"]
    if name == "assaulted":
        return ["task_opened", {"task": {"kind": "assault", "names": [fields["firer"], fields["target"]]}}]
    return None if name == "roll_withdrawn" else [name, {"shots": [fields]} if name == "attack_rolled" else fields]


@pytest.mark.parametrize(
    ("kind", "newer"),
    [
        (
            "battle",
            {
                *("strike_restored", "cpts_changed", "result_set", "reminders_put_back", "rallied", "test_set"),
                *("by_hand", "refolded", "said", "told", "made_by"),
                *("note_changed", "rolled_privately", "reminders_came_due", "reminders_kept"),
                "break_point_reached",
                *OF_SCENARIOS,
            },
        ),
        ("dyle", {"dyle_ended"}),
    ],
    ids=["battle", "dyle"],
)
def test_a_game_holds_every_kind_of_outcome_and_no_field_is_dropped(folder, kind, newer):
    stored, (coder, _) = game_format.read(folder.path / f"{kind}.sedan"), codec.for_kind(kind)
    upgraded = codec.load(stored).entries
    assert {name for entry in upgraded for name, _ in json.loads(entry)[1:]} == set(coder.types) - newer
    assert [coder.entry_text(coder.entry(json.loads(entry))) for entry in upgraded] == upgraded
    for old, new in zip(map(json.loads, stored.entries), map(json.loads, upgraded), strict=True):
        rest = iter(new[1:])
        assert new[0] == old[0]
        for record in filter(None, map(respelled, old[1:])):
            assert any(holds(each, record) for each in rest), record


def test_the_battle_opens_whole_and_plays_on(folder):
    game = Game.open(folder.path / "battle.sedan", folder.backups)
    state, battle = game.state, BattleSession(game, folder)
    assert (state.seed, state.turn, state.scare_spent, game.journal.to_redo.state.turn) == (1940, 2, True, 3)
    assert [(e.kind, e.first, e.last) for e in state.effects] == [(EffectKind.LINES, 2, 4), (EffectKind.REFUGEES, 2, 2)]
    assert (state.decks[DeckName.FRENCH].copies("artillery"), state.decks[DeckName.FRENCH].copies("none")) == (5, 5)
    lost = {stand.name: stand.status for stand in state.stands if stand.status != Status.ON_TABLE}
    assert lost == {"infantry #2": Status.RAN_AWAY, "Char B1-bis #1": Status.IMMOBILISED}
    (attack,) = state.last(AttackRolled).shots
    assert (attack.total, attack.verdict, state.tasks[0].card.title) == (7, Verdict.TIES, "Fog")
    assert "Général Flavigny <b>watches</b> & waits 🙂" in as_text(game.journal)
    assert [each.need for each in battle.questions if not each.is_roll] == [Wanted.RESULT] and len(
        battle.questions
    ) == 5
    do(battle, Give(question_of(battle, game.waiting[0].command), ("6",)))
    game.close()
    assert Game.read(game.path).state.last(DiceRolled).roll.faces == (5, 2, 6)


def test_the_dyle_game_opens_whole(folder):
    journal = Game.read(folder.path / "dyle.sedan").journal
    state = journal.state
    assert (state.turn, state.phase, state.threatened_on, state.channel_turn) == (2, 3, 2, 2)
    assert (strength(state.garrison), state.garrison[0].name, strength(state.losses)) == (14, "First Army", 12)
    assert dict(state.sketch) == {(12, -3): "mechanized", (4, 2): "allied", (5, 2): "allied", (7, -1): "impassable"}
    assert not state.unit_in_paris_blocks and journal.to_redo.outcomes[0].text == "Sedan has fallen."


def test_the_tables_open_whole(folder):
    user = folder.tables.user
    assert user.sheets["afv"].rows == {
        "R-35": {"Move": "10.5", "Versus armour": "d6/HMG"},
        "Char D2 modifié": {"Move": "12", "Versus armour": "d8"},
    }
    assert user.sheets["guns"].rows == {"AT rifle": {"Die": "d6"}}
    assert user.values == {"german_cpts": "2d6", "french_cpts": "d8", "aircraft_die": "d6", "hmg_die": "d6"}
    assert [(c.card.key, c.card.lasts, c.count) for c in user.cards[DeckName.EVENT]] == [
        ("own:fog", "d4", 2),
        ("standard", "", 12),
    ]


def test_the_forces_and_settings_open_whole(folder):
    (force,) = folder.forces()
    assert (force.name, force.lines[Side.GERMAN]) == ("Club night", (Line(2, "PzKpfw III", Kind.AFV),))
    assert [(line.count, line.name) for line in force.lines[Side.FRENCH]] == [
        (2, "infantry"),
        (1, "R-35"),
        (1, "Char B1-bis"),
        (1, "H-39"),
    ]
    assert folder.settings == Settings(
        "dark", 125, inches=True, recent=["Stonne.sedan"], layout={"battle across": "700 500"}
    )
