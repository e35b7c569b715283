"""The pages for what the app asks only once: the number of standard events, a marker's name, and changes to answers."""

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle.outcomes import Told
from sedan_assistant.rules.pieces import STANDARD, DeckName, Unit, unit_of
from sedan_assistant.rules.tables.answers import CARDS, VALUES, answer_in
from sedan_assistant.rules.tables.combat_rules import SKIPPED
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.views.blocks import Look, PageView, Row, Say, said
from sedan_assistant.views.board import TileMark
from sedan_assistant.views.desk import Page, Scene
from sedan_assistant.views.offers import Input, Move, Offer, Open, Step, TextEntry, Typed, Window, change

_QUICK_COUNTS = 21
_HOW_MANY = "How many standard event cards does your Storm of Steel have?"
_CANCEL = Offer("Cancel", Move.ESCAPE)


def die_question(tables: Tables, part: str, name: str) -> str:
    if part == VALUES:
        return f"{tables.book.values[name].label}: what do your rules give?"
    when = {"dice_against_vehicles": " at vehicles", "assault_dice": " in an assault"}.get(part, "")
    return f"Which die does {shorten(name)} roll{when}?"


def quick_dice(tables: Tables, entry: TextEntry) -> Row:
    """Returns a row of common dice. None is suggested, since our copy of the rules lacks these dice."""
    return Row("Dice", tuple(Offer(f"d{n}", entry.given(f"d{n}")) for n in tables.book.quick_dice), Look.KEYS)


def change_offer(tables: Tables, part: str, name: str) -> Offer:
    what = "number of standard cards" if part == CARDS else tables.book.values[name].label if part == VALUES else "die"
    return Offer(f"Change the {what}…", change(page=Page.CHANGE, changing=Told(part, name), asked=True))


def _counts(entry: TextEntry) -> Row:
    offers = (Offer(str(n), entry.given(str(n)), name=f"{n} standard cards") for n in range(1, _QUICK_COUNTS + 1))
    return Row("Standard cards", tuple(offers), Look.KEYS)


def standard_page(scene: Scene) -> PageView:
    entry = TextEntry("Standard cards", "or type it", Typed(Input.STANDARD))
    why = "The seven events for France 1940 are shuffled in with them. If you are not sure, tap the last button."
    blocks = (
        Say(_HOW_MANY, "strong"),
        Say(why, "muted", spare=True),
        _counts(entry),
        Row("Other answers", (_CANCEL, Offer("Use only these seven", entry.given("0"), key="E")), entry=entry),
    )
    return PageView(blocks, (*said(*blocks), "To use only these seven, draw again."), answer=entry)


def change_page(scene: Scene) -> PageView:
    told, tables = scene.desk.changing, scene.tables
    assert told is not None, "the offer that brings this page up says what is to be changed"
    now = answer_in(tables, told.part, told.name)
    if told.part == CARDS:
        entry, events = (
            TextEntry("Standard cards", "or type it", Typed(Input.CHANGE)),
            scene.state.decks[DeckName.EVENT],
        )
        ask, answers, now = _HOW_MANY, _counts(entry), now if events.is_face_down else str(events.copies(STANDARD))
        others = [Offer("By title…", Open(Window.RULES, ("cards", DeckName.EVENT))), Offer("None", entry.given("0"))]
    else:
        entry = TextEntry("The die, or a roll", "or type it, as 2d6", Typed(Input.CHANGE), "d")
        ask, answers = die_question(tables, told.part, told.name), quick_dice(tables, entry)
        others = [] if told.part == VALUES else [Offer("It has none", entry.given(SKIPPED))]
    note = (f"The answer so far is {now}. " if now else "") + "The new one is kept for later games too."
    blocks = (Say(ask, "bold"), Say(note, "muted"), answers, Row("Other answers", (_CANCEL, *others), entry=entry))
    return PageView(blocks, said(*blocks), answer=entry)


def marker_page(scene: Scene) -> PageView:
    stand, name = scene.state.stand(scene.desk.marking), scene.desk.marker
    entry = TextEntry("The marker's name", "its name, such as pinned", Typed(Input.MARKER), None, name)
    put = Offer(f"Put it on {stand.tag or 'the stand'}", entry.given(name) if name.strip() else None, tone="go")
    blocks = (
        Say(f"What is the marker on {shorten(stand.label)} called?", "title"),
        Row("Name", entry=entry),
        Say(
            "Every stand's menu will then offer it. To say what it does, open Tables › Your rules.", "muted", spare=True
        ),
        Row("Marker", (_CANCEL, put), rolls=False),
    )
    return PageView(blocks, said(*blocks), marks={unit_of(stand): TileMark(picked=True)}, picks=True, answer=entry)


def marker_tap(scene: Scene, unit: Unit) -> Step:
    """A tap on the chosen stand puts the marker on it, and a tap on another chooses that one."""
    if unit.stand == scene.desk.marking:
        return Typed(Input.MARKER, scene.desk.marker)
    return change(marking=unit.stand or scene.desk.marking)
