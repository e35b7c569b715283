"""What makes a list of result bands sound, and how a band is named."""

from collections.abc import Sequence
from itertools import pairwise

from sedan_assistant.refusal import Refusal, checked_text, shorten
from sedan_assistant.rules.pieces import Kind, Status, fates
from sedan_assistant.rules.tables.combat_rules import HIGHEST, Natural, Reading, Result, ResultBand, ResultList

MAX_BANDS = 12
MAX_NUMBER = 999
MAX_MULTIPLE = 20
MAX_NAME = 30
MAX_WORDS = 60


def short_name(text: str, what: str) -> str:
    """Returns a name that fits on a button or a tile, or raises Refusal."""
    if len(name := checked_text(text, what)) > MAX_NAME:
        raise Refusal(f"{what} is at most {MAX_NAME} characters, and “{shorten(name)}” is longer.")
    return name


def marker_name(text: str) -> str:
    name = short_name(text, "A marker's name")
    if name.casefold() in (*Status, Result().label.casefold()):
        raise Refusal(f"“{name}” has a meaning already. Give the marker another name.")
    return name


def fates_for(vehicle: bool) -> tuple[Status, ...]:
    return fates(Kind.AFV if vehicle else Kind.FOOT)


def span_text(low: int | None, high: int | None) -> str:
    if low is None or high is None:
        text = f"{high} or less" if low is None else f"{low} or more"
    else:
        text = str(low) if low == high else f"{low} to {high}"
    return text.replace("-", "−")


def band_text(by: Reading, band: ResultBand) -> str:
    """Returns a band's range in words, such as “1 to 2” or “more than 2 × the defence”."""
    if by != Reading.MULTIPLE:
        return span_text(band.low, band.high)
    return f"{'more than' if band.above else 'at least'} {band.low} × the defence"


def check_result(result: Result, vehicle: bool) -> None:
    if result.fate and result.marker:
        raise Refusal("It gives one result, so not a marker as well.")
    if result.decide and result != Result(decide=True):
        raise Refusal("A result that you will decide gives nothing else.")
    if len(result.says) > MAX_WORDS:
        raise Refusal(f"A result's words are at most {MAX_WORDS} characters.")
    if result.says and checked_text(result.says, "A result's text") != result.says:
        raise Refusal("A result's words have stray spaces or control characters.")
    if result.fate and result.fate not in fates_for(vehicle):
        only_vehicles = result.fate in fates_for(True)
        raise Refusal(f"Only a vehicle can be {result.fate}." if only_vehicles else f"No shot gives “{result.fate}”.")
    if result.marker and marker_name(result.marker) != result.marker:
        raise Refusal("A marker's name has stray spaces or control characters.")


def check_span(by: Reading, band: ResultBand) -> None:
    if by == Reading.MULTIPLE:
        if band.low is None or not 1 <= band.low <= MAX_MULTIPLE:
            raise Refusal(f"A multiple is a whole number from 1 to {MAX_MULTIPLE}.")
        if band.high is not None:
            raise Refusal("A band by multiples has no top: it runs up to the next.")
        return
    ends = [end for end in (band.low, band.high) if end is not None]
    if band.above:
        raise Refusal("Only a band by multiples starts above its number.")
    if not ends:
        raise Refusal("Give its lowest number, its highest, or both.")
    if max(map(abs, ends)) > MAX_NUMBER:
        raise Refusal(f"Its numbers are at most {MAX_NUMBER} either way.")
    if ends != sorted(ends):
        raise Refusal(f"{band_text(by, band)} runs backwards.")


def check_cover(results: ResultList) -> None:
    """Raises Refusal unless every roll falls in exactly one band. Each band is assumed to be sound by itself."""

    def named(band: ResultBand) -> str:
        return f"“{band_text(results.by, band)}: {band.result.label}”"

    if len(results.bands) > MAX_BANDS:
        raise Refusal(f"A list has at most {MAX_BANDS} bands.")
    rising = sorted(results.bands, key=lambda band: (band.low is not None, band.low or 0, band.above))
    for lower, upper in pairwise(rising):
        both = f"{named(lower)} and {named(upper)}"
        if results.by == Reading.MULTIPLE:
            if (lower.low, lower.above) == (upper.low, upper.above):
                raise Refusal(f"{both} overlap.")
        elif lower.high is None or upper.low is None or upper.low <= lower.high:
            raise Refusal(f"{both} overlap.")
        elif upper.low > lower.high + 1:
            raise Refusal(f"{both} leave a gap: no band covers {span_text(lower.high + 1, upper.low - 1)}.")
    if not rising or results.by == Reading.MULTIPLE:
        return
    if (low := rising[0].low) is not None:
        raise Refusal(f"There is a gap below {named(rising[0])}: no band covers {span_text(None, low - 1)}.")
    if (high := rising[-1].high) is not None:
        raise Refusal(f"There is a gap above {named(rising[-1])}: no band covers {span_text(high + 1, None)}.")


def natural_text(natural: Natural) -> str:
    return "the die's highest" if natural.shows == HIGHEST else f"a natural {natural.shows}"


def check_naturals(naturals: Sequence[Natural], vehicle: bool) -> None:
    if len(naturals) > MAX_BANDS:
        raise Refusal(f"A list has at most {MAX_BANDS} natural rolls.")
    for place, each in enumerate(naturals):
        if isinstance(each.shows, int) and not 1 <= each.shows <= MAX_NUMBER:
            raise Refusal(f"A natural roll is a number from 1 to {MAX_NUMBER}, or “{HIGHEST}”.")
        if any(other.shows == each.shows for other in naturals[:place]):
            raise Refusal(f"There are two results for {natural_text(each)}.")
        check_result(each.result, vehicle)


def check_results(results: ResultList, vehicle: bool) -> None:
    for number, band in enumerate(results.bands, 1):
        try:
            check_span(results.by, band)
            check_result(band.result, vehicle)
        except Refusal as refusal:
            raise Refusal(f"Band {number}: {refusal}") from None
    check_cover(results)
    check_naturals(results.naturals, vehicle)
