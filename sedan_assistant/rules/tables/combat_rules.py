"""The referee's own combat rules. None of this ships with values: our copy of the master rules has none."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Final, Literal

from attrs import asdict, evolve, field, frozen

from sedan_assistant.rules.pieces import Dice, Kind, Side, Skill, Status, possible_faces
from sedan_assistant.rules.tables.names import name_key
from sedan_assistant.value import Value

# Stored in place of a die that the referee was asked for and skipped.
SKIPPED = "none"
# The marker on offer until the referee names their own.
PLAIN_MARKER = "marked"
HIGHEST: Final = "highest"


@frozen(slots=False, eq=False, repr=False)
class Result(Value):
    """What a shot does. With no field given, it has no effect."""

    fate: Status | None = None
    marker: str = ""
    # Words to act on, such as "Fall back 5 cm".
    says: str = ""
    # The app gives the total, and waits for the referee to name the result.
    decide: bool = False

    @property
    def has_effect(self) -> bool:
        return bool(self.fate or self.marker or self.says or self.decide)

    @property
    def name(self) -> str:
        """The result as it reads within a sentence, without its words unless they are all that it has."""
        return self.fate or self.marker or self.says or ("for you to decide" if self.decide else "no effect")

    @property
    def label(self) -> str:
        return self.name[0].upper() + self.name[1:]

    @property
    def aside(self) -> str:
        """The words that go with a marker or a fate."""
        return self.says if self.fate or self.marker else ""

    @property
    def in_full(self) -> str:
        return f"{self.name} ({self.aside})" if self.aside else self.name


class Reading(StrEnum):
    TOTAL = "total"
    MARGIN = "margin"
    MULTIPLE = "multiple"


@frozen(slots=False, eq=False, repr=False)
class ResultBand(Value):
    """By total or margin it covers `low` to `high`, where None is an open end.

    By multiples it starts at `low` times the defence, or just `above` that, and runs up to the next band.
    """

    result: Result
    low: int | None = None
    high: int | None = None
    above: bool = False


@frozen(slots=False, eq=False, repr=False)
class Natural(Value):
    """The result when the firer's faces add up to `shows`, whatever the modified total."""

    shows: int | Literal["highest"]
    result: Result


@frozen(slots=False, eq=False, repr=False)
class ResultList(Value):
    by: Reading = Reading.MARGIN
    bands: tuple[ResultBand, ...] = ()
    naturals: tuple[Natural, ...] = ()

    @property
    def results(self) -> list[Result]:
        return [each.result for each in self.bands] + [each.result for each in self.naturals]

    def natural(self, dice: Dice, rolled: int) -> Result | None:
        """Returns the natural result for `rolled`, the total of `dice`. A numbered natural beats "highest"."""
        if not self.naturals:
            return None
        given, shown = {each.shows: each.result for each in self.naturals}, rolled - dice.plus
        is_highest = shown == sum(possible_faces(sides)[-1] for sides in dice.sides)
        return given.get(shown) or (given.get(HIGHEST) if is_highest else None)

    def read(self, dice: Dice, rolled: int, added: int, defence: int | None) -> Result | None:
        """The result of a roll: its natural's if it has one, and otherwise its band's."""
        return self.natural(dice, rolled) or self.result(rolled + added, defence)

    @property
    def needs_defence(self) -> bool:
        return bool(self.bands) and self.by != Reading.TOTAL

    def result(self, total: int, defence: int | None) -> Result | None:
        """Returns the band's result, or None if there are no bands or they need a defence that is missing."""
        if not self.bands or (defence is None and self.needs_defence):
            return None
        number = defence or 0
        if self.by == Reading.MULTIPLE:
            reached = [band for band in self.bands if total >= (band.low or 0) * number + band.above]
            return max(reached, key=lambda band: (band.low or 0, band.above)).result if reached else Result()
        value = total - number if self.by == Reading.MARGIN else total
        for band in self.bands:
            if (band.low is None or band.low <= value) and (band.high is None or value <= band.high):
                return band.result
        return None


class Changes(StrEnum):
    """What a modifier acts on. A die is stepped by sizes; the others are added to."""

    ROLL = "roll"
    DEFENCE = "defence"
    DIE = "die"
    DEFENCE_DIE = "defence die"


class Use(StrEnum):
    FIRE = "fire"
    ASSAULT = "assault"
    SUPPORT = "support"
    RALLY = "rally"


@frozen(slots=False, eq=False, repr=False)
class When(Value):
    """A modifier's conditions, all of which must hold. A stand that tries to rally counts as the firer."""

    firer_side: Side | None = None
    firer_skill: Skill | None = None
    firer_kind: Kind | None = None
    firer_marker: str = ""
    target_side: Side | None = None
    target_skill: Skill | None = None
    target_kind: Kind | None = None
    target_marker: str = ""

    @property
    def named(self) -> list[tuple[str, str, str]]:
        """Returns each condition as who, what and value, such as ("firer", "skill", "raw")."""
        return [(*key.partition("_")[::2], value) for key, value in asdict(self).items() if value]


@frozen(slots=False, eq=False, repr=False)
class Modifier(Value):
    name: str
    changes: Changes
    by: int
    # A modifier with no conditions is a switch that starts off.
    when: When | None = None
    counts_in: tuple[Use, ...] = ()

    @property
    def uses(self) -> tuple[Use, ...]:
        """Returns the rolls that the modifier counts in. A switch is harmless until tapped, so support has it too."""
        return self.counts_in or ((Use.FIRE, Use.ASSAULT) if self.when else (Use.FIRE, Use.ASSAULT, Use.SUPPORT))


