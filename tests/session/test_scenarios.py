import json
import re
from pathlib import Path

import pytest
from attrs import evolve

from sedan_assistant.cli import main
from sedan_assistant.importing.scenarios.files import parse_scenario, read_scenario, scenario_bytes
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.log import as_json, as_text
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.scenario import Outline, Reminder
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.corrections.by_hand import SetTurn
from sedan_assistant.rules.notepad import SettleReminder
from sedan_assistant.rules.pieces import unit_of
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.scenario.arrivals import BringOn, Delay
from sedan_assistant.rules.scenario.outline import EndBattle, Hold, SetOutline, is_played_out
from sedan_assistant.rules.tables.table_edits import set_values
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.console import Console
from sedan_assistant.views.board import tiles
from sedan_assistant.views.commands import SetTables, Undo
from sedan_assistant.views.offers import Key
from sedan_assistant.views.players import players_view
from sedan_assistant.views.secrecy import Seen, Viewer
from sedan_assistant.views.situation import effect_chips
from tests.armies import PRINTED
from tests.games import data_folder, do, open_battle, record
from tests.midgame import club_tables

FILE = Path(__file__).parents[1] / "saves/v2/scenario.toml"
TEXT = FILE.read_text(encoding="utf-8")
CHAUMONT = read_scenario(PRINTED, FILE)


@pytest.fixture
def start(tmp_path):
    started = []

    def start(seed=1, **changes):
        folder, path = data_folder(tmp_path / "backups"), tmp_path / f"{len(started)}.sedan"
        started.append(BattleSession.from_scenario(folder, path, seed, evolve(CHAUMONT, **changes)))
        return started[-1]

    yield start
    for battle in started:
        battle.close()


def of_type(battle, name):
    return [stand for stand in battle.state.stands if stand.type == name]


def statuses(battle, name):
    return {stand.status for stand in of_type(battle, name)}


def in_sight(battle):
    seen = battle.seen[Viewer.BOARD]
    state = seen.state
    board = [tile.spoken for side in Side for tile in tiles(battle.tables, state, side, "")]
    players = players_view(battle.tables, Seen(battle.journal, Viewer.TABLE), "").described()
    return " ".join([as_text(seen), players, *board, *(chip.text for chip in effect_chips(state))])


def test_arrivals_come_with_their_turn_and_go_with_its_undo(start):
    battle = start()
    assert (statuses(battle, "FCM-36"), battle.current().undoes) == ({"off table"}, "")
    assert "the south edge" in do(battle, NextTurn()).message
    assert (statuses(battle, "FCM-36"), statuses(battle, "PzKpfw IV")) == ({"on table"}, {"off table"})
    do(battle, Undo())
    assert (battle.state.turn, statuses(battle, "FCM-36")) == (1, {"off table"})
    do(battle, SetTurn(5))
    assert statuses(battle, "FCM-36") == statuses(battle, "PzKpfw IV") == {"on table"}


def test_an_arrival_is_delayed_before_or_just_after_it_comes_or_brought_on_early(start):
    battle = start()
    fcms, panzers = (tuple(stand.id for stand in of_type(battle, name)) for name in ("FCM-36", "PzKpfw IV"))
    do(battle, Delay(fcms), NextTurn())
    assert statuses(battle, "FCM-36") == {"off table"}
    do(battle, BringOn(panzers), NextTurn(), Delay(fcms, "the ford"))
    assert (statuses(battle, "FCM-36"), statuses(battle, "PzKpfw IV")) == ({"off table"}, {"on table"})
    assert "the ford" in do(battle, NextTurn()).message


def test_secrets_show_nowhere_until_they_happen(start):
    battle = start(reminders=(Reminder(4, "The bridge blows", secret=True),))
    panzers = of_type(battle, "PzKpfw IV")
    do(battle, Delay(tuple(stand.id for stand in panzers)), NextTurn(), NextTurn())
    assert not re.search("PzKpfw IV|north road|blows|Take the bridge|Hold until", in_sight(battle))
    assert [stand.tag for stand in panzers] == [29, 46]
    console = Console(battle)
    for digit in "29 ":
        console.take(Key(digit))
    assert console.desk.attack is None or console.desk.attack.firer != unit_of(panzers[0])
    assert "A secret reminder is due" in do(battle, NextTurn()).message and "blows" not in in_sight(battle)
    assert "The bridge blows" in do(battle, SettleReminder(True)).done
    assert all(secret in in_sight(battle) for secret in ("PzKpfw IV", "north road", "blows"))


def test_an_open_reminder_for_a_later_turn_is_seen_by_all(start):
    battle = start(reminders=(Reminder(2, "Dusk"),))
    assert all("Dusk: on turn 2" in [chip.text for chip in effect_chips(battle.seen[each].state)] for each in Viewer)


