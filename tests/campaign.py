"""A scenario with a map, hidden stands and late arrivals."""

from attrs import evolve

from sedan_assistant.importing.scenarios.files import parse_scenario, starter_scenarios
from sedan_assistant.session.battle import BattleSession

# German: PzKpfw III 1 and 2, Foot 3, and the gun 4 hidden. French: Foot 51 and 52, R-35 53 and 54, the bunker 55,
# the Somua 56 to come, and a Foot and an H-35 hidden.
AMBUSH = """
title = "Ambush"
turns = 3
briefing = "At the mill."
reminders = [{ turn = 2, text = "Dusk" }]
objectives = [{ name = "The mill", points = 3, held_by = "french" }, { name = "The ford", points = 1 }]
tables.values.hmg_die = "d10"
tables.combat.dice.Foot = "d6"

[german]
briefing = "Take it."
forces = "2 x PzKpfw III, infantry"
hidden = [{ forces = "1 x 88 mm named \\"Lurker\\"", where = "the orchard" }]

[french]
forces = "2 x infantry, 2 x R-35, bunker"
hidden = [{ forces = "Zouaves (foot)", where = "the cellar" }, { forces = "H-35" }]
arrivals = [{ turn = 9, forces = "Somua" }]
"""


def ambush(tables):
    return evolve(parse_scenario(tables, AMBUSH), map=starter_scenarios(tables)[0].map)


def started(folder, scenario, name="first", **options):
    return BattleSession.from_scenario(folder, folder.path / f"{name}.sedan", 1, scenario, options)


def tagged(battle, tag):
    return next(stand for stand in battle.state.stands if stand.tag == tag)
