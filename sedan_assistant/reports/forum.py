"""A report as plain text, which any forum takes as it is."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from sedan_assistant.reports.charts import Chart
from sedan_assistant.reports.pages import (
    Armies,
    Banner,
    Block,
    Bullets,
    Drawing,
    Grid,
    Heading,
    Losses,
    PageBreak,
    Paragraph,
    Photos,
    Picture,
)


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Heading(text, level):
            yield text.upper() if level == 2 else text
        case Paragraph(text, tag):
            yield f"{tag}: {text}" if tag else text
        case Banner(text, sides):
            yield f"Result: {text}"
            yield from (f"{heading}: {line}" for _, heading, line in sides if line)
        case Photos(photos):
            yield from (f"[Photograph {each.number}{each.caption and ': '}{each.caption}]" for each in photos)
        case Bullets(items):
            yield from (f"- {item}" for item in items)
        case Grid(headings, rows):
            for first, *rest in rows:
                yield f"- {first} ({', '.join(f'{name.lower()}: {cell}' for name, cell in zip(headings[1:], rest, strict=False))})"
        case Armies(armies):
            for place, army in enumerate(armies):
                yield from [""] if place else []
                yield f"{army.title}: {army.note}"
                yield from (f"- {each.name}: {each.note}" for each in army.figures if each.note)
                if unharmed := [each.name for each in army.figures if not each.note]:
                    yield f"- Unharmed: {', '.join(unharmed)}"
        case Chart() | Drawing() | Picture() | PageBreak() | Losses():
            pass
        case _:
            assert_never(block)


def forum_text(blocks: Sequence[Block]) -> str:
    return "\n\n".join(filter(None, ("\n".join(_lines(block)) for block in blocks))) + "\n"
