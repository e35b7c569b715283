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
from sedan_assistant.rules.battle import secret_outcomes as n
from sedan_assistant.rules.battle.attacks import AttackRolled, ResultSet, led_to
from sedan_assistant.rules.battle.facts import ByHand, Refolded, StruckOut, TurnSet
from sedan_assistant.rules.battle.scenario import Outline
from sedan_assistant.rules.battle.state import Cpts, State, Task, TaskKind
from sedan_assistant.rules.cpts import cpts_this_turn
from sedan_assistant.rules.forces.roster import own_name
from sedan_assistant.rules.pieces import SIDES, STANDARD, DeckName, Effect, Kind, Status
from sedan_assistant.views.shots import attack_sentences, cautions, result_sentence, worked_sum
from sedan_assistant.views.stand_text import hidden_words
from sedan_assistant.views.wording import at_place, counted, listed, shown_title, stop, working

REMINDER_IS_DUE = "A secret reminder is due"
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
        case TaskKind.ASSAULT:
            return "Assault"
        case TaskKind.STRIKE:
            assert task.firer and task.firer.strike
            return f"{task.firer.side.label} {task.firer.strike.label.lower()}"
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
    less = f", less {result.costs} spent already: {cpts_left(result)}" if result.costs else ""
    return f"{result.side.label} Cpts: {working(result.roll)}{halved}{less}."


def cpts_left(cpts: Cpts) -> str:
    """Words the Cpts left, never as a negative number: cut lines can halve Cpts that are already spent."""
    return f"{cpts.left} left" if cpts.left >= 0 else f"none left ({cpts.spent + cpts.costs} spent of {cpts.points})"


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
    if not result.victim:
        return "No French AFV can be sabotaged, so there is no effect."
    if not result.tests:
        return f"{result.name} is the only AFV at risk, and is immobilised with no roll."
    return f"{result.name} rolls {result.tests[-1].roll.total} and is immobilised."


def _stands(change: o.StandsSet) -> str:
    first, names = change.stands[0], listed(stand.label for stand in change.stands)
    if change.why == o.StandChange.REVEALED:
        return f"Revealed: {names}."
    if change.why in (o.StandChange.HIDDEN, o.StandChange.WHERE):
        return f"{names} is now {stop(hidden_words(first.hiding or ''))}"
    if change.why == o.StandChange.ARRIVED:
        return (
            f"{first.side.label} arrivals, {at_place(change.where)}: {names}."
            if change.where
            else f"{first.side.label} arrivals: {names}."
        )
    if first.due and change.why in (o.StandChange.ADDED, o.StandChange.DELAYED):
        return f"{names}: due on turn {first.due.turn}."
    if change.why == o.StandChange.MOVED:
        return f"{'Taken into reserve' if first.off_table else 'Brought on from reserve'}: {names}."
    if change.why == o.StandChange.KIND:
        return f"{names}: counted as {first.kind.label}."
    if change.why == o.StandChange.TYPE:
        return stop(listed(f"{each.label} is of the type {each.type}" for each in change.stands))
    if change.why == o.StandChange.NAME:
        return f"{first.type} ({first.tag}) is now called {stop(first.name)}"
    if change.why == o.StandChange.SKILL:
        return f"{names} is {first.skill.label}." if first.skill else f"{names} has the skill of its side."
    if change.why == o.StandChange.GUN:
        return f"{names} has the {stop(change.gun)}"
    if first.is_hidden:
        return f"{first.side.label} stands, {hidden_words(first.hiding or '')}: {names}."
    if not first.in_roster or first.status != Status.ON_TABLE:
        # An AFV that was given no type is called “AFV” already.
        kind = "" if first.name == first.kind.label else f" {first.kind.label}"
        return f"{first.side.label}{kind} {names}: {first.status}."
    types = Counter((own_name(stand), stand.kind) for stand in change.stands)
    lines = (f"{k} × {name}" + ("" if name == kind.label else f" ({kind.label})") for (name, kind), k in types.items())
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


def _rally_roll(test: r.UnitRoll) -> str:
    fate = "rallies" if test.rallies else f"stays {listed(test.markers)}"
    return f"{test.name} {fate}: {worked_sum(test.roll, (), test.modifiers)}."


def _by_hand(change: ByHand) -> Iterator[str]:
    if change.status:
        yield f"{change.name}: {change.status}."
    if change.spares is not None:
        yield f"{change.name} is cleared."
    if change.clears:
        yield f"{change.name} is no longer {stop(listed(change.clears))}"
    if change.adds:
        yield f"{change.name}: {stop(listed(change.adds))}"


