"""A battle told turn by turn: only what mattered, and as it stands after every correction."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, groupby
from math import inf
from typing import NamedTuple, assert_never

from sedan_assistant.journal import Outcome
from sedan_assistant.refusal import MAX_TURN
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle.attacks import AttackRolled, ShotRolled
from sedan_assistant.rules.battle.ledger import Fact
from sedan_assistant.rules.battle.scenario import Objective
from sedan_assistant.rules.battle.scenario_outcomes import ObjectiveHeld
from sedan_assistant.rules.battle.secret_outcomes import Noted
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import SIDES, DeckName, Effect, EffectKind, Event, Side, Status
from sedan_assistant.rules.pieces.stands import Harm
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.views.secrecy import Seen
from sedan_assistant.views.wording import at_place, counted, listed, stop


class Moment(NamedTuple):
    turn: int
    # Moments sort by the id of their fact, or of the next fact, and then by their place among all outcomes.
    fact: int
    place: float = inf


Lines = Iterator[tuple[Moment, str]]
# The story uses these verbs in turn, so that its sentences vary.
_DESTROYED = ("destroyed", "knocked out", "destroyed", "accounted for", "put paid to")
_FROM_HIDING = " struck from hiding"
_THE = {Side.GERMAN: "the Germans", Side.FRENCH: "the French"}


def _sentence(text: str) -> str:
    """Capitalises the report's own first word. A stand's name keeps its spelling."""
    return stop("T" + text[1:] if text.startswith("the ") else text)


def outcomes(journal: Seen[State]) -> Iterator[tuple[Moment, Outcome[State], State]]:
    """Yields each outcome that is not undone, with the state after its action, dated no later than this turn."""
    each, newest = ((outcome, action.state) for action in journal.standing() for outcome in action.outcomes), 0
    for place, (outcome, state) in enumerate(each):
        newest = max(newest, outcome.id) if isinstance(outcome, Fact) else newest
        yield Moment(min(state.turn, journal.state.turn), newest + 1, place), outcome, state


def honours(state: State) -> str:
    every = [stand for side in SIDES for stand in state.on_record(side)]
    causes = ((s.id, state.find_fact(s.condition.harms[-1].fact)) for s in every if s.status == Status.DESTROYED)
    shots = (cause.shot_at(stand) for stand, cause in causes if isinstance(cause, AttackRolled))
    kills = Counter(shot.firer_id for shot in shots if shot)
    most = max((count for firer, count in kills.items() if firer), default=0)
    best = [f"the {each.side.label} {each.label}" for each in every if most > 1 and kills[each.id] == most]
    said = f"{listed(best, 3)} did the most harm, destroying {most} stands{' each' if len(best) > 1 else ''}"
    return _sentence(said) if best else ""


class Chapter(NamedTuple):
    """A turn of the story, or a run of quiet turns."""

    first: int
    last: int
    heading: str
    # The app's own paragraph.
    text: str


def chapters(journal: Seen[State], kept: Sequence[tuple[int, int]] = ()) -> list[Chapter]:
    """Cuts the story into chapters. `kept` has the first and last turns of rewritten chapters, which are not cut anew."""
    state = journal.state
    taken, arrivals = list(_objectives(journal)), list(_arrivals(journal, state))
    told = [*_cards(journal), *arrivals, *taken, *_asides(journal), *_reveals(journal), *_losses(state)]
    by_turn: dict[int, list[str]] = defaultdict(list)
    for when, text in sorted(told, key=lambda line: line[0]):
        said, new = by_turn[when.turn], _sentence(text)
        firer, struck, _ = said[-1].partition(f"{_FROM_HIDING}.") if said else ("", "", "")
        if struck and new.startswith(f"{firer} "):
            new = f"{said.pop().removesuffix('.')}, and{new.removeprefix(firer)}"
        said.append(new)

    def joined(turn: int) -> int:
        return next((first for first, last in kept if first <= turn <= last), turn if turn in by_turn else 0)

    found = []
    for _, run in groupby(range(1, max(state.turn, *by_turn, *(first for first, _ in kept), 1) + 1), joined):
        turns = list(run)
        first, last = turns[0], turns[-1]
        span = f"Turn {first}" if first == last else f"Turns {first} {'and' if last == first + 1 else 'to'} {last}"
        what = _headline(state, first, taken, arrivals) if first == last else ""
        text = " ".join(each for turn in turns for each in by_turn.get(turn, ())) or _quiet(state, turns)
        found.append(Chapter(first, last, f"{span}: {what}" if what else span, text))
    return found


def _headline(state: State, turn: int, taken: list[tuple[Moment, str]], arrivals: list[tuple[Moment, str]]) -> str:
    """Names what mattered most in a turn: ground taken, then the Panzer Scare, losses and arrivals."""
    lost = {side: sum(harm.turn == turn for harm in state.losses(side)) for side in SIDES}
    worse, scare = max(SIDES, key=lost.__getitem__), r.scare_of(state)
    ground = (text.replace(" took ", " take ", 1) for when, text in taken if when.turn == turn and " took " in text)
    headlines = (
        *ground,
        "the Panzer Scare" if scare and scare.turn == turn else "",
        "losses on both sides" if all(lost.values()) else "",
        f"{_THE[worse]} lose {counted(lost[worse], 'stand') if lost[worse] > 1 else 'a stand'}" if lost[worse] else "",
        "fresh troops" if any(when.turn == turn for when, _ in arrivals) else "",
    )
    return next(filter(None, headlines), "")


def _quiet(state: State, turns: list[int]) -> str:
    attacks = (fact for fact in state.ledger if isinstance(fact, AttackRolled) and turns[0] <= fact.turn <= turns[-1])
    if not (shots := [shot for attack in attacks for shot in attack.shots]):
        return "All was quiet." if turns[0] == 1 else "Not a shot was fired."
    marked = Counter(
        marker for _, marker in {(s.target, s.result.marker) for s in shots if s.result and s.result.marker}
    )
    left = listed(f"{counted(count, 'stand')} {marker}" for marker, count in sorted(marked.items()))
    fired = counted(len(shots), "attack")
    return f"No loss came of {fired}, though the fire left {left}." if left else f"No loss came of {fired}."


def _how(attack: ShotRolled) -> str:
    if attack.assault:
        return " as it came in to assault" if attack.strikes_back else " in an assault"
    return f" at {attack.band} range" if attack.band in (Band.SHORT, Band.LONG) else ""


def _losses(state: State) -> Lines:
    """Tells the losses. All that one stand did in a turn makes one sentence."""
    stands = {stand.id: stand for stand in state.stands + state.removed}
    named = [
        (f"the {s.side.label} ", s.label, s.id, h)
        for side in SIDES
        for s in state.on_record(side)
        for h in s.condition.harms
    ]
    named += [("", each.name, 0, each.harm) for each in state.untagged]
    deeds: dict[tuple[int, str], list[tuple[str, str, Harm]]] = defaultdict(list)
    fled: dict[Moment, list[str]] = defaultdict(list)
    for whose, name, stand, harm in sorted(named, key=lambda each: each[3].fact):
        when = Moment(harm.turn, harm.fact)
        match state.find_fact(harm.fact):
            case AttackRolled(shots):
                shot = next(each for each in shots if each.target_id == stand and (stand or each.target == name))
                firer = stands.get(shot.firer_id)
                # A firer that has hidden again is no longer among the stands.
                side = f"{shot.side.label} " if shot.firer_id and shot.side else ""
                who = f"the {side}{firer.label if firer else shot.firer}"
                deeds[harm.turn, who].append((f"the {name}", _how(shot), harm))
            case r.Sabotaged():
                yield when, f"Sabotage immobilised {whose}{name}"
            case r.ScareRolled():
                fled[when].append(f"the {name}" if fled[when] and whose else whose + name)
            case _:
                yield when, f"{whose}{name} {'ran away' if harm.status == Status.RAN_AWAY else f'was {harm.status}'}"
    yield from ((when, f"{listed(names, 40)} ran away in the Panzer Scare") for when, names in fled.items())
    verbs = cycle(_DESTROYED)
    for (turn, who), done in deeds.items():
        parts: dict[tuple[Status, str], list[str]] = defaultdict(list)
        for name, how, harm in done:
            parts[harm.status, how].append(name)
        clauses = (
            f"{next(verbs) if status == Status.DESTROYED else status} {listed(names, 40)}{how}"
            for (status, how), names in parts.items()
        )
        yield Moment(turn, done[0][2].fact), f"{who} {', and '.join(clauses)}"


def _effect(effect: Effect, state: State) -> str:
    """Tells an effect, though only as far as the battle went."""
    end = state.turn if state.result else max(state.turn, state.outline.last_turn or MAX_TURN)
    outlasts = effect.last is not None and effect.last > end
    until = "to the end of the battle" if outlasts else f"through turn {effect.last}" if effect.last else "from then on"
    match effect.kind:
        case EffectKind.LINES if effect.first > end:
            return "the French lines were cut, too late to matter"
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


def _card(drawn: o.CardDrawn, led_to: str, fired: bool) -> str:
    card, side = drawn.card, drawn.deck.side
    if side and card.key in ("artillery", "air") and not fired:
        return f"{_THE[side]} drew {'a bombardment' if card.key == 'artillery' else 'an air strike'}{led_to}"
    if side and card.key in ("artillery", "air"):
        return f"{_THE[side]} called {'down a bombardment' if card.key == 'artillery' else 'in an air strike'}{led_to}"
    if card.key in set(Event):
        return led_to or f"“{card.title}” came to nothing"
    if not card.is_own:
        return "the next event was one of the standard cards"
    return f"{f'{_THE[side]} drew' if side else 'the next event was'} “{card.title}”" + (
        f": {card.text}" if card.text else ""
    )


def _cards(journal: Seen[State]) -> Lines:
    state = journal.state
    draws: dict[int, tuple[Moment, o.CardDrawn]] = {}
    # By draw, what each card led to. None marks a card whose effect is told with the losses.
    led_to: dict[int, str | None] = {}
    attacks = [fact for fact in state.ledger if isinstance(fact, AttackRolled) and not fact.shots[0].band]
    fired, unaimed = {*(attack.draw for attack in attacks), *state.cancelled}, set()
    for attack in (attack for attack in attacks if not attack.draw):
        yield Moment(attack.turn, attack.id, 0), f"A {attack.shots[0].firer} fell, with no card"
    for when, outcome, _ in outcomes(journal):
        match outcome:
            case o.CardDrawn():
                draws[outcome.id] = when, outcome
            case o.TaskOpened(task) if task.firer and task.draw not in fired:
                unaimed.add(task.draw)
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
                led_to[effect.id] = _effect(effect, state)
    # Effects are read from the present state, since the referee may have changed their turns.
    for effect in state.effects:
        if effect.id in draws:
            led_to[effect.id] = _effect(effect, state)
        elif effect.kind != EffectKind.REMINDER and effect.first <= state.turn:
            yield Moment(effect.first, 0, 0), _effect(effect, state)
    for when, drawn in draws.values():
        counts = drawn.id not in state.taken_back and drawn.deck != DeckName.SEQUENCE and drawn.card.key != "none"
        if counts and drawn.id not in unaimed and (then := led_to.get(drawn.id, "")) is not None:
            # A card that was aimed in a later turn is told with its attack.
            aimed = next((each for each in attacks if each.draw == drawn.id and each.turn != when.turn), None)
            yield Moment(aimed.turn, aimed.id, 0) if aimed else when, _card(drawn, then, drawn.id in fired)


def _reveals(journal: Seen[State]) -> Lines:
    """Tells each reveal just before the shot that caused it, or with the stand's failed Scare or its loss."""
    every = list(outcomes(journal))
    steps, states = [(when, outcome) for when, outcome, _ in every], [state for _, _, state in every]
    for place, (when, outcome) in enumerate(steps):
        if isinstance(outcome, o.StandsSet) and outcome.why == o.StandChange.HIDDEN:
            yield from ((when, f"the {each.side.label} {each.label} went into hiding") for each in outcome.stands)
        elif isinstance(outcome, o.StandsSet) and outcome.why == o.StandChange.REVEALED:
            before, after = steps[place - 1][1], [each for _, each in steps[place + 1 : place + 2]]
            # The attack is read from the ledger, so that its corrections count.
            attack = journal.state.find_fact(before.id) if isinstance(before, AttackRolled) else None
            for stand in () if any(isinstance(each, r.ScareRolled | r.TestSet) for each in after) else outcome.stands:
                if isinstance(attack, AttackRolled) and attack.concerns(stand.id):
                    fired = any(stand.id == each.firer_id and not each.strikes_back for each in attack.shots)
                    how = _FROM_HIDING if fired else " was found, and came under fire"
                    yield Moment(attack.turn, attack.id, place), f"the {stand.side.label} {stand.label}{how}"
                elif not ((then := states[place].find_stand(stand.id)) and then.status.is_lost):
                    yield when, f"the {stand.side.label} {stand.label} came into view"


