"""Each side's rolls against what was to be expected."""

from collections import Counter, defaultdict
from itertools import accumulate
from math import erfc, sqrt
from typing import Any

from attrs import frozen

from sedan_assistant.reports.charts import Chart
from sedan_assistant.rules.battle.rolls import Rolled
from sedan_assistant.rules.pieces import SIDES, Side
from sedan_assistant.views.secrecy import Seen
from sedan_assistant.views.wording import counted, listed

_MOST_BARS = 20
# Fewer rolls than this are neither judged nor charted.
_FEWEST = 10
_REMARKABLE = 0.05
_MOST_STEPS = 1_000_000


def _how_often(chance: float) -> str:
    if chance > 0.4:
        return "an ordinary run"
    if chance < 1e-6:
        return "fair dice are this far off less than 1 time in a million"
    times = 1 / chance
    step = 1 if times < 20 else 5 * 10 ** (len(str(int(times))) - 2)
    return f"fair dice are this far off about 1 time in {round(times / step) * step:,}"


@frozen
class Record:
    side: Side | None
    real: bool
    # For each size of die, how often each face came up.
    faces: dict[int, Counter[int]]

    @property
    def title(self) -> str:
        return f"{self.side.label if self.side else 'No side'}, {'real' if self.real else 'app'} dice"

    def _totals(self) -> tuple[int, int, float]:
        """Returns the number of dice, their total and their expected total."""
        pips = sum(face * count for seen in self.faces.values() for face, count in seen.items())
        expected = sum(seen.total() * (sides + 1) / 2 for sides, seen in self.faces.items())
        return sum(seen.total() for seen in self.faces.values()), pips, expected

    def summary(self) -> str:
        dice, pips, expected = self._totals()
        verdict = _how_often(self._chance(abs(pips - expected))) if dice >= _FEWEST else "too few to judge"
        return f"{counted(dice, 'die', 'dice')} came to {pips:,}, against {expected:,.10g} expected: {verdict}."

    def remark(self) -> str:
        """Returns a sentence for the report, or "" unless a side's luck was remarkable."""
        dice, pips, expected = self._totals()
        if not self.side or dice < _FEWEST or self._chance(abs(pips - expected)) > _REMARKABLE:
            return ""
        return f"The {self.side.label} dice ran {'high' if pips > expected else 'low'}. {self.summary()}"

    def _chance(self, off: float) -> float:
        """Returns the chance that fair dice land at least `off` above or below the expected total."""
        dice = [sides for sides, seen in self.faces.items() for _ in range(seen.total())]
        if len(dice) * sum(dice) > _MOST_STEPS:
            # With this many dice, the normal curve is as good as the exact sum.
            return erfc(max(0, off - 0.5) / sqrt(sum(sides**2 - 1 for sides in dice) / 6))
        ways = [1.0]
        for sides in dice:
            sums = [0.0] * sides + list(accumulate(ways + [0.0] * (sides - 1)))
            ways = [(high - low) / sides for high, low in zip(sums[sides:], sums, strict=False)]
        return min(1, 2 * sum(ways[: int((len(ways) - 1) / 2 - off) + 1]))

    def too_few(self) -> str:
        few = {sides: seen for sides, seen in sorted(self.faces.items()) if seen.total() < _FEWEST}
        rolls = " ".join(f"The d{sides} showed {listed(sorted(seen.elements()))}." for sides, seen in few.items())
        return f"{rolls} A die gets a chart after {_FEWEST} rolls." if few else ""

    def charts(self) -> list[Chart]:
        charts = []
        for sides, seen in sorted(self.faces.items()):
            if seen.total() < _FEWEST:
                continue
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


def dice_record(journal: Seen[Any]) -> list[Record]:
    """Gathers each side's rolls. Undone rolls are left out, or an undo and a new roll would count twice."""
    seen: dict[tuple[Side | None, bool], dict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for action in journal.standing():
        for outcome in action.outcomes:
            for side, roll in outcome.rolls() if isinstance(outcome, Rolled) else ():
                for index, (sides, face) in enumerate(() if roll.kept else roll.thrown):
                    seen[side, index < roll.real][sides][face] += 1
    order = [(side, real) for side in (*SIDES, None) for real in (False, True)]
    return [Record(side, real, dict(seen[side, real])) for side, real in order if (side, real) in seen]
