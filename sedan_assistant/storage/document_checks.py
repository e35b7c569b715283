"""What each field of a JSON file may hold. A refusal names the place of the first fault."""

from contextlib import suppress
from enum import EnumType
from types import UnionType
from typing import Any, get_args, get_origin

from attrs import evolve, fields
from cattrs import BaseValidationError, ClassValidationError, IterableValidationError

from sedan_assistant.refusal import MAX_TEXT, Fault, Refusal, at, one_line, shorten
from sedan_assistant.rules.forces.roster import MAX_STANDS, Force
from sedan_assistant.rules.pieces import Card, Copies, DeckName, check_copies, own_card
from sedan_assistant.rules.pieces.stands import Line
from sedan_assistant.rules.tables import combat_bands, combat_checks, combat_edits
from sedan_assistant.rules.tables.combat_rules import RESULT_LISTS, UNIT_VALUES, CombatRules, ResultList, Use
from sedan_assistant.rules.tables.model import Sheet, Tables, UserTables
from sedan_assistant.rules.tables.table_edits import check_role, typed_value, with_sheet
from sedan_assistant.storage.serialise import from_own, from_plain
from sedan_assistant.storage.shipped import rulebook

_KIND_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list", tuple: "a list"}


def structured(kind: Any, data: Any, *place: str) -> Any:
    """Reads plain data as `kind`, or raises a refusal that names the part which does not fit."""
    with suppress(Exception):  # The quicker reader cannot say where a fault lies, so the other then reads it again.
        return from_own(data, kind)
    try:
        return from_plain(data, kind)
    except (BaseValidationError, AttributeError, TypeError, ValueError) as error:
        raise _first_fault(error, kind, data, place) from None


def _first_fault(error: BaseException, kind: Any, data: Any, place: tuple[str, ...]) -> Fault:
    """Picks the first fault from the tree that cattrs reports, and names its place in plain words."""
    kind = get_args(kind)[0] if get_origin(kind) is UnionType else kind
    if isinstance(error, ClassValidationError) and isinstance(data, dict):
        known = [field.name for field in fields(kind)]
        if unknown := [name for name in data if name not in known]:
            return Fault((*place, unknown[0]), f"There is no such field. There are {', '.join(known)}.")
        inner, field = error.group_exceptions()[0][0]
        if field.name not in data:
            return Fault((*place, field.name), "It is missing.")
        return _first_fault(inner, field.type, data[field.name], (*place, field.name))
    if isinstance(error, IterableValidationError):
        inner, item = error.group_exceptions()[0][0]
        part = data[item.index]
        name = item.index if isinstance(item.index, str) else _label(part) or f"item {item.index + 1}"
        return _first_fault(inner, item.type, part, (*place, name))
    if isinstance(kind, EnumType):
        return Fault(place, f"It must be one of {', '.join(kind)}.")
    wanted = "a whole number or “highest”" if place[-1:] == ("shows",) else _KIND_NAMES.get(get_origin(kind) or kind)
    return Fault(place, f"It must be {wanted}." if wanted else "It is of the wrong kind.")


def _label(item: Any) -> str:
    """Returns the referee's name for a card, force or line that is still plain data."""
    if not isinstance(item, dict):
        return ""
    label = item.get("name") or item.get("title")
    return label if isinstance(label, str) else _label(item.get("card"))


def check_prose(text: str, *place: str | int) -> None:
    if len(text) > MAX_TEXT:
        raise Fault(place, f"It is longer than {MAX_TEXT:,} characters.")
    if one_line(text) != " ".join(text.split()):
        raise Fault(place, "It has control characters or broken Unicode.")


def _check_name(text: str, *place: str) -> None:
    if text and len(text) <= MAX_TEXT and one_line(text) == text:
        return
    check_prose(text, *place)
    raise Fault(place, "It has stray spaces or control characters." if text else "It is empty.")


def check_tables(user: UserTables) -> None:
    tables = Tables(rulebook(), user)
    for key, sheet in user.sheets.items():
        _check_sheet(tables, key, sheet)
    for key, text in user.values.items():
        _check_name(text, "values", key)
        # A distance may name a column that has since been removed.
        if key not in tables.book.values or tables.book.values[key].kind != "distance":
            with at("values", key):
                typed_value(tables, key, text)
    for deck, held in user.cards.items():
        for copies in held:
            _check_card(deck, copies)
    _check_units(user.combat)
    _check_modifiers_and_markers(user.combat)
    for part, vehicle in RESULT_LISTS.items():
        _check_results(getattr(user.combat, part), vehicle, "combat", part, "bands")
        with at("combat", part, "naturals"):
            combat_bands.check_naturals(getattr(user.combat, part).naturals, vehicle)
    with at("combat", "marker_rules"):
        combat_checks.check_marker_rules(user.combat)
    with at("combat", "break_points"):
        combat_checks.check_break_points(user.combat)
    for side, share in user.combat.break_shares.items():
        with at("combat", "break_shares", side):
            combat_checks.read_share(share)
    for use in Use:
        with at("combat", "cpt_costs", use):
            combat_checks.check_cost(user.combat.cost(use))
    if user.combat.rally:
        with at("combat", "rally"):
            combat_checks.check_rally(user.combat.rally)


