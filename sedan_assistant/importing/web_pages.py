"""The tables in a saved web page. It is only parsed: nothing in it is run or fetched."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sedan_assistant.importing.text_files import Grid, TooLarge, decode, grid_of, separated_grids
from sedan_assistant.rules.table_edits import MAX_COLUMNS

MAX_TAGS = 100_000
# The parser slows with the square of the depth, which only these tags build up.
MAX_UNCLOSED = 5_000
_SELF_CLOSING = "area|base|br|col|embed|hr|img|input|link|meta|param|source|wbr|td|th|tr|p|li|option"


def from_web_archive(data: bytes) -> str:
    """The page inside a browser's single-file save (MHTML)."""
    import email

    parts = (part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
    payloads = [part.get_payload(decode=True) for part in parts]
    return "".join(decode(payload) for payload in payloads if isinstance(payload, bytes))


def page_grids(html: str) -> list[Grid]:
    if html.count("<") > MAX_TAGS:
        raise TooLarge(f"A web page has at most {MAX_TAGS:,} tags.")
    opened = len(re.findall(rf"<(?!(?:{_SELF_CLOSING})\b)[a-z]", html, re.I))
    if opened - len(re.findall(rf"</(?!(?:{_SELF_CLOSING})\b)", html, re.I)) > MAX_UNCLOSED:
        raise TooLarge(f"A web page has at most {MAX_UNCLOSED:,} unclosed tags.")
    page = LexborHTMLParser(html if re.search("<table", html, re.I) else f"<table>{html}")
    page.strip_tags(["script", "style"])
    for line_break in page.css("br, p, div"):
        line_break.insert_before(" ")
    tables = page.css("table")
    grids = []
    # Inner tables first, each taken out once read, so a layout table never swallows the real one.
    for number, table in reversed(list(enumerate(tables, 1))):
        grids.append(grid_of(_rows(table), f"Table {number} of the page"))
        table.decompose()
    grids.reverse()
    return grids + [grid for block in page.css("pre")[:20] for grid in separated_grids(block.text())]


def _span(cell: LexborNode, name: str, most: int) -> int:
    found = re.match(r"\s*([0-9]{1,4})", cell.attributes.get(name) or "")
    return max(1, min(int(found[1]), most)) if found else 1


def _rows(table: LexborNode) -> Iterator[tuple[int, list[str]]]:
    """A merged cell is repeated in each place that it covers, unless it is a row's only cell."""
    from_above: dict[int, tuple[int, str]] = {}
    for number, row in enumerate(table.css("tr"), 1):
        placed = {column: text for column, (last, text) in from_above.items() if last >= number}
        cells = [cell for cell in row.iter() if cell.tag in ("td", "th")]
        column = 0
        for cell in cells[: MAX_COLUMNS * 4]:
            text, last = cell.text(), number + _span(cell, "rowspan", 1000) - 1
            for _ in range(_span(cell, "colspan", MAX_COLUMNS) if len(cells) > 1 else 1):
                while column in placed:
                    column += 1
                placed[column] = text
                from_above[column] = (last, text)
        yield number, [placed.get(column, "") for column in range(max(placed, default=-1) + 1)]
