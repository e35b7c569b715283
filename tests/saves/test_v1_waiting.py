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
from sedan_assistant.rules.cards.tasks import ResolveTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.corrections.of_cards import Redraw
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.pieces import Unit
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.turns import NextTurn, RollDice, SetOption
from sedan_assistant.views.commands import Give
from sedan_assistant.views.shots import verdict_text
from tests.games import do
from tests.session.moves import stand
from tests.table import last_shot

SAVES = Path(__file__).with_name("v1-waiting")
RELEASE = json.loads((SAVES / "release.json").read_text("utf-8"))


def reworded(log):
    """That version told shots and Sabotage's dice in other words, and told first of the AFV that a re-roll mended."""
    log = re.sub(
        r" \((.*), (\w+) range\): (\S+) at the table shows (\d+), (\S+) = (\d+)\. "
        r"Against it, (\S+) at the table shows (.*?)(?: = \d+)?\. \w+ (\d+)\.$",
        r". Rolled \4 at the table on \3 (\1), \5 \2: \6 against defence \9 (\8 at the table on \7, typed in).",
        log,
    ).replace(" on d8 (", " on a d8 (")
    told = r"is immobilised, on roll \d+\. (.*), .* rolls (\d)\.$"
    log = re.sub(told, r"rolls \2 and is immobilised. Before that, \1.", log)
    mended = r"(R-35 #1): on table\. (Sabotage: (.*?) rolls .*)"
    return re.sub(mended, r"\2 \1 is now unharmed. \3 is now immobilised.", log)


def rolls(battle):
    """The rolls that are waited for, by the names that the version which made the games had for them."""

    def name(command):
        return command.slot if isinstance(command, Draw | Redraw | ResolveTask) else type(command).__name__

    return {name(each.attempt.command): each for each in battle.questions if each.is_roll}


def give(battle, name, faces):
    return do(battle, Give(rolls(battle)[name].id, tuple(faces.split())))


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
    given = {key: " ".join(answer.value for answer in each.attempt.answers) for key, each in rolls(battle).items()}
    # That version listed a half-rolled Scare twice, the second time as its task.
    assert given == {key: text for key, text in release["given"].items() if name != "scare" or key == "PanzerScare"}
    for step in release["finished"]:
        said = give(battle, step["prompt"], step["give"]).done
        for each in battle.state.stands:
            # That version had no tags.
            said = said.replace(each.label, each.name)
        # That version did not say that the assault was off.
        assert re.sub(r" The assault of .* is not fought\.$", "", said) == reworded(step["log"])
        if " fires at " in said:
            assert step["log"].endswith(f"{verdict_text(last_shot(battle.state))}.")
    assert (rolls(battle), battle.current().problem) == ({}, "")
    assert {s.name: s.status for s in battle.state.stands if s.status != Status.ON_TABLE} == release["not on table"]
    do(battle, SetOption("dice", "app"), SetOption("cards", "app"))
    assert {deck: " ".join(next_cards(battle, deck)) for deck in DeckName} == release["cards"]
    assert list(next_dice(battle)) == release["dice"]


def test_the_names_in_an_attack_become_the_ids_of_its_stands(opened):
    battle = opened("attack")
    waiting = give(battle, "Attack", "2").state.last(AttackRolled).shots[0]
    again = opened("second-tries")
    for session, attack in ((battle, waiting), (again, again.state.last(AttackRolled).shots[0])):
        ids = stand(session, "Somua S-35 #1").id, stand(session, "PzKpfw III #2").id
        assert (attack.side, attack.firer_id, attack.target_id) == (Side.FRENCH, *ids)


def test_an_open_scare_knows_the_assaulted_stand(opened):
    battle = opened("scare")
    assaulted = stand(battle, "infantry #2").id
    tasks = [(task.kind, task.stand) for task in battle.state.tasks]
    assert tasks == [(TaskKind.ASSAULT, assaulted), (TaskKind.SCARE, assaulted)]


def test_a_gun_that_had_no_side_fires_for_the_enemy_of_its_target(opened):
    battle = opened("gun")
    attack = give(battle, "Attack", "2").state.last(AttackRolled).shots[0]
    assert (attack.side, attack.target_id) == (Side.FRENCH, stand(battle, "PzKpfw III #1").id)
