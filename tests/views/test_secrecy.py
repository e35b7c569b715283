"""Two games that differ only in a secret look the same to every viewer who may not see it."""

import json
import random
import re
from pathlib import Path

import pytest
from attrs import evolve

from sedan_assistant.importing.scenarios.files import read_scenario, starter_forces
from sedan_assistant.importing.scenarios.from_game import scenario_of
from sedan_assistant.printing.labels import SECRET_TAGS, label_groups
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.briefing import briefing
from sedan_assistant.reports.dice_record import dice_record
from sedan_assistant.reports.forum import forum_text
from sedan_assistant.reports.log import as_json, as_text, log_line
from sedan_assistant.reports.pages import web_page
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.rolls import Rallied, Rolled, Sabotaged, ScareRolled
from sedan_assistant.rules.battle.scenario import Arrival, HiddenStands, Reminder
from sedan_assistant.rules.cards import sabotage
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask
from sedan_assistant.rules.combat import panzer_scare
from sedan_assistant.rules.combat.attack import Attack, aim_of
from sedan_assistant.rules.combat.panzer_scare import PanzerScare
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.by_hand import MoveCard, SetTurn
from sedan_assistant.rules.corrections.of_rolls import Reroll, StrikeOut
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.forces.hiding import Hide, Reveal
from sedan_assistant.rules.forces.roster import (
    AddFrenchAfv,
    AddStands,
    Line,
    Mark,
    RenameStand,
    SetStatus,
    force_of,
    uses_roster,
)
from sedan_assistant.rules.notepad import AddReminder, ChangeNote, Note, RollPrivately, SettleReminder
from sedan_assistant.rules.pieces import Kind, Unit, unit_of
from sedan_assistant.rules.pieces.cards import DECKS, DeckName, Pile
from sedan_assistant.rules.pieces.sides import SIDES, Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.scenario.arrivals import Delay
from sedan_assistant.rules.tables.combat_edits import with_combat
from sedan_assistant.rules.tables.combat_rules import RallyRule
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.rules.tables.table_edits import set_values
from sedan_assistant.rules.turns import NextTurn, SetOption
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.console import Console
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.shipped import dyle_book
from sedan_assistant.views.board import tiles
from sedan_assistant.views.commands import Give, LetApp, Redo, Undo
from sedan_assistant.views.log_corrections import corrections_for, mark_of
from sedan_assistant.views.players import players_view
from sedan_assistant.views.question_text import named_in_full, question_title
from sedan_assistant.views.screen import strip_view
from sedan_assistant.views.seats import Players, Seat
from sedan_assistant.views.secrecy import Viewer, seen_by
from sedan_assistant.views.situation import card_face, effect_chips
from tests.armies import PRINTED, adding
from tests.games import do, open_battle, record
from tests.midgame import club_tables
from tests.session.moves import last_roll
from tests.session.player import Player, offers_in
from tests.taught import DESTROYED, PINNED

SECRETS = read_scenario(PRINTED, Path(__file__).with_name("secrets.toml"))
BOARD, GERMAN, FRENCH, TABLE, REFEREE = Viewer.BOARD, Viewer.GERMAN, Viewer.FRENCH, Viewer.TABLE, Viewer.REFEREE
# In SECRETS: the tags of the stands that are there from the start.
OPEN = {Side.GERMAN: (1, 2, 3, 4), Side.FRENCH: (51, 52, 53, 54, 55)}
BUNKER, PASSING = 56, 1


@pytest.fixture
def start(tmp_path):
    started, folder = [], DataFolder(tmp_path)
    folder.save_tables(with_combat(club_tables(), rally=RallyRule("d6", 4)))

    def start(scenario=SECRETS, seed=1):
        started.append(BattleSession.from_scenario(folder, tmp_path / f"{len(started)}.sedan", seed, scenario))
        return started[-1]

    yield start
    for battle in started:
        battle.close()


