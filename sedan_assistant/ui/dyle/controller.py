"""The controller between the Dyle Plan's widgets and its session."""

from sedan_assistant.dyle.commands import DyleCommand
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.session.dyle import DyleSession
from sedan_assistant.ui.controller import Controller


class DyleController(Controller[DyleState, DyleCommand]):
    book = DyleSession.book
