"""A game's set-up as a scenario, and stands as an army list that reads back the same."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from attrs import evolve

from sedan_assistant.importing.armies.lists import lines_of, read_army
from sedan_assistant.journal import Journal
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.outcomes import CardDrawn, StandsSet
from sedan_assistant.rules.battle.scenario import Arrival, HiddenStands, Objective, Orders, Reminder, Scenario
from sedan_assistant.rules.battle.secret_outcomes import RemindersDue
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.sequence import side_of_player
from sedan_assistant.rules.forces.roster import lines_for, typed
from sedan_assistant.rules.pieces import DECKS, Copies, DeckName, Due, EffectKind, Kind, Side, Stand
from sedan_assistant.rules.pieces.stands import Line
from sedan_assistant.rules.running import carried_over
from sedan_assistant.rules.tables.model import Tables

# Options left out of a scenario: how the table is run is up to the referee, and Player 1 has its own key.
_NOT_OF_A_SCENARIO = ("dice", "cards", "first_player")


def army_list(tables: Tables, lines: Iterable[Line]) -> str:
    return "\n".join(_entry(tables, line) for line in lines)


def _entry(tables: Tables, line: Line) -> str:
    """Returns the plainest text that `read_army` reads back as this line's count, name, type and kind."""
    type_name, kind = typed(tables, line)
    known = type_name if tables.find(type_name) else ""
    for text in (f"{line.count} x {line.name}", f"{line.count} x {line.name} ({kind})"):
        with suppress(Refusal):
            # Among others, a line might be taken for a heading or a note.
            entries = read_army(tables, f"{text}\n1 x infantry")
            if lines_of(entries)[:-1] == (Line(line.count, line.name, kind, known),) and not entries[0].remark:
                return text
    return f'{line.count} x {known or "stand"} ({kind}) named "{line.name}"'


def scenario_of(tables: Tables, journal: Journal[State]) -> Scenario:
    """Returns the game's set-up before the first card was drawn, with stands that joined later as arrivals."""
    now, start = journal.state, journal.standing()[0].state
    for action in journal.standing():
        if action.state.turn > 1 or any(isinstance(outcome, CardDrawn) for outcome in action.outcomes):
            break
        start = action.state
    opening, old = journal.standing()[0].state, now.scenario or Scenario("")
    printed = Tables(tables.book)
    decks = {name: _copies(printed, name, start) for name in DECKS}
    own_cards = {name: held for name in DECKS if (held := _own_cards(printed, name, start))}
    timed = (e for e in start.effects if e.kind == EffectKind.REMINDER)
    known = [Reminder(e.first, e.text, e.last if e.last != e.first else None) for e in timed]
    # What was due on turn 1 has happened already, so only the opening's outcomes tell how it was planned.
    outcomes = [outcome for action in journal.standing() if action.state.turn == 1 for outcome in action.outcomes]
    due = (outcome for outcome in outcomes if isinstance(outcome, RemindersDue))
    told = {(each.turn, each.text) for outcome in due for each in outcome.reminders}
    reminders = [evolve(each, secret=(each.turn, each.text) in told) for each in known]
    added = (stand for outcome in outcomes if isinstance(outcome, StandsSet) for stand in outcome.stands)
    planned = {stand.id: stand.due for stand in reversed(list(added)) if stand.due}
    defaults = tables.book.default_options
    options = now.options if start.options["sequence"] == "on" else carried_over(tables.book, now)
    return Scenario(
        title=now.outline.title,
        turns=now.outline.last_turn,
        first=side_of_player(now, 1),
        briefing=old.briefing,
        note=old.note,
        german=_orders(tables, old.german, Side.GERMAN, planned, opening, now),
        french=_orders(tables, old.french, Side.FRENCH, planned, opening, now),
        objectives=tuple(_as_first_held(start, now)),
        reminders=(*reminders, *start.secret_reminders),
        options={k: v for k, v in options.items() if v != defaults.get(k, v) and k not in _NOT_OF_A_SCENARIO},
        decks={name: copies for name, copies in decks.items() if copies},
        # The battle's own tables have the referee's mixed in.
        tables=evolve(old.tables, cards=own_cards),
        map=old.map,
        practice=old.practice,
    )


def _as_first_held(start: State, now: State) -> Iterator[Objective]:
    first = list(start.outline.objectives)
    for each in now.outline.objectives:
        if then := next((other for other in first if other.name == each.name), None):
            first.remove(then)
        yield evolve(each, held_by=then.held_by) if then else each


def _copies(printed: Tables, name: DeckName, state: State) -> dict[str, int]:
    usual = {each.card.key: each.count for each in printed.deck(name)}
    return {c.card.key: c.count for c in state.decks[name].contents() if usual.get(c.card.key, c.count) != c.count}


def _own_cards(printed: Tables, name: DeckName, state: State) -> tuple[Copies, ...]:
    usual = {each.card for each in printed.deck(name)}
    return tuple(each for each in state.decks[name].contents() if printed.tied(each.card) not in usual)


def _orders(tables: Tables, old: Orders, side: Side, planned: Mapping[int, Due], start: State, now: State) -> Orders:
    """Returns one side's Orders, with its stands grouped by when they arrive or where they hide."""
    groups: dict[Due | str | None, list[Stand]] = defaultdict(list)
    kept, survivors = {each.tag: each for each in old.stands}, []
    for stand in (stand for stand in now.stands if stand.side == side):
        if stand.tag in kept:
            survivors.append(evolve(kept[stand.tag], name=stand.name, type=stand.type, kind=stand.kind))
        elif stand.in_roster:
            due = planned.get(stand.id) or stand.due or (Due(stand.joined) if stand.joined > 1 else None)
            hiding = (start.find_stand(stand.id) or stand).hiding
            # A minefield starts hidden anyway, so it is listed as hidden only for its note of where.
            groups[due or (None if stand.kind == Kind.MINEFIELD and not hiding else hiding)].append(stand)
    texts = {key: army_list(tables, lines_for(stands)) for key, stands in groups.items()}
    arrivals = tuple(
        Arrival(due.turn, text, due.where, due.secret) for due, text in texts.items() if isinstance(due, Due)
    )
    hidden = tuple(HiddenStands(text, where) for where, text in texts.items() if isinstance(where, str))
    return Orders(old.briefing, texts.get(None, ""), arrivals, hidden, tuple(survivors))
