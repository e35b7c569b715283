"""A club's whole chart is taught through the real widgets, and each input is counted."""

from sedan_assistant.rules.pieces import Side, Skill, Status
from sedan_assistant.rules.tables import combat_rules as c
from sedan_assistant.storage.data_folder import DataFolder


class Teacher:
    """A tap or a typed field is one input, and a choice from a list is two taps."""

    def __init__(self, referee):
        self.referee, self.inputs = referee, 0

    def tap(self, *names):
        self.referee.click(*names)
        self.inputs += len(names)

    def fill(self, fields):
        for name, text in fields.items():
            self.referee.fill(name, text, enter=False)
            self.inputs += 1

    def choose(self, name, text):
        self.referee.select(name, text)
        self.inputs += 2


def teach_the_chart(referee, look=lambda page: None):
    """Teaches the made-up chart, and returns the number of inputs. `look` is called as each page is left."""
    t = Teacher(referee)
    referee.press("Ctrl+T")
    look("afv")
    t.inputs += 1
    t.tap("Shots at vehicles", "A natural roll")
    t.fill({"Natural roll 1: roll": "1", "Line 1: number": "1", "Line 1: marker": "buttoned up"})
    t.fill({"Line 2: number": "3", "Line 3: number": "5", "Defence of AFV": "3"})
    look("vehicles")
    t.tap("Still to do", "Multiples", "A natural roll", "Another result")
    t.choose("Line 1: starts", "more than")
    t.fill({"Natural roll 1: roll": "1", "Line 1: number": "1", "Line 1: marker": "pinned", "Line 2: number": "3"})
    t.fill({"Line 3: number": "2", "Line 3: marker": "shaken", "Defence of Foot": "d4", "Defence of Gun": "d4"})
    t.tap("Line 3: add words")
    t.fill({"Line 3: words": "Fall back 5 cm"})
    look("others")
    t.tap("Foot's dice")
    t.fill({"Type 1: die": "d6", "Type 1: die against": "d4"})
    look("dice")
    t.tap("Modifiers")
    amounts = {"Raw firer": "-1", "Pinned firer": "-1", "Buttoned up firer": "-1", "Firer moved": "-1"}
    for n, (starter, by) in enumerate(
        {**amounts, "Soft cover": "1", "Hard cover": "2", "Veterans rally": "2"}.items(), 1
    ):
        t.tap(starter)
        t.fill({f"Modifier {n}: amount": by})
    for n, what in {4: "the die's size", 5: "the defence die's", 6: "the defence die's"}.items():
        t.choose(f"Modifier {n}: what it changes", what)
    look("modifiers")
    t.tap("Markers")
    named = referee.window.controller.tables.user.combat.markers_named
    pinned, shaken = (f"Marker {named.index(name) + 1}" for name in ("pinned", "shaken"))
    t.choose(f"{pinned}: result", "marked as")
    t.fill({f"{pinned}: marker's name": "shaken"})
    t.choose(f"{shaken}: result", "destroyed")
    t.choose(f"{shaken}: what it bars", "may not fire or")
    look("markers")
    t.tap("Rally and assault")
    t.fill({"Rally: die": "d6", "Rally: total": "5", "German break": "half", "French break": "half"})
    look("assault")
    t.tap("Cpts and support")
    t.fill({"German Cpts": "2d6", "French Cpts": "d6+2", "Cost: fire": "1", "Cost: assault": "2", "Cost: rally": "1"})
    t.fill({"Bombardment": "d8", "Aircraft die": "d6"})
    for n, row in enumerate((("2-3", "Bf 109", "d4"), ("4-5", "Hs 123", "d8"), ("6 or more", "Stuka", "d12")), 1):
        t.tap("A type of aircraft")
        t.fill({f"Aircraft {n}: {part}": text for part, text in zip(("totals", "name", "die"), row, strict=True)})
    look("cpts")
    t.tap("Close")
    return t.inputs


def test_the_whole_chart_goes_in_within_110_inputs(referee):
    inputs = teach_the_chart(referee)
    print("inputs:", inputs)
    user = DataFolder(referee.folder.path).tables.user
    rules, miss = user.combat, (c.Natural(1, c.Result()),)
    assert inputs <= 110 and referee.front is referee.window
    assert [rules.vehicles.result(total, 3).name for total in range(3, 9)] == [
        "no effect", "buttoned up", "buttoned up", "immobilised", "immobilised", "destroyed",
    ]  # fmt: skip
    assert [rules.others.result(total, 2).in_full for total in (2, 3, 4, 6)] == [
        "no effect", "pinned", "shaken (Fall back 5 cm)", "destroyed",
    ]  # fmt: skip
    assert (rules.vehicles.naturals, rules.others.naturals) == (miss, miss)
    assert [(each.changes, each.by, each.when, each.counts_in) for each in rules.modifiers] == [
        (c.Changes.ROLL, -1, c.When(firer_skill=Skill.RAW), ()),
        (c.Changes.ROLL, -1, c.When(firer_marker="pinned"), ()),
        (c.Changes.ROLL, -1, c.When(firer_marker="buttoned up"), ()),
        (c.Changes.DIE, -1, None, (c.Use.FIRE, c.Use.ASSAULT)),
        (c.Changes.DEFENCE_DIE, 1, c.When(target_marker="in soft cover"), (c.Use.FIRE, c.Use.ASSAULT, c.Use.SUPPORT)),
        (c.Changes.DEFENCE_DIE, 2, c.When(target_marker="in hard cover"), (c.Use.FIRE, c.Use.ASSAULT, c.Use.SUPPORT)),
        (c.Changes.ROLL, 2, c.When(firer_skill=Skill.VETERAN), (c.Use.RALLY,)),
    ]
    assert rules.marker_rules == {
        "pinned": c.MarkerRule(c.Result(marker="shaken")),
        "shaken": c.MarkerRule(c.Result(Status.DESTROYED), bars=(c.Use.FIRE, c.Use.ASSAULT)),
        "in soft cover": c.MarkerRule(situation=True, replaces=("in hard cover",)),
        "in hard cover": c.MarkerRule(situation=True, replaces=("in soft cover",)),
    }
    assert rules.dice == {"Foot": "d6", "Bombardment": "d8", "Bf 109": "d4", "Hs 123": "d8", "Stuka": "d12"}
    assert (rules.dice_against_vehicles, rules.defences) == ({"Foot": "d4"}, {"AFV": "3", "Foot": "d4", "Gun": "d4"})
    assert (rules.rally, rules.cpt_costs) == (c.RallyRule("d6", 5), c.CptCosts(1, 2, 1))
    assert rules.break_shares == dict.fromkeys(Side, "half")
    assert user.values == {
        "german_cpts": "2d6",
        "french_cpts": "d6+2",
        "aircraft_die": "d6",
        "aircraft_results": "2-3 Bf 109; 4-5 Hs 123; 6+ Stuka",
    }


def test_a_result_that_only_tells_a_stand_something_asks_for_its_words(referee):
    referee.press("Ctrl+T")
    referee.click("Shots at vehicles")
    referee.select("Line 1: result", "told to")
    referee.fill("Line 1: number", "1", enter=False)
    assert "Told to do what?" in referee.screen
    referee.fill("Line 1: words", "Fall back 5 cm", enter=False)
    assert referee.window.controller.tables.user.combat.vehicles.result(4, 3) == c.Result(says="Fall back 5 cm")
