"""PDF pages measured in millimetres, and documents laid out on them."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, QSizeF, QUrl
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QGuiApplication,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
)
from PySide6.QtSvg import QSvgRenderer

from sedan_assistant.printing.cards import CENTRED, font
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports import charts
from sedan_assistant.reports.pages import INK, TONES, Block, Drawing, body_html, title_of

# Drawing units to the millimetre: 254 to the inch makes it exactly ten.
MM = 10
PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_CHART_WIDTH = 640


def local_paper() -> str:
    letter = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
    return "letter" if QLocale.system().territory() in letter else "a4"


def make_pdf(title: str, paper: str, draw: Callable[[QPainter, QPdfWriter], None]) -> bytes:
    if QGuiApplication.instance() is None:
        # Fonts need an application, but no display.
        QGuiApplication(["sedan-assistant", "-platform", "offscreen"])
    if not QFontDatabase.families():
        raise Refusal("No fonts are installed, so the PDF would be blank. Install fonts-dejavu-core or the like.")
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Sedan Assistant")
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(round(25.4 * MM))
    painter = QPainter(writer)
    try:
        draw(painter, writer)
    finally:
        painter.end()
    return bytes(buffer.data().data())


def document(blocks: Sequence[Block], size: float, width: float) -> QTextDocument:
    made = QTextDocument()
    made.setDocumentMargin(0)
    made.setUseDesignMetrics(True)
    made.setIndentWidth(size * 1.4)
    made.setDefaultFont(font(size))
    headings = "".join(
        f"h{level} {{ font-family: Georgia, 'DejaVu Serif', serif; color: {colour};"
        f" margin-top: {size * 0.9:.0f}px; margin-bottom: {size * 0.35:.0f}px }}"
        for level, colour in ((1, INK), (2, TONES["event"]), (3, INK))
    )
    made.setDefaultStyleSheet(
        f"{headings} p, ul, li {{ margin-top: 0; margin-bottom: {size * 0.3:.0f}px }}"
        " table { border-collapse: collapse }"
        f" td, th {{ border-bottom: 2px solid #b5ae9a; padding-right: {size * 0.7:.0f}px }}"
    )
    pictures: dict[str, QImage] = {}

    def chart_html(chart: charts.Chart | Drawing) -> str:
        if isinstance(chart, charts.Chart):
            svg = charts.svg(chart, TONES[chart.tone], INK, family=font(1).family())
            chart = Drawing(svg, chart.described(), _CHART_WIDTH, charts.HEIGHT)
        image = QImage(chart.width * 2, chart.height * 2, QImage.Format.Format_RGB32)
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            QSvgRenderer(chart.svg.encode()).render(painter)
        pictures[name := f"chart:{len(pictures)}"] = image
        return f'<p><img src="{name}" width="{width * 0.7:.0f}" height="{width * 0.7 * chart.height / chart.width:.0f}"></p>'

    html = body_html(blocks, chart_html, round(size / 6))
    made.setHtml(f'<body style="color: {INK}">{html}</body>')
    for name, image in pictures.items():
        made.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
    made.setTextWidth(width)
    return made


def draw_pages(painter: QPainter, writer: QPdfWriter, text: QTextDocument, area: QRectF, numbered: bool) -> None:
    text.setPageSize(QSizeF(area.size()))
    for page in range(text.pageCount()):
        if page:
            writer.newPage()
        painter.save()
        painter.translate(area.left(), area.top() - page * area.height())
        text.drawContents(painter, QRectF(0, page * area.height(), area.width(), area.height()))
        painter.restore()
        if numbered:
            painter.setFont(font(3 * MM))
            painter.setPen(QColor(INK))
            painter.drawText(QRectF(area.left(), area.bottom(), area.width(), 12 * MM), CENTRED, str(page + 1))


def report_pdf(blocks: Sequence[Block], paper: str = "a4") -> bytes:
    def draw(painter: QPainter, writer: QPdfWriter) -> None:
        area = QRectF(0, 0, writer.width(), writer.height()).adjusted(18 * MM, 16 * MM, -18 * MM, -20 * MM)
        draw_pages(painter, writer, document(blocks, 3.6 * MM, area.width()), area, numbered=True)

    return make_pdf(title_of(blocks), paper, draw)