def tagged(battle, tag):
    return next(stand for stand in battle.state.stands if stand.tag == tag)


def named(battle, name):
    return next(stand for stand in battle.state.stands if stand.name == name)


def panzer_iv(battle):
    return named(battle, "PzKpfw IV")


def log_of(battle, viewer):
    return [log_line(action).text for action in battle.seen[viewer].actions]


def told(battle, **more):
    return forum_text(report("Secrets", battle.journal, dyle_book(), **more))


def knowing(battle, word):
    """The viewers who can find the word in their state or their log."""
    return {each for each in Viewer if re.search(word, repr([battle.seen[each].state, log_of(battle, each)]))}


def shot(battle, firer, target, **more):
    firer, target = (tagged(battle, tag) for tag in (firer, target))
    return Attack(Unit(firer.side, firer.id), target=Unit(target.side, target.id), **more)


def output(battle, viewer, update=None):
    """All that is shown, said or printed for a viewer. Ids are left out, since no screen shows one."""
    seen, tables = battle.seen[viewer], battle.tables
    state, book = seen.state, tables.book
    parts = [
        [tile.spoken for side in SIDES for tile in tiles(tables, state, side, "")],
        [state.lost(side) for side in SIDES],
        (
            effect_chips(state),
            [offer.label for offer in strip_view(tables, state, viewer).effects],
            [card_face(book, state, deck) for deck in DECKS],
        ),
        (uses_roster(state), [stand.label for stand in sabotage.eligible(state)]),
        [(line.when, line.text, line.undone) for line in map(log_line, seen.actions)],
        [mark_of(action, state) for action in seen.actions[-8:]],
        [offer.label for action in seen.actions[-4:] for offer in corrections_for(tables, state, action)],
        [record.summary() for record in dice_record(seen)],
        players_view(tables, seen, "").described(),
    ]
    if viewer == BOARD:
        update = update or battle.current()
        board = Player(battle)
        parts += [board.page, [(offer.spoken, offer.does is None) for offer in offers_in(board.view)]]
        parts.append(battle.seen_from(Seat(BOARD), "", update).message)
        parts += [update.done, update.message, update.refused, update.undoes, update.can_redo]
        parts += [
            (question_title(each, state), named_in_full([each], state), getattr(each.need, "purpose", ""))
            for each in update.questions
        ]
        parts.append(report("Secrets", battle.journal, dyle_book(), whole_log=True))
        parts += [group for group in label_groups(tables.user.combat, battle.state) if group[0] != SECRET_TAGS]
        parts.append(force_of(state, "Saved", SIDES))
    elif viewer != TABLE:
        parts.append(briefing(tables, battle.state, Side(viewer)))
        phone = Player(battle, str(viewer), Seat(viewer, Players.ALL))
        parts += [phone.page, [offer.spoken for offer in phone.offers()]]
    return parts


def raw(battle, viewer):
    """Every value that the filter lets through, shown or not."""
    seen = battle.seen[viewer]
    return repr([seen.state, *((action.outcomes, action.state) for action in seen.actions[-3:] + seen.actions[:1])])


def a_move(pick, last_turn=6):
    """A function from a battle to a command."""
    tag, french = pick.choice(OPEN[Side.GERMAN]), pick.choice(OPEN[Side.FRENCH])
    deck, turn, back = pick.choice(DECKS), pick.randint(1, last_turn), pick.randint(1, 4)
    result, dice = pick.choice((PINNED, DESTROYED)), pick.choice(("app", "app", "table"))

    def past_shot(battle):
        rolls = [fact.id for fact in battle.state.ledger if isinstance(fact, Rolled)]
        return rolls[-back] if back <= len(rolls) else 0

    moves = {
        lambda b: NextTurn() if b.state.turn < last_turn else SetTurn(1): 4,
        lambda b: SetTurn(turn): 3,
        lambda b: Undo(): 5,
        lambda b: Redo(): 2,
        lambda b: Draw(deck): 3,
        lambda b: RollCpts(): 1,
        lambda b: SetOption("dice", dice): 1,
        lambda b: shot(b, tag, french): 3,
        lambda b: shot(b, french, tag): 3,
        lambda b: shot(b, tag, 53, assault=True): 1,
        lambda b: PanzerScare((panzer_scare.Tester(stand=tagged(b, 53).id),)): 1,
        lambda b: Mark(tagged(b, tag).id, "shaken"): 1,
        lambda b: Rally(SIDES): 1,
        lambda b: SetResult(past_shot(b), result): 1,
        lambda b: StrikeOut(past_shot(b)): 1,
        lambda b: Reroll(getattr(b.current().state.last(Rolled), "id", 0)): 1,
        lambda b: LetApp(next((each.id for each in b.current().questions if each.is_roll), "")): 3,
    }
    (move,) = pick.choices(list(moves), list(moves.values()))
    return move


