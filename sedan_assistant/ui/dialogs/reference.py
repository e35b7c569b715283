from sedan_assistant.reports import reference
from sedan_assistant.reports.pages import Paragraph
from sedan_assistant.storage import shipped
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.dialogs.base import Dialog
from sedan_assistant.ui.host import AnyHost
from sedan_assistant.ui.widgets import Field, column, row
from sedan_assistant.ui.widgets.lines import Lines
from sedan_assistant.ui.widgets.reader import Reader


class ReferenceDialog(Dialog[AnyHost]):
    def __init__(self, host: AnyHost) -> None:
        super().__init__(host, "Rules", (960, 640), undoes=False)
        self._texts = shipped.toml("reference.toml")
        self.search, self.topics, self.reader = Field("Search", "Search the rules"), Lines("Topics"), Reader("Rules")
        self.topics.set_lines((topic.key, topic.title) for topic in self._topics())
        self.search.textChanged.connect(self.refresh)
        self.topics.itemSelectionChanged.connect(self._topic_picked)
        self.lay_out(column(self.search, (row((self.topics, 2), (self.reader, 5)), 1)))

    def _topics(self) -> list[reference.Topic]:
        if isinstance(controller := self.controller, BattleController):
            return reference.battle_topics(self._texts, controller.tables)
        return reference.dyle_topics(self._texts, shipped.dyle_book())

    def open_at(self, topic: str) -> None:
        self.topics.select(topic)
        self.present()

    def prepare(self) -> None:
        self.search.clear()
        self.search.setFocus()

    def _topic_picked(self) -> None:
        if self.topics.chosen():
            self.search.clear()
            self.refresh()

    def refresh(self) -> None:
        query, topics = self.search.text().strip(), self._topics()
        if query:
            self.topics.clearSelection()
        elif chosen := self.topics.chosen():
            topics = [topic for topic in topics if topic.key in chosen]
        self.reader.put(reference.page_of(topics, query) or [Paragraph("Nothing in the rules matches that.")])
