"""The pages for dice and ranges, the assault and the rally, and Cpts and support."""

from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from sedan_assistant.rules.pieces import SIDES, Kind, Strike
from sedan_assistant.rules.tables.combat_edits import MAX_UNITS
from sedan_assistant.rules.tables.combat_forms import typed_results
from sedan_assistant.rules.tables.combat_rules import SKIPPED, ResultList, Use
from sedan_assistant.ui.widgets import Button, Flow, Text, column, holding
from sedan_assistant.ui.widgets.form import Bound, line
from sedan_assistant.ui.your_rules.sentences import blank, removable, results_list, words

_MAX_AIRCRAFT = 20
_KINDS = {Kind.GUN: "Other guns", Kind.VEHICLE: "Lorries", Kind.BUNKER: "Bunkers", Kind.AFV: "Other AFVs"}


def _die(bound: Bound, name: str, hint: str = "a die") -> QWidget:
    return blank(bound, name, hint, 76)


def _unit(item: Bound) -> QFrame:
    fires = line(
        item["name"].field("name", "its type", 130),
        words("fires"),
        _die(item["dice"], "die"),
        words("or at vehicles"),
        _die(item["dice_against_vehicles"], "die against vehicles", "same"),
    )
    assaults = _die(item["assault_dice"], "die in an assault", "same")
    rest = line(
        words("It assaults with"), assaults, words("and has a defence of"), _die(item["defences"], "defence", "4 or d6")
    )
    return removable(item, fires, rest, role="box")


def dice_page(dice: Bound) -> QLayout:
    def far(key: str, name: str) -> QWidget:
        return blank(dice[key], name, "cm", 90)

    rows = dice["rows"]
    have = [each.get("name") for each in rows.get([])]
    kinds = (
        rows.starter(text, MAX_UNITS, {"name": kind.label}) for kind, text in _KINDS.items() if kind.label not in have
    )
    return column(
        Text(
            f"A die that is left blank is asked for when it is needed. Write “{SKIPPED}” where there is none.", "muted"
        ),
        *map(_unit, rows.rows("Type")),
        Flow(*kinds, rows.starter("Another type", MAX_UNITS), gap=6),
        line(words("A machine gun (HMG in your table) fires"), _die(dice["hmg_die"], "HMG die")),
        Text("Ranges", "strong"),
        line(
            words("Short up to"),
            far("short_range", "Short range, up to"),
            words("long beyond"),
            far("long_range", "Long range, beyond"),
            words("and at most"),
            far("max_range", "Maximum range"),
        ),
        Text("Give a distance, or the heading of a column of distances in your table.", "muted"),
        Flow(dice["foot"].toggle("Foot has the range modifier too")),
        None,
        gap=10,
    )


def _assault_list(assault: Bound, key: str, whom: str) -> QWidget:
    own, vehicle = assault[key], key == "vehicles"
    if own.get(None) is None:
        start = partial(own.set, typed_results(ResultList(), vehicle), rebuild=True)
        return holding(Flow(Button(f"+ Its own results against {whom}", start)))
    drop = Button(f"Use the results for fire against {whom}", partial(own.set, None, rebuild=True), role="flat")
    parts = Text(f"Against {whom}", "bold"), results_list(own, vehicle, f"Against {whom}: "), Flow(drop)
    return holding(column(*parts, margin=8), "box")


def assault_page(typed: Bound) -> QLayout:
    die, needs = _die(typed["die"], "Rally: die"), blank(typed["needs"], "Rally: total needed")
    points = (
        line(
            words(f"The {side.label} side breaks when it has lost"),
            blank(typed[side], f"{side.label} break point", "6, or half", 100),
        )
        for side in SIDES
    )
    return column(
        Text("Rally", "strong"),
        line(words("A marked stand rolls"), die, words("and rallies on"), needs, words("or more.")),
        Text("What adds to a rally is under Modifiers, and what it costs is under Cpts and support.", "muted"),
        Text("Break point", "strong"),
        *points,
        Text("Give a number of stands, or a share. The app announces it. You decide whether the battle ends.", "muted"),
        Text("Assault", "strong"),
        Text("An assault uses your dice and results for fire, unless you give it its own.", "muted"),
        Flow(typed["strikes_back"].toggle("The defender strikes back at the same time")),
        _assault_list(typed, "others", "Foot and guns"),
        _assault_list(typed, "vehicles", "vehicles"),
        None,
    )


def _aircraft(item: Bound) -> QFrame:
    totals, name = blank(item["totals"], "totals", "2-3 or 6+", 90), item["name"].field("name", "its name", 150)
    return removable(
        item, line(words("On"), totals, words("it is a"), name, words("and rolls"), _die(item["die"], "die"))
    )


def cpts_page(typed: Bound, aircraft_bonus: int) -> QLayout:
    def cost(use: Use, text: str) -> tuple[QWidget, QWidget]:
        return words(text), blank(typed[use], f"Cost: {use}", "free")

    def die_of(strike: Strike) -> QWidget:
        return _die(typed[strike.label], f"{strike.label}: die")

    german, french = (_die(typed[f"{side}_cpts"], f"{side.label} Cpts dice", "dice") for side in SIDES)
    rows = typed["aircraft"]
    return column(
        Text("Cpts, or command points", "strong"),
        line(words("Each turn the Germans roll"), german, words("and the French"), french),
        line(*cost(Use.FIRE, "A shot costs"), *cost(Use.ASSAULT, "and an assault")),
        line(*cost(Use.RALLY, "Each stand's rally costs"), *cost(Use.SUPPORT, "and aiming a support card")),
        Text("Support", "strong"),
        line(words("A bombardment rolls"), die_of(Strike.BOMBARDMENT)),
        line(
            words("The type of aircraft is found on"),
            _die(typed["aircraft_die"], "Aircraft die"),
            words(f"to which the Germans add {aircraft_bonus}."),
        ),
        *map(_aircraft, rows.rows("Aircraft")),
        Flow(rows.starter("A type of aircraft", _MAX_AIRCRAFT)),
        line(words("An air strike of no named type rolls"), die_of(Strike.AIR)),
        None,
    )
