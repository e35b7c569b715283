"""All of the board but its middle: the turn, what is in force, the armies, the decks and the log."""

import re
from collections.abc import Mapping
from itertools import accumulate, islice
from typing import NamedTuple

from sedan_assistant.journal import Action
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.outcomes import BattleStarted
from sedan_assistant.rules.battle.rolls import ScareRolled
from sedan_assistant.rules.battle.scenario import Objective
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.decks import Draw, reshuffles_first, sequence_is_dealt
from sedan_assistant.rules.cards.sequence import Called, card_up, side_of_player, tied
from sedan_assistant.rules.cards.standard import supplement_only
from sedan_assistant.rules.cards.support import strike_on_show, strikes_to_cancel
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.cpts import RollCpts, SpendCpts, costs_this_turn, cpts_this_turn
from sedan_assistant.rules.notepad import SettleReminder
from sedan_assistant.rules.pieces import SIDES, STAND_KINDS, STANDARD, DeckName, Side, Strike, Unit
from sedan_assistant.rules.scenario.outline import Hold, is_practice
from sedan_assistant.rules.tables.answers import CARDS, VALUES
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.turns import NextTurn, SetOption
from sedan_assistant.views.blocks import PageView
from sedan_assistant.views.board import TileMark, TileView, cpts_left
from sedan_assistant.views.commands import Redo, SetTables, Undo
from sedan_assistant.views.desk import Page, Scene
from sedan_assistant.views.offers import Menu, MenuOf, Offer, Open, Read, Sign, Tap, Window, change
from sedan_assistant.views.pages.asked_once import change_offer
from sedan_assistant.views.pages.rally import rally_step
from sedan_assistant.views.pages.to_do import out_of_sight
from sedan_assistant.views.secrecy import Seen, Viewer
from sedan_assistant.views.sentences import REMINDER_IS_DUE, line_of, turn_of
from sedan_assistant.views.situation import (
    PRACTICE,
    CardFace,
    break_chips,
    card_face,
    effect_chips,
    objective_chips,
    of_turns,
    scare_in_short,
    sequence_title,
    set_up_warnings,
)
from sedan_assistant.views.wording import counted, stop

DRAW_KEYS = {DeckName.GERMAN: "G", DeckName.EVENT: "E", DeckName.FRENCH: "F"}
TABS = {Page.SHOT: "Attack", Page.DICE: "Dice", Page.SCARE: "Panzer Scare", Page.TERRAIN: "Terrain"}
LOG_LINES = 3
_LONGEST_LINE = 140


class SequenceView(NamedTuple):
    dealt: Offer
    title: str
    tone: str
    offers: tuple[Offer, ...]


class TopView(NamedTuple):
    turn: str
    of: str
    sequence: SequenceView | None
    # Whose dice and cards are used.
    source: Offer
    next_turn: Offer


class StripView(NamedTuple):
    effects: tuple[Offer, ...]
    objectives: tuple[Offer, ...]


class ArmyView(NamedTuple):
    side: str
    title: str
    summary: Offer
    rally: Offer | None
    cpts: tuple[Offer, ...]
    tiles: tuple[TileView, ...]
    # The offer to pick an army, which follows the tiles of a side that has no roster.
    add: Offer | None


class DeckView(NamedTuple):
    pile: Offer
    face: CardFace
    # A tap on the card shows it whole.
    card: Offer
    aim: Offer | None
    # The id of the draw on show, or 0 before the first.
    draw: int
    # The card's heading and title, shortened for a small panel.
    in_short: tuple[str, str]


class BoardView(NamedTuple):
    top: TopView
    undo: tuple[Offer, ...]
    strip: StripView
    armies: tuple[ArmyView, ...]
    marks: Mapping[Unit, TileMark]
    decks: tuple[DeckView, ...]
    log: tuple[Offer, ...]
    tabs: tuple[Offer, ...]
    page: PageView
    # Names the page on show.
    key: str
    # The side whose tile is likely to be tapped next.
    wanted: str


def source_switch(state: State, option: str) -> SetOption:
    return SetOption(option, "app" if state.options[option] == "table" else "table")


