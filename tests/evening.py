"""A whole evening's battle: eight turns, 14 stands a side, and ten shots a turn. Its rules are made up."""

import random

from attrs import evolve

from sedan_assistant.importing.scenarios.files import parse_scenario
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask, SkipTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.pieces import unit_of
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import SIDES, Side
from sedan_assistant.rules.pieces.stands import STAND_KINDS
from sedan_assistant.rules.scenario.outline import EndBattle, Hold, SetOutline
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from tests.games import do
from tests.midgame import club_tables

SCENARIO = """
title = "The bridge at Chaumont"
turns = 8
first = "german"
briefing = "Dawn on 14 May. Both sides want the bridge."
objectives = [{ name = "The bridge", points = 3, held_by = "french" }, { name = "The mill", points = 1 }]
reminders = [{ turn = 2, text = "The mist lifts" }, { turn = 5, text = "The dam bursts", secret = true }]
[german]
briefing = "Strike before noon."
forces = "3 x PzKpfw III, 2 x PzKpfw II, 1 x SdKfz 222, 1 x 37 mm long, 5 x infantry"
arrivals = [{ turn = 3, forces = "2 x PzKpfw IV", where = "the north road", secret = true }]
[french]
briefing = "Hold until relieved."
forces = "8 x infantry, 25 mm AT gun, Char B1-bis Eure, 2 x H-39, 2 x Dragon's Teeth"
arrivals = [{ turn = 2, forces = "2 x FCM-36", where = "the south edge" }]
"""


def begun(data, path):
    folder = DataFolder(data)
    folder.save_tables(club_tables())
    return BattleSession.from_scenario(folder, path, 7, parse_scenario(folder.tables, SCENARIO), {"sequence": "on"})


def evening(data, path):
    battle, pick = begun(data, path), random.Random(1)
    do(battle, SetOutline(evolve(battle.state.outline, players={Side.GERMAN: "Anna", Side.FRENCH: "Benoît"})))
    for turn in range(1, 9):
        do(battle, *map(Draw, DeckName))
        for task in battle.state.tasks:
            do(battle, SkipTask(task.id) if task.firer else ResolveTask(task.id))
        for side in SIDES * 5:
            firers, targets = (
                [s for s in battle.state.roster(each) if s.status.in_action and s.kind in STAND_KINDS]
                for each in (side, side.enemy)
            )
            do(battle, Attack(unit_of(pick.choice(firers)), target=unit_of(pick.choice(targets))))
        if turn == 6:
            do(battle, Hold(0, "The bridge", Side.GERMAN), Note("The Eure holds the square alone."))
        do(battle, NextTurn() if turn < 8 else EndBattle("A narrow German victory"))
    battle.close()
    return battle.journal
