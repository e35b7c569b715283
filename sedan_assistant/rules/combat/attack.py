"""Rolling an attack, and aiming a past one anew."""

from collections.abc import Hashable, Sequence

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.attacks import AttackRolled, Caution, ShotRolled
from sedan_assistant.rules.battle.chance import NeedDie, Unanswered
from sedan_assistant.rules.battle.outcomes import Corrected
from sedan_assistant.rules.battle.play import CountsOnce, Play
from sedan_assistant.rules.battle.state import State, Task, as_it_was
from sedan_assistant.rules.combat.modifiers import amount
from sedan_assistant.rules.combat.panzer_scare import held_by_scare
from sedan_assistant.rules.combat.results import replacements
from sedan_assistant.rules.combat.shot import Aim, Shot, band_of, plan_all
from sedan_assistant.rules.combat.weapons import Weapon, asked_as
from sedan_assistant.rules.forces.hiding import Reveal
from sedan_assistant.rules.pieces import Dice, Roll, Side, Strike, Unit
from sedan_assistant.rules.pieces.stands import HIDDEN
from sedan_assistant.rules.tables.cells import HMG
from sedan_assistant.rules.tables.combat_rules import Changes
from sedan_assistant.rules.tables.model import HAS_MG, Tables
from sedan_assistant.rules.tables.ranges import Band, read_distance


@frozen(slots=False)
class Attack(Aim, CountsOnce):
    # The id of a past attack whose place this one takes. The faces are kept where the dice are the same.
    corrects: int = 0

    @property
    def belongs_to_turn(self) -> bool:
        return not self.corrects

    @property
    def slot(self) -> Hashable:
        return self.corrects or (self.firer, self.targets)

    def answers(self, task: Task) -> bool:
        same_assault = self.assault and task.target in (None, self.target)
        return task.firer == self.firer and (same_assault or bool(self.firer.strike)) and not self.corrects

    def subject(self, state: State) -> object:
        if not state.holds_draw(self.firer):
            raise Refusal("That support card has been taken back.")
        return self.corrects and state.fact(self.corrects, AttackRolled)

    def run(self, play: Play) -> None:
        if self.assault and not (self.corrects or play.terms) and held_by_scare(play, self):
            return
        if self.corrects:
            play.record(Corrected())
        roll_attack(play, play.fix(lambda: self._unrolled(play)))
        play.close_tasks(self)

    def _unrolled(self, play: Play) -> AttackRolled:
        old = play.state.fact(self.corrects, AttackRolled) if self.corrects else None
        place, turn = (old.id, old.turn) if old else (play.place, play.turn)
        shots = list(map(_unrolled, plan_all(play.tables, as_it_was(play.state, place, self.names), self)))
        kept = map(_keeping, shots, _paired(shots, old.shots if old else ()))
        return AttackRolled(tuple(kept), self.firer.draw, self.cost(play.tables, play.state), id=place, turn=turn)

    def cost(self, tables: Tables, state: State) -> int:
        """Returns the Cpts cost. A support card pays once; a correction keeps the old cost unless its use changed."""
        old = state.find_fact(self.corrects)
        if isinstance(old, AttackRolled) and aim_of(old).use == self.use:
            return old.cost
        cost = tables.user.combat.cost(self.use)
        is_again = (
            cost
            and self.firer.draw
            and any(isinstance(f, AttackRolled) and f.draw == self.firer.draw for f in state.ledger)
        )
        return 0 if is_again else cost


def _unrolled(shot: Shot) -> ShotRolled:
    aim, firer, target, band, weapon = shot.aim, shot.firer, shot.target, band_of(shot), _ready_weapon(shot)
    if aim.facing and not (shot.facing or aim.to_beat.strip()):
        raise Refusal("The target no longer has that defence.")
    machine_gun, defence = weapon.die == HMG and weapon.column != HAS_MG, shot.defence if shot.dice else None
    out_of_play = Caution.FIRER_OUT in shot.cautions or Caution.TARGET_OUT in shot.cautions
    return ShotRolled(
        firer=firer.label,
        type=firer.type,
        side=firer.side,
        weapon=f"{weapon.name} HMG" if machine_gun else weapon.name if weapon.column else "",
        origin=weapon.origin,
        band=band,
        modifier=shot.range_modifiers.get(band, 0) if band else 0,
        roll=shot.dice.unrolled if shot.dice else Roll((), ()),
        target=target.label if target else "",
        assault=aim.assault,
        to_beat=None if isinstance(defence, Dice) else defence,
        against=defence.unrolled if isinstance(defence, Dice) else None,
        firer_id=firer.id,
        target_id=target.id if target else 0,
        target_kind=target.kind if target else None,
        distance=f"{read_distance(aim.distance).normalize():f}" if aim.distance.strip() else "",
        facing=shot.facing.name if shot.facing else "",
        modifiers=tuple(shot.modifiers),
        bonus=shot.bonus,
        cautions=shot.cautions,
        strikes_back=shot.strikes_back,
        barred_by=shot.barred_by,
        weapon_key=aim.weapon if aim.weapon == weapon.key else "",
        facing_key=aim.facing,
        typed_defence=aim.to_beat.strip(),
        typed_die=aim.die.strip(),
        switched_on=aim.modifiers,
        switched_off=aim.off,
        waits=out_of_play and Caution.TARGET_LOST not in shot.cautions,
    )


def _ready_weapon(shot: Shot) -> Weapon:
    if (weapon := shot.weapon) is None:
        lack = "no such weapon now" if shot.weapons else "no weapon that we know of"
        raise Refusal(
            f"{HIDDEN if shot.firer.is_hidden else shorten(shot.firer.type)} has {lack}. You can give it a die under More."
        )
    if weapon.die == HMG and shot.dice is None:
        raise Unanswered(NeedDie("values", "hmg_die"))
    if not weapon.die:
        raise Unanswered(NeedDie("dice", asked_as(shot.firer)))
    return weapon


