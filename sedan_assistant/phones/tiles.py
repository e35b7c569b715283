"""Where a phone's tiles lie, and what they are called where there is little room."""

from collections import defaultdict
from functools import lru_cache

from sedan_assistant.rules.pieces import Unit
from sedan_assistant.views.board import Shows, TileView
from sedan_assistant.views.screen import ArmyView

# The length of the longest name that fits a tile. parts.html has the same limit.
_FITS = 14


@lru_cache(maxsize=16)
def told_apart(tiles: tuple[TileView, ...]) -> tuple[TileView, ...]:
    """Shortens long names that would shrink to the same stub, so that each keeps the words that differ."""

    def stub(tile: TileView) -> str:
        return next((name for name in tile.names if len(name) <= _FITS), tile.names[-1])

    alike: dict[str, set[str]] = defaultdict(set)
    for tile in tiles:
        alike[stub(tile)].add(tile.name)

    def shortened(tile: TileView) -> TileView:
        own = [word for word in tile.name.split() if any(word not in name.split() for name in alike[stub(tile)])]
        return tile._replace(names=(tile.name, " ".join(own))) if own else tile

    return tuple(map(shortened, tiles))


class Places:
    """Each tile keeps its place. One that comes into view goes last, and a stand that goes leaves a gap."""

    def __init__(self) -> None:
        self._order: dict[Unit, None] = {}

    def kept(self, army: ArmyView) -> ArmyView:
        """Returns the army with its tiles in their places. A gap has no name, and the Gun tile never moves."""
        now = {
            Unit(tile.unit.side, type=tile.shows) if tile.shows == Shows.CHOSEN_GUN else tile.unit: tile
            for tile in told_apart(army.tiles)
        }
        self._order |= dict.fromkeys(now)
        places = (unit for unit in self._order if unit in now or (unit.stand and unit.side == army.side))
        return army._replace(tiles=tuple(now.get(unit) or TileView(unit, Shows.STAND, ("",), "") for unit in places))
