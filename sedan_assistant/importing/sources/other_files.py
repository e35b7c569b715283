"""Documents that we do not read, each refused as what it is."""

import re

from sedan_assistant.refusal import Refusal

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SPREADSHEET_STARTS = (_ZIP, _OLE)
# Each document's first bytes, and other bytes that it holds. An archive's member names are not compressed.
_DOCUMENTS = (
    (_ZIP, b"word/document", "a Word document"),
    (_ZIP, b"mimetypeapplication/vnd.oasis.opendocument.text", "a word processor's document (ODT)"),
    (_ZIP, b"ppt/presentation.xml", "a PowerPoint presentation"),
    (_ZIP, b"Index/Document.iwa", "a Pages or Numbers document"),
    (_OLE, "WordDocument".encode("utf-16-le"), "a Word document"),
)


def refuse_document(data: bytes) -> None:
    kind = next((kind for start, held, kind in _DOCUMENTS if data.startswith(start) and held in data), "")
    if opening := re.match(rb"(?:\xef\xbb\xbf)?\s*(?:(%PDF)|\{\\rtf)", data[:100]):
        kind = "a PDF file" if opening[1] else "an RTF document"
    if kind:
        raise Refusal(
            f"This is {kind}, which cannot be read here. Open it, copy what you need and paste that, "
            "or save it as a web page or as plain text."
        )
