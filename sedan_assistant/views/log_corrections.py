"""The ways in which a line of the log can be put right."""

from collections.abc import Iterator
from contextlib import suppress

from sedan_assistant.journal import Action
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.outcomes import CardDrawn
from sedan_assistant.rules.battle.rolls import AttackRolled, Rallied, RallySet, ResultSet, Sabotaged, TurnsRolled
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.attack import aim_of
from sedan_assistant.rules.combat.rally import SetRallied, StrikeOutRally, past_rally
from sedan_assistant.rules.combat.results import SetResult, StrikeOutShot, results_on_offer
from sedan_assistant.rules.combat.volleys import Fired, look_back
from sedan_assistant.rules.corrections.redraws_and_rerolls import TakeBackCard
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.views.desk import Page
from sedan_assistant.views.offers import Change, Menu, Offer, change
from sedan_assistant.views.secrecy import Seen


def corrections_for(tables: Tables, journal: Seen[State], action: Action[State], console: str = "") -> list[Offer]:
    if action.undone:
        return []
    shot, rally, draws = 0, 0, {}
    for outcome in action.outcomes:
        match outcome:
            case AttackRolled():
                shot = outcome.id_in(action.state)
            case ResultSet():
                shot = outcome.shot
            case Rallied():
                rally = action.state.roll_id(Rallied)
            case RallySet():
                rally = outcome.rally
            case CardDrawn():
                draws[outcome.id] = outcome.card
            case Sabotaged(task) | TurnsRolled(task):
                draws[task.id] = task.card or tables.book.cards[task.kind]
    offers: list[Offer] = []
    # What was struck out or rolled again has nothing left to put right.
    with suppress(Refusal):
        offers += _of_attack(tables, look_back(journal.newest_first(), shot).shots, console) if shot else ()
        offers += _of_rally(past_rally(journal.newest_first(), rally), rally) if rally else ()
    return offers + [
        Offer(f"Take back “{shorten(card.title, 44)}”", TakeBackCard(draw))
        for draw, card in draws.items()
        if draw not in journal.state.taken_back
    ]


def result_menu(tables: Tables, fired: Fired) -> Menu:
    now, target = fired.said.result if isinstance(fired.said, ResultSet) else None, shorten(fired.attack.target, 34)
    results = results_on_offer(tables.user.combat, fired.attack)
    offers = (
        Offer(f"{target}: {each.label.lower()}", SetResult(fired.id, each), chosen=each == now) for each in results
    )
    return Menu(f"Result for {target}", tuple(offers))


def aim_anew(shots: list[Fired], console: str) -> Change:
    """Brings a past attack back to the Attack page, to be corrected."""
    attack = aim_of(shots, console)
    return change(page=Page.SHOT, behind=None, attack=attack, settled=False, typed="", extras=False, asked=False)


def _of_attack(tables: Tables, shots: list[Fired], console: str) -> Iterator[Offer]:
    for menu in (result_menu(tables, each) for each in shots):
        yield from filter(None, menu.offers) if len(shots) < 3 else [Offer(f"{menu.name}…", menu)]
    yield Offer("Change its firer, target, range or modifiers…", aim_anew(shots, console))
    yield Offer("Strike the shot out", StrikeOutShot(shots[0].id))


def _of_rally(rallied: Rallied, rally: int) -> Iterator[Offer]:
    for test in rallied.tests:
        other = "did not rally" if test.rallies else "rallied after all"
        yield Offer(f"{shorten(test.stand.label, 34)} {other}", SetRallied(rally, test.stand.id, not test.rallies))
    yield Offer("Strike the rally out", StrikeOutRally(rally))
