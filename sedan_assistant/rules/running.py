"""Running a command: it gives outcomes, says what it still needs, or refuses."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attrs import frozen

from sedan_assistant.journal import Outcome
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.chance import Answer, Chance, Need, Unanswered
from sedan_assistant.rules.battle.outcomes import BattleStarted, Counted
from sedan_assistant.rules.battle.play import Command, Past, Play
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.break_point import announce_break_points
from sedan_assistant.rules.cpts import follow_the_lines
from sedan_assistant.rules.pieces import DECKS, DeckName
from sedan_assistant.rules.tables.model import Rulebook, Tables


@frozen
class Attempt:
    """A command, with the faces and cards that the table has given for it so far."""

    command: Command
    answers: tuple[Answer, ...] = ()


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


def run(
    tables: Tables, state: State, attempt: Attempt, given: Sequence[str] = (), by_app: bool = False, past: Past = ()
) -> tuple[Outcome[State], ...] | Waiting:
    """`given` holds new faces or a card from the table. With `by_app` the app gives whatever the table has not."""
    chance = Chance(
        state.seed,
        state.counts,
        attempt.answers,
        given,
        real_dice=state.options["dice"] == "table" and not by_app,
        real_cards=state.options["cards"] == "table" and not by_app,
    )
    play = Play(tables, state, chance, past)
    need = None
    try:
        attempt.command.run(play)
    except Unanswered as stop:
        need = stop.need
    if chance.unused:
        settled = len(given) - len(chance.unused)
        raise Refusal(f"That is {len(given)} faces, but this roll is settled after {settled}.")
    if need:
        return Waiting(Attempt(attempt.command, tuple(chance.used)), need)
    if play.outcomes:
        follow_the_lines(play)
        announce_break_points(play, state)
    if chance.advanced:
        play.outcomes.append(Counted(chance.advanced))
    return tuple(play.outcomes)
