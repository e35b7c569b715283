"""Real games of format 1 that were closed in the middle of their rolls. They are never made again.

release.json holds what the version that made them did next, when it opened them itself.
"""

import json
import re
from pathlib import Path

import pytest

from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.state import TaskKind
from sedan_assistant.rules.cards.decks import Draw, sequence_is_dealt
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.pieces import Unit
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.turns import NextTurn, Note, RollDice, SetOption
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.commands import Give
from tests.games import copy_folder, do
from tests.session.moves import faces, stand

SAVES = Path(__file__).with_name("v1-waiting")
RELEASE = json.loads((SAVES / "release.json").read_text("utf-8"))


@pytest.fixture
def opened(tmp_path):
    folder, sessions = DataFolder(copy_folder(SAVES, tmp_path / "saves")), []

    def opened(name):
        for session in sessions:
            session.close()
        sessions.append(BattleSession(Game.open(folder.path / f"{name}.sedan", folder.backups), folder))
        return sessions[-1]

    yield opened
    sessions[-1].close()


def reworded(log):
    """That version told Sabotage's dice in other words."""
    told = r"is immobilised, on roll \d+\. (.*), .* rolls (\d)\.$"
    return re.sub(told, r"rolls \2 and is immobilised. Before that, \1.", log)


def next_cards(battle, deck):
    for _ in range(12):
        if deck == DeckName.SEQUENCE and sequence_is_dealt(battle.state):
            do(battle, NextTurn())
        yield do(battle, Draw(deck)).state.shown[deck].card.key


def next_dice(battle):
    attack = Attack(Unit(Side.FRENCH, type="Somua"), "Main gun die|d8", to_beat="d10")
    for command in (RollDice("4d6"), RollDice("2d20"), RollCpts(), attack):
        yield " ".join(str(face) for _, roll in do(battle, command).outcomes[0].rolls() for face in roll.faces)


@pytest.mark.parametrize("name", RELEASE)
@pytest.mark.parametrize("saved_first", [False, True], ids=["at once", "saved in the present format first"])
def test_a_game_keeps_its_faces_and_goes_on_as_it_would_have(opened, name, saved_first):
    battle, release = opened(name), RELEASE[name]
    if saved_first:
        do(battle, Note("The next evening."))
        battle = opened(name)
    assert {prompt: " ".join(given) for prompt, given in faces(battle.current()).items()} == release["given"]
    for step in release["finished"]:
        said = do(battle, Give(step["prompt"], tuple(step["give"].split()))).done
        for each in battle.state.stands:
            # That version had no tags.
            said = said.replace(each.label, each.name)
        assert said == reworded(step["log"])
    assert (battle.current().questions, battle.current().problem) == ((), "")
    assert {s.name: s.status for s in battle.state.stands if s.status != Status.ON_TABLE} == release["not on table"]
    do(battle, SetOption("dice", "app"), SetOption("cards", "app"))
    assert {deck: " ".join(next_cards(battle, deck)) for deck in DeckName} == release["cards"]
    assert list(next_dice(battle)) == release["dice"]


def test_the_names_in_an_attack_become_the_ids_of_its_stands(opened):
    battle = opened("attack")
    waiting = do(battle, Give("Attack", ("2",))).state.last(AttackRolled)
    again = opened("second-tries")
    for session, attack in ((battle, waiting), (again, again.state.last(AttackRolled))):
        ids = stand(session, "Somua S-35 #1").id, stand(session, "PzKpfw III #2").id
        assert (attack.side, attack.firer_id, attack.target_id) == (Side.FRENCH, *ids)


def test_an_open_scare_knows_the_assaulted_stand(opened):
    battle = opened("scare")
    assert [(task.kind, task.stand) for task in battle.state.tasks] == [
        (TaskKind.SCARE, stand(battle, "infantry #2").id)
    ]


def test_a_gun_that_had_no_side_fires_for_the_enemy_of_its_target(opened):
    battle = opened("gun")
    attack = do(battle, Give("Attack", ("2",))).state.last(AttackRolled)
    assert (attack.side, attack.target_id) == (Side.FRENCH, stand(battle, "PzKpfw III #1").id)
