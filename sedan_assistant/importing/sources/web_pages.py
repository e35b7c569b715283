"""A saved web page as a browser shows it. It is only parsed: nothing in it is run or fetched."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from attrs import evolve, frozen
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from sedan_assistant.importing.sources.layouts import Layout, shown_grid
from sedan_assistant.importing.sources.text_files import Grid, TooLarge
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.tables.table_edits import MAX_COLUMNS

MAX_TAGS = 100_000
# The parser slows with the square of the depth, which only these tags build up.
MAX_UNCLOSED = 5_000
_NESTING = r"(?i)<(/?)(?!(?:area|base|br|col|embed|hr|img|input|link|meta|param|source|wbr|t[dhr]|p|li|option)\b)[a-z]"
_BLOCKS = "br, hr, p, div, li, ul, ol, dt, dd, pre, td, th, caption, center, blockquote, h1, h2, h3, h4, h5, h6"
# The end of a line as the page shows it. In a cell it counts as a space.
_BREAK = "\u2028"
# A table's number stands in the page's text at both its ends. The parser lets no page hold this mark.
_EDGE = re.compile("\0([0-9]+)\0")
# Preformatted text keeps its white space, so that is stood in for while all other white space is closed up.
_KEEP, _RESTORE = str.maketrans(" \t\n", "\ufdd0\ufdd1\ufdd2"), str.maketrans("\ufdd0\ufdd1\ufdd2", " \t\n")
_STYLE = re.compile(r"(?<![\w-])(display|visibility|text-decoration)(?:-line)?\s*:([^;]*)")
_HIDING = {"display": "none", "visibility": "hidden|collapse", "text-decoration": "line-through"}


@frozen
class WebPage:
    grids: list[Grid]
    # The text outside all tables, including preformatted blocks.
    text: str
    # Why a table could not be read. It may only have been the page's layout.
    refusals: list[Refusal]
    # The whole page in order, with tabs between a row's cells.
    lines: list[str]


def as_declared(data: bytes) -> str:
    _check_size(data.decode("latin-1"))
    return LexborHTMLParser(data, encoding=True).raw_html.decode(errors="replace")


def read_page(html: str) -> WebPage:
    page = _shown(html)
    for number, table in enumerate(tables := page.css("table"), 1):
        table.insert_before(f"\0{number}\0")
        table.insert_after(f"\0{number}\0")
    pieces = _EDGE.split(page.text())
    parts, edges = list(map(_lines, pieces[::2])), [int(number) for number in pieces[1::2]]
    starts, ends = {n: p for p, n in reversed(list(enumerate(edges)))}, {n: p for p, n in enumerate(edges)}
    text = parts.copy()
    grids, refusals = [], []
    # Inner tables first, each taken out once read, so a layout table never swallows the real one.
    for number, table in reversed(list(enumerate(tables, 1))):
        start, end = starts[number], ends[number]
        caption = [line for held in table.css("caption") for line in _lines(held.text())]
        # A table that holds another, or a preformatted block, only lays the page out. So its text is searched too.
        if plain := end == start + 1 and not any("\n" in line for line in parts[end]):
            text[end] = caption
        try:
            grid = _grid(table, f"Table {number} of the page")
            grids.append(evolve(grid, around=[*parts[start][-2:], *caption, *parts[end + 1][:2]]))
            if plain and _holds_rows(table, grid):
                parts[end] = [*caption, *grid.lines()]
        except Refusal as refusal:
            refusals.append(refusal)
        table.decompose()
    return WebPage(grids[::-1], "\n".join(chain(*text)), refusals, list(chain(*parts)))


def _check_size(html: str) -> None:
    if html.count("<") > MAX_TAGS:
        raise TooLarge(f"A web page has at most {MAX_TAGS:,} tags.")
    depth = 0
    for closes in re.findall(_NESTING, html):
        if (depth := max(0, depth - 1) if closes else depth + 1) > MAX_UNCLOSED:
            raise TooLarge(f"A web page has at most {MAX_UNCLOSED:,} unclosed tags.")


def _shown(html: str) -> LexborHTMLParser:
    """The page without what is hidden or struck out, and with the ends of its lines marked."""
    _check_size(html)
    bare_rows = re.search(r"(?i)<t[dh]\b", html) and "<table" not in html.lower()
    page = LexborHTMLParser(f"<table>{html}" if bare_rows else html)
    hiding = {(node.mem_id, "display"): True for node in page.css("[hidden], head, title, script, style, template")}
    hiding |= {(node.mem_id, "text-decoration"): True for node in page.css("s, del, strike")}
    for node, style in _styles(page):
        hiding |= {(node.mem_id, name): bool(re.search(_HIDING[name], said)) for name, said in _STYLE.findall(style)}
    unseen, gone = {node for (node, _), hides in hiding.items() if hides}, []
    for node in page.root.traverse(include_text=True) if page.root else ():
        # A page that hides all of itself is shown by a script.
        if node.tag in ("html", "body"):
            unseen.discard(node.mem_id)
        elif node.mem_id in unseen or (node.parent and node.parent.mem_id in unseen):
            unseen.add(node.mem_id)
            # A cell that is struck out or invisible loses its text, and keeps its place.
            if node.is_text_node or hiding.get((node.mem_id, "display")):
                gone.append(node)
    for node in reversed(gone):
        node.decompose()
    for mark in reversed(page.css("sup:not(sup *)")):
        # A footnote's mark is put in brackets, so that it cannot join the value before it. An “e” ends a French ordinal.
        if re.fullmatch(r"[0-9]{1,2}(?:, ?[0-9]{1,2})*|[a-df-z]", said := mark.text().strip(" ()[]")):
            mark.replace_with(f"[{said}]")
    for node in [node for block in page.css("pre:not(pre *)") for node in block.traverse(include_text=True)]:
        if node.is_text_node:
            node.replace_with(node.text().translate(_KEEP))
    for block in page.css(_BLOCKS):
        block.insert_before(_BREAK)
        if block.tag != "br":
            block.insert_after(_BREAK)
    return page


def _styles(page: LexborHTMLParser) -> Iterator[tuple[LexborNode, str]]:
    """Yields nodes with their styles, weakest first. Rules for print, small screens or hovering are ignored."""
    sheet = "".join(node.text() for node in page.css("style:not([media=print])"))
    sheet = re.sub(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->", "", sheet)
    sheet = re.sub(r"@media(?! (?:screen|all)\s*\{)[^{]*+(?:\{(?:[^{}]*+\{[^{}]*+\})*+[^{}]*+\}?)?", "", sheet)
    blocks = (block.split("{")[-2:] for block in sheet.split("}") if "{" in block and _STYLE.search(block.lower()))
    rules = [(each.split(";")[-1].strip(), style.lower()) for chosen, style in blocks for each in chosen.split(",")]
    held = {f".{name}" for node in page.css("[class]") for name in (node.attributes["class"] or "").split()}
    held |= {f"#{node.id}" for node in page.css("[id]")}
    rules = [r for r in rules if re.fullmatch(r"[\w .#>-]+", r[0]) and held.issuperset(re.findall(r"[.#][\w-]+", r[0]))]
    for selector, style in sorted(dict.fromkeys(rules), key=lambda r: (r[0].count("#"), r[0].count(".")))[-1000:]:
        with suppress(SelectolaxError):
            yield from ((node, style) for node in page.css(selector))
    yield from ((node, (node.attributes["style"] or "").lower()) for node in page.css("[style]"))


def _lines(text: str) -> list[str]:
    lines = (re.sub(r"[ \t\r\n]+", " ", line).strip(" ") for line in _EDGE.sub(_BREAK, text).split(_BREAK))
    return [line.translate(_RESTORE) for line in lines if line.strip()]


def _holds_rows(table: LexborNode, grid: Grid) -> bool:
    """Whether a table holds data. One with no counts, whose cells hold several lines, only lays the page out."""
    counts = any(cell.isdigit() for _, cells in grid.rows for cell in cells)
    return bool(grid.rows) and (counts or all(len(_lines(cell.text())) < 2 for cell in table.css("td")))


def _span(cell: LexborNode, name: str, most: int) -> int:
    """Returns a cell's rowspan or colspan, up to `most`. A rowspan of 0 runs to the end."""
    found = re.match(r"\s*([0-9]{1,4})", cell.attributes.get(name) or "")
    return min(int(found[1]) or (most if name == "rowspan" else 1), most) if found else 1


def _grid(table: LexborNode, label: str) -> Grid:
    rows: list[list[str]] = []
    layout, free_from = Layout(), [0] * MAX_COLUMNS * 5
    for group in (list(part.css("tr")) for part in table.iter()):
        for place, row in enumerate(group):
            top, cells = len(rows), list[str]()
            for cell in (cell for cell in row.iter() if cell.tag in ("td", "th")):
                left = next((c for c in range(len(cells), len(free_from) - MAX_COLUMNS) if free_from[c] <= top), None)
                if left is None:
                    raise TooLarge(f"Row {top + 1}: a table has at most {MAX_COLUMNS} columns.")
                height, width = _span(cell, "rowspan", len(group) - place), _span(cell, "colspan", MAX_COLUMNS)
                cells += [*[""] * (left - len(cells)), " ".join(_lines(cell.text())), *[""] * (width - 1)]
                free_from[left : left + width] = [top + height] * width
                layout.merged.append(((top, left), (top + height - 1, left + width - 1)))
            rows.append(cells)
    return shown_grid(rows, layout, label)
