"""Journal entries and waiting commands, to and from plain data."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, get_args

from sedan_assistant.journal import Entry, Journal
from sedan_assistant.refusal import MAX_TURN
from sedan_assistant.rules.battle.any_outcome import AnyOutcome
from sedan_assistant.rules.battle.chance import Answer
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.panzer_scare import PanzerScare, TestMore
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.corrections.of_cards import Redraw
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.running import Attempt
from sedan_assistant.rules.tables.model import OwnTables, UserTables
from sedan_assistant.rules.turns import RollDice
from sedan_assistant.storage.game_format import FORMAT_VERSION, Stored
from sedan_assistant.storage.serialise import from_own, to_plain
from sedan_assistant.storage.shipped import rulebook

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Codec:
    """Stores an object as `[name, fields]`. The name is its class's in snake case, so renaming one needs an upgrade."""

    def __init__(self, classes: Iterable[type], renamed: Mapping[str, type] | None = None) -> None:
        self.types = {re.sub("(?<=.)([A-Z])", r"_\1", cls.__name__).lower(): cls for cls in classes} | dict(
            renamed or {}
        )
        self._names = {cls: name for name, cls in self.types.items()}

    def plain(self, item: object) -> list[Any]:
        return [self._names[type(item)], to_plain(item)]

    def read(self, name: str, fields: object) -> Any:
        return from_own(fields, self.types[name])

    def entry_text(self, entry: Entry[Any]) -> str:
        return to_json([entry.kind, *map(self.plain, entry.outcomes)])

    def entry(self, data: list[Any]) -> Entry[Any]:
        if data[0] not in ("action", "undo", "redo"):
            raise ValueError(f"unknown kind of entry: {data[0]}")
        return Entry(data[0], tuple(self.read(name, fields) for name, fields in data[1:]))


# Only these commands can wait for a real die or card, so only these are ever stored.
_COMMANDS = Codec((Attack, Draw, PanzerScare, Rally, Redraw, Reroll, ResolveTask, RollCpts, RollDice, TestMore))
_PLAIN_FIELDS: dict[str, Any] = {"seat": str, "id": int, "turn": int, "rests_on": int}
# The names of the documents that hold `OwnTables`.
_TABLES = ("tables at the start", "tables")


@cache
def for_kind(kind: str) -> tuple[Codec, Any]:
    if kind == "battle":
        return Codec(get_args(AnyOutcome)), State(options=rulebook().default_options)
    if kind != "dyle":
        raise ValueError(f"unknown kind of game: {kind}")
    from sedan_assistant.dyle.state import DyleNoted, DyleOutcome, DyleState

    return Codec(set(get_args(DyleOutcome)) - {DyleNoted}, {"noted": DyleNoted}), DyleState()


def waiting_text(attempts: Sequence[Attempt]) -> str:
    if not attempts:
        return "[]"
    plain = for_kind("battle")[0].plain
    return to_json(
        [
            {
                "command": _COMMANDS.plain(each.command),
                "answers": dict(each.answers),
                "told": list(map(plain, each.told)),
                "terms": each.terms and plain(each.terms),
                **{key: getattr(each, key) for key in _PLAIN_FIELDS},
            }
            for each in attempts
        ]
    )


def _attempt(data: dict[str, Any]) -> Attempt:
    read = for_kind("battle")[0].read
    return Attempt(
        _COMMANDS.read(*data["command"]),
        tuple(Answer(*answer) for answer in from_own(data["answers"], dict[str, str]).items()),
        tuple(read(*each) for each in data["told"]),
        terms=data["terms"] and read(*data["terms"]),
        **{key: from_own(data[key], kind) for key, kind in _PLAIN_FIELDS.items()},
    )


def documents_of(tables: OwnTables | None) -> dict[str, str]:
    return {name: to_json(to_plain(each)) for name, each in zip(_TABLES, tables or (), strict=False)}


class Loaded(NamedTuple):
    journal: Journal[Any]
    waiting: list[Attempt]
    # The journal's entries as JSON, in the present format.
    entries: list[str]
    tables: OwnTables | None


def load(game: Stored) -> Loaded:
    codec, blank = for_kind(game.kind)
    journal, texts, waiting = Journal(blank), list(game.entries), json.loads(game.waiting)
    if json.loads(texts[0])[1][0] != f"{game.kind}_started":
        raise ValueError("the game has no start")
    tables = [json.loads(game.documents[name]) for name in _TABLES if name in game.documents]
    if game.kind == "battle" and game.version < FORMAT_VERSION:
        from sedan_assistant.storage.upgrades import upgrade

        entries, waiting, tables = upgrade(journal, game.version, map(json.loads, texts), waiting, codec.read)
        texts = list(map(codec.entry_text, entries))
    else:
        for text in texts:
            journal.add(codec.entry(json.loads(text)))
    if not all(0 <= action.state.turn <= MAX_TURN for action in journal.actions):
        raise ValueError("no game has such a turn")
    own = OwnTables(*(from_own(each, UserTables) for each in tables)) if tables else None
    return Loaded(journal, list(map(_attempt, waiting)), texts, own)
