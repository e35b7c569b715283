"""A scenario, and the stakes of a battle, in words."""

from collections.abc import Iterable, Iterator, Sequence

from sedan_assistant.rules.battle.outcomes import StandChange, StandsSet
from sedan_assistant.rules.battle.scenario import Objective, Scenario, Survivor
from sedan_assistant.rules.forces.roster import lines_for
from sedan_assistant.rules.forces.terrain import FootCheck
from sedan_assistant.rules.pieces import DECKS, SIDES, STAND_KINDS, Kind, Side, Stand
from sedan_assistant.rules.pieces.stands import Line
from sedan_assistant.rules.scenario.arrivals import Delay
from sedan_assistant.rules.scenario.set_up import Contingent
from sedan_assistant.rules.tables.model import Rulebook, UserTables
from sedan_assistant.views.offers import Offer
from sedan_assistant.views.stand_text import due_text, hidden_words, reminder_text
from sedan_assistant.views.wording import counted, listed

ALL_TABLES = "This older game cannot tell its scenario's tables from your own, so the next battle carries both."


def survivors_listed(scenario: Scenario) -> list[Contingent]:
    return [Contingent(side, lines_of_survivors(scenario.orders(side).stands)) for side in SIDES]


def lines_of_survivors(stands: Iterable[Survivor]) -> tuple[Line, ...]:
    return tuple(Line(1, each.name, each.kind, each.type) for each in stands if each.in_roster)


def _survivor_text(stand: Survivor) -> str:
    notes = (stand.type if stand.type != stand.name else "", stand.kind, "immobilised" if stand.immobilised else "")
    return f"No. {stand.tag} {stand.name} ({', '.join(filter(None, (*notes, hidden_words(stand.where) if stand.hidden else '')))})"


def stands_text(stands: Iterable[Stand]) -> str:
    return listed(f"{line.count} × {line.name[:80]}" for line in lines_for(stands))


def objective_text(objective: Objective) -> str:
    holder = f"held by the {objective.held_by.label} side" if objective.held_by else "held by neither side"
    return f"{objective.name} ({counted(objective.points, 'point')}): {holder}"


def set_up_checks(book: Rulebook, contingents: Sequence[Contingent]) -> list[str]:
    """Lists the warnings of the set-up rules. As in a game, later arrivals do not count towards the French Foot."""
    at_start = (each for each in contingents if each.side == Side.FRENCH and (each.due is None or each.due.turn == 1))
    french = [line for each in at_start for line in each.lines if line.kind in STAND_KINDS]
    check = FootCheck(sum(n.count for n in french if n.kind == Kind.FOOT), sum(line.count for line in french))
    warnings = [f"{check.foot} of {check.stands} French stands are Foot, and at least {check.needed} must be."]
    barred = dict.fromkeys(
        (c.side, n.kind) for c in contingents for n in c.lines if n.kind in book.barred_works[c.side]
    )
    return (warnings if not check.passes else []) + [
        f"{k.label} is not allowed to the {s.label} side." for s, k in barred if k
    ]


def line_text(line: Line) -> str:
    about = ", ".join(filter(None, (line.type if line.type != line.name else "", line.kind)))
    return f"{line.count} x {line.name} ({about})"


def _indented(text: str) -> Iterator[str]:
    return (f"    {line}".rstrip() for line in text.splitlines())


def as_understood(book: Rulebook, scenario: Scenario, contingents: Sequence[Contingent]) -> str:
    lines = [f"Title: {scenario.title}", f"Last turn: {scenario.turns or 'none set'}"]
    lines += [f"Player 1: {scenario.first.label if scenario.first else 'not said'}"]
    if scenario.briefing:
        lines += ["Briefing:", *_indented(scenario.briefing)]
    for side in SIDES:
        briefing = scenario.orders(side).briefing
        lines += ["", side.label, *(["  Briefing:", *_indented(briefing)] if briefing else [])]
        if kept := scenario.orders(side).stands:
            lines += ["  From the last battle:", *(f"    {_survivor_text(each)}" for each in kept)]
        for each in (each for each in contingents if each.side == side and (each.lines or not kept)):
            there = "  Forces:" if each.hiding is None else f"  Forces, {hidden_words(each.hiding)}:"
            lines.append(f"  Arriving on {due_text(each.due)}:" if each.due else there)
            lines += [f"    {line_text(line)}" for line in each.lines] or ["    none"]
    changes = [f"{name} deck, {key}: {n}" for name in DECKS for key, n in scenario.decks.get(name, {}).items()]
    options = [f"{book.options[key].label}: {book.options[key].choices[v]}" for key, v in scenario.options.items()]
    for heading, items in (
        ("Objectives", list(map(objective_text, scenario.objectives))),
        ("Reminders", list(map(reminder_text, scenario.reminders))),
        ("Copies of cards", changes),
        ("Options", options),
    ):
        if items:
            lines += ["", heading, *(f"  {item}" for item in items)]
    if scenario.map:
        lines += ["", "It carries a map."]
    if scenario.tables != UserTables():
        lines += ["", "It carries tables, cards or combat rules of its own."]
    return "\n".join([*lines, ""])


def delays(outcomes: Iterable[object]) -> tuple[Offer, ...]:
    come = (each for each in outcomes if isinstance(each, StandsSet) and each.why == StandChange.ARRIVED)
    return tuple(
        Offer(f"Delay a turn: {stands_text(each.stands)}", Delay(tuple(stand.id for stand in each.stands), each.where))
        for each in come
    )
