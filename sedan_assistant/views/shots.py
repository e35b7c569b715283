"""A shot in words: on its buttons, as a result, and in the log."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, assert_never

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules import odds
from sedan_assistant.rules.battle.attacks import AttackRolled, Caution, ResultSet, ShotRolled, Verdict, led_to
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.modifiers import Switch, amount
from sedan_assistant.rules.combat.shot import Shot
from sedan_assistant.rules.combat.weapons import Weapon, dice_of
from sedan_assistant.rules.pieces import Roll, Status, signed
from sedan_assistant.rules.scenario.outline import is_practice
from sedan_assistant.rules.tables.cells import HMG
from sedan_assistant.rules.tables.combat_rules import SKIPPED, Changes, Modifier, Reading, Result
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.ranges import Band, Ranges
from sedan_assistant.views.offers import Offer, Step
from sedan_assistant.views.wording import length, percent, stop

_WHOSE = "by the referee's chart"


class ResultCard(NamedTuple):
    who: str
    headline: str
    working: str
    rolls: tuple[tuple[str, Roll], ...]
    # A colour role for the headline; empty for plain ink.
    tone: str = ""
    # The result belongs to an earlier turn.
    past: bool = False
    # What the result tells the players to do.
    says: str = ""

    @property
    def spoken(self) -> str:
        return (
            f"{self.who[:200]}: {stop(self.headline[:80])} {stop(self.says) + ' ' if self.says else ''}{self.working}"
        )


def weapon_label(tables: Tables, weapon: Weapon) -> str:
    dice, name = dice_of(tables, weapon), "MG" if weapon.die == HMG else weapon.name if weapon.column else ""
    if dice is None:
        return "Has no die" if weapon.die == SKIPPED else f"{name}: die not given yet" if name else "Die not given yet"
    return f"{'' if name == 'Die' else name} {'≈' if weapon.origin == 'estimated' and weapon.die != HMG else ''}{dice}".strip()


def modifier_effect(modifier: Modifier) -> str:
    by = signed(modifier.by)
    match modifier.changes:
        case Changes.ROLL:
            return by
        case Changes.DEFENCE:
            return f"defence {by}"
        case Changes.DIE:
            return f"die size {by}"
        case Changes.DEFENCE_DIE:
            return f"defence die size {by}"
        case _:
            assert_never(modifier.changes)


def switch_offers(
    switches: Iterable[Switch],
    on: tuple[str, ...],
    off: tuple[str, ...],
    switched: Callable[[tuple[str, ...], tuple[str, ...]], Step],
    lead: str = "",
) -> list[Offer]:
    """Returns an offer for each modifier, automatic ones first. `switched` takes the new `on` and `off`."""
    offers: dict[str, Offer] = {}
    for each in sorted(switches, key=lambda each: not each.by_itself):
        name = each.modifier.name
        others_on, others_off = (tuple(other for other in names if other != name) for names in (on, off))
        if each.on == each.by_itself:
            others_on, others_off = (others_on, (*others_off, name)) if each.on else ((*others_on, name), others_off)
        step = switched(others_on, others_off)
        whole = f"{lead}{name} {modifier_effect(each.modifier)}"
        # A stepped die shows on the weapon's or the defence's own button.
        short = each.modifier.changes in (Changes.DIE, Changes.DEFENCE_DIE)
        offers.setdefault(name, Offer(lead + name if short else whole, step, chosen=each.on, name=whole * short))
    return list(offers.values())


def band_words(band: Band, modifier: int) -> str:
    return f"{band.capitalize()} {signed(modifier)}" if modifier else band.capitalize()


def reach(ranges: Ranges, band: Band, inches: bool) -> str:
    def far(cm: Decimal) -> str:
        return f"{cm / Decimal('2.54'):.1f}".removesuffix(".0") + " in" if inches else f"{float(cm):g} cm"

    limit = {Band.SHORT: ranges.short, Band.MEDIUM: ranges.long, Band.LONG: ranges.maximum}[band]
    if limit is None and band == Band.LONG and ranges.long is not None:
        return f"over {far(ranges.long)}"
    return "" if limit is None else f"to {far(limit)}"


def range_measure(ranges: Ranges, inches: bool) -> str:
    limits = (("short up to", ranges.short), ("long beyond", ranges.long), ("at most", ranges.maximum))
    parts = [f"{words} {length(float(cm), inches)}" for words, cm in limits if cm is not None]
    return f"Measure to the target: {', '.join(parts)}." if parts else ""


def chance_of(shot: Shot, modifier: int) -> Fraction | None:
    try:
        return odds.any_effect(shot.dice, modifier + shot.bonus, shot.defence, shot.results) if shot.dice else None
    except Refusal:
        return None


def chance_words(shot: Shot, modifier: int) -> str:
    """Words the shot's chance, with "≈" where the weapon's die is an estimate."""
    if (chance := chance_of(shot, modifier)) is None:
        return ""
    rough = "≈" if shot.weapon and shot.weapon.origin == "estimated" else ""
    return f"{rough}{percent(chance)} {'to harm' if shot.results.bands else 'to beat'}"


def verdict_text(shot: ShotRolled) -> str:
    if shot.verdict is None:
        return ""
    verb = "Falls short of" if shot.verdict == Verdict.FALLS_SHORT else shot.verdict.capitalize()
    return f"{verb} {shot.to_beat}"


def _how_read(shot: ShotRolled) -> str:
    """Says which rule gave the shot's result, or that it was chosen by hand."""
    if shot.read_by is None:
        return "result chosen by hand"
    if shot.natural:
        return f"a natural {shot.roll.total - shot.roll.plus}, {_WHOSE}"
    if shot.read_by == Reading.MARGIN and shot.total is not None and shot.to_beat is not None:
        return f"margin {shot.total - shot.to_beat}, {_WHOSE}".replace("-", "−")
    return _WHOSE


