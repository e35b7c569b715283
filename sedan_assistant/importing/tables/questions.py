"""Where a table reads two ways. The preview asks, and the commands take the likelier reading and say so."""

from collections.abc import Callable, Mapping
from functools import partial

from attrs import frozen

from sedan_assistant.importing.tables.cells import as_two_guns
from sedan_assistant.importing.tables.drafts import DraftRow
from sedan_assistant.refusal import shorten
from sedan_assistant.rules.tables.merge import Merged
from sedan_assistant.rules.tables.model import ARMIES, BOTH


@frozen
class Question:
    text: str
    # The reading that holds until the question is answered.
    guess: str
    # The answers by label. Calling one writes it into the draft.
    answers: Mapping[str, Callable[[], object]]
    # Neither reading is much the likelier, so the preview waits for an answer.
    blocks: bool = False

    def __str__(self) -> str:
        return f"{self.text} {self.guess}"


def two_guns(row: DraftRow, place: int, column: str) -> Question:
    cell = row.cells[place]

    def split() -> None:
        row.cells[place] = as_two_guns(cell)

    return Question(
        f"Row {row.number}: is “{shorten(cell)}”, the {shorten(column)} of {shorten(row.match or row.name)}, "
        "two guns or one sum?",
        f"It is taken as one sum. For two guns, write {as_two_guns(cell)}.",
        {"Two guns": split, "One sum": partial(row.sums.add, cell)},
        blocks=True,
    )


def which_army(row: DraftRow, guess: str) -> Question:
    return Question(
        f"Row {row.number}: which side has {shorten(row.name)}?",
        "Both sides get it." if guess == BOTH else f"It is taken as {guess}.",
        {army: partial(setattr, row, "army", army) for army in ARMIES},
    )


def replacements(merged: Merged, beside: dict[str, bool]) -> list[Question]:
    return [
        Question(
            f"Does the column “{shorten(new)}” replace your {' and '.join(f'“{shorten(old)}”' for old in older)}?",
            "It is taken to replace it, in the rows that it fills.",
            {"Replace it": partial(beside.update, {new: False}), "Keep both": partial(beside.update, {new: True})},
        )
        for new, older in merged.replaced.items()
        if new not in beside
    ]
