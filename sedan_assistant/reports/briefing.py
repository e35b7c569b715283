"""A player's briefing sheet."""

from typing import NamedTuple

from attrs import evolve

from sedan_assistant.importing.scenarios.maps import as_address
from sedan_assistant.refusal import shorten
from sedan_assistant.reports.armies import figures
from sedan_assistant.reports.pages import Army, Grid, Picture
from sedan_assistant.reports.scenario_text import due_text, hidden_words, reminder_text
from sedan_assistant.rules.battle.scenario import Objective, Outline, Scenario
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.modifiers import skill_of
from sedan_assistant.rules.combat.weapons import armament, defences_of, dice_of, rival_guns
from sedan_assistant.rules.pieces import Kind, Side, Skill, Stand, Status
from sedan_assistant.rules.tables.model import HAS_MG, Tables
from sedan_assistant.views.secrecy import Viewer, seen_by
from sedan_assistant.views.shots import weapon_label
from sedan_assistant.views.wording import counted


class Briefing(NamedTuple):
    side: Side
    title: str
    about: str
    map: Picture | None
    # Each a heading and its paragraphs.
    texts: list[tuple[str, list[str]]]
    objectives: tuple[Objective, ...]
    # Those that are on the table together, hide together or arrive together.
    groups: list[Army]
    key: str


def objectives_grid(outline: Outline) -> Grid:
    rows = [(o.name, str(o.points), o.held_by.label if o.held_by else "Neither") for o in outline.objectives]
    return Grid(("Objective", "Points", "Held by"), rows)


def map_block(scenario: Scenario | None) -> list[Picture]:
    return [Picture(*as_address(scenario.map))] if scenario and scenario.map else []


def dice_of_stand(tables: Tables, stand: Stand) -> str:
    rivals = rival_guns(tables, stand)
    own = (each for each in armament(tables, stand) if rivals.get(each, stand.has_second_gun) == stand.has_second_gun)
    weapons = [
        weapon_label(tables, each) if dice_of(tables, each) else "MG"
        for each in own
        if dice_of(tables, each) or each.column == HAS_MG
    ]
    a_tank = evolve(stand, kind=Kind.AFV)
    at_tanks = (each for each in armament(tables, stand, target=a_tank) if each not in armament(tables, stand))
    weapons += [f"{weapon_label(tables, each)} at vehicles" for each in at_tanks]
    defence = "/".join(str(each.value) for each in defences_of(tables, stand))
    harm = "immobilised" if stand.status == Status.IMMOBILISED else ""
    parts = (harm, stand.skill.label if stand.skill else "", *dict.fromkeys(weapons), defence and f"defence {defence}")
    return shorten(" · ".join(filter(None, parts)), 120)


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