def _who(shot: ShotRolled) -> str:
    if shot.strikes_back:
        return f"{shot.firer} strikes back at {shot.target}"
    if shot.assault:
        return f"{shot.firer} assaults {shot.target or 'its target'}"
    if shot.band is None:
        return f"{shot.firer} falls on {shot.target}" if shot.target else shot.firer
    return f"{shot.firer} fires at {shot.target}" if shot.target else f"{shot.firer} fires"


def _what_happened(shot: ShotRolled, second: Result | None) -> str:
    result = second or shot.result
    if result is None:
        return f"{_who(shot)}."
    verb = {Status.DESTROYED: "destroys", Status.IMMOBILISED: "immobilises"}.get(result.fate) if result.fate else None
    if verb and shot.result == result and not (shot.assault or result.says):
        return f"{shot.firer} {verb} {shot.target}."
    return f"{_who(shot)}: {effect_words(shot.result or result, second)}."


def _working(shot: ShotRolled) -> str:
    """Words the roll, with all that was typed in or switched off: “Rolled 7 on a d8, +1 short: 8 against armour 3.”"""
    if shot.total is None:
        return "No die is rolled."
    roll, extra = shot.roll, shot.bonus - amount(shot.modifiers, Changes.ROLL)
    weapon = "typed in" if shot.typed_die else shot.weapon
    die = f"{'≈' * (shot.origin == 'estimated')}{roll.dice}" + (f" ({weapon})" if weapon else "")
    band = (
        ""
        if shot.assault or not shot.band
        else f"{signed(shot.modifier)} {shot.band}"
        if shot.modifier
        else f"{shot.band} range"
    )
    terms = (
        f"Rolled {_faces(roll)} on {'a ' * (len(roll.sides) == 1 and die[0] == 'd')}{die}",
        f"{band} ({shot.distance} cm)" if shot.distance else band,
        *(f"{modifier_effect(each)} {each.name}" for each in shot.modifiers),
        f"{signed(extra)} typed in" if extra else "",
        *(f"{name} switched off" for name in shot.switched_off),
    )
    defence = "" if shot.to_beat is None else f" against {shot.facing.lower() or 'defence'} {shot.to_beat}"
    how = (
        f"{_faces(shot.against)} on {shot.against.dice}" if shot.against else "",
        "typed in" * bool(shot.typed_defence),
    )
    defence += f" ({said})" if (said := ", ".join(filter(None, how))) else ""
    natural = f" It is a natural {roll.total - roll.plus}." if shot.natural and shot.read_by else ""
    return f"{', '.join(filter(None, terms))}: {str(shot.total).replace('-', '−')}{defence}.{natural}"


def _faces(roll: Roll) -> str:
    return (" + ".join(map(str, roll.faces)) or str(roll.together)) + " at the table" * bool(roll.real or roll.together)


def attack_sentences(state: State, attack: AttackRolled) -> str:
    """Words an attack. The result comes before the working, so that a line that is cut short still shows it."""
    shots = [(shot, led_to(state, attack.id, shot.target_id)) for shot in attack.shots]
    lead, several = [_what_happened(*each) for each in shots], len(shots) > 1
    if several and not attack.shots[0].assault:
        fell = (f"{s.target} {effect_words(s.result, second)}" if s.result else s.target for s, second in shots)
        lead = [f"{attack.shots[0].firer} falls on {len(shots)} targets: {'; '.join(fell)}."]
    for shot, _ in shots:
        waits = (
            f" The chart gives {shot.proposed.in_full}, once that is confirmed."
            if shot.proposed and not shot.result
            else ""
        )
        lead += [f"On {shot.target}: " * several + _working(shot) + waits, *cautions(shot)]
    return " ".join(lead)


