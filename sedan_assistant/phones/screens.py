"""What a phone shows: the board's views, a tab at a time. Drawing leaves out whatever the seat may not do."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, takewhile
from typing import NamedTuple, assert_never

from sedan_assistant.journal import Action
from sedan_assistant.reports.briefing import dice_of_stand
from sedan_assistant.reports.scenario_text import delays, due_text, reminder_text
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.combat.panzer_scare import scare_task
from sedan_assistant.rules.forces.roster import Reveal
from sedan_assistant.rules.pieces import SIDES, DeckName, Side, Stand, Unit, unit_of
from sedan_assistant.rules.scenario.arrivals import BringOn, Delay, awaited
from sedan_assistant.views.blocks import Block, Duel, Look, Row, Say
from sedan_assistant.views.board import TileMark, TileView, silhouette
from sedan_assistant.views.desk import Page, Scene, Tab
from sedan_assistant.views.offers import Entry, Input, Move, Offer, Step, Tap, Typed, change
from sedan_assistant.views.pages.hidden import hidden_text
from sedan_assistant.views.pages.shot import CORRECTING, RANGES, SWITCHES, scare_waits
from sedan_assistant.views.pages.to_do import line_title, out_of_sight
from sedan_assistant.views.screen import ArmyView, BoardView, DeckView, log_line_offer
from sedan_assistant.views.seats import Seat
from sedan_assistant.views.secrecy import Seen

LOG_LINES = 40
_LOOKING = (Tab.ORDERS, Tab.CARDS, Tab.STANDS, Tab.LOG)


class Tiles(NamedTuple):
    side: str
    title: str
    # Each with what lies over it, and what a tap does.
    tiles: tuple[tuple[TileView, TileMark, Step], ...]


class Listed(NamedTuple):
    side: str
    art: str
    name: str
    note: str


class MapPicture(NamedTuple):
    spoken: str = "The map"


class Panel(NamedTuple):
    title: str
    parts: tuple["Part", ...]


class Foot(NamedTuple):
    """It stays under the thumb while the rest scrolls."""

    row: Row


Part = Block | Tiles | Listed | MapPicture | Panel | DeckView | Foot


class Screen(NamedTuple):
    # A page that has changed its key starts at its top.
    key: str
    parts: tuple[Part, ...]
    # The line of the log that Undo would take back, and Undo.
    newest: Offer | None
    undo: tuple[Offer, ...]
    to_do: Offer | None
    tabs: tuple[Offer, ...]
    notice: str = ""
    follow_up: Offer | None = None


def tabs_of(seat: Seat) -> tuple[Tab, ...]:
    if seat.side is None:
        return Tab.SHOOT, Tab.CARDS, Tab.STANDS, Tab.LOG, Tab.SECRETS
    return (Tab.SHOOT, Tab.CARDS, Tab.STANDS, Tab.ORDERS, Tab.LOG) if seat.plays else _LOOKING


def screen(seat: Seat, scene: Scene, board: BoardView, secrets: Seen[State]) -> Screen:
    """`secrets` is the game with those that this seat may ask for."""
    desk = scene.desk
    parts = tuple(_page(board) if desk.page != Page.SHOT else _tab(seat, scene, board, secrets))
    aims = desk.tab == Tab.SHOOT and not scene.wants_a_firer
    waiting, to_do = out_of_sight(scene, desk.tab == Tab.SHOOT), None
    if waiting and desk.page == Page.SHOT:
        first = scene.line if scene.line in waiting else waiting[0]
        label = f"To do: {line_title(scene, first)}" + (f", and {len(waiting) - 1} more" if waiting[1:] else "")
        to_do = Offer(label, change(page=Page.TO_DO, behind=Page.SHOT, question=first))
    tabs = (
        Offer(tab.capitalize(), change(tab=tab, page=Page.SHOT, behind=None), chosen=tab == desk.tab)
        for tab in tabs_of(seat)
    )
    return Screen(
        f"{desk.tab} {desk.page} {aims} {bool(scene.shot_question)} {desk.reading} {desk.measuring} {not board.top.sequence}",
        parts,
        None if aims else _beside_undo(scene, board),
        () if aims else board.undo,
        to_do,
        tuple(tabs),
    )


def _beside_undo(scene: Scene, board: BoardView) -> Offer | None:
    """The newest line that is not undone. Where Undo is for a secret, no line may seem to be what it takes back."""
    if scene.journal.to_undo is None and board.undo:
        return None
    lines = enumerate(scene.journal.newest_first(undone_too=True))
    return next(log_line_offer(scene.journal, *each) for each in lines if not each[1].undone)._replace(tone="")


def _tab(seat: Seat, scene: Scene, board: BoardView, secrets: Seen[State]) -> Iterable[Part]:
    armies = sorted(board.armies, key=lambda army: army.side != seat.side)
    match scene.desk.tab:
        case Tab.SHOOT:
            return _shoot(seat, scene, board)
        case Tab.CARDS:
            return _cards(seat, scene, board)
        case Tab.STANDS:
            return (*_just_come(scene), *(part for army in armies for part in _stands(army)))
        case Tab.ORDERS:
            return _orders(scene, board, armies[0])
        case Tab.LOG:
            note = Row("Note", entry=Entry("Note for the log", "Add a note", Typed(Input.NOTE), None))
            lines = enumerate(islice(scene.journal.newest_first(undone_too=True), LOG_LINES))
            return note, Row("Log", tuple(log_line_offer(scene.journal, *each) for each in lines), Look.LIST)
        case Tab.SECRETS:
            return _secrets(scene, secrets.state)
        case _:
            assert_never(scene.desk.tab)


def _tiles(army: ArmyView, title: str, marks: Mapping[Unit, TileMark]) -> Tiles:
    return Tiles(army.side, title, tuple((tile, marks.get(tile.unit, TileMark()), tile.does) for tile in army.tiles))


def _page(board: BoardView) -> Iterator[Part]:
    page, blocks = board.page, list(board.page.blocks)
    sides = {str(unit.side) for unit in page.marks} or {board.wanted}
    rows = [place for place, block in enumerate(blocks) if isinstance(block, Row)]
    last = rows[-1] if rows and (page.picks or board.key == Page.STANDARD) else len(blocks)
    yield Row("Leave", (Offer("‹ Back", Move.DONE, name="Back to the tabs"),), Look.LINKS)
    yield from blocks[:last]
    for army in (army for army in board.armies if army.side in sides):
        shown = _tiles(army, "", board.marks)
        about = [each for each in shown.tiles if each[0].unit in board.marks]
        yield shown._replace(tiles=tuple(about if about and all(tile.tag for tile, *_ in about) else shown.tiles))
    yield from (Foot(block) if isinstance(block, Row) else block for block in blocks[last:])


def _shoot(seat: Seat, scene: Scene, board: BoardView) -> Iterator[Part]:
    """First the firer, then the target and the range. The result stands over the next firer."""
    attack, page = scene.desk.attack, board.page
    rows = {
        each.name: each for each in page.blocks if isinstance(each, Row) and each.name in (CORRECTING, SWITCHES, RANGES)
    }
    rest = [each for each in page.blocks if not isinstance(each, Duel) and each not in rows.values()]
    if scene.shot_question:
        yield from page.blocks
    elif attack is None or scene.wants_a_firer:
        if scare_task(scene.state) and not scene.runs_the_scare:
            yield Say(scare_waits(scene), "bold", "event")
        yield from rest if scene.shot_on_show else ()
        # One side tends to fire several shots running, so the last to fire comes first.
        last = scene.state.last(AttackRolled)
        armies = sorted(board.armies, key=lambda army: last is not None and army.side != last.shots[0].side)
        for army in (army for army in armies if seat.side in (None, army.side)):
            yield _tiles(army, "Tap the stand that fires" if seat.side else f"Tap a {army.side.capitalize()} firer", {})
    else:
        yield from [rows[CORRECTING]] if CORRECTING in rows else []
        duel = next(each for each in page.blocks if isinstance(each, Duel))
        firer = next(end for end in duel.ends if end.tone == attack.firer.side)
        target = next(end for end in duel.ends if end is not firer)
        yield Duel((firer, target), duel.firing, Offer("Change", Move.ESCAPE, name="Change the firer"))
        if not scene.desk.extras:
            for army in (army for army in board.armies if attack.corrects or army.side != attack.firer.side):
                yield _tiles(army, "", board.marks)
        # Change drops the shot here, and a stand is marked under Stands.
        foot = [each for each in rest if not (isinstance(each, Row) and each.look == Look.LINKS)]
        yield from (rows[SWITCHES], *foot, Foot(rows[RANGES]))


def _this_turn(scene: Scene) -> Iterator[Action[State]]:
    return takewhile(lambda action: action.state.turn == scene.state.turn, scene.journal.newest_first())


def _in_force(board: BoardView) -> Iterator[Panel]:
    for title, offers in (("In force", board.strip.effects), ("Objectives", board.strip.objectives)):
        if offers:
            yield Panel(title, (Row(title, tuple(o._replace(does=o.other) for o in offers), Look.DOORS),))


def _cards(seat: Seat, scene: Scene, board: BoardView) -> Iterator[Part]:
    if sequence := board.top.sequence:
        yield Panel(sequence.dealt.label, (Say(sequence.title, "title", sequence.tone), Row("Deal", sequence.offers)))
    yield from board.decks
    yield from (_cpts(army) for army in board.armies if seat.side is None or seat.side == army.side)
    yield Row("Turn", (board.top.next_turn,))
    yield from _in_force(board)
    more = (
        Offer("Panzer Scare", Move.SCARE),
        Offer("Terrain", change(page=Page.TERRAIN)),
        *([Offer("Dice", change(page=Page.DICE))] if seat.side is None else []),
        sequence.dealt._replace(label="Sequence Deck")
        if sequence
        else Offer("Deal a sequence card", Draw(DeckName.SEQUENCE)),
        board.top.source,
        *([Offer("End the battle", change(page=Page.END))] if seat.referees else []),
    )
    yield Row("More", more, Look.SWITCHES)


def _cpts(army: ArmyView) -> Row:
    left = [each.label for each in army.cpts[:-1]]
    change_it = [each._replace(label="…") for each in army.cpts[:-1]]
    lead = ": ".join((army.title, *left)) if left else f"{army.title} Cpts: not rolled"
    return Row(f"{army.title} Cpts", (*change_it, army.cpts[-1]), lead=lead)


def _stands(army: ArmyView) -> Iterator[Part]:
    yield Row(army.title, tuple(filter(None, [army.rally])), lead=f"{army.title}: {army.summary.label}")
    yield Tiles(army.side, "", tuple((tile, TileMark(), tile.menu) for tile in army.tiles))


def _just_come(scene: Scene) -> Iterator[Row]:
    """An arrival can be put off until one of its stands has fired or been fired at."""
    fought: set[int] = set()
    for action in _this_turn(scene):
        shots = (each for each in action.outcomes if isinstance(each, AttackRolled))
        fought.update(end for each in shots for end in each.stands)
        for offer in delays(action.outcomes):
            stands = map(scene.state.find_stand, offer.does.stands if isinstance(offer.does, Delay) else ())
            if all(stand and not stand.due and stand.id not in fought for stand in stands):
                yield Row("Just arrived", (offer,))


def _listed(scene: Scene, stand: Stand, name: str) -> Listed:
    return Listed(stand.side, silhouette(stand.side, stand.kind, stand.type), name, dice_of_stand(scene.tables, stand))


def _paragraphs(title: str, text: str) -> Iterator[Panel]:
    if lines := tuple(Say(line, "body") for line in text.splitlines() if line.strip()):
        yield Panel(title, lines)


def _hidden_and_coming(scene: Scene, state: State, side: Side) -> Iterator[Panel]:
    hidden: list[Part] = []
    for stand in (stand for stand in state.stands if stand.side == side and stand.is_hidden):
        reveal = Offer("Reveal it", Reveal((stand.id,)), name=f"Reveal {stand.label}")
        aim = Offer("Use it in a shot", Tap(unit_of(stand)), name=f"Use {stand.label} in a shot")
        hidden += [_listed(scene, stand, hidden_text(stand)), Row(stand.label, (reveal, aim))]
    if hidden:
        yield Panel(f"{side.label} stands in hiding", tuple(hidden))
    for (whose, due), stands in awaited(state).items():
        ids = tuple(stand.id for stand in stands)
        row = Row("Arrival", (Offer("Delay a turn", Delay(ids)), Offer("Bring on now", BringOn(ids))))
        if whose == side:
            yield Panel(f"Coming on: {due_text(due)}", (*(_listed(scene, each, each.label) for each in stands), row))


def _orders(scene: Scene, board: BoardView, army: ArmyView) -> Iterator[Part]:
    state, side = scene.state, Side(army.side)
    if state.scenario:
        yield from _paragraphs("Your orders. The enemy cannot see these.", state.scenario.orders(side).briefing)
    yield from _hidden_and_coming(scene, state, side)
    yield from _in_force(board)
    yield _cpts(army)
    if state.scenario:
        yield from _paragraphs("The situation", state.scenario.briefing)
        yield from [MapPicture()] if state.scenario.map else []
    there = [stand for stand in state.roster(side) if stand.status.in_action and not stand.is_hidden]
    if there:
        yield Panel("Your stands", tuple(_listed(scene, stand, stand.label) for stand in there))
    elif not state.scenario:
        yield Say("This battle was not started from a scenario, so it has no orders.", "muted")


def _secrets(scene: Scene, state: State) -> Iterator[Part]:
    yield Say("Keep this page from the players.", "bold", "event")
    for side in SIDES:
        yield from _hidden_and_coming(scene, state, side)
    if state.scenario is None:
        yield Say("This battle was not started from a scenario, so it has no secrets.", "muted")
        return
    yield from _paragraphs("Secret reminders", "\n".join(map(reminder_text, state.secret_reminders)))
    for side in SIDES:
        yield from _paragraphs(f"{side.label} orders", state.scenario.orders(side).briefing)
    yield from _paragraphs("The situation", state.scenario.briefing)
    yield from [MapPicture()] if state.scenario.map else []