def test_the_last_turn_stops_once_and_the_referee_names_the_result(start):
    battle = start(turns=1)
    do(battle, Hold(0, "The bridge", Side.GERMAN), NextTurn())
    assert (battle.state.turn, is_played_out(battle.state), battle.state.outline.points(Side.GERMAN)) == (1, True, 3)
    assert json.loads(as_json(battle.journal))["result"] is None
    do(battle, EndBattle("A draw"))
    report = json.loads(as_json(battle.journal))
    assert (report["title"], report["result"]) == ("The bridge at Chaumont", "A draw")
    assert battle.send(NextTurn()).refused
    do(battle, Undo(), NextTurn(), NextTurn())
    assert (battle.state.turn, battle.state.result) == (3, None)
    assert battle.send(Hold(0, "The ford", None)).refused


def test_its_tables_apply_to_that_battle_and_leave_the_referees_alone(start):
    battle = start(tables=club_tables().user)
    own = battle.folder.tables.user
    do(battle, Attack(unit_of(of_type(battle, "Char B1-bis")[0]), target=unit_of(battle.state.stands[0])))
    (shot,) = battle.state.last(AttackRolled).shots
    assert shot.facing == "Front armour" and shot.result is not None
    do(battle, SetTables(set_values(battle.tables, {"hmg_die": "d12"}).user))
    assert (battle.tables.value("hmg_die"), battle.folder.tables.user) == ("d12", own)
    do(battle, Undo())
    assert (battle.tables.value("hmg_die"), battle.state.last(AttackRolled)) == ("d12", None)


def test_decks_and_options_are_the_scenarios_and_all_of_it_reopens(start):
    battle = start(decks={DeckName.GERMAN: {"air": 5}}, options={"french_skill": "veteran"}, tables=club_tables().user)
    state = battle.state
    assert state.decks[DeckName.GERMAN].copies("air") == 5
    assert (state.options["french_skill"], state.options["first_player"]) == ("veteran", "german")
    outline = evolve(state.outline, players={Side.FRENCH: "Blue"}, last_turn=2)
    do(battle, SetOutline(outline), Draw(DeckName.FRENCH), NextTurn(), NextTurn(), EndBattle("Draw"))
    battle.close()
    again = open_battle(battle.path)
    assert record(again) == record(battle) and again.tables.user == battle.tables.user
    again.close()


def test_a_title_too_long_is_refused(start):
    assert "200 characters" in start().send(SetOutline(Outline("W" * 201))).message


def test_a_scenario_is_written_and_read_back_whole():
    full = evolve(CHAUMONT, tables=club_tables().user, reminders=(Reminder(2, 'Say "dusk" \\ é', 3, True),))
    assert parse_scenario(PRINTED, scenario_bytes(full).decode()) == full


def test_the_example_in_the_docs_is_a_scenario():
    text = (Path(__file__).parents[2] / "docs/scenarios.md").read_text(encoding="utf-8")
    assert parse_scenario(PRINTED, text.split("```toml")[1].split("```")[0]).decks == {"german": {"air": 3}}


def check(capsys, path):
    return main(["scenario", "check", str(path), "--data-dir", str(path.parent / "data")]), *capsys.readouterr()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad_reads_like_a_clean_one(capsys, tmp_path, encoding):
    text = TEXT.replace("Chaumont", "Chémery")
    (clean := tmp_path / "a.toml").write_bytes(text.encode())
    (saved := tmp_path / "b.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert check(capsys, saved) == (right := check(capsys, clean)) and "Chémery" in right[1]


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("turns = 6", "turnz = 6", "turnz"),
        ("turns = 6", "turns = 0", "turns"),
        ("turns = 6", 'turns = "six"', "turns"),
        ("turns = 6", "turns = true", "turns"),
        ("turns = 6", "turns = ", "line 3"),
        ('first = "german"', "first = “german”", "curly"),
        ('first = "german"', 'first = "belgian"', "first"),
        ('title = "The bridge at Chaumont"', "", "title"),
        ("secret = true", 'secret = "yes"', "secret"),
        ("turn = 3", "turn = -3", "arrivals > item 1 > turn"),
        ("2 x FCM-36", "900 x FCM-36", "french > arrivals > item 1 > forces"),
        ("points = 3", "points = 1.5", "points"),
        ('held_by = "french"', 'held_by = "us"', "held_by"),
        ("[german]\n", '[options]\ndice = "cup"\n[german]\n', "options > dice"),
        ("[german]\n", "[decks.event]\nfog = 1\n[german]\n", "decks > event > fog"),
        ("[german]\n", "x = " + "[" * 9000 + "\n[german]\n", "too deep"),
        ("[german]\n", "a." * 90_000 + "a = 1\n[german]\n", "too many parts"),
        ("[german]\n", "#" * 3_000_000, "limit of 3 MB"),
        ("[german]\n", '[[objectives]]\nname = "A"\n' * 21 + "[german]\n", "limit of 20"),
    ],
    ids=range(19),
)
def test_a_fault_is_refused_by_its_key_and_makes_no_game(capsys, tmp_path, old, new, named):
    (path := tmp_path / "bad.toml").write_text(TEXT.replace(old, new), encoding="utf-8")
    status, out, err = check(capsys, path)
    assert (status, out) == (1, "") and named in err
    assert main([str(tmp_path / "new.sedan"), "--scenario", str(path), "--data-dir", str(tmp_path / "data")]) == 1
    assert not list(tmp_path.rglob("*.sedan"))
    with pytest.raises(Refusal):
        read_scenario(PRINTED, path)
