"""Journal entries and waiting commands, to and from plain data. The names here are the stored ones."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sedan_assistant.journal import Entry, Journal
from sedan_assistant.rules import attack, corrections, decks, panzer_scare, tasks, turns
from sedan_assistant.rules import outcomes as o
from sedan_assistant.rules.chance import Answer
from sedan_assistant.rules.play import Attempt
from sedan_assistant.rules.state import State
from sedan_assistant.storage.serialise import reader, serialise


def to_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


class Codec:
    """Stores an object as `[name, fields]`."""

    def __init__(self, types: Mapping[str, type]) -> None:
        self.types = types
        self._names = {cls: name for name, cls in types.items()}

    def plain(self, item: object) -> list[Any]:
        return [self._names[type(item)], serialise(item)]

    def read(self, name: str, fields: object) -> Any:
        return reader(self.types[name])(fields)

    def entry_text(self, entry: Entry[Any]) -> str:
        return to_json([entry.kind, *map(self.plain, entry.outcomes)])

    def entry(self, data: list[Any]) -> Entry[Any]:
        if data[0] not in ("action", "undo", "redo"):
            raise ValueError(f"unknown kind of entry: {data[0]}")
        return Entry(data[0], tuple([self.read(name, fields) for name, fields in data[1:]]))


_BATTLE = {
    "battle_started": o.BattleStarted,
    "counted": o.Counted,
    "corrected": o.Corrected,
    "noted": o.Noted,
    "option_set": o.OptionSet,
    "turn_set": o.TurnSet,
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
    "assaulted": o.Assaulted,
    "scare_set": o.ScareSet,
    "roll_withdrawn": o.RollWithdrawn,
    "dice_rolled": o.DiceRolled,
    "cpts_rolled": o.CptsRolled,
    "aircraft_rolled": o.AircraftRolled,
    "turns_rolled": o.TurnsRolled,
    "sabotaged": o.Sabotaged,
    "scare_rolled": o.ScareRolled,
    "attack_rolled": o.AttackRolled,
}

# Only these can wait for the table.
_COMMANDS = Codec(
    {
        "attack": attack.Attack,
        "draw": decks.Draw,
        "panzer_scare": panzer_scare.PanzerScare,
        "redraw": corrections.Redraw,
        "reroll": corrections.Reroll,
        "resolve_task": tasks.ResolveTask,
        "roll_cpts": turns.RollCpts,
        "roll_dice": turns.RollDice,
    }
)


@cache
def for_kind(kind: str) -> tuple[Codec, Any]:
    """A game's codec and its blank state."""
    if kind == "battle":
        return Codec(_BATTLE), State()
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
    }
    return Codec(types), d.DyleState()


def waiting_text(attempts: Sequence[Attempt]) -> str:
    return to_json([[_COMMANDS.plain(a.command), [[x.question, x.value] for x in a.answers]] for a in attempts])


def read_waiting(text: str) -> list[Attempt]:
    return [
        Attempt(_COMMANDS.read(*command), tuple(Answer(*answer) for answer in answers))
        for command, answers in json.loads(text)
    ]


def load(
    kind: str, version: int, entries: Sequence[str], waiting: str
) -> tuple[Journal[Any], list[Attempt], list[str]]:
    """A stored game's journal, its waiting commands, and its entries as the present format spells them."""
    codec, blank = for_kind(kind)
    journal = Journal(blank)
    for data in json.loads("[" + ",".join(entries) + "]"):
        journal.add(codec.entry(data))
    if not type(journal.actions[0].outcomes[0]).__name__.endswith("Started"):
        raise ValueError("no start")
    return journal, read_waiting(waiting), list(entries)