def _refolded(told: Refolded) -> Iterator[str]:
    name, states = told.name, [*([] if told.status == Status.ON_TABLE else [told.status]), *told.markers]
    if told.status != told.was and told.status.is_lost:
        yield f"{name} has now run away." if told.status == Status.RAN_AWAY else f"{name} is now destroyed."
    elif told.status.is_lost:
        yield f"{name} is still lost."
    elif told.was.is_lost:
        yield f"{name} is back on the table, {stop(listed(states) or 'unharmed')}"
    elif told.status != told.was or told.gained:
        yield f"{name} is now {stop(listed(states) or 'unharmed')}"
    elif told.cleared:
        yield f"{name} is no longer {stop(listed(told.cleared))}"
    if told.doubt:
        yield f"The {told.doubt} of {name} on turn {told.doubt_turn} now looks wrong, but stays as it was played."
    if told.masked_by:
        yield f"The change by hand to {name} on turn {told.masked_turn} still stands, and overrules the correction."


def _lapses(told: Sequence[Refolded]) -> Iterator[str]:
    for cleared in dict.fromkeys(each.cleared for each in told):
        names = [each.name for each in told if each.cleared == cleared]
        yield f"{listed(names)} {'are' if len(names) > 1 else 'is'} no longer {stop(listed(cleared))}"


def _task_closed(task: Task) -> str:
    if task.kind == TaskKind.ASSAULT:
        return f"The assault of {task.names[0]} on {task.names[1]} is not fought."
    if task.kind == TaskKind.STRIKE:
        return f"The {task_name(task)} of turn {task.turn} is dropped, with no target."
    return f"{task_name(task)} (turn {task.turn}) is skipped."


TEST_WORDS = {
    r.Test.PASSES: "rallied after all",
    r.Test.FAILS: "did not rally",
    r.Test.HOLDS: "held in the Panzer Scare",
    r.Test.PANICS: "panicked in the Panzer Scare",
    r.Test.RUNS: "ran away in the Panzer Scare",
    None: "did not take the Panzer Scare",
}


def sentence(outcome: Outcome[State], state: State = State()) -> str:  # noqa: B008
    """Words an outcome, or returns "" for bookkeeping. `state` follows its action, so it has the second markers."""
    match outcome:
        case o.BattleStarted():
            return "The battle begins."
        case s.ScenarioSet(scenario):
            return f"Scenario: {stop(scenario.title)}"
        case o.Said(text):
            return text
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
        case n.Noted(text=text, private=private):
            return f"{'Private note' if private else 'Note'}: {text}"
        case n.NoteChanged(text=text, private=private):
            return (
                f"A {'private note' if private else 'note for the report'} now reads: {text}"
                if text
                else "A note is removed."
            )
        case n.RolledPrivately(roll):
            return f"Private roll: {working(roll)}."
        case n.RemindersCameDue(reminders):
            due = (f"A secret reminder is due: {stop(each.text)}" for each in reminders if each.text)
            return " ".join(due) or REMINDER_IS_DUE + "."
        case n.RemindersKept():
            return "The referee keeps a reminder secret."
        case n.RemindersPutBack(reminders):
            return " ".join(f"Secret reminder for turn {each.turn}: {stop(each.text)}" for each in reminders)
        case o.OptionSet():
            return f"{outcome.label}: {outcome.choice}."
        case TurnSet(lapsed, turn=turn):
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
            return "The air strike that the fighters cancelled is fired after all."
        case o.CardTakenBack(_, card, turn) if card:
            return f"“{card.title}” of turn {turn} is taken back."
        case ResultSet():
            return result_sentence(outcome, led_to(state, outcome.fact, outcome.stand))
        case r.Rallied(tests, needs):
            return " ".join([f"Rally, needing {needs}.".replace("-", "−"), *map(_rally_roll, tests)])
        case r.TestSet(name=name, result=result):
            return f"{name} {TEST_WORDS[result]}."
        case ByHand():
            return " ".join(_by_hand(outcome))
        case Refolded():
            return " ".join(_refolded(outcome))
        case o.BreakPointReached(side, _, 0):
            return f"The {side.label} side is no longer at its break point."
        case o.BreakPointReached(side, lost):
            return f"The {side.label} side has lost {counted(lost, 'stand')}, and is at its break point."
        case StruckOut(what="strike", names=names):
            return f"The {listed(names)} is struck out."
        case StruckOut(what=what, names=names) if what:
            return f"The {what} {'to' if what == 'change by hand' else 'of'} {listed(names)} is struck out."
        case o.CptsChanged(cpts, spent) if spent:
            change = f"{abs(spent)} {'spent' if spent > 0 else 'added' if cpts.spent < 0 else 'given back'}"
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
        case o.TaskOpened(task) if task.kind == TaskKind.ASSAULT and state.scare_spent:
            return f"The assault of {task.names[0]} on {task.names[1]} can now be fought."
        case o.TaskOpened(task) if task.kind == TaskKind.ASSAULT:
            return f"{task.names[0]} assaults {task.names[1]}, once the Panzer Scare allows it."
        case o.TaskOpened(task) if task.kind not in (TaskKind.SCARE, TaskKind.STRIKE):
            return f"To do: {stop(task_name(task))}"
        case o.TaskClosed(task, True):
            return _task_closed(task)
        case o.StandsSet():
            return _stands(outcome)
        case o.StandsRemoved(stands):
            return f"Struck from the list: {stop(listed(stand.label for stand in stands))}"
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
            return " ".join(
                [f"Panzer Scare, {len(tests)} more:" if tests != outcome.tests else "Panzer Scare:", *orders]
            )
        case AttackRolled(shots):
            no_card = "" if outcome.draw or shots[0].band else " It was fired with no card."
            return attack_sentences(state, outcome) + no_card
    return ""


