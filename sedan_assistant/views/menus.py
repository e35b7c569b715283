"""The menus of a tile and of a line of the log."""

from collections.abc import Iterator

from sedan_assistant.journal import Action
from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.modifiers import skill_of
from sedan_assistant.rules.combat.rally import Rally, need_rally
from sedan_assistant.rules.combat.weapons import rival_guns, row_of
from sedan_assistant.rules.forces.hiding import Hide, Reveal
from sedan_assistant.rules.forces.roster import (
    Clear,
    Mark,
    RemoveStands,
    SetGun,
    SetSkill,
    SetStatus,
    SetTypes,
    type_within,
)
from sedan_assistant.rules.pieces import Skill, Stand, Status, Unit, unit_of
from sedan_assistant.rules.pieces.stands import fates
from sedan_assistant.rules.scenario.arrivals import BringOn, Delay
from sedan_assistant.rules.tables.combat_rules import PLAIN_MARKER, has_marker
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.views.board import MOST_ITEMS, gun_menu, works_of
from sedan_assistant.views.desk import Page, Tab
from sedan_assistant.views.log_corrections import corrections_for
from sedan_assistant.views.offers import Menu, Offer, Open, Read, Tap, Window, change
from sedan_assistant.views.secrecy import Seen
from sedan_assistant.views.sentences import line_of
from sedan_assistant.views.shots import weapon_label


def tile_menu(tables: Tables, state: State, unit: Unit) -> Menu:
    if unit.stand:
        stand = state.stand(unit.stand)
        return Menu(stand.label, (Offer(shorten(stand.label), None), None, *_of_stand(tables, state, stand)))
    forces = Offer("Add or change stands…", Open(Window.FORCES, (unit.side,)))
    if not unit.type:
        return Menu("Fortifications", (*_of_works(works_of(state, unit.side)[:MOST_ITEMS]), None, forces))
    guns = gun_menu(tables, unit).offers if tables.by_key["guns"].find(unit.type) else ()
    return Menu(unit.type, (*guns, None, *_its_values(tables, unit.type), forces))


def _its_values(tables: Tables, type_name: str) -> Iterator[Offer]:
    if type_name and row_of(tables, type_name):
        yield Offer("See its dice and armour…", Open(Window.ROW, (type_name,)))


def other_gun(tables: Tables, stand: Stand) -> Iterator[Offer]:
    if gun := next((gun for gun, second in rival_guns(tables, stand).items() if second != stand.has_second_gun), None):
        name = weapon_label(tables, gun)
        yield Offer(f"This tank has the {name} instead", SetGun(stand.id, not stand.has_second_gun, name))


def _hide(stand: Stand) -> Offer | None:
    return None if stand.is_secret or stand.status.is_lost else Offer(f"Hide {stand.label}", Hide(stand.id))


def _of_works(works: list[Stand]) -> Iterator[Offer | None]:
    yield from (Offer(f"Aim at {each.label}", Tap(unit_of(each))) for each in works)
    yield None
    for each in works:
        yield Offer(f"Reveal {each.label}", Reveal((each.id,))) if each.is_hidden else _hide(each)
        to = Status.DESTROYED if each.status.in_action else Status.ON_TABLE
        yield Offer(f"{each.label}: {'destroyed' if to.is_lost else 'put it back'}", SetStatus((each.id,), to))


def _of_stand(tables: Tables, state: State, stand: Stand) -> Iterator[Offer | None]:
    ids = (stand.id,)
    if stand.is_hidden:
        yield Offer("Reveal it", Reveal(ids))
        places = dict.fromkeys(each.hiding for each in state.stands if each.side == stand.side)
        yield from (Offer(f"Move it to: {to}", Hide(stand.id, to)) for to in places if to and to != stand.hiding)
    if stand.status == Status.OFF_TABLE:
        yield Offer(
            "Bring it on" + ", still hidden" * stand.is_hidden,
            BringOn(ids) if stand.due else SetStatus(ids, Status.ON_TABLE),
        )
    if stand.due:
        yield Offer(f"Delay it to turn {stand.due.turn + 1}", Delay(ids))
    if tables.user.combat.rally and stand in need_rally(tables.user.combat, state, (stand.side,)):
        yield Offer("Try to rally it", Rally((stand.side,), stands=ids))
    for marker in stand.markers:
        yield Offer("Take its marker off" if marker == PLAIN_MARKER else f"No longer {marker}", Clear(stand.id, marker))
    for marker in tables.user.combat.markers_on_offer:
        if not has_marker(stand.markers, marker) and not stand.status.is_lost:
            yield Offer("Put a marker on it" if marker == PLAIN_MARKER else f"Mark as {marker}", Mark(stand.id, marker))
    if not (stand.is_secret or stand.status.is_lost):
        yield Offer("Name a new marker…", change(page=Page.MARKER, marking=stand.id, marker="", tab=Tab.SHOOT))
    yield None
    back = () if stand.status == Status.OFF_TABLE else (Status.ON_TABLE,)
    reserve = () if stand.status.is_lost else (Status.OFF_TABLE,)
    for status in (*back, *fates(stand.kind), Status.RAN_AWAY, *reserve):
        if status != stand.status and (status == Status.ON_TABLE or status != stand.condition.status):
            yield Offer("Back in action" if status == Status.ON_TABLE else status.capitalize(), SetStatus(ids, status))
    yield _hide(stand)
    yield None
    yield from other_gun(tables, stand)
    skills = (Offer(f"It is {each.label}", SetSkill(stand.id, each), chosen=each == stand.skill) for each in Skill)
    usual = Offer("It has the skill of its side", SetSkill(stand.id, None), chosen=stand.skill is None)
    yield Offer(f"Skill: {skill_of(state, stand).label}…", Menu("Skill", (usual, *skills)))
    if found := type_within(tables, stand.type):
        yield Offer(f"Its type is {found}", SetTypes({stand.id: found}))
    yield Offer("Rename, or set its type…", Open(Window.RENAME, (str(stand.id),)))
    yield from _its_values(tables, stand.type)
    forces = Offer("Add or change stands…", Open(Window.FORCES, (stand.side, str(stand.id))))
    yield forces if stand.in_roster and not stand.is_secret else Offer("Remove", RemoveStands(ids))


def log_menu(tables: Tables, journal: Seen[State], action: Action[State]) -> Menu:
    whole = Read("Log", f"Turn {action.state.turn}", (line_of(action),))
    return Menu(
        "Put this line right",
        (*corrections_for(tables, journal.state, action), None, Offer("Read it whole…", whole)),
    )
