"""All the phones of one battle. Everything here runs on the thread that owns the session."""

import os
from collections import OrderedDict
from collections.abc import Callable
from functools import partial

from attrs import evolve

from sedan_assistant.phones import drawing
from sedan_assistant.phones.phone import Phone
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.scenario import Map
from sedan_assistant.rules.battle.state import State
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.console import Console
from sedan_assistant.session.update import Update
from sedan_assistant.storage.album import Jpeg, id_of
from sedan_assistant.views.commands import ChangeAlbum
from sedan_assistant.views.players import players_view
from sedan_assistant.views.seats import Players, Seat
from sedan_assistant.views.secrecy import Viewer

# How many phones and answered taps a seat remembers. The oldest are forgotten first.
PHONES_KEPT, TAPS_KEPT = 24, 5000
# An answer says whether a tap was taken, and if not, why.
Answer = tuple[bool, str]


class Room:
    def __init__(self, session: BattleSession, players: Players, board: Console | None = None) -> None:
        self._session, self.players, self._board = session, players, board
        # `tell` is called with each update that a phone causes, and must pass it on to `follow`.
        self.tell: Callable[[Update[State]], object] = self.follow
        self._salt = os.urandom(16)
        self._phones: dict[str, OrderedDict[str, Phone]] = {}
        self._answers: dict[str, OrderedDict[str, Answer]] = {}
        # The tables as they were before the current tap.
        self._tables = session.tables
        self._last_used: Console | None = board
        self._table: dict[str, str] | None = None

    def allow(self, players: Players) -> None:
        self.players = players
        self._phones = {seat: phones for seat, phones in self._phones.items() if seat == Viewer.REFEREE}
        self.board_used()

    def _phone(self, seat: str, name: str) -> Phone:
        phones = self._phones.setdefault(seat, OrderedDict())
        if name not in phones:
            phones[name] = Phone(self._session, Seat(Viewer(seat), self.players), f"{seat} {name}", self._salt)
            phones[name].console.tell = partial(self._pass_on, phones[name])
            if len(phones) > PHONES_KEPT and phones.popitem(last=False)[1].console is self._last_used:
                self.board_used()
        phones.move_to_end(name)
        return phones[name]

    def follow(self, update: Update[State]) -> None:
        if not update.by:
            self.board_used()
        self._table = None
        for phones in self._phones.values():
            for phone in phones.values():
                phone.follow(update)

    def board_used(self) -> None:
        self._last_used, self._table = self._board, None

    def measuring(self) -> str:
        """Returns what is in hand on the console that was last used, as the players may read it."""
        return self._last_used.said_to(Viewer.TABLE) if self._last_used else ""

    def parts(self, seat: str, name: str) -> dict[str, str]:
        if seat != Viewer.TABLE:
            return self._phone(seat, name).parts()
        if self._table is None:
            shows_map = self._board.desk.shows_map if self._board else None
            view = players_view(self._session.tables, self._session.seen[Viewer.TABLE], self.measuring(), shows_map)
            self._table = drawing.table_parts(view)
        return self._table

    def map(self) -> Map | None:
        scenario = self._session.seen[Viewer.TABLE].state.scenario
        return scenario.map if scenario else None

    def tap(self, seat: str, name: str, tap: str, offer: str, text: str, live: bool) -> Answer:
        """Carries out a phone's tap. A tap that is sent again gets its first answer and changes nothing."""
        answers = self._answers.setdefault(seat, OrderedDict())
        if (key := f"{name} {tap}") not in answers:
            phone = self._phone(seat, name)
            # An error after the save must not let the tap count again.
            answers[key] = False, "Something went wrong on the laptop. Look in the log before you tap again."
            try:
                self._tables = self._session.fresh_tables()
                phone.tap(offer, text, live)
                answers[key] = True, ""
                # The players' screen follows this phone only if it has something public to show, or a secret aim would blank it.
                if phone.console.said_to(Viewer.TABLE):
                    self._last_used = phone.console
            except Refusal as refusal:
                answers[key] = False, str(refusal)
            self._table = None
            if len(answers) > TAPS_KEPT:
                answers.popitem(last=False)
        return answers[key]

    def check_camera(self, seat: str) -> None:
        if not Seat(Viewer(seat), self.players).plays:
            raise Refusal("Your seat may not send photographs.")
        self._session.album.check_room()

    def add_photograph(self, seat: str, name: str, picture: Jpeg) -> str:
        """Adds a photograph to the album, and returns the message for the phone."""
        self.check_camera(seat)
        phone, turn = self._phone(seat, name), self._session.state.turn
        update = self._session.send(ChangeAlbum(lambda album: album.adding(picture, turn)), by=phone.name)
        if update.refused:
            raise Refusal(update.message)
        phone.console.desk = evolve(phone.console.desk, photograph=id_of(picture.data))
        self.tell(update)
        if update.problem:
            return "The laptop has the photograph, but the game is not being saved. The laptop says why."
        return f"The photograph is saved, with turn {turn}."

    def _pass_on(self, phone: Phone, update: Update[State]) -> None:
        if phone.seat.side and self._tables.user != self._session.tables.user:
            told = f"The {phone.seat.side.label} player has given an answer that is kept in your tables, such as a die."
            update, self._tables = evolve(update, message=f"{told} {update.message}".strip()), self._session.tables
        self.tell(update)