def top_view(tables: Tables, state: State, calls: Called) -> TopView:
    real = [option for option in ("dice", "cards") if state.options[option] == "table"]
    switches = tuple(
        Offer(
            f"Real {option}, {'rolled' if option == 'dice' else 'drawn'} at the table",
            source_switch(state, option),
            chosen=option in real,
        )
        for option in ("dice", "cards")
    )
    source = Offer(
        f"Real {' and '.join(real)}" if real else "Use real dice",
        Menu("Dice and cards", switches),
        sign=Sign.MORE,
    )
    on = state.options["sequence"] == "on"
    next_turn = Offer("Next turn", NextTurn(), lit=on and sequence_is_dealt(state), key="N")
    if state.result is not None:
        next_turn = Offer("Battle over", change(page=Page.END), tone="go")
    return TopView(
        f"Turn {state.turn}", of_turns(state), _sequence(tables, state, calls) if on else None, source, next_turn
    )


def _sequence(tables: Tables, state: State, calls: Called) -> SequenceView:
    book = tables.book
    deck, first, shown = state.decks[DeckName.SEQUENCE], side_of_player(state, 1), card_up(state)
    menu = Menu(
        "Sequence Deck",
        (
            *(
                Offer(f"Player 1 is {side.label}", SetOption("first_player", side.value), chosen=side == first)
                for side in SIDES
            ),
            None,
            Offer("The pile and discards…", Open(Window.BATTLE, (DeckName.SEQUENCE,))),
            Offer("Name the cards, and what they call for…", Open(Window.RULES, ("cards", DeckName.SEQUENCE))),
            Offer("Play without the Sequence Deck", SetOption("sequence", "off")),
        ),
    )
    count = f"Card {len(deck.discards)} of {len(deck.pile + deck.discards)}" if deck.discards else "Sequence Deck"
    name = f"Sequence Deck: {count.lower() if deck.discards else 'shuffled'}. Player 1 is {first or 'not said'}"
    rally = rally_step(tables.user.combat, state, calls.rally)
    offers = [Offer("Rally", rally, lit=True)] if rally else []
    if not sequence_is_dealt(state):
        offers.append(Offer("Next card" if shown else "First card", Draw(DeckName.SEQUENCE), tone="sequence", key="S"))
    tone = (side_of_player(state, tied(book, shown.card).player) or "") if shown else "muted"
    return SequenceView(
        Offer(count, menu, sign=Sign.MORE, name=name), sequence_title(book, state) or "Shuffled", tone, tuple(offers)
    )


def undo_offers(undoes: str, can_redo: bool) -> tuple[Offer, ...]:
    redo = [Offer("Redo", Redo(), tone="muted", key="Ctrl+Y")] if can_redo else []
    return (*redo, *([Offer(f"Undo {undoes}", Undo(), key="Ctrl+Z")] if undoes else []))


def reminder_offer(state: State) -> Offer:
    """Returns the offer for the due reminder. Only the referee's own state holds the reminder's text."""
    text = state.due_reminders[0].text
    offers = (
        Offer("Read it among the secrets…", Open(Window.SECRETS, ("reminders",))),
        Offer("Tell the players", SettleReminder(True)),
        Offer("Keep it secret", SettleReminder(False)),
    )
    menu = Menu(text or REMINDER_IS_DUE, offers)
    return Offer(f"{REMINDER_IS_DUE}: {text}" if text else REMINDER_IS_DUE, menu, tone="sequence", other=menu)


def _practice(tables: Tables) -> Offer:
    about = (
        "This battle's chart, armour and dice are made up, so that you can try the app. They are not the rules'.",
        "Nothing that you teach or answer here reaches your own games, unless you keep it.",
    )
    keep = Offer("Keep these rules for my own games", SetTables(tables.user, "keeping the practice rules", adopts=True))
    return Offer(PRACTICE, Read("Practice", "A practice battle", about, (keep,)), tone="go")


def holder_offers(place: int, objective: Objective) -> tuple[Offer, ...]:
    holders = [*((side, side.label) for side in SIDES), (None, "Neither")]
    return tuple(
        Offer(f"{name} holds it", Hold(place, objective.name, side), chosen=side == objective.held_by)
        for side, name in holders
    )


