"""Draws the sketch maps of sketch_maps.toml, and puts each into its scenario's file.

Run it with the project's own Python: .venv/bin/python scripts/draw_maps.py
"""

import random
import tomllib
from io import BytesIO
from itertools import pairwise
from math import cos, pi, sin
from pathlib import Path
from typing import Any

from PIL import Image
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter, QPainterPath, QPen, QPolygonF

from sedan_assistant.importing.scenarios.maps import map_of
from sedan_assistant.printing.fonts import font
from sedan_assistant.reports.pages import INK, TONES

HERE = Path(__file__).parent
WIDTH, BORDER, FOOT = 1500, 54, 46
PAPER, GROUND = "#ffffff", "#f1eedb"
Points = list[QPointF]


def curve(points: Points, closed: bool = False) -> QPainterPath:
    """A smooth line through them all."""
    ring = [points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]]
    path = QPainterPath(ring[1])
    for before, start, end, after in zip(ring, ring[1:], ring[2:], ring[3:], strict=False):
        path.cubicTo(start + (end - before) / 6, end - (after - start) / 6, end)
    return path


class Sketch:
    def __init__(self, painter: QPainter, ground: dict[str, Any], seed: str) -> None:
        self.painter, self.ground, self.pick = painter, ground, random.Random(seed)
        self.scale = (WIDTH - 2 * BORDER) / ground["size"][0]
        self.table = QRectF(BORDER, BORDER, WIDTH - 2 * BORDER, ground["size"][1] * self.scale)
        self.roads = [curve([self.at(*place) for place in road]) for road in ground["roads"]]

    def at(self, x: float, y: float) -> QPointF:
        return QPointF(BORDER + x * self.scale, BORDER + y * self.scale)

    def use(self, line: str = "", width: float = 2, fill: str = "") -> None:
        self.painter.setPen(QPen(QColor(line), width, c=Qt.PenCapStyle.FlatCap) if line else QPen(Qt.PenStyle.NoPen))
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)

    def patches(self, patch: list[int], *shares: float) -> list[QPainterPath]:
        """One ragged outline, at each of these sizes."""
        x, y, wide, high = patch
        rim = [(2 * pi * n / 11, self.pick.uniform(0.86, 1.08)) for n in range(11)]
        return [
            curve([self.at(x + wide * s * r * cos(a), y + high * s * r * sin(a)) for a, r in rim], True) for s in shares
        ]

    def scatter(self, patch: list[int], apart: float) -> Points:
        """Places within it that are clear of the roads and of each other."""
        (outline,), found = (
            self.patches(patch, 0.95),
            [road.pointAtPercent(n / 200) for road in self.roads for n in range(201)],
        )
        taken, box = len(found), outline.boundingRect()
        for _ in range(900):
            place = QPointF(self.pick.uniform(box.left(), box.right()), self.pick.uniform(box.top(), box.bottom()))
            if outline.contains(place) and all(QPointF.dotProduct(place - p, place - p) > apart**2 for p in found):
                found.append(place)
        return sorted(found[taken:], key=QPointF.y)

    def write(self, centre: QPointF, text: str, colour: str, size: int, paper: str = "", serif: bool = False) -> None:
        self.painter.setFont(font(size, bold=True, serif=serif))
        box = QRectF(0, 0, self.painter.fontMetrics().horizontalAdvance(text) + size * 0.7, size * 1.35)
        box.moveCenter(centre)
        self.use(fill=paper)
        self.painter.drawRoundedRect(box, 8, 8)
        self.use(colour)
        self.painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def draw_ground(self) -> None:
        painter, ground, (wide, high) = self.painter, self.ground, self.ground["size"]
        painter.fillRect(self.table, QColor(GROUND))
        for hill in ground.get("hills", ()):
            for contour, fill in zip(self.patches(hill, 1.1, 0.8, 0.5), ("#e8dfbf", "#dfd2a8", "#d6c593"), strict=True):
                self.use("#b09a62", 2, fill)
                painter.drawPath(contour)
        self.use("#30000000", 1)
        for x in range(30, wide, 30):
            painter.drawLine(self.at(x, 0), self.at(x, high))
        for y in range(30, high, 30):
            painter.drawLine(self.at(0, y), self.at(wide, y))
        rivers = [curve([self.at(*place) for place in river]) for river in ground.get("rivers", ())]
        for paths, line, width in (
            (rivers, "#5f8db3", 34),
            (rivers, "#a9cbe3", 28),
            (self.roads, "#7d6f52", 20),
            (self.roads, "#fffaf0", 15),
        ):
            self.use(line, width)
            for path in paths:
                painter.drawPath(path)
        self.use(INK, 5)
        for centre in (self.at(*place) for place in ground.get("bridges", ())):
            for side in (-1, 1):
                painter.drawPolyline(
                    [centre + QPointF(side * x, y) for x, y in ((24, -38), (14, -28), (14, 28), (24, 38))]
                )
        for wood in ground["woods"]:
            self.use(fill="#c3d3a6")
            painter.drawPath(self.patches(wood, 1.1)[0])
            self.use("#4f6b3d", 2, "#86a56a")
            for tree in self.scatter(wood, 27):
                painter.drawEllipse(tree, radius := self.pick.uniform(12, 17), radius)
        self.use(INK, 2, "#a08672")
        for house in (house for village in ground["villages"] for house in self.scatter(village, 35)):
            size = self.pick.choice((QPointF(14, 9), QPointF(9, 13), QPointF(11, 10)))
            painter.drawRect(QRectF(house - size, house + size))

    def draw_marks(self) -> None:
        for name, place in self.ground["labels"].items():
            self.write(self.at(*place), name, "#53564e", 28, GROUND)
        for name, place in self.ground["objectives"].items():
            centre = self.at(*place)
            self.use("white", 4, TONES["event"])
            points = (QPointF(sin(pi * n / 5), -cos(pi * n / 5)) * (15 if n % 2 else 34) for n in range(10))
            self.painter.drawPolygon(QPolygonF([centre + point for point in points]))
            below = QPointF(0, 56) if not self.ground.get("bridges") or "bridge" not in name else QPointF(125, 0)
            self.write(centre + below, name, "white", 32, TONES["event"], serif=True)

    def draw_frame(self) -> None:
        table, (wide, high) = self.table, self.ground["size"]
        corners = [table.topLeft(), table.topRight(), table.bottomRight(), table.bottomLeft(), table.topLeft()]
        self.use(INK, 3)
        self.painter.drawRect(table)
        for turn, (edge, (start, end)) in enumerate(
            zip(("north", "east", "south", "west"), pairwise(corners), strict=True)
        ):
            if side := self.ground["edges"].get(edge):
                self.painter.save()
                self.painter.translate((start + end) / 2 + QPointF(sin(turn * pi / 2), -cos(turn * pi / 2)) * 23)
                self.painter.rotate((0, 90, 0, -90)[turn])
                length = (end - start).manhattanLength()
                self.painter.fillRect(QRectF(-length / 2, -22, length, 44), QColor(TONES[side]))
                self.write(QPointF(), f"{side.capitalize()} edge ({edge})", "white", 30)
                self.painter.restore()
        note = f"Table {wide} × {high} cm. Each square is 30 cm. Stars are objectives. The ground is our own sketch."
        self.write(QPointF(table.center().x(), table.bottom() + BORDER + FOOT / 2 - 4), note, INK, 28)


