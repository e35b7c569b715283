"""Made-up combat rules. They are not those of the rulebook."""

from attrs import evolve

from sedan_assistant.rules.pieces.cards import Call, Copies, DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Kind, Skill, Status
from sedan_assistant.rules.tables import combat_edits, table_edits
from sedan_assistant.rules.tables.combat_rules import (
    Changes,
    MarkerRule,
    Modifier,
    RallyRule,
    Reading,
    Result,
    ResultBand,
    ResultList,
    Use,
    When,
)
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.roles import Role
from sedan_assistant.storage.shipped import rulebook
from tests.table import Table

NOTHING, PINNED, DESTROYED = Result(), Result(marker="pinned"), Result(Status.DESTROYED)
BY_MARGIN = ResultList(
    Reading.MARGIN, (ResultBand(NOTHING, None, 0), ResultBand(PINNED, 1, 2), ResultBand(DESTROYED, 3, None))
)
BY_MULTIPLES = ResultList(Reading.MULTIPLE, (ResultBand(PINNED, 1, above=True), ResultBand(DESTROYED, 2)))
COVER = Modifier("Cover", Changes.DEFENCE, 1)


def taught(tables):
    """With something of everything: roles, combat rules and a card's tie."""
    tables = table_edits.set_cell(table_edits.add_column(tables, "afv", "Hull"), "afv", "R-35", "Hull", "4")
    tables = table_edits.set_role(tables, "afv", "Hull", Role.DEFENCE)
    tables = table_edits.set_role(tables, "guns", "Die", Role.AGAINST_VEHICLES)
    tables = combat_edits.set_results(combat_edits.set_results(tables, True, BY_MARGIN), False, BY_MULTIPLES)
    tables = combat_edits.set_markers(combat_edits.set_modifiers(tables, [COVER]), ["shaken"])
    tables = combat_edits.set_unit_value(
        combat_edits.set_unit_value(tables, "dice", "Foot", "d6"), "defences", "Gun", "4/3"
    )
    card = evolve(tables.book.cards["seq5"], player=2, calls=Call.CPTS)
    return table_edits.set_cards(
        combat_edits.with_combat(tables, foot_has_range_modifier=True), DeckName.SEQUENCE, [Copies(card, 1)]
    )


def taught_battle(tables=None, **options):
    """A `Table` with real dice and the rules of `taught`.

    German: PzKpfw III 1 and 2, infantry 3. French: R-35 51 and 52, Somua 53, infantry 54, 25 mm AT gun 55.
    """
    table = Table(tables=tables or taught(Tables(rulebook())), **options)
    table.add("2 x PzKpfw III, infantry", Side.GERMAN)
    table.add("2 x R-35, Somua, infantry, 25 mm AT gun")
    return table


def condition(table, tag):
    stand = table.stand(tag)
    return stand.status, *stand.markers


RAW = Modifier("Raw", Changes.ROLL, -1, When(firer_skill=Skill.RAW), (Use.FIRE, Use.ASSAULT, Use.RALLY))
VETERAN = Modifier("Veteran", Changes.ROLL, 1, When(firer_skill=Skill.VETERAN))
IN_COVER = Modifier("In cover", Changes.DEFENCE, 1, When(target_kind=Kind.FOOT, target_marker="in cover"))


def whole_chart(tables):
    """With modifiers that apply by themselves, rules for markers, a rally, a strike back and a break point."""
    tables = combat_edits.set_modifiers(tables, [RAW, VETERAN, IN_COVER, Modifier("Moved", Changes.ROLL, -1)])
    rules = {"pinned": MarkerRule(DESTROYED), "in cover": MarkerRule(situation=True)}
    tables = combat_edits.set_marker_rules(tables, {**rules, "dazed": MarkerRule(until_turn_ends=True)})
    tables = combat_edits.with_combat(tables, rally=RallyRule("d6", 4), strikes_back=True)
    return combat_edits.set_break_points(
        combat_edits.set_unit_value(tables, "dice", "Bombardment", "d8"), {Side.FRENCH: 3}
    )


def charted_battle():
    """A `taught_battle` with the `whole_chart`, read by margin. Foot defends with 3, and so does an AFV with no Hull."""
    table = taught_battle()
    tables = combat_edits.set_unit_value(
        combat_edits.set_results(table.tables, False, BY_MARGIN), "defences", "Foot", "3"
    )
    table.tables = whole_chart(combat_edits.set_unit_value(tables, "defences", "AFV", "3"))
    return table
