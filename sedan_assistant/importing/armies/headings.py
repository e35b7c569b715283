"""The lines of an army list that are no stands, and what a heading says of the lines under it."""

import re
from itertools import takewhile

from attrs import Factory, define

from sedan_assistant.importing.armies.entries import Piece, is_part
from sedan_assistant.importing.armies.tokens import is_only, pattern, says, says_many, tokens_in
from sedan_assistant.rules.pieces import SIDES, Kind, Side
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.names import words
from sedan_assistant.rules.tables.stand_types import identify

COLUMN_HEADINGS = "the columns' headings"
_PROSE_WORDS = 8
_LOOK_AHEAD = 12


@define
class ListRow:
    number: int
    text: str
    # The row's indent, including its bullet.
    depth: int
    bullet: bool
    in_sheet: bool = False
    pieces: list[Piece] = Factory(list)
    left_out: str = ""
    side: Side | None = None
    # The kind that the heading over the row names.
    hint: Kind | None = None


def army_named(text: str) -> Side | None:
    named = [side for side in SIDES if says(text, side)]
    return named[0] if len(named) == 1 else None


def no_stand(tables: Tables, line: str, text: str) -> str:
    tokens = tokens_in(text[:2000])
    roles, counted = {token.role for token in tokens}, re.search(r"[0-9] ?[x×]|[x×] ?[0-9]", text)
    said = " ".join(token.text for token in tokens if token.role in ("word", "model", "size", "men", "formula"))
    if "kind" in roles and text[0].isdecimal():
        return ""
    if is_total(said) or not (said or counted or "date" in roles):
        why = "a total or a cost"
    elif re.match(r"#(?![0-9])|//|[=_~+].*[=_~+]$", line):
        return "a heading"
    elif "date" in roles and not counted:
        why = "a title or a date"
    else:
        why = "a note" if pattern("{details}s?:" if counted else "{notes}s?:").match(text) else ""
    return "" if why and (counted or why != "a note") and identify(tables, text).type else why


def is_total(said: str) -> bool:
    return says(said, "totals") or is_only(re.sub("[0-9]", "", said), "sums")


def mark_headings(tables: Tables, rows: list[ListRow]) -> None:
    categories = {row.text for row in rows if is_only(row.text, "categories")}
    hint, side, stand = None, None, None
    # The headings such as “3 platoons, each:” that are still in force, and whether what they hold is indented.
    repeats: list[tuple[ListRow, bool]] = []
    for place, row in enumerate(rows):
        following = next(iter(after := rows[place + 1 : place + _LOOK_AHEAD]), None)
        apart = place == 0 or rows[place - 1].number < row.number - 1
        if stand and not (row.left_out or row.in_sheet or apart) and _is_part_of(stand, row, rows[place - 1]):
            row.left_out = f"a part of the stand on line {stand.number}"
            continue
        if row.pieces and not row.left_out and len(rows) > 1:
            row.left_out = _heading(tables, row, after, apart, place == 0, bool(categories - {row.text}))
        repeats = [
            (top, deep) for top, deep in repeats if (row.depth > top.depth if deep else not (apart or row.left_out))
        ]
        if row.left_out:
            hint = identify(tables, row.text).kind if is_only(row.text, "categories") else None
            if not row.in_sheet and len(row.text.split()) < _PROSE_WORDS:
                side = army_named(row.text) or side
            stand = None
            if following and row.left_out == "a heading" and len(row.pieces) == 1 and row.pieces[0].is_group:
                repeats.append((row, following.depth > row.depth))
            continue
        row.hint, row.side, stand = hint, row.side or side, row if row.pieces else None
        for top, piece in ((top, piece) for top, _ in repeats for piece in row.pieces):
            if (times := top.pieces[0].count or 1) > 1:
                piece.repeat(times, sure=says(top.text, "each"))


