"""A battle's outcomes as plain sentences. They use nothing but what was stored."""

from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from sedan_assistant.journal import Outcome
from sedan_assistant.refusal import shorten
from sedan_assistant.reports.shots import attack_sentence, cautions, result_sentence
from sedan_assistant.reports.wording import counted, listed, say, stop, working
from sedan_assistant.rules import outcomes as o
from sedan_assistant.rules import rolls as r
from sedan_assistant.rules import scenario_outcomes as s
from sedan_assistant.rules.cards import DeckName
from sedan_assistant.rules.effects import Effect
from sedan_assistant.rules.forces import own_name
from sedan_assistant.rules.stands import Status
from sedan_assistant.rules.state import Cpts, State, Task, TaskKind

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
        return say("from turn {first}", first=effect.first)
    if effect.first == effect.last:
        return say("on turn {first}", first=effect.first)
    return say("from turn {first} through turn {last}", first=effect.first, last=effect.last)


def effect_text(effect: Effect) -> str:
    return say(effect.traits.log_line, span=span(effect), text=stop(effect.text))


def lasting_text(rolled: r.TurnsRolled) -> str:
    also = say(" An earlier cut lasts through turn {turn}.", turn=rolled.through)
    return effect_text(rolled.effect) + also * (rolled.through != rolled.effect.last)


def scare_order(result: r.Test, edge: str) -> str:
    if result == r.Test.PANICS:
        return say("panics: put it {edge} from the French edge, unless it is nearer already", edge=edge)
    return "runs away: take it out of play" if result == r.Test.RUNS else "holds: it stays put"


def cpts_text(result: Cpts) -> str:
    template = (
        "{side} Cpts: {working}, halved to {points} by the cut lines." if result.halved else "{side} Cpts: {working}."
    )
    return say(template, side=result.side.capitalize(), working=working(result.roll), points=result.points)


def _draw(draw: o.CardDrawn) -> str:
    title = f"{draw.card.title} ({draw.detail})" if draw.detail else draw.card.title
    if draw.card.key == "standard":
        title = title[0].lower() + title[1:]
    template = "{deck}, drawn at the table: {title}" if draw.real else "{deck}: {title}"
    text = say(template, deck=DECK_NAMES[draw.deck], title=stop(title))
    if draw.card.is_own and draw.card.text:
        text += " " + stop(draw.card.text)
    if not draw.expected:
        text += " Warning: the app did not have this card in the draw pile. It is taken all the same."
    return text


def _swap(swap: o.CardSwapped) -> str:
    if not swap.where:
        return "The French deck has no bombardment left, so there is no effect."
    if swap.given != "none":
        return say("A bombardment is back in the French {where}.", where=swap.where.label)
    if swap.real:
        template = "French player: swap a bombardment in your {where} for a no-support card."
    else:
        template = "A bombardment in the French {where} is now a no-support card, for good."
    return say(template, where=swap.where.label)


def sabotage_verdict(result: r.Sabotaged) -> str:
    if result.victim is None:
        return "No French AFV can be sabotaged, so there is no effect."
    if not result.tests:
        return say("{name} is the only AFV at risk, and is immobilised with no roll.", name=result.victim.label)
    return say("{name} is immobilised, on roll {count}.", name=result.victim.label, count=len(result.tests))


def _stands(change: o.StandsSet) -> str:
    first, names = change.stands[0], listed(stand.label for stand in change.stands)
    if first.is_secret:
        return "Something that is still secret is put off." * (change.why == o.StandChange.DELAYED)
    if change.why == o.StandChange.ARRIVED:
        template = "{side} arrivals, at {where}: {names}." if change.where else "{side} arrivals: {names}."
        return say(template, side=first.side.label, where=change.where, names=names)
    if first.due and change.why in (o.StandChange.ADDED, o.StandChange.DELAYED):
        return say("{names}: due on turn {turn}.", names=names, turn=first.due.turn)
    if change.why == o.StandChange.STATUS:
        return say("{names}: {status}.", names=names, status=first.status)
    if change.why == o.StandChange.KIND:
        return say("{names}: counted as {kind}.", names=names, kind=first.kind.label)
    if change.why == o.StandChange.TYPE:
        return stop(
            listed(say("{name} is of the type {type}", name=each.label, type=each.type) for each in change.stands)
        )
    if change.why == o.StandChange.NAME:
        return say("{type} ({tag}) is now called {name}", type=first.type, tag=first.tag, name=stop(first.name))
    if change.why == o.StandChange.MARKED:
        return say("{names}: {marker}", names=names, marker=stop(change.marker))
    if change.why == o.StandChange.CLEARED:
        template = "{names} is no longer {marker}" if change.marker else "{names} is cleared."
        return say(template, names=names, marker=stop(change.marker))
    if not first.in_roster or first.status != Status.ON_TABLE:
        return say("French AFV {names}: {status}.", names=names, status=first.status)
    types = Counter((own_name(stand), stand.kind) for stand in change.stands)
    stands = listed((f"{count} × {name} ({kind.label})" for (name, kind), count in types.items()), 30)
    return say("The {side} roster gains {stands}.", side=first.side.capitalize(), stands=stands)


