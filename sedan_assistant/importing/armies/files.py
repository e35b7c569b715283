"""Reading army lists from files."""

from pathlib import Path

from sedan_assistant.importing.armies.lists import ListEntry, lines_of
from sedan_assistant.importing.sources.files import contents, is_page
from sedan_assistant.importing.sources.text_files import separated_text, without_struck
from sedan_assistant.storage.files import read_limited

MAX_BYTES = 5_000_000


def list_text(path: Path) -> str:
    held = contents(read_limited(path, MAX_BYTES))
    if not isinstance(held, str):
        return "\n".join(line for grid in held for line in grid.lines())
    if is_page(held):
        from sedan_assistant.importing.sources.web_pages import read_page

        return "\n".join(read_page(held).lines)
    return without_struck(held.rstrip("\0\x1a"))


def as_csv(entries: list[ListEntry]) -> str:
    rows = ((str(line.count), line.name, line.type, line.kind or "") for line in lines_of(entries))
    return separated_text([("count", "name", "type", "kind"), *rows])
