"""AFV and AT attacks."""

from attrs import evolve

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal, checked_text, shorten
from sedan_assistant.rules.cells import HMG
from sedan_assistant.rules.dice import Dice, Roll, parse_dice, parse_number_or_dice
from sedan_assistant.rules.force_lists import identify
from sedan_assistant.rules.outcomes import Assaulted, TaskOpened
from sedan_assistant.rules.play import CountsOnce, Play
from sedan_assistant.rules.ranges import Band
from sedan_assistant.rules.rolls import AttackRolled
from sedan_assistant.rules.sides import Side
from sedan_assistant.rules.stands import Kind, Stand
from sedan_assistant.rules.state import State, Task, TaskKind
from sedan_assistant.rules.tables import HAS_MG, Origin, Tables
from sedan_assistant.rules.weapons import ranges_of, weapons_of


@frozen
class Unit:
    """One end of a shot: a stand by its id, or else a bare type."""

    side: Side
    stand: int = 0
    type: str = ""


def unit_of(stand: Stand) -> Unit:
    return Unit(stand.side, stand.id)


def stand_for(tables: Tables, state: State, unit: Unit) -> Stand:
    """The stand itself, or for a bare type a stand-in with no id."""
    if unit.stand:
        return state.stand(unit.stand)
    name, kind = identify(tables, checked_text(unit.type, "The name"))
    return Stand(0, unit.side, name, name, kind or Kind.FOOT)


@frozen
class Attack(CountsOnce):
    firer: Unit
    weapon: str
    band: Band = Band.MEDIUM
    target: Unit | None = None
    to_beat: str = ""
    assault: bool = False
    # Where it is given, it settles the band.
    distance: str = ""

    def run(self, play: Play) -> None:
        firer = stand_for(play.tables, play.state, self.firer)
        target = stand_for(play.tables, play.state, self.target) if self.target else None
        if not (found := play.tables.find(firer.type)):
            raise Refusal(f"“{shorten(firer.type)}” is in neither table. Choose a firer from the list.")
        row, target_name = found[1], target.name if target else ""
        band = ranges_of(play.tables, row).band(self.distance) if self.distance.strip() else self.band
        to_beat = parse_number_or_dice(self.to_beat) if self.to_beat.strip() else None
        if self.assault and sets_off_scare(play.state, firer, target):
            play.record(Assaulted(firer.name, target_name))
            task = Task(play.state.next_id, TaskKind.SCARE, play.state.turn, stand=target.id if target else 0)
            play.record(TaskOpened(task))
            return
        weapon = next((weapon for weapon in weapons_of(row) if weapon.key == self.weapon), None)
        if weapon is None:
            lack = "no such weapon now" if weapons_of(row) else "no weapon that we know of"
            raise Refusal(f"{shorten(row.name)} has {lack}. You can give it a die in Tables.")
        dice = play.master_dice("hmg_die")[0] if weapon.die == HMG else parse_dice(weapon.die)
        name = f"{weapon.name} HMG" if weapon.die == HMG and weapon.column != HAS_MG else weapon.name
        roll = attack_roll(play, row.name, dice, f"{firer.name}, {name}", weapon.origin)
        modifier = play.book.range_modifiers[band]
        rolled = AttackRolled(firer.name, row.name, firer.side, name, weapon.origin, band, modifier, roll, target_name)
        rolled = evolve(rolled, assault=self.assault, firer_id=firer.id, target_id=target.id if target else 0)
        play.record(opposed(play, rolled, to_beat))


def sets_off_scare(state: State, firer: Stand, target: Stand | None) -> bool:
    """Whether an assault brings the Panzer Scare up. With no target named, it may be on Foot."""
    if state.scare_spent or (firer.side, firer.kind) != (Side.GERMAN, Kind.AFV):
        return False
    # The assault that brought it up goes ahead when it is rolled again.
    asked = state.assault_waiting == (firer.name, target.name if target else "")
    if asked or any(task.kind == TaskKind.SCARE for task in state.tasks):
        return False
    return target is None or target.kind == Kind.FOOT


def attack_roll(play: Play, firer_type: str, dice: Dice, who: str, origin: Origin) -> Roll:
    return play.chance.roll(f"attack:{firer_type}", dice, shorten(who, 34) + " (≈ die)" * (origin == "estimated"))


def opposed(play: Play, attack: AttackRolled, to_beat: int | Dice | None) -> AttackRolled:
    if isinstance(to_beat, Dice):
        against = play.chance.roll(f"to beat:{attack.type}", to_beat, "The die to beat", "defence")
        return evolve(attack, to_beat=against.total, against=against)
    return evolve(attack, to_beat=to_beat)
