"""Documents as a list of blocks, and those blocks as HTML."""

from base64 import b64encode
from collections.abc import Sequence

from attrs import field, frozen

from sedan_assistant.reports.charts import HEIGHT, WIDTH, Chart, svg
from sedan_assistant.reports.templates import render

INK, MUTED = "#20221f", "#53564e"
TONES = {"german": "#434d45", "french": "#254f8f", "event": "#8e3224", "go": "#2d5c38", "sequence": "#6b4e16"}


@frozen
class Heading:
    text: str
    level: int = 2


@frozen
class Paragraph:
    text: str
    # The tag is shown before the text, in bold.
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


@frozen
class Picture:
    address: str = field(repr=False)
    width: int
    height: int


@frozen
class Banner:
    text: str
    # For the side on the left and the one on the right: its tone, its heading, and a line beneath that.
    sides: Sequence[tuple[str, str, str]] = ()


@frozen
class Photo:
    # The photograph's place among the report's photographs, from 1.
    number: int
    caption: str
    width: int
    height: int
    jpeg: bytes = field(repr=False)

    @property
    def address(self) -> str:
        return "data:image/jpeg;base64," + b64encode(self.jpeg).decode()


@frozen
class Photos:
    photos: Sequence[Photo]


@frozen
class PageBreak:
    """On paper, the heading that follows starts a page."""


@frozen
class Figure:
    picture: Drawing
    name: str
    note: str = ""
    struck: bool = False

    @property
    def note_ink(self) -> str:
        return TONES["event"] if self.struck else MUTED


@frozen
class Army:
    title: str
    note: str
    tone: str
    figures: Sequence[Figure]


@frozen
class Armies:
    armies: Sequence[Army]


@frozen
class Losses:
    """The stands that came to harm in one part of the story."""

    figures: Sequence[Figure]


Block = Photos | Losses | Heading | Paragraph | Bullets | Grid | Chart | Drawing | Picture | Banner | PageBreak | Armies


def _chart_drawing(chart: Chart) -> Drawing:
    return Drawing(svg(chart, TONES[chart.tone], INK), chart.described(), WIDTH, HEIGHT)


def as_html(template: str, blocks: Sequence[Block], **values: object) -> str:
    return render(template, blocks=blocks, chart_drawing=_chart_drawing, INK=INK, TONES=TONES, **values)


def title_of(blocks: Sequence[Block]) -> str:
    return next(block.text for block in blocks if isinstance(block, Heading))


def web_page(blocks: Sequence[Block]) -> str:
    return as_html("web_page.html", blocks, title=title_of(blocks))
