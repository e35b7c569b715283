"""Setting up the next shot by taps or typed tags. It changes no game until it is rolled."""

import re

from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.pieces import SIDES, STAND_KINDS, Side, Stand, Unit, unit_of
from sedan_assistant.views.desk import Desk

MAX_TARGETS = 20
_FIRST_TYPE = Unit(Side.FRENCH, type="Char B1-bis")
_TAGS = re.compile(r"([0-9]{1,4}(\.[0-9]{0,4})?)?")


def aimed(desk: Desk, attack: Attack | None, typed: str = "") -> Desk:
    return evolve(desk, attack=attack, settled=False, typed=typed, extras=False)


def tapped(desk: Desk, unit: Unit) -> Attack:
    """Returns the Attack after a tap. The last two opposing units tapped are the firer and target, in that order."""
    now = desk.attack
    if now is None or desk.settled or unit.strike:
        return Attack(unit)
    if now.firer.strike and unit.side == now.firer.side:
        return Attack(unit)
    if now.firer.strike:
        return _with_targets(now, _toggled(now.targets, unit))
    if unit.side == now.firer.side and (now.target is None or now.corrects):
        return now if unit == now.firer else evolve(now, firer=unit, weapon="", distance="", die="")
    if now.target and unit.side == now.firer.side:
        return Attack(now.target, target=unit)
    if unit == now.target:
        return now
    return evolve(now, target=unit, facing="", to_beat="", distance="" if now.target else now.distance)


def _toggled(targets: tuple[Unit, ...], unit: Unit) -> tuple[Unit, ...]:
    """Adds a support card's target, or removes a stand that is tapped again. A bare type can be added repeatedly."""
    if unit.stand and unit in targets:
        return tuple(each for each in targets if each != unit)
    if len(targets) == MAX_TARGETS:
        raise Refusal(f"A support card takes at most {MAX_TARGETS} targets at a time.")
    return (*targets, unit)


def _with_targets(attack: Attack, targets: tuple[Unit, ...]) -> Attack:
    return evolve(attack, target=next(iter(targets), None), others=targets[1:], facing="", to_beat="")


def type_tag(desk: Desk, state: State, character: str | None) -> Desk:
    """Takes a digit or a separator, and aims the stands named so far. Empty takes one back, and None ends the tags."""
    whole = character is None
    typed = desk.typed if whole else desk.typed + character.replace(",", ".") if character else desk.typed[:-1]
    if not _TAGS.fullmatch(typed):
        return desk
    firer, target = (_tagged(state, tag) for tag in typed.partition(".")[::2])
    if not whole:
        # The first digits of one tag must not bring up a hidden stand that has them for its own.
        firer = None if firer and firer.is_hidden and "." not in typed else firer
        target = None if target and target.is_hidden else target
    if firer is None:
        return aimed(desk, None, typed)
    # A weapon or modifier that was tapped in between is kept.
    old = desk.attack if desk.typed and desk.attack and desk.attack.firer == unit_of(firer) else None
    enemy = unit_of(target) if target and target.side != firer.side else None
    return aimed(
        desk,
        evolve(
            old or Attack(unit_of(firer)),
            target=enemy,
            facing=old.facing if old and old.target == enemy else "",
        ),
        typed,
    )


def check_tags(state: State, typed: str) -> None:
    tags = [tag for tag in typed.split(".") if tag]
    stands = [_tagged(state, tag) for tag in tags]
    for tag, stand in zip(tags, stands, strict=True):
        if stand is None:
            raise Refusal(f"No stand has the tag {tag}. Nothing was rolled.")
    if len(sides := [stand.side for stand in stands if stand]) > len(set(sides)):
        raise Refusal(f"{' and '.join(tags)} are both {sides[0].label}. Nothing was rolled.")


def without_the_gone(desk: Desk, state: State) -> Desk:
    now = desk.attack
    if now and (not _on_board(state, now.firer) or (now.corrects and not state.find_fact(now.corrects))):
        return aimed(desk, None)
    if now and (left := tuple(each for each in now.targets if _on_board(state, each))) != now.targets:
        return evolve(desk, attack=_with_targets(now, left))
    return desk


def as_set(desk: Desk, state: State) -> Attack:
    """Returns the attack that the A key rolls. Only with no rosters does it roll before any firer is picked."""
    if desk.attack is None and any(map(state.has_roster, SIDES)):
        raise Refusal("Tap the firer first, or type its tag.")
    attack = desk.attack or Attack(_FIRST_TYPE)
    if attack.firer.stand and not (attack.target or desk.settled) and state.has_roster(attack.firer.side.enemy):
        raise Refusal("Tap the target first, or type its tag.")
    return attack


def _tagged(state: State, tag: str) -> Stand | None:
    """Returns the stand with this tag. A secret arrival is not found until it has come."""
    return next((s for s in state.stands if tag and s.tag == int(tag) and not (s.due and s.due.secret)), None)


def _on_board(state: State, unit: Unit) -> bool:
    if unit.stand:
        stand = state.find_stand(unit.stand)
        return stand is not None and stand.side == unit.side
    in_view = (stand for stand in state.roster(unit.side) if stand.kind in STAND_KINDS and not stand.is_secret)
    return state.holds_draw(unit) if unit.strike else not any(in_view)
