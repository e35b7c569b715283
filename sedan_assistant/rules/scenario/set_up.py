"""Starting a battle from a scenario."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attrs import evolve

from sedan_assistant.journal import Outcome
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.chance import Chance
from sedan_assistant.rules.battle.facts import ByHand
from sedan_assistant.rules.battle.outcomes import BattleStarted, StandChange, StandsSet
from sedan_assistant.rules.battle.play import Play
from sedan_assistant.rules.battle.scenario import Scenario, Survivor
from sedan_assistant.rules.battle.scenario_outcomes import ScenarioSet
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.forces.roster import add_lines, next_stand_id
from sedan_assistant.rules.pieces import DECKS, SIDES, Copies, DeckName, Due, Kind, Side, Stand, Status
from sedan_assistant.rules.pieces.stands import Line
from sedan_assistant.rules.scenario.arrivals import begin_turn, remind
from sedan_assistant.rules.tables.model import Tables


class Contingent(NamedTuple):
    """One of a scenario's army lists, as it was read. If `due` is None, it starts on the table."""

    side: Side
    lines: tuple[Line, ...]
    due: Due | None = None
    # For hidden stands, the note of where they are.
    hiding: str | None = None


def changed_deck(tables: Tables, name: DeckName, copies: Mapping[str, int]) -> tuple[Copies, ...]:
    usual = tables.deck(name)
    if unknown := set(copies) - {each.card.key for each in usual}:
        keys = ", ".join(shorten(each.card.key) for each in usual[:12])
        raise Refusal(f"This deck has no card “{shorten(min(unknown))}”. It has {keys}.")
    return tuple(Copies(each.card, copies.get(each.card.key, each.count)) for each in usual)


def as_survivor(stand: Stand) -> Survivor:
    stopped, own = stand.condition.status == Status.IMMOBILISED, (stand.skill, stand.has_second_gun, stand.in_roster)
    hidden = stand.is_hidden or stand.kind == Kind.MINEFIELD
    return Survivor(stand.tag, stand.name, stand.type, stand.kind, stopped, hidden, stand.hiding or "", *own)


def _as_stand(stand_id: int, side: Side, kept: Survivor) -> Stand:
    hiding = kept.where if kept.hidden or kept.kind == Kind.MINEFIELD else None
    stand = Stand(stand_id, side, kept.name, kept.type, kept.kind, in_roster=kept.in_roster, tag=kept.tag)
    return evolve(stand, skill=kept.skill, has_second_gun=kept.has_second_gun, hiding=hiding)


def start_scenario(
    tables: Tables, seed: int, scenario: Scenario, contingents: Sequence[Contingent], options: Mapping[str, str]
) -> tuple[Outcome[State], ...]:
    """Returns the opening outcomes. `tables` must include the scenario's, and its options override `options`."""
    chosen = {**tables.book.default_options, **options, **scenario.options}
    chosen |= {"first_player": scenario.first.value} if scenario.first else {}
    play = Play(tables, State(), Chance(seed, {}, (), (), real_dice=False, real_cards=False))
    decks = {name: changed_deck(tables, name, scenario.decks.get(name, {})) for name in DECKS}
    play.record(BattleStarted(seed, chosen, decks))
    play.record(ScenarioSet(scenario))
    for side in SIDES:
        kept = dict(enumerate(scenario.orders(side).stands, next_stand_id(play.state)))
        if stands := tuple(_as_stand(stand_id, side, each) for stand_id, each in kept.items()):
            play.record(StandsSet(stands, StandChange.ADDED))
        for stand in (stand for stand in stands if kept[stand.id].immobilised):
            play.record(ByHand(stand.id, stand.label, Status.IMMOBILISED, id=play.new_id(), turn=0))
    # The open stands take their tags first, so that theirs run with no gap whatever is secret.
    for secret in (False, True):
        for each in sorted(contingents, key=lambda each: each.due.turn if each.due else 0):
            unseen = each.hiding is not None or bool(each.due and each.due.secret)
            if lines := [line for line in each.lines if (unseen or line.kind == Kind.MINEFIELD) == secret]:
                add_lines(play, each.side, lines, due=each.due, hiding=each.hiding)
    for reminder in scenario.reminders:
        if not reminder.secret:
            remind(play, reminder, play.new_id())
    begin_turn(play)
    return tuple(play.outcomes)
