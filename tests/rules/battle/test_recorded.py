"""All that a shot, a roll or a card records, and what the table is asked for it."""

import pytest
from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.attacks import AttackRolled, ShotRolled, have_fired
from sedan_assistant.rules.battle.chance import NeedCard, NeedDie, NeedFace, Wanted
from sedan_assistant.rules.battle.facts import StruckOut
from sedan_assistant.rules.battle.rolls import AircraftRolled, Sabotaged, TurnsRolled
from sedan_assistant.rules.battle.state import Task, TaskKind
from sedan_assistant.rules.cards.decks import CardEdit, ChangeCards, Draw
from sedan_assistant.rules.cards.tasks import ResolveTask, SkipTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.panzer_scare import PanzerScare
from sedan_assistant.rules.combat.panzer_scare import Tester as Scared
from sedan_assistant.rules.corrections.of_rolls import StrikeOut
from sedan_assistant.rules.cpts import RollCpts, SpendCpts
from sedan_assistant.rules.pieces import Unit, unit_of
from sedan_assistant.rules.pieces.cards import Card, DeckName, own_card
from sedan_assistant.rules.pieces.dice import Roll
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Kind
from sedan_assistant.rules.questions import Question, questions, with_need
from sedan_assistant.rules.running import Attempt, free_id, run
from sedan_assistant.rules.tables import combat_edits
from sedan_assistant.rules.tables.combat_rules import Changes, Modifier
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import NextTurn, RollDice, SetOption
from tests.table import last_shot

PANZER, R35 = Unit(Side.GERMAN, type="PzKpfw III"), Unit(Side.FRENCH, type="R-35")


def need(table, command, *given):
    return run(table.tables, table.journal, Attempt(command), free_id(table.journal), given).need


def test_a_bare_shot_records_nothing_that_was_not_given(table):
    bare = ShotRolled(
        "PzKpfw III",
        "PzKpfw III",
        Side.GERMAN,
        "37 mm long barrel",
        "estimated",
        Band.MEDIUM,
        0,
        Roll((6,), (4,), real=1),
    )
    assert table.attack(PANZER, 4) == bare and table.state.ledger == (AttackRolled((bare,), id=1, turn=1),)


def test_a_full_shot_records_all_that_was_given(table):
    cover = Modifier("Cover", Changes.ROLL, -2)
    table.tables = combat_edits.set_modifiers(
        combat_edits.set_unit_value(table.tables, "defences", "R-35", "4/3"), [cover]
    )
    table.add("R-35")
    target = table.stand("R-35 #1")
    shot = table.attack(
        PANZER, 4, target=unit_of(target), facing="Defence|1", distance="12,50", modifiers=("Cover",), assault=True
    )
    assert (shot.target, shot.target_id, shot.target_kind) == (target.label, target.id, Kind.AFV)
    assert (shot.facing, shot.to_beat, shot.distance, shot.modifiers, shot.bonus) == (
        "Side or rear defence",
        3,
        "12.5",
        (cover,),
        -2,
    )
    assert shot.assault and table.attack(PANZER, 4, target=R35, facing="gone", to_beat="2").to_beat == 2
    with pytest.raises(Refusal):
        table.attack(PANZER, 4, target=R35, facing="gone")


def test_a_machine_gun_is_named_as_one_and_asks_for_its_die(table):
    assert need(table, Attack(Unit(Side.GERMAN, type="PzKpfw I"))) == NeedDie("values", "hmg_die")
    table.give(hmg_die="d10")
    assert table.attack("PzKpfw I", 9).weapon == "MG"
    table.tables = combat_edits.set_unit_value(table.tables, "dice", "Foot", "none")
    skipped = table.attack("infantry")
    assert (skipped.weapon, skipped.roll, skipped.total) == ("", Roll((), ()), None)


