"""What the players' screen shows: only what both players have seen happen."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from sedan_assistant.journal import Action
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.scenario import Map
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import SIDES, DeckName, Side
from sedan_assistant.rules.scenario.outline import is_practice
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.views import sentences
from sedan_assistant.views.board import TileView, cpts_left, stand_tiles
from sedan_assistant.views.secrecy import Seen
from sedan_assistant.views.shots import ResultCard, attack_card
from sedan_assistant.views.situation import (
    PRACTICE,
    Chip,
    break_chips,
    card_face,
    effect_chips,
    objective_chips,
    scare_in_short,
    sequence_title,
    turn_title,
)
from sedan_assistant.views.wording import counted, listed, stop, sum_text, working

_LOOKS_BACK = 200


class Army(NamedTuple):
    side: str
    title: str
    summary: str
    tiles: list[TileView]


class PlayersView(NamedTuple):
    turn: str = ""
    sequence: str = ""
    effects: tuple[Chip, ...] = ()
    armies: tuple[Army, ...] = ()
    shot: ResultCard | None = None
    # The newest card or roll that is no shot, and the picture of a card.
    other: ResultCard | None = None
    art: str = ""
    measure: str = ""
    # The picture, in base64, while it takes the place of the armies.
    map: str = ""
    # The result and the points, once the battle is over.
    ending: ResultCard | None = None

    def described(self) -> str:
        cards = (card.spoken for card in (self.shot, self.other) if card)
        tiles = (tile.spoken for army in self.armies for tile in army.tiles[:50])
        texts = (self.turn, self.sequence, *(chip.text for chip in self.effects), *cards, self.measure, *tiles)
        return " ".join(stop(text[:400]) for text in texts if text)


def _army(tables: Tables, state: State, side: Side) -> Army:
    present, lost = [stand for stand in state.stands if stand.side == side and not stand.due], state.lost(side)
    summary = " · ".join(filter(None, (f"{lost} lost" if lost else "", cpts_left(state, side))))
    return Army(side, side.label, summary, stand_tiles(tables, state, present))


def _this_turn(journal: Seen[State]) -> Iterator[Action[State]]:
    """Returns this turn's actions, newest first. An earlier turn's would look current from across the room."""
    turn = journal.state.turn
    return takewhile(lambda action: action.state.turn == turn, islice(journal.newest_first(), _LOOKS_BACK))


def _last_shot(journal: Seen[State]) -> ResultCard | None:
    """Returns the attack that was rolled last, which need not be the last in the order of play."""
    rolled = (each for action in _this_turn(journal) for each in action.outcomes if isinstance(each, AttackRolled))
    standing = (journal.state.find_fact(each.id) for each in rolled)
    return next((attack_card(journal.state, each) for each in standing if isinstance(each, AttackRolled)), None)


def map_on_show(state: State, asked: bool | None, measure: str = "") -> Map | None:
    """Returns the scenario's map if it should show: until play begins, unless `asked` says otherwise."""
    begun = state.turn > 1 or state.last(r.Rolled) or state.shown or measure
    return state.scenario.map if state.scenario and (not begun if asked is None else asked) else None


def players_view(tables: Tables, journal: Seen[State], measure: str, shows_map: bool | None = None) -> PlayersView:
    book, state = tables.book, journal.state
    view = PlayersView(
        turn_title(state),
        state.result or sequence_title(book, state) or state.outline.title,
        (
            *([Chip(sentences.REMINDER_IS_DUE, "sequence")] if state.due_reminders and not state.result else []),
            *([Chip(PRACTICE, "go")] if is_practice(state) else []),
            *effect_chips(state),
            *break_chips(tables, state),
            *objective_chips(state),
        ),
        tuple(_army(tables, state, side) for side in SIDES),
        _last_shot(journal),
        measure=measure,
        map=picture.picture if (picture := map_on_show(state, shows_map, measure)) else "",
    )
    if state.result:
        points = (f"{side.label} {counted(state.outline.points(side), 'point')}" for side in SIDES)
        lost = (f"{side.label} {state.lost(side)} lost" for side in SIDES)
        ending = ResultCard(
            "The battle is over", state.result, " · ".join(points if state.outline.objectives else lost), ()
        )
        return view._replace(ending=ending, shot=ending, map="")
    for action in _this_turn(journal):
        for outcome in action.outcomes:
            if isinstance(outcome, o.CardDrawn) and outcome.deck != DeckName.SEQUENCE:
                face = card_face(book, state, outcome.deck)
                who = f"{sentences.DECK_NAMES[face.deck]} · turn {action.state.turn}"
                return view._replace(other=ResultCard(who, face.title, face.note, (), face.deck), art=face.art)
            if isinstance(outcome, r.Rolled) and (other := _roll_card(state.find_fact(outcome.id))):
                return view._replace(other=other._replace(who=f"{other.who} · turn {action.state.turn}"))
    return view


def _roll_card(rolled: object) -> ResultCard | None:
    rolls = tuple((side or "go", roll) for side, roll in rolled.rolls())[-4:] if isinstance(rolled, r.Rolled) else ()
    match rolled:
        case r.DiceRolled(roll):
            return ResultCard("Dice", sum_text(roll), working(roll), rolls)
        case r.CptsRolled(results):
            halved = "The cut lines halve the French." if any(result.halved for result in results) else ""
            return ResultCard("Cpts", ", ".join(f"{c.side.label} {c.points}" for c in results), halved, rolls)
        case r.ScareRolled(tests):
            orders = ((r.Test.RUNS, "Remove from play"), (r.Test.PANICS, "Move back"))
            fates = [(order, [test.name for test in tests if test.result == result]) for result, order in orders]
            said = " ".join(f"{order}: {listed(names, 3)}." for order, names in fates if names)
            return ResultCard("Panzer Scare", scare_in_short(rolled), said, ())
        case r.Rallied(tried):
            passed = [test.name for test in tried if test.rallies]
            who = f"Rallied: {listed(passed, 3)}." if passed else ""
            return ResultCard("Rally", f"{len(passed)} of {len(tried)} rallied", who, rolls)
        case r.Sabotaged(victim=victim):
            return ResultCard(
                "Sabotage", "Immobilised" if victim else "No effect", sentences.sabotage_verdict(rolled), ()
            )
        case r.AircraftRolled():
            return ResultCard("Type of aircraft", sum_text(rolled.roll, rolled.bonus), rolled.aircraft, rolls)
        case r.TurnsRolled():
            return ResultCard("For how long", sum_text(rolled.roll), sentences.lasting_text(rolled), rolls)
    return None
