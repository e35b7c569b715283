import pytest
from attrs import evolve

from sedan_assistant.importing.armies.lists import lines_of, read_army
from sedan_assistant.importing.scenarios.files import checked, parse_scenario, scenario_bytes, starter_scenarios
from sedan_assistant.importing.scenarios.forces import read_forces, tables_for
from sedan_assistant.importing.scenarios.from_game import army_list, scenario_of
from sedan_assistant.reports.scenario_text import set_up_checks
from sedan_assistant.rules.battle.scenario import Reminder
from sedan_assistant.rules.forces.roster import Line, typed
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import SIDES
from sedan_assistant.rules.pieces.stands import Kind
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage import shipped
from sedan_assistant.storage.data_folder import DataFolder
from tests.armies import adding
from tests.taught import taught

PRINTED = Tables(shipped.rulebook())
STARTERS = starter_scenarios(PRINTED)
each_starter = pytest.mark.parametrize("scenario", STARTERS, ids=lambda scenario: scenario.title)


@pytest.fixture
def play(tmp_path):
    sessions, folder = [], DataFolder(tmp_path)

    def play(scenario=None):
        path = folder.new_game_path("battle")
        made = (
            BattleSession.from_scenario(folder, path, 1, scenario) if scenario else BattleSession.new(folder, path, 1)
        )
        sessions.append(made)
        return made

    yield play
    for session in sessions:
        session.close()


def set_up_of(session):
    return scenario_of(session.tables, session._game.journal)


def meaning(scenario):
    """Its army lists as stands, however they are spelt."""
    tables = tables_for(PRINTED, scenario)
    parts = read_forces(tables, scenario).contingents
    forces = [(c.side, c.due, [(n.count, n.name, typed(tables, n)) for n in c.lines]) for c in parts]
    briefings = [scenario.orders(side).briefing for side in SIDES]
    return evolve(scenario, german=None, french=None), briefings, forces


@each_starter
def test_a_starter_reads_with_no_remark_and_passes_the_set_up_checks(scenario):
    forces = read_forces(PRINTED, scenario)
    assert forces.remarks == [] and set_up_checks(PRINTED.book, forces.contingents) == []
    assert "nobody has playtested" in scenario.note and "history" in scenario.note
    assert scenario.turns and scenario.first and scenario.objectives
    assert all(scenario.orders(side).briefing and scenario.orders(side).arrivals for side in SIDES)


@each_starter
@pytest.mark.parametrize("turns", [0, 5])
def test_a_battle_gives_back_the_scenario_that_it_began_from(play, scenario, turns):
    session = play(scenario)
    for _ in range(turns):
        session.send(NextTurn())
    assert session.state.turn == turns + 1
    assert meaning(set_up_of(session)) == meaning(scenario)


def test_secrets_options_decks_and_tables_come_back_too(play):
    reminders = (Reminder(2, "Rain", 4), Reminder(1, "Mist", None, True), Reminder(3, "Smoke", 5, True))
    scenario = evolve(
        STARTERS[0],
        french=evolve(STARTERS[0].french, arrivals=(evolve(STARTERS[0].french.arrivals[0], turn=1),)),
        reminders=reminders,
        options={"fighters": "two"},
        decks={DeckName.EVENT: {"refugees": 0}, DeckName.FRENCH: {"air": 1}},
        tables=taught(PRINTED).user,
    )
    assert meaning(set_up_of(play(scenario))) == meaning(scenario)


def test_stands_that_joined_a_quick_battle_later_are_arrivals(play):
    session = play()
    session.send(adding("french", "3 x infantry\nChar B1-bis Eure"))
    session.send(NextTurn())
    session.send(adding("french", "2 x R-35"))
    scenario = checked(PRINTED, evolve(set_up_of(session), title="Ours"))
    assert scenario.french.forces == "3 x infantry\n1 x Char B1-bis Eure"
    assert [(each.turn, each.forces) for each in scenario.french.arrivals] == [(2, "2 x R-35")]
    assert parse_scenario(PRINTED, scenario_bytes(scenario).decode()) == scenario


NAMES = [
    "Zebras",
    "Tom and Jerry",
    "Hill 304",
    "1st Platoon, left",
    "Total",
    "# 3",
    '"Adler" & Co',
    "2 x R-35",
    "a: (b",
    "A|B, 2, C",
]


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("name", NAMES)
def test_a_corrected_line_reads_back_with_its_name_count_and_kind(name, kind):
    (entry,) = read_army(PRINTED, army_list(PRINTED, [line := Line(2, name, kind=kind)]))
    assert (entry.line, entry.remark) == (line, "")


@pytest.mark.parametrize("name", [*NAMES, "Adler", "Somua", "Tank platoon", "9 men", 'a named "b"'])
def test_corrected_lines_read_back_with_their_names_and_types(name):
    lines = (
        Line(3, name, type="R-35", kind=Kind.AFV),
        Line(1, "rifle section", kind=Kind.FOOT),
        Line(1, name, type="25 mm AT gun", kind=Kind.GUN),
        Line(1, "NCO", kind=Kind.FOOT),
        Line(2, "9 men", kind=Kind.FOOT),
    )
    assert lines_of(read_army(PRINTED, army_list(PRINTED, lines))) == lines
