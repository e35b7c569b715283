"""What a source holds besides its tables. It is shown as not used, and what stands next to a table may explain it."""

import re
from collections import Counter
from itertools import groupby, pairwise, takewhile

from sedan_assistant.importing.sources.text_files import Grid
from sedan_assistant.importing.tables.cells import unguarded
from sedan_assistant.importing.tables.names import Names
from sedan_assistant.importing.tables.pieces import is_ruler
from sedan_assistant.importing.tables.reading import Reading
from sedan_assistant.importing.tables.signs import ends_like_a_title, is_value
from sedan_assistant.refusal import one_line, shorten

_QUOTED_NOTES, _QUOTED_ROWS, _NEAR = 3, 50, 3


def lines_of(text: str) -> Grid:
    """Returns a Grid of the text's lines, without the empty cells and quotation marks that a spreadsheet adds."""
    lines = (line.strip(" \t,;|").replace(',""', "") for line in re.sub(r'(?i)\A"?sep=.*', "", text).split("\n"))
    plain = (re.sub(r'^"([^"]*)"$', r"\1", line) for line in lines)
    return Grid([(number, [line]) for number, line in enumerate(plain, 1) if line.strip('\xa0 \t,;|"')])


def leftovers(source: Grid, taken: list[Reading]) -> dict[int, str]:
    """The text that no table took, by its row. A row that was taken whole is there too, with no text."""
    left = {number: cells for number, cells in source.rows if not is_ruler(cells)}
    for grid in {id(reading.grid): reading.grid for reading in taken}.values():
        own = [reading.used for reading in taken if reading.grid is grid]
        for (number, cells), (after, _) in pairwise([*grid.rows, (source.rows[-1][0] + 1, [])]):
            if held := Counter(cell for used in own for cell in used.get(number, ())):
                # A row may run over several lines of text, and may hold another table beside this one.
                left |= {line: [] for line in range(number, after)}
                left[number] = list(Counter(map(unguarded, cells)) - held)
    return {n: ", ".join(dict.fromkeys(filter(None, map(one_line, left[n])))) for n in sorted(left)}


def text_around(source: Grid, left: dict[int, str], reading: Reading) -> list[str]:
    """The titles and notes above, inside and below a table, as far as the next table."""
    first, last = min(reading.used), max(reading.used)
    above = list(takewhile(bool, (text for n, text in reversed(left.items()) if n < first)))[:_NEAR]
    after = next((number for number, _ in reading.grid.rows if number > last), source.rows[-1][0] + 1)
    below = list(takewhile(bool, (text for n, text in left.items() if n >= after)))
    return [*source.around, *above[::-1], *(t for n, t in left.items() if t and first <= n <= last), *below[:_NEAR]]


def remarks_on(names: Names, left: dict[int, str], where: str) -> list[str]:
    """Returns remarks that quote each unused line that looks like a table's row, and a few titles and notes."""
    remarks: list[str] = []
    rest, few = [], sum(map(bool, left.values())) <= _QUOTED_NOTES
    for number, text in ((number, text) for number, text in left.items() if text):
        said = re.split(r"[\s,;|]+", text[:80].strip("#| "))
        named = any(names.knows(" ".join(said[:length])) for length in (1, 2, 3))
        valued = sum(map(is_value, said[1:])) * 3 >= len(said) and not ends_like_a_title(text)
        if (named or valued or few) and len(remarks) < _QUOTED_ROWS:
            why = "has values, but fits no table, and is" if valued else "is taken as a title or note, and"
            remarks.append(f"Row {number}{where}: “{shorten(text)}” {why} left out.")
        else:
            rest.append(number)
    if rest:
        rows = "rows" if rest[1:] else "row"
        runs = [[n for _, n in run] for _, run in groupby(enumerate(rest), lambda pair: pair[1] - pair[0])]
        spans = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
        remarks.append(f"Row {rest[0]}{where}: titles, notes and other text are left out: {rows} {spans}.")
    return remarks
