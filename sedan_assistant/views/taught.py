"""The referee's own combat rules as sentences, for the reference, an import's changes and the form."""

from collections.abc import Iterator

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import DeckName, Kind, Strike, signed
from sedan_assistant.rules.tables.combat_bands import band_text, natural_text
from sedan_assistant.rules.tables.combat_rules import (
    RESULT_LISTS,
    Changes,
    CombatRules,
    MarkerRule,
    Modifier,
    Reading,
    ResultList,
    Use,
    named,
)
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.modifier_forms import condition_words
from sedan_assistant.views.wording import counted, listed

NOT_YET = "not yet"
CHANGES = {
    Changes.ROLL: "the roll",
    Changes.DEFENCE: "the defence",
    Changes.DIE: "the die's size",
    Changes.DEFENCE_DIE: "the defence die's size",
}
_USES = {Use.FIRE: "fire", Use.ASSAULT: "assaults", Use.SUPPORT: "support cards", Use.RALLY: "rallies"}
COSTS = {Use.FIRE: "a shot", Use.ASSAULT: "an assault", Use.RALLY: "each stand's rally", Use.SUPPORT: "a support card"}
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
    parts = (f"the {who} is {condition_words(*rest)}" for who, *rest in modifier.when.named) if modifier.when else ()
    when = " and ".join(parts) if modifier.when else "it is switched on"
    uses = f", {uses_text(modifier.counts_in)}" if modifier.counts_in else ""
    return f"{f'when {when}' if when else 'always'}, {signed(modifier.by)} to {CHANGES[modifier.changes]}{uses}"


def marker_text(rule: MarkerRule) -> str:
    parts = {
        "a situation, which a rally does not remove": rule.situation,
        f"lasts until {'the turn ends' if rule.until_turn_ends else 'it is cleared'}": True,
        f"a second one leaves the stand {rule.again.in_full}": rule.again.has_effect,
        f"replaces {listed(rule.replaces, 9)}": rule.replaces,
        f"the stand may not {' or '.join(rule.bars)}": rule.bars,
    }
    return "; ".join(text for text, holds in parts.items() if holds)


def bands_text(results: ResultList) -> str:
    rising = sorted(results.bands, key=lambda band: (band.low is not None, band.low or 0, band.above))
    bands = [f"{band_text(results.by, band)}: {band.result.in_full}" for band in rising]
    naturals = (f"{natural_text(each)}: {each.result.in_full}" for each in results.naturals)
    return ", ".join((*([_READINGS[results.by]] if bands else []), *bands, *naturals))


def taught_rules(combat: CombatRules) -> Iterator[tuple[str, str]]:
    for part, title in zip(RESULT_LISTS, _LISTS, strict=True):
        if (results := getattr(combat, part)).results:
            yield title, bands_text(results)
    if combat.strikes_back:
        yield "The defender of an assault", "strikes back at the same time"
    yield from ((f"The modifier “{each.name}”", modifier_text(each)) for each in combat.modifiers)
    yield from ((f"The marker “{name}”", marker_text(combat.rule_of(name))) for name in combat.markers_named)
    if combat.rally:
        yield "A rally", f"{combat.rally.needs} or more on {combat.rally.die}"
    for side, lost in combat.break_points.items():
        yield f"The {side.label} break point", f"{counted(lost, 'stand')} lost"
    for side, share in combat.break_shares.items():
        yield f"The {side.label} break point", f"{share} of its stands lost"
    yield from (
        (f"The cost of {what}", counted(combat.cost(use), "Cpt")) for use, what in COSTS.items() if combat.cost(use)
    )
    for part, title in _VALUES.items():
        yield from ((title.format(shorten(name)), text) for name, text in getattr(combat, part).items())
    if combat.foot_has_range_modifier:
        yield "The range modifier", "applies to Foot"


def page_notes(tables: Tables, state: State) -> dict[str, str]:
    """Returns a short status for each page of Your rules, saying how much has been taught."""
    combat, values = tables.user.combat, tables.user.values

    def rows(key: str, untouched: str) -> str:
        own = len(tables.user.sheet(key).rows)
        return f"{own} of {len(tables.by_key[key].rows)} yours" if own else untouched

    def results(taught: ResultList) -> str:
        count = sum(band.result.has_effect for band in taught.bands)
        return counted(count, "result") if count else NOT_YET

    def both(names: tuple[str, str], first: object, second: object) -> str:
        return "taught" if first and second else f"{names[not first]} taught" if first or second else NOT_YET

    assault = combat.strikes_back or combat.assault_others.results or combat.assault_vehicles.results
    support = "aircraft_die" in values or named(combat.dice, Strike.BOMBARDMENT.label, Strike.AIR.label)
    events = state.decks[DeckName.EVENT]
    return {
        "afv": rows("afv", "our estimates"),
        "guns": rows("guns", "as printed"),
        "vehicles": results(combat.vehicles),
        "others": results(combat.others),
        "modifiers": str(len(combat.modifiers) or NOT_YET),
        "markers": str(len(combat.markers_named) or NOT_YET),
        "dice": "taught" if named(combat.dice, Kind.FOOT.label) else NOT_YET,
        "assault": both(("assault", "rally"), assault, combat.rally),
        "cpts": both(
            ("Cpts", "support"), combat.cpt_costs or "german_cpts" in values or "french_cpts" in values, support
        ),
        "cards": counted(len(events.pile + events.discards), "event"),
    }