def german(**changes):
    return evolve(SECRETS, german=evolve(SECRETS.german, **changes))


def french(**changes):
    return evolve(SECRETS, french=evolve(SECRETS.french, **changes))


QUARRY, (H_39, CHAR_B) = SECRETS.german.arrivals[0], SECRETS.french.arrivals
LATE_CHAR = evolve(CHAR_B, turn=8)
NO_AFV = "3 x infantry, 2 x infantry, bunker"
NO_GERMAN, NO_FRENCH, NO_SIDE = (BOARD, FRENCH, TABLE), (BOARD, GERMAN, TABLE), (BOARD, GERMAN, FRENCH, TABLE)
AMBUSH = french(hidden=(HiddenStands("Somua, Zouaves (foot)", "the wood"),))
# Two scenarios, the viewers who may not tell them apart, and the last turn on which the secret holds.
PAIRS = {
    "a briefing": (SECRETS, german(briefing="Go round the left."), NO_GERMAN, 6),
    "whether anything arrives": (SECRETS, german(arrivals=()), NO_GERMAN, 2),
    "how many arrive, and a doubtful line": (
        SECRETS,
        german(arrivals=(QUARRY, Arrival(5, "3 x Zebra, minefield", "the wood", True))),
        NO_GERMAN,
        4,
    ),
    "a side's only AFV": (
        french(forces=NO_AFV, arrivals=(LATE_CHAR,)),
        french(forces=NO_AFV, arrivals=()),
        NO_FRENCH,
        6,
    ),
    "hidden stands": (french(arrivals=()), french(arrivals=(), hidden=AMBUSH.french.hidden), NO_FRENCH, 6),
    "a hiding place": (AMBUSH, french(hidden=(HiddenStands("Somua, Zouaves (foot)", "the mill"),)), NO_FRENCH, 6),
    "a minefield": (SECRETS, french(forces=SECRETS.french.forces + "\nminefield"), NO_FRENCH, 3),
    "a reminder": (SECRETS, evolve(SECRETS, reminders=()), NO_SIDE, 3),
    "the words and the number of the reminders that are due": (
        evolve(SECRETS, reminders=(Reminder(1, "Fog", 9), Reminder(2, "Fog", secret=True))),
        evolve(
            SECRETS, reminders=(Reminder(1, "Fog", 9), Reminder(2, "Rain", 5, True), Reminder(2, "Duds", secret=True))
        ),
        NO_SIDE,
        3,
    ),
}


def assert_alike(games, viewers, updates=(None, None)):
    for viewer in viewers:
        first, second = (output(game, viewer, update) for game, update in zip(games, updates, strict=True))
        assert first == second, viewer
    for game in games:
        board, table = game.seen[BOARD].state, game.seen[TABLE].state
        # The board adds only what is in the piles.
        assert evolve(board, decks=table.decks, shown=table.shown) == table


def send_both(games, move, viewers):
    updates = [game.send(move(game)) for game in games]
    assert_alike(games, viewers, updates)
    return updates[0]