def test_the_table_is_told_whose_die_is_wanted(table):
    shot = Attack(PANZER, target=R35, to_beat="d8")
    assert need(table, shot) == NeedFace("PzKpfw III, by our estimate", 6, 0, 1)
    defence = need(table, shot, "3")
    assert "R-35" in defence.purpose and defence.die == "defence|d8|0"
    assert need(table, Attack(PANZER, to_beat="d8"), "3").purpose not in (None, defence.purpose)
    assert need(table, PanzerScare((Scared("Chasseurs"),))) == NeedFace("Chasseurs", 6, 0, 1, "0")
    assert need(table, RollDice("2d6")) == NeedFace("2d6", 6, 0, 2)
    table.give(french_cpts="2d6+1")
    assert need(table, RollCpts((Side.FRENCH,))) == NeedFace("French Cpts", 6, 0, 2, "french", range(2, 13))
    assert need(table, Draw(DeckName.EVENT)).die == "card|event"


def test_sabotage_names_each_die_with_its_round_and_its_failing_faces(table):
    table.add("R-35, B1-bis")
    table.draw(DeckName.EVENT, "sabotage")
    command, (light, heavy) = ResolveTask(table.state.tasks[0].id), table.state.stands
    asked = [need(table, command, *"3" * n) for n in range(3)]
    assert [each.subject for each in asked] == [str(stand.id) for stand in (light, heavy, light)]
    assert [each.purpose.split()[-1] for each in asked] == ["1", "1-2", "1"]
    assert [each.purpose.split()[1] for each in asked] == ["1:", "1:", "2:"]


@pytest.mark.parametrize("named", [True, False])
def test_the_scare_waits_for_the_assaulted_stand_and_then_lets_the_assault_go(table, named):
    table.add("infantry")
    table.do(NextTurn())
    (foot,) = table.state.stands
    assault = Attack(PANZER, target=unit_of(foot) if named else None, assault=True)
    table.do(assault)
    behind, scare = table.state.tasks
    assert scare == Task(scare.id, TaskKind.SCARE, 2, stand=foot.id if named else 0)
    assert (behind.kind, behind.firer, behind.target) == (TaskKind.ASSAULT, PANZER, assault.target)
    table.do(SkipTask(scare.id))
    table.do(assault, 3)
    assert last_shot(table.state).assault and not table.state.tasks


def test_each_kind_of_app_roll_keeps_the_stream_that_saved_games_count(table):
    table.give(aircraft_die="d6", french_cpts="d6")
    table.add("R-35, H-35")
    table.do(ChangeCards((CardEdit(DeckName.EVENT, "", own_card("Fog", lasts="d4"), 1),)))
    table.do(SetOption("dice", "app"))
    table.do(SetOption("sabotage_order", "random"))
    for deck, card in (("german", "air"), ("event", "lines"), ("event", "own:fog"), ("event", "sabotage")):
        table.draw(DeckName(deck), card)
    table.resolve()
    for command in (
        Attack(PANZER, to_beat="d6"),
        PanzerScare((Scared("A"),)),
        RollDice("d8+d4"),
        RollCpts((Side.FRENCH,)),
    ):
        table.do(command)
    streams = "aircraft:german,lines,reminder,sabotage order,sabotage,attack:PzKpfw III,to beat:PzKpfw III,scare:name a,dice:d8,cpts:french"
    assert list(table.state.counts) == streams.split(",")


