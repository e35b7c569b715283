"""Journal entries and waiting commands, to and from plain data. The names here are the stored ones."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from sedan_assistant.journal import Entry, Journal
from sedan_assistant.refusal import MAX_TURN
from sedan_assistant.rules import cpts, turns
from sedan_assistant.rules.battle import attacks, facts
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle import scenario_outcomes as s
from sedan_assistant.rules.battle.chance import Answer
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards import decks, tasks
from sedan_assistant.rules.combat import attack, panzer_scare, rally
from sedan_assistant.rules.corrections import of_cards, of_rolls
from sedan_assistant.rules.running import Attempt
from sedan_assistant.rules.tables.model import OwnTables, UserTables
from sedan_assistant.storage.game_format import FORMAT_VERSION, Stored
from sedan_assistant.storage.serialise import from_own, to_plain
from sedan_assistant.storage.shipped import rulebook

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Codec:
    """Stores an object as `[name, fields]`."""

    def __init__(self, types: Mapping[str, type]) -> None:
        self.types = types
        self._names = {cls: name for name, cls in types.items()}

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


_BATTLE = {
    "battle_started": o.BattleStarted,
    "counted": o.Counted,
    "corrected": o.Corrected,
    "noted": o.Noted,
    "option_set": o.OptionSet,
    "turn_set": facts.TurnSet,
    "said": o.Said,
    "made_by": o.MadeBy,
    "told": o.Told,
    "dropped": o.Dropped,
    "card_drawn": o.CardDrawn,
    "reshuffled": o.Reshuffled,
    "card_moved": o.CardMoved,
    "card_changed": o.CardChanged,
    "card_swapped": o.CardSwapped,
    "strike_cancelled": o.StrikeCancelled,
    "fighters_already_up": o.FightersAlreadyUp,
    "effect_set": o.EffectSet,
    "effect_ended": o.EffectEnded,
    "task_opened": o.TaskOpened,
    "task_closed": o.TaskClosed,
    "stands_set": o.StandsSet,
    "stands_removed": o.StandsRemoved,
    "by_hand": facts.ByHand,
    "struck_out": facts.StruckOut,
    "refolded": facts.Refolded,
    "scare_set": r.ScareSet,
    "card_taken_back": o.CardTakenBack,
    "strike_restored": o.StrikeRestored,
    "cpts_changed": o.CptsChanged,
    "dice_rolled": r.DiceRolled,
    "cpts_rolled": r.CptsRolled,
    "aircraft_rolled": r.AircraftRolled,
    "turns_rolled": r.TurnsRolled,
    "sabotaged": r.Sabotaged,
    "scare_rolled": r.ScareRolled,
    "attack_rolled": attacks.AttackRolled,
    "result_set": attacks.ResultSet,
    "rallied": r.Rallied,
    "test_set": r.TestSet,
    "break_point_reached": o.BreakPointReached,
    "scenario_set": s.ScenarioSet,
    "outline_set": s.OutlineSet,
    "objective_held": s.ObjectiveHeld,
    "reminders_due": s.RemindersDue,
    "reminders_put_back": s.RemindersPutBack,
    "last_turn_played": s.LastTurnPlayed,
    "battle_ended": s.BattleEnded,
}

# Only these can wait for the table.
_COMMANDS = Codec(
    {
        "attack": attack.Attack,
        "draw": decks.Draw,
        "panzer_scare": panzer_scare.PanzerScare,
        "rally": rally.Rally,
        "redraw": of_cards.Redraw,
        "reroll": of_rolls.Reroll,
        "resolve_task": tasks.ResolveTask,
        "roll_cpts": cpts.RollCpts,
        "roll_dice": turns.RollDice,
        "test_more": panzer_scare.TestMore,
    }
)
_PLAIN_FIELDS: dict[str, Any] = {"seat": str, "id": int, "turn": int, "rests_on": int}
# The names of the documents that hold `OwnTables`.
_TABLES = ("tables at the start", "tables")


@cache
def for_kind(kind: str) -> tuple[Codec, Any]:
    if kind == "battle":
        return Codec(_BATTLE), State(options=rulebook().default_options)
    if kind != "dyle":
        raise ValueError(f"unknown kind of game: {kind}")
    from sedan_assistant.dyle import state as d

    types = {
        "dyle_started": d.DyleStarted,
        "phase_begun": d.PhaseBegun,
        "paris_checked": d.ParisChecked,
        "garrison_changed": d.GarrisonChanged,
        "losses_changed": d.LossesChanged,
        "channel_reached": d.ChannelReached,
        "sketched": d.Sketched,
        "paris_option_set": d.ParisOptionSet,
        "noted": d.DyleNoted,
        "dyle_ended": d.DyleEnded,
    }
    return Codec(types), d.DyleState()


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
    # The entries as the present format spells them.
    entries: list[str]
    tables: OwnTables | None


def load(game: Stored) -> Loaded:
    codec, blank = for_kind(game.kind)
    journal, texts, waiting = Journal(blank), list(game.entries), json.loads(game.waiting)
    if json.loads(texts[0])[1][0] != f"{game.kind}_started":
        raise ValueError("the game has no start")
    tables = [json.loads(game.documents[name]) for name in _TABLES if game.documents]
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
