"""A battle told turn by turn: only what mattered, and as it stands after every correction."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import assert_never

from sedan_assistant.reports.fates import Fates, Harm, Moment, outcomes
from sedan_assistant.reports.pages import Block, Heading, Paragraph
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle.scenario import Objective
from sedan_assistant.rules.battle.scenario_outcomes import ObjectiveHeld
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import SIDES, STAND_KINDS, DeckName, Effect, EffectKind, Event, Side, Status
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.views.secrecy import Seen
from sedan_assistant.views.wording import at_place, counted, listed, stop

Lines = Iterator[tuple[Moment, str]]
_THE = {Side.GERMAN: "the Germans", Side.FRENCH: "the French"}


def _sentence(text: str) -> str:
    """A stand's name keeps its spelling, so only the report's own first words are raised."""
    return stop("T" + text[1:] if text.startswith("the ") else text)


def summary(fates: Fates) -> str:
    """The losses, and the stand that did most."""
    state, said = fates.state, []
    for side in filter(state.has_roster, SIDES):
        stands = sum(each.kind in STAND_KINDS and not each.due for each in state.roster(side))
        said.append(f"{_THE[side]} lost {state.lost(side) or 'none'} of their {counted(stands, 'stand')}")
    last = (harms[-1] for harms in fates.harms.values() if harms and harms[-1].status == Status.DESTROYED)
    kills = Counter(harm.cause.firer_id for harm in last if isinstance(harm.cause, r.AttackRolled))
    most = max((count for firer, count in kills.items() if firer), default=0)
    best = [f"the {each.side.label} {each.label}" for each in state.stands if most > 1 and kills[each.id] == most]
    honours = f"{listed(best, 3)} did the most harm, destroying {most} stands{' each' if len(best) > 1 else ''}"
    return " ".join(map(_sentence, filter(None, (", and ".join(said), honours if best else ""))))


def story(journal: Seen[State], fates: Fates) -> list[Block]:
    state = fates.state
    told = [*_cards(journal), *_arrivals(journal, state), *_objectives(journal), *_asides(journal)]
    told += [*_reveals(journal, fates), *_losses(fates)]
    by_turn = defaultdict(list)
    for when, text in sorted(told, key=lambda line: line[0]):
        by_turn[when.turn].append(_sentence(text))
    shots = Counter(when.turn for when, _ in fates.shots.values())
    blocks: list[Block] = [Heading("The story")]
    # Quiet turns that follow one another are told as one.
    for _, run in groupby(range(1, state.turn + 1), lambda turn: turn if turn in by_turn else 0):
        turns = list(run)
        fired = sum(shots[turn] for turn in turns)
        quiet = f"No loss came of {counted(fired, 'attack')}." if fired else "All was quiet."
        blocks.append(Heading(f"Turn {turns[0]}" if len(turns) == 1 else f"Turns {turns[0]}-{turns[-1]}", 3))
        blocks.append(Paragraph(" ".join(by_turn.get(turns[0]) or [quiet])))
    return [*blocks, Paragraph(stop(state.result), "The result")] if state.result else blocks


def _how(attack: r.AttackRolled) -> str:
    if attack.assault:
        return " as it came in to assault" if attack.strikes_back else " in an assault"
    return f" at {attack.band} range" if attack.band in (Band.SHORT, Band.LONG) else ""


def _losses(fates: Fates) -> Lines:
    """All that one stand did in a turn makes one sentence."""
    state = fates.state
    named = [(f"the {s.side.label} ", s.label, harm) for s in state.stands for harm in fates.harms[s.id]]
    deeds: dict[tuple[int, str], list[tuple[str, Harm]]] = defaultdict(list)
    for whose, name, harm in sorted((*named, *(("", *each) for each in fates.others)), key=lambda each: each[2].when):
        match harm.cause:
            case r.AttackRolled() as attack:
                firer = state.find_stand(attack.firer_id)
                who = f"the {firer.side.label} {firer.label}" if firer else f"the {attack.firer}"
                deeds[harm.when.turn, who].append((name, harm))
            case r.Sabotaged():
                yield harm.when, f"Sabotage immobilised {whose}{name}"
            case r.ScareRolled():
                yield harm.when, f"{whose}{name} ran away in the Panzer Scare"
            case None:
                yield (
                    harm.when,
                    f"{whose}{name} {'ran away' if harm.status == Status.RAN_AWAY else f'was {harm.status}'}",
                )
            case _:
                assert_never(harm.cause)
    for (_, who), done in deeds.items():
        parts: dict[tuple[Status, str], list[str]] = defaultdict(list)
        for name, harm in done:
            parts[harm.status, _how(harm.cause) if isinstance(harm.cause, r.AttackRolled) else ""].append(name)
        clauses = (f"{status} {listed(names, 40)}{how}" for (status, how), names in parts.items())
        yield done[0][1].when, f"{who} {', and '.join(clauses)}"


def _effect(effect: Effect) -> str:
    until = f"through turn {effect.last}" if effect.last else "from then on"
    match effect.kind:
        case EffectKind.LINES:
            since = f"on turn {effect.first}" if effect.first == effect.last else f"from turn {effect.first} {until}"
            return f"the French lines were cut, which halved their Cpts {since}"
        case EffectKind.REFUGEES:
            return "Refugees filled the roads, and the French lost their road bonus" + (
                "" if effect.first == effect.last else f" {until}"
            )
        case EffectKind.FIGHTERS:
            return "French fighters appeared overhead"
        case EffectKind.REMINDER:
            return ""
        case _:
            assert_never(effect.kind)


def _card(drawn: o.CardDrawn, led_to: str) -> str:
    card, side = drawn.card, drawn.deck.side
    if side and card.key in ("artillery", "air"):
        return f"{_THE[side]} called {'down a bombardment' if card.key == 'artillery' else 'in an air strike'}{led_to}"
    if card.key in set(Event):
        return led_to or f"“{card.title}” came to nothing"
    if not card.is_own:
        return "A standard event was drawn"
    return f"{f'{_THE[side]} drew' if side else 'the next event was'} “{card.title}”" + (
        f": {card.text}" if card.text else ""
    )


def _cards(journal: Seen[State]) -> Lines:
    state = journal.state
    draws: dict[int, tuple[Moment, o.CardDrawn]] = {}
    # None for a card whose effect is told with the losses.
    led_to: dict[int, str | None] = {}
    for when, outcome, _ in outcomes(journal):
        match outcome:
            case o.CardDrawn():
                draws[outcome.id] = when, outcome
            case o.StrikeCancelled(draw):
                led_to[draw] = ", but French fighters drove it off"
            case o.StrikeRestored(draw):
                led_to[draw] = ""
            case r.AircraftRolled(task, aircraft=aircraft):
                led_to[task.id] = aircraft and f" ({aircraft})"
            case o.CardSwapped(draw, where):
                led_to[draw] = "the French sent for more grenades, which cost them a bombardment" if where else ""
            case r.Sabotaged(task, victim=victim):
                led_to[task.id] = None if victim else ""
            case o.EffectSet(effect) if effect.traits.waits:
                led_to[effect.id] = _effect(effect)
    # The effects as they now stand, since the referee may have changed their turns.
    for effect in state.effects:
        if effect.id in draws:
            led_to[effect.id] = _effect(effect)
        elif effect.kind != EffectKind.REMINDER and effect.first <= state.turn:
            yield Moment(effect.first, 0), _effect(effect)
    for when, drawn in draws.values():
        counts = drawn.id not in state.taken_back and drawn.deck != DeckName.SEQUENCE and drawn.card.key != "none"
        if counts and (then := led_to.get(drawn.id, "")) is not None:
            yield when, _card(drawn, then)


def _reveals(journal: Seen[State], fates: Fates) -> Lines:
    """Each is told just before the shot that gave it away. Those who fail the Scare are told with that."""
    steps = [(when, outcome) for when, outcome, _ in outcomes(journal)]
    for place, (when, outcome) in enumerate(steps):
        if isinstance(outcome, o.StandsSet) and outcome.why == o.StandChange.REVEALED:
            then, after = steps[place - 1][0], [each for _, each in steps[place + 1 : place + 2]]
            for stand in () if any(isinstance(each, r.ScareRolled) for each in after) else outcome.stands:
                # The shot counts as it has been corrected.
                shots = [attack for fired_at, attack in fates.shots.values() if fired_at == then]
                fired = any(stand.id == each.firer_id for each in shots)
                shot = any(stand.id == each.target_id for each in shots)
                how = "struck from hiding" if fired else "was found, and came under fire" if shot else "came into view"
                yield then if fired or shot else when, f"the {stand.side.label} {stand.label} {how}"


def _arrivals(journal: Seen[State], state: State) -> Lines:
    came: dict[int, tuple[Moment, str]] = {}
    first_come: dict[tuple[int, int], Moment] = {}
    for when, outcome, _ in outcomes(journal):
        if not isinstance(outcome, o.StandsSet):
            continue
        for stand in outcome.stands:
            added_late = outcome.why == o.StandChange.ADDED and when.turn > 1 and stand.in_roster
            if outcome.why == o.StandChange.ARRIVED or (added_late and not stand.due):
                # If the turn was set back and played again, it came before what it did the first time.
                came[stand.id] = first_come.setdefault((stand.id, when.turn), when), outcome.where
            elif outcome.why == o.StandChange.DELAYED:
                came.pop(stand.id, None)
    together = defaultdict(list)
    for stand in state.stands:
        if stand.id in came:
            together[*came[stand.id], stand.side].append(stand.label)
    for (when, where, side), labels in together.items():
        yield when, f"{_THE[side]} brought on {listed(labels)}" + (f" {at_place(where)}" if where else "")


def _objectives(journal: Seen[State]) -> Lines:
    """Only what a turn changed in the end, so that a wrong tap which was put right leaves no trace."""
    before: tuple[Objective, ...] = ()
    at_first: dict[tuple[int, str], Side | None] = {}
    at_last: dict[tuple[int, str], tuple[Moment, Side | None]] = {}
    for when, outcome, state in outcomes(journal):
        if isinstance(outcome, ObjectiveHeld):
            name, place = outcome.objective.name, outcome.place
            alike = [number for number, each in enumerate(before) if each.name == name]
            key = when.turn, f"“{name}”" + (f" (no. {alike.index(place) + 1})" if len(alike) > 1 else "")
            at_first.setdefault(key, before[place].held_by)
            at_last[key] = when, outcome.objective.held_by
        before = state.outline.objectives
    for key, (when, holder) in at_last.items():
        if holder != at_first[key]:
            yield when, f"{_THE[holder]} took {key[1]}" if holder else f"Neither side held {key[1]} any longer"


def _asides(journal: Seen[State]) -> Lines:
    """The notes, break points and the Scare. Those who run away from it are told with the losses."""
    state, rolled, broke = journal.state, None, {}
    for when, outcome, _ in outcomes(journal):
        if isinstance(outcome, o.Noted):
            yield when, outcome.text
        elif isinstance(outcome, o.BreakPointReached) and state.lost(outcome.side) >= outcome.lost:
            broke[outcome.side] = when
        elif isinstance(outcome, r.ScareRolled) and not (rolled and outcome.earlier):
            rolled = when
    yield from ((when, f"{_THE[side]} reached their break point") for side, when in broke.items())
    if (scare := state.last(r.ScareRolled)) and rolled:
        panic = listed(test.name for test in scare.tests if test.result == r.Test.PANICS)
        held = sum(test.result == r.Test.HOLDS for test in scare.tests)
        firm = "every unit" if held == len(scare.tests) else f"{held or 'none'} of {counted(len(scare.tests), 'unit')}"
        text = f"the panzers' first assault brought on the Panzer Scare, and {firm} stood firm"
        yield rolled, text + (f", while {panic} fell back in panic" if panic else "")
