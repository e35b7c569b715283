"""A shot as the referee has set it up, and what the tables make of it before any die is rolled."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.attacks import Caution, have_fired
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.modifiers import Switch, amount, modified_defence, stepped, switches
from sedan_assistant.rules.combat.weapons import (
    Defence,
    Weapon,
    armament,
    assault_weapon,
    defences_of,
    dice_of,
    ranges_of,
    rival_guns,
    suited,
)
from sedan_assistant.rules.forces.units import stand_for
from sedan_assistant.rules.pieces import (
    MAX_MODIFIER,
    STAND_KINDS,
    Dice,
    Kind,
    Stand,
    Status,
    Unit,
    parse_dice,
    parse_number_or_dice,
)
from sedan_assistant.rules.tables.combat_rules import SKIPPED, Changes, Modifier, ResultList, Use
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.ranges import Band, Ranges


@frozen
class Aim:
    firer: Unit
    # The keys of a weapon and of a facing. Empty takes the one that suits.
    weapon: str = ""
    band: Band = Band.MEDIUM
    target: Unit | None = None
    # A number or a roll for this shot alone, in place of the target's defence.
    to_beat: str = ""
    assault: bool = False
    # The typed distance, which decides the band if the ranges are known.
    distance: str = ""
    facing: str = ""
    # The names of the referee's modifiers that are switched on, and a plain number to add besides.
    modifiers: tuple[str, ...] = ()
    extra: int = 0
    # The automatic modifiers that are switched off, for this shot and for a strike back.
    off: tuple[str, ...] = ()
    off_back: tuple[str, ...] = ()
    # A support card's further targets.
    others: tuple[Unit, ...] = ()
    # A die for this shot alone, in place of the weapon's.
    die: str = ""

    @property
    def use(self) -> Use:
        return Use.SUPPORT if self.firer.strike else Use.ASSAULT if self.assault else Use.FIRE

    @property
    def targets(self) -> tuple[Unit, ...]:
        return (self.target, *self.others) if self.target else ()

    @property
    def names(self) -> tuple[int, ...]:
        return tuple(end.stand for end in (self.firer, *self.targets) if end.stand)


class Shot(NamedTuple):
    firer: Stand
    target: Stand | None
    weapons: list[Weapon]
    weapon: Weapon | None
    facings: list[Defence]
    facing: Defence | None
    switches: list[Switch]
    # The dice with the modifiers worked in, or None until the referee has given them.
    dice: Dice | None
    bonus: int
    defence: int | Dice | None
    ranges: Ranges
    # Empty for a strike or an assault, which has no range and so no bands.
    range_modifiers: Mapping[Band, int]
    results: ResultList
    cautions: tuple[Caution, ...]
    aim: Aim
    barred_by: str = ""
    strikes_back: bool = False

    @property
    def modifiers(self) -> list[Modifier]:
        return [each.modifier for each in self.switches if each.on]


def plan(tables: Tables, state: State, aim: Aim) -> Shot:
    firer = stand_for(tables, state, aim.firer)
    target = stand_for(tables, state, aim.target) if aim.target else None
    if target and target.side == firer.side:
        raise Refusal(f"{shorten(firer.label)} and {shorten(target.label)} are both {firer.side.label}.")
    if abs(aim.extra) > MAX_MODIFIER:
        raise Refusal(f"A modifier is at most {MAX_MODIFIER} either way.")
    combat, sizes = tables.user.combat, tables.book.quick_dice
    weapons, weapon = _arms(tables, state, aim, firer, target)
    facings = defences_of(tables, target) if target else []
    facing = None if aim.to_beat.strip() else next((f for f in facings if aim.facing in ("", f.key)), None)
    offered = list(switches(combat, state, aim.use, (firer, target), aim.modifiers, aim.off))
    modifiers = [each.modifier for each in offered if each.on]
    dice = dice_of(tables, weapon) if weapon else None
    defence = parse_number_or_dice(aim.to_beat) if aim.to_beat.strip() else facing.value if facing else None
    return Shot(
        firer=firer,
        target=target,
        weapons=weapons,
        weapon=weapon,
        facings=facings,
        facing=facing,
        switches=offered,
        dice=stepped(dice, amount(modifiers, Changes.DIE), sizes) if dice else None,
        bonus=amount(modifiers, Changes.ROLL) + aim.extra,
        defence=modified_defence(defence, modifiers, sizes),
        ranges=ranges_of(tables, firer),
        range_modifiers={} if aim.firer.strike or aim.assault else _range_modifiers(tables, firer),
        results=combat.results_for(target.kind.is_vehicle, aim.assault) if target else ResultList(),
        cautions=_cautions(state, firer, target),
        aim=aim,
        barred_by=next((each for each in firer.markers if aim.use in combat.rule_of(each).bars), ""),
    )


def plan_all(tables: Tables, state: State, aim: Aim) -> list[Shot]:
    """The shot, and those that go with it: at a support card's other targets, or by the defender of an assault."""
    first = plan(tables, state, aim)
    shots = [first, *(plan(tables, state, evolve(aim, target=each, facing="", to_beat="")) for each in aim.others)]
    able = first.target and first.target.status.in_action and first.target.kind in STAND_KINDS
    if aim.target and aim.assault and able and tables.user.combat.strikes_back:
        back = plan(tables, state, Aim(aim.target, target=aim.firer, assault=True, off=aim.off_back))
        if back.weapon and back.weapon.die != SKIPPED:
            cautions = tuple(each for each in back.cautions if each != Caution.HAS_FIRED)
            shots.append(back._replace(strikes_back=True, cautions=cautions, barred_by=""))
    return shots


def _arms(
    tables: Tables, state: State, aim: Aim, firer: Stand, target: Stand | None
) -> tuple[list[Weapon], Weapon | None]:
    """Returns the firer's weapons and the one to use: as chosen, else as last used on such a target, else the best."""
    if aim.die.strip():
        typed = Weapon("Die", str(parse_dice(aim.die)), "yours")
        return [typed], typed
    if aim.assault and (own := assault_weapon(tables, firer)):
        return [own], own
    known, rivals = armament(tables, firer, aim.firer.strike is not None, target), rival_guns(tables, firer)
    weapons = [each for each in known if rivals.get(each, firer.has_second_gun) == firer.has_second_gun]
    if aim.weapon:
        return weapons, next((each for each in known if each.key == aim.weapon), None)
    last = state.weapons.get((firer.id or firer.type, target.kind if target else None))
    return weapons, next((each for each in weapons if each.key == last), None) or suited(tables, weapons, target)


def _range_modifiers(tables: Tables, firer: Stand) -> Mapping[Band, int]:
    applies = firer.kind in (Kind.AFV, Kind.GUN) or tables.user.combat.foot_has_range_modifier
    return tables.book.range_modifiers if applies else dict.fromkeys(Band, 0)


def _cautions(state: State, firer: Stand, target: Stand | None) -> tuple[Caution, ...]:
    found = {
        Caution.HAS_FIRED: firer.id in have_fired(state),
        Caution.FIRER_OUT: not firer.status.in_action,
        Caution.TARGET_OUT: target is not None and target.status == Status.OFF_TABLE,
        Caution.TARGET_LOST: target is not None and target.status.is_lost,
    }
    return tuple(caution for caution, holds in found.items() if holds)


def band_of(shot: Shot) -> Band | None:
    """Returns the shot's band: None for a strike, and medium, which adds nothing, for an assault."""
    aim = shot.aim
    if shot.range_modifiers:
        return shot.ranges.band(aim.distance, aim.band)
    return None if aim.firer.strike else Band.MEDIUM
