"""The referee's own combat rules as sentences, for the reference, an import's changes and the form."""

from collections.abc import Iterator
from contextlib import suppress

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules import odds
from sedan_assistant.rules.pieces import parse_dice, signed
from sedan_assistant.rules.tables.combat_bands import band_text
from sedan_assistant.rules.tables.combat_rules import (
    RESULT_LISTS,
    Changes,
    CombatRules,
    MarkerRule,
    Modifier,
    Reading,
    ResultList,
    Use,
)
from sedan_assistant.rules.tables.modifier_forms import condition_words
from sedan_assistant.views.wording import counted, listed, percent

CHANGES = {
    Changes.ROLL: "the roll",
    Changes.DEFENCE: "the defence",
    Changes.DIE: "the die's size",
    Changes.DEFENCE_DIE: "the defence die's size",
}
_USES = {Use.FIRE: "fire", Use.ASSAULT: "assaults", Use.SUPPORT: "support cards", Use.RALLY: "rallies"}
_READINGS = {
    Reading.TOTAL: "by the total",
    Reading.MARGIN: "by the margin over the defence",
    Reading.MULTIPLE: "by multiples",
}
_LISTS = ("Results for vehicles", "Results for other targets", "Assaults on vehicles", "Assaults on other targets")
_VALUES = {
    "dice": "The die of {}",
    "dice_against_vehicles": "The die of {} against vehicles",
    "assault_dice": "The die of {} in an assault",
    "defences": "The defence of {}",
}


def uses_text(uses: tuple[Use, ...]) -> str:
    return f"in {listed(_USES[use] for use in uses)}"


def modifier_text(modifier: Modifier) -> str:
    named = (f"the {who} is {condition_words(*rest)}" for who, *rest in modifier.when.named) if modifier.when else ()
    when = " and ".join(named) if modifier.when else "it is switched on"
    uses = f", {uses_text(modifier.counts_in)}" if modifier.counts_in else ""
    return f"{f'when {when}' if when else 'always'}, {signed(modifier.by)} to {CHANGES[modifier.changes]}{uses}"


def marker_text(rule: MarkerRule) -> str:
    what = "a situation, which a rally leaves alone; " if rule.situation else ""
    again = f"; a second one leaves the stand {rule.again.label.lower()}" if rule.again.has_effect else ""
    return f"{what}lasts until {'the turn ends' if rule.until_turn_ends else 'it is cleared'}{again}"


def bands_text(results: ResultList) -> str:
    rising = sorted(results.bands, key=lambda band: (band.low is not None, band.low or 0, band.above))
    bands = (f"{band_text(results.by, band)}: {band.result.label.lower()}" for band in rising)
    return f"{_READINGS[results.by]}, {', '.join(bands)}"


def taught_rules(combat: CombatRules) -> Iterator[tuple[str, str]]:
    for part, title in zip(RESULT_LISTS, _LISTS, strict=True):
        if (results := getattr(combat, part)).bands:
            yield title, bands_text(results)
    if combat.strikes_back:
        yield "The defender of an assault", "strikes back at the same time"
    yield from ((f"The modifier “{each.name}”", modifier_text(each)) for each in combat.modifiers)
    yield from ((f"The marker “{name}”", marker_text(combat.rule_of(name))) for name in combat.markers_named)
    if combat.rally:
        yield "A rally", f"{combat.rally.needs} or more on {combat.rally.die}"
    for side, lost in combat.break_points.items():
        yield f"The {side.label} break point", f"{counted(lost, 'stand')} lost"
    for part, title in _VALUES.items():
        yield from ((title.format(shorten(name)), text) for name, text in getattr(combat, part).items())
    if combat.foot_has_range_modifier:
        yield "The range modifier", "applies to Foot"


def marker_examples(combat: CombatRules) -> Iterator[str]:
    for name in combat.markers_named[:6]:
        rule = combat.rule_of(name)
        ends = "the turn ends" if rule.until_turn_ends else "you clear it" if rule.situation else "it rallies"
        again = f" If it is {name} again meanwhile, it is {rule.again.label.lower()}." if rule.again.has_effect else ""
        yield f"A stand is {name} until {ends}.{again}"


def rally_examples(combat: CombatRules) -> Iterator[str]:
    if rally := combat.rally:
        counted_in = (each for each in combat.modifiers if Use.RALLY in each.uses and each.changes == Changes.ROLL)
        for who, by in (("A marked stand", 0), *((f"With “{each.name}”, it", each.by) for each in counted_in)):
            with suppress(Refusal):
                chance = odds.versus(parse_dice(rally.die), by, rally.needs - 1)[0]
                yield f"{who} needs {rally.needs - by} or more on {rally.die}, which is a chance of {percent(chance)}."
    for side, lost in combat.break_points.items():
        yield f"The board will say when the {side.label} side has lost {counted(lost, 'stand')}."
