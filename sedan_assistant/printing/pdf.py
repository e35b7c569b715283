"""PDF pages measured in millimetres, and documents laid out on them."""

import sys
from collections.abc import Callable, Sequence
from html import escape
from typing import assert_never

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, QSizeF, QUrl
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QGuiApplication,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtSvg import QSvgRenderer

from sedan_assistant.printing.cards import CENTRED, font
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports import charts
from sedan_assistant.reports.pages import (
    INK,
    TONES,
    Armies,
    Army,
    Banner,
    Block,
    Drawing,
    Pictured,
    body_html,
    title_of,
)

# Drawing units to the millimetre: 254 to the inch makes it exactly ten.
MM = 10
PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_CHART_WIDTH = 640
_SERIF = "font-family: Georgia, 'DejaVu Serif', serif"


def local_paper() -> str:
    letter = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
    return "letter" if QLocale.system().territory() in letter else "a4"


def make_pdf(title: str, paper: str, draw: Callable[[QPainter, QPdfWriter], None]) -> bytes:
    if QGuiApplication.instance() is None:
        # Fonts need an application, but no display. On Windows the offscreen platform finds none of them.
        QGuiApplication(["sedan-assistant", "-platform", "windows" if sys.platform == "win32" else "offscreen"])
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


def _armies_html(armies: Sequence[Army], size: float, picture: Callable[[Drawing], str]) -> str:
    """One table, four figures across, since a PDF has no other way to set things side by side."""
    across = 4 // len(armies)
    plain = f"border-bottom: none; padding: {size / 8:.0f}px {size / 5:.0f}px {size / 8:.0f}px 0"
    heads = "".join(
        f'<td colspan="{across * 2}" style="{plain}"><b style="color: {TONES[army.tone]}">{escape(army.title)}</b>'
        f'{"<br>" * bool(army.note)}<span style="font-size: {size * 0.85:.0f}px">{escape(army.note)}</span></td>'
        for army in armies
    )
    rows = [f"<tr>{heads}</tr>"]
    for start in range(0, max(1, *(len(army.figures) for army in armies)), across):
        cells = []
        for army, place in ((army, place) for army in armies for place in range(start, start + across)):
            art = words = ""
            if place < len(army.figures):
                figure = army.figures[place]
                note = f'<br><span style="color: {figure.note_ink}">{escape(figure.note)}</span>' * bool(figure.note)
                art, words = picture(figure.picture), figure.caption_html + note
            cells.append(f'<td width="8%" valign="middle" style="{plain}">{art}</td>')
            cells.append(
                f'<td width="17%" valign="middle" style="{plain}; font-size: {size * 0.75:.0f}px">{words}</td>'
            )
        rows.append(f"<tr>{''.join(cells)}</tr>")
    return f'<table width="100%" cellspacing="0">{"".join(rows)}</table>'


def document(blocks: Sequence[Block], size: float, width: float) -> QTextDocument:
    made = QTextDocument()
    made.setDocumentMargin(0)
    made.setUseDesignMetrics(True)
    made.setIndentWidth(size * 1.4)
    made.setDefaultFont(font(size))
    headings = "".join(
        f"h{level} {{ {_SERIF}; color: {colour}; margin-top: {size * 0.9:.0f}px; margin-bottom: {size * 0.35:.0f}px }}"
        for level, colour in ((1, INK), (2, TONES["event"]), (3, INK))
    )
    made.setDefaultStyleSheet(
        f"{headings} p, ul, li {{ margin-top: 0; margin-bottom: {size * 0.3:.0f}px }}"
        f" table {{ border-collapse: collapse; margin-bottom: {size * 0.5:.0f}px }}"
        f" td, th {{ border-bottom: 2px solid #b5ae9a; padding-right: {size * 0.7:.0f}px }}"
    )
    # By their SVG: a name, and the image.
    pictures: dict[str, tuple[str, QImage]] = {}

    def picture(drawing: Drawing, wide: float) -> str:
        if drawing.svg not in pictures:
            image = QImage(drawing.width * 3, drawing.height * 3, QImage.Format.Format_RGB32)
            image.fill(QColor("white"))
            with QPainter(image) as painter:
                QSvgRenderer(drawing.svg.encode()).render(painter)
            pictures[drawing.svg] = f"picture:{len(pictures)}", image
        tall = wide * drawing.height / drawing.width
        return f'<img src="{pictures[drawing.svg][0]}" width="{wide:.0f}" height="{tall:.0f}">'

    def pictured(block: Pictured) -> str:
        match block:
            case charts.Chart():
                svg = charts.svg(block, TONES[block.tone], INK, family=font(1).family())
                return pictured(Drawing(svg, block.described(), _CHART_WIDTH, charts.HEIGHT))
            case Drawing():
                return f'<p style="margin-top: {size:.0f}px">{picture(block, width * 0.7)}</p>'
            case Banner(text):
                style = f"{_SERIF}; font-size: {size * 1.35:.0f}px; padding: {size * 0.6:.0f}px; border-bottom: none"
                cell = f'<td bgcolor="#f0e8d0" style="{style}"><b>{escape(text)}</b></td>'
                return f'<table width="100%" style="margin: {size * 0.5:.0f}px 0"><tr>{cell}</tr></table>'
            case Armies(armies):
                return _armies_html(armies, size, lambda drawing: picture(drawing, width * 0.07))
            case _:
                assert_never(block)

    html = body_html(blocks, pictured, round(size / 6))
    made.setHtml(f'<body style="color: {INK}">{html}</body>')
    for name, image in pictures.values():
        made.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
    made.setTextWidth(width)
    return made


def _keep_headings_with_their_text(text: QTextDocument) -> None:
    def page_of(block: QTextBlock, lines_down: float = 0.5) -> int:
        top = text.documentLayout().blockBoundingRect(block).top()
        line = block.layout().lineAt(0)
        return int((top + (line.y() + line.height() * lines_down if line.isValid() else 0)) // text.pageSize().height())

    block = text.begin()
    while block.isValid():
        if block.blockFormat().headingLevel():
            below = block.next()
            while below.isValid() and (below.blockFormat().headingLevel() or not below.text()):
                below = below.next()
            reach = 0.5
            # A table's own headings are no better alone.
            if below.isValid() and (table := QTextCursor(below).currentTable()) and table.rows() > 1:
                below = table.cellAt(1, 0).firstCursorPosition().block()
                # The row's padding must fit too, or it spills onto a page of its own.
                reach = 1.5
            if below.isValid() and page_of(below, reach) > page_of(block):
                moved = block.blockFormat()
                moved.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(block).setBlockFormat(moved)
        block = block.next()


def draw_pages(painter: QPainter, writer: QPdfWriter, text: QTextDocument, area: QRectF, numbered: bool) -> int:
    """Returns the number of pages."""
    text.setPageSize(QSizeF(area.size()))
    if text.pageCount() > 1:
        _keep_headings_with_their_text(text)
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
    return text.pageCount()


def draw_document(painter: QPainter, writer: QPdfWriter, blocks: Sequence[Block], size: float, numbered: bool) -> int:
    area = QRectF(0, 0, writer.width(), writer.height()).adjusted(18 * MM, 16 * MM, -18 * MM, -20 * MM)
    return draw_pages(painter, writer, document(blocks, size, area.width()), area, numbered)


def report_pdf(blocks: Sequence[Block], paper: str = "a4") -> bytes:
    def draw(painter: QPainter, writer: QPdfWriter) -> None:
        draw_document(painter, writer, blocks, 3.4 * MM, numbered=True)

    return make_pdf(title_of(blocks), paper, draw)
