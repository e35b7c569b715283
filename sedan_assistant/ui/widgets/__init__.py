"""The controls and layouts that every window uses. Others, such as the charts, are imported by their module."""

from sedan_assistant.ui.widgets.buttons import Button, Toggle
from sedan_assistant.ui.widgets.choices import Buttons, Choice, PageChoice
from sedan_assistant.ui.widgets.click_guard import ClickGuard
from sedan_assistant.ui.widgets.fields import Field, Stepper, release_keys
from sedan_assistant.ui.widgets.layout import Flow, Item, Scroller, column, holding, order_tab_stops, row
from sedan_assistant.ui.widgets.menu import add
from sedan_assistant.ui.widgets.notice import Notice
from sedan_assistant.ui.widgets.text import Action, Text, caption, restyle, tooltip
