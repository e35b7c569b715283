"""Telling a stand's type and kind from the words that it goes by."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from sedan_assistant.rules.pieces import Kind
from sedan_assistant.rules.tables.model import TableRow, Tables
from sedan_assistant.rules.tables.names import name_key, words

_MOST_WORDS = 60
_LONGEST_TYPE = 7
_CM = re.compile(r"\b([0-9]{1,2}(?:[.,][0-9])?)[ -]?cm\b", re.I)
_ANTI_TANK = re.compile(r"\b(?:anti[ -]?(?:tank|char)s?|a[./]t\b\.?|atg)\b", re.I)
_MARK = re.compile(r"\b((?:pz\w*?|panzer)?[ .]*(?:iii|ii|iv|i))([a-h])\b", re.I)
_PIECE = re.compile(r"[0-9]+(?:st|nd|rd|th|eme|ere|er|e)$|[0-9]+|[^0-9]+")
# The words after such a match say what accompanies the stand, and not what it is.
_ASIDE = re.compile(r"[(\[]|\s(?:w/|(?:with|for|pour|towed by|carried|in|on|at the|avec|sur|mit|auf)\s)", re.I)
_OF = frozenset(("de", "d", "du", "des", "of"))


class Identity(NamedTuple):
    # The type's name in the tables, or empty if it is in none.
    type: str = ""
    kind: Kind | None = None
    # Why the identity is only a guess.
    doubt: str = ""
    # The words say nothing but the type.
    plain: bool = False
    # True if the kind rests on a hint alone.
    hinted: bool = False

    @property
    def told(self) -> bool:
        return self.kind is not None and not self.hinted


def tokens(text: str) -> list[str]:
    """Splits letters from digits and puts calibres in mm, so that “R35” and “3,7 cm” match the tables' spelling."""
    text = _CM.sub(lambda found: f"{(Decimal(found[1].replace(',', '.')) * 10).normalize():f} mm", text[:600])
    text = _MARK.sub(r"\1 \2", _ANTI_TANK.sub("AT", text))
    return [piece for word in words(text) for piece in _PIECE.findall(word)][:_MOST_WORDS]


def identify(tables: Tables, name: str) -> Identity:
    for spelling in (name, re.sub(r"['’]?s$", "", name), re.sub(r"\s+tanks?$", "", name, flags=re.I)):
        if found := tables.find(spelling):
            return Identity(found[1].name, Kind.AFV if found[0] == "afv" else Kind.GUN, plain=True)
    main, *rest = _ASIDE.split(re.sub(r"\(([tf])\)", r" \1", name[:600], flags=re.I), maxsplit=4)
    own, asides = _identify(tables, tokens(main)), (_identify(tables, tokens(part)) for part in rest)
    aside = max(asides, key=lambda each: (bool(each.type), each.told, bool(each.kind)), default=Identity())
    if own.type or not aside.kind:
        return own
    # A tank's own gun does not make a gun of it.
    armed = own.kind == Kind.AFV and aside.kind == Kind.GUN
    if own.kind in (None, aside.kind) or (own.doubt and aside.type and not armed):
        whole = _identify(tables, tokens(name))
        return whole if whole.type else own if own.kind else aside
    return own


def afvs_in(tables: Tables, text: str) -> Iterator[str]:
    """Yields every AFV type that the text names, whereas `identify` takes only the first."""
    said = tokens(text)
    while found := _afv(tables, said, Kind.AFV):
        row, start, end = found
        # “222” or “FT” alone can be anything.
        if end - start > 1 or len(said[start]) > 3:
            yield row.name
        said = said[end:]


def _identify(tables: Tables, said: list[str]) -> Identity:
    book = tables.book
    kind = _kind_by(book.kind_words, said)
    gun = _gun(tables, said)
    if afv := _afv(tables, said, kind):
        row, start, end = afv
        if not (gun and _kind_by(book.kind_words, said[:start]) == Kind.GUN and kind == Kind.GUN):
            return Identity(row.name, Kind.AFV, _doubt_of_afv(tables, row, said[start:end], said[end:]))
    if gun and (kind in (None, Kind.GUN) or (kind == Kind.FOOT and "mm" not in gun[1] and len(gun[1]) > 1)):
        return Identity(gun[0].name, Kind.GUN)
    if kind in (Kind.AFV, Kind.GUN):
        return Identity(
            kind=kind, doubt=f"This {'AFV' if kind == Kind.AFV else 'gun'} matches no one row of your tables"
        )
    if kind:
        return Identity(kind=kind)
    hinted = _kind_by(book.kind_hints, said)
    doubt = "Its name only hints at its kind" if hinted else "Its name does not tell its kind"
    return Identity(kind=hinted, doubt=doubt, hinted=bool(hinted))


def _spellings(word: str) -> tuple[str, ...]:
    return word, word.removesuffix("s"), word.removesuffix("n")


def _kind_by(known: Mapping[Kind, Sequence[str]], said: list[str]) -> Kind | None:
    """Returns the kind of the last telling word (“infantry gun”), but not of one after “de” (“canon d'infanterie”)."""
    found = None
    for place, word in enumerate(said):
        if word in _OF and found:
            break
        pair = [f"{said[place - 1]} {each}" for each in _spellings(word)] if place > 0 else []
        telling = (kind for text in (*pair, *_spellings(word)) for kind, told in known.items() if text in told)
        found = next(telling, found)
    return found


def _afv(tables: Tables, said: list[str], kind: Kind | None) -> tuple[TableRow, int, int] | None:
    """The first type that is named, by the longest run of words that spells it."""
    table = tables.by_key["afv"]
    for start in range(len(said)):
        for end in range(min(len(said), start + _LONGEST_TYPE), start, -1):
            run = " ".join(said[start:end])
            row = table.find(run) or table.find(run.removesuffix("s"))
            # A bare number or two letters can be anything in the name of a unit of another kind.
            if row and not (len(name_key(run)) < 4 and kind not in (None, Kind.AFV)):
                return row, start, end
    return None


def _doubt_of_afv(tables: Tables, row: TableRow, matched: list[str], after: list[str]) -> str:
    numbered = after[:1] and after[0].isdecimal() and after[1:2] != ["mm"] and len(matched) == 1
    other = _kind_by(tables.book.kind_words, after) in (Kind.VEHICLE, Kind.FOOT)
    return f"It may be something other than a {row.name}" if numbered or other else ""


def _gun_names(tables: Tables) -> Iterator[tuple[TableRow, frozenset[str]]]:
    for row in tables.by_key["guns"].rows[:200]:
        for name in (row.name, *row.aliases, *tables.book.gun_names.get(row.name, ())):
            yield row, _telling_words(name)


@lru_cache(maxsize=1024)
def _telling_words(name: str) -> frozenset[str]:
    return frozenset(tokens(name)) - {"gun", "barrel"}


def _gun(tables: Tables, said: list[str]) -> tuple[TableRow, frozenset[str]] | None:
    """Returns the best matching gun row. Its words may stand anywhere, since makers and models come between them."""
    present = {spelling for word in said for spelling in _spellings(word)}
    fitting = ((row, needed) for row, needed in _gun_names(tables) if needed and needed <= present)
    return max(fitting, key=lambda each: ("mm" in each[1], len(each[1])), default=None)