@pytest.mark.parametrize(("seed", "secret"), list(enumerate(PAIRS)))
def test_games_that_differ_only_in_a_secret_look_the_same(start, secret, seed):
    one, other, viewers, last_turn = PAIRS[secret]
    games, pick = (start(one, seed), start(other, seed)), random.Random(seed)
    for _ in range(40):
        send_both(games, a_move(pick, last_turn), viewers)
        assert log_of(games[0], BOARD) == log_of(games[0], TABLE)
    assert raw(games[0], REFEREE) != raw(games[1], REFEREE)


def test_an_arrival_that_is_undone_leaves_neither_its_name_nor_its_place(start):
    games = start(), start(german(arrivals=(evolve(QUARRY, forces="PzKpfw IV Adler", where="the mill"),)))
    for game in games:
        arrival = next(stand for stand in game.state.stands if stand.side == Side.GERMAN and stand.is_secret)
        do(game, SetTurn(3))
        do(game, shot(game, arrival.tag, 51), Undo(), Undo())
    assert_alike(games, NO_GERMAN)


def test_hidden_stands_that_pass_sabotage_a_rally_and_the_scare_leave_no_trace_with_real_dice(start):
    # With this seed the hidden stands pass.
    games = start(seed=PASSING), start(AMBUSH, PASSING)
    somua, zouaves = named(games[1], "Somua"), named(games[1], "Zouaves")
    for game in games:
        do(game, SetOption("dice", "table"), SetOption("cards", "table"))
    do(games[1], Mark(zouaves.id, "pinned"))

    def roll(command, *faces):
        assert not send_both(games, command, NO_FRENCH).refused
        for face in faces:
            assert not send_both(games, lambda b, face=face: Give(b.questions[-1].id, (face,)), NO_FRENCH).refused
        assert not any(each.begun for game in games for each in game.questions)

    def scare(battle):
        testing = (each for each in battle.state.stands if each.tag == 53 or each.name == "Zouaves")
        return PanzerScare(tuple(panzer_scare.Tester(stand=each.id) for each in testing))

    roll(lambda b: Mark(tagged(b, 54).id, "pinned"))
    roll(lambda b: Rally((Side.FRENCH,)), "2")
    roll(scare, "3")
    roll(lambda b: Draw(DeckName.EVENT), "sabotage")
    roll(lambda b: ResolveTask(b.state.tasks[0].id), "6", "6", "1")
    for kind, stand in ((Rallied, zouaves), (ScareRolled, zouaves), (Sabotaged, somua)):
        assert stand.id in [test.stand for test in games[1].seen[FRENCH].state.last(kind).tests]


def test_what_the_referee_writes_rolls_and_moves_in_private_leaves_no_trace(start):
    games, pick = (start(AMBUSH), start(AMBUSH)), random.Random(1)
    for game, word, dice in zip(games, ("Left", "Right"), ("d6", "3d6"), strict=True):
        somua = named(game, "Somua").id
        do(game, Hide(somua, word), RenameStand(somua, word), Note(word, private=True), RollPrivately(dice))
        do(game, ChangeNote(game.state.notes[0].id, word * 2), AddReminder(8, word))
    do(games[1], Note("More", private=True), AddStands(Side.FRENCH, (Line(2, "Spahis"),), hidden=True))
    do(games[1], RollPrivately("d6"))
    assert games[1].current().undoes == "secret change"
    for game in games:
        do(game, RollCpts())
    floors = [len(game.journal.standing()) for game in games]
    for _ in range(25):
        move = a_move(pick, 3)
        if move(games[0]) != Undo() or len(games[0].journal.standing()) > floors[0]:
            send_both(games, move, NO_FRENCH)
    assert knowing(games[0], "LeftLeft|Private roll") == {REFEREE}


