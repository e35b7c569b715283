"""Rolling a shot."""

from collections.abc import Sequence

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.chance import NeedDie, NeedValues, Unanswered
from sedan_assistant.rules.battle.outcomes import Assaulted, Corrected, TaskOpened
from sedan_assistant.rules.battle.play import CountsOnce, Play
from sedan_assistant.rules.battle.rolls import AttackRolled, Caution, ResultSet
from sedan_assistant.rules.battle.state import State, Task, TaskKind
from sedan_assistant.rules.combat.modifiers import amount
from sedan_assistant.rules.combat.results import give_result, withdraw
from sedan_assistant.rules.combat.shot import Aim, Shot, band_of, plan_all
from sedan_assistant.rules.combat.volleys import Fired, Volley, as_it_was, look_back
from sedan_assistant.rules.combat.weapons import Weapon, asked_as
from sedan_assistant.rules.forces.roster import Reveal
from sedan_assistant.rules.forces.units import Strike, Unit
from sedan_assistant.rules.pieces import DeckName, Dice, Kind, Roll, Side, Stand
from sedan_assistant.rules.tables.cells import HMG
from sedan_assistant.rules.tables.combat_rules import Changes, has_marker
from sedan_assistant.rules.tables.model import HAS_MG
from sedan_assistant.rules.tables.ranges import Band, read_distance


@frozen(slots=False)
class Attack(Aim, CountsOnce):
    # Where it was aimed. Each console's shot waits for its own dice.
    console: str = ""
    # A past shot whose place it takes. The faces are kept where the dice are the same.
    corrects: int = 0

    @property
    def slot(self) -> str:
        return f"Attack {self.console}".strip()

    def run(self, play: Play) -> None:
        old = look_back(reversed(play.past), self.corrects) if self.corrects else None
        shots = plan_all(play.tables, as_it_was(play.state, old.before) if old else play.state, self)
        firer, target = shots[0].firer, shots[0].target
        if self.assault and self.firer.strike:
            raise Refusal(f"A {firer.label} cannot assault.")
        if self.assault and not old and sets_off_scare(play.state, firer, target):
            play.record(Assaulted(firer.label, target.label if target else ""))
            task = Task(play.state.next_id, TaskKind.SCARE, play.state.turn, stand=target.id if target else 0)
            play.record(TaskOpened(task))
            Reveal((firer.id, task.stand)).run(play)
            return
        card = play.state.shown.get(DeckName(firer.side)) if self.firer.strike else None
        unrolled = [evolve(_unrolled(shot), draw=card.id if card and not old else 0) for shot in shots]
        if old:
            play.record(Corrected())
            unrolled = replacing(play, old, unrolled)
        earlier = _paired(unrolled, old.shots if old else [])
        for place, (shot, attack) in enumerate(zip(shots, unrolled, strict=True)):
            roll_attack(play, evolve(attack, follows_on=place > 0), shot.dice, shot.defence, earlier[place])


def _unrolled(shot: Shot) -> AttackRolled:
    aim, firer, target, band, weapon = shot.aim, shot.firer, shot.target, band_of(shot), _ready_weapon(shot)
    if aim.facing and not (shot.facing or aim.to_beat.strip()):
        raise Refusal("The target no longer has that defence.")
    machine_gun = weapon.die == HMG and weapon.column != HAS_MG
    return AttackRolled(
        firer=firer.label,
        type=firer.type,
        side=firer.side,
        weapon=f"{weapon.name} HMG" if machine_gun else weapon.name if weapon.column else "",
        origin=weapon.origin,
        band=band,
        modifier=shot.range_modifiers.get(band, 0) if band else 0,
        roll=Roll((), ()),
        target=target.label if target else "",
        assault=aim.assault,
        firer_id=firer.id,
        target_id=target.id if target else 0,
        target_kind=target.kind if target else None,
        distance=f"{read_distance(aim.distance).normalize():f}" if aim.distance.strip() else "",
        facing=shot.facing.name if shot.facing else "",
        modifiers=tuple(shot.modifiers),
        bonus=shot.bonus,
        cautions=shot.cautions,
        strikes_back=shot.strikes_back,
        weapon_key=aim.weapon if aim.weapon == weapon.key else "",
        facing_key=aim.facing,
        typed_defence=aim.to_beat.strip(),
        switched_on=aim.modifiers,
        switched_off=aim.off,
    )


def replacing(play: Play, old: Volley, new: list[AttackRolled]) -> list[AttackRolled]:
    """Takes back the old shots, and ties the new ones to the time when the first was rolled."""
    for fired in old.shots:
        withdraw(play, fired, rolled_again=True)
    first, late = old.shots[0].attack.replaces or old.shots[0].id, old.before.turn != play.state.turn
    return [evolve(each, replaces=first, late=late) for each in new]


def _paired(new: list[AttackRolled], old: list[Fired]) -> list[Fired | None]:
    """For each new shot, the old one whose faces it takes. A target that was right keeps its own."""
    spare = list(old)

    def take(attack: AttackRolled, any_target: bool) -> Fired | None:
        alike = (each for each in spare if each.attack.strikes_back == attack.strikes_back)
        if found := next((each for each in alike if any_target or each.attack.target == attack.target), None):
            spare.remove(found)
        return found

    same = [take(attack, False) for attack in new]
    return [found or take(attack, True) for found, attack in zip(same, new, strict=True)]