def warnings(outcomes: Sequence[Outcome[State]]) -> str:
    """Returns one action's warnings. What must be put on the table comes before the cards that were not dealt."""
    in_order = sorted(outcomes, key=lambda outcome: isinstance(outcome, TurnSet))
    if any(isinstance(each, TurnSet) for each in outcomes):
        in_order = [each for each in in_order if not isinstance(each, Refolded)]
    return " ".join(dict.fromkeys(filter(None, map(warning, in_order))))


def overspent(outcomes: Sequence[Outcome[State]], state: State) -> str:
    """Says which side these outcomes have cost more Cpts than it had."""
    paid = {side for each in outcomes if isinstance(each, r.Rolled) for side, cost in each.costs() if cost}
    short = (now for side in sorted(paid) if (now := cpts_this_turn(state, side)) and now.left < 0)
    return " ".join(f"The {each.side.label} side is now {counted(-each.left, 'Cpt')} overspent." for each in short)


def board_notice(outcomes: Sequence[Outcome[State]], state: State) -> str:
    return " ".join(filter(None, (warnings(outcomes), overspent(outcomes, state), past_the_end(outcomes, state))))


def hiding_hint(outcomes: Sequence[Outcome[State]]) -> str:
    """Tells whoever has just hidden something on the laptop where it has gone."""
    changes = [each for each in outcomes if isinstance(each, o.StandsSet)]
    if any(each.why == o.StandChange.HIDDEN for each in changes):
        return "Hidden stands are under Orders and secrets. To fire with one, type its tag."
    added = (stand.kind for each in changes if each.why == o.StandChange.ADDED for stand in each.stands)
    return "A minefield starts hidden. It is listed under Orders and secrets." if Kind.MINEFIELD in added else ""


def warning(outcome: Outcome[State]) -> str:
    if isinstance(outcome, o.CardDrawn) and not outcome.expected:
        return "The app did not have that card in the draw pile. It is taken; the pile can be corrected."
    if isinstance(outcome, o.StandsSet) and outcome.why in (o.StandChange.ARRIVED, o.StandChange.REVEALED):
        return _stands(outcome)
    if isinstance(outcome, n.RemindersDue):
        return " ".join(f"Reminder: {stop(reminder.text)}" for reminder in outcome.reminders)
    if isinstance(outcome, TurnSet) and outcome.undealt:
        return f"Turn {outcome.turn - 1} ended with {counted(outcome.undealt, 'sequence card')} not dealt."
    if isinstance(outcome, Refolded | n.RemindersCameDue) or (
        isinstance(outcome, o.TaskClosed) and outcome.task.kind == TaskKind.ASSAULT
    ):
        return sentence(outcome)
    if isinstance(outcome, o.BreakPointReached):
        return sentence(outcome)
    if isinstance(outcome, o.Said) and outcome.warns:
        return outcome.text
    if isinstance(outcome, o.CptsChanged) and outcome.cpts.left < 0:
        return f"The {outcome.cpts.side.label} side has now spent more Cpts than it has."
    return (
        " ".join(each for shot in outcome.shots for each in cautions(shot)) if isinstance(outcome, AttackRolled) else ""
    )


@lru_cache(maxsize=128)
def line_of(action: Action[State]) -> str:
    """Returns an action's log line. It is cached, since the board and every phone keep showing the same few."""
    new_turn = any(isinstance(each, TurnSet) for each in action.outcomes)
    lapses = [each for each in action.outcomes if new_turn and isinstance(each, Refolded) and each.cleared]
    said = (sentence(each, action.state) for each in action.outcomes if each not in lapses)
    return " ".join(filter(None, (*said, *_lapses(lapses), _cost(action), *_made_by(action))))


def _made_by(action: Action[State]) -> Iterator[str]:
    for seat in (each.seat for each in action.outcomes if isinstance(each, o.MadeBy)):
        yield f"By the {seat.capitalize()} player." if seat in SIDES else "By the referee."


def _cost(action: Action[State]) -> str:
    """Words the Cpts that a new attack or rally cost. A correction or a re-roll is not paid for again."""
    if any(isinstance(each, o.Corrected) for each in action.outcomes):
        return ""
    cost = sum(cost for each in action.outcomes if isinstance(each, r.Rolled) for _, cost in each.costs())
    return f"It costs {counted(cost, 'Cpt')}." if cost else ""


def turn_of(action: Action[State]) -> int:
    """Returns the action's turn. A roll that waited over Next turn belongs to the turn in which it was begun."""
    if any(isinstance(each, o.Corrected) for each in action.outcomes):
        return action.state.turn
    rolls = (each for each in action.outcomes if isinstance(each, r.Rolled))
    return next((each.turn for each in rolls if not any(roll.kept for _, roll in each.rolls())), action.state.turn)
