"""Brings the records of an older battle up to the present format, as they are read. The Dyle Plan's have not changed."""

from collections.abc import Iterable
from typing import Any

from sedan_assistant.journal import Entry, Journal
from sedan_assistant.rules.battle.state import State
from sedan_assistant.storage.upgrades.to_format_2 import Record, outcomes_to_2, waiting_to_2
from sedan_assistant.storage.upgrades.to_format_4 import Read, ToLedger


def upgrade(
    journal: Journal[State], version: int, stored: Iterable[list[Any]], waiting: list[Record], read: Read
) -> tuple[list[Entry[State]], list[dict[str, Any]], list[Any]]:
    """Fills the journal, one entry for each old one. Returns the entries, and the begun rolls and tables as plain data."""
    to_ledger, entries = ToLedger(journal, read), []
    for kind, *records in stored:
        if kind not in ("action", "undo", "redo"):
            raise ValueError(f"unknown kind of entry: {kind}")
        records = outcomes_to_2(records, journal.state) if version < 2 else records
        entries.append(Entry(kind, to_ledger.action(records) if kind == "action" else ()))
        journal.add(entries[-1])
    begun = (waiting_to_2(c, faces, journal.state) if version < 2 else (c, faces) for c, faces in waiting)
    return entries, [to_ledger.begun(*each) for each in begun], to_ledger.tables()
