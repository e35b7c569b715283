from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy

from sedan_assistant.reports import charts
from sedan_assistant.ui.theme import colours
from sedan_assistant.ui.widgets.picture import Picture


class ChartView(Picture):
    def __init__(self, chart: charts.Chart) -> None:
        super().__init__(320, charts.HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.put(chart)

    def put(self, chart: charts.Chart) -> None:
        self.chart = chart
        self.setAccessibleName(chart.described())
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        theme, width = colours(), round(area.width() * charts.HEIGHT / area.height())
        drawing = charts.svg(self.chart, theme.text[self.chart.tone], theme.ink, width, self.font().family())
        QSvgRenderer(drawing.encode()).render(painter, area)
