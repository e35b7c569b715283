"""Each side's dice against what was to be expected."""

from sedan_assistant.reports.dice_record import dice_record
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import PageChoice, Text, column
from sedan_assistant.ui.widgets.chart_view import ChartView


class DiceRecordDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Dice record", (800, 680), plays=True)
        self.whose, self.summary, self.few = PageChoice("Whose dice"), Text(role="strong"), Text(role="muted")
        self.whose.picked.connect(self.refresh)
        self.charts: list[ChartView] = []
        self._list = column()
        self.lay_out(
            column(self.title(), self.whose, self.summary, self.few, self._list, None),
            (Text("Undone rolls are left out.", "muted"), 9),
        )

    def refresh(self) -> None:
        records = {record.title: record for record in dice_record(self.controller.journal)}
        self.whose.set_items({title: title for title in records})
        if self.whose.value not in records:
            self.whose.choose(next(iter(records), ""))
        record = records.get(self.whose.value)
        self.summary.put(record.summary() if record else "No dice have been rolled yet.")
        self.few.offer(record.too_few() if record else "")
        charts = record.charts() if record else []
        for chart in charts[len(self.charts) :]:
            self.charts.append(ChartView(chart))
            self._list.addWidget(self.charts[-1])
        for index, view in enumerate(self.charts):
            view.setVisible(index < len(charts))
            if index < len(charts):
                view.put(charts[index])
