"""What a roll needs, in the words of a chart: "3 to pin, 5 or more to destroy"."""

from collections.abc import Callable

from sedan_assistant.rules.battle.attacks import comes_to
from sedan_assistant.rules.combat.needs import Run, runs
from sedan_assistant.rules.combat.shot import Shot
from sedan_assistant.rules.pieces import Dice, Stand
from sedan_assistant.rules.tables.combat_bands import band_text, span_text
from sedan_assistant.rules.tables.combat_rules import CombatRules, Reading, Result, ResultList

# Other names of markers are not turned into verbs, since English would not always allow it.
_VERBS = {
    "destroyed": "destroy",
    "immobilised": "immobilise",
    "marked": "mark",
    "pinned": "pin",
    "pinned down": "pin",
    "suppressed": "suppress",
    "disrupted": "disrupt",
    "disordered": "disorder",
    "disorganised": "disorganise",
    "shaken": "shake",
    "stunned": "stun",
    "damaged": "damage",
    "neutralised": "neutralise",
}


def _aim(result: Result) -> str:
    name = result.fate or result.marker
    return f"to {_VERBS[name.casefold()]}" if name.casefold() in _VERBS else f"for {name}"


def _spans(found: list[Run]) -> str:
    def span(run: Run, after: Run | None) -> str:
        if after is None:
            return span_text(run.low, run.low if run.low == run.high else None)
        # A run that leads straight into another needs only its lowest number.
        return span_text(run.low, run.low if after.result.has_effect else run.high)

    pairs = zip(found, [*found[1:], None], strict=True)
    return ", ".join(f"{span(run, after)} {_aim(run.result)}" for run, after in pairs if run.result.has_effect)


def needs_text(
    dice: Dice,
    added: int,
    defence: int | Dice | None,
    results: ResultList,
    outcome: Callable[[Result], Result] = lambda result: result,
) -> str:
    if not results.bands:
        return (
            f"{max(len(dice.sides), defence + 1 - added - dice.plus)} or more to beat {defence}"
            if isinstance(defence, int)
            else ""
        )
    if results.by == Reading.MULTIPLE and isinstance(defence, Dice):
        bands = (band for band in results.bands if band.result.has_effect)
        return ", ".join(
            f"{band_text(results.by, b).removesuffix(' the defence')} {_aim(outcome(b.result))}" for b in bands
        )
    found = runs(dice, added, defence, results, outcome)
    return (_spans(found) or "no roll has any effect") if found else ""


def against(combat: CombatRules, target: Stand | None) -> Callable[[Result], Result]:
    """What each result would come to for this target, which may have the marker already."""
    return lambda result: (
        comes_to(result, target.markers, target.kind, combat.seconds(result.marker)) if target else result
    )


def shot_needs(combat: CombatRules, shot: Shot, range_modifier: int) -> str:
    added = range_modifier + shot.bonus
    return needs_text(shot.dice, added, shot.defence, shot.results, against(combat, shot.target)) if shot.dice else ""


def needs_heading(dice: Dice, defence: int | Dice | None, results: ResultList) -> str:
    own = Dice(dice.sides)
    if not (isinstance(defence, Dice) and results.needs_defence):
        return f"The {own} needs"
    if results.by == Reading.MULTIPLE:
        return f"Against the defence's {defence}, the total needs"
    return f"The {own} minus the defence's {Dice(defence.sides)} needs"
