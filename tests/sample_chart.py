"""A made-up club chart that uses most kinds of rule, and a scenario that carries it."""

from sedan_assistant.importing.scenarios.files import parse_scenario
from sedan_assistant.importing.scenarios.forces import tables_for
from sedan_assistant.rules.pieces import Side
from tests.armies import PRINTED
from tests.table import Table

GERMAN, FRENCH = "2 x PzKpfw III, 4 x infantry", "R-35, Somua, 5 x infantry"
SCENARIO = f"""
title = "By the chart"
german.forces = "{GERMAN}"
french.forces = "{FRENCH}"
"""
CHART = """
[tables.values]
german_cpts = "2d6"
french_cpts = "d6+2"
aircraft_die = "d6"
aircraft_results = "2-3 Bf 109; 4-5 Hs 123; 6+ Stuka"

[tables.combat]
dice = { Foot = "d6", Bombardment = "d8", "Bf 109" = "d4", "Hs 123" = "d8", Stuka = "d12" }
dice_against_vehicles = { Foot = "d4" }
defences = { AFV = "3", Foot = "d4", Gun = "d4" }
cpt_costs = { fire = 1, assault = 2, rally = 1 }
rally = { die = "d6", needs = 5 }
break_shares = { german = "half", french = "half" }
vehicles.naturals = [{ shows = 1, result = {} }]
vehicles.bands = [
  { high = 0, result = {} },
  { low = 1, high = 2, result.marker = "buttoned up" },
  { low = 3, high = 4, result.fate = "immobilised" },
  { low = 5, result.fate = "destroyed" },
]
others.by = "multiple"
others.naturals = [{ shows = 1, result = {} }]
others.bands = [
  { low = 1, above = true, result.marker = "pinned" },
  { low = 2, result = { marker = "shaken", says = "Fall back 5 cm" } },
  { low = 3, result.fate = "destroyed" },
]
modifiers = [
  { name = "Raw", changes = "roll", by = -1, when.firer_skill = "raw" },
  { name = "Pinned", changes = "roll", by = -1, when.firer_marker = "pinned" },
  { name = "Buttoned", changes = "roll", by = -1, when.firer_marker = "buttoned up" },
  { name = "Moved", changes = "die", by = -1 },
  { name = "Soft cover", changes = "defence die", by = 1, when.target_marker = "in soft cover" },
  { name = "Hard cover", changes = "defence die", by = 2, when.target_marker = "in hard cover" },
  { name = "Veteran", changes = "roll", by = 2, when.firer_skill = "veteran", counts_in = ["rally"] },
]

[tables.combat.marker_rules]
pinned = { again.marker = "shaken" }
shaken = { again.fate = "destroyed", bars = ["fire", "assault"] }
"in soft cover" = { situation = true, replaces = ["in hard cover"] }
"in hard cover" = { situation = true, replaces = ["in soft cover"] }
"""


def sample_scenario():
    return parse_scenario(PRINTED, SCENARIO + CHART)


def sample_tables():
    return tables_for(PRINTED, sample_scenario())


def sample_battle():
    """Dice are real. Veteran Germans: PzKpfw III 1 and 2, Foot 3 to 6. Raw French: R-35 51, Somua 52, Foot 53 to 57."""
    table = Table(tables=sample_tables())
    table.add(GERMAN, Side.GERMAN)
    table.add(FRENCH)
    return table
