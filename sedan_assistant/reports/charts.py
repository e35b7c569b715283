"""One bar chart for the window, the web page and the PDF: solid bars beside outlined ones."""

from attrs import frozen

from sedan_assistant.reports.templates import render

WIDTH, HEIGHT = 640, 230


@frozen
class Chart:
    title: str
    labels: tuple[str, ...]
    # The solid bars' values. None is a value that is not yet known.
    solid: tuple[float | None, ...]
    outlined: tuple[float, ...]
    names: tuple[str, str]
    tone: str = "french"

    @property
    def highest(self) -> float:
        return max(value or 0 for value in (*self.solid, *self.outlined, 1))

    def described(self) -> str:
        pairs = zip(self.labels, self.solid, self.outlined, strict=True)
        bars = "; ".join(f"{label}: {_figure(own)} against {_figure(other)}" for label, own, other in pairs)
        return f"{self.title}. {self.names[0]} against {self.names[1].lower()}. {bars}."


def _figure(value: float | None) -> str:
    return "–" if value is None else f"{round(value, 1):g}"


def svg(chart: Chart, colour: str, ink: str, width: int = WIDTH, family: str = "sans-serif") -> str:
    return render(
        "bar_chart.svg", chart=chart, figure=_figure, colour=colour, ink=ink, width=width, height=HEIGHT, family=family
    )
