"""Two games that differ only in a secret look the same to every viewer who may not see it."""

import random
import re
from pathlib import Path
from typing import get_args

import pytest
from attrs import evolve

from sedan_assistant.importing.scenarios.files import read_scenario
from sedan_assistant.importing.scenarios.from_game import scenario_of
from sedan_assistant.printing.labels import label_groups
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.briefing import briefing
from sedan_assistant.reports.dice_record import dice_record
from sedan_assistant.reports.log import as_json, as_text, log_line
from sedan_assistant.reports.pages import web_page
from sedan_assistant.rules.battle.any_outcome import AnyOutcome
from sedan_assistant.rules.battle.rolls import Rolled
from sedan_assistant.rules.battle.scenario import Arrival, HiddenStands, Reminder
from sedan_assistant.rules.cards import sabotage
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask
from sedan_assistant.rules.combat import panzer_scare
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.panzer_scare import PanzerScare
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.by_hand import MoveCard, SetTurn
from sedan_assistant.rules.corrections.of_rolls import Reroll, StrikeOut
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.forces.roster import AddFrenchAfv, Mark, RenameStand, Reveal, SetStatus, uses_roster
from sedan_assistant.rules.pieces import Unit
from sedan_assistant.rules.pieces.cards import DECKS, DeckName, Pile
from sedan_assistant.rules.pieces.sides import SIDES, Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.scenario.arrivals import Delay
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.rules.tables.table_edits import set_values
from sedan_assistant.rules.turns import NextTurn, Note, SetOption
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.console import Console
from sedan_assistant.storage import codec
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.shipped import dyle_book
from sedan_assistant.views.board import tiles
from sedan_assistant.views.commands import LetApp, Redo, Undo
from sedan_assistant.views.log_corrections import corrections_for
from sedan_assistant.views.players import players_view
from sedan_assistant.views.question_text import named_in_full, question_title
from sedan_assistant.views.screen import strip_view
from sedan_assistant.views.seats import Seat
from sedan_assistant.views.secrecy import Viewer
from sedan_assistant.views.situation import card_face, effect_chips
from tests.armies import PRINTED, adding
from tests.games import do, open_battle, record
from tests.midgame import club_tables
from tests.session.moves import last_roll, play
from tests.session.player import offers_in
from tests.taught import DESTROYED, PINNED

SECRETS = read_scenario(PRINTED, Path(__file__).with_name("secrets.toml"))
BOARD, GERMAN, FRENCH, TABLE = Viewer.BOARD, Viewer.GERMAN, Viewer.FRENCH, Viewer.TABLE
# In SECRETS: the tags of the stands that are there from the start, and of the others.
OPEN = {Side.GERMAN: (1, 2, 3, 4), Side.FRENCH: (51, 52, 53, 54, 55)}
PANZER_IV, BUNKER = 5, 56


@pytest.fixture
def start(tmp_path):
    started, folder = [], DataFolder(tmp_path)
    folder.save_tables(club_tables())

    def start(scenario=SECRETS, seed=1):
        started.append(BattleSession.from_scenario(folder, tmp_path / f"{len(started)}.sedan", seed, scenario))
        return started[-1]

    yield start
    for battle in started:
        battle.close()


def tagged(battle, tag):
    return next(stand for stand in battle.state.stands if stand.tag == tag)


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
        [offer.label for action in seen.actions[-4:] for offer in corrections_for(tables, state, action)],
        [record.summary() for record in dice_record(seen)],
        players_view(tables, seen, "").described(),
    ]
    if viewer == BOARD:
        update = update or battle.current()
        parts.append([(offer.spoken, offer.does is None) for offer in offers_in(Console(battle).view())])
        parts.append(battle.seen_from(Seat(BOARD), "", update).message)
        parts += [update.done, update.message, update.refused, update.undoes, update.can_redo]
        parts += [
            (question_title(each, state), named_in_full([each], state), getattr(each.need, "purpose", ""))
            for each in update.questions
        ]
        parts.append(report("Secrets", battle.journal, dyle_book(), whole_log=True))
        parts += [group for group in label_groups(tables.user.combat, battle.state) if "Secret" not in group[0]]
    elif viewer != TABLE:
        parts.append(briefing(tables, battle.state, Side(viewer)))
    return parts