def sentence(outcome: Outcome[State]) -> str:
    """Empty for mere bookkeeping."""
    match outcome:
        case o.BattleStarted():
            return "The battle begins."
        case s.ScenarioSet(scenario):
            return say("Scenario: {title}", title=stop(scenario.title))
        case s.TablesSet():
            return "This battle's own tables are set."
        case s.OutlineSet(outline):
            return say("The battle's details are set: {title}", title=stop(outline.title or "no title"))
        case s.ObjectiveHeld(_, objective):
            template = "The {side} side holds {name}" if objective.held_by else "Neither side holds {name}"
            return say(template, side=objective.held_by and objective.held_by.label, name=stop(f"“{objective.name}”"))
        case s.LastTurnPlayed(turn):
            return say("Turn {turn}, the last, is over.", turn=turn)
        case s.BattleEnded(result):
            return say("The battle ends: {result}", result=stop(result)) if result else "The battle goes on."
        case o.Corrected(how):
            return how.capitalize() + ":"
        case o.Noted(text):
            return say("Note: {text}", text=text)
        case o.OptionSet():
            return say("{label}: {choice}.", label=outcome.label, choice=outcome.choice)
        case o.TurnSet(turn, lapsed):
            ended = (say(effect.traits.lapse, text=effect.text) for effect in lapsed)
            return " ".join([say("Turn {turn} begins.", turn=turn), *ended])
        case o.CardDrawn():
            return _draw(outcome)
        case o.Reshuffled(deck, "empty"):
            return say("The {deck} pile is empty, so its discards are shuffled back.", deck=DECK_NAMES[deck])
        case o.Reshuffled(deck):
            return say("The {deck} discards are shuffled back.", deck=DECK_NAMES[deck])
        case o.CardMoved(deck, card, to):
            template = "“{title}” goes to the {deck} {pile}."
            return say(template, title=card.title, deck=DECK_NAMES[deck], pile=to.label)
        case o.CardChanged(deck, _, card, in_pile, in_discards):
            copies = counted(in_pile + in_discards, "copy", "copies")
            template = "The {deck} deck now has {copies} of “{title}”."
            return say(template, deck=DECK_NAMES[deck], copies=copies, title=card.title)
        case o.CardSwapped():
            return _swap(outcome)
        case o.StrikeCancelled(_, fighters):
            return say("The French fighters of turn {turn} cancel it: no support.", turn=fighters.first)
        case o.StrikeRestored():
            return "The air strike that the fighters cancelled stands after all."
        case o.CardTakenBack(_, card, turn) if card:
            return say("“{title}” of turn {turn} is taken back.", title=card.title, turn=turn)
        case r.ResultSet():
            return result_sentence(outcome)
        case r.ShotWithdrawn(rolled_again=False):
            return say("The shot of {firer} is struck out, with its result.", firer=outcome.firer)
        case o.CptsChanged(cpts, spent) if spent:
            template = (
                "{side} Cpts: {count} spent, {left} left."
                if spent > 0
                else "{side} Cpts: {count} given back, {left} left."
            )
            return say(template, side=cpts.side.label, count=abs(spent), left=cpts.left)
        case o.CptsChanged(cpts):
            template = (
                "This turn's {side} Cpts are now halved to {points}."
                if cpts.halved
                else "This turn's {side} Cpts are back to {points}."
            )
            return say(template, side=cpts.side.label, points=cpts.points)
        case o.FightersAlreadyUp():
            return "Fighters are waiting already, and cancel one strike only."
        case o.EffectSet(effect):
            return effect_text(effect)
        case o.EffectEnded(effect):
            return say("“{name}” is ended.", name=effect.name)
        case o.TaskOpened(task) if task.kind != TaskKind.SCARE:
            return say("To do: {task}", task=stop(task_name(task)))
        case o.TaskClosed(task, True):
            return say("{task} (turn {turn}) is skipped.", task=task_name(task), turn=task.turn)
        case o.StandsSet():
            return _stands(outcome)
        case o.StandsRemoved(stands):
            return say("Struck from the list: {names}", names=stop(listed(stand.label for stand in stands)))
        case o.Assaulted(firer, target):
            template = "{firer} assaults {target}. The Panzer Scare comes first; roll the attack after it."
            return say(template, firer=firer, target=target or "French Foot")
        case r.ScareSet(spent):
            return "The Panzer Scare is spent." if spent else "The Panzer Scare is not yet rolled."
        case r.DiceRolled(roll, side):
            return say("{who}: {working}.", who=f"{side.label} roll" if side else "Roll", working=working(roll))
        case r.CptsRolled(results):
            return " ".join(map(cpts_text, results))
        case r.AircraftRolled():
            result = stop(outcome.aircraft) if outcome.aircraft else "See your aircraft table."
            return say("Aircraft: {working}. {result}", working=working(outcome.roll, outcome.bonus), result=result)
        case r.TurnsRolled(roll=roll):
            return say("For how long: {working}. {effect}", working=working(roll), effect=lasting_text(outcome))
        case r.Sabotaged(tests=tests):
            dice = ", ".join(f"{test.name} rolls {test.roll.total}" for test in tests)
            return say("Sabotage: {verdict}{dice}", dice=dice and f" {dice}.", verdict=sabotage_verdict(outcome))
        case r.ScareRolled(tests, edge_cm):
            template = "{name} rolls {face} and {order}."
            orders = (
                say(template, name=t.name, face=t.roll.total, order=scare_order(t.result, f"{edge_cm} cm"))
                for t in tests
            )
            return " ".join(["Panzer Scare:", *orders])
        case r.AttackRolled():
            return attack_sentence(outcome, None)
    return ""


