"""The corrections that a line of the log offers, and the mark that a corrected line carries."""

from collections.abc import Collection, Iterator, Sequence

from attrs import evolve

from sedan_assistant.journal import Action, Outcome
from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle.attacks import AttackRolled, ResultSet
from sedan_assistant.rules.battle.facts import Amendment, ByHand, Refolded, StruckOut, TurnSet
from sedan_assistant.rules.battle.ledger import Fact, index_of
from sedan_assistant.rules.battle.secret_outcomes import NoteChanged, Noted, RemindersCameDue
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.attack import aim_of
from sedan_assistant.rules.combat.results import SetResult, results_on_offer
from sedan_assistant.rules.corrections.by_hand import SetScare
from sedan_assistant.rules.corrections.of_cards import FireAfterAll, TakeBackCard, wrongly_cancelled
from sedan_assistant.rules.corrections.of_rolls import Reroll, SetTest, StrikeOut
from sedan_assistant.rules.notepad import SettleReminder
from sedan_assistant.rules.pieces.stands import UNHARMED
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.views.desk import Page, Tab
from sedan_assistant.views.offers import Change, Menu, Offer, Open, Window, change
from sedan_assistant.views.secret_pages import note_offers
from sedan_assistant.views.sentences import TEST_WORDS
from sedan_assistant.views.wording import listed

_FIRE_AFTER_ALL = "Fire it after all"


def corrections_for(tables: Tables, state: State, action: Action[State]) -> Iterator[Offer]:
    """Returns the action's corrections. Outcomes that were undone, struck out or taken back have none."""
    outcomes, draws = () if action.undone else action.outcomes, {}
    ids = (
        each.fact if isinstance(each, Amendment) else each.id for each in outcomes if isinstance(each, Amendment | Fact)
    )
    facts = list(filter(None, map(state.find_fact, dict.fromkeys(ids))))
    for fact in facts:
        match fact:
            case AttackRolled():
                yield from _of_attack(tables, fact, named=len(facts) > 1)
            case r.Rallied():
                yield from _of_rally(fact)
            case r.ScareRolled():
                yield from _of_scare(fact, fact.id == state.scare)
            case ByHand(name=name):
                yield Offer(f"Strike out this change to {shorten(name, 34)}", StrikeOut(fact.id))
            case r.Sabotaged(task) | r.TurnsRolled(task):
                draws[task.id] = task.card or tables.book.cards[task.kind]
    changed = {each.id for each in outcomes if isinstance(each, Noted | NoteChanged)}
    for note in (each for each in state.notes if each.id in changed):
        yield from note_offers(note)
        yield Offer("Edit the note…", Open(Window.SECRETS, ("notes",)))
    draws |= {each.id: each.card for each in outcomes if isinstance(each, o.CardDrawn)}
    for draw, card in (each for each in draws.items() if each[0] not in state.taken_back):
        yield from [Offer(_FIRE_AFTER_ALL, FireAfterAll(draw))] if draw in wrongly_cancelled(state) else []
        yield Offer(f"Take back “{shorten(card.title, 44)}”", TakeBackCard(draw))


def result_menu(tables: Tables, attack: AttackRolled, place: int) -> Menu:
    shot, target = attack.shots[place], shorten(attack.shots[place].target, 34)
    offers = (
        Offer(
            f"{target}: {each.in_full}",
            SetResult(attack.id, each, place, shot.target),
            chosen=each == shot.result,
        )
        for each in results_on_offer(tables.user.combat, shot)
    )
    return Menu(f"Result for {target}", tuple(offers))


def aim_anew(attack: AttackRolled) -> Change:
    aim = change(page=Page.SHOT, tab=Tab.SHOOT, behind=None, attack=aim_of(attack), settled=False, typed="")
    return Change(aim.values + change(extras=False, asked=False).values)


def _of_attack(tables: Tables, attack: AttackRolled, named: bool) -> Iterator[Offer]:
    """Yields an attack's corrections. With `named`, the line has several attacks, and only results are offered."""
    for menu in (result_menu(tables, attack, place) for place in range(len(attack.shots))):
        yield from [Offer(f"{menu.name}…", menu)] if named or len(attack.shots) > 2 else filter(None, menu.offers)
    if not named:
        yield Offer("Change its firer, target, range or modifiers…", aim_anew(attack))
        yield from [Offer("Roll the shot again", Reroll(attack.id))] if attack.shots[0].roll.sides else []
        yield Offer("Strike the shot out", StrikeOut(attack.id))


def _set(fact: r.Tested, test: r.UnitRoll, result: r.Test | None) -> Offer:
    return Offer(f"{shorten(test.name, 34)} {TEST_WORDS[result]}", SetTest(fact.id, test.stand, test.name, result))


def _of_rally(rally: r.Rallied) -> Iterator[Offer]:
    yield from (_set(rally, test, r.Test.FAILS if test.rallies else r.Test.PASSES) for test in rally.tests)
    yield Offer("Strike the rally out", StrikeOut(rally.id))