def _is_part_of(stand: ListRow, row: ListRow, before: ListRow) -> bool:
    """Whether `row` is part of `stand`: army builders list a squad's men and a tank's weapons under it."""
    piece, indents = stand.pieces[-1], row.depth > stand.depth
    said = " ".join(each.text("word") for each in row.pieces)
    goes_on = before is not stand and is_only(said, "members", "crew")
    below = (
        indents or goes_on or is_only(said, "skills") or (says(row.text, "men", "carried") and row.text[0].isdecimal())
    )
    # Under a costed stand, what has no kind is one of its options.
    costed = indents and piece.identity.told and bool(piece.text("cost")) and not says(stand.text, "groups")
    costed = costed and not is_only(piece.text(), "categories")
    phrases = [phrase for each in row.pieces for phrase in each.phrases if phrase.text()]
    parts = (is_part(piece, each, below=True) or (costed and not each.identity.kind) for each in phrases)
    own = any(each.text("kind") for each in row.pieces) or (not indents and re.match("[0-9]+ x ", row.text))
    return below and bool(phrases) and not own and all(parts)


def _holds(row: ListRow, after: list[ListRow]) -> bool:
    """A group holds the lines that are indented under it if any of them counts stands of its own kind."""
    group, under = row.pieces[0], takewhile(lambda each: each.depth > row.depth, after)
    held = (each.pieces[0] for each in under if each.pieces and not _is_part_of(row, each, row))
    kinds = {piece.identity.kind for piece in held if piece.count}
    return not group.parts and (group.identity.kind in kinds if group.identity.told else bool(kinds))


def _heading(tables: Tables, row: ListRow, after: list[ListRow], apart: bool, top: bool, headed: bool) -> str:
    """Returns why a line is no stand, by its words and what follows. A `headed` list has other category headings."""
    piece, alone, following = row.pieces[0], len(row.pieces) == 1, next(iter(after), None)
    below = following.pieces[0] if following and following.pieces else None
    indents = following and below and following.depth > row.depth and not _is_part_of(row, following, row)
    if alone and (
        row.text.endswith(":") or (piece.is_group and pattern(r"{each}(?: {of}| {with})?$").search(row.text))
    ):
        return "a heading"
    if any(each.count is not None and not each.phrases[0].guess for each in row.pieces):
        return "a heading" if alone and says(row.text, "groups") and not row.in_sheet and _holds(row, after) else ""
    text, identity, costed = piece.text("word", "model", "size"), piece.identity, bool(piece.text("cost"))
    if any(each.identity.type for each in row.pieces) or piece.text("kind") or piece.parts:
        return "a heading" if indents and piece.is_group and alone else ""
    leads = pattern(r"(?:\w+ ){1,2}{squads} (?:of|from|de|du|der)\b").match(text) and identity.told
    outside = " ".join(phrase.text() for each in row.pieces for phrase in each.phrases if not phrase.bracket)
    if len(words(outside)) >= _PROSE_WORDS and len(row.pieces) < 3 and not (costed or row.in_sheet or leads):
        return "a note"
    if is_only(text, "sides", *SIDES) or (says(text, "titles") and not (identity.told and says(text, "squads"))):
        return "" if identity.told and (row.in_sheet or says(piece.text()[len(outside) :], "titles")) else "a title"
    if following is None or piece.heading or row.in_sheet:
        return ""
    if indents or following.left_out.startswith(COLUMN_HEADINGS):
        return "a heading"
    counted_below = below is not None and (below.count is not None or bool(below.identity.type))
    listed = row.bullet and following.bullet and following.depth == row.depth
    if says(text, "commands", "leaders") and (listed or (costed and not (headed and is_only(text, "commands")))):
        return ""
    if is_only(text, "commands"):
        return "a heading" if headed else ""
    if is_only(text, "categories", "commands"):
        # One such word among bare names is a stand.
        alike = below is not None and (identity.kind is None or below.identity.kind in (None, identity.kind))
        heads = following.text != row.text and (counted_below or headed) and (alike or says_many(text))
        return "a heading" if heads and piece.count is None else ""
    if leads or (listed and costed):
        return ""
    if says(text, "formations") and (counted_below or top):
        return "a heading"
    same = below is not None and below.identity.kind == identity.kind and (costed or apart) and says(text, "groups")
    unit = piece.is_group and (not identity.told or bool(identity.doubt) or text[:1].isdecimal() or same)
    return "a heading" if (counted_below or not below) and (unit or (apart and not identity.kind)) and alone else ""
