"""A battle told turn by turn: only what mattered, and as it stands after every correction."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import assert_never

from sedan_assistant.reports.fates import Fates, Harm, Moment, outcomes
from sedan_assistant.reports.pages import Block, Bullets, Heading, Paragraph
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle.scenario_outcomes import ObjectiveHeld, OutlineSet, ScenarioSet
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import DeckName, EffectKind, Side, Status
from sedan_assistant.views.secrecy import Seen
from sedan_assistant.views.sentences import DECK_NAMES, effect_text, sentence
from sedan_assistant.views.wording import counted, listed, stop

Lines = Iterator[tuple[Moment, str]]


def story(journal: Seen[State], fates: Fates) -> list[Block]:
    state = fates.state
    told = [
        *_cards(journal),
        *_arrivals(journal, state),
        *_objectives(journal),
        *_asides(journal),
        *_losses(state, fates),
    ]
    by_turn = defaultdict(list)
    for when, text in sorted(told, key=lambda line: line[0]):
        by_turn[when.turn].append(text)
    shots = Counter(when.turn for when, _ in fates.shots.values())
    blocks: list[Block] = [Heading("The story")]
    # Quiet turns that follow one another are told as one.
    for _, run in groupby(range(1, state.turn + 1), lambda turn: turn if turn in by_turn else 0):
        turns = list(run)
        title = f"Turn {turns[0]}" if len(turns) == 1 else f"Turns {turns[0]}-{turns[-1]}"
        fired = sum(shots[turn] for turn in turns)
        blocks.append(Heading(title + (f" · {counted(fired, 'attack')}" if fired else ""), 3))
        blocks.append(Bullets(by_turn.get(turns[0]) or ["No loss was recorded." if fired else "All quiet."]))
    return [*blocks, Paragraph(stop(state.result), "The end")] if state.result else blocks


def cause_text(state: State, harm: Harm) -> str:
    match harm.cause:
        case r.AttackRolled() as attack:
            firer = state.find_stand(attack.firer_id)
            name = firer.label if firer else attack.firer
            if attack.strikes_back:
                return f"in its assault on {name}"
            return f"in an assault by {name}" if attack.assault else f"by {name}"
        case r.Sabotaged():
            return "by Sabotage"
        case r.ScareRolled():
            return "in the Panzer Scare"
        case None:
            return ""
        case _:
            assert_never(harm.cause)


def _losses(state: State, fates: Fates) -> Lines:
    named = [(f"{s.side.label} {s.label}", harm) for s in state.stands for harm in fates.harms[s.id]]
    for name, harm in (*named, *fates.others):
        verb = "runs away" if harm.status == Status.RAN_AWAY else f"is {harm.status}"
        yield harm.when, stop(" ".join(filter(None, (name, verb, cause_text(state, harm)))))


def _cards(journal: Seen[State]) -> Lines:
    state = journal.state
    draws: dict[int, tuple[Moment, o.CardDrawn]] = {}
    led_to: dict[int, str] = {}
    for when, outcome, _ in outcomes(journal):
        match outcome:
            case o.CardDrawn():
                draws[outcome.id] = when, outcome
            case o.StrikeCancelled(draw):
                led_to[draw] = "French fighters cancel it."
            case o.StrikeRestored(draw):
                led_to[draw] = ""
            case r.AircraftRolled(task, aircraft=aircraft):
                led_to[task.id] = aircraft and stop(aircraft)
            case o.CardSwapped(draw, where):
                led_to[draw] = "The French lose a bombardment." if where else "It has no effect."
            case r.Sabotaged(task, victim=victim):
                led_to[task.id] = "" if victim else "It has no effect."
    # The effects as they now stand, since the referee may have changed their turns.
    for effect in state.effects:
        if effect.id in draws and not effect.traits.waits:
            led_to[effect.id] = "" if effect.traits.has_text else effect_text(effect)
        elif effect.id not in draws and effect.kind != EffectKind.REMINDER and effect.first <= state.turn:
            yield Moment(effect.first, 0), effect_text(effect)
    for when, drawn in draws.values():
        if drawn.id not in state.taken_back and drawn.deck != DeckName.SEQUENCE and drawn.card.key != "none":
            card = drawn.card
            parts = (f"{DECK_NAMES[drawn.deck]}:", stop(card.title), card.is_own and card.text and stop(card.text))
            yield when, " ".join(part for part in (*parts, led_to.get(drawn.id)) if part)


def _arrivals(journal: Seen[State], state: State) -> Lines:
    came: dict[int, tuple[Moment, str]] = {}
    for when, outcome, _ in outcomes(journal):
        if isinstance(outcome, o.StandsSet):
            for stand in outcome.stands:
                added_late = outcome.why == o.StandChange.ADDED and when.turn > 1 and stand.in_roster
                if outcome.why == o.StandChange.ARRIVED or (added_late and not stand.due):
                    came[stand.id] = when, outcome.where
                elif outcome.why == o.StandChange.DELAYED:
                    came.pop(stand.id, None)
    together = defaultdict(list)
    for stand in state.stands:
        if stand.id in came:
            together[*came[stand.id], stand.side].append(stand.label)
    for (when, where, side), names in together.items():
        yield (
            when,
            f"{side.label} arrivals, at {where}: {stop(listed(names))}"
            if where
            else f"{side.label} arrivals: {stop(listed(names))}",
        )


def _objectives(journal: Seen[State]) -> Lines:
    """Only what a turn changed in the end, so that a wrong tap which was put right leaves no trace."""
    holders: dict[str, Side | None] = {}
    at_first: dict[tuple[int, str], Side | None] = {}
    at_last: dict[tuple[int, str], tuple[Moment, ObjectiveHeld]] = {}
    for when, outcome, state in outcomes(journal):
        if isinstance(outcome, ObjectiveHeld):
            key = when.turn, outcome.objective.name
            at_first.setdefault(key, holders.get(outcome.objective.name))
            at_last[key] = when, outcome
        if isinstance(outcome, ObjectiveHeld | OutlineSet | ScenarioSet):
            holders = {objective.name: objective.held_by for objective in state.outline.objectives}
    for key, (when, held) in at_last.items():
        if held.objective.held_by != at_first[key]:
            yield when, sentence(held)


def _asides(journal: Seen[State]) -> Lines:
    """The notes and the Scare. Those who run away from it are told with the losses."""
    scare, rolled = journal.state.last(r.ScareRolled), None
    for when, outcome, _ in outcomes(journal):
        if isinstance(outcome, o.Noted) or (
            isinstance(outcome, o.BreakPointReached) and journal.state.lost(outcome.side) >= outcome.lost
        ):
            yield when, sentence(outcome)
        elif isinstance(outcome, r.ScareRolled) and not (rolled and outcome.earlier):
            rolled = when
    if scare and rolled:
        panic = listed(test.name for test in scare.tests if test.result == r.Test.PANICS)
        held = sum(test.result == r.Test.HOLDS for test in scare.tests)
        text = f"Panzer Scare: {held} of {counted(len(scare.tests), 'unit')} stood firm."
        yield rolled, text + (f" In panic: {stop(panic)}" if panic else "")