def test_only_the_board_and_the_referee_know_the_piles(start):
    games = start(), start()
    for game, card in zip(games, ("air", "none"), strict=True):
        do(game, MoveCard(DeckName.GERMAN, card, Pile.DISCARDS))
    assert_alike(games, (GERMAN, FRENCH, TABLE))
    assert raw(games[0], TABLE) == raw(games[1], TABLE) and output(games[0], BOARD) != output(games[1], BOARD)


def test_nobody_sees_the_seed(start):
    games = start(seed=123456), start(seed=654321)
    for viewer in Viewer:
        assert raw(games[0], viewer) == raw(games[1], viewer)


WORDS = {
    "Only the Germans": {GERMAN},
    "Only the French": {FRENCH},
    "quarry": {GERMAN},
    "orchard": {FRENCH},
    "Fog": set(),
    "(?i)bunker'": {BOARD, GERMAN, FRENCH, TABLE},
    "H-39'": {BOARD, GERMAN, FRENCH, TABLE},
}


@pytest.mark.parametrize("back", [(), (SetTurn(5), SettleReminder(True), Undo(), Undo())], ids=["not yet", "undone"])
def test_each_secret_reaches_just_those_who_may_know_it(start, back):
    battle = start()
    do(battle, NextTurn(), *back)
    for word, viewers in WORDS.items():
        assert {viewer for viewer in Viewer if re.search(word, raw(battle, viewer))} == {REFEREE, *viewers}, word


def test_undoing_an_arrival_says_only_the_turn(start):
    assert do(start(), NextTurn(), NextTurn(), Undo()).done == "Undone: Turn 3 begins."


def test_secrets_that_were_set_back_stay_in_the_log_and_come_again_and_the_game_reopens(start):
    battle = start()
    do(battle, SetTurn(4), SettleReminder(True))
    do(battle, SetStatus((panzer_iv(battle).id,), Status.IMMOBILISED), SetTurn(2))
    assert Console(battle).view().armies[0].summary.label == "4 stands"
    assert not re.search("Fog|quarry|PzKpfw IV", repr(evolve(battle.seen[BOARD].state, ledger=())))
    assert all(word in " ".join(log_of(battle, TABLE)) for word in ("Fog", "the quarry"))
    assert "the quarry" in do(battle, NextTurn()).message and panzer_iv(battle).status == Status.IMMOBILISED
    assert "A secret reminder is due." in do(battle, NextTurn()).message
    do(battle, SettleReminder(True))
    assert [chip.text for chip in effect_chips(battle.current().state)].count("Fog: this turn") == 1
    battle.close()
    again = open_battle(battle.path)
    assert record(again) == record(battle)
    again.close()


def test_a_secret_arrival_that_is_delayed_as_it_comes_is_secret_again(start):
    battle = start()
    do(battle, SetTurn(3))
    update = do(battle, Delay((panzer_iv(battle).id,), "the quarry"))
    assert (update.done, update.undoes) == ("", "secret change") and "quarry" not in repr(battle.seen[BOARD].state)
    assert log_of(battle, REFEREE)[-1] == f"{panzer_iv(battle).label}: due on turn 4."
    assert do(battle, Undo()).done == "Undone."


def test_a_secret_afv_does_not_change_how_sabotage_is_played(start):
    games = [start(french(forces=NO_AFV, arrivals=arrivals)) for arrivals in ((LATE_CHAR,), ())]
    first, second = (do(game, AddFrenchAfv("R-35")).state.stands[-1] for game in games)
    assert not first.in_roster and not second.in_roster


def test_a_die_is_not_asked_for_a_stand_that_is_secret_again(start):
    battle = start()
    do(battle, SetOption("dice", "table"), SetTurn(3))
    assert do(battle, shot(battle, panzer_iv(battle).tag, 51)).questions
    assert not do(battle, Undo()).questions
    assert do(battle, Redo()).questions


def test_a_shot_by_a_stand_in_open_reserve_is_shown_to_all(start):
    battle = start()
    do(battle, shot(battle, 2, 52), SetStatus((tagged(battle, 1).id,), Status.OFF_TABLE), shot(battle, 1, 51))
    shown = {players_view(PRINTED, battle.seen[viewer], "").shot.who for viewer in Viewer}
    assert shown == {"PzKpfw III (1) fires at R-35 (51)"}


