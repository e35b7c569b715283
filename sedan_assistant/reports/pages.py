"""Documents as a list of blocks, and those blocks as HTML. All text is escaped here and nowhere else."""

from collections.abc import Callable, Sequence
from html import escape

from sedan_assistant.records import frozen
from sedan_assistant.reports.charts import Chart, svg

INK = "#20221f"
TONES = {"german": "#434d45", "french": "#254f8f", "event": "#8e3224", "go": "#2d5c38", "sequence": "#6b4e16"}
_STYLE = """
body { max-width: 46em; margin: 2em auto; padding: 0 1em; background: #faf7ee; color: #20221f;
  font: 17px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
h1, h2, h3 { font-family: Georgia, serif; line-height: 1.2 } h1 { font-size: 2.2em; margin-bottom: .2em }
h2 { border-bottom: 2px solid #8e3224; padding-bottom: .2em; margin-top: 1.6em } h3 { margin-bottom: .3em }
table { border-collapse: collapse; width: 100% } th, td { text-align: left; border-bottom: 1px solid #c9c2ae }
svg { width: 100%; max-width: 640px; display: block; margin: 1em 0 } ul { margin-top: 0 }
"""


@frozen
class Heading:
    text: str
    level: int = 2


@frozen
class Paragraph:
    text: str
    # Shown first, in bold.
    tag: str = ""


@frozen
class Bullets:
    items: Sequence[str]


@frozen
class Grid:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


@frozen
class Drawing:
    """Our own SVG, with every text in it escaped."""

    svg: str
    described: str
    width: int
    height: int


Block = Heading | Paragraph | Bullets | Grid | Chart | Drawing


def inline_chart(chart: Chart | Drawing) -> str:
    return chart.svg if isinstance(chart, Drawing) else svg(chart, TONES[chart.tone], INK)


def body_html(
    blocks: Sequence[Block], chart_html: Callable[[Chart | Drawing], str] = inline_chart, padding: int = 4
) -> str:
    parts = []
    for block in blocks:
        match block:
            case Heading(text, level):
                parts.append(f"<h{level}>{escape(text)}</h{level}>")
            case Paragraph(text, tag):
                bold = f'<b class="{escape(tag.lower().replace(" ", "-"))}">{escape(tag)}.</b> ' if tag else ""
                parts.append(f"<p>{bold}{escape(text)}</p>")
            case Bullets(items):
                parts.append("<ul>" + "".join(f"<li>{escape(item)}</li>" for item in items) + "</ul>")
            case Grid(headings, rows):
                head = "".join(f'<th align="left">{escape(cell)}</th>' for cell in headings)
                body = "".join("<tr>" + "".join(f"<td>{escape(c)}</td>" for c in row) + "</tr>" for row in rows)
                table = f'<table width="100%" cellspacing="0" cellpadding="{padding}">'
                parts.append(f"{table}<thead><tr>{head}</tr></thead>{body}</table>")
            case Chart() | Drawing():
                parts.append(chart_html(block))
    return "\n".join(parts)


def title_of(blocks: Sequence[Block]) -> str:
    return next(block.text for block in blocks if isinstance(block, Heading))


def web_page(blocks: Sequence[Block]) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title_of(blocks))}</title><style>{_STYLE}</style></head>\n"
        f"<body>\n{body_html(blocks)}\n</body></html>\n"
    )
