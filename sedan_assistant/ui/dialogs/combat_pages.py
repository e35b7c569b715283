"""The pages of the combat rules: sentences whose blanks are bound to what is typed."""

from itertools import combinations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QWidget

from sedan_assistant.rules.pieces import SIDES
from sedan_assistant.rules.tables.combat_bands import MAX_BANDS
from sedan_assistant.rules.tables.combat_checks import MAX_MARKER_RULES, MAX_MODIFIERS
from sedan_assistant.rules.tables.combat_edits import MAX_UNITS
from sedan_assistant.rules.tables.combat_forms import GENERAL_NAMES, MARKER, NOTHING, STRIKES, gives_for
from sedan_assistant.rules.tables.combat_rules import PLAIN_MARKER, SKIPPED, UNIT_VALUES, Changes, Reading, Use
from sedan_assistant.rules.tables.modifier_forms import NEW_MARKER, NEW_MODIFIER, NEW_SITUATION, Who, suggested_name
from sedan_assistant.ui.widgets import Button, Field, Flow, Text, column, holding, row
from sedan_assistant.ui.widgets.form import Bound, line
from sedan_assistant.views.taught import CHANGES, uses_text

# Each way to read a result: its name, and the words before and after a line's number.
_READINGS = {
    Reading.MARGIN: ("Margin over the defence", "Beat the defence by", "or more, and the target is"),
    Reading.TOTAL: ("Total", "On a total of", "or more, the target is"),
    Reading.MULTIPLE: ("Multiples of the defence", "With", "× the defence, the target is"),
}
_UNIT_COLUMNS = dict(zip(UNIT_VALUES, ("die", "die against vehicles", "die in an assault", "defence"), strict=True))
_WHO = {Who.FIRER: "the firer is", Who.TARGET: "the target is"}
_FIRST = {who: f"When {text}" for who, text in _WHO.items()} | {Who.SWITCH: "When I switch it on", Who.ALWAYS: "Always"}
_FURTHER: dict[str, str] = {**{who.value: f"and {text}" for who, text in _WHO.items()}, "": "(drop this condition)"}
_USUAL = (Use.FIRE, Use.ASSAULT)
_USES = {"": f"{uses_text(_USUAL)} only"} | {
    " ".join(uses): uses_text(uses) for count in range(1, 5) for uses in combinations(Use, count) if uses != _USUAL
}


def _words(text: str) -> Text:
    return Text(text, wrap=False)


def _number(bound: Bound, name: str, hint: str = "") -> Field:
    field = bound.field(name, hint, 62)
    field.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return field


def _result(item: Bound, vehicle: bool, default: str = NOTHING, nothing: str = "unharmed") -> tuple[QWidget, QWidget]:
    """The choice of a result, and the blank for a marker's name, which shows only for a marker."""
    items = {gives: gives for gives in gives_for(vehicle)} | {NOTHING: nothing, MARKER: "marked as…"}
    gives = item["gives"].pick("result", items, default, "choose")
    marker = item["marker"].field("marker's name", PLAIN_MARKER, 140)
    item.follow(lambda: marker.setVisible(item["gives"].get() == MARKER))
    gives.activated.connect(lambda: item.form.go_on(item["gives"].place) if marker.isVisible() else None)
    return gives, marker


def _box(item: Bound, first: QWidget, second: QWidget, *buttons: QWidget) -> QFrame:
    return holding(column(row((first, 1), *buttons, item.remover()), second, margin=6, gap=6), "box")


def results_page(results: Bound, vehicle: bool, *buttons: Button, assault: bool = False) -> QLayout:
    def band(item: Bound) -> QFrame:
        starts = [item["above"].pick("starts", {False: "at least", True: "more than"}, False)] if by_multiples else []
        number, remove = _number(item["start"], "number"), item.remover()
        return line(_words(before), *starts, number, _words(after), *_result(item, vehicle, ""), remove, spread=remove)

    whom, by = "vehicles" if vehicle else "Foot and guns", results["by"].get()
    (_, before, after), by_multiples = _READINGS[by], by == Reading.MULTIPLE
    readings = results["by"].choice(
        "Read the result by", {key: words[0] for key, words in _READINGS.items()}, wraps=True
    )
    readings.picked.connect(lambda: results.form.show_page())
    parts: list[QWidget] = [
        Text(f"{'An assault on' if assault else 'A shot at'} {whom} is read by its", "strong"),
        readings,
    ]
    if not assault:
        parts.append(Text("Fill in the numbers from your chart. A line with no number does not count.", "muted"))
    title = f"{whom.capitalize()}, line" if assault else "Line"
    parts += map(band, results["bands"].rows(title))
    if not by_multiples:
        below = results["below"].titled(f"{whom.capitalize()}, anything less" if assault else "Anything less")
        parts.append(line(_words("With anything less, the target is"), *_result(below, vehicle)))
    add = results["bands"].adder("+ Add a line", MAX_BANDS - 1)
    add.setAccessibleName(f"Add a {title.lower()}")
    return column(*parts, Flow(add, *buttons), None)


def assault_page(assault: Bound) -> QLayout:
    about = "An assault uses your dice and results for fire, unless you give it its own. Its dice are under Dice."
    back = assault["strikes_back"].toggle("The defender strikes back at the same time")
    lists = (results_page(assault[key], key == "vehicles", assault=True) for key in ("others", "vehicles"))
    return column(Text(about, "muted"), Flow(back), *lists, None, gap=12)


