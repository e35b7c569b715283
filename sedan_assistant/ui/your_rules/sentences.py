"""The pages for results, modifiers and markers: sentences whose blanks are bound to what is typed."""

from itertools import combinations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from sedan_assistant.rules.tables.combat_bands import MAX_BANDS
from sedan_assistant.rules.tables.combat_checks import MAX_MARKER_RULES, MAX_MODIFIERS
from sedan_assistant.rules.tables.combat_forms import DECIDE, MARKER, NOTHING, WORDS, gives_for
from sedan_assistant.rules.tables.combat_rules import HIGHEST, PLAIN_MARKER, Changes, CombatRules, Reading, Use
from sedan_assistant.rules.tables.modifier_forms import (
    NEW_MARKER,
    NEW_MODIFIER,
    NEW_SITUATION,
    Who,
    conditions_on_offer,
    starters,
    suggested_name,
)
from sedan_assistant.ui.widgets import Button, Field, Flow, Text, column, holding, row
from sedan_assistant.ui.widgets.form import Bound, line
from sedan_assistant.views.taught import CHANGES, uses_text

# Each way to read a result: its name, and the words before and after a line's number.
_READINGS = {
    Reading.MARGIN: ("Margin over the defence", "Beat it by", "or more:"),
    Reading.TOTAL: ("Total", "A total of", "or more:"),
    Reading.MULTIPLE: ("Multiples of the defence", "With", "× the defence:"),
}
_WHO = {Who.FIRER: "the firer is", Who.TARGET: "the target is"}
_FIRST = {who: f"When {text}" for who, text in _WHO.items()} | {Who.SWITCH: "When I switch on", Who.ALWAYS: "Always"}
_FURTHER: dict[str, str] = {**{who.value: f"and {text}" for who, text in _WHO.items()}, "": "(drop this condition)"}
_USES = {" ".join(uses): uses_text(uses) for count in range(1, 5) for uses in combinations(Use, count)}
_BARS = {"": "may fire and assault", "fire": "may not fire", "assault": "may not assault"}


def words(text: str) -> Text:
    return Text(text, wrap=False)


def blank(bound: Bound, name: str, hint: str = "", width: int = 58) -> Field:
    """Returns a short field for a number or a die."""
    field = bound.field(name, hint, width)
    field.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return field


def removable(item: Bound, *lines: QWidget, role: str = "") -> QFrame:
    whole = row((column(*lines, gap=4), 1), column(item.remover(), None), margin=8 if role else 0)
    return holding(whole, role)


def _on_request(item: Bound, text: str, name: str, *parts: QWidget) -> list[QWidget]:
    """Hides parts of a sentence behind a button until they have a value or the button is pressed."""

    def show(wanted: bool = True) -> None:
        button.setHidden(wanted)
        for part in parts:
            part.setHidden(not wanted)

    def open_up() -> None:
        show()
        item.form.focus(parts[-1])

    button = item.named(Button(text, open_up, role="flat"), name)
    item.follow(lambda: show(bool(item.get()) or parts[-1].hasFocus()))
    return [*parts, button]


def _result(item: Bound, vehicle: bool, default: str = NOTHING, is_roll: bool = True) -> list[QWidget]:
    """Returns the controls for a result: its choice, a marker's name, and the words to act on."""
    items = {gives: gives for gives in gives_for(vehicle)} | {MARKER: "marked as", WORDS: "told to"}
    items |= {DECIDE: "I will decide"} if is_roll else {NOTHING: "no worse off"}
    gives = item["gives"].pick("result", items, default, "choose")
    marker = item["marker"].field("marker's name", f"{PLAIN_MARKER}?" if default else "such as pinned", 128)
    says = item["says"].field("words to act on", "such as: Fall back 5 cm", 190)
    asked = _on_request(item["says"], "+ a remark", "add words to act on", says)
    item.follow(lambda: marker.setVisible(item["gives"].get() == MARKER))
    for part in asked:
        item.follow(lambda part=part: item["gives"].get() == DECIDE and part.hide())  # type: ignore[misc]

    def open_for_words() -> None:
        says.show()
        asked[-1].hide()

    def go_on() -> None:
        if item["gives"].get() == WORDS:
            item.form.focus(says)
        elif marker.isVisible():
            item.form.focus(marker)

    item.follow(lambda: open_for_words() if item["gives"].get() == WORDS else None)
    gives.activated.connect(go_on)
    return [gives, marker, *asked]


def results_list(results: Bound, vehicle: bool, title: str = "") -> QLayout:
    """Builds a list of results. `title` lets a screen reader tell an assault's two lists apart."""

    def band(item: Bound) -> QFrame:
        starts = [item["above"].pick("starts", {False: "at least", True: "more than"}, False)] if by_multiples else []
        number = blank(item["start"], "number")
        return removable(item, line(words(before), *starts, number, words(after), *_result(item, vehicle, "")))

    def natural(item: Bound) -> QFrame:
        shows = [] if item["shows"].get() == HIGHEST else [blank(item["shows"], "roll")]
        lead = words("A natural" if shows else "The die's top number")
        return removable(item, line(lead, *shows, words("is always"), *_result(item, vehicle)))

    by, bands, naturals = results["by"].get(), results["bands"], results["naturals"]
    (_, before, after), by_multiples = _READINGS[by], by == Reading.MULTIPLE
    readings = results["by"].choice("Read the result by", {key: each[0] for key, each in _READINGS.items()}, wraps=True)
    readings.picked.connect(lambda: results.form.show_page())
    parts: list[QWidget] = [holding(row(words("Read by"), (readings, 1))), *map(band, bands.rows(f"{title}Line"))]
    if not by_multiples:
        parts.append(line(words("Anything less:"), *_result(results["below"].titled(f"{title}Anything less"), vehicle)))
    parts += map(natural, naturals.rows(f"{title}Natural roll"))
    adders = (
        bands.starter("Another result", MAX_BANDS - 1, {"gives": MARKER}),
        naturals.starter("A natural roll", MAX_BANDS, {"gives": NOTHING}),
        naturals.starter("Any die's top number", MAX_BANDS, {"shows": HIGHEST, "gives": ""}),
    )
    for each in adders:
        each.setAccessibleName(title + each.accessibleName())
    return column(*parts, Flow(*adders, gap=6))


