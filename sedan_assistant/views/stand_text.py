"""A stand's dice, hiding place and arrival, and a reminder, in words for orders and secrets."""

from collections.abc import Iterator

from attrs import evolve

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle.scenario import Reminder
from sedan_assistant.rules.combat.weapons import armament, defences_of, dice_of, rival_guns, row_of
from sedan_assistant.rules.pieces import Due, Kind, Stand, Status
from sedan_assistant.rules.tables.model import ARMY, HAS_MG, Tables
from sedan_assistant.rules.tables.roles import Role
from sedan_assistant.views.shots import weapon_label
from sedan_assistant.views.wording import at_place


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
    return shorten(" · ".join(filter(None, (*parts, *_other_cells(tables, stand)))), 160)


def _other_cells(tables: Tables, stand: Stand) -> Iterator[str]:
    """Yields the referee's own cells for the stand's type, such as move and ranges, but no weapon or defence."""
    if found := row_of(tables, stand.type):
        table, row = found
        for column, cell in row.cells.items():
            role = table.role(column)
            if cell.origin == "yours" and not role.is_weapon and role != Role.DEFENCE and column not in (ARMY, HAS_MG):
                yield f"{shorten(column, 16)} {shorten(cell.text, 16)}"


def hidden_words(where: str) -> str:
    return f"hidden {at_place(where)}" if where else "hidden"


def due_text(due: Due) -> str:
    return f"turn {due.turn}" + (f", {at_place(due.where)}" if due.where else "") + (" (secret)" if due.secret else "")


def reminder_text(reminder: Reminder) -> str:
    turns = f"Turns {reminder.turn}-{reminder.through}" if reminder.through else f"Turn {reminder.turn}"
    return f"{turns}{' (secret)' if reminder.secret else ''}: {reminder.text}"
