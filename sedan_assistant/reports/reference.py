"""The rules reference. Its figures come from the data that the rules use."""

from collections.abc import Mapping
from typing import Any

from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.records import frozen
from sedan_assistant.reports.pages import Block, Grid, Heading, Paragraph
from sedan_assistant.reports.wording import listed
from sedan_assistant.rules.cards import DeckName
from sedan_assistant.rules.dice import signed
from sedan_assistant.rules.ranges import Band
from sedan_assistant.rules.sides import SIDES
from sedan_assistant.rules.tables import Table, Tables
from sedan_assistant.rules.terrain import allowed_works

TAGS = {"printed": "Printed", "ruling": "Our ruling", "estimated": "Estimated", "unknown": "Not in our copy"}
ORIGIN_MARKS = {"printed": "", "ruling": "§ ", "estimated": "≈ ", "yours": "✎ "}


@frozen
class Topic:
    key: str
    title: str
    blocks: list[Block]
    # The rules as printed, with no ruling or estimate.
    printed: tuple[str, ...] = ()

    def matching(self, query: str) -> list[Block]:
        """The blocks that hold every word; all of them if the title does."""
        words = query.casefold().split()

        def holds(text: str) -> bool:
            return all(word in f"{self.title} {text}".casefold() for word in words)

        found: list[Block] = []
        for block in self.blocks:
            if isinstance(block, Paragraph) and holds(f"{block.tag} {block.text}"):
                found.append(block)
            elif isinstance(block, Grid) and (rows := [row for row in block.rows if holds(" ".join(row))]):
                found.append(Grid(block.headings, rows))
        return found


def table_grid(table: Table, columns: tuple[str, ...] | None = None) -> Grid:
    columns = table.columns if columns is None else columns
    rows = [
        [
            row.name,
            *(ORIGIN_MARKS[row.cells[c].origin] + row.text(c) if c in row.cells else "" for c in columns),
        ]
        for row in table.rows
    ]
    return Grid([table.heading, *columns], rows)


def battle_topics(texts: Mapping[str, Any], tables: Tables) -> list[Topic]:
    book = tables.book
    values: dict[str, Any] = {
        "book": book,
        "short": signed(book.range_modifiers[Band.SHORT]),
        "long": signed(book.range_modifiers[Band.LONG]),
        "sequence": sum(book.decks[DeckName.SEQUENCE].values()),
        "events": sum(book.decks[DeckName.EVENT].values()),
        "b1": Tables(book).sabotage_fails_on("Char B1-bis"),
        "works": {side: listed(kind.label for kind in allowed_works(book, side)) for side in SIDES},
    }
    topics = []
    for key, topic in texts["battle"].items():
        blocks: list[Block] = [Paragraph(text.format(**values), TAGS[origin]) for origin, text in topic["points"]]
        for option in (book.options[name] for name in topic.get("options", ())):
            first, *others = option.choices.values()
            blocks.append(Paragraph(f"{option.label}: {' / '.join([first + ' (default)', *others])}.", "Option"))
        blocks += [table_grid(tables.by_key[name]) for name in topic.get("tables", ())]
        printed = tuple(text.format(**values) for origin, text in topic["points"] if origin == "printed")
        topics.append(Topic(key, topic["title"], blocks, printed))
    return topics


def dyle_topics(texts: Mapping[str, Any], book: DyleBook) -> list[Topic]:
    losses = listed(f"{count} × {face}" for face, count in book.historical_losses.items())
    topics = []
    for key, topic in texts["dyle"].items():
        blocks: list[Block] = []
        for point in (point for point in book.guide if point.case == key):
            blocks.append(Paragraph(point.text, TAGS["printed"]))
            blocks += [Paragraph(point.ruling, TAGS["ruling"])] if point.ruling else []
        blocks += [
            Paragraph(t.format(book=book, losses=losses), TAGS.get(o, "Option")) for o, t in topic.get("points", ())
        ]
        topics.append(Topic(key, topic["title"], blocks))
    return topics


def page_of(topics: list[Topic], query: str = "") -> list[Block]:
    return [b for topic in topics if (found := topic.matching(query)) for b in (Heading(topic.title), *found)]
