"""The effects in force, and after them the objectives."""

from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from sedan_assistant.ui.board.controls import Arranged, OfferButton, place
from sedan_assistant.ui.theme import SMALL, TEXT, px
from sedan_assistant.ui.widgets.icons import Icon
from sedan_assistant.ui.widgets.painting import width_of
from sedan_assistant.views.offers import Menu, Offer, Sign
from sedan_assistant.views.screen import StripView

# The smallest font size, used in a narrow strip where the zoom makes even this size large.
_TIGHT = 12
# Past _LINES the objectives fold into a menu, and past _MOST_LINES the remaining effects do too.
_LINES, _MOST_LINES = 2, 4


class _Plan(NamedTuple):
    offers: tuple[Offer, ...]
    # How many of the chips, from the first, are effects.
    effects: int
    size: int

    def _needs(self, offer: Offer, effect: bool) -> int:
        return width_of(offer.label, self.size, effect) + px(30 if effect or offer.sign else 18)

    def places(self, width: int) -> list[QRect]:
        widths = [min(width, self._needs(offer, index < self.effects)) for index, offer in enumerate(self.offers)]
        objectives = sum(widths[self.effects :])
        places: list[QRect] = []
        left = top = 0
        for index, wide in enumerate(widths):
            # The objectives move to the next line together, if one line holds them.
            if left + (objectives if index == self.effects and objectives <= width else wide) > width:
                left, top = 0, top + px(self.size + 8)
            places.append(QRect(left, top, wide, px(self.size + 8)))
            left += wide
        # The objectives keep to the right of their line.
        for where in places[self.effects :]:
            where.translate(width - left if where.top() == top else 0, 0)
        return places

    def height(self, width: int) -> int:
        return self.places(width)[-1].bottom() + 1 if self.offers else 0


class Strip(Arranged):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Effects in force")
        self.view = StripView((), ())
        self.buttons: list[OfferButton] = []

    def plan(self, width: int) -> _Plan:
        effects, objectives = self.view.effects, self.view.objectives
        for size in (TEXT, SMALL) if width >= px(1100) else (SMALL, _TIGHT) if px(_TIGHT) > SMALL else (SMALL,):
            if (plan := _Plan(effects + objectives, len(effects), size)).height(width) <= _LINES * px(size + 8):
                return plan
        folded = (Offer("Objectives", Menu("Objectives", objectives), sign=Sign.MORE),) if objectives else ()
        for kept in range(min(len(effects), 40), -1, -1):
            more = Offer(
                f"{len(effects) - kept} more effects", Menu("More effects", effects[kept:][:40]), sign=Sign.MORE
            )
            plan = _Plan((*effects[:kept], *([more] if effects[kept:] else []), *folded), kept, size)
            if plan.height(width) <= _MOST_LINES * px(size + 8):
                break
        return plan

    def arrange(self) -> None:
        plan = self.plan(self.width())
        self.buttons += [OfferButton(self) for _ in plan.offers[len(self.buttons) :]]
        for index, (button, offer, where) in enumerate(
            zip(self.buttons, plan.offers, plan.places(self.width()), strict=False)
        ):
            button.role, button.type_size = "flat" if index < plan.effects else "chip", plan.size
            button.show_offer(offer)
            button.sign = Icon.DOT if index < plan.effects else Icon.MORE if offer.sign else None
            place(button, where)
        for spare in self.buttons[len(plan.offers) :]:
            place(spare, None)
