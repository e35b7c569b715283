"""The armies on paper: each stand with its silhouette and its fate, and a chart of those left by turn."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from sedan_assistant.refusal import shorten
from sedan_assistant.reports.pages import INK, MUTED, TONES, Armies, Army, Drawing, Figure
from sedan_assistant.reports.templates import render
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.forces.roster import own_name
from sedan_assistant.rules.pieces import SIDES, STAND_KINDS, WORKS, Kind, Side, Stand, Status
from sedan_assistant.storage import shipped
from sedan_assistant.views.board import silhouette
from sedan_assistant.views.stand_text import hidden_words
from sedan_assistant.views.wording import counted, listed

# In a larger army, stands that are alike share a picture, to keep to the first page.
_MOST_SINGLY = 20
_WIDTH, _HEIGHT = 480, 170
_LOST_INK = "#aaa89e"


def drawing_of(side: Side, kind: Kind, type_name: str, ink: str) -> Drawing:
    art = shipped.text(f"art/{silhouette(side, kind, type_name)}.svg")
    return Drawing(art.replace("#111111", ink).replace("#eeeeee", "#ffffff"), kind.label, 120, 60)


def figures(stands: Iterable[tuple[Stand, str]]) -> list[Figure]:
    noted, alike = list(stands), defaultdict(list)
    for stand, note in noted:
        own = stand.id if len(noted) <= _MOST_SINGLY else (own_name(stand), stand.type, stand.kind)
        alike[own, note].append(stand)
    found = []
    for (_, note), group in alike.items():
        first, tags = group[0], listed((stand.tag for stand in group), 4)
        name = (f"{len(group)} × " if len(group) > 1 else "") + f"{shorten(own_name(first), 60)} ({tags})"
        ink = _LOST_INK if first.status.is_lost else TONES[first.side]
        if first.kind in (Kind.AFV, Kind.GUN) and own_name(first) not in first.type and first.type not in name:
            name += f" · {shorten(first.type, 30)}"
        found.append(Figure(drawing_of(first.side, first.kind, first.type, ink), name, note, first.status.is_lost))
    return found


def _fate(stand: Stand) -> str:
    harms = stand.condition.harms
    if stand.due and not stand.status.is_lost:
        return f"due on turn {stand.due.turn}"
    harm = f"{harms[-1].status}, turn {harms[-1].turn}" if harms else ""
    harm = f"{harms[-1].status} from the start" if harms and not harms[-1].turn else harm
    if stand.status == Status.OFF_TABLE or stand.is_hidden:
        where = stand.status.value if stand.off_table else hidden_words(stand.hiding or "")
        return ", ".join(filter(None, (where, harm)))
    return harm or ", ".join(shorten(marker, 30) for marker in stand.markers[:3])


def untagged_text(state: State, side: Side) -> str:
    lost = Counter(each.name for each in state.untagged_losses(side))
    return listed(f"{count} × {shorten(name)}" if count > 1 else shorten(name) for name, count in lost.items())


def _tally(state: State, side: Side) -> str:
    own, stands, untagged = state.on_record(side), state.strength(side), untagged_text(state, side)
    if not state.has_roster(side):
        lost = (
            f" {state.lost(side)} lost" + (f", counting {untagged}." if untagged else ".") if state.lost(side) else ""
        )
        return f"No roster was kept.{lost}" + (" These were named in play." if own else "")
    parts = [f"{state.lost(side)} of {counted(len(stands), 'stand')} lost"]
    if stopped := sum(stand.condition.status == Status.IMMOBILISED for stand in stands):
        parts.append(f"{stopped} immobilised")
    if razed := sum(stand.status.is_lost for stand in own if stand.kind in WORKS):
        parts.append(f"{counted(razed, 'fortification')} lost")
    if coming := sum(stand.kind in STAND_KINDS for stand in own) - len(stands):
        parts.append(f"{coming} more yet to arrive")
    return ", ".join(parts) + "." + (f" Lost too, from no roster: {untagged}." if untagged else "")


def armies(state: State) -> Armies:
    def army(side: Side) -> Army:
        own = sorted(state.on_record(side), key=lambda stand: (stand.kind in WORKS, stand.id))
        return Army(side.label, _tally(state, side), side, figures((stand, _fate(stand)) for stand in own))

    return Armies([army(side) for side in SIDES])


def stands_left(state: State, side: Side) -> list[int]:
    """Counts a side's stands at the start and at each turn's end. An arrival counts from the turn it came."""
    left = [0] * (state.turn + 1)
    for stand in state.strength(side):
        gone = min(stand.condition.harms[-1].turn, state.turn) if stand.status.is_lost else state.turn + 1
        for turn in range(min(stand.joined, state.turn) if stand.joined > 1 else 0, gone):
            left[turn] += 1
    return left


def strength_chart(state: State) -> list[Drawing]:
    series = {side: stands_left(state, side) for side in SIDES if state.has_roster(side)}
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
