"""Each side's rolls against what was to be expected."""

from collections import Counter, defaultdict
from math import sqrt
from typing import Any

from sedan_assistant.journal import Journal
from sedan_assistant.records import frozen
from sedan_assistant.reports.charts import Chart
from sedan_assistant.reports.wording import counted
from sedan_assistant.rules.rolls import Rolled
from sedan_assistant.rules.sides import SIDES, Side

_MOST_BARS = 20


@frozen
class Record:
    side: Side | None
    real: bool
    # By die size: how often each face came up.
    faces: dict[int, Counter[int]]

    @property
    def title(self) -> str:
        return f"{self.side.label if self.side else 'No side'}, {'real' if self.real else 'app'} dice"

    def summary(self) -> str:
        dice = sum(seen.total() for seen in self.faces.values())
        pips = sum(face * count for seen in self.faces.values() for face, count in seen.items())
        expected = sum(seen.total() * (sides + 1) / 2 for sides, seen in self.faces.items())
        spread = sqrt(sum(seen.total() * (sides**2 - 1) / 12 for sides, seen in self.faces.items()))
        # Fair dice stay within two standard deviations about 19 times in 20.
        off = (pips - expected) / spread
        verdict = "within the usual run of luck" if abs(off) <= 2 else f"unusually {'high' if off > 0 else 'low'}"
        verdict = verdict if dice >= 10 else "too few to judge"
        return f"{counted(dice, 'die', 'dice')} came to {pips}, against {expected:g} expected: {verdict}."

    def charts(self) -> list[Chart]:
        charts = []
        for sides, seen in sorted(self.faces.items()):
            step = 1 if sides <= _MOST_BARS else -(-sides // 10)
            groups = [range(low, min(low + step, sides + 1)) for low in range(1, sides + 1, step)]
            charts.append(
                Chart(
                    f"d{sides}, {counted(seen.total(), 'roll')}",
                    tuple(str(group[0]) + ("+" if step > 1 else "") for group in groups),
                    tuple(sum(seen[face] for face in group) for group in groups),
                    tuple(seen.total() * len(group) / sides for group in groups),
                    ("Rolled", f"Expected: {round(seen.total() / sides, 1):g} of each" if step == 1 else "Expected"),
                    self.side or "go",
                )
            )
        return charts


def dice_record(journal: Journal[Any]) -> list[Record]:
    """Undone rolls are left out, or an undo and a new roll would count one die twice."""
    seen: dict[tuple[Side | None, bool], dict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for action in journal.standing():
        for outcome in action.outcomes:
            for side, roll in outcome.rolls() if isinstance(outcome, Rolled) else ():
                for index, (sides, face) in enumerate(roll.thrown):
                    seen[side, index < roll.real][sides][face] += 1
    order = [(side, real) for side in (*SIDES, None) for real in (False, True)]
    return [Record(side, real, dict(seen[side, real])) for side, real in order if (side, real) in seen]
