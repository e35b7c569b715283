"""Running a command: it gives outcomes, says what it still needs, or refuses."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve, frozen

from sedan_assistant.journal import Journal, Outcome
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.chance import Answer, Chance, Need, Unanswered
from sedan_assistant.rules.battle.outcomes import BattleStarted, CardDrawn, Counted, MadeBy, Said, Told
from sedan_assistant.rules.battle.play import Command, Play
from sedan_assistant.rules.battle.rolls import CptsRolled, Rolled
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.break_point import announce_break_points
from sedan_assistant.rules.corrections.refolds import tell_of_refolds
from sedan_assistant.rules.cpts import cpts_this_turn, follow_the_lines
from sedan_assistant.rules.forces.hiding import reveal_the_lost
from sedan_assistant.rules.pieces import DECKS, SIDES, DeckName
from sedan_assistant.rules.tables.model import Rulebook, Tables


@frozen
class Attempt:
    """A command, with all that the table has given for it so far. While it waits, it is a begun roll."""

    command: Command
    answers: tuple[Answer, ...] = ()
    told: tuple[Told, ...] = ()
    # The seat that began the roll. The board's is empty.
    seat: str = ""
    # The roll's place in the order of play, and its turn. Both are 0 until it is begun.
    id: int = 0
    turn: int = 0
    terms: Rolled | None = None
    # The number of the newest action that the roll's terms depend on.
    rests_on: int = 0

    @property
    def stands(self) -> set[int]:
        return {*self.command.names, *(self.terms.stands if self.terms else ())} - {0}


class Waiting(NamedTuple):
    attempt: Attempt
    need: Need


def start_battle(tables: Tables, seed: int, options: Mapping[str, str] | None = None) -> BattleStarted:
    chosen = {**tables.book.default_options, **(options or {})}
    return BattleStarted(seed, chosen, {name: tables.deck(name) for name in DECKS})


def carried_over(book: Rulebook, state: State) -> dict[str, str]:
    """The options that the next battle starts with. Its players settle anew who is first."""
    options = {key: value for key, value in state.options.items() if key in book.options and key != "first_player"}
    # One tap on Deal switches the Sequence Deck on. Only a whole turn's worth of cards shows that it was played with.
    deck = state.decks[DeckName.SEQUENCE]
    return options if deck.drawn >= len(deck.pile + deck.discards) else {**options, "sequence": "off"}


def free_id(journal: Journal[State], begun: Sequence[Attempt] = ()) -> int:
    """An id that no action has used, even one that is undone, and that no begun roll has taken."""
    return max([action.state.next_id for action in journal.actions] + [each.id + 1 for each in begun])


def run(
    tables: Tables,
    journal: Journal[State],
    attempt: Attempt,
    free: int,
    given: Sequence[str] = (),
    by_app: bool = False,
) -> tuple[Outcome[State], ...] | Waiting:
    """Runs a command. `given` holds new faces or a card from the table; with `by_app` the app supplies the rest."""
    state = journal.state
    real = (state.options[source] == "table" and not by_app for source in ("dice", "cards"))
    chance = Chance(state.seed, state.counts, attempt.answers, given, *real)
    play, need = Play(tables, state, chance, journal.standing(), free), None
    place, turn = play.place, play.turn = attempt.id or play.place, attempt.turn or play.turn
    play.terms = attempt.terms
    try:
        attempt.command.subject(state)
        attempt.command.run(play)
    except Unanswered as stop:
        need = stop.need
    if chance.unused:
        settled = len(given) - len(chance.unused)
        raise Refusal(f"That is {len(given)} faces, but this roll is settled after {settled}.")
    if need:
        answers = tuple(dict.fromkeys((*attempt.answers, *chance.used)))
        begun = evolve(attempt, answers=answers, id=place, turn=turn, terms=play.terms)
        return Waiting(begun if attempt.id else evolve(begun, rests_on=_rests_on(journal, begun)), need)
    if not play.outcomes:
        return ()
    play.outcomes += list(_repeats(play.outcomes, state)) if attempt.seat in SIDES else []
    reveal_the_lost(play, state)
    tell_of_refolds(play, state)
    follow_the_lines(play)
    announce_break_points(play, state)
    counted = [Counted(chance.advanced)] if chance.advanced else []
    return (*play.outcomes, *counted, *attempt.told, *([MadeBy(attempt.seat)] if attempt.seat else []))


def _repeats(outcomes: Sequence[Outcome[State]], before: State) -> Iterator[Said]:
    """Notes a support card or a Cpts roll that a player's own phone has had already this turn."""
    for each in outcomes:
        if isinstance(each, CardDrawn) and each.deck.side and (last := before.shown.get(each.deck)):
            if last.turn == before.turn and last.id not in before.taken_back:
                yield Said(f"The {each.deck.side.label} side had drawn a support card already this turn.", True)
        elif isinstance(each, CptsRolled) and cpts_this_turn(before, side := each.results[0].side):
            yield Said(f"The {side.label} side had rolled its Cpts already this turn.", True)


def _rests_on(journal: Journal[State], attempt: Attempt) -> int:
    """The newest action that began the roll's turn, or changed its subject or one of its stands."""

    def basis(state: State) -> object:
        try:
            return state.turn, attempt.command.subject(state), [each for each in state.stands if each.id in stands]
        except Refusal:
            return None

    stands = attempt.stands
    now, number = basis(journal.state), 0
    for action in reversed(journal.standing()):
        if basis(action.state) != now:
            break
        number = action.number
    return number