def _arrivals(journal: Seen[State], state: State) -> Lines:
    came: dict[int, tuple[Moment, str]] = {}
    first_come: dict[tuple[int, int], Moment] = {}
    for when, outcome, _ in outcomes(journal):
        if not isinstance(outcome, o.StandsSet):
            continue
        for stand in outcome.stands:
            added_late = outcome.why == o.StandChange.ADDED and when.turn > 1 and stand.in_roster
            if outcome.why == o.StandChange.ARRIVED or (added_late and not stand.due):
                # A stand that arrives twice, because the turn was set back, keeps the moment of its first arrival.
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
    """Tells each turn's net change of objectives, so that a wrong tap which was put right leaves no trace."""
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
    state, points, notes = journal.state, {}, {note.id: note for note in journal.state.notes}
    for when, outcome, _ in outcomes(journal):
        if isinstance(outcome, Noted) and (note := notes.get(outcome.id)):
            yield when, f"In private, the referee noted: {note.text}" if note.private else note.text
        elif isinstance(outcome, o.BreakPointReached) and outcome.point:
            points[outcome.side] = outcome.point
    for side, point in points.items():
        for harm in state.losses(side)[point - 1 : point]:
            yield Moment(harm.turn, harm.fact + 1, 0), f"{_THE[side]} reached their break point"
    if scare := r.scare_of(state):
        # A late correction can destroy a stand before the test that it took.
        lost = {
            s.id for s in state.on_record(Side.FRENCH) if s.status.is_lost and s.condition.harms[-1].fact < scare.id
        }
        tests = [test for test in scare.tests if test.stand not in lost]
        panic = listed(test.name for test in tests if test.result == r.Test.PANICS)
        held = sum(test.result == r.Test.HOLDS for test in tests)
        firm = "every unit" if held == len(tests) else f"{held} of {counted(len(tests), 'unit')}"
        firm = firm if held else "no unit"
        text = f"the panzers' first assault brought on the Panzer Scare, and {firm} stood firm"
        yield Moment(scare.turn, scare.id, 0), text + (f", while {panic} fell back in panic" if panic else "")