def test_questions_say_what_each_task_needs_and_whether_it_is_begun(table):
    def asked(*begun):
        every = questions(table.journal, begun)
        return [with_need(table.tables, table.journal, each, free_id(table.journal, begun)) for each in every]

    for deck, card in (("event", "sabotage"), ("event", "lines"), ("german", "air")):
        table.draw(DeckName(deck), card)
    tasks = table.state.tasks
    attempts = [Attempt(ResolveTask(task.id)) for task in tasks]
    needs = [Wanted.STANDS, need(table, attempts[1].command), NeedDie("values", "aircraft_die")]
    waiting = [
        Question(f"task {task.id}", 1, attempt, task, wanted)
        for task, attempt, wanted in zip(tasks, attempts, needs, strict=True)
    ]
    assert asked() == waiting and needs[1].purpose and not any(each.begun for each in waiting)
    draw, lines = Attempt(Draw(DeckName.FRENCH), id=90, turn=1), evolve(attempts[1], id=91, turn=1)
    ready, gone = Attempt(NextTurn(), id=92, turn=1), Attempt(ResolveTask(99), id=93, turn=1)
    assert asked(draw, lines, gone, ready) == [
        waiting[0],
        waiting[1]._replace(attempt=lines),
        waiting[2],
        Question("roll 90", 1, draw, need=NeedCard(DeckName.FRENCH, table.state.decks[DeckName.FRENCH].cards[1:])),
        Question("roll 92", 1, ready),
    ]
    table.do(SetOption("dice", "app"))
    assert asked()[1] == waiting[1]._replace(need=None)


def test_a_card_of_the_referees_keeps_its_text():
    assert own_card(" Fog ", " No air. ") == Card("own:fog", "Fog", "No air.") and own_card("Fog").text == ""
    assert own_card("Fog").is_own and (own_card("Fog").label, Card("k", "Long", short="S").label) == ("Fog", "S")


def test_sabotage_records_who_passed_and_who_failed(table):
    table.add("R-35, B1-bis")
    table.draw(DeckName.EVENT, "sabotage")
    table.resolve(2, 2)
    light, heavy = table.state.stands
    rolled = [(test.stand, test.result) for test in table.state.last(Sabotaged).tests]
    assert rolled == [(light.id, "passes"), (heavy.id, "fails")]


def test_a_roll_is_pinned_to_the_card_that_called_for_it(table):
    table.give(aircraft_die="d6")
    for deck, card, kind in ((DeckName.GERMAN, "air", AircraftRolled), (DeckName.EVENT, "lines", TurnsRolled)):
        table.draw(deck, card)
        table.resolve(3)
        assert table.state.shown[deck].led_to == (table.state.last(kind),)


def test_a_card_of_the_referees_leaves_a_reminder_for_a_number_or_a_total(table):
    cards = own_card("Fog", lasts="2"), own_card("Rain", lasts="2d6")
    table.do(ChangeCards(tuple(CardEdit(DeckName.EVENT, "", card, 1) for card in cards)))
    table.draw(DeckName.EVENT, "own:fog")
    table.draw(DeckName.EVENT, "own:rain")
    table.resolve("=7")
    left = [(effect.kind, effect.first, effect.last, effect.text) for effect in table.state.effects]
    assert left == [("reminder", 1, 2, "Fog"), ("reminder", 1, 7, "Rain")]
    rolled = table.state.last(TurnsRolled)
    assert (rolled.roll.total, rolled.through) == (7, 7)


def test_a_shot_that_is_struck_out_or_rolled_again_says_which(table):
    table.add("2 x R-35")
    first, second = table.state.stands
    table.attack(unit_of(first), 1)
    table.attack(unit_of(second), 1)
    shot = table.last_roll
    table.reroll(2)
    assert [(each.id, each.shots[0].firer) for each in table.did(AttackRolled)] == [(shot, second.label)]
    table.do(RollDice("d6"), 1)
    table.do(StrikeOut(shot))
    assert table.did(StruckOut) == [StruckOut(shot, "shot", (second.label,), (second.id,))]
    assert have_fired(table.state) == {first.id}


def test_every_cpt_spent_can_be_given_back(table):
    table.give(french_cpts="d6")
    table.do(RollCpts((Side.FRENCH,)), 4)
    table.do(SpendCpts(Side.FRENCH))
    table.do(SpendCpts(Side.FRENCH, -1))
    assert table.state.cpts[Side.FRENCH].left == 4