@pytest.mark.parametrize("reveal", [lambda b: shot(b, 2, BUNKER), lambda b: Reveal((tagged(b, BUNKER).id,))])
def test_a_fortification_is_revealed_in_one_step_and_hidden_again_by_undo(start, reveal):
    battle = start()

    def tags():
        return [tile.tag for tile in players_view(PRINTED, battle.seen[TABLE], "").armies[1].tiles]

    assert BUNKER in tags()
    do(battle, Hide(tagged(battle, BUNKER).id))
    assert BUNKER not in tags()
    assert "Revealed: bunker (56)." in do(battle, reveal(battle)).done and BUNKER in tags()
    do(battle, Undo())
    assert BUNKER not in tags() and "Revealed" not in " ".join(log_of(battle, TABLE))


def test_a_tag_that_is_secret_is_neither_printed_with_the_others_nor_given_again(start):
    battle = start()
    groups = {
        title: [label.number for label in labels] for title, labels in label_groups(PRINTED.user.combat, battle.state)
    }
    assert groups["German tags"] == ["1", "2", "3", "4"]
    secret = [stand.tag for stand in battle.state.stands if stand.is_secret]
    assert groups[SECRET_TAGS] == list(map(str, secret)) and len(secret) == 2
    added = do(battle, adding(Side.GERMAN, "50 x lorry")).state.stands[-50:]
    assert not {stand.tag for stand in added} & set(secret)


def test_secret_tags_are_scattered_and_the_same_for_each_battle_and_kit_of_a_scenario(start):
    scenario = french(hidden=(HiddenStands("4 x Zouaves (foot)"),))
    games = start(scenario, 1), start(scenario, 2)
    first, second = ([(stand.tag, stand.name) for stand in game.state.stands] for game in games)
    assert first == second and len(dict(first)) == len(first)
    assert label_groups(PRINTED.user.combat, games[0].state) == label_groups(PRINTED.user.combat, games[1].state)
    tags = sorted(tag for tag, name in first if name == "Zouaves")
    assert tags[0] > 57 and tags[-1] < 100 and tags[-1] - tags[0] > 3
    assert [stand.tag for stand in games[0].seen[GERMAN].state.roster(Side.FRENCH)] == list(range(51, 58))


def test_the_text_and_json_reports_hold_the_secret_stands_and_the_web_page_does_not(start):
    battle = start()
    journal, secret = battle.journal, panzer_iv(battle)
    assert secret.label in as_text(journal) and f'"tag": {secret.tag},' in as_json(journal)
    assert "PzKpfw IV" not in web_page(report("Secrets", journal, dyle_book(), whole_log=True))


def test_the_set_up_as_a_scenario_leaves_the_referees_own_tables_out(start):
    carried = set_values(PRINTED, {"hmg_die": "d12"}).user
    battle = start(evolve(SECRETS, tables=carried))
    assert battle.tables.user.sheets and carried != UserTables()
    assert scenario_of(battle.tables, battle.journal).tables == carried


@pytest.mark.parametrize("tell", [True, False])
def test_a_secret_reminder_that_comes_due_waits_for_the_referee(start, tell):
    battle = start()
    assert "A secret reminder is due." in do(battle, SetTurn(4)).message and knowing(battle, "Fog") == {REFEREE}
    assert Seat(GERMAN, Players.ALL).may(SettleReminder(True), Console(battle, "german", Seat(GERMAN)).scene())
    do(battle, SettleReminder(tell))
    assert knowing(battle, "Fog") == (set(Viewer) if tell else {REFEREE})
    assert not battle.seen[BOARD].state.due_reminders and battle.send(SettleReminder(False)).refused
    do(battle, Undo())
    assert knowing(battle, "Fog") == {REFEREE} and battle.seen[BOARD].state.due_reminders


