"""A table as it was read, before the referee has checked it."""

from attrs import define, field

from sedan_assistant.rules.tables.roles import Role


@define
class DraftRow:
    # The row's number in the source. Several draft rows may come from one source row.
    number: int
    name: str
    cells: list[str]
    # The row of our table that this row stands for, or empty for a new one.
    match: str = ""
    wanted: bool = True
    army: str = ""
    # Why the row's cells may be under the wrong headings. It cannot be taken until the referee has edited one.
    doubt: str = ""
    # The cells such as d8+d6 that the referee has said are one roll.
    sums: set[str] = field(factory=set)


@define
class Draft:
    table: str
    label: str
    headings: list[str]
    rows: list[DraftRow]
    remarks: list[str] = field(factory=list)
    # The roles that the referee has chosen, by the column's place, since its heading may yet be corrected.
    roles: dict[int, Role] = field(factory=dict)
    # The referee's answer for each new heading: whether it stands beside an older column instead of replacing it.
    beside: dict[str, bool] = field(factory=dict)
    # Of a source's drafts, at most one for each of our tables is wanted.
    wanted: bool = True
    # The titles, captions and notes next to the table, which are no part of it.
    around: list[str] = field(factory=list)
