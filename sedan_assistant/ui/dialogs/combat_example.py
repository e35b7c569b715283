"""The worked example beside the referee's results and modifiers."""

from collections.abc import Sequence
from fractions import Fraction
from typing import assert_never

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QGridLayout

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.attacks import Verdict
from sedan_assistant.rules.combat.example import Example, work_example
from sedan_assistant.rules.combat.modifiers import amount
from sedan_assistant.rules.pieces import Roll
from sedan_assistant.rules.tables.combat_rules import Changes, Modifier, Reading, Result, ResultList
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets import Field, Text, column, restyle
from sedan_assistant.ui.widgets.bars import Bars
from sedan_assistant.views.needs import needs_heading, needs_text
from sedan_assistant.views.shots import worked_sum
from sedan_assistant.views.wording import working


def _name(answer: Result | Verdict) -> str:
    return answer.label if isinstance(answer, Result) else answer.capitalize()


def _with_fraction(answer: Result | Verdict, chance: Fraction) -> str:
    """A long fraction says less than the percentage beside it."""
    return f"{_name(answer)}, {chance}" if 1 < chance.denominator < 10_000 else _name(answer)


def _working(results: ResultList, example: Example, modifiers: Sequence[Modifier]) -> str:
    total, defence = example.roll.total + amount(modifiers, Changes.ROLL), example.defence
    lines = [*(f"With “{each.name}”:" for each in modifiers), f"{worked_sum(example.roll, (), modifiers)}."]
    if results.needs_defence or not results.bands:
        lines.append(f"Defence: {working(example.against) if example.against else defence}.")
    if results.bands and defence is not None:
        lines.append(_reading(results.by, total, defence).replace("-", "−"))
    return "\n".join(filter(None, lines))


def _reading(by: Reading, total: int, defence: int) -> str:
    match by:
        case Reading.TOTAL:
            return ""
        case Reading.MARGIN:
            return f"Margin: {total} − {defence} = {total - defence}."
        case Reading.MULTIPLE:
            if defence < 1 or total < defence:
                return f"{total} against {defence}."
            times, over = divmod(total, defence)
            return f"{total} is {'over' if over else 'exactly'} {times} × {defence}."
        case _:
            assert_never(by)


def _faces(roll: Roll | None) -> str:
    return " ".join(str(face) for _, face in roll.thrown) if roll else ""


class ExamplePanel(QFrame):
    def __init__(self, sizes: list[int]) -> None:
        super().__init__()
        self.setProperty("role", "box")
        self._results, self._modifiers, self._sizes = ResultList(), list[Modifier](), sizes
        self._die, self._faces = Field("Example: die"), Field("Example: faces", width=70)
        self._defence, self._defence_faces = Field("Example: defence"), Field("Example: defence's faces", width=70)
        # Only something to try the bands with. It is never kept, and no shot uses it.
        self._die.setText("d6")
        self._defence.setText("3")
        grid = QGridLayout()
        lines = (("Die", self._die, self._faces), ("Defence", self._defence, self._defence_faces))
        for line, (name, dice, faces) in enumerate(lines):
            for place, widget in enumerate((Text(name, wrap=False), dice, Text("shows", wrap=False), faces)):
                grid.addWidget(widget, line, place)
            dice.textEdited.connect(faces.clear)
            dice.textEdited.connect(self._work)
            faces.textEdited.connect(self._work)
        self._working, self._answer, self._source = Text(limit=200), Text(role="title"), Text(role="muted")
        self._bars = Bars(pitch=24)
        title = Text("Try a made-up shot", "title")
        self.setLayout(
            column(title, grid, self._working, self._answer, self._source, self._bars, None, margin=12, gap=6)
        )

    def sizeHint(self) -> QSize:
        return QSize(px(330), super().sizeHint().height())

    def put(self, results: ResultList, modifiers: list[Modifier]) -> None:
        self._results, self._modifiers = results, modifiers
        self._work()

    def _work(self) -> None:
        die, faces, defence, against = (
            each.text() for each in (self._die, self._faces, self._defence, self._defence_faces)
        )
        try:
            example = work_example(self._results, die, faces, defence, against, self._modifiers, self._sizes)
        except Refusal as refusal:
            self._working.put(str(refusal))
            for widget in (self._answer, self._source, self._bars):
                widget.hide()
            return
        self._faces.setPlaceholderText(_faces(example.roll))
        self._defence_faces.setPlaceholderText(_faces(example.against))
        self._defence_faces.setEnabled(example.against is not None)
        self._working.put(_working(self._results, example, self._modifiers))
        self._answer.offer(name := _name(example.answer))
        # A long word in the largest type would be wider than the panel.
        restyle(self._answer, "role", "title" if len(name) < 20 else "strong")
        dice, to_beat = example.roll.dice, example.against.dice if example.against else example.defence
        needs = needs_text(dice, amount(self._modifiers, Changes.ROLL), to_beat, self._results)
        taught = f"{needs_heading(dice, to_beat, self._results)} {needs}." if needs else ""
        self._source.offer(taught if self._results.bands else "No results are taught yet.")
        self._bars.put([(_with_fraction(answer, chance), chance) for answer, chance in example.chances.items()])
        self._bars.show()
