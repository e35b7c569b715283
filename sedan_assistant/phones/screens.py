"""What a phone shows: the board's views, a tab at a time. Drawing leaves out whatever the seat may not do."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, takewhile
from typing import NamedTuple, assert_never

from sedan_assistant.journal import Action
from sedan_assistant.refusal import shorten
from sedan_assistant.reports.scenario_text import delays
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.combat.panzer_scare import scare_task
from sedan_assistant.rules.pieces import SIDES, DeckName, Side, Unit
from sedan_assistant.rules.scenario.arrivals import Delay
from sedan_assistant.rules.scenario.outline import is_played_out
from sedan_assistant.storage.album import MAX_PHOTOGRAPH_BYTES
from sedan_assistant.views import secret_pages
from sedan_assistant.views.blocks import Block, Duel, Listed, Look, MapPicture, Needs, Panel, RollShown, Row, Say
from sedan_assistant.views.board import TileMark, TileView
from sedan_assistant.views.commands import Undo
from sedan_assistant.views.desk import Desk, Page, Scene, Tab
from sedan_assistant.views.log_corrections import mark_of
from sedan_assistant.views.offers import Input, Move, Offer, Step, TextEntry, Typed, change
from sedan_assistant.views.pages.shot import CORRECTING, RANGES, SWITCHES, scare_waits
from sedan_assistant.views.pages.to_do import line_title, out_of_sight
from sedan_assistant.views.screen import ArmyView, BoardView, DeckView, log_line_offer
from sedan_assistant.views.seats import Seat

LOG_LINES = Desk().log_lines
_LOOKING = (Tab.ORDERS, Tab.CARDS, Tab.STANDS, Tab.LOG)
_CHANGE = Offer("Change", Move.ESCAPE, name="Change the firer")


class Tiles(NamedTuple):
    side: str
    title: str
    # Each tile comes with its mark and the step that a tap takes.
    tiles: tuple[tuple[TileView, TileMark, Step], ...]


class Foot(NamedTuple):
    """A block that stays under the thumb while the rest scrolls. It grows upwards, so it moves no tile."""

    block: Block


class Camera(NamedTuple):
    """The field that takes or picks a photograph."""

    most_bytes: int = MAX_PHOTOGRAPH_BYTES


Part = Block | Camera | Tiles | Listed | MapPicture | Panel | DeckView | Foot


class Screen(NamedTuple):
    # Each key has its own scroll position.
    key: str
    parts: tuple[Part, ...]
    foot: tuple[Block, ...]
    # The Cpts, the Rally and To do. Each keeps its place, whether or not it can be tapped.
    strip: tuple[Offer, ...]
    # The line of the log that Undo would take back, and Undo.
    newest: Offer | None
    undo: tuple[Offer, ...]
    tabs: tuple[Offer, ...]
    notice: Offer | None = None
    follow_up: Offer | None = None


def tabs_of(seat: Seat) -> tuple[Tab, ...]:
    if seat.side is None:
        return Tab.SHOOT, Tab.CARDS, Tab.STANDS, Tab.LOG, Tab.SECRETS
    return (Tab.SHOOT, Tab.CARDS, Tab.STANDS, Tab.ORDERS, Tab.LOG) if seat.plays else _LOOKING


def screen(seat: Seat, scene: Scene, board: BoardView) -> Screen:
    desk = scene.desk
    parts = tuple(_page(board) if desk.page != Page.SHOT else _tab(seat, scene, board))
    aims = desk.tab == Tab.SHOOT and not scene.wants_a_firer
    tabs = (
        Offer(tab.capitalize(), change(tab=tab, page=Page.SHOT, behind=None), chosen=tab == desk.tab)
        for tab in tabs_of(seat)
    )
    no_undo = [] if not seat.plays or any(isinstance(each.does, Undo) for each in board.undo) else [Offer("Undo", None)]
    return Screen(
        f"{desk.tab} {desk.page} {aims} {bool(scene.shot_question)} {desk.reading} {desk.measuring} {desk.extras}",
        tuple(part for part in parts if not isinstance(part, Foot)),
        tuple(part.block for part in parts if isinstance(part, Foot)),
        tuple(_strip(seat, scene, board)) if seat.plays else (),
        _beside_undo(scene, board),
        (*board.undo, *no_undo),
        tuple(tabs),
    )


def _strip(seat: Seat, scene: Scene, board: BoardView) -> Iterator[Offer]:
    for army in (army for army in board.armies if seat.side in (None, army.side)):
        cpts = army.cpts[0]
        yield cpts if seat.side else cpts._replace(label=f"{army.title}: {cpts.label}")
        yield from [army.rally or Offer("Rally", None)] if seat.side else []
    if not (waiting := out_of_sight(scene, scene.desk.tab == Tab.SHOOT)) or scene.desk.page == Page.TO_DO:
        yield Offer("To do" if scene.questions else "Nothing waits", None)
        return
    first = scene.line if scene.line in waiting else waiting[0]
    label = f"To do: {line_title(scene, first)}" + (f", and {len(waiting) - 1} more" if waiting[1:] else "")
    yield Offer(shorten(label, 44), change(page=Page.TO_DO, behind=Page.SHOT, question=first), name=label)


def _beside_undo(scene: Scene, board: BoardView) -> Offer | None:
    """Returns the newest line that is not undone, or None where Undo would take back a secret."""
    if scene.journal.to_undo is None and board.undo:
        return None
    lines = enumerate(scene.journal.newest_first(undone_too=True))
    return next(log_line_offer(scene.journal, *each) for each in lines if not each[1].undone)._replace(tone="")


def _tab(seat: Seat, scene: Scene, board: BoardView) -> Iterable[Part]:
    armies = sorted(board.armies, key=lambda army: army.side != seat.side)
    match scene.desk.tab:
        case Tab.SHOOT:
            return _shoot(seat, scene, board)
        case Tab.CARDS:
            return _cards(seat, scene, board)
        case Tab.STANDS:
            return (*map(Foot, _just_come(scene)), *(part for army in armies for part in _stands(army)))
        case Tab.ORDERS:
            return _orders(scene, board, armies[0])
        case Tab.LOG:
            note = [] if seat.side else [secret_pages.new_note(scene)]
            most = scene.desk.log_lines
            lines = enumerate(islice(scene.journal.newest_first(undone_too=True), most + 1))
            offers = tuple(_marked_line(scene, *each) for each in lines)
            older = (Offer("Show older lines", change(log_lines=most + LOG_LINES)),) if offers[most:] else ()
            return (
                *note,
                *(_camera(scene) if seat.plays else ()),
                Row("Log", offers[:most], Look.LIST),
                Row("Older lines", older),
            )
        case Tab.SECRETS:
            return _secrets(scene)
        case _:
            assert_never(scene.desk.tab)


def _marked_line(scene: Scene, place: int, action: Action[State]) -> Offer:
    """Returns a line of the Log, which says first whether it has been corrected or struck out."""
    offer, mark = log_line_offer(scene.journal, place, action), "" if action.undone else mark_of(action, scene.state)
    return offer._replace(label=f"{mark}: {offer.label}", name=f"{offer.name} {mark}.") if mark else offer


def _camera(scene: Scene) -> Iterator[Part]:
    yield Camera()
    if sent := scene.desk.photograph:
        yield Row(
            "Caption", entry=TextEntry("Its caption", "Its caption, if you like", Typed(Input.CAPTION, question=sent))
        )


def _tiles(army: ArmyView, title: str, marks: Mapping[Unit, TileMark]) -> Tiles:
    return Tiles(army.side, title, tuple((tile, marks.get(tile.unit, TileMark()), tile.does) for tile in army.tiles))


def _page(board: BoardView) -> Iterator[Part]:
    page, blocks = board.page, list(board.page.blocks)
    sides = {str(unit.side) for unit in page.marks} or {board.wanted}
    rows = [place for place, block in enumerate(blocks) if isinstance(block, Row)]
    last = rows[-1] if rows and (page.picks or board.key == Page.STANDARD) else len(blocks)
    yield Row("Leave", (Offer("‹ Back", Move.DONE, name="Back to the tabs"),), Look.LINKS)
    # While stands are picked, their tiles come first and the instruction is under the thumb, so that no tile moves.
    asks = [b for b in blocks if page.picks and isinstance(b, Say) and b.role in ("title", "body") and not b.spare]
    yield from [] if page.picks else blocks[:last]
    for army in (army for army in board.armies if army.side in sides):
        shown = _tiles(army, "", board.marks)
        about = [each for each in shown.tiles if each[0].unit in board.marks]
        yield shown._replace(tiles=tuple(about if about and all(tile.tag for tile, *_ in about) else shown.tiles))
    yield from (block for block in blocks[:last] if page.picks and block not in asks)
    yield from map(Foot, asks)
    yield from (Foot(block) if isinstance(block, Row) else block for block in blocks[last:])


def _shoot(seat: Seat, scene: Scene, board: BoardView) -> Iterator[Part]:
    """Asks for the firer, then the target and the range. The last result stays beneath the choice of firer."""
    attack, page = scene.desk.attack, board.page
    rows = {
        each.name: each for each in page.blocks if isinstance(each, Row) and each.name in (CORRECTING, SWITCHES, RANGES)
    }
    rest = [each for each in page.blocks if not isinstance(each, Duel) and each not in rows.values()]
    if scene.state.result is not None:
        yield from (Say(scene.state.result, "title"), Row("The end", (board.top.next_turn,)))
    elif scene.shot_question:
        yield from (each._replace(between=_CHANGE) if isinstance(each, Duel) else each for each in page.blocks)
    elif attack is None or scene.wants_a_firer:
        if scare_task(scene.state) and not scene.runs_the_scare:
            yield Foot(Say(scare_waits(scene), "bold", "event"))
        yield from map(Foot, rest if scene.shot_on_show else ())
        # One side tends to fire several shots running, so the side that this phone fired last comes first.
        last = scene.shot_on_show
        armies = sorted(board.armies, key=lambda army: last is not None and army.side != last.shots[0].side)
        for army in (army for army in armies if seat.side in (None, army.side)):
            yield _tiles(army, "Tap the stand that fires" if seat.side else f"Tap a {army.side.capitalize()} firer", {})
    else:
        yield from [rows[CORRECTING]] if CORRECTING in rows else []
        duel = next(each for each in page.blocks if isinstance(each, Duel))
        firer = next(end for end in duel.ends if end.tone == attack.firer.side)
        target = next(end for end in duel.ends if end is not firer)
        yield Duel((firer, target), duel.firing, _CHANGE)
        if not scene.desk.extras:
            for army in (army for army in board.armies if attack.corrects or army.side != attack.firer.side):
                yield _tiles(army, "", board.marks)
        # The links are left out, since a phone has Change to drop the shot and Stands to mark a stand.
        foot = [each for each in rest if not (isinstance(each, Row) and each.look == Look.LINKS)]
        yield rows[SWITCHES]
        for block in foot:
            if isinstance(block, Needs) and block.warning:
                yield from (block._replace(warning=""), Foot(RollShown(hint=block.warning, warns=True)))
            else:
                yield Foot(block) if isinstance(block, RollShown) and block.warns else block
        yield Foot(rows[RANGES])


def _this_turn(scene: Scene) -> Iterator[Action[State]]:
    return takewhile(lambda action: action.state.turn == scene.state.turn, scene.journal.newest_first())


def _in_force(board: BoardView) -> Iterator[Panel]:
    for title, offers in (("Objectives", board.strip.objectives), ("In force", board.strip.effects)):
        if offers:
            yield Panel(title, (Row(title, tuple(o._replace(does=o.other) for o in offers), Look.DOORS),))


def _cards(seat: Seat, scene: Scene, board: BoardView) -> Iterator[Part]:
    if sequence := board.top.sequence:
        yield Foot(Say(sequence.title, "title", sequence.tone))
        yield Foot(Row("Deal", sequence.offers, lead=sequence.dealt.label))
    yield from board.decks
    yield from (_cpts(army) for army in board.armies if seat.side is None or seat.side == army.side)
    is_over = is_played_out(scene.state) and scene.state.result is None
    yield Row("Turn", (Offer("The last turn is over", change(page=Page.END)) if is_over else board.top.next_turn,))
    more = (
        Offer("Panzer Scare", Move.SCARE),
        Offer("Terrain", change(page=Page.TERRAIN)),
        *([Offer("Dice", change(page=Page.DICE))] if seat.side is None else []),
        *([Offer("End the battle", change(page=Page.END))] if seat.referees else []),
        board.top.source,
        sequence.dealt._replace(label="Sequence Deck")
        if sequence
        else Offer("Deal a sequence card", Draw(DeckName.SEQUENCE)),
    )
    yield Row("More", more, Look.SWITCHES)
    yield from _in_force(board)


def _cpts(army: ArmyView) -> Row:
    left = [each.label for each in army.cpts[:-1]]
    change_it = [each._replace(label="…") for each in army.cpts[:-1]]
    lead = ": ".join((army.title, *left)) if left else f"{army.title} Cpts: not rolled"
    return Row(f"{army.title} Cpts", (*change_it, army.cpts[-1]), lead=lead)


def _stands(army: ArmyView) -> Iterator[Part]:
    yield Row(army.title, tuple(filter(None, [army.rally])), lead=f"{army.title}: {army.summary.label}")
    yield Tiles(army.side, "", tuple((tile, TileMark(), tile.menu) for tile in army.tiles))


def _just_come(scene: Scene) -> Iterator[Row]:
    """Lists the arrivals that can be put off: those with no stand that has fired or been fired at."""
    fought: set[int] = set()
    for action in _this_turn(scene):
        shots = (each for each in action.outcomes if isinstance(each, AttackRolled))
        fought.update(end for each in shots for end in each.stands)
        for offer in delays(action.outcomes):
            stands = map(scene.state.find_stand, offer.does.stands if isinstance(offer.does, Delay) else ())
            if all(stand and not stand.due and stand.id not in fought for stand in stands):
                yield Row("Just arrived", (offer,))


def _situation(scene: Scene) -> Iterator[Part]:
    if scenario := scene.state.scenario:
        yield from secret_pages.paragraphs("The situation", scenario.briefing)
        yield from [MapPicture()] if scenario.map else []


def _orders(scene: Scene, board: BoardView, army: ArmyView) -> Iterator[Part]:
    state, side = scene.state, Side(army.side)
    yield from secret_pages.orders(scene, side, "Your orders. The enemy cannot see these.")
    yield from secret_pages.hidden_stands(scene, side)
    yield from secret_pages.arrivals(scene, side)
    yield from _in_force(board)
    yield _cpts(army)
    yield from _situation(scene)
    there = [stand for stand in state.roster(side) if stand.status.in_action and not stand.is_hidden]
    if there:
        yield Panel("Your stands", tuple(secret_pages.listed_stand(scene, stand) for stand in there))
    elif not state.scenario:
        yield Say("This battle was not started from a scenario, so it has no orders.", "muted")


def _secrets(scene: Scene) -> Iterator[Part]:
    yield from (secret_pages.private_roll(scene), secret_pages.reminders(scene))
    for side in SIDES:
        yield from secret_pages.hidden_stands(scene, side, adds=True)
        yield from secret_pages.arrivals(scene, side)
    yield secret_pages.notes(scene)
    for side in SIDES:
        yield from secret_pages.orders(scene, side, f"{side.label} orders")
    yield from _situation(scene)
