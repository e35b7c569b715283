"""A player's briefing sheet."""

from typing import NamedTuple

from attrs import evolve

from sedan_assistant.importing.scenarios.maps import as_address
from sedan_assistant.reports.armies import figures
from sedan_assistant.reports.pages import Army, Grid, Picture
from sedan_assistant.rules.battle.scenario import Objective, Outline, Scenario
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.modifiers import skill_of
from sedan_assistant.rules.pieces import Side, Skill, Stand
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.views.secrecy import Viewer, seen_by
from sedan_assistant.views.stand_text import dice_of_stand, due_text, hidden_words, reminder_text
from sedan_assistant.views.wording import counted


class Briefing(NamedTuple):
    side: Side
    title: str
    about: str
    map: Picture | None
    # Each text is a heading and its paragraphs.
    texts: list[tuple[str, list[str]]]
    objectives: tuple[Objective, ...]
    # The side's stands, grouped by whether they start on the table, hide together or arrive together.
    groups: list[Army]
    key: str


def objectives_grid(outline: Outline) -> Grid:
    rows = [(o.name, str(o.points), o.held_by.label if o.held_by else "Neither") for o in outline.objectives]
    return Grid(("Objective", "Points", "Held by"), rows)


def map_block(scenario: Scenario | None) -> list[Picture]:
    return [Picture(*as_address(scenario.map))] if scenario and scenario.map else []


def briefing(tables: Tables, whole: State, side: Side) -> Briefing:
    state = seen_by(whole, Viewer(side))
    scenario, outline, first = state.scenario or Scenario(""), state.outline, state.options.get("first_player")
    groups: dict[str, list[Stand]] = {}
    for stand in sorted(state.roster(side), key=lambda stand: (stand.due.turn if stand.due else 0, stand.is_hidden)):
        there = "On the table" + (f", {hidden_words(stand.hiding)}" if stand.hiding is not None else "")
        groups.setdefault(f"Arriving on {due_text(stand.due)}" if stand.due else there, []).append(stand)
    forces = [
        Army(title, "", side, figures((s, dice_of_stand(tables, s)) for s in stands))
        for title, stands in groups.items()
    ]
    skill = next((skill_of(state, evolve(stand, skill=None)) for stand in state.roster(side)), Skill.OTHER)
    about = (
        f"{side.label} briefing",
        outline.players.get(side, ""),
        counted(outline.last_turn, "turn") if outline.last_turn else "",
        f"You are Player {1 if first == side else 2}" if first in (side, side.enemy) else "",
        "" if skill == Skill.OTHER else f"{skill.label} troops",
    )
    parts = (
        ("The situation", scenario.briefing.splitlines()),
        ("Your orders", scenario.orders(side).briefing.splitlines()),
        ("Reminders", list(map(reminder_text, scenario.reminders))),
    )
    texts = [(title, lines) for title, all_lines in parts if (lines := list(filter(str.strip, all_lines)))]
    estimates = any("≈" in each.note for group in forces for each in group.figures)
    key = f"Artillery: {tables.book.artillery[side]}." + (
        " ≈ marks a die that is an estimate, and not printed." if estimates else ""
    )
    picture = next(iter(map_block(scenario)), None)
    return Briefing(
        side,
        outline.title or scenario.title,
        " · ".join(filter(None, about)),
        picture,
        texts,
        outline.objectives,
        forces,
        key,
    )
