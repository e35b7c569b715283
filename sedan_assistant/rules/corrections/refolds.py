"""What the referee must be told when the ledger changes anywhere but at its end."""

from collections.abc import Iterator

from attrs import evolve

from sedan_assistant.rules.battle.facts import Amendment, ByHand, Refolded
from sedan_assistant.rules.battle.ledger import Fact, facts_about, fold
from sedan_assistant.rules.battle.outcomes import Corrected
from sedan_assistant.rules.battle.play import Play
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import Stand
from sedan_assistant.rules.pieces.stands import UNHARMED


def change_to(was: Stand, now: Stand) -> Refolded:
    gained = tuple(each for each in now.markers if each not in was.markers)
    cleared = tuple(each for each in was.markers if each not in now.markers)
    return Refolded(now.id, now.label, was.condition.status, now.condition.status, now.markers, gained, cleared)


def tell_of_refolds(play: Play, before: State) -> None:
    """Records each stand that a correction, a late result or a turn's end has changed, or has left in doubt."""
    ids = [e.fact if isinstance(e, Amendment) else e.id for e in play.outcomes if isinstance(e, Amendment | Fact)]
    facts = [fact for each in ids for state in (before, play.state) if (fact := state.find_fact(each))]
    corrects = any(isinstance(each, Corrected) for each in play.outcomes)
    corrects = corrects and any(before.find_fact(each) for each in ids)
    is_late = bool(ids and before.ledger) and min(ids) < before.ledger[-1].id
    lapses = any(fact.begins_turn for fact in facts)
    for now in play.state.stands if corrects or is_late or lapses else ():
        if not any(fact.concerns(now.id) for fact in facts) or not (was := before.find_stand(now.id)):
            continue
        told, goes_on = change_to(was, now), False
        if is_late:
            old, new = facts_about(before.ledger, now.id), facts_about(play.state.ledger, now.id)
            told, goes_on = _in_doubt(told, old, new, min(ids)), bool(new) and new[-1].id > min(ids)
        changed = told.was != told.status or told.gained or told.cleared
        if told.doubt or told.masked_by or (changed and (corrects or goes_on or lapses)):
            play.record(told)


def _in_doubt(told: Refolded, old: list[Fact], new: list[Fact], place: int) -> Refolded:
    known = {fact.id for fact, _ in _doubts(old, told.stand)}
    if fresh := [(fact, part) for fact, part in _doubts(new, told.stand) if fact.id > place and fact.id not in known]:
        told = evolve(told, doubt=fresh[0][1], doubt_turn=fresh[0][0].turn)
    mask = _mask(told, old, new, place)
    return evolve(told, masked_by=mask.id, masked_turn=mask.turn) if mask else told


def _doubts(facts: list[Fact], stand: int) -> Iterator[tuple[Fact, str]]:
    condition = UNHARMED
    for fact in facts:
        if part := fact.doubt(stand, condition):
            yield fact, part
        condition = fact.act_on(stand, condition)


def _mask(told: Refolded, old: list[Fact], new: list[Fact], place: int) -> ByHand | None:
    """The last change by hand without which the correction would have changed the stand's fate or a marker."""
    if not (by_hand := [fact for fact in new if isinstance(fact, ByHand) and fact.id > place]):
        return None
    ids = {fact.id for fact in by_hand}
    was, now = (fold((fact for fact in facts if fact.id not in ids), told.stand) for facts in (old, new))
    fate = was.status != now.status != told.status
    markers = (set(was.markers) ^ set(now.markers)) & (set(now.markers) ^ set(told.markers))
    if fate and (masks := [each for each in by_hand if each.status]):
        return masks[-1]
    masks = [each for each in by_hand if markers & {*each.adds, *each.clears} or (markers and each.spares is not None)]
    return masks[-1] if masks else None