def raw(battle, viewer):
    """Every value that the filter lets through, shown or not."""
    seen = battle.seen[viewer]
    return repr([seen.state, *((action.outcomes, action.state) for action in seen.actions[-3:] + seen.actions[:1])])


def a_move(pick, also=(), last_turn=6):
    """A function from a battle to a command. `also` adds German tags to those that fire and are fired at."""
    tag, french = pick.choice((*OPEN[Side.GERMAN], *also * 3)), pick.choice(OPEN[Side.FRENCH])
    deck, turn, back = pick.choice(DECKS), pick.randint(1, last_turn), pick.randint(1, 4)
    result, dice = pick.choice((PINNED, DESTROYED)), pick.choice(("app", "app", "table"))

    def own(battle):
        """The board has no tile for a stand that is still secret."""
        return 1 if tagged(battle, tag).due else tag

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
        lambda b: shot(b, own(b), french): 3,
        lambda b: shot(b, french, own(b)): 3,
        lambda b: shot(b, own(b), 53, assault=True): 1,
        lambda b: PanzerScare((panzer_scare.Tester(stand=tagged(b, 53).id),)): 1,
        lambda b: Mark(tagged(b, own(b)).id, "shaken"): 1,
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


def awaited(battle):
    return bool(tagged(battle, PANZER_IV).due)


QUARRY, (H_39, CHAR_B) = SECRETS.german.arrivals[0], SECRETS.french.arrivals
LATE_CHAR = evolve(CHAR_B, turn=8)
NO_AFV = "3 x infantry, 2 x infantry, bunker"
# Two scenarios, who may not tell them apart, while what holds, and the secret stands that join in the shooting.
PAIRS = {
    "a briefing": (SECRETS, german(briefing="Go round the left."), (BOARD, FRENCH, TABLE), lambda b: True, ()),
    "an arrival's name and place": (
        SECRETS,
        german(arrivals=(evolve(QUARRY, forces="PzKpfw IV Adler", where="the mill"),)),
        (BOARD, FRENCH, TABLE),
        awaited,
        (PANZER_IV,),
    ),
    "whether anything arrives": (SECRETS, german(arrivals=()), (BOARD, FRENCH, TABLE), awaited, ()),
    "how many arrive, and a doubtful line": (
        SECRETS,
        german(arrivals=(QUARRY, Arrival(5, "3 x Zebra, minefield", "the wood", True))),
        (BOARD, FRENCH, TABLE),
        lambda b: b.state.turn < 5,
        (),
    ),
    "a side's only AFV": (
        french(forces=NO_AFV, arrivals=(LATE_CHAR,)),
        french(forces=NO_AFV, arrivals=()),
        (BOARD, GERMAN, TABLE),
        lambda b: True,
        (),
    ),
    "hidden stands": (
        SECRETS,
        french(hidden=(HiddenStands("2 x Somua, Zouaves (foot)", "the wood"),)),
        (BOARD, GERMAN, TABLE),
        lambda b: b.state.turn < 3,
        (),
    ),
    "a reminder": (
        SECRETS,
        evolve(SECRETS, reminders=()),
        (BOARD, GERMAN, FRENCH, TABLE),
        lambda b: b.state.turn < 4,
        (),
    ),
    "a reminder that an open one repeats": (
        evolve(SECRETS, reminders=(Reminder(1, "Fog", 9), Reminder(3, "Fog", secret=True))),
        evolve(SECRETS, reminders=(Reminder(1, "Fog", 9), Reminder(3, "Rain", 5, secret=True))),
        (BOARD, GERMAN, FRENCH, TABLE),
        lambda b: b.state.turn < 3,
        (),
    ),
    "a fortification": (
        SECRETS,
        french(forces=SECRETS.french.forces.replace("bunker", "Dragon's Teeth")),
        (GERMAN, TABLE),
        lambda b: True,
        (),
    ),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("secret", PAIRS)
def test_games_that_differ_only_in_a_secret_look_the_same(start, secret, seed):
    one, other, viewers, still_secret, also = PAIRS[secret]
    games, pick = (start(one, seed), start(other, seed)), random.Random(seed)
    compared_again, was_known = 0, False
    for step in range(90):
        move = a_move(pick, also) if step % 30 < 29 else lambda b: SetTurn(1)
        updates = [game.send(move(game)) for game in games]
        if not still_secret(games[0]):
            was_known = True
            continue
        compared_again += was_known
        for viewer in viewers:
            first, second = (output(game, viewer, update) for game, update in zip(games, updates, strict=True))
            assert first == second, f"step {step}, {viewer}"
    assert compared_again or not was_known
    knowing = next(viewer for viewer in (GERMAN, FRENCH, Viewer.REFEREE) if viewer not in viewers)
    assert raw(games[0], knowing) != raw(games[1], knowing)


@pytest.mark.parametrize("seed", range(3))
def test_the_players_cannot_tell_a_note_a_pile_or_a_stand_in_reserve(start, seed):
    games, pick = (start(seed=seed), start(seed=seed)), random.Random(seed)
    for game, word, card in zip(games, ("Left", "Right"), ("air", "none"), strict=True):
        reserve = tagged(game, 1).id
        do(game, SetStatus((reserve,), Status.OFF_TABLE), RenameStand(reserve, word), Note(word))
        do(game, MoveCard(DeckName.GERMAN, card, Pile.DISCARDS))
    assert raw(games[0], TABLE) == raw(games[1], TABLE)
    floor = len(games[0].journal.standing())
    for _ in range(60):
        move = a_move(pick)
        for game in games:
            command = move(game)
            if command != Draw(DeckName.GERMAN) and (command != Undo() or len(game.journal.standing()) > floor):
                game.send(command)
        for viewer in (FRENCH, TABLE):
            assert output(games[0], viewer) == output(games[1], viewer)
    assert output(games[0], BOARD) != output(games[1], BOARD)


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
    "(?i)bunker'": {BOARD, FRENCH},
    "H-39'": {BOARD, GERMAN, FRENCH, TABLE},
}


