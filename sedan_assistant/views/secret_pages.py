"""Orders, hidden stands, reminders, notes and private rolls, for the window of secrets and for phones.

Each function shows whatever its scene's viewer may see, so one of them serves both a side and the referee.
"""

from collections.abc import Iterator

from sedan_assistant.rules.battle.scenario import Reminder
from sedan_assistant.rules.battle.state import NoteKept, State
from sedan_assistant.rules.forces.hiding import Hide, Reveal
from sedan_assistant.rules.notepad import ChangeNote, RollPrivately, SettleReminder
from sedan_assistant.rules.pieces import Side, Stand, unit_of
from sedan_assistant.rules.scenario.arrivals import BringOn, Delay, awaited
from sedan_assistant.views.blocks import Listed, Look, Panel, Row, Say
from sedan_assistant.views.board import silhouette
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.offers import Input, Menu, MenuOf, Offer, Sign, Tap, TextEntry, Typed, change
from sedan_assistant.views.sentences import span
from sedan_assistant.views.stand_text import dice_of_stand, due_text, reminder_text
from sedan_assistant.views.wording import working


def listed_stand(scene: Scene, stand: Stand, row: Row | None = None) -> Listed:
    note = " · ".join(filter(None, ("in reserve" * (stand.off_table and not stand.due), *stand.markers)))
    note = " · ".join(filter(None, (note, dice_of_stand(scene.tables, stand))))
    return Listed(stand.side, silhouette(stand.side, stand.kind, stand.type), stand.label, note, row)


def paragraphs(title: str, text: str) -> Iterator[Panel]:
    if lines := tuple(Say(line, "body") for line in text.splitlines() if line.strip()):
        yield Panel(title, lines)


def _hidden_stand(scene: Scene, stand: Stand) -> Listed:
    where = TextEntry(f"Where {stand.label} is", "Where is it?", Typed(Input.WHERE, question=str(stand.id)), None)
    offers = (
        Offer("Reveal", Reveal((stand.id,)), name=f"Reveal {stand.label}"),
        Offer("Use in a shot", Tap(unit_of(stand)), name=f"Use {stand.label} in a shot"),
        Offer("More", MenuOf(unit_of(stand)), sign=Sign.MORE, name=f"More for {stand.label}"),
    )
    return listed_stand(scene, stand, Row(stand.label, offers, entry=where._replace(value=stand.hiding or "")))


def hidden_stands(scene: Scene, side: Side, adds: bool = False) -> Iterator[Panel]:
    """Returns the panel of the side's hidden stands. With `adds` it offers to hide more, and shows even if empty."""
    own = [stand for stand in scene.state.stands if stand.side == side]
    parts: list[Say | Row | Listed] = [_hidden_stand(scene, stand) for stand in own if stand.is_hidden]
    if adds:
        able = (stand for stand in own if not (stand.is_secret or stand.status.is_lost))
        hide = Menu(f"Hide a {side.label} stand", tuple(Offer(stand.label, Hide(stand.id)) for stand in able))
        new = Typed(Input.HIDDEN_STANDS, question=side)
        entry = TextEntry(f"New hidden {side.label} stands", "Add hidden stands, such as 2 x infantry", new, None)
        offers = (Offer("Hide one that is in view", hide, sign=Sign.MORE, name=hide.name),) if hide.offers else ()
        parts.append(Row(f"More hidden {side.label} stands", offers, entry=entry))
    if parts:
        yield Panel(f"{side.label} stands in hiding", tuple(parts))


def arrivals(scene: Scene, side: Side) -> Iterator[Panel]:
    for (whose, due), stands in awaited(scene.state).items():
        if whose == side:
            ids = tuple(stand.id for stand in stands)
            row = Row("Arrival", (Offer("Delay a turn", Delay(ids)), Offer("Bring on now", BringOn(ids))))
            known = "" if due.secret else " (known to both sides)"
            yield Panel(
                f"{side.label} arrivals: {due_text(due)}{known}", (*(listed_stand(scene, s) for s in stands), row)
            )


def orders(scene: Scene, side: Side, title: str) -> Iterator[Panel]:
    yield from paragraphs(title, scene.state.scenario.orders(side).briefing if scene.state.scenario else "")


def _reminder(state: State, reminder: Reminder) -> Iterator[Say | Row]:
    is_due, text = reminder in state.due_reminders, reminder_text(reminder).replace(" (secret)", "", 1)
    yield Say(f"Due now. {text}" if is_due else text, "strong" if is_due else "body")
    tell = Offer("Tell the players", SettleReminder(True, reminder), name=f"Tell the players: {reminder.text}")
    keep = Offer("Keep it secret", SettleReminder(False, reminder), name=f"Keep it secret: {reminder.text}")
    if reminder in state.came_due:
        yield Row("Reminder", (tell, keep) if is_due else (tell,))


def reminders(scene: Scene) -> Panel:
    state = scene.state
    in_order = sorted(state.secret_reminders, key=lambda each: (each not in state.due_reminders, each.turn))
    later = (each for each in state.effects if each.unannounced and each.first > state.turn)
    hint = f"Add one, such as: {state.turn + 2} The bridge blows"
    return Panel(
        "Secret reminders",
        (
            *(part for each in in_order for part in _reminder(state, each)),
            *(Say(f"Shown to all {span(each)}: {each.text}", "body") for each in later),
            Row("New reminder", entry=TextEntry("New secret reminder", hint, Typed(Input.REMINDER), None)),
        ),
    )


def new_note(scene: Scene) -> Row:
    """The field for a note, beside the choice of who will read it."""
    private = scene.desk.note_private
    name = "Private note" if private else "Note for the report"
    audience = (
        Offer("Private", change(note_private=True), chosen=private),
        Offer("For the report", change(note_private=False), chosen=not private),
    )
    entry = TextEntry("New note", f"{name}, then Enter", Typed(Input.NOTE), None)
    return Row("New note", audience, entry=entry, exclusive=True)


def note_offers(note: NoteKept) -> tuple[Offer, Offer]:
    switch = "Put it in the report" if note.private else "Make it private"
    return (
        Offer(switch, ChangeNote(note.id, private=not note.private), name=f"{switch}: {note.text[:80]}"),
        Offer("Remove", ChangeNote(note.id, ""), name=f"Remove the note: {note.text[:80]}"),
    )


def notes(scene: Scene) -> Panel:
    parts: list[Say | Row] = [new_note(scene)]
    for note in reversed(scene.state.notes):
        about = f"Turn {note.turn} · {'private' if note.private else 'for the report, so the players can read it'}"
        entry = TextEntry(f"Note: {note.text[:80]}", "", Typed(Input.NOTE_TEXT, question=str(note.id)), None)
        parts += [Say(about, "muted"), Row("Note", note_offers(note), entry=entry._replace(value=note.text))]
    return Panel("Notes", tuple(parts))


def private_roll(scene: Scene) -> Panel:
    quick = (
        Offer(f"d{n}", RollPrivately(f"d{n}"), name=f"Roll a d{n} in private") for n in scene.tables.book.quick_dice
    )
    entry = TextEntry("Private roll", "or a roll such as 2d6+1, then Enter", Typed(Input.PRIVATE_DICE), "d")
    last, *earlier = [working(roll) for roll in scene.state.private_rolls] or ["Only you will see the result."]
    return Panel(
        "Private roll",
        (
            Row("Private dice", tuple(quick), Look.KEYS),
            Row("Typed private roll", entry=entry),
            Say(last, "title" if scene.state.private_rolls else "muted"),
            *([Say(f"Before that: {'; '.join(earlier)}.", "muted")] if earlier else []),
        ),
    )