def test_a_note_is_edited_switched_and_removed_and_is_seen_only_as_it_now_stands(start):
    battle = start()
    do(battle, Note("Duds", private=True))
    note = battle.state.notes[0].id
    assert knowing(battle, "Duds") == {REFEREE} and "Duds" not in told(battle, whole_log=True)
    do(battle, ChangeNote(note, "Sunny"), ChangeNote(note, private=False))
    assert (knowing(battle, "Duds"), knowing(battle, "Sunny")) == ({REFEREE}, set(Viewer))
    assert told(battle).count("Sunny") == 1 and "Duds" not in told(battle, whole_log=True)
    for change in (ChangeNote(note, private=True), ChangeNote(note, "")):
        do(battle, change)
        assert knowing(battle, "Sunny") == {REFEREE} and "Sunny" not in told(battle, whole_log=True)
        do(battle, Undo())
        assert "Sunny" in told(battle)
    do(battle, ChangeNote(note, ""))
    assert "Sunny" not in told(battle, secrets=True) and battle.send(ChangeNote(note, "Again")).refused


def test_a_private_note_that_was_shared_by_mistake_is_taken_back_by_undo(start):
    battle = start()
    do(battle, Note("Duds", private=True))
    do(battle, ChangeNote(battle.state.notes[0].id, private=False), Undo())
    assert knowing(battle, "Duds") == {REFEREE}
    do(battle, Undo())
    assert knowing(battle, "Duds") == {REFEREE}


def test_the_app_makes_a_private_roll_even_with_real_dice(start):
    battle = start()
    update = do(battle, SetOption("dice", "table"), RollPrivately("2d6"))
    assert not (update.questions or update.done) and len(battle.state.private_rolls[0].faces) == 2
    assert knowing(battle, "Private roll") == {REFEREE}


def test_the_suggested_forces_list_no_secret_stand():
    forces = starter_forces(PRINTED)
    stonne = next(each for each in forces if "Stonne" in each.name)
    assert not re.search("B1|three kinds", repr(stonne)) and stonne.lines[Side.FRENCH]
    assert Kind.MINEFIELD not in {line.kind for each in forces for lines in each.lines.values() for line in lines}


def test_a_secret_arrival_that_is_marked_immobilised_stays_secret_and_still_arrives(start):
    battle = start()
    char = named(battle, "Char B1-bis")
    assert not battle.send(SetStatus((char.id,), Status.IMMOBILISED), by="french").refused
    assert knowing(battle, rf"B1-bis \({char.tag}") == {FRENCH, REFEREE}
    assert char.label in do(battle, SetTurn(4)).done
    assert battle.seen[GERMAN].state.stand(char.id).status == Status.IMMOBILISED


def test_hidden_stands_that_are_lost_are_revealed_so_that_every_count_agrees(start):
    battle = start(AMBUSH)
    stands = named(battle, "Somua"), named(battle, "Zouaves")
    do(battle, NextTurn(), SetStatus(tuple(each.id for each in stands), Status.DESTROYED))
    assert {battle.seen[viewer].state.lost(Side.FRENCH) for viewer in Viewer} == {2}
    assert all(f"{each.label}: destroyed, turn 2" in told(battle) for each in stands)
    assert "came into view" not in told(battle) and knowing(battle, "the wood") == {FRENCH, REFEREE}
    do(battle, Undo())
    assert knowing(battle, "Zouaves") == {FRENCH, REFEREE}


