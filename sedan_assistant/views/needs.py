"""What a roll needs, in the words of a chart: "3 to pin, 5 or more to destroy"."""

from collections.abc import Callable

from sedan_assistant.rules.battle.attacks import comes_to
from sedan_assistant.rules.combat.needs import Run, runs
from sedan_assistant.rules.combat.shot import Shot
from sedan_assistant.rules.pieces import Dice, Stand
from sedan_assistant.rules.tables.combat_bands import band_text, natural_text, span_text
from sedan_assistant.rules.tables.combat_rules import CombatRules, Reading, Result, ResultList

# Other markers' names are not turned into verbs, since English would not always allow it.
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
    if result.name.casefold() in _VERBS:
        return f"to {_VERBS[result.name.casefold()]}"
    return result.name if result.decide else f"for {result.name}"


def _without_aside(result: Result) -> Result:
    return Result(result.fate, result.marker) if result.aside else result


def _spans(found: list[Run]) -> str:
    """Words the runs by result. If several runs give one result, it is named once and every run shows its top."""
    aims = [_aim(run.result) for run in found if run.result.has_effect]
    by_aim, rises = dict[str, list[str]](), len(set(aims)) == len(aims)
    for run, after in zip(found, [*found[1:], None], strict=True):
        if run.result.has_effect:
            # A run that leads straight into another needs only its lowest number.
            top = run.low if after and rises and after.result.has_effect else run.high
            by_aim.setdefault(_aim(run.result), []).append(span_text(run.low, top if after or top == run.low else None))
    return ", ".join(f"{' or '.join(spans)} {aim}" for aim, spans in by_aim.items())


def needs_text(
    dice: Dice,
    added: int,
    defence: int | Dice | None,
    results: ResultList,
    outcome: Callable[[Result], Result] = lambda result: result,
) -> str:
    naturals = "".join(f"; {natural_text(each)}: {outcome(each.result).name}" for each in results.naturals)
    if not results.bands:
        least = max(len(dice.sides), defence + 1 - added - dice.plus) if isinstance(defence, int) else None
        return "" if least is None else f"{least} or more to beat {defence}{naturals}"
    if results.by == Reading.MULTIPLE and isinstance(defence, Dice):
        bands = ((band_text(results.by, b), outcome(b.result)) for b in results.bands if b.result.has_effect)
        return ", ".join(f"{text.removesuffix(' the defence')} {_aim(result)}" for text, result in bands) + naturals
    if not (found := runs(dice, added, defence, results, lambda result: _without_aside(outcome(result)))):
        return ""
    return (_spans(found) or "more than it can roll") + naturals * (isinstance(defence, Dice) and results.needs_defence)


def against(combat: CombatRules, target: Stand | None) -> Callable[[Result], Result]:
    """Returns a function that gives what a result comes to for `target`, which may have the marker already."""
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
