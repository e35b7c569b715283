"""A battle's outcomes as plain sentences. They use nothing but what was stored."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import assert_never

from sedan_assistant.journal import Action, Outcome
from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle import scenario_outcomes as s
from sedan_assistant.rules.battle.scenario import Outline
from sedan_assistant.rules.battle.state import Cpts, State, Task, TaskKind
from sedan_assistant.rules.forces.roster import own_name
from sedan_assistant.rules.pieces import SIDES, STANDARD, DeckName, Effect, Status
from sedan_assistant.views.shots import attack_sentence, cautions, result_sentence, worked_sum
from sedan_assistant.views.wording import at_place, counted, listed, shown_title, stop, working

DECK_NAMES = {
    DeckName.GERMAN: "German support",
    DeckName.FRENCH: "French support",
    DeckName.EVENT: "Event",
    DeckName.SEQUENCE: "Sequence",
}


def task_name(task: Task) -> str:
    match task.kind:
        case TaskKind.AIRCRAFT:
            return "Aircraft roll"
        case TaskKind.LINES:
            return "Cut lines"
        case TaskKind.SABOTAGE:
            return "Sabotage"
        case TaskKind.SCARE:
            return "Panzer Scare"
        case TaskKind.REMINDER:
            return shorten(task.card.title) if task.card else "Reminder"
        case _:
            assert_never(task.kind)


def span(effect: Effect) -> str:
    if effect.last is None:
        return f"from turn {effect.first}"
    if effect.first == effect.last:
        return f"on turn {effect.first}"
    return f"from turn {effect.first} through turn {effect.last}"


def effect_text(effect: Effect) -> str:
    return effect.traits.log_line.format(span=span(effect), text=stop(effect.text))


def lasting_text(rolled: r.TurnsRolled) -> str:
    also = f" An earlier cut lasts through turn {rolled.through}."
    return effect_text(rolled.effect) + (also if rolled.through != rolled.effect.last else "")


def scare_order(result: r.Test, edge: str) -> str:
    if result == r.Test.PANICS:
        return f"panics: put it {edge} from the French edge, unless it is nearer already"
    return "runs away: take it out of play" if result == r.Test.RUNS else "holds: it stays put"


def cpts_text(result: Cpts) -> str:
    halved = f", halved to {result.points} by the cut lines" if result.halved else ""
    return f"{result.side.label} Cpts: {working(result.roll)}{halved}."


def cpts_left(cpts: Cpts) -> str:
    """Cut lines can halve Cpts that are spent already, and nobody has fewer than none."""
    return f"{cpts.left} left" if cpts.left >= 0 else f"none left ({cpts.spent} spent of {cpts.points})"


def _draw(draw: o.CardDrawn) -> str:
    title = f"{shown_title(draw.card)} ({draw.detail})" if draw.detail else shown_title(draw.card)
    if draw.card.key == STANDARD:
        title = title[0].lower() + title[1:]
    where = ", drawn at the table" if draw.real else ""
    text = f"{DECK_NAMES[draw.deck]}{where}: {stop(title)}"
    if draw.card.is_own and draw.card.text:
        text += " " + stop(draw.card.text)
    if not draw.expected:
        text += " Warning: the app did not have this card in the draw pile. It is taken all the same."
    return text


def _swap(swap: o.CardSwapped) -> str:
    if not swap.where:
        return "The French deck has no bombardment left, so there is no effect."
    if swap.given != "none":
        return f"A bombardment is back in the French {swap.where.label}."
    if swap.real:
        return f"French player: swap a bombardment in your {swap.where.label} for a no-support card."
    return f"A bombardment in the French {swap.where.label} is now a no-support card, for good."


def sabotage_verdict(result: r.Sabotaged) -> str:
    if result.victim is None:
        return "No French AFV can be sabotaged, so there is no effect."
    if not result.tests:
        return f"{result.victim.label} is the only AFV at risk, and is immobilised with no roll."
    return f"{result.victim.label} rolls {result.tests[-1].roll.total} and is immobilised."


def _stands(change: o.StandsSet) -> str:
    first, names = change.stands[0], listed(stand.label for stand in change.stands)
    if change.why == o.StandChange.REVEALED:
        return f"Revealed: {names}."
    if change.why == o.StandChange.ARRIVED:
        return (
            f"{first.side.label} arrivals, {at_place(change.where)}: {names}."
            if change.where
            else f"{first.side.label} arrivals: {names}."
        )
    if first.due and change.why in (o.StandChange.ADDED, o.StandChange.DELAYED):
        return f"{names}: due on turn {first.due.turn}."
    if change.why == o.StandChange.STATUS:
        return f"{names}: {first.status}."
    if change.why == o.StandChange.KIND:
        return f"{names}: counted as {first.kind.label}."
    if change.why == o.StandChange.TYPE:
        return stop(listed(f"{each.label} is of the type {each.type}" for each in change.stands))
    if change.why == o.StandChange.NAME:
        return f"{first.type} ({first.tag}) is now called {stop(first.name)}"
    if change.why == o.StandChange.MARKED:
        return f"{names}: {stop(change.marker)}"
    if change.why == o.StandChange.CLEARED:
        verb = "are" if len(change.stands) > 1 else "is"
        return f"{names} {verb} no longer {stop(change.marker)}" if change.marker else f"{names} is cleared."
    if change.why == o.StandChange.SKILL:
        return f"{names} is {first.skill.label}." if first.skill else f"{names} has the skill of its side."
    if change.why == o.StandChange.GUN:
        return f"{names} has the {stop(change.marker)}"
    if not first.in_roster or first.status != Status.ON_TABLE:
        # An AFV that was given no type is called “AFV” already.
        kind = "" if first.name == first.kind.label else f" {first.kind.label}"
        return f"{first.side.label}{kind} {names}: {first.status}."
    types = Counter((own_name(stand), stand.kind) for stand in change.stands)
    lines = (f"{n} × {name}" + ("" if name == kind.label else f" ({kind.label})") for (name, kind), n in types.items())
    stands = listed(lines, 30)
    return f"The {first.side.capitalize()} roster gains {stands}."


def _outline_changes(now: Outline, was: Outline) -> Iterator[str]:
    if now.title != was.title:
        yield f"The title is now {stop(f'“{now.title}”')}" if now.title else "The battle has no title now."
    for side in (side for side in SIDES if now.players.get(side) != was.players.get(side)):
        yield f"The {side.label} player is {stop(now.players.get(side, 'no longer named'))}"
    if now.last_turn != was.last_turn:
        yield f"The last turn is now turn {now.last_turn}." if now.last_turn else "There is no last turn now."
    for each in (Counter(was.objectives) - Counter(now.objectives)).elements():
        yield f"“{each.name}” is no longer an objective."
    for each in (Counter(now.objectives) - Counter(was.objectives)).elements():
        yield f"“{each.name}” is an objective, worth {counted(each.points, 'point')}."


def past_the_end(outcomes: Sequence[Outcome[State]], state: State) -> str:
    """Warns of a last turn that has gone by, and of an arrival that can no longer come in time."""
    last = state.outline.last_turn
    new_length = any(isinstance(each, s.OutlineSet) and each.was and each.was.last_turn != last for each in outcomes)
    delays = any(isinstance(each, o.StandsSet) and each.why == o.StandChange.DELAYED for each in outcomes)
    if not (last and (new_length or delays)):
        return ""
    if new_length and state.turn > last:
        return f"This is turn {state.turn}, so the last turn has gone by. Next turn will offer to end the battle."
    late = [stand.label for stand in state.stands if stand.due and stand.due.turn > last]
    return f"{listed(late, 3)} will not arrive by the last turn, turn {last}." if late else ""


def _rally_roll(test: r.RallyRoll) -> str:
    fate = "rallies" if test.rallies else f"stays {listed(test.markers)}"
    return f"{test.stand.label} {fate}: {worked_sum(test.roll, (), test.modifiers)}."


def sentence(outcome: Outcome[State]) -> str:
    """Empty for mere bookkeeping."""
    match outcome:
        case o.BattleStarted():
            return "The battle begins."
        case s.ScenarioSet(scenario):
            return f"Scenario: {stop(scenario.title)}"
        case s.TablesSet():
            return "This battle's own tables are set."
        case s.OutlineSet(outline, was):
            return " ".join(_outline_changes(outline, was or Outline())) or "The battle's details are set."
        case s.ObjectiveHeld(_, objective):
            holder = f"The {objective.held_by.label}" if objective.held_by else "Neither"
            return f"{holder} side holds “{objective.name}”."
        case s.LastTurnPlayed(turn):
            return f"Turn {turn} is over, and the battle has run its length."
        case s.BattleEnded(result):
            return f"The battle ends: {stop(result)}" if result else "The battle goes on."
        case o.Corrected(how):
            return how.capitalize() + ":"
        case o.Noted(text):
            return f"Note: {text}"
        case o.OptionSet():
            return f"{outcome.label}: {outcome.choice}."
        case o.TurnSet(turn, lapsed):
            ended = (effect.traits.lapse.format(text=effect.text) for effect in lapsed)
            return " ".join([f"Turn {turn} begins.", *ended])
        case o.CardDrawn():
            return _draw(outcome)
        case o.Reshuffled(deck, "empty"):
            return f"The {DECK_NAMES[deck]} pile is empty, so its discards are shuffled back."
        case o.Reshuffled(deck):
            return f"The {DECK_NAMES[deck]} discards are shuffled back."
        case o.CardMoved(deck, card, to):
            return f"“{card.title}” goes to the {DECK_NAMES[deck]} {to.label}."
        case o.CardChanged(deck, _, card, in_pile, in_discards):
            copies = counted(in_pile + in_discards, "copy", "copies")
            return f"The {DECK_NAMES[deck]} deck now has {copies} of “{card.title}”."
        case o.CardSwapped():
            return _swap(outcome)
        case o.StrikeCancelled(_, fighters):
            return f"The French fighters of turn {fighters.first} cancel it: no support."
        case o.StrikeRestored():
            return "The air strike that the fighters cancelled stands after all."
        case o.CardTakenBack(_, card, turn) if card:
            return f"“{card.title}” of turn {turn} is taken back."
        case r.ResultSet():
            return result_sentence(outcome)
        case r.Rallied(tests, needs):
            return " ".join([f"Rally, needing {needs} by your rule.".replace("-", "−"), *map(_rally_roll, tests)])
        case r.RallySet(_, stand, clears, withdrawn=False):
            return f"{stand.label} {'rallied after all' if clears else 'did not rally'}."
        case o.BreakPointReached(side, lost):
            return f"The {side.label} side has lost {counted(lost, 'stand')}, and is at your break point."
        case r.ShotWithdrawn(rolled_again=False):
            return f"The shot of {outcome.firer} is struck out, with its result."
        case o.CptsChanged(cpts, spent) if spent:
            change = f"{abs(spent)} {'spent' if spent > 0 else 'given back'}"
            return f"{cpts.side.label} Cpts: {change}, {cpts_left(cpts)}."
        case o.CptsChanged(cpts):
            now = f"This turn's {cpts.side.label} Cpts are {'now halved' if cpts.halved else 'back'} to {cpts.points}"
            return f"{now}: {cpts_left(cpts)}." if cpts.left < 0 else f"{now}."
        case o.FightersAlreadyUp():
            return "Fighters are waiting already, and cancel one strike only."
        case o.EffectSet(effect):
            return effect_text(effect)
        case o.EffectEnded(effect):
            return f"“{effect.name}” is ended."
        case o.TaskOpened(task) if task.kind != TaskKind.SCARE:
            return f"To do: {stop(task_name(task))}"
        case o.TaskClosed(task, True):
            return f"{task_name(task)} (turn {task.turn}) is skipped."
        case o.StandsSet():
            return _stands(outcome)
        case o.StandsRemoved(stands):
            return f"Struck from the list: {stop(listed(stand.label for stand in stands))}"
        case o.Assaulted(firer, target):
            return (
                f"{firer} assaults {target or 'French Foot'}. The Panzer Scare comes first; roll the attack after it."
            )
        case r.ScareSet(spent):
            return "The Panzer Scare is spent." if spent else "The Panzer Scare is not yet rolled."
        case r.DiceRolled(roll, side):
            return f"{side.label} roll: {working(roll)}." if side else f"Roll: {working(roll)}."
        case r.CptsRolled(results):
            return " ".join(map(cpts_text, results))
        case r.AircraftRolled():
            result = stop(outcome.aircraft) if outcome.aircraft else "See your aircraft table."
            return f"Aircraft: {working(outcome.roll, outcome.bonus)}. {result}"
        case r.TurnsRolled(roll=roll):
            return f"For how long: {working(roll)}. {lasting_text(outcome)}"
        case r.Sabotaged(tests=tests):
            dice = ", ".join(f"{test.name} rolls {test.roll.total}" for test in tests[:-1])
            return f"Sabotage: {sabotage_verdict(outcome)}" + (f" Before that, {dice}." if dice else "")
        case r.ScareRolled(new_tests=tests, edge_cm=edge_cm):
            orders = (f"{t.name} rolls {t.roll.total} and {scare_order(t.result, f'{edge_cm} cm')}." for t in tests)
            return " ".join([f"Panzer Scare, {len(tests)} more:" if outcome.earlier else "Panzer Scare:", *orders])
        case r.AttackRolled():
            return attack_sentence(outcome, None)
    return ""


def _restored(outcomes: Sequence[Outcome[State]]) -> str:
    """What the referee must put right on the table, for the stands that a withdrawn shot no longer touches."""
    hit_anew = {each.stand.id for each in outcomes if isinstance(each, r.ResultSet) and each.stand}
    stands = (each.stand for each in outcomes if isinstance(each, r.ShotWithdrawn) and each.restores)
    states = (
        (s, [*([] if s.status == Status.ON_TABLE else [s.status]), *s.markers])
        for s in stands
        if s and s.id not in hit_anew
    )
    return " ".join(f"{stand.label} is now {listed(now) or 'unharmed'}." for stand, now in states)


def action_text(outcomes: Sequence[Outcome[State]]) -> str:
    """One action's line in the log. A shot and the result that the table gave it make one sentence."""
    shots = {each.id for each in outcomes if isinstance(each, r.AttackRolled)}
    read_off = [each for each in outcomes if shots and isinstance(each, r.ResultSet) and each.read_by]

    def worded(outcome: Outcome[State]) -> str:
        if isinstance(outcome, r.AttackRolled):
            return attack_sentence(outcome, next((each for each in read_off if outcome.id in (0, each.shot)), None))
        return "" if outcome in read_off else sentence(outcome)

    text = " ".join(filter(None, (*map(worded, outcomes), _restored(outcomes))))
    struck = [each.stand.label for each in outcomes if isinstance(each, r.RallySet) and each.withdrawn]
    rolled_again = any(isinstance(each, r.Rallied) for each in outcomes)
    return f"{text} The rally of {listed(struck)} is struck out." if struck and not rolled_again else text


