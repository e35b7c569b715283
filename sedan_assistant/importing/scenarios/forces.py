"""A scenario's army lists, read into stands."""

from attrs import evolve, frozen

from sedan_assistant.importing.armies.lists import lines_of, read_army
from sedan_assistant.refusal import Refusal, at, place_text
from sedan_assistant.rules.battle.scenario import Orders, ReadAs, Scenario
from sedan_assistant.rules.forces.roster import MAX_STANDS
from sedan_assistant.rules.pieces import SIDES, Due
from sedan_assistant.rules.scenario.set_up import Contingent
from sedan_assistant.rules.tables.merge import merge_club
from sedan_assistant.rules.tables.model import Tables, UserTables


@frozen
class Forces:
    contingents: list[Contingent]
    # Guesses, lines left out, and arrivals after the last turn. Each names its key.
    remarks: list[str]


def tables_for(tables: Tables, scenario: Scenario) -> Tables:
    """Returns the referee's tables (the built-in ones for practice), overridden by those the scenario carries."""
    tables = Tables(tables.book) if scenario.practice else tables
    return tables if scenario.tables == UserTables() else merge_club(tables, scenario.tables).tables


def read_forces(tables: Tables, scenario: Scenario) -> Forces:
    found = Forces([], [])
    for side in SIDES:
        orders, stands = scenario.orders(side), len(scenario.orders(side).stands)
        lists: list[tuple[tuple[str | int, ...], str, Due | None, str | None]] = [
            ((side, "forces"), orders.forces, None, None)
        ]
        for number, group in enumerate(orders.hidden):
            lists.append(((side, "hidden", number, "forces"), group.forces, None, group.where))
        for number, arrival in enumerate(orders.arrivals):
            due = Due(arrival.turn, arrival.where, arrival.secret)
            lists.append(((side, "arrivals", number, "forces"), arrival.forces, due, None))
        for place, text, when, hiding in lists:
            with at(*place):
                entries = [] if (kept := orders.kept_for(text)) else read_army(tables, text, side)
                lines = kept or lines_of(entries)
                if not lines and (when or hiding is not None or text.strip()):
                    raise Refusal("It lists no stands.")
                if (stands := stands + sum(line.count for line in lines)) > MAX_STANDS:
                    raise Refusal(f"A side has at most {MAX_STANDS} stands.")
            remarks = [entry.remark for entry in entries if entry.remark]
            if when and scenario.turns and when.turn > scenario.turns:
                remarks.append(f"They are due on turn {when.turn}, after the last turn.")
            found.remarks.extend(f"{place_text(place)}: {remark}" for remark in remarks)
            found.contingents.append(Contingent(side, lines, when, hiding))
    return found


def with_stands(tables: Tables, scenario: Scenario) -> Scenario:
    """Returns the scenario with the stands of each list stored beside its text, as it is to be saved."""
    found = iter(read_forces(tables_for(tables, scenario), scenario).contingents)

    def stored(orders: Orders) -> Orders:
        texts = (orders.forces, *(each.forces for each in orders.hidden), *(each.forces for each in orders.arrivals))
        lists = {text: next(found).lines for text in texts}
        return evolve(orders, read_as=tuple(ReadAs(text, lines) for text, lines in lists.items() if lines))

    return evolve(scenario, german=stored(scenario.german), french=stored(scenario.french))
