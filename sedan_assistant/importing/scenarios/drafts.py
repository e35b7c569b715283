"""A scenario as it is typed in the form. It may be unfinished or wrong, and is kept all the same."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from attrs import field, frozen

from sedan_assistant.importing.scenarios.files import checked
from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle.scenario import (
    Arrival,
    HiddenStands,
    Map,
    Objective,
    Orders,
    Reminder,
    Scenario,
    Survivor,
)
from sedan_assistant.rules.pieces import DeckName, Side, Stand
from sedan_assistant.rules.scenario.set_up import as_survivor
from sedan_assistant.rules.tables.merge import merge_club
from sedan_assistant.rules.tables.model import Tables, UserTables
from sedan_assistant.storage.document_checks import Fault

T = TypeVar("T")


@frozen
class TypedArrival:
    turn: str = ""
    forces: str = ""
    where: str = ""
    secret: bool = False


@frozen
class TypedStand:
    stand: Survivor
    comes: bool = True
    # It was still to arrive when the last battle ended.
    awaited: bool = False


@frozen
class TypedOrders:
    briefing: str = ""
    forces: str = ""
    arrivals: tuple[TypedArrival, ...] = ()
    hidden: tuple[HiddenStands, ...] = ()
    stands: tuple[TypedStand, ...] = ()


@frozen
class TypedObjective:
    name: str = ""
    points: str = ""
    held_by: Side | None = None


@frozen
class TypedReminder:
    turn: str = ""
    text: str = ""
    through: str = ""
    secret: bool = True


@frozen
class ScenarioDraft:
    title: str = ""
    turns: str = ""
    first: Side | None = None
    briefing: str = ""
    german: TypedOrders = field(factory=TypedOrders)
    french: TypedOrders = field(factory=TypedOrders)
    objectives: tuple[TypedObjective, ...] = ()
    reminders: tuple[TypedReminder, ...] = ()
    options: Mapping[str, str] = field(factory=dict)
    decks: Mapping[DeckName, Mapping[str, str]] = field(factory=dict)
    # The tables that it came with, whether they stay, and whether the referee's own join them.
    tables: UserTables = field(factory=UserTables)
    keeps_tables: bool = True
    carries_own: bool = False
    # The name of the saved scenario that it changes.
    file: str = ""
    map: Map | None = None

    @property
    def rows(self) -> int:
        lists = (each for side in (self.german, self.french) for each in (side.arrivals, side.hidden))
        return sum(map(len, (*lists, self.objectives, self.reminders))) + bool(self.map)


def draft_of(scenario: Scenario, file: str = "", awaited: Sequence[Stand] = ()) -> ScenarioDraft:
    """The `awaited` stands are on offer, and stay behind unless they are ticked."""

    def orders(side: Side) -> TypedOrders:
        given, offered = (
            scenario.orders(side),
            (TypedStand(as_survivor(s), False, True) for s in awaited if s.side == side),
        )
        arrivals = tuple(TypedArrival(str(a.turn), a.forces, a.where, a.secret) for a in given.arrivals)
        return TypedOrders(
            given.briefing, given.forces, arrivals, given.hidden, (*map(TypedStand, given.stands), *offered)
        )

    return ScenarioDraft(
        scenario.title,
        str(scenario.turns or ""),
        scenario.first,
        scenario.briefing,
        orders(Side.GERMAN),
        orders(Side.FRENCH),
        tuple(TypedObjective(o.name, str(o.points), o.held_by) for o in scenario.objectives),
        tuple(TypedReminder(str(r.turn), r.text, str(r.through or ""), r.secret) for r in scenario.reminders),
        scenario.options,
        {deck: {key: str(n) for key, n in copies.items()} for deck, copies in scenario.decks.items() if copies},
        scenario.tables,
        file=file,
        map=scenario.map,
    )


def carried(own: Tables, draft: ScenarioDraft) -> UserTables:
    """Where both have a say, what the scenario came with wins, as it does in play."""
    kept = draft.tables if draft.keeps_tables else UserTables()
    return merge_club(own, kept).tables.user if draft.carries_own else kept


def whole_number(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,9}", text.strip()) else None


def _number(text: str, *place: str) -> int:
    if (number := whole_number(text)) is None:
        raise Fault(place, f"“{shorten(text)}” is not a whole number." if text.strip() else "It needs a number.")
    return number


def _optional(text: str, *place: str) -> int | None:
    return _number(text, *place) if text.strip() else None


def _filled(rows: tuple[T, ...], empty: T) -> tuple[T, ...]:
    """Enter in the last row adds another, which is no fault while it is empty."""
    while rows and rows[-1] == empty:
        rows = rows[:-1]
    return rows


def _orders(typed: TypedOrders, side: Side) -> Orders:
    arrivals = (
        Arrival(_number(each.turn, side, "arrivals", f"item {n}", "turn"), each.forces, each.where, each.secret)
        for n, each in enumerate(_filled(typed.arrivals, TypedArrival()), 1)
    )
    return Orders(
        typed.briefing,
        typed.forces,
        tuple(arrivals),
        _filled(typed.hidden, HiddenStands("")),
        tuple(each.stand for each in typed.stands if each.comes),
    )


def _reminder(typed: TypedReminder, *place: str) -> Reminder:
    turn, through = _number(typed.turn, *place, "turn"), _optional(typed.through, *place, "through")
    return Reminder(turn, typed.text, through, typed.secret)


def finished(own: Tables, draft: ScenarioDraft) -> Scenario:
    """Or a fault, at the place that the file would have."""
    objectives = (
        Objective(each.name, _optional(each.points, "objectives", f"item {n}", "points") or 0, each.held_by)
        for n, each in enumerate(_filled(draft.objectives, TypedObjective()), 1)
    )
    reminders = _filled(draft.reminders, TypedReminder())
    scenario = Scenario(
        draft.title,
        _optional(draft.turns, "turns"),
        draft.first,
        draft.briefing,
        _orders(draft.german, Side.GERMAN),
        _orders(draft.french, Side.FRENCH),
        tuple(objectives),
        tuple(_reminder(each, "reminders", f"item {n}") for n, each in enumerate(reminders, 1)),
        draft.options,
        {deck: {key: _number(n, "decks", deck, key) for key, n in held.items()} for deck, held in draft.decks.items()},
        carried(own, draft),
        draft.map,
    )
    return checked(own, scenario)
