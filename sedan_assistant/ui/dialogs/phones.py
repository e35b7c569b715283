"""Use phones: each seat's code, who is connected, and what the players may do."""

import segno
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QGuiApplication, QPainter

from sedan_assistant.phones.addresses import addresses
from sedan_assistant.phones.hosting import Hosting
from sedan_assistant.storage.phone_links import SEATS
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Button, Choice, Flow, PageChoice, Text, column, row
from sedan_assistant.ui.widgets.pick import Pick
from sedan_assistant.ui.widgets.picture import Picture
from sedan_assistant.views.seats import Players
from sedan_assistant.views.wording import listed

_TABS = {"german": "German player", "french": "French player", "table": "Table (a TV or tablet)", "referee": "Referee"}
_SCAN = {
    "german": "For the German player only. Scan it with the phone's camera.",
    "french": "For the French player only. Scan it with the phone's camera.",
    "table": "The players' screen, for any browser. It shows no secret.",
    "referee": "This code opens every secret, and can do everything. Keep it from the players.",
}
_MAY = {
    Players.LOOK: ("Look", "They read their own orders and follow the game. You do the rest."),
    Players.PLAY: ("Play their own side", "They fire, rally, spend Cpts and call support for their own stands."),
    Players.ALL: ("Do it all", "With no referee, they also deal, draw events, set results and end the turn."),
}
_IF_NONE = (
    "If a phone cannot open the page: put it on the same Wi-Fi as this laptop, and turn its mobile data off. "
    "Guest Wi-Fi often keeps devices apart, and Windows blocks phones on a “public” network. "
    "Joining both to a phone's hotspot works."
)


class Code(Picture):
    """A QR code, black on white in every theme, since some cameras read nothing else."""

    def __init__(self) -> None:
        super().__init__(290, 290)
        self.link = ""

    def put(self, link: str, name: str) -> None:
        self.link = link
        self.setAccessibleName(name)
        self.setVisible(bool(link))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        rows = list(map(list, segno.make_qr(self.link).matrix_iter()))
        # Each square is a whole number of the screen's own pixels, so that its edges are sharp.
        step = int(min(area.width(), area.height()) * self.devicePixelRatio()) // len(rows) / self.devicePixelRatio()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for y, cells in enumerate(rows):
            for x, dark in enumerate(cells):
                painter.fillRect(QRectF(x * step, y * step, step, step), QColor("black" if dark else "white"))


class PhonesDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Use phones", (940, 530))
        self._switch = host.controller.phones
        self.seat, self.code, self._scan = PageChoice("Seat", _TABS, "german"), Code(), Text(role="bold")
        self.link = Text(role="small")
        self._show = Button("Show the referee's code", self._show_referees)
        self._copy = Button("Copy the link", lambda: QGuiApplication.clipboard().setText(self.code.link))
        self.players = Choice("The players may", {key: label for key, (label, _) in _MAY.items()})
        self._means, self.connected, self._if_none = Text(role="muted"), Text(role="bold"), Text(_IF_NONE, "muted")
        self.address = Pick("This laptop's address", {"": "This laptop's address"}, "")
        self._asked = False
        left = column(self.code, row(self._show, None), self.link, None)
        right = column(
            self._scan,
            Text("The players may", "heading"),
            self.players,
            self._means,
            self.connected,
            self._if_none,
            Flow(Text("Address", "heading", wrap=False), self.address),
            Text("This is plain HTTP, for a club's own network and not for the internet.", "small"),
            None,
        )
        stop, renew = Button("Stop phones", self._stop), Button("New codes", self._renew)
        self.lay_out(row((left, 2), (right, 3), gap=16), stop, renew, self._copy, header=self.seat)
        self.seat.picked.connect(self._turn_to)
        self.players.picked.connect(self._allow)
        self.address.activated.connect(self._move)
        self._switch.changed.connect(self._follow)
        self._switch.moved.connect(self._moved)

    def _moved(self, said: str) -> None:
        if self._switch.hosting is None:
            self.close()
        elif self.isVisible():
            self.prepare()
            self.notice.say(said)

    @property
    def _hosting(self) -> Hosting:
        assert self._switch.hosting, "the dialog is open only while phones are on"
        return self._switch.hosting

    def prepare(self) -> None:
        self._asked = False
        self.address.clear()
        for each in addresses():
            self.address.addItem(f"{each.ip} ({each.adapter[:30]})", each.ip)
        self.address.choose(self._hosting.name)
        if self._hosting.cautions:
            self.notice.say(" ".join(self._hosting.cautions))

    def _turn_to(self) -> None:
        self._asked = False
        self.refresh()

    def _show_referees(self) -> None:
        self._asked = True
        self.refresh()

    def _allow(self, players: str) -> None:
        self.notice.attempt(lambda: self._hosting.allow(Players(players)))
        self.refresh()

    def _move(self) -> None:
        if self.address.value != self._hosting.name:
            if self.controller.attempt(lambda: self._switch.start(self.address.value)):
                self.present()
            else:
                self.close()

    def _renew(self) -> None:
        if self.notice.attempt(self._hosting.new_codes):
            self.notice.say("The old codes no longer work. Each phone must scan its new one.")
        self._turn_to()

    def _stop(self) -> None:
        self.close()
        self.controller.attempt(lambda: self._switch.stop(for_good=True))

    def refresh(self) -> None:
        if (hosting := self._switch.hosting) is None:
            return
        seat, count = self.seat.value, hosting.server.connected
        link = hosting.link(seat) if seat != "referee" or self._asked else ""
        self.code.put(link, f"QR code for the {seat} seat")
        self.link.offer(link)
        self._show.setVisible(not link)
        self._copy.setEnabled(bool(link))
        self._scan.put(_SCAN[seat])
        self.players.choose(hosting.room.players)
        self._means.put(_MAY[hosting.room.players][1])
        here = listed(
            each.capitalize() + (f" ({count[each]})" if count[each] > 1 else "") for each in SEATS if count[each]
        )
        self.connected.put(f"Connected: {here}." if here else "No phone is connected yet.")
        self._if_none.setVisible(not here)
