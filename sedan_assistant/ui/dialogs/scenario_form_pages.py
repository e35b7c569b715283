"""The short pages of the scenario form. Each binds its controls to a draft."""

from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QWidget

from sedan_assistant.importing.scenarios.drafts import carried
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.scenario import MAX_OBJECTIVES, MAX_REMINDERS
from sedan_assistant.rules.pieces import DECKS, SIDES
from sedan_assistant.rules.tables.model import Rulebook, Tables
from sedan_assistant.ui.widgets import Choice, Flow, Text, column, holding, row
from sedan_assistant.ui.widgets.form import Bound, line
from sedan_assistant.views.sentences import DECK_NAMES
from sedan_assistant.views.table_changes import club_contents
from sedan_assistant.views.wording import shown_title

_SIDE_NAMES = {side.value: side.label for side in SIDES}


def label(text: str) -> Text:
    return Text(text, "heading", wrap=False)


def boxed(item: Bound, *parts: QWidget, below: QWidget | None = None) -> QFrame:
    remove = item.remover("Remove")
    top = Flow(*parts, remove, gap=6, spread=remove)
    return holding(column(top, *([below] if below else []), margin=6, gap=6), "box")


def secrecy(item: Bound, default: bool) -> Choice:
    return item["secret"].choice("Who knows", {True: "Secret", False: "Known to both"}, default)


def battle_page(draft: Bound) -> QLayout:
    title = holding(column(label("Title"), draft["title"].field("Title")))
    turns = draft["turns"].field("Last turn", "none", 80)
    first = draft["first"].choice("Player 1", {"": "not set", **_SIDE_NAMES})
    briefing = draft["briefing"].box("Common briefing", "What both players are told", 6)
    for box in draft.form.controls.values():
        # A text box would take a dropped picture's address for text.
        box.setAcceptDrops(False)
    length = line(label("Last turn"), turns, label("Player 1"), first)
    note = holding(column(label("A note for whoever chooses this scenario"), draft["note"].field("Note")))
    return column(title, length, label("Common briefing"), (briefing, 1), note)


def objectives_page(draft: Bound) -> QLayout:
    holders = {"": "Neither", **_SIDE_NAMES}
    rows = (
        boxed(
            each,
            each["name"].field("name", "Name", 380),
            label("Points"),
            each["points"].field("points", "0"),
            below=line(label("Held at the start by"), each["held_by"].choice("Held at the start by", holders)),
        )
        for each in draft["objectives"].rows("Objective")
    )
    about = Text("Both players see the objectives. The app adds up the points, and you name the result.", "muted")
    return column(about, *rows, Flow(draft["objectives"].adder("Add an objective", MAX_OBJECTIVES)), None)


def reminders_page(draft: Bound) -> QLayout:
    rows = (
        boxed(
            each,
            label("Turn"),
            each["turn"].field("turn"),
            label("to"),
            each["through"].field("last turn", "same"),
            each["text"].field("text", "What to remember", 360),
            secrecy(each, True),
        )
        for each in draft["reminders"].rows("Reminder")
    )
    about = Text(
        "On its turn, the board says only that a secret reminder is due. You choose whether to tell it.", "muted"
    )
    return column(about, *rows, Flow(draft["reminders"].adder("Add a reminder", MAX_REMINDERS)), None)


def decks_page(tables: Tables, draft: Bound) -> QLayout:
    """Offers the cards of `tables`, and any other card for which the draft has a number."""
    page = column(Text("Copies of each card. An empty box keeps the usual number.", "muted"))
    for deck in DECKS:
        counts, cards = draft["decks"][deck.value], QGridLayout()
        usual = {each.card.key: (shown_title(each.card), f"usually {each.count}") for each in tables.deck(deck)}
        for place, key in enumerate({**usual, **counts.get({})}):
            title, hint = usual.get(key, (key, ""))
            field = counts[key].field(f"{DECK_NAMES[deck]}: {title}", hint, 104)
            cards.addLayout(row(field, (Text(title, limit=60), 1)), *divmod(place, 2))
            cards.setColumnStretch(place % 2, 1)
        page.addWidget(holding(column(label(f"{DECK_NAMES[deck]} deck"), cards, margin=10), "box"))
    return column(page, None)


def options_page(book: Rulebook, draft: Bound) -> QLayout:
    grid = QGridLayout()
    grid.setColumnStretch(1, 1)
    for number, (key, option) in enumerate(book.options.items()):
        # Player 1 is on the first page, and shows here only for a file that gives it as an option.
        if key != "first_player" or draft["options"][key].get():
            choice = draft["options"][key].choice(option.label, {"": "not set", **option.choices}, wraps=True)
            grid.addWidget(Text(option.label, wrap=False), number, 0)
            grid.addWidget(choice, number, 1)
    return column(Text("An option that is not set has its usual value.", "muted"), grid, None)


def tables_page(own: Tables, draft: Bound) -> QLayout:
    def summarise() -> None:
        try:
            held = carried(own, draft.get())
            summary.put(club_contents(held))
        except Refusal as refusal:
            summary.put(str(refusal))

    summary = Text(role="body")
    draft.follow(summarise)
    mine = draft["carries_own"].choice("Your own tables", {False: "Leave mine out", True: "Include mine"}, False)
    parts = [label("Your own tables, cards and combat rules"), line(draft["tables"].bind(mine, "Your own tables"))]
    if draft["tables"].get():
        keep = draft["keeps_tables"].choice("The tables it came with", {True: "Keep them", False: "Drop them"}, True)
        parts += [label("Those that it came with, which win over yours"), line(keep)]
    about = Text("What a scenario carries applies to its battles only. Another referee's own stay as they are.")
    return column(about, *parts, summary, None)
