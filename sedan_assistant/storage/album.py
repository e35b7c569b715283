"""What the referee adds to a battle's report: photographs, and words of their own. None of it is in the journal."""

from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from attrs import evolve, field, frozen

from sedan_assistant.refusal import Refusal
from sedan_assistant.value import Value

MAX_PHOTOGRAPHS = 100
MAX_PHOTOGRAPH_BYTES = 40_000_000
MAX_CAPTION = 300
_LONGEST_SIDE, _MOST_KEPT_BYTES = 1400, 300_000


class Jpeg(NamedTuple):
    data: bytes
    width: int
    height: int


def id_of(data: bytes) -> str:
    """Returns a photograph's id, which is a checksum of its file and so also reveals damage."""
    return sha256(data).hexdigest()[:16]


def photograph_of(data: bytes) -> Jpeg:
    """Makes a picture's bytes fit to be stored, or refuses. It is slow, and any thread may run it."""
    from sedan_assistant.storage import pictures

    with pictures.opened(data) as image:
        clean = pictures.cleaned(image, _LONGEST_SIDE)
    return Jpeg(pictures.as_jpeg(clean, _MOST_KEPT_BYTES), *clean.size)


@frozen(slots=False, eq=False, repr=False)
class Photograph(Value):
    id: str
    turn: int
    width: int
    height: int
    caption: str = ""


@frozen(slots=False, eq=False, repr=False)
class Rewrite(Value):
    """The referee's paragraph for a turn, or for a run of quiet turns."""

    first: int
    last: int
    text: str
    # The paragraph that this one replaced. If the app's paragraph differs from it now, the turn has changed since.
    instead_of: str


@frozen(slots=False, eq=False, repr=False)
class Album(Value):
    opening: str = ""
    closing: str = ""
    rewrites: tuple[Rewrite, ...] = ()
    photographs: tuple[Photograph, ...] = ()
    # The JPEG files by id. The game file stores each once, apart from the album's text.
    files: Mapping[str, bytes] = field(factory=dict, eq=False)

    def check_room(self) -> None:
        if len(self.photographs) >= MAX_PHOTOGRAPHS:
            raise Refusal(f"A battle holds at most {MAX_PHOTOGRAPHS} photographs. Remove one in the report's window.")

    def _check_has(self, key: str) -> None:
        if all(each.id != key for each in self.photographs):
            raise Refusal("That photograph has been removed.")

    def adding(self, picture: Jpeg, turn: int) -> "Album":
        if (key := id_of(picture.data)) in self.files:
            raise Refusal("That photograph is in the report already.")
        self.check_room()
        new = Photograph(key, turn, picture.width, picture.height)
        return evolve(self, photographs=(*self.photographs, new), files={**self.files, key: picture.data})

    def captioning(self, key: str, caption: str) -> "Album":
        if len(caption) > MAX_CAPTION:
            raise Refusal(f"A caption is at most {MAX_CAPTION} characters.")
        self._check_has(key)
        return evolve(
            self, photographs=tuple(evolve(p, caption=caption) if p.id == key else p for p in self.photographs)
        )

    def without(self, key: str) -> "Album":
        files = {other: data for other, data in self.files.items() if other != key}
        return evolve(self, photographs=tuple(each for each in self.photographs if each.id != key), files=files)

    def moving(self, key: str, by: int, last_turn: int) -> "Album":
        """Moves a photograph one place earlier or later. Past the end of its turn, it joins the next."""
        self._check_has(key)
        order = sorted((evolve(p, turn=min(p.turn, last_turn)) for p in self.photographs), key=lambda each: each.turn)
        at = next(place for place, each in enumerate(order) if each.id == key)
        if 0 <= at + by < len(order) and order[at + by].turn == order[at].turn:
            order[at], order[at + by] = order[at + by], order[at]
        else:
            order[at] = evolve(order[at], turn=max(1, min(last_turn, order[at].turn + by)))
        return evolve(self, photographs=tuple(order))

    def rewriting(self, rewrite: Rewrite) -> "Album":
        """Returns the album with the rewrite. An empty rewrite, or one in the app's own words, is removed."""
        others = tuple(each for each in self.rewrites if each.first != rewrite.first)
        return evolve(self, rewrites=others if rewrite.text in ("", rewrite.instead_of) else (*others, rewrite))