def _condition(modifier: Bound, index: int, on_offer: dict[str, str]) -> list[QWidget]:
    def choose_who() -> None:
        kept = [each for each in conditions.get() if each.get("who")]
        conditions.set(kept if kept[0]["who"] in _WHO else [{"who": kept[0]["who"]}], rebuild=True)

    conditions, number = modifier["conditions"], index + 1
    item, whos = conditions[index], _FURTHER if index else _FIRST
    who = item["who"].pick(f"who {number}", whos)
    who.activated.connect(choose_who)
    if item["who"].get() not in _WHO:
        return [who]
    what = item["what"].pick(f"what {number}", on_offer, hint="choose")
    name = item["name"].field(f"marker {number}", "as: in cover", 150)
    item.follow(lambda: name.setVisible(item["what"].get() in (NEW_MARKER, NEW_SITUATION)))
    what.activated.connect(lambda: modifier.form.go_on(item["what"].place))
    return [who, what, name]


def _modifier(item: Bound, on_offer: dict[str, str]) -> QFrame:
    conditions = item["conditions"].get()
    when = line(*(part for index in range(len(conditions)) for part in _condition(item, index, on_offer)))
    more = Button("and…", lambda: item["conditions"].append({"who": Who.TARGET}), role="flat")
    by, changes = (
        _number(item["by"], "amount", "+ or −"),
        item["changes"].pick("what it changes", CHANGES, Changes.ROLL),
    )
    # A file may spell the usual uses out.
    uses = item["uses"].pick("where it counts", {item["uses"].get(): uses_text(_USUAL)} | _USES)
    name = item["name"].field("name", "", 170)
    item.follow(lambda: name.setPlaceholderText(suggested_name(item.get()) or "a name"))
    does = line(by, _words("to"), changes, uses, _words("Call it"), name)
    takes_more = conditions[0]["who"] in _WHO and len(conditions) < 8
    return _box(item, when, does, *([item.named(more, "add a condition")] if takes_more else []))


def modifiers_page(modifiers: Bound, on_offer: dict[str, str]) -> QLayout:
    return column(
        Text("Modifiers, such as “When the firer is Raw, −1 to the roll”", "strong"),
        Text("The app applies each one by itself when it holds. Range is counted already.", "muted"),
        *(_modifier(each, on_offer) for each in modifiers["rows"].rows("Modifier")),
        Flow(modifiers["rows"].adder("+ Add a modifier", MAX_MODIFIERS, NEW_MODIFIER)),
        None,
    )


def _marker(item: Bound) -> QFrame:
    name = item["name"].field("name", "its name", 170)
    kinds = {False: "a harm, which a rally clears", True: "a situation, such as cover"}
    ends = {False: "until it is cleared", True: "until the turn ends"}
    kind = item["situation"].pick("what it is", kinds, False)
    lasts = item["until_turn_ends"].pick("how long it lasts", ends, False)
    again = line(_words("A stand that gets it again is"), *_result(item, True, nothing="no worse off"))
    return _box(item, line(name, _words("is"), kind, _words("and lasts"), lasts), again)


def markers_page(markers: Bound) -> QLayout:
    return column(
        Text("Markers, and situations that stay on a stand", "strong"),
        Text("Those that your results and modifiers name are listed here by themselves.", "muted"),
        *map(_marker, markers["rows"].rows("Marker")),
        Flow(markers["rows"].adder("+ Add a marker", MAX_MARKER_RULES)),
        None,
    )


def rally_page(rally: Bound) -> QLayout:
    die, needs = rally["die"].field("Rally: die", "a die", 90), _number(rally["needs"], "Rally: total needed")
    return column(
        Text("Rally", "strong"),
        line(_words("A marked stand rolls"), die, _words("and rallies on a total of"), needs, _words("or more.")),
        Text("A modifier counts in a rally if it says “in rallies”. The stand that rolls is its firer.", "muted"),
        Text("Break point", "strong"),
        *(
            line(
                _words(f"Tell me when the {side.label} side has lost"),
                _number(rally[side], f"{side.label} break point"),
                _words("stands."),
            )
            for side in SIDES
        ),
        Text("The app announces it. You decide whether the battle ends.", "muted"),
        None,
        gap=12,
    )


def _unit(item: Bound) -> QFrame:
    name, hints = item["name"].field("name", "Name", 170), ("Die", "At vehicles", "Assault", "Defence")
    values = (
        item[part].field(what, hint, 110) for (part, what), hint in zip(_UNIT_COLUMNS.items(), hints, strict=True)
    )
    return line(name, *values, item.remover())


def units_page(units: Bound) -> QLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(4)
    for across, text in enumerate(_UNIT_COLUMNS.values(), 1):
        grid.addWidget(Text(text.removeprefix("die ").capitalize(), "heading", wrap=False), 0, across)
    for down, name in enumerate(GENERAL_NAMES, 1):
        grid.addWidget(_words(name), down, 0)
        for across, (part, what) in enumerate(list(_UNIT_COLUMNS.items())[: 2 if name in STRIKES else None], 1):
            field = units[name][part].field(f"{name}: {what}", "same" if " " in what else "", 130)
            grid.addWidget(field, down, across)
    about = (
        "For what your AFV and gun tables do not cover. Write a die like d6, and a defence like 4, d6 or 4/3. "
        f"An empty die or defence is asked for when it is needed. Write “{SKIPPED}” where there is none."
    )
    rows = [_unit(each) for each in units["rows"].rows("Type")]
    buttons = Flow(
        units["rows"].adder("+ Add a type", MAX_UNITS), units["foot"].toggle("Foot has the range modifier too")
    )
    return column(Text(about, "muted"), holding(column(row(grid, None))), *rows, buttons, None)
