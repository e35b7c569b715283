"""A console: the board, or one phone. It holds what is not yet a command, takes steps, and gives views."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import inf
from time import monotonic

from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.facts import TurnSet
from sedan_assistant.rules.battle.outcomes import CardDrawn
from sedan_assistant.rules.battle.scenario_outcomes import BattleEnded, LastTurnPlayed
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.sequence import called
from sedan_assistant.rules.cards.standard import asks_for_standard
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.panzer_scare import PanzerScare
from sedan_assistant.rules.pieces import SIDES, WORKS, DeckName, Side, Unit
from sedan_assistant.rules.scenario.outline import EndBattle
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.session import aiming, following
from sedan_assistant.session.base import REPEAT_SECONDS, seat_of
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.typed_answers import answer
from sedan_assistant.session.update import Update
from sedan_assistant.views import screen
from sedan_assistant.views.at_hand import for_players
from sedan_assistant.views.blocks import PageView
from sedan_assistant.views.board import first_gun, tiles
from sedan_assistant.views.commands import Back
from sedan_assistant.views.desk import Desk, Page, Scene
from sedan_assistant.views.menus import log_menu, tile_menu
from sedan_assistant.views.offers import (
    NOTHING,
    AnyCommand,
    Change,
    Input,
    Key,
    Menu,
    MenuOf,
    Move,
    Open,
    Read,
    Several,
    Step,
    Tap,
    Typed,
)
from sedan_assistant.views.pages import asked_once, others, rally, sabotage, scare, shot, to_do
from sedan_assistant.views.seats import BOARD, Seat
from sedan_assistant.views.secrecy import Viewer

# A console returns these steps for its front end to show.
Shown = Open | Read | Menu
SAME_MOMENT_SECONDS = 2
BANDS = {"+": Band.SHORT, "\r": Band.MEDIUM, "-": Band.LONG}
_PAGES: dict[Page, Callable[[Scene], PageView]] = {
    Page.SHOT: shot.shot_page,
    Page.DICE: others.dice_page,
    Page.SCARE: scare.scare_page,
    Page.TERRAIN: others.terrain_page,
    Page.TO_DO: to_do.to_do_page,
    Page.SABOTAGE: sabotage.sabotage_page,
    Page.RALLY: rally.rally_page,
    Page.STANDARD: asked_once.standard_page,
    Page.CHANGE: asked_once.change_page,
    Page.MARKER: asked_once.marker_page,
    Page.END: others.end_page,
}
_TAPS: dict[Page, Callable[[Scene, Unit], Step]] = {
    Page.SCARE: scare.scare_tap,
    Page.SABOTAGE: sabotage.sabotage_tap,
    Page.RALLY: rally.rally_tap,
    Page.MARKER: asked_once.marker_tap,
}


class Console:
    def __init__(self, session: BattleSession, name: str = "", seat: Seat = BOARD) -> None:
        """A phone's `name` starts with its seat. The board's is empty."""
        self._session, self._name, self._seat, self._journal = session, name, seat, session.seen[seat.viewer]
        # The newest update, as this seat may know it.
        self.update, self.desk = session.seen_from(seat, name, session.current()), Desk()
        if seat.viewer == Viewer.REFEREE:
            self.desk = Desk(note_private=True, dice_private=True)
        # `tell` is called with each update that this console causes, and must pass it to every console's `follow`.
        self.tell: Callable[[Update[State]], object] = self.follow
        # When another console last took each of the steps that two people may both reach for.
        self._taken: dict[object, float] = {}
        self.desk = aiming.without_the_gone(following.resumed(self.scene()), self._with_hidden())
        # When the event deck's question was put, since a double press must not answer it.
        self._asked_at = -inf

    def scene(self) -> Scene:
        session, seat = self._session, self._seat
        return Scene(
            session.tables,
            self._journal,
            self._journal.state,
            self.update.questions,
            session.folder.settings,
            self.desk,
            seat_of(self._name),
            seat.referees,
            seat.runs_the_scare,
        )

    def _with_hidden(self) -> State:
        """Returns the state for aiming, in which the board can find a hidden stand by tag. No view is drawn from it."""
        return self._session.state if self._seat.viewer == Viewer.BOARD else self._journal.state

    def take(self, step: Step, at: float | None = None) -> Update[State] | Shown | None:
        """Takes a step, for the board, a phone or a test. Returns the last update, or what the front end is to show."""
        result: Update[State] | Shown | None = None
        for each in self._steps(step, at):
            # Steps made from typed text are the app's own and go unchecked. A tap's meaning is known only here.
            checked = self._name and not isinstance(step, Typed | Several) and not isinstance(each, Menu | Read)
            if checked and not self._seat.may(each, self.scene()):
                raise Refusal("Your seat may not do that.")
            result = each if isinstance(each, Shown) else self._session.send(each, at, self._name)
            if isinstance(result, Update) and result.refused:
                if isinstance(step, Typed) and step.field == Input.FACES:
                    # An impossible face is reported to the players too, since one of them may have called it.
                    self.desk = evolve(self.desk, slip=result.message)
                raise Refusal(result.message)
            if isinstance(result, Update) and not result.repeated:
                self.tell(result)
        self.desk = following.without_stale_aim(self.scene())
        return result

    def follow(self, update: Update[State]) -> None:
        """Takes in an update. Every update comes here, whichever console caused it."""
        self.update = update = self._session.seen_from(self._seat, self._name, update, self.update.questions)
        self.desk = aiming.without_the_gone(
            self.desk, self._with_hidden() if not self.desk.settled or self.scene().shot_question else update.state
        )
        self.desk = following.without_stale_testers(self.desk, update)
        if update.by == self._name:
            self.desk = following.after_own(self.scene(), update)
        else:
            self.desk = following.after_theirs(self.scene(), update)
            for each in update.outcomes:
                if isinstance(each, CardDrawn | TurnSet | LastTurnPlayed):
                    self._taken[Draw(each.deck) if isinstance(each, CardDrawn) else NextTurn()] = monotonic()
                elif isinstance(each, BattleEnded):
                    self._taken[EndBattle] = monotonic()
        self.desk = following.off_idle_pages(self.scene())
        self.desk = following.without_stale_aim(self.scene(), update)

    def _steps(self, step: Step, at: float | None = None) -> Iterator[AnyCommand | Shown]:
        """Changes the desk, and yields what to send or show. Each must be handled before the next is asked for."""
        if self.desk.slip:
            self.desk = evolve(self.desk, slip="")
        scene = self.scene()
        match step:
            case Change():
                self.desk = following.changed(self.desk, step)
            case Several(steps):
                for each in steps:
                    yield from self._steps(each, at)
            case Tap(unit):
                yield from self._steps(self._tap(scene, unit), at)
            case Key(character):
                yield from self._steps(self._key(scene, character), at)
            case Move():
                yield from self._steps(self._move(scene, step), at)
            case Typed():
                yield from self._steps(answer(scene, step), at)
            case MenuOf(Unit() as unit):
                yield tile_menu(scene.tables, scene.state, unit)
            case MenuOf(int(place)):
                for action in islice(self._journal.newest_first(undone_too=True), place, place + 1):
                    yield log_menu(scene.tables, self._journal, action)
            case NextTurn() | Draw() if monotonic() - self._taken.pop(step, -inf) < SAME_MOMENT_SECONDS:
                raise Refusal("Someone else has just done that. If you mean it to be done again, tap once more.")
            case EndBattle() if monotonic() - self._taken.pop(EndBattle, -inf) < SAME_MOMENT_SECONDS:
                raise Refusal("Someone else has just named the result. To change it, tap once more.")
            case Draw(DeckName.EVENT) if asks_for_standard(scene.tables, scene.state):
                if self.desk.page != Page.STANDARD:
                    self.desk, self._asked_at = (
                        evolve(self.desk, page=Page.STANDARD, asked=True),
                        -inf if at is None else at,
                    )
                elif abs((at or 0) - self._asked_at) >= REPEAT_SECONDS:
                    yield from self._steps(Typed(Input.STANDARD, "0"), at)
            case Attack():
                self.desk = evolve(self.desk, attack=step, typed="")
                yield step
            case _:
                assert not isinstance(step, MenuOf)
                yield step

    def _tap(self, scene: Scene, unit: Unit) -> Step:
        desk = self.desk
        if not unit.strike and desk.page in _TAPS and self._page(scene).picks:
            return _TAPS[desk.page](scene, unit)
        if unit.type and scene.tables.by_key["guns"].find(unit.type):
            was, desk = self._gun(unit.side), evolve(desk, guns={**desk.guns, unit.side: unit.type})
            if desk.attack and not desk.settled and desk.attack.firer == was != unit:
                # Another gun for the same shot.
                self.desk = evolve(desk, attack=evolve(desk.attack, firer=unit, weapon=""))
                return NOTHING
        self.desk = aiming.aimed(_on_shot(desk), aiming.tapped(desk, unit))
        return NOTHING

    def _key(self, scene: Scene, character: str) -> Step:
        if character not in BANDS:
            self.desk = aiming.type_tag(_on_shot(self.desk), self._with_hidden(), character)
            return NOTHING
        attack, typed = aiming.type_tag(self.desk, self._with_hidden(), None).attack, self.desk.typed
        self.desk = aiming.aimed(self.desk, None)
        aiming.check_tags(self._with_hidden(), typed)
        if attack and not attack.target and attack.firer.stand and not scene.state.find_stand(attack.firer.stand):
            # A shot would reveal it, so a hidden stand's tag alone only picks it.
            self.desk = aiming.aimed(self.desk, attack)
            return NOTHING
        return evolve(attack, band=BANDS[character]) if attack else NOTHING

    def _move(self, scene: Scene, move: Move) -> Step:
        desk = self.desk
        if move == Move.ROLL:
            self.desk = _on_shot(desk)
            return aiming.as_set(desk, scene.state)
        if move == Move.SCARE:
            waiting = next((each for each in scene.questions if isinstance(each.attempt.command, PanzerScare)), None)
            page, measuring = Page.TO_DO if waiting else Page.SCARE, not scene.state.scare_spent
            self.desk = evolve(
                desk, page=page, question=waiting.id if waiting else "", behind=None, asked=True, measuring=measuring
            )
        elif move == Move.DONE and desk.page == Page.SABOTAGE and desk.reading and scene.own_rolls:
            self.desk = evolve(desk, page=Page.TO_DO, behind=Page.SHOT, asked=False)
        elif move == Move.DONE or desk.page != Page.SHOT:
            self.desk = _on_shot(desk)
        elif self.has_something_to_drop:
            self.desk, question = aiming.aimed(_on_shot(desk), None), scene.shot_question
            # A roll that has faces or a newly given die stays under To do, so that none is lost.
            return (
                Back(question.id) if question and not (question.attempt.answers or question.attempt.told) else NOTHING
            )
        return NOTHING

    @property
    def has_something_to_drop(self) -> bool:
        desk = self.desk
        aims = desk.typed or (desk.attack and not desk.settled)
        return bool(desk.page != Page.SHOT or aims or self.scene().shot_question)

    def said_to(self, viewer: Viewer) -> str:
        """Returns the line for `viewer`: the shot being aimed, the die that is wanted, or what to measure."""
        scene = self.scene()
        is_rolled = scene.desk.page == Page.SHOT and scene.desk.settled
        return for_players(scene, self._session.seen[viewer].state, "" if is_rolled else self._page(scene).measure)

    def _gun(self, side: Side) -> Unit:
        return Unit(side, type=self.desk.guns.get(side) or first_gun(side))

    def _page(self, scene: Scene) -> PageView:
        return _PAGES[scene.desk.page](scene)

    def view(self, decks: bool = True, log: bool = True) -> screen.BoardView:
        """Returns the BoardView. A phone leaves out the decks or the log if its tab does not show them."""
        scene = self.scene()
        tables, state, desk = scene.tables, scene.state, scene.desk
        calls, page = called(tables.book, state), self._page(scene)
        marks = dict(page.marks)
        for unit, mark in page.marks.items() if len(marks) < 3 else ():
            # One tile stands for all of a side's fortifications.
            if (stand := state.find_stand(unit.stand)) and stand.kind in WORKS:
                marks[Unit(unit.side)] = mark
        aiming_at = desk.attack.firer.side.enemy if desk.attack and not desk.settled else ""
        return screen.BoardView(
            top=screen.top_view(tables, state, calls),
            undo=screen.undo_offers(self.update.undoes, self.update.can_redo),
            strip=screen.strip_view(tables, state, self._seat.viewer),
            armies=tuple(
                screen.army_view(tables, state, side, tiles(tables, state, side, self._gun(side).type), calls)
                for side in SIDES
            ),
            marks=marks,
            decks=tuple(screen.deck_view(tables, state, name, calls) for name in screen.DRAW_KEYS if decks),
            log=screen.log_view(self._journal) if log else (),
            tabs=screen.tabs(scene),
            page=page,
            key=desk.page,
            wanted=aiming_at
            if desk.page == Page.SHOT
            else next((unit.side for unit in marks), Side.FRENCH if page.picks else ""),
        )


def _on_shot(desk: Desk) -> Desk:
    return evolve(desk, page=Page.SHOT, behind=None, asked=False, changing=None)