def strip_view(tables: Tables, state: State, viewer: Viewer) -> StripView:
    edit = Offer("Change the effects…", Open(Window.BATTLE, ("effects",)))
    effects = [
        Offer(chip.text, Read("In force", "In force", (chip.text,), (edit,)), tone=chip.tone)
        for chip in effect_chips(state)
    ]
    effects += [
        Offer(chip.text, Open(Window.RULES, ("assault",)), tone=chip.tone) for chip in break_chips(tables, state)
    ]
    if is_practice(state):
        effects.insert(0, _practice(tables))
    if state.due_reminders and not state.result:
        effects.insert(0, reminder_offer(state))
    if state.turn == 1 and not viewer.is_for_players:
        effects += [
            Offer(text, Open(Window.FORCES, (Side.FRENCH,)), tone="event")
            for text in set_up_warnings(tables.book, state)
        ]
    objectives = []
    for place, (each, chip) in enumerate(zip(state.outline.objectives, objective_chips(state), strict=True)):
        menu = Menu(f"Who holds {each.name}", holder_offers(place, each))
        objectives.append(
            Offer(
                chip.text,
                Hold(place, each.name, each.held_by.enemy) if each.held_by else menu,
                tone=chip.tone,
                other=menu,
            )
        )
    return StripView(tuple(effects), tuple(objectives))


def army_view(tables: Tables, state: State, side: Side, tiles: tuple[TileView, ...], calls: Called) -> ArmyView:
    stands, lost = [stand for stand in state.roster(side) if stand.kind in STAND_KINDS], state.lost(side)
    there = sum(not stand.due for stand in stands)
    summary = f"{lost} lost" if lost else counted(there, "stand") if stands else "no army yet"
    name = f"{side.label} army, {summary}. Add or change its stands"
    if rolled := cpts_this_turn(state, side):
        again, dice = Offer("Roll them again", RollCpts((side,))), change_offer(tables, VALUES, f"{side}_cpts")
        spend = (Offer(f"Spend {points}", SpendCpts(side, points)) for points in (1, 2, 3, 4, 5))
        give = (Offer(f"Add {points}", SpendCpts(side, -points)) for points in (1, 2, 3))
        menu = Menu("Cpts", (*spend, None, *give, None, again, dice))
        half = f", half of {rolled.roll.total}" if rolled.halved else ""
        left = Offer(
            cpts_left(state, side), menu, name=f"{side.label}: {cpts_left(state, side)} of {rolled.points}{half}"
        )
        cpts: tuple[Offer, ...] = (
            left,
            Offer("Spend 1", SpendCpts(side), name=f"Spend a {side.label} Cpt", counts=True),
        )
    else:
        owed = costs_this_turn(state, side)
        cpts = (
            Offer(
                f"Roll ({owed} spent)" if owed else "Roll Cpts",
                RollCpts((side,)),
                lit=side in calls.cpts,
                name=f"Roll the {side.label} Cpts",
                key="C",
            ),
        )
    forces = Open(Window.FORCES, (side,))
    add = None if stands else Offer("Pick the army", forces, "to track losses", name=f"Pick the {side.label} stands")
    step = rally_step(tables.user.combat, state, (side,))
    before = change(page=Page.RALLY, rally=Rally((side,)), reading=0)
    rally = Offer("Rally", step, name=f"Rally the marked {side.label} stands", other=before) if step else None
    return ArmyView(side, side.label, Offer(summary, forces, sign=Sign.NEXT, name=name), rally, cpts, tiles, add)


def with_no_card(side: Side) -> list[Offer]:
    """Returns offers to strike with no card. The printed decks give only the Germans aircraft."""
    strikes = Strike if side == Side.GERMAN else [Strike.BOMBARDMENT]
    return [Offer(f"{side.label} {each.label.lower()} with no card", Tap(Unit(side, strike=each))) for each in strikes]