def test_what_was_seen_stays_in_the_log_and_the_story_when_a_stand_hides_again(start):
    battle = start(AMBUSH)
    somua, seen = named(battle, "Somua"), battle.seen[GERMAN]
    do(battle, shot(battle, somua.tag, 1))
    do(battle, SetResult(last_roll(battle), DESTROYED), shot(battle, 2, somua.tag))
    do(battle, SetResult(last_roll(battle), PINNED))
    before = log_of(battle, GERMAN), [mark_of(action, seen.state) for action in seen.actions]
    do(battle, Hide(somua.id, "the barn"), Hide(somua.id, "the ditch"), Rally((Side.FRENCH,)))
    assert log_of(battle, GERMAN) == [*before[0], f"{somua.label} is now hidden."]
    assert [mark_of(action, seen.state) for action in seen.actions] == [*before[1], ""]
    assert not seen.state.find_stand(somua.id) and knowing(battle, "barn|ditch") == {FRENCH, REFEREE}
    assert (
        f"The French {somua.label} struck from hiding, and destroyed the PzKpfw III (1). "
        f"The French {somua.label} went into hiding."
    ) in told(battle)
    assert f"{somua.label}: hidden" in told(battle) and not re.search("barn|ditch", told(battle))
    score = re.search("French: lost none of.*", told(battle))[0]
    do(battle, Reveal((somua.id,)))
    assert score in told(battle)
    assert f"went into hiding. The French {somua.label} came into view." in told(battle)
    assert not seen.state.last(Rallied) and battle.seen[FRENCH].state.last(Rallied)
    assert "Corrected" not in [mark_of(action, seen.state) for action in seen.actions[-3:]]


def test_a_correction_neither_hides_a_stand_again_nor_reveals_one_that_has_hidden_since(start):
    battle = start(AMBUSH)
    somua = named(battle, "Somua")
    do(battle, shot(battle, somua.tag, 1))
    do(battle, StrikeOut(last_roll(battle)), shot(battle, 1, somua.tag))
    do(battle, evolve(aim_of(battle.state.last(AttackRolled)), target=unit_of(tagged(battle, 51))))
    assert not named(battle, "Somua").is_hidden
    do(battle, shot(battle, somua.tag, 2), Hide(somua.id, "the barn"))
    do(battle, Reroll(last_roll(battle)))
    assert named(battle, "Somua").hiding == "the barn"


def test_a_hidden_reserve_is_off_table_in_the_json(start):
    battle = start()
    do(battle, SetStatus((tagged(battle, 1).id,), Status.OFF_TABLE), Hide(tagged(battle, 1).id))
    do(battle, Hide(tagged(battle, 2).id))
    statuses = {each["tag"]: each["status"] for each in json.loads(as_json(battle.journal))["stands"]}
    assert (statuses[1], statuses[2]) == ("off table", "on table")


def test_the_report_holds_every_kind_of_secret_only_when_it_is_asked_to(start):
    battle = start(AMBUSH)
    do(battle, Note("Duds", private=True), RollPrivately("d6"), Hide(named(battle, "Somua").id, "the barn"))
    words = ("Only the Germans", "Only the French", "PzKpfw IV", "Zouaves", "the barn", "Fog", "Duds", "Private roll")
    assert [word for word in words if word in told(battle, secrets=True)] == list(words)
    assert not [word for word in words if word in told(battle, whole_log=True)]


def test_hidden_stands_in_a_battle_with_no_roster_leave_the_tiles_of_bare_types(tmp_path):
    battle = BattleSession.new(DataFolder(tmp_path), tmp_path / "quick.sedan", 1)

    def names():
        return [tile.name for tile in tiles(battle.tables, seen_by(battle.state, BOARD), Side.FRENCH, "")]

    before = names()
    do(battle, AddStands(Side.FRENCH, (Line(1, "Zouaves"), Line(1, "R-35")), hidden=True))
    zouaves = named(battle, "Zouaves")
    assert names() == before and knowing(battle, "Zouaves") == {FRENCH, REFEREE}
    assert [stand.name for stand in sabotage.eligible(battle.state)] == ["R-35"]
    do(battle, Reveal((zouaves.id,)))
    assert set(names()) == {*before, "Zouaves"}
    do(battle, SetStatus((zouaves.id,), Status.DESTROYED))
    assert battle.seen[TABLE].state.lost(Side.FRENCH) == 1
    battle.close()
