"""A Dyle Plan game in words."""

from collections import Counter as Tally
from collections.abc import Iterable
from datetime import date, timedelta

from sedan_assistant.dyle import state as s
from sedan_assistant.dyle.counters import historical_losses, still_owed, strength
from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.dyle.paris import PARIS, held
from sedan_assistant.dyle.sketch import shown_line, sketched_line
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.journal import Outcome
from sedan_assistant.reports.charts import Chart
from sedan_assistant.views.wording import counted, listed, stop

MARK_NAMES = {"mechanized": "German Mechanized", "allied": "Allied unit", "impassable": "No entry", "": "Clear"}
LOSERS = {True: "The French lose", False: "Other armies lose"}
# The months are spelled out here, since strftime would follow the system's language.
_MONTHS = "January February March April May June July August September October November December"


def dates(book: DyleBook, turn: int) -> str:
    first = date.fromisoformat(book.first_day) + timedelta((turn - 1) * book.days_per_turn)
    last = first + timedelta(book.days_per_turn - 1)
    months = _MONTHS.split()
    start = first.day if first.month == last.month else f"{first.day} {months[first.month - 1]} "
    return f"{start}–{'' if first.month == last.month else ' '}{last.day} {months[last.month - 1]} {last.year}"


def turn_text(book: DyleBook, turn: int) -> str:
    return f"Turn {turn} of {book.turns}" if turn <= book.turns else f"Turn {turn}, past the usual {book.turns}"


def ending_text(book: DyleBook, state: DyleState) -> str:
    when = "before turn 1" if state.phase < 0 else f"in {turn_text(book, state.turn).lower()}"
    if state.result is None:
        return f"The game has not been ended. It stands {when}."
    return f"{stop(state.result)} The game ended {when}."


def sentence(outcome: Outcome[DyleState]) -> str:
    prefix = "Correction: " if getattr(outcome, "corrected", False) else ""
    return prefix + _sentence(outcome)


def _sentence(outcome: Outcome[DyleState]) -> str:
    match outcome:
        case s.DyleStarted():
            return "The Dyle Plan begins, with set-up (case A)."
        case s.PhaseBegun(name=name):
            return f"{name} begins."
        case s.ParisChecked(turn, True, owed):
            return f"Paris is threatened on turn {turn}: {owed} strength points must go there and stay (case F)."
        case s.ParisChecked(turn):
            return f"Paris is not threatened on turn {turn} (case F)."
        case s.GarrisonChanged(counters, removed, total, owed):
            verb = "Struck from the garrison" if removed else "Sent to Paris"
            return f"{verb}: {stop(listed(counters))} The garrison has {total} of the {owed} owed."
        case s.LossesChanged(counters, True):
            return f"Struck from the losses: {stop(listed(counters))}"
        case s.LossesChanged(counters):
            lost = {lead: [each for each in counters if each.french == french] for french, lead in LOSERS.items()}
            return " ".join(f"{lead} {stop(listed(own))}" for lead, own in lost.items() if own)
        case s.ChannelReached(None):
            return "Correction: the Germans have not reached the Channel."
        case s.ChannelReached(turn):
            return f"The Germans reach the Channel on turn {turn}."
        case s.Sketched(hexes, mark):
            return f"Sketch: {counted(len(hexes), 'hex', 'hexes')} marked “{MARK_NAMES[mark]}”."
        case s.ParisOptionSet(blocks):
            return f"Option: Allied units in Paris {'keep it safe' if blocks else 'are ignored in the Paris check'}."
        case s.DyleEnded(None):
            return "The game is taken up again."
        case s.DyleEnded(str(result)):
            return f"The game ends: {stop(result)}"
        case s.DyleNoted(text):
            return f"Note: {text}"
    return ""


def action_name(outcome: Outcome[DyleState]) -> str:
    names: dict[type, str] = {
        s.PhaseBegun: "phase",
        s.ParisChecked: "Paris check",
        s.GarrisonChanged: "garrison",
        s.LossesChanged: "losses",
        s.ChannelReached: "Channel",
        s.Sketched: "sketch",
        s.ParisOptionSet: "option",
        s.DyleEnded: "result",
        s.DyleNoted: "note",
    }
    return names[type(outcome)]


def tallied(counters: Iterable[s.Counter]) -> dict[s.Counter, str]:
    return {counter: f"{count} × {counter}" for counter, count in Tally(counters).items()}


def garrison_text(book: DyleBook, state: DyleState) -> str:
    if state.threatened_on is None:
        return "Paris has not been threatened."
    sent, owed = strength(state.garrison), still_owed(book, state)
    duty = f"{owed} more must go to Paris" if owed else "it stays in Paris to the end"
    return f"Paris was threatened on turn {state.threatened_on}. Garrison: {sent} of {book.garrison}; {duty} (case F)."


def sketch_verdict(book: DyleBook, state: DyleState) -> str:
    if not state.marked("mechanized"):
        return "Place a German Mechanized unit to see its line to Paris."
    if (line := sketched_line(book, state)) is not None:
        if not line:
            return "Paris is threatened: a German Mechanized unit is in it."
        return f"Paris is threatened: the shortest open line is {counted(len(line), 'hex', 'hexes')}."
    if longer := shown_line(book, state):
        return f"Paris is not threatened: the shortest open line is {len(longer)} hexes, and the reach is {book.reach}."
    if PARIS in held(allied := state.marked("allied"), state.unit_in_paris_blocks):
        where = "next to" if PARIS in held(allied, False) else "in"
        return f"Paris is not threatened: by our ruling, an Allied unit {where} it closes every line."
    return "Paris is not threatened: no open line reaches it."


def history_text(book: DyleBook, state: DyleState) -> list[str]:
    then, lost = historical_losses(book), state.french_losses
    others = len(state.losses) - len(lost)
    channel = "not reached" if state.channel_turn is None else f"reached on turn {state.channel_turn}"
    return [
        f"French losses: {counted(len(lost), 'unit')}, {counted(strength(lost), 'point')}. "
        f"In history: {len(then)} units, {strength(then)} points.",
        *([f"Not French, and so not counted: {counted(others, 'unit')}."] if others else []),
        f"The Channel: {channel}. In history: turn {book.channel_turn}.",
    ]


def losses_chart(book: DyleBook, state: DyleState) -> Chart:
    lost = Tally(counter.face for counter in state.french_losses)
    faces = list(book.historical_losses)
    now, past = [lost.pop(face, 0) for face in faces], list(book.historical_losses.values())
    if lost:
        faces, now, past = [*faces, "other"], [*now, lost.total()], [*past, 0]
    return Chart("French units lost, by counter", tuple(faces), tuple(now), tuple(past), ("This game", "History"))
