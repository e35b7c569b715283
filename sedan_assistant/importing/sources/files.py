"""What a file holds, whatever its name says: sheets, or text, which may be a web page."""

import re

from sedan_assistant.importing.sources.other_files import SPREADSHEET_STARTS
from sedan_assistant.importing.sources.text_files import Grid, decode

# A part of a page starts and ends with any tag. So may Markdown, but its tables' lines start with “|”.
_PAGE_TAG = re.compile(r"(?is)<(?:!doctype|html|body|table|tr|pre)\b|\A(?!.*\n\|)(?:\s*<(?:meta|[uo]l)|.*>\s*\Z)")


def contents(data: bytes) -> str | list[Grid]:
    if data.startswith(SPREADSHEET_STARTS):
        from sedan_assistant.importing.sources.spreadsheets import sheet_grids

        return sheet_grids(data)
    if re.search(rb"(?im)^content-type:\s*multipart/related", data[:2000]):
        import email

        # A browser's single-file save (MHTML) holds the page among its pictures.
        parts = (part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
        data = b"".join(held for part in parts if isinstance(held := part.get_payload(decode=True), bytes))
    if is_page(text := decode(data)) and re.search(rb"(?i)<meta[^>]+charset", data[:1024]):
        from sedan_assistant.importing.sources.web_pages import as_declared

        return as_declared(data)
    return text


def is_page(text: str) -> bool:
    """Whether the text is HTML. Markup inside a cell of separated text does not count."""
    return bool(_PAGE_TAG.search(text) if re.match(r"\s*<", text) else re.search(r"(?i)<tr\b[^<]{0,300}<t[dh]\b", text))