@pytest.mark.parametrize(
    "back", [(), (SetTurn(5), Undo()), (SetTurn(5), SetTurn(2))], ids=["not yet", "undone", "set back"]
)
def test_each_secret_reaches_just_those_who_may_know_it(start, back):
    battle = start()
    do(battle, NextTurn(), *back)
    for word, knowing in WORDS.items():
        assert {viewer for viewer in Viewer if re.search(word, raw(battle, viewer))} == {Viewer.REFEREE, *knowing}, word


def test_undoing_an_arrival_says_only_the_turn(start):
    assert do(start(), NextTurn(), NextTurn(), Undo()).done == "Undone: Turn 3 begins."


def test_secrets_that_were_set_back_come_again_as_they_were_and_the_game_reopens(start):
    battle = start()
    do(battle, SetTurn(4))
    do(battle, SetStatus((tagged(battle, PANZER_IV).id,), Status.DESTROYED), SetTurn(2))
    assert Console(battle).view().armies[0].summary.label == "4 stands"
    assert "the quarry" in do(battle, NextTurn()).message and tagged(battle, PANZER_IV).status == Status.DESTROYED
    assert "Reminder: Fog." in do(battle, NextTurn()).message
    assert [chip.text for chip in effect_chips(battle.current().state)].count("Fog: this turn") == 1
    battle.close()
    again = open_battle(battle.path)
    assert record(again) == record(battle)
    again.close()


def test_a_secret_arrival_that_is_delayed_as_it_comes_is_secret_again(start):
    battle = start()
    do(battle, SetTurn(3))
    update = do(battle, Delay((tagged(battle, PANZER_IV).id,), "the quarry"))
    assert (update.done, update.undoes) == ("", "secret change") and "quarry" not in raw(battle, BOARD)
    assert do(battle, Undo()).done == "Undone."