def _check_units(combat: CombatRules) -> None:
    for part in UNIT_VALUES:
        texts = getattr(combat, part)
        with at("combat", part):
            combat_edits.check_unit_names(texts)
        for name, text in texts.items():
            _check_name(name, "combat", part, name)
            with at("combat", part, name):
                if (kept := combat_edits.typed_unit_value(part, text)) != text:
                    raise Refusal(f"It must be spelled “{shorten(kept)}”.")


def _check_modifiers_and_markers(combat: CombatRules) -> None:
    with at("combat", "modifiers"):
        combat_checks.check_names([each.name for each in combat.modifiers], combat_checks.MAX_MODIFIERS, "modifiers")
    for modifier in combat.modifiers:
        place = ("combat", "modifiers", modifier.name)
        _check_name(modifier.name, *place, "name")
        with at(*place, "name"):
            combat_bands.short_name(modifier.name, "A modifier's name")
        with at(*place, "by"):
            combat_checks.check_amount(modifier)
        with at(*place, "when"):
            combat_checks.check_when(modifier)
    with at("combat", "markers"):
        combat_checks.check_names(combat.markers, combat_checks.MAX_MARKERS, "markers")
    for marker in combat.markers:
        _check_name(marker, "combat", "markers", marker)
        with at("combat", "markers", marker):
            combat_bands.marker_name(marker)


def _check_results(results: ResultList, vehicle: bool, *place: str) -> None:
    for number, band in enumerate(results.bands, 1):
        with at(*place, f"item {number}"):
            combat_bands.check_span(results.by, band)
        with at(*place, f"item {number}", "result"):
            combat_bands.check_result(band.result, vehicle)
    with at(*place):
        combat_bands.check_cover(results)


def _check_sheet(tables: Tables, key: str, sheet: Sheet) -> None:
    if key not in tables.book.tables:
        raise Fault(("sheets", key), "There is no such table.")
    with at("sheets", key):
        with_sheet(tables, key, sheet)
    columns = set(sheet.columns)
    for column in sheet.columns:
        _check_name(column, "sheets", key, "columns", column)
    for column, role in sheet.roles.items():
        with at("sheets", key, "roles", column):
            check_role(tables, key, column, role)
    # A large table repeats a few texts many times, so each text is checked once.
    sound: set[str] = set()
    for name, cells in sheet.rows.items():
        _check_name(name, "sheets", key, "rows", name)
        for column, text in cells.items():
            if column not in columns:
                raise Fault(("sheets", key, "rows", name, column), "That column is not among the table's columns.")
            if text not in sound:
                _check_name(text, "sheets", key, "rows", name, column)
                sound.add(text)


def _card_place(deck: DeckName, card: Card) -> tuple[str, ...]:
    return "cards", deck, one_line(card.title) or card.key


def _check_card(deck: DeckName, copies: Copies) -> None:
    card, place = copies.card, _card_place(deck, copies.card)
    with at(*place, "count"):
        check_copies(copies.count)
    _check_name(card.title, *place, "title")
    for name in ("text", "short", "lasts"):
        _check_card_field(deck, card, name)
    if card.player not in (0, 1, 2):
        raise Fault((*place, "player"), "It must be 1 or 2, or 0 for both.")
    if deck != DeckName.SEQUENCE and (card.calls or card.player):
        raise Fault((*place, "calls" if card.calls else "player"), "Only a sequence card has it.")
    if not card.is_own:
        if card.key not in rulebook().decks[deck]:
            raise Fault((*place, "key"), "It is not a card of that deck, and does not start with “own:”.")
        return
    made = own_card(card.title, card.text, card.lasts)
    for field in fields(Card):
        if getattr(card, field.name) != (wanted := getattr(made, field.name)):
            raise Fault((*place, field.name), f"It must be “{shorten(wanted)}”." if wanted else "It must be empty.")


def _check_card_field(deck: DeckName, card: Card, name: str) -> None:
    place = (*_card_place(deck, card), name)
    check_prose(getattr(card, name), *place)
    if name == "lasts" and card.lasts:
        with at(*place):
            if not own_card("Any card", lasts=card.lasts).lasts:
                raise Refusal("It holds only spaces.")


def mend_printed_cards(user: UserTables) -> tuple[UserTables, list[str]]:
    """Puts each faulty field of a printed card back as printed, with a sentence for each."""
    remarks = []

    def mended(deck: DeckName, card: Card) -> Card:
        for name in ("text", "short", "lasts") if card.key in rulebook().cards else ():
            try:
                _check_card_field(deck, card, name)
            except Fault as fault:
                remarks.append(f"{fault} The printed card's value is used.")
                card = evolve(card, **{name: getattr(rulebook().cards[card.key], name)})
        return card

    cards = {deck: tuple(evolve(c, card=mended(deck, c.card)) for c in held) for deck, held in user.cards.items()}
    return evolve(user, cards=cards), remarks


def check_forces(forces: list[Force]) -> None:
    for force in forces:
        place = ("forces", force.name)
        _check_name(force.name, *place, "name")
        check_prose(force.note, *place, "note")
        for side, lines in force.lines.items():
            if not lines:
                raise Fault((*place, "lines", side), "It is empty.")
            check_lines(lines, *place, "lines", side)


def check_lines(lines: tuple[Line, ...], *place: str) -> None:
    for line in lines:
        _check_name(line.name, *place, line.name, "name")
        check_prose(line.type, *place, line.name, "type")
        if not 1 <= line.count <= MAX_STANDS:
            raise Fault((*place, line.name, "count"), f"A count is 1 to {MAX_STANDS}.")