def warnings(outcomes: Sequence[Outcome[State]]) -> str:
    """All that one action warns of. What must be put on the table comes before the cards that were not dealt."""
    in_order = sorted(outcomes, key=lambda outcome: isinstance(outcome, o.TurnSet))
    return " ".join(dict.fromkeys(filter(None, (*map(warning, in_order), _restored(outcomes)))))


def warning(outcome: Outcome[State]) -> str:
    """What the referee should be told at once, beyond the log."""
    if isinstance(outcome, o.CardDrawn) and not outcome.expected:
        return "The app did not have that card in the draw pile. It is taken; the pile can be corrected."
    if isinstance(outcome, o.StandsSet) and outcome.why in (o.StandChange.ARRIVED, o.StandChange.REVEALED):
        return _stands(outcome)
    if isinstance(outcome, s.RemindersDue):
        return " ".join(f"Reminder: {stop(reminder.text)}" for reminder in outcome.reminders)
    if isinstance(outcome, o.TurnSet) and (outcome.undealt or outcome.unaimed):
        cards = [f"{counted(outcome.undealt, 'sequence card')} not dealt"] if outcome.undealt else []
        strikes = [f"the {listed(outcome.unaimed, 4)} never aimed"] if outcome.unaimed else []
        return f"Turn {outcome.turn - 1} ended with {', and '.join(strikes + cards)}. Undo goes back to it."
    if isinstance(outcome, o.BreakPointReached):
        return f"{sentence(outcome)} What follows is for you to say."
    if isinstance(outcome, o.CptsChanged) and outcome.cpts.left < 0:
        return f"The {outcome.cpts.side.label} side has now spent more Cpts than it has."
    return " ".join(cautions(outcome)) if isinstance(outcome, r.AttackRolled) else ""


@lru_cache(maxsize=128)
def line_of(action: Action[State]) -> str:
    """The board and every phone show the same few lines again and again."""
    return action_text(action.outcomes)
