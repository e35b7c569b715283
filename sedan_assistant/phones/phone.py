"""One phone: its console, the parts of its page, and the offers that are on that page now."""

from functools import partial
from hashlib import blake2b
from itertools import islice

from attrs import evolve

from sedan_assistant.journal import Action
from sedan_assistant.phones import drawing
from sedan_assistant.phones.screens import screen, tabs_of
from sedan_assistant.phones.tiles import Places
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.attacks import AttackRolled, ResultSet
from sedan_assistant.rules.battle.facts import Refolded, TurnSet
from sedan_assistant.rules.battle.rolls import DiceRolled
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.notepad import RollPrivately, SettleReminder
from sedan_assistant.rules.pieces import Side
from sedan_assistant.rules.scenario.arrivals import Delay
from sedan_assistant.rules.turns import NextTurn, RollDice
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.console import Console
from sedan_assistant.session.update import Update
from sedan_assistant.views.commands import Back, Give, GiveDie, LetApp, Redo, Undo
from sedan_assistant.views.desk import Page, Scene, Tab
from sedan_assistant.views.log_corrections import follow_up
from sedan_assistant.views.news import NO_RESULT_YET, news_for
from sedan_assistant.views.offers import Change, Menu, MenuOf, Offer, Read, Several, Step, TextEntry, Typed
from sedan_assistant.views.seats import Seat

MOST_NEWS = 20
_NEWS, _UNDONE, _REDONE = "News", "Undone, and no longer so: ", "Redone, and so once more: "