def fire_page(results: Bound, vehicle: bool, *buttons: Button) -> QLayout:
    def defence(kind: str) -> Field:
        return blank(results[kind], f"Defence of {kind}", "4 or d6", 80)

    # Enter goes through the blanks in the order in which they are made.
    lines = results_list(results, vehicle)
    if vehicle:
        defends = line(words("If the Vehicles page gives an AFV no armour, its defence is"), defence("AFV"))
    else:
        defends = line(words("Foot has a defence of"), defence("Foot"), words("and a gun of"), defence("Gun"))
    about = Text("Fill in the numbers from your chart. A line with no number does not count.", "muted")
    return column(about, lines, defends, Flow(*buttons), None, gap=14)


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
    name = item["name"].field(f"marker {number}", "as: in cover", 128)
    item.follow(lambda: name.setVisible(item["what"].get() in (NEW_MARKER, NEW_SITUATION)))
    what.activated.connect(lambda: modifier.form.go_on(item["what"].place))
    return [who, what, name]


def _modifier(item: Bound, on_offer: dict[str, str]) -> QFrame:
    conditions, first = item["conditions"].get(), item["conditions"][0]["who"].get()
    parts = [part for index in range(len(conditions)) for part in _condition(item, index, on_offer)]
    if first == Who.SWITCH:
        parts.append(item["name"].field("name", "its name", 128))
    parts += (
        blank(item["by"], "amount", "+ or −", 64),
        words("to"),
        item["changes"].pick("what it changes", CHANGES, Changes.ROLL),
    )
    usual = uses_text((Use.FIRE, Use.ASSAULT, Use.SUPPORT) if first == Who.SWITCH else (Use.FIRE, Use.ASSAULT))
    others = {key: text for key, text in _USES.items() if text != usual or key == item["uses"].get()}
    parts.append(item["uses"].pick("where it counts", {"": usual} | others))
    if first in _WHO and len(conditions) < 8:
        more = Button("+ and", lambda: item["conditions"].append({"who": Who.TARGET}), role="flat")
        parts.append(item.named(more, "add a condition"))
    if first != Who.SWITCH:
        name = item["name"].field("name", "", 150)
        item.follow(lambda: name.setPlaceholderText(suggested_name(item.get())))
        parts += _on_request(item["name"], "+ name", "give it a name", words("Call it"), name)
    return removable(item, line(*parts), role="box")


def modifiers_page(modifiers: Bound, rules: CombatRules) -> QLayout:
    rows, on_offer = modifiers["rows"], conditions_on_offer(rules)
    taken = {each.get("name") or suggested_name(each) for each in rows.get([])}
    unused = {
        text: new for text, new in starters(rules).items() if (new.get("name") or suggested_name(new)) not in taken
    }
    return column(
        Text(
            "Each applies by itself when it holds, and shows in the working of the shot. Range is counted already.",
            "muted",
        ),
        *(_modifier(each, on_offer) for each in rows.rows("Modifier")),
        Text("Add one", "strong"),
        Flow(
            *(
                rows.starter(text, MAX_MODIFIERS, new)
                for text, new in (unused | {"Something else": NEW_MODIFIER}).items()
            ),
            gap=6,
        ),
        Text(
            "These only start the sentence. The numbers come from your chart. "
            "Kinds of cover replace one another, unless you change that under Markers.",
            "muted",
        ),
        None,
    )


def _marker(item: Bound) -> QFrame:
    name = item["name"].field("name", "its name", 150)
    kind = item["situation"].pick(
        "what it is", {False: "a setback, such as pinned", True: "a situation, such as cover"}, False
    )
    lasts = item["until_turn_ends"].pick(
        "how long it lasts", {False: "until removed or rallied", True: "until the turn ends"}, False
    )
    again = words("Getting it again:"), *_result(item, True, is_roll=False)
    bars = item["bars"].pick("what it bars", _BARS | {"fire assault": "may not fire or assault"})
    others = item["replaces"].field("what it replaces", "other markers, with commas", 220)
    replaces = _on_request(item["replaces"], "+ replaces another", "say what it replaces", words("It replaces"), others)
    lines = line(name, words("is"), kind, lasts), line(*again), line(words("The stand"), bars, *replaces)
    return removable(item, *lines, role="box")


def markers_page(markers: Bound) -> QLayout:
    rows = markers["rows"]
    return column(
        Text("The markers that your results and modifiers name are listed here by themselves.", "muted"),
        *map(_marker, rows.rows("Marker")),
        Flow(
            rows.starter("A marker", MAX_MARKER_RULES),
            rows.starter("A situation", MAX_MARKER_RULES, {"situation": True}),
        ),
        None,
    )
