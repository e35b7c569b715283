"""One phone: its console, the parts of its page, and the offers that are on that page now."""

from collections.abc import Callable
from functools import partial
from hashlib import blake2b
from itertools import islice

from attrs import evolve

from sedan_assistant.phones import drawing
from sedan_assistant.phones.screens import screen, tabs_of
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.rolls import AttackRolled
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.scenario.arrivals import Delay
from sedan_assistant.rules.turns import NextTurn, RollDice
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.console import Console
from sedan_assistant.session.update import Update
from sedan_assistant.views.commands import Back, Give, GiveDie, LetApp, Redo, Undo
from sedan_assistant.views.desk import Page, Scene, Tab
from sedan_assistant.views.offers import AnyCommand, Entry, Menu, MenuOf, Open, Read, Several, Step, Typed
from sedan_assistant.views.seats import Seat
from sedan_assistant.views.secrecy import Viewer


class Phone:
    def __init__(self, session: BattleSession, seat: Seat, name: str, salt: bytes) -> None:
        """`salt` is new at each start, so that a tap which is sent again after a crash cannot count twice."""
        self._session, self.seat, self.name, self._salt = session, seat, name, salt
        self.console = Console(session, name, seat)
        self.console.desk = evolve(self.console.desk, tab=tabs_of(seat)[0], page=Page.SHOT, behind=None)
        self._sheet: Menu | Read | None = None
        self._offers: dict[str, Step | Entry] = {}
        self._parts: dict[str, str] | None = None
        self._may_undo = self._unsaved = False
        # Such as an arrival. It stays until this phone's next tap.
        self._notice, self._progress = "", self._how_far()

    def follow(self, update: Update[State], may_undo: bool) -> None:
        self.console.follow(update)
        self._parts, self._may_undo, self._unsaved = None, may_undo, bool(update.problem)
        before, self._progress = self._progress, self._how_far()
        if any(now < then for now, then in zip(self._progress, before, strict=True)):
            # What they name may be secret again.
            self._notice, self._sheet = "", None
        # What another's shot warns of, such as a second shot in one turn, is for them and the referee.
        theirs = update.by != self.name and any(isinstance(each, AttackRolled) for each in update.outcomes)
        self._notice = ("" if theirs and self.seat.side else self.console.message) or self._notice

    def _how_far(self) -> tuple[int, ...]:
        """Undo, a turn that is set back and an arrival that is put off each lower one of these."""
        seen = self.console.scene().state
        return len(self._session.journal.standing()), seen.turn, len(seen.stands)

    def parts(self) -> dict[str, str]:
        if self._parts is None:
            scene, board, self._offers = self.console.scene(), self.console.view(), {}
            secrets = self._session.seen[self.seat.viewer if self.seat.side else Viewer.REFEREE]
            shown = screen(self.seat, scene, board, secrets, self._may_undo)._replace(notice=self._notice)
            self._parts = drawing.phone_parts(shown, board.top, self._sheet, self._unsaved, partial(self._offer, scene))
        return self._parts

    def _offer(self, scene: Scene, what: Step | Entry | None) -> str:
        """The id by which the page may send it, or nothing where the seat may not."""
        step = what.does if isinstance(what, Entry) else what
        if what is None or step is None or not self.seat.may(step, scene):
            return ""
        key = blake2b(repr((type(what), self._meant(step, scene))).encode(), key=self._salt, digest_size=9).hexdigest()
        self._offers[key] = what
        return key

    def _meant(self, step: Step, scene: Scene) -> object:
        """The step with the turn, card or entry that it is for, so that its id lapses once that has moved on."""
        state, journal = scene.state, self._session.journal
        match step:
            case Attack() if scene.desk.attack and step == evolve(scene.desk.attack, band=step.band):
                # Quick taps outrun the page. A range rolls whatever this phone has aimed by then.
                return step.band
            case Several(steps):
                return [self._meant(each, scene) for each in steps]
            case NextTurn():
                return step, state.turn, state.played_out
            case Draw(deck):
                return step, state.turn, (shown := state.shown.get(deck)) and shown.id
            case RollDice():
                return step, state.rolls_made
            case Delay(stands):
                return step, [state.find_stand(each) for each in stands]
            case Undo() | Redo():
                return step, len(journal.actions), len(journal.standing()), [each.attempt for each in scene.prompts]
            case MenuOf(int(place)):
                return [id(each) for each in islice(scene.journal.newest_first(undone_too=True), place, place + 1)]
            case Give() | GiveDie() | LetApp() | Back() | Typed():
                return step, [each for each in scene.prompts if each.id == step.prompt]
        return step

    def tap(self, offer: str, text: str, live: bool, send: Callable[[AnyCommand], None]) -> None:
        """Takes an offer of the page as it is now. `live` text is half typed."""
        self.parts()
        if (what := self._offers.get(offer)) is None:
            raise Refusal("The game has moved on since your page showed that. This tap did nothing.")
        steps = [what] if not isinstance(what, Entry) else [] if live else [what.given(text)]
        if isinstance(what, Entry) and what.text is not None:
            steps.insert(0, what.given(text, live=True))
        before, self._notice, self._sheet, self._parts = self.console.desk, "", None, None
        for step in steps:
            for each in self.console.steps(step):
                # What a field comes to is ours to make, and a tap on a tile is only now known for what it is.
                allowed = isinstance(step, Typed | Several) or self.seat.may(each, self.console.scene())
                if isinstance(each, Menu | Read):
                    self._sheet = each
                elif isinstance(each, Open) or not allowed:
                    raise Refusal("Your seat may not do that.")
                else:
                    send(each)
        desk = self.console.desk
        if desk.attack and not desk.settled and (desk.attack != before.attack or before.settled):
            self.console.desk = evolve(desk, tab=Tab.SHOOT)