def _of_scare(scare: r.ScareRolled, spent_by_it: bool) -> Iterator[Offer]:
    for test in scare.tests:
        results = (r.Test.HOLDS, r.Test.PANICS, r.Test.RUNS, *([None] if len(scare.tests) > 1 else []))
        offers = tuple(_set(scare, test, each)._replace(chosen=each == test.result) for each in results)
        yield Offer(f"Result for {shorten(test.name, 34)}…", Menu(f"Result for {shorten(test.name, 34)}", offers))
    if spent_by_it:
        latecomers = f"Roll again for {shorten(listed(test.name for test in scare.new_tests), 34)}"
        yield Offer("Roll the Scare again" if scare.new_tests == scare.tests else latecomers, Reroll(scare.id))
        yield Offer("Strike the Scare out: it is not yet rolled", SetScare(False))


def follow_up(outcomes: Sequence[Outcome[State]], state: State) -> tuple[str, Offer | None]:
    """Returns words for a correction's notice and an offer, where the referee has something left to decide."""
    if any(isinstance(each, RemindersCameDue) for each in outcomes):
        return "", Offer("Tell the players", SettleReminder(True))
    back = {each.id for each in outcomes if isinstance(each, o.CardTakenBack)}
    if draw := next((each for each in wrongly_cancelled(state) if back & state.cancelled[each]), 0):
        return "The air strike that those Fighters cancelled stays cancelled.", Offer(
            _FIRE_AFTER_ALL, FireAfterAll(draw)
        )
    masks = [each for each in outcomes if isinstance(each, Refolded) and each.masked_by]
    offers = tuple(
        Offer(f"Strike out the change to {shorten(each.name, 24)}", StrikeOut(each.masked_by)) for each in masks
    )
    several = Offer("Strike a change out…", Menu("Changes by hand", offers))
    return "", several if len(offers) > 1 else next(iter(offers), None)


def mark_of(action: Action[State], now: State) -> str:
    """Returns a mark such as "Struck out" for a log line that is no longer true, or else an empty string."""
    return (
        "Undone"
        if action.undone
        else next(filter(None, (_mark(each, action.state, now) for each in action.outcomes)), "")
    )


def _mark(outcome: Outcome[State], then: State, now: State) -> str:
    match outcome:
        case o.CardDrawn(id=draw) | Fact(card=draw) if draw in now.taken_back:
            return "Taken back"
        case StruckOut():
            return ""
        case TurnSet():
            later = (each for each in now.ledger[index_of(now.ledger, outcome.id) + 1 :] if isinstance(each, TurnSet))
            return "Corrected" if next(later, outcome).by_hand and now.last(TurnSet) != outcome else ""
        case Fact(id=fact_id) | Amendment(fact=fact_id):
            if (fact := now.find_fact(fact_id)) is None:
                return "Struck out"
            if isinstance(outcome, r.Rolled) and _rolled_again(outcome, fact):
                return "Re-rolled"
            in_view = {stand.id for stand in now.stands + now.removed}
            stands = filter(then.find_stand, in_view.intersection(_told_of(outcome)))
            same_effect = all(_effect(then, fact, each) == _effect(now, fact, each) for each in stands)
            effect = outcome.effect in now.effects if isinstance(outcome, r.TurnsRolled) else True
            return "" if same_effect and effect and _still_says(outcome, fact) else "Corrected"
        case o.EffectSet(effect) if effect not in now.effects and not effect.traits.waits:
            return "Corrected"
    return ""


def _told_of(told: Fact | Amendment) -> Collection[int]:
    """Returns the stands whose fate the outcome reports. A shot with no result yet reports none."""
    if isinstance(told, AttackRolled):
        return [shot.target_id for shot in told.shots if shot.result]
    return told.stands if isinstance(told, Fact) else [getattr(told, "stand", 0)]


def _effect(state: State, fact: Fact, stand: int) -> list[object]:
    """Returns the harm and the second marker that the fold credits to this fact."""
    condition = next((each.condition for each in state.stands + state.removed if each.id == stand), UNHARMED)
    harms = [harm.status for harm in condition.harms if harm.fact == fact.id]
    return [*harms, *(each for each in condition.second_markers if each.fact == fact.id)]


def _rolled_again(told: r.Rolled, fact: Fact) -> bool:
    if isinstance(told, AttackRolled) and isinstance(fact, AttackRolled) and told.unrolled() != fact.unrolled():
        return False
    if isinstance(told, r.ScareRolled) and isinstance(fact, r.ScareRolled):
        return any(a.name == b.name and a.roll != b.roll for a in told.new_tests for b in fact.tests)
    return isinstance(fact, r.Rolled) and list(told.rolls()) != list(fact.rolls())


def _still_says(told: Fact | Amendment, fact: Fact) -> bool:
    """Whether `fact` still agrees with `told`. A result or a Scare unit that was added later is no contradiction."""
    if isinstance(told, ResultSet) and isinstance(fact, AttackRolled):
        return [(shot.target, shot.result) for shot in fact.shots[told.place :][:1]] == [(told.target, told.result)]
    if isinstance(told, Amendment):
        return told.amend(fact) == fact
    if isinstance(told, AttackRolled) and isinstance(fact, AttackRolled) and len(told.shots) == len(fact.shots):
        pairs = zip(told.shots, fact.shots, strict=True)
        return all(evolve(a, result=a.result or b.result, cautions=b.cautions) == b for a, b in pairs)
    if isinstance(told, r.Tested) and isinstance(fact, r.Tested):
        return all(test in fact.tests for test in told.new_tests)
    return told == fact