class Phone:
    def __init__(self, session: BattleSession, seat: Seat, name: str, salt: bytes) -> None:
        """`salt` is new at each start, so that a tap which is sent again after a crash cannot count twice."""
        self._session, self.seat, self.name, self._salt = session, seat, name, salt
        self.console = Console(session, name, seat)
        self.console.desk = evolve(self.console.desk, tab=tabs_of(seat)[0], page=Page.SHOT, behind=None)
        self._sheet: Menu | Read | None = None
        self._offers: dict[str, Step | TextEntry] = {}
        self._parts: dict[str, str] | None = None
        self._unsaved = bool(self.console.update.problem)
        self._follow_up: Offer | None = None
        # The notice tells of something such as an arrival. It stays until this phone's next tap.
        self._notice, self._progress = "", self._how_far()
        # News tells what others did to this side, oldest first. It stays until it is read, or a tap in a later turn.
        self._news: list[tuple[Action[State], str]] = []
        self._places = Places()

    def follow(self, update: Update[State]) -> None:
        self.console.follow(update)
        self._parts, self._unsaved = None, bool(update.problem)
        before, self._progress = self._progress, self._how_far()
        if any(now < then for now, then in zip(self._progress, before, strict=True)):
            # The game has gone back, so the notice and the open menu may name something that is secret again.
            self._notice, self._sheet, self._follow_up = "", None, None
        if self._progress[1] != before[1]:
            self._notice, self._follow_up = "", None
        # A warning about another console's shot, such as a second shot in one turn, is not shown to this side.
        own, shot = self.console.update, any(isinstance(each, AttackRolled) for each in update.outcomes)
        theirs = shot and update.by != self.name and not any(isinstance(each, Refolded) for each in own.outcomes)
        words, offer = follow_up(own.outcomes, own.state)
        if notice := "" if theirs and self.seat.side and not update.gone else f"{own.message} {words}".strip():
            self._notice, self._follow_up = notice, offer
        self._news = [(action, text) for action, text in self._news if not action.undone][-MOST_NEWS:]
        if self.seat.side and update.by != self.name:
            self._hear(self.seat.side, 0 if update.added else self._progress[0] - before[0])

    def _hear(self, side: Side, moved: int) -> None:
        """Adds the side's news of the last update. `moved` is negative after Undo, and positive after Redo."""
        scene, standing = self.console.scene(), self._session.journal.standing()
        given = {each.fact for each in self.console.update.outcomes if isinstance(each, ResultSet)}
        self._news = [
            (action, text)
            for action, text in self._news
            if NO_RESULT_YET not in text
            or not any(isinstance(o, AttackRolled) and o.id in given for o in action.outcomes)
        ]
        outcomes, lead = self.console.update.outcomes, ""
        if moved:
            action, lead = (scene.journal.to_redo, _UNDONE) if moved < 0 else (scene.journal.to_undo, _REDONE)
            outcomes = action.outcomes if action else ()
        is_turn = any(isinstance(each, TurnSet) for each in outcomes)
        if not is_turn and (text := news_for(side, outcomes, scene.state, scene.settings.inches)):
            if moved > 0:
                self._news = [each for each in self._news if each[1] != _UNDONE + text]
            self._news.append((standing[-1], lead + text))
            self._notice = "" if self._notice in text else self._notice

    def _told(self) -> Offer | None:
        """Returns the notice and the news as one line, newest first. A tap shows them whole and marks them as read."""
        texts = tuple(filter(None, (self._notice, *(text for _, text in reversed(self._news)))))
        more = f"({len(texts)} to read) " if texts[1:] else ""
        return Offer(more + " ● ".join(texts[:3]), Read(_NEWS, "What has happened", texts)) if texts else None

    def _how_far(self) -> tuple[int, ...]:
        """Measures the game's progress. Undo, setting the turn back and delaying an arrival each lower a number."""
        seen = self.console.scene().state
        return len(self._session.journal.standing()), seen.turn, len(seen.stands)

    def parts(self) -> dict[str, str]:
        if self._parts is None:
            scene, self._offers = self.console.scene(), {}
            board = self.console.view(decks=scene.desk.tab == Tab.CARDS, log=False)
            board = board._replace(armies=tuple(map(self._places.kept, board.armies)))
            shown = screen(self.seat, scene, board)._replace(notice=self._told(), follow_up=self._follow_up)
            self._parts = drawing.phone_parts(shown, board.top, self._sheet, self._unsaved, partial(self._offer, scene))
        return self._parts

    def _offer(self, scene: Scene, what: Step | TextEntry | None) -> str:
        """Returns the id by which the page may send a step, or "" where the seat may not take that step."""
        step = what.does if isinstance(what, TextEntry) else what
        if what is None or step is None or not self.seat.may(step, scene):
            return ""
        key = blake2b(repr((type(what), self._meant(step, scene))).encode(), key=self._salt, digest_size=9).hexdigest()
        self._offers[key] = what
        return key

    def _meant(self, step: Step, scene: Scene) -> object:
        """Pairs a step with the turn, card or entry that it is for, so that the step's id lapses with them."""
        state, journal = scene.state, self._session.journal
        match step:
            case Attack() if scene.desk.attack and step == evolve(scene.desk.attack, band=step.band):
                # Quick taps outrun the page, so a range button's id omits the aim and rolls whatever is aimed by then.
                return step.band
            case Change(values) if (aim := scene.desk.attack) and isinstance(new := dict(values).get("attack"), Attack):
                # Each tap on +1 adds one, even before the page has shown the last.
                return new.extra - aim.extra if new != aim == evolve(new, extra=aim.extra) else step
            case Read(title) if title == _NEWS:
                return _NEWS
            case Several(steps):
                return [self._meant(each, scene) for each in steps]
            case NextTurn():
                return step, state.turn, state.played_out
            case Draw(deck):
                return step, state.turn, (shown := state.shown.get(deck)) and shown.id
            case RollDice():
                return step, state.last(DiceRolled)
            case RollPrivately():
                return step, state.private_rolls
            case SettleReminder():
                return step, len(state.effects), state.turn
            case Reroll(roll):
                return step, state.find_fact(roll)
            case Delay(stands):
                return step, [state.find_stand(each) for each in stands]
            case Undo() | Redo():
                return (
                    step,
                    len(journal.actions),
                    len(journal.standing()),
                    [each.attempt for each in scene.questions if each.begun],
                )
            case MenuOf(int(place)):
                # A filtered action is made anew whenever a note changes, so the id comes from the unfiltered action.
                lines = filter(scene.journal.action, reversed(journal.actions))
                return [id(each) for each in islice(lines, place, place + 1)]
            case Give() | GiveDie() | LetApp() | Back() | Typed():
                return step, [each for each in scene.questions if each.id == step.question]
        return step

    def tap(self, offer: str, text: str, live: bool) -> None:
        """Carries out an offer that is on the page now. With `live`, the text is still being typed."""
        self.parts()
        if (what := self._offers.get(offer)) is None:
            raise Refusal("The game has moved on since your page showed that. This tap did nothing.")
        steps = [what] if not isinstance(what, TextEntry) else [] if live else [what.given(text)]
        if isinstance(what, TextEntry) and what.text is not None:
            steps.insert(0, what.given(text, live=True))
        before, self._notice, self._follow_up, self._sheet, self._parts = self.console.desk, "", None, None, None
        turn, is_read = self.console.scene().state.turn, isinstance(what, Read) and what.title == _NEWS
        self._news = [each for each in self._news if each[0].state.turn == turn and not is_read]
        for step in steps:
            if isinstance(shown := self.console.take(step), Menu | Read):
                self._sheet = self._without_idle_menu(shown)
        desk = self.console.desk
        if desk.attack and not desk.settled and (desk.attack != before.attack or before.settled):
            self.console.desk = evolve(desk, tab=Tab.SHOOT)
        if self.console.desk.tab != before.tab:
            # The tab has changed, so the gaps between tiles can close without moving one under a finger.
            self._places = Places()

    def _without_idle_menu(self, shown: Menu | Read) -> Menu | Read:
        """Replaces a menu with its text, where reading that text is all that the seat may do."""
        offers = shown.offers if isinstance(shown, Menu) else ()
        steps = [each.does for each in offers if each and each.does and self.seat.may(each.does, self.console.scene())]
        return steps[0] if len(steps) == 1 and isinstance(steps[0], Read) else shown
