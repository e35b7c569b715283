"""The rules reference. Its figures come from the data that the rules use."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from attrs import frozen

from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.reports.pages import Block, Grid, Heading, Paragraph
from sedan_assistant.rules.forces.terrain import allowed_works
from sedan_assistant.rules.pieces import SIDES, DeckName, signed
from sedan_assistant.rules.tables.model import Table, Tables
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.views.wording import listed

TAGS = {
    "printed": "Printed",
    "master": "Master rules",
    "inferred": "Inferred",
    "ruling": "Our ruling",
    "estimated": "Estimated",
    "unknown": "Not in our copy",
}
ORIGIN_MARKS = {"printed": "", "ruling": "§ ", "estimated": "≈ ", "yours": "† "}


@frozen
class Topic:
    key: str
    title: str
    blocks: list[Block]
    # The rules as printed, with no ruling or estimate.
    printed: tuple[str, ...] = ()
    # True if the printed sheet sets all but the first of the printed rules as a list.
    listed: bool = False
    # Small tables that say what each face of a die means.
    rolls: tuple[Grid, ...] = ()

    def matching(self, query: str) -> list[Block]:
        """Returns the blocks that hold every word of the query, or all the blocks if the title holds them."""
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
        [row.name, *(ORIGIN_MARKS[row.cells[c].origin] + row.text(c) if c in row.cells else "" for c in columns)]
        for row in table.rows
    ]
    return Grid([table.heading, *columns], rows)


def _faces(first: int, last: int) -> str:
    return f"{first}-{last}" if first < last else str(first)


def _roll_tables(tables: Tables) -> dict[str, tuple[Grid, ...]]:
    book, scare = tables.book, tables.book.scare
    fates = {scare.panics: f"Panics: to {scare.edge_cm} cm from the French edge", scare.runs: "Runs away"}
    runs = [(fate, list(faces)) for fate, faces in groupby(range(1, scare.die + 1), lambda n: fates.get(n, "Holds"))]
    faces = [f"Scare d{scare.die}", *(_faces(run[0], run[-1]) for _, run in runs)]
    fails = {row.name: tables.sabotage_fails_on(row.name) for row in tables.by_key["afv"].rows}
    rows = [
        (listed((n for n in fails if fails[n] == on), 4), on)
        for on in sorted({*fails.values()} - {book.sabotage_fails_on})
    ]
    sabotage = [
        (name, _faces(1, on), _faces(on + 1, book.sabotage_die) if on < book.sabotage_die else "")
        for name, on in (*rows, ("Any other French AFV", book.sabotage_fails_on))
    ]
    return {
        "scare": (Grid(faces, [["The unit", *(fate for fate, _ in runs)]]),),
        "sabotage": (Grid((f"Sabotage d{book.sabotage_die}", "Immobilised", "Passes"), sabotage),),
    }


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
    topics, rolls = [], _roll_tables(tables)
    for key, topic in texts["battle"].items():
        blocks: list[Block] = [Paragraph(text.format(**values), TAGS[origin]) for origin, text in topic["points"]]
        for option in (book.options[name] for name in topic.get("options", ())):
            first, *others = option.choices.values()
            blocks.append(Paragraph(f"{option.label}: {' / '.join([first + ' (default)', *others])}.", "Option"))
        # A die's table goes under the printed rule that it spells out.
        blocks[1:1] = rolls.get(key, ())
        for table in (tables.by_key[name] for name in topic.get("tables", ())):
            lead = f"The {table.title}, apart from what is marked ≈ (our estimate) or † (yours)."
            columns = tuple(column for column in table.columns if column != "Army")
            blocks += [Paragraph(lead, TAGS["printed"]), table_grid(table, columns)]
        printed = tuple(text.format(**values) for origin, text in topic["points"] if origin == "printed")
        topics.append(Topic(key, topic["title"], blocks, printed, topic.get("listed", False), rolls.get(key, ())))
    return topics


def dyle_topics(texts: Mapping[str, Any], book: DyleBook) -> list[Topic]:
    losses = listed(f"{count} × {face}" for face, count in book.historical_losses.items())
    topics = []
    for key, topic in texts["dyle"].items():
        blocks: list[Block] = []
        for point in (point for point in book.guide if point.case == key):
            blocks.append(Paragraph(point.text, TAGS["printed" if point.printed else "ruling"]))
            if point.ruling:
                blocks += [Paragraph(point.ruling, TAGS["ruling"])]
        blocks += [
            Paragraph(t.format(book=book, losses=losses), TAGS.get(o, "Option")) for o, t in topic.get("points", ())
        ]
        topics.append(Topic(key, topic["title"], blocks))
    return topics


def page_of(topics: list[Topic], query: str = "") -> list[Block]:
    return [b for topic in topics if (found := topic.matching(query)) for b in (Heading(topic.title), *found)]