@frozen(slots=False, eq=False, repr=False)
class MarkerRule(Value):
    # What a stand that has the marker suffers when it gets it again.
    again: Result = Result()
    until_turn_ends: bool = False
    # True for a marker such as "in cover", which is no harm, so a rally does not remove it.
    situation: bool = False
    # The markers that a stand loses when it gets this one.
    replaces: tuple[str, ...] = ()
    # What the marker bars: fire, assault or both. The app warns of a barred shot, and allows it.
    bars: tuple[Use, ...] = ()


@frozen(slots=False, eq=False, repr=False)
class RallyRule(Value):
    die: str
    # The least total that clears a stand's markers.
    needs: int


@frozen(slots=False, eq=False, repr=False)
class CptCosts(Value):
    fire: int = 0
    assault: int = 0
    # The cost for each stand that tries to rally.
    rally: int = 0
    support: int = 0


@frozen(slots=False, eq=False, repr=False)
class CombatRules(Value):
    # Dice and defences for what no table covers. A key is a stand's type, or the label of a kind or a strike.
    dice: Mapping[str, str] = field(factory=dict)
    defences: Mapping[str, str] = field(factory=dict)
    modifiers: tuple[Modifier, ...] = ()
    vehicles: ResultList = field(factory=ResultList)
    others: ResultList = field(factory=ResultList)
    markers: tuple[str, ...] = ()
    # The range modifier is printed for AFVs, and our copy does not say whether Foot has it.
    foot_has_range_modifier: bool = False
    dice_against_vehicles: Mapping[str, str] = field(factory=dict)
    marker_rules: Mapping[str, MarkerRule] = field(factory=dict)
    rally: RallyRule | None = None
    # Where these are not given, an assault uses the dice and bands for fire.
    assault_dice: Mapping[str, str] = field(factory=dict)
    assault_vehicles: ResultList = field(factory=ResultList)
    assault_others: ResultList = field(factory=ResultList)
    # None means no. In a club's file or a scenario, None also leaves the referee's answer unchanged.
    strikes_back: bool | None = None
    break_points: Mapping[Side, int] = field(factory=dict)
    # A side has a break point or a share, such as "1/2", and never both.
    break_shares: Mapping[Side, str] = field(factory=dict)
    # As for `strikes_back`, None leaves the referee's costs alone.
    cpt_costs: CptCosts | None = None

    def cost(self, use: Use) -> int:
        return int(getattr(self.cpt_costs, use)) if self.cpt_costs else 0

    def results_for(self, vehicle: bool, assault: bool = False) -> ResultList:
        fire, own = (self.vehicles, self.assault_vehicles) if vehicle else (self.others, self.assault_others)
        if not (assault and own.results):
            return fire
        return own if own.bands else evolve(fire, naturals=own.naturals)

    def rule_of(self, marker: str) -> MarkerRule:
        return next((rule for name, rule in self.marker_rules.items() if same_marker(name, marker)), _NO_RULE)

    def seconds(self, marker: str) -> dict[str, Result]:
        """What a second such marker gives, what a second of that gives, and so on. The keys are in lower case."""
        found: dict[str, Result] = {}
        while marker and marker.casefold() not in found:
            again = found[marker.casefold()] = self.rule_of(marker).again
            marker = again.marker
        return found

    def replaced_by(self, marker: str) -> dict[str, tuple[str, ...]]:
        """What the marker replaces, and what each of its `seconds` does."""
        return {each: rule.replaces for each in self.seconds(marker) if (rule := self.rule_of(each)).replaces}

    @property
    def markers_from_shots(self) -> tuple[str, ...]:
        in_bands = (result for part in RESULT_LISTS for result in getattr(self, part).results)
        return _once(each.marker for each in (*in_bands, *(rule.again for rule in self.marker_rules.values())))

    @property
    def markers_named(self) -> tuple[str, ...]:
        whens = (each.when for each in self.modifiers if each.when)
        asked_about = (marker for when in whens for marker in (when.firer_marker, when.target_marker))
        replaced = (marker for rule in self.marker_rules.values() for marker in rule.replaces)
        return _once((*self.markers, *self.markers_from_shots, *self.marker_rules, *asked_about, *replaced))

    @property
    def markers_on_offer(self) -> tuple[str, ...]:
        return self.markers_named or (PLAIN_MARKER,)

    @property
    def situations(self) -> frozenset[str]:
        """Returns the names of the markers that are situations, in lower case."""
        return frozenset(name.casefold() for name, rule in self.marker_rules.items() if rule.situation)


_NO_RULE = MarkerRule()
# The fields that hold bands, each with whether its targets are vehicles.
RESULT_LISTS = {"vehicles": True, "others": False, "assault_vehicles": True, "assault_others": False}
# The fields that hold a die or a defence by name.
UNIT_VALUES = ("dice", "dice_against_vehicles", "assault_dice", "defences")


def same_marker(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def has_marker(markers: tuple[str, ...], wanted: str) -> bool:
    return any(same_marker(each, wanted) for each in markers)


def _once(markers: Iterable[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for marker in filter(None, markers):
        first.setdefault(marker.casefold(), marker)
    return tuple(first.values())


def named(texts: Mapping[str, str], *names: str) -> str:
    """The text for the first name that has one, by any spelling. Empty where the referee has not said."""
    by_key = {name_key(name): text for name, text in texts.items()}
    return next((by_key[key] for key in map(name_key, names) if key in by_key), "")
