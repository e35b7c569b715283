"""The armies on paper: each stand with its silhouette and its fate, and a chart of those left by turn."""

from collections import defaultdict
from collections.abc import Iterable

from sedan_assistant.refusal import shorten
from sedan_assistant.reports.fates import BEFORE, Fates
from sedan_assistant.reports.pages import INK, MUTED, TONES, Armies, Army, Drawing, Figure
from sedan_assistant.reports.templates import render
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.forces.roster import own_name
from sedan_assistant.rules.pieces import SIDES, STAND_KINDS, WORKS, Side, Stand, Status
from sedan_assistant.storage import shipped
from sedan_assistant.views.board import silhouette
from sedan_assistant.views.wording import counted, listed

# In a larger army, stands that are alike share a picture, to keep to the first page.
_MOST_SINGLY = 20
_WIDTH, _HEIGHT = 480, 170
_LOST_INK = "#aaa89e"


def figures(stands: Iterable[tuple[Stand, str]]) -> list[Figure]:
    """Each stand comes with the words to go under its name."""
    noted, alike = list(stands), defaultdict(list)
    for stand, note in noted:
        own = stand.id if len(noted) <= _MOST_SINGLY else (own_name(stand), stand.type, stand.kind)
        alike[own, note].append(stand)
    found = []
    for (_, note), group in alike.items():
        first, tags = group[0], listed((stand.tag for stand in group), 4)
        name = (f"{len(group)} × " if len(group) > 1 else "") + f"{shorten(own_name(first), 60)} ({tags})"
        ink = _LOST_INK if first.status.is_lost else TONES[first.side]
        art = shipped.text(f"art/{silhouette(first.side, first.kind, first.type)}.svg")
        art = art.replace("#111111", ink).replace("#eeeeee", "#ffffff")
        found.append(Figure(Drawing(art, first.kind.label, 120, 60), name, note, first.status.is_lost))
    return found


def _fate(stand: Stand, fates: Fates) -> str:
    if stand.due:
        return f"due on turn {stand.due.turn}"
    if stand.status == Status.ON_TABLE:
        return ", ".join(shorten(marker, 30) for marker in stand.markers[:3])
    harms = fates.harms[stand.id]
    if harms and harms[-1].when == BEFORE:
        return f"{stand.status} from the start"
    return f"{stand.status}, turn {harms[-1].when.turn}" if harms else stand.status.value


def _tally(state: State, side: Side) -> str:
    own = [stand for stand in state.stands if stand.side == side]
    stands, works = [s for s in own if s.kind in STAND_KINDS], [s for s in own if s.kind in WORKS]
    lost = sum(stand.status.is_lost for stand in stands)
    if not state.has_roster(side):
        return "No roster was kept." + (" These were named in play." if own else "")
    parts = [f"{lost} of {counted(len(stands), 'stand')} lost"]
    if stopped := sum(stand.status == Status.IMMOBILISED for stand in stands):
        parts.append(f"{stopped} immobilised")
    if razed := sum(stand.status.is_lost for stand in works):
        parts.append(f"{counted(razed, 'fortification')} lost")
    return ", ".join(parts) + "."


def armies(state: State, fates: Fates) -> Armies:
    def army(side: Side) -> Army:
        own = sorted((s for s in state.stands if s.side == side), key=lambda stand: stand.kind in WORKS)
        return Army(side.label, _tally(state, side), side, figures((stand, _fate(stand, fates)) for stand in own))

    return Armies([army(side) for side in SIDES])


def stands_left(state: State, fates: Fates, side: Side) -> list[int]:
    """At the start, and at the end of each turn. Arrivals count from the turn on which they came."""
    left = [0] * (state.turn + 1)
    for stand in state.roster(side):
        if stand.kind in STAND_KINDS and not stand.due:
            harms = fates.harms[stand.id]
            gone = (harms[-1].when.turn if harms else state.turn) if stand.status.is_lost else state.turn + 1
            for turn in range(min(stand.joined, state.turn) if stand.joined > 1 else 0, gone):
                left[turn] += 1
    return left


def strength_chart(state: State, fates: Fates) -> list[Drawing]:
    """None where no side has a roster."""
    series = {side: stands_left(state, fates, side) for side in SIDES if state.has_roster(side)}
    if not series:
        return []
    top, every = max(1, *(max(counts) for counts in series.values())), state.turn // 13 + 1
    left, right, high, base = 24, _WIDTH - 16, 44, _HEIGHT - 24
    described = "Stands in play at the start and after each turn. " + " ".join(
        f"{side.label}: {', '.join(map(str, counts))}." for side, counts in series.items()
    )
    svg = render(
        "strength_chart.svg",
        series=series,
        labelled=range(0, state.turn + 1, every),
        across=[left + (right - left) * turn / state.turn for turn in range(state.turn + 1)],
        down=[base - 16 - (base - 16 - high) * count / top for count in range(top + 1)],
        high=high,
        base=base,
        width=_WIDTH,
        height=_HEIGHT,
        described=described,
        INK=INK,
        MUTED=MUTED,
        TONES=TONES,
    )
    return [Drawing(svg, described, _WIDTH, _HEIGHT)]