def aim_of(shots: Sequence[Fired], console: str) -> Attack:
    """A past attack as it was aimed, ready to be corrected."""
    first, *rest = (each.attack for each in shots)
    side = first.side or Side.GERMAN
    strike = next((each for each in Strike if first.band is None and each.label == first.type), None)
    bare = Unit(side, strike=strike) if strike else Unit(side, type=first.firer)

    def target(attack: AttackRolled) -> Unit:
        return Unit(side.enemy, attack.target_id, "" if attack.target_id else attack.target)

    typed = first.typed_defence
    if not (typed or first.facing) and first.to_beat is not None:
        # An older shot kept only what a typed defence came to.
        added = amount(first.modifiers, Changes.DEFENCE)
        typed = str(Dice(first.against.sides, first.against.plus - added) if first.against else first.to_beat - added)
    return Attack(
        firer=Unit(side, first.firer_id) if first.firer_id else bare,
        weapon=first.weapon_key,
        band=first.band or Band.MEDIUM,
        target=target(first) if first.target else None,
        to_beat=typed,
        assault=first.assault,
        facing=first.facing_key,
        modifiers=first.switched_on or tuple(each.name for each in first.modifiers if not each.when),
        extra=first.bonus - amount(first.modifiers, Changes.ROLL),
        off=first.switched_off,
        off_back=next((each.switched_off for each in rest if each.strikes_back), ()),
        others=tuple(target(each) for each in rest if not each.strikes_back),
        console=console,
        corrects=shots[0].id,
    )


def _ready_weapon(shot: Shot) -> Weapon:
    if (weapon := shot.weapon) is None:
        lack = "no such weapon now" if shot.weapons else "no weapon that we know of"
        raise Refusal(f"{shorten(shot.firer.type)} has {lack}. You can give it a die in Tables.")
    if weapon.die == HMG and shot.dice is None:
        raise Unanswered(NeedValues(("hmg_die",)))
    if not weapon.die:
        raise Unanswered(NeedDie(asked_as(shot.firer)))
    return weapon


def sets_off_scare(state: State, firer: Stand, target: Stand | None) -> bool:
    """Whether an assault brings the Panzer Scare up. With no target named, it may be on Foot."""
    if state.scare_spent or (firer.side, firer.kind) != (Side.GERMAN, Kind.AFV):
        return False
    # The assault that brought it up goes ahead when it is rolled again.
    asked = state.assault_waiting == (firer.label, target.label if target else "")
    if asked or any(task.kind == TaskKind.SCARE for task in state.tasks):
        return False
    return target is None or target.kind == Kind.FOOT


def roll_attack(
    play: Play, attack: AttackRolled, dice: Dice | None, defence: int | Dice | None, earlier: Fired | None = None
) -> None:
    """With no dice the shot is only logged, for the referee to give its result."""
    before = earlier.attack if earlier else None
    attack = evolve(attack, id=play.state.rolls_made + 1, proposed=None)
    if dice:
        who = shorten(attack.firer, 34) + (", by our estimate" if attack.origin == "estimated" else "")
        who += (
            " strikes back"
            if attack.strikes_back
            else f" on {shorten(attack.target, 30)}"
            if not attack.band and attack.target
            else ""
        )
        roll = _kept(before.roll if before else None, dice) or play.chance.roll(f"attack:{attack.type}", dice, who)
        attack = evolve(attack, roll=roll, to_beat=None if isinstance(defence, Dice) else defence)
        if isinstance(defence, Dice):
            whose = f"Defence of {shorten(attack.target, 30)}" if attack.target else "The die to beat"
            against = _kept(before.against if before else None, defence)
            against = against or play.chance.roll(f"to beat:{attack.type}", defence, whose, "defence")
            attack = evolve(attack, to_beat=against.total, against=against)
    said = _read_off(play, attack) or (earlier and _still_right(earlier, attack))
    waits = {Caution.FIRER_OUT, Caution.TARGET_OUT} & set(attack.cautions)
    play.record(evolve(attack, proposed=said.result) if said and waits else attack)
    Reveal((attack.firer_id, attack.target_id)).run(play)
    if said and not waits:
        said = evolve(said, lapsed=earlier is not None and _cleared_since(play, earlier, said))
        give_result(play, said, play.state.find_stand(attack.target_id), attack.late)


def _kept(old: Roll | None, dice: Dice) -> Roll | None:
    return evolve(old, plus=dice.plus, kept=True) if old and old.sides == dice.sides else None


def _read_off(play: Play, attack: AttackRolled) -> ResultSet | None:
    if attack.target_kind is None or attack.total is None:
        return None
    bands = play.tables.user.combat.results_for(attack.target_kind.is_vehicle, attack.assault)
    result = bands.result(attack.total, attack.to_beat)
    return ResultSet(attack.id, attack.target, result, read_by=bands.by) if result else None


def _still_right(earlier: Fired, attack: AttackRolled) -> ResultSet | None:
    """A result that was tapped in goes with its shot to the right target, if the numbers are as they were."""
    said, old = earlier.said, earlier.attack
    same = (old.total, old.to_beat, old.target_kind) == (attack.total, attack.to_beat, attack.target_kind)
    return ResultSet(attack.id, attack.target, said.result) if same and isinstance(said, ResultSet) else None


def _cleared_since(play: Play, earlier: Fired, said: ResultSet) -> bool:
    """Whether the old shot gave its target the same marker, and that has come off again."""
    old, stand = earlier.said, play.past[-1].state.find_stand(earlier.attack.target_id)
    same = isinstance(old, ResultSet) and (old.target, old.result) == (said.target, said.result) and old.result.marker
    return bool(same and stand and not has_marker(stand.markers, said.result.marker))
