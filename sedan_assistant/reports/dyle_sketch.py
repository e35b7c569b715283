"""The sketch of a Paris check as SVG, for the window and the report. It draws no geography."""

from collections.abc import Iterable, Iterator
from math import cos, pi, sin, sqrt

from attrs import frozen

from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.dyle.paris import PARIS, Hex, distance, held, neighbours
from sedan_assistant.dyle.sketch import shown_line, sketch_radius
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.reports.dyle_sentences import sketch_verdict
from sedan_assistant.reports.pages import INK, TONES, Drawing
from sedan_assistant.reports.templates import render

SIDE = 20
SIGNS = {"mechanized": "M", "allied": "A", "impassable": "X"}
CORNERS = [(SIDE * sin(pi * n / 3), SIDE * cos(pi * n / 3)) for n in range(6)]
_RING_STEP = 4
# A box is its left, top, width and height, with Paris at the origin.
Box = tuple[int, int, int, int]


@frozen
class Palette:
    ink: str = INK
    edge: str = "#b5ae9a"
    near: str = "#ffffff"
    far: str = "#e9e5d8"
    zone: str = TONES["french"]
    allied: str = TONES["french"]
    mechanized: str = TONES["german"]
    line: str = TONES["event"]
    on_fill: str = "#ffffff"


def legend(book: DyleBook) -> str:
    return (
        "P is Paris, M a German Mechanized unit, A an Allied unit and X no entry. Tinted hexes are zones of control. "
        f"Rings mark every {_RING_STEP} hexes, and the dashed one the reach of {book.reach}. "
        "Numbered discs count the shortest open line."
    )


def centre(place: Hex) -> tuple[float, float]:
    return SIDE * sqrt(3) * (place[0] + place[1] / 2), SIDE * 1.5 * place[1]


def whole_box(book: DyleBook) -> Box:
    radius = sketch_radius(book)
    across, down = round(centre((radius + 1, 0))[0]), round(centre((0, radius + 1))[1])
    return -across, -down, 2 * across, 2 * down


def _outline(points: Iterable[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def _hex_outlines(places: Iterable[Hex]) -> str:
    return "".join(_outline((x + dx, y + dy) for dx, dy in CORNERS) + "Z" for x, y in map(centre, sorted(places)))


def _rings(reach: int) -> Iterator[tuple[int, str, list[Hex]]]:
    """Yields each ring's distance from Paris, its outline, and the hexes in its corners."""
    for ring in (*range(_RING_STEP, reach, _RING_STEP), reach):
        rim = _outline((x * (ring + 0.5), y * (ring + 0.5)) for x, y in map(centre, neighbours(PARIS)))
        yield ring, rim, [(q * ring, r * ring) for q, r in neighbours(PARIS)]


def _line_path(state: DyleState, line: list[Hex]) -> str:
    """Returns the SVG path of a line, which starts at the edge of the Mechanized unit's hex."""
    start = next(place for place in neighbours(line[0]) if place in state.marked("mechanized"))
    (x0, y0), (x1, y1) = centre(start), centre(line[0])
    return _outline([((x0 + x1) / 2, (y0 + y1) / 2), *map(centre, line)])


def _described(book: DyleBook, state: DyleState) -> str:
    return "A hex sketch round Paris. " + (sketch_verdict(book, state) if state.marked("mechanized") else "")


def sketch_svg(book: DyleBook, state: DyleState, box: Box, paint: Palette, family: str = "sans-serif") -> str:
    radius, marks, line = sketch_radius(book), dict(state.sketch), shown_line(book, state)
    span = range(-radius, radius + 1)
    grid = {(q, r) for q in span for r in span if distance((q, r)) <= radius}
    near = {place for place in grid if distance(place) <= book.reach}
    return render(
        "dyle_sketch.svg",
        state=state,
        marks=marks,
        signs={place: SIGNS[mark] for place, mark in sorted(marks.items())} | {PARIS: "P"},
        paris=PARIS,
        near=near,
        far=grid - near,
        zones=held(state.marked("allied"), state.unit_in_paris_blocks) & grid,
        reach=book.reach,
        rings=_rings(book.reach),
        line=line,
        line_path=_line_path(state, line) if line else "",
        centre=centre,
        hex_outlines=_hex_outlines,
        box=box,
        paint=paint,
        family=family,
        described=_described(book, state),
    )


def sketch_drawing(book: DyleBook, state: DyleState) -> Drawing:
    """Draws only the part of the sketch that is in use, so that its numbers can be read on paper."""
    xs, ys = zip(*map(centre, [PARIS, *dict(state.sketch), *shown_line(book, state)]), strict=True)
    # The margin at the sides leaves room for the north arrow.
    height = round(max(ys) - min(ys)) + 8 * SIDE
    width = max(round(max(xs) - min(xs)) + 14 * SIDE, height, 36 * SIDE)
    box = (round((min(xs) + max(xs) - width) / 2), round((min(ys) + max(ys) - height) / 2), width, height)
    return Drawing(sketch_svg(book, state, box, Palette()), _described(book, state), width, height)