def _paired(new: list[ShotRolled], old: Sequence[ShotRolled]) -> list[ShotRolled | None]:
    """Returns, for each new shot, the old one whose faces it takes. A shot at an unchanged target keeps its own."""
    spare = list(old)

    def take(shot: ShotRolled, any_target: bool) -> ShotRolled | None:
        alike = (each for each in spare if each.strikes_back == shot.strikes_back)
        same = (
            each for each in alike if any_target or (each.target_id or each.target) == (shot.target_id or shot.target)
        )
        if found := next(same, None):
            spare.remove(found)
        return found

    same = [take(shot, False) for shot in new]
    return [found or take(shot, True) for found, shot in zip(same, new, strict=True)]


def _keeping(shot: ShotRolled, old: ShotRolled | None) -> ShotRolled:
    """Gives a corrected shot the old one's faces if its dice are the same, and its result if the sums are too."""

    def kept(new: Roll, was: Roll | None) -> Roll:
        return evolve(was, plus=new.plus, kept=True) if was and was.sides == new.sides else new

    if old is None:
        return shot
    same_ends = (old.firer_id, old.target_id) == (shot.firer_id, shot.target_id)
    waits = shot.waits and not (same_ends and old.result)
    shot = evolve(shot, roll=kept(shot.roll, old.roll), again=old.again, replaces=old.replaces, waits=waits)
    if shot.against:
        against = kept(shot.against, old.against)
        shot = evolve(shot, against=against, to_beat=against.total)
    known = not any(roll.is_wanted for _, roll in shot.rolls())
    same = known and (old.total, old.to_beat, old.target_kind) == (shot.total, shot.to_beat, shot.target_kind)
    return evolve(shot, result=old.result, read_by=old.read_by, natural=old.natural) if same else shot


def aim_of(attack: AttackRolled) -> Attack:
    """Returns the Attack that a past attack was aimed with, ready to be corrected."""
    first, *rest = attack.shots
    side = first.side or Side.GERMAN
    strike = None if first.band else Strike.BOMBARDMENT if first.type == Strike.BOMBARDMENT.label else Strike.AIR
    bare = Unit(side, strike=strike, draw=attack.draw) if strike else Unit(side, type=first.firer)

    def target(shot: ShotRolled) -> Unit:
        return Unit(side.enemy, shot.target_id, "" if shot.target_id else shot.target)

    return Attack(
        firer=Unit(side, first.firer_id) if first.firer_id else bare,
        weapon=first.weapon_key,
        band=first.band or Band.MEDIUM,
        target=target(first) if first.target else None,
        to_beat=first.typed_defence,
        die=first.typed_die,
        assault=first.assault,
        facing=first.facing_key,
        modifiers=first.switched_on,
        extra=first.bonus - amount(first.modifiers, Changes.ROLL),
        off=first.switched_off,
        off_back=next((each.switched_off for each in rest if each.strikes_back), ()),
        others=tuple(target(each) for each in rest if not each.strikes_back),
        corrects=attack.id,
    )


def roll_attack(play: Play, terms: AttackRolled) -> None:
    old = play.state.find_fact(terms.id)
    play.record(evolve(terms, shots=tuple(_read_off(play, _rolled(play, shot)) for shot in terms.shots)))
    # A correction does not reveal a stand that has hidden again since the shot.
    Reveal(tuple(each for each in terms.stands if not (old and old.concerns(each)))).run(play)


def _rolled(play: Play, shot: ShotRolled) -> ShotRolled:
    """Rolls a shot's dice. A shot with no dice is only logged, for the referee to give its result."""
    hidden = {stand.id for stand in play.state.stands if stand.is_hidden}
    target = HIDDEN.lower() if shot.target_id in hidden else shorten(shot.target, 30)
    if shot.roll.is_wanted:
        who = shorten(shot.firer, 34) + (", by our estimate" if shot.origin == "estimated" else "")
        who = HIDDEN if shot.firer_id in hidden else who
        who += " strikes back" if shot.strikes_back else f" on {target}" if target and not shot.band else ""
        shot = evolve(shot, roll=play.chance.roll(f"attack:{shot.type}", shot.roll.dice, who))
    if shot.against and shot.against.is_wanted:
        whose = f"Defence of {target}" if target else "The die to beat"
        against = play.chance.roll(f"to beat:{shot.type}", shot.against.dice, whose, "defence")
        shot = evolve(shot, to_beat=against.total, against=against)
    return shot


def _read_off(play: Play, shot: ShotRolled) -> ShotRolled:
    """Gives a shot the result of the referee's bands, unless it has kept one that the referee tapped in."""
    combat, result, read_by = play.tables.user.combat, shot.result, shot.read_by
    if shot.target_kind and shot.total is not None and (read_by or not result):
        bands = combat.results_for(shot.target_kind.is_vehicle, shot.assault)
        dice, rolled = shot.roll.dice, shot.roll.total
        if (found := bands.read(dice, rolled, shot.total - rolled, shot.to_beat)) and not found.decide:
            result, read_by, shot = found, bands.by, evolve(shot, natural=bool(bands.natural(dice, rolled)))
        elif found or shot.natural:
            # A result that the bands gave before a correction no longer holds.
            result, shot = None, evolve(shot, natural=False)
    if result is None or shot.waits:
        return evolve(shot, proposed=result, result=None, read_by=None)
    again, replaces = {**combat.seconds(result.marker), **shot.again}, replacements(combat, shot, result)
    return evolve(shot, result=result, read_by=read_by, again=again, replaces=replaces)