def action_text(outcomes: Sequence[Outcome[State]]) -> str:
    """One action's line in the log. A shot and the result that the table gave it make one sentence."""
    read_off = next((each for each in outcomes if isinstance(each, r.ResultSet) and each.read_by), None)
    said = (
        attack_sentence(each, read_off) if isinstance(each, r.AttackRolled) else sentence(each)
        for each in outcomes
        if each is not read_off
    )
    return " ".join(filter(None, said))


def warning(outcome: Outcome[State]) -> str:
    """What the referee should be told at once, beyond the log."""
    if isinstance(outcome, o.CardDrawn) and not outcome.expected:
        return "The app did not have that card in the draw pile. It is taken; the pile can be corrected."
    if isinstance(outcome, o.StandsSet) and outcome.why == o.StandChange.ARRIVED:
        return _stands(outcome)
    if isinstance(outcome, s.RemindersDue):
        return " ".join(f"Reminder: {stop(reminder.text)}" for reminder in outcome.reminders)
    if isinstance(outcome, o.TurnSet) and outcome.undealt:
        cards = counted(outcome.undealt, "sequence card")
        return f"Turn {outcome.turn - 1} ended with {cards} not dealt. Undo goes back to it."
    if isinstance(outcome, o.CptsChanged) and outcome.cpts.left < 0:
        return f"The {outcome.cpts.side.label} side has now spent more Cpts than it has."
    return " ".join(cautions(outcome)) if isinstance(outcome, r.AttackRolled) else ""


def action_name(outcomes: Sequence[Outcome[State]]) -> str:
    """A word or two for the Undo button."""
    for outcome in outcomes:
        match outcome:
            case o.Corrected(how):
                return how
            case o.StandsSet(why=why) if why != o.StandChange.ADDED:
                return "marker" if why in (o.StandChange.MARKED, o.StandChange.CLEARED) else why
            case o.OptionSet() if len(outcomes) > 1:
                continue
            case o.CardDrawn(deck=deck):
                return f"{deck.capitalize()} card"
            case o.TaskClosed(task):
                return task_name(task)
        if name := _ACTION_NAMES.get(type(outcome)):
            return name
    return "reshuffle"


_ACTION_NAMES: dict[type, str] = {
    r.AttackRolled: "shot",
    r.ResultSet: "result",
    o.CptsChanged: "Cpt",
    o.Assaulted: "assault",
    o.TurnSet: "next turn",
    r.CptsRolled: "Cpts",
    r.DiceRolled: "roll",
    o.Noted: "note",
    o.OptionSet: "option",
    r.ScareRolled: "Panzer Scare",
    o.StandsSet: "forces",
    o.StandsRemoved: "forces",
    o.CardChanged: "cards",
    s.TablesSet: "tables",
    s.OutlineSet: "details",
    s.ObjectiveHeld: "objective",
    s.LastTurnPlayed: "next turn",
    s.BattleEnded: "ending",
}
