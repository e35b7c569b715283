"""What the players' screen shows: only what both players have seen happen."""

from itertools import islice

from attrs import evolve

from sedan_assistant.journal import Journal
from sedan_assistant.records import frozen
from sedan_assistant.reports import sentences
from sedan_assistant.reports.situation import About, CardFace, Chip, card_face, chips
from sedan_assistant.reports.wording import listed, sum_text, working
from sedan_assistant.rules import outcomes as o
from sedan_assistant.rules import rolls as r
from sedan_assistant.rules.dice import Roll
from sedan_assistant.rules.state import State
from sedan_assistant.rules.tables import Rulebook

_MOST_EFFECTS = 8


@frozen
class PlayersView:
    turn: str
    effects: list[Chip]
    measure: str = ""
    card: CardFace | None = None
    # Each roll, with the tone of the side that made it.
    rolls: tuple[tuple[str, Roll], ...] = ()
    total: str = ""
    caption: str = ""

    def described(self) -> str:
        card = (self.card.title, self.card.note) if self.card else ()
        texts = (self.turn, *(chip.text for chip in self.effects), *card, self.total, self.caption, self.measure)
        return ". ".join(text[:300] for text in texts if text)


def players_view(book: Rulebook, journal: Journal[State], measure: str) -> PlayersView:
    state = journal.state
    # Set-up warnings would give away a roster.
    effects = [chip for chip in chips(book, state) if chip.about != About.FORCES]
    if len(effects) > _MOST_EFFECTS:
        effects[_MOST_EFFECTS - 1 :] = [Chip(f"and {len(effects) - _MOST_EFFECTS + 1} more", "german")]
    view = PlayersView(f"Turn {state.turn}", effects, measure)
    for action in islice(journal.newest_first(), 200):
        for outcome in action.outcomes:
            if isinstance(outcome, o.CardDrawn):
                return evolve(view, card=card_face(book, state, outcome.deck))
            if isinstance(outcome, r.Rolled) and (rolls := list(outcome.rolls())):
                total, caption = _headline(outcome)
                shown = tuple((side or "go", roll) for side, roll in rolls[-8:])
                return evolve(view, rolls=shown, total=total, caption=caption)
    return view


def _headline(rolled: r.Rolled) -> tuple[str, str]:
    match rolled:
        case r.AttackRolled():
            who = f"{rolled.firer}, {'≈' * (rolled.origin == 'estimated')}{rolled.roll.dice} at {rolled.band} range."
            verdict = sentences.verdict_text(rolled)
            return sum_text(rolled.roll, rolled.modifier), f"{verdict}. {who}" if verdict else who
        case r.DiceRolled(roll):
            return sum_text(roll), working(roll)
        case r.CptsRolled(results):
            halved = "The cut lines halve the French." * any(result.halved for result in results)
            return "Cpts", " ".join([*(f"{c.side.label} {c.points}." for c in results), halved])
        case r.ScareRolled(tests):
            fates = [(word, [t.name for t in tests if t.result == word]) for word in (r.Test.RUNS, r.Test.PANICS)]
            said = [f"{word.capitalize()}: {listed(names, 4)}." for word, names in fates if names]
            return "Panzer Scare", " ".join(said) or "All hold."
        case r.Sabotaged():
            return "Sabotage", sentences.sabotage_verdict(rolled)
        case r.AircraftRolled():
            return sum_text(rolled.roll, rolled.bonus), f"Aircraft. {rolled.aircraft}"
    assert isinstance(rolled, r.TurnsRolled)
    return sum_text(rolled.roll), sentences.lasting_text(rolled)