@pytest.mark.parametrize("faces", [("2", "2", "1"), ("2", "2", "3", "1")], ids=["its victim", "a bystander"])
def test_sabotage_the_scare_and_a_struck_out_shot_do_not_name_a_stand_that_is_secret_again(start, faces):
    battle = start(french(arrivals=(Arrival(2, "Char B1-bis, Zouaves (foot)", secret=True),)))
    do(battle, NextTurn())
    do(battle, shot(battle, 57, 1))
    do(battle, StrikeOut(last_roll(battle)), SetOption("dice", "table"), SetOption("cards", "table"))
    play(battle, PanzerScare(tuple(panzer_scare.Tester(stand=tagged(battle, tag).id) for tag in (53, 58))), 5, 6)
    play(battle, Draw(DeckName.EVENT), "sabotage")
    play(battle, ResolveTask(battle.state.tasks[0].id), *faces)
    do(battle, SetTurn(1))
    for viewer in (BOARD, GERMAN, TABLE):
        assert "infantry (53) rolls 5" in repr(output(battle, viewer))
        assert not re.search(r"B1-bis \(57|Zouaves|tag=57", repr(output(battle, viewer)) + raw(battle, viewer))


def test_a_secret_afv_does_not_change_how_sabotage_is_played(start):
    games = [start(french(forces=NO_AFV, arrivals=arrivals)) for arrivals in ((LATE_CHAR,), ())]
    first, second = (do(game, AddFrenchAfv("R-35")).state.stands[-1] for game in games)
    assert not first.in_roster and not second.in_roster


def test_a_die_is_not_asked_for_a_stand_that_is_secret_again(start):
    battle = start()
    do(battle, SetOption("dice", "table"), SetTurn(3))
    assert do(battle, shot(battle, PANZER_IV, 51)).questions
    assert not do(battle, Undo()).questions
    assert do(battle, Redo()).questions


def test_a_shot_by_a_stand_off_the_table_is_shown_only_to_those_who_may_see_it(start):
    battle = start()
    do(battle, shot(battle, 2, 52), SetStatus((tagged(battle, 1).id,), Status.OFF_TABLE), shot(battle, 1, 51))
    shown = {viewer: players_view(PRINTED, battle.seen[viewer], "").shot.who for viewer in (GERMAN, FRENCH, TABLE)}
    earlier = "PzKpfw III (2) fires at R-35 (52)"
    assert shown == {GERMAN: "PzKpfw III (1) fires at R-35 (51)", FRENCH: earlier, TABLE: earlier}


@pytest.mark.parametrize("reveal", [lambda b: shot(b, 2, BUNKER), lambda b: Reveal((tagged(b, BUNKER).id,))])
def test_a_fortification_is_revealed_in_one_step_and_hidden_again_by_undo(start, reveal):
    battle = start()

    def tags():
        return [tile.tag for tile in players_view(PRINTED, battle.seen[TABLE], "").armies[1].tiles]

    assert BUNKER not in tags()
    assert "Revealed: bunker (56)." in do(battle, reveal(battle)).done and BUNKER in tags()
    do(battle, Undo())
    assert BUNKER not in tags() and "bunker (" not in raw(battle, TABLE)


def test_a_tag_that_is_secret_is_neither_printed_with_the_others_nor_given_again(start):
    battle = start()
    groups = {
        title: [label.number for label in labels] for title, labels in label_groups(PRINTED.user.combat, battle.state)
    }
    assert groups["German tags"] == ["1", "2", "3", "4"]
    assert groups["Secret and hidden stands: keep these out of sight"] == ["5", "58"]
    assert do(battle, adding(Side.GERMAN, "lorry")).state.stands[-1].tag == 6


def test_the_text_and_json_reports_hold_the_secret_stands_and_the_web_page_does_not(start):
    journal = start().journal
    assert "PzKpfw IV (5)" in as_text(journal) and '"tag": 5,' in as_json(journal)
    assert "PzKpfw IV" not in web_page(report("Secrets", journal, dyle_book(), whole_log=True))


def test_the_set_up_as_a_scenario_leaves_the_referees_own_tables_out(start):
    carried = set_values(PRINTED, {"hmg_die": "d12"}).user
    battle = start(evolve(SECRETS, tables=carried))
    assert battle.tables.user.sheets and carried != UserTables()
    assert scenario_of(battle.tables, battle.journal).tables == carried


def test_every_stored_outcome_is_one_that_the_filter_must_handle():
    assert set(get_args(AnyOutcome)) == set(codec.for_kind("battle")[0].types.values())
