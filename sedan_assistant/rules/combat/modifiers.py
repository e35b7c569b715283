"""Which of the referee's modifiers apply to a roll, and what they do to its dice."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from attrs import evolve

from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import Dice, Skill, Stand
from sedan_assistant.rules.tables.combat_rules import Changes, CombatRules, Modifier, Use, has_marker


class Switch(NamedTuple):
    modifier: Modifier
    on: bool
    # True if the stands' sides, skills, kinds or markers call for the modifier.
    by_itself: bool
    # The stand and marker that are all the modifier lacks, where no shot gives that marker.
    lacks: tuple[Stand, str] | None = None


def skill_of(state: State, stand: Stand) -> Skill:
    return stand.skill or Skill(state.options[f"{stand.side}_skill"])


def _holds(state: State, stand: Stand | None, what: str, value: str) -> bool:
    if stand is None:
        return False
    if what == "marker":
        return has_marker(stand.markers, value)
    return value == {"side": stand.side, "skill": skill_of(state, stand), "kind": stand.kind}[what]


def _replaced(combat: CombatRules, on: Collection[str]) -> set[tuple[str, str]]:
    """The markers, each with whose it is, that give way to one that is switched on. The later switch wins."""
    whens, gone = {each.name: each.when for each in combat.modifiers}, set[tuple[str, str]]()
    for when in filter(None, map(whens.get, on)):
        for who, marker in (("firer", when.firer_marker), ("target", when.target_marker)):
            gone.discard((who, marker.casefold()))
            gone |= {(who, each.casefold()) for each in combat.rule_of(marker).replaces}
    return gone


def switches(
    combat: CombatRules,
    state: State,
    use: Use,
    ends: tuple[Stand, Stand | None],
    on: Collection[str] = (),
    off: Collection[str] = (),
) -> Iterator[Switch]:
    """Yields the modifiers for a firer and target. `on` and `off` name those the referee switched for this roll."""
    stands = dict(zip(("firer", "target"), ends, strict=True))
    replaced = _replaced(combat, on)
    for each in (each for each in combat.modifiers if use in each.uses):
        named = each.when.named if each.when else []
        if any((who, value.casefold()) in replaced for who, what, value in named if what == "marker"):
            yield Switch(each, False, False)
            continue
        unmet = [
            (stands[who], what, value) for who, what, value in named if not _holds(state, stands[who], what, value)
        ]
        if each.when and not unmet:
            yield Switch(each, each.name not in off, True)
        elif not each.when:
            yield Switch(each, each.name in on, False)
        elif all(stand and what == "marker" for stand, what, _ in unmet):
            stand, _, marker = unmet[0]
            if stand and stand.id and len(unmet) == 1 and not has_marker(combat.markers_from_shots, marker):
                yield Switch(each, each.name in on, False, (stand, marker))
            elif each.name in on or not any(stand and stand.id for stand, _, _ in unmet):
                # A bare type keeps no markers, so the referee has to say.
                yield Switch(each, each.name in on, False)


def amount(modifiers: Iterable[Modifier], changes: Changes) -> int:
    return sum(each.by for each in modifiers if each.changes == changes)


def stepped(dice: Dice, steps: int, sizes: list[int]) -> Dice:
    """Moves each die `steps` along `sizes`, stopping at the ends. A die whose size is not listed stays."""
    places = {size: max(0, min(len(sizes) - 1, place + steps)) for place, size in enumerate(sizes)}
    return evolve(dice, sides=tuple(sizes[places[sides]] if sides in places else sides for sides in dice.sides))


def modified_defence(
    defence: int | Dice | None, modifiers: Collection[Modifier], sizes: list[int]
) -> int | Dice | None:
    added = amount(modifiers, Changes.DEFENCE)
    if isinstance(defence, Dice):
        return evolve(stepped(defence, amount(modifiers, Changes.DEFENCE_DIE), sizes), plus=defence.plus + added)
    return None if defence is None else defence + added