def deck_view(tables: Tables, state: State, name: DeckName, calls: Called) -> DeckView:
    deck, face, shown = state.decks[name], card_face(tables.book, state, name), state.shown.get(name)
    left = f"{len(deck.pile)} left" if deck.discards else counted(len(deck.pile), "card")
    label = "Draw"
    if deck.discards and not deck.pile and reshuffles_first(state, name):
        label, left = "Shuffle", "and draw"
    fighters = ", Fighters up" if name == DeckName.GERMAN and strikes_to_cancel(state) else ""
    piles = Offer("See the pile and its odds…", Open(Window.BATTLE, (name,)))
    said = f"Draw: {name.capitalize()} deck, {'shuffled first' if label == 'Shuffle' else left}{fighters}"
    pile = Offer(
        label, Draw(name), left, name, lit=name in calls.draws, name=said, key=DRAW_KEYS[name], other=piles.does
    )
    lacking, offers = "", with_no_card(name.side) if name.side else [change_offer(tables, CARDS, STANDARD)]
    if shown and shown.card.key == Strike.AIR and tables.value("aircraft_die"):
        offers.append(change_offer(tables, VALUES, "aircraft_die"))
    if name == DeckName.EVENT and supplement_only(state):
        lacking = "This deck holds the supplement's cards only. The master rules add their standard cards to it."
    card = Offer(
        face.title,
        Read(face.band, face.title, (face.note, lacking), (piles, *offers)),
        name=f"{face.band}: {stop(face.title)} {face.note}"[:600],
    )
    strike = strike_on_show(state, name.side) if name.side else None
    again = " again" if strike and any(each.draw == strike.draw for each in state.this_turn(AttackRolled)) else ""
    spoken = f"Aim the {name.capitalize()} strike{again}"
    aim = (
        Offer(f"Aim it{again}", Tap(strike), tone="muted" if again else "", sign=Sign.NEXT, name=spoken)
        if strike
        else None
    )
    if shown is None:
        return DeckView(pile, face, card, aim, 0, ("", name.capitalize()))
    short = "Cancelled" if face.struck else "No support" if shown.card.key == "none" else shown.card.short or face.title
    return DeckView(pile, face, card, aim, shown.id, (f"Turn {shown.turn}", short))


def _in_short(text: str) -> str:
    """Shortens `text` to as many whole sentences as fit a line, and at least one."""
    sentences = re.split(r"(?<=[.!?]) ", text[:1000])
    kept = max(1, sum(n <= _LONGEST_LINE for n in accumulate(map(len, sentences))))
    return " ".join([*sentences[:kept], *(["…"] if sentences[kept:] else [])])


def log_line_offer(journal: Seen[State], place: int, action: Action[State]) -> Offer:
    """`place` counts from the newest line, undone ones included."""
    first, text = action.outcomes[0], f"{'Undone: ' if action.undone else ''}{line_of(action)}"
    turn = f"Turn {turn_of(action)} · "
    label = _in_short(text)
    if (scare := next((each for each in action.outcomes if isinstance(each, ScareRolled)), None)) and not action.undone:
        label = f"Panzer Scare: {scare_in_short(scare).lower()}."
    elif isinstance(first, AttackRolled):
        label = label.removesuffix(" …")
    elif isinstance(first, BattleStarted):
        label = "The battle begins. Everything is saved as you play."
    label = label if turn_of(action) == journal.state.turn else turn + label
    return Offer(label, MenuOf(place), tone="muted" if place or action.undone else "", name=turn + text[:600])


def log_view(journal: Seen[State]) -> tuple[Offer, ...]:
    """Returns the newest log lines. The only undone line included is the one that Redo would restore."""
    lines = enumerate(journal.newest_first(undone_too=True))
    kept = (each for each in lines if not each[1].undone or each[1] is journal.to_redo)
    return tuple(log_line_offer(journal, *each) for each in islice(kept, LOG_LINES))


def tabs(scene: Scene) -> tuple[Offer, ...]:
    page = Page.TO_DO if scene.desk.page == Page.SABOTAGE else scene.desk.page
    found = [
        Offer(title, change(page=each, behind=None, asked=False), chosen=each == page) for each, title in TABS.items()
    ]
    if page == Page.TO_DO or out_of_sight(scene, page == Page.SHOT):
        label = f"To do ({len(scene.lines)})" if scene.questions else "To do"
        step = change(page=Page.TO_DO, behind=None, asked=False)
        found.append(Offer(label, step, tone="event", chosen=page == Page.TO_DO))
    return tuple(found)
