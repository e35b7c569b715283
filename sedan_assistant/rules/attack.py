"""AFV and AT attacks. The app gives the total and never a kill."""

from decimal import Decimal

from attrs import evolve

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal, checked_text, shorten
from sedan_assistant.rules.cells import HMG, distance_in, weapons_in
from sedan_assistant.rules.dice import Dice, Roll, parse_dice, parse_number_or_dice
from sedan_assistant.rules.force_lists import identify
from sedan_assistant.rules.outcomes import Assaulted, AttackRolled, TaskOpened
from sedan_assistant.rules.play import Command, Play
from sedan_assistant.rules.state import STAND_KINDS, Stand, State, Task
from sedan_assistant.rules.tables import ARMY, DIE_COLUMNS, HAS_MG, SABOTAGE_ON, Cell, Origin, Row, Tables

_IN_ACTION = ("on table", "immobilised")


@frozen
class Weapon:
    name: str
    # A roll, or HMG for the referee's machine-gun die.
    die: str
    origin: Origin
    column: str

    @property
    def key(self) -> str:
        return f"{self.column}|{self.die}"


@frozen
class Firer:
    name: str
    type: str
    side: str


@frozen
class Ranges:
    """In cm; any may be unknown."""

    short: Decimal | None
    long: Decimal | None
    maximum: Decimal | None

    def band(self, text: str) -> str:
        if (distance := distance_in(text)) is None:
            raise Refusal(f"“{shorten(text)}” is not a distance. Write it like 12.5, or 5 in.")
        if self.maximum is not None and distance > self.maximum:
            raise Refusal(f"{distance.normalize():f} cm is beyond the maximum range, {self.maximum} cm.")
        if self.short is not None and distance <= self.short:
            return "short"
        return "long" if self.long is not None and distance > self.long else "medium"


def weapons_of(row: Row) -> list[Weapon]:
    weapons = []
    for column, cell in row.cells.items():
        gun = row.text(DIE_COLUMNS[column]) or "Gun" if column in DIE_COLUMNS else column
        weapons += [Weapon(gun, die, cell.origin, column) for die in dict.fromkeys(weapons_in(cell.text))]
    weapons.sort(key=lambda weapon: weapon.column == "Second gun die")
    if row.text(HAS_MG) == "yes" and all(weapon.die != HMG for weapon in weapons):
        weapons.append(Weapon("MG", HMG, "yours", HAS_MG))
    return weapons


def dice_of(tables: Tables, weapon: Weapon) -> Dice | None:
    text = tables.value("hmg_die") if weapon.die == HMG else weapon.die
    return parse_dice(text) if text else None


def ranges_of(tables: Tables, row: Row) -> Ranges:
    """Each of the referee's values is a distance, or the heading of a column that holds it."""
    texts = (tables.value(key) for key in ("short_range", "long_range", "max_range"))
    return Ranges(*(distance_in(row.text(text) if text in row.cells else text) for text in texts))


def firers(tables: Tables, state: State) -> list[Firer]:
    """The roster's stands that can fire, then every type."""
    stands = [s for s in state.stands if s.in_roster and s.status in _IN_ACTION and s.kind in ("afv", "gun")]
    return [Firer(s.name, s.type, s.side) for s in stands if tables.find(s.type)] + [
        Firer(row.name, row.name, row.side) for table in tables.by_key.values() for row in table.rows
    ]


def firer_named(tables: Tables, state: State, name: str) -> Firer:
    for stand in state.stands:
        if stand.in_roster and stand.name == name:
            return Firer(stand.name, stand.type, stand.side)
    found = tables.find(name)
    return Firer(found[1].name, found[1].name, found[1].side) if found else Firer(name, name, "")


def background(tables: Tables, row: Row) -> dict[str, Cell]:
    """The cells to show beside an attack: all but those that the weapon buttons give."""
    elsewhere = {ARMY, HAS_MG, SABOTAGE_ON, *DIE_COLUMNS, *DIE_COLUMNS.values()}
    columns = dict.fromkeys(column for table in tables.by_key.values() for column in table.columns)
    elsewhere.update(weapon.column for weapon in weapons_of(row))
    return {column: row.cells[column] for column in columns if column in row.cells and column not in elsewhere}


def targets(state: State, side: str) -> list[Stand]:
    """The roster's stands that a firer of this side can aim at."""
    return [
        stand
        for stand in state.stands
        if stand.in_roster and stand.side != side and stand.status in _IN_ACTION and stand.kind in STAND_KINDS
    ]


def target_stand(state: State, side: str, name: str) -> Stand | None:
    return next((s for s in state.stands if s.in_roster and s.side != side and s.name == name), None)


@frozen
class Attack(Command):
    firer: Firer
    weapon: str
    band: str = "medium"
    target: str = ""
    to_beat: str = ""
    assault: bool = False

    def run(self, play: Play) -> None:
        if not (found := play.tables.find(self.firer.type)):
            raise Refusal(f"“{shorten(self.firer.type)}” is in neither table. Choose a firer from the list.")
        table, row = found
        target = checked_text(self.target, "The target") if self.target.strip() else ""
        to_beat = parse_number_or_dice(self.to_beat) if self.to_beat.strip() else None
        if table == "afv" and self._sets_off_scare(play, target):
            play.record(Assaulted(self.firer.name, target))
            play.record(TaskOpened(Task(play.state.next_id, "scare", play.state.turn, target=target)))
            return
        weapon = next((weapon for weapon in weapons_of(row) if weapon.key == self.weapon), None)
        if weapon is None:
            lack = "no such weapon now" if weapons_of(row) else "no weapon that we know of"
            raise Refusal(f"{shorten(row.name)} has {lack}. You can give it a die in Tables.")
        dice = play.master_dice("hmg_die")[0] if weapon.die == HMG else parse_dice(weapon.die)
        name = f"{weapon.name} HMG" if weapon.die == HMG and weapon.column != HAS_MG else weapon.name
        roll = attack_roll(play, row.name, dice, f"{self.firer.name}, {name}", weapon.origin)
        modifier = play.book.range_modifiers[self.band]
        rolled = AttackRolled(
            self.firer.name, row.name, self.firer.side, name, weapon.origin, self.band, modifier, roll, target
        )
        play.record(opposed(play, evolve(rolled, assault=self.assault), to_beat))

    def _sets_off_scare(self, play: Play, target: str) -> bool:
        state = play.state
        if not self.assault or self.firer.side != "german" or state.scare_spent:
            return False
        # Prompt once: the same assault rolled again goes ahead.
        asked = state.scare_prompted_by == Assaulted(self.firer.name, target).pair
        if asked or any(task.kind == "scare" for task in state.tasks):
            return False
        stand = target_stand(state, "german", target)
        return (stand.kind if stand else identify(play.tables, target)[1] or "foot") == "foot"


def attack_roll(play: Play, firer_type: str, dice: Dice, who: str, origin: str) -> Roll:
    return play.chance.roll(f"attack:{firer_type}", dice, shorten(who, 34) + " (≈ die)" * (origin == "estimated"))


def opposed(play: Play, attack: AttackRolled, to_beat: int | Dice | None) -> AttackRolled:
    if isinstance(to_beat, Dice):
        against = play.chance.roll(f"to beat:{attack.type}", to_beat, "The die to beat")
        return evolve(attack, to_beat=against.total, against=against)
    return evolve(attack, to_beat=to_beat)