def draw(name: str, ground: dict[str, Any]) -> bytes:
    height = round((WIDTH - 2 * BORDER) * ground["size"][1] / ground["size"][0]) + 2 * BORDER + FOOT
    image = QImage(WIDTH, height, QImage.Format.Format_RGBX8888)
    image.fill(QColor(PAPER))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        sketch = Sketch(painter, ground, name)
        painter.setClipRect(sketch.table)
        sketch.draw_ground()
        painter.setClipping(False)
        sketch.draw_marks()
        sketch.draw_frame()
    picture = Image.frombytes("RGBX", (WIDTH, height), bytes(image.constBits())).convert("RGB")
    picture.quantize(96, Image.Quantize.FASTOCTREE).save(file := BytesIO(), "PNG", optimize=True)
    return file.getvalue()


if __name__ == "__main__":
    application = QGuiApplication(["draw_maps", "-platform", "offscreen"])
    for name, ground in tomllib.loads((HERE / "sketch_maps.toml").read_text(encoding="utf-8")).items():
        path = HERE.parent / "resources" / "scenarios" / f"{name}.toml"
        text = path.read_text(encoding="utf-8").partition("\n[map]\n")[0]
        path.write_text(f'{text}\n[map]\npicture = """\n{map_of(draw(name, ground)).picture}"""\n', encoding="utf-8")
