"""A battle on turn 4, as full as the board has to hold. Its table and its combat rules are made up."""

from sedan_assistant.importing.tables import finder as table_finder
from sedan_assistant.importing.tables import review as table_review
from sedan_assistant.rules.battle.scenario import Objective, Outline
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import SkipTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.corrections.by_hand import SetEffect
from sedan_assistant.rules.cpts import RollCpts, SpendCpts
from sedan_assistant.rules.forces.roster import Mark, RenameStand, SetStatus
from sedan_assistant.rules.pieces import unit_of
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.effects import Effect, EffectKind
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.scenario.outline import SetOutline
from sedan_assistant.rules.tables import combat_edits
from sedan_assistant.rules.tables.combat_rules import Changes, Modifier
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from tests.armies import adding
from tests.games import do, full_tables
from tests.taught import BY_MARGIN

TABLE = """Type,Move,Front armour,Side armour,Vs armour,Vs soft,Short range,Medium range,Max range
Renault UE,15,d4,d4,-,-,-,-,-
FT-17,5,d4,d4,d4,d4/HMG,10,20,30
R-35,10,d8,d6,d4,d6/HMG,10,20,30
H-35,12,d8,d6,d4,d6/HMG,10,20,30
H-39,15,d8,d6,d6,d6/HMG,15,30,40
FCM-36,12,d8,d6,d4,d6/HMG,10,20,30
Somua S-35,20,d8,d8,d8,d6/HMG,15,35,50
Char B1-bis,12,d10,d8,d8,d8/HMG,15,35,50
AMD Panhard,30,d4,d4,d6,HMG,15,30,40
SdKfz 222,35,d4,d4,d4,d6/HMG,10,20,30
PzKpfw I,20,d4,d4,-,HMG,10,20,30
PzKpfw II,20,d4,d4,d4,d6/HMG,10,25,35
PzKpfw III,20,d6,d4,d6,d6/HMG,15,30,45
PzKpfw IV,20,d6,d4,d6,d8/HMG,15,30,45
PzKpfw 38(t),20,d6,d4,d6,d6/HMG,15,30,45
"""
FORCES = {
    Side.GERMAN: "2 x PzKpfw IV, 3 x PzKpfw III, PzKpfw II, PzKpfw 38(t), SdKfz 222, 2 x 37 mm long, 4 x infantry, lorry",
    Side.FRENCH: "2 x Char B1-bis, 2 x H-39, Somua, AMD Panhard, 25 mm AT gun, 8 x 67e RI (foot)",
}


def club_tables():
    tables = full_tables()
    tables = table_review.take(tables, table_review.review(tables, table_finder.read_text(tables, TABLE)[0]))
    for vehicle in (True, False):
        tables = combat_edits.set_results(tables, vehicle, BY_MARGIN)
    modifiers = [Modifier("Cover", Changes.ROLL, -1), Modifier("Moved", Changes.ROLL, -1)]
    tables = combat_edits.set_unit_value(combat_edits.set_modifiers(tables, modifiers), "dice", "Foot", "d6")
    return combat_edits.set_unit_value(
        combat_edits.set_unit_value(tables, "defences", "Foot", "3"), "defences", "Gun", "3"
    )


def midgame(data, path, copies=1):
    """15 stands a side, or that many times as many."""
    folder = DataFolder(data)
    folder.save_tables(club_tables())
    battle = BattleSession.new(folder, path, 7, {"sequence": "on", "first_player": "german"})
    do(battle, *(adding(side, text) for side, text in FORCES.items() for _ in range(copies)))
    by_tag = {stand.tag: stand for stand in battle.state.stands}
    do(battle, NextTurn(), NextTurn(), NextTurn(), RenameStand(by_tag[51].id, "B1-bis Eure"))
    for tag, status in ((1, Status.IMMOBILISED), (3, Status.DESTROYED), (15, Status.OFF_TABLE), (59, Status.RAN_AWAY)):
        do(battle, SetStatus((by_tag[tag].id,), status))
    do(battle, Mark(by_tag[11].id, "pinned"), Mark(by_tag[60].id, "pinned"), RollCpts(), SpendCpts(Side.GERMAN))
    effects = [(EffectKind.LINES, 6, ""), (EffectKind.REFUGEES, 4, ""), (EffectKind.FIGHTERS, None, "")]
    effects += [(EffectKind.REMINDER, 6, text) for text in ("Smoke on the ridge", "The bridge is mined", "Dusk falls")]
    do(battle, *(SetEffect(Effect(0, kind, 4, last, text)) for kind, last, text in effects))
    objectives = (
        Objective("The village", 2, Side.GERMAN),
        Objective("The hill", 1, Side.FRENCH),
        Objective("The south road"),
    )
    do(battle, SetOutline(Outline(last_turn=8, objectives=objectives)), *map(Draw, DeckName))
    for task in battle.state.tasks:
        do(battle, SkipTask(task.id))
    do(battle, Attack(unit_of(by_tag[53]), target=unit_of(by_tag[9])))
    battle.close()
    return path