def cautions(shot: ShotRolled) -> list[str]:
    said = {
        Caution.HAS_FIRED: f"{shot.firer} had fired already this turn.",
        Caution.FIRER_OUT: f"{shot.firer} was not in play.",
        Caution.TARGET_OUT: f"{shot.target} was not in play.",
        Caution.TARGET_LOST: f"{shot.target} was lost already.",
    }
    barred = [barred_text(shot.firer, shot.barred_by, shot.assault)] if shot.barred_by else []
    return [*barred, *(said[caution] for caution in shot.cautions)]


def barred_text(firer: str, marker: str, assault: bool) -> str:
    return f"{firer} is {marker}, and may not {'assault' if assault else 'fire'}."


def effect_words(result: Result, second: Result | None) -> str:
    return f"{result.name} again, and so {second.in_full}" if second else result.in_full


def result_sentence(said: ResultSet, second: Result | None) -> str:
    was = f", in place of {said.instead_of.name}" if said.instead_of else ""
    return f"Result for {said.target}: {effect_words(said.result, second)}{was}."


def worked_sum(roll: Roll, terms: Iterable[tuple[int, str]], modifiers: Iterable[Modifier]) -> str:
    """Returns a sum such as “d8 shows 8 + 1 short − 1 Raw = 8”. A modifier that stepped the die is named beside it."""
    modifiers = list(modifiers)
    terms = [*terms, *((each.by, each.name) for each in modifiers if each.changes == Changes.ROLL)]
    added = "".join(f" {'+' if by > 0 else '−'} {abs(by)} {why}".rstrip() for by, why in terms if by)
    total = f" = {roll.total + sum(by for by, _ in terms)}".replace("-", "−") if added else ""
    return f"{roll.dice}{_named(modifiers, Changes.DIE)} shows {roll.total}{added}{total}"


def _named(modifiers: Iterable[Modifier], *changes: Changes) -> str:
    names = ", ".join(each.name for each in modifiers if each.changes in changes)
    return f" ({names})" if names else ""


def _sum(shot: ShotRolled) -> str:
    terms = (shot.modifier, str(shot.band)), (shot.bonus - amount(shot.modifiers, Changes.ROLL), "")
    return ("≈" if shot.origin == "estimated" else "") + worked_sum(shot.roll, terms, shot.modifiers)


def tone_of(result: Result) -> str:
    return "event" if result.fate else "sequence" if result.marker or result.says else ""


def shot_card(shot: ShotRolled, second: Result | None = None, advise: bool = False) -> ResultCard:
    """With `advise`, a shot that has no result says what the referee is to do about it."""
    rolls = tuple((side or "go", roll) for side, roll in shot.rolls())
    defends = _named(shot.modifiers, Changes.DEFENCE, Changes.DEFENCE_DIE)
    against = "" if shot.to_beat is None else f", against {shot.to_beat}{defends}"
    sums = f"{_sum(shot)}{against}: " if shot.total is not None else ""
    if shot.result:
        how, effect = f"{shot.result.marker} again" if second else _how_read(shot), second or shot.result
        return ResultCard(_who(shot), effect.label, sums + how, rolls, tone_of(effect), says=effect.aside)
    if shot.proposed:
        out = shot.firer if Caution.FIRER_OUT in shot.cautions else shot.target
        then = " Tap the result to apply it." if advise else ""
        return ResultCard(_who(shot), f"{shot.proposed.label}?", f"{out} was not in play.{then}", rolls)
    if shot.total is None:
        return ResultCard(_who(shot), "No die", "Roll by the master rules.", ())
    total = str(shot.total).replace("-", "−")
    headline = f"{total} {verdict_text(shot).lower()}" if shot.verdict else f"Total {total}"
    advice = " Look it up on your hit chart" + (", and tap the result." if shot.target else ".") if advise else ""
    return ResultCard(
        _who(shot), headline, f"{_sum(shot)}.{advice}", rolls, "go" if shot.verdict == Verdict.BEATS else ""
    )


def credited(card: ResultCard, state: State) -> ResultCard:
    """Names the practice chart as the source of a result in a practice battle."""
    return card._replace(working=card.working.replace(_WHOSE, "by the practice chart")) if is_practice(state) else card


def attack_card(state: State, attack: AttackRolled) -> ResultCard:
    """Returns the first shot's card, with the other targets' results in place of its working."""
    first, *rest = (shot_card(each, led_to(state, attack.id, each.target_id)) for each in attack.shots)
    others = (
        f"{each.target}: {card.headline.lower()}. {card.says}".strip()
        for each, card in zip(attack.shots[1:], rest, strict=True)
    )
    return first._replace(working=" ".join(others)) if rest else credited(first, state)
