"""Journal entries and waiting commands, to and from plain data. The names here are the stored ones."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sedan_assistant.journal import Entry, Journal
from sedan_assistant.refusal import MAX_TURN
from sedan_assistant.rules import cpts, turns
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle import scenario_outcomes as s
from sedan_assistant.rules.battle.chance import Answer
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards import decks, tasks
from sedan_assistant.rules.combat import attack, panzer_scare, rally
from sedan_assistant.rules.corrections import redraws_and_rerolls
from sedan_assistant.rules.running import Attempt
from sedan_assistant.storage.serialise import from_own, to_plain
from sedan_assistant.storage.shipped import rulebook
from sedan_assistant.storage.upgrades import BATTLE_STEPS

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
    "attack_rolled": r.AttackRolled,
    "result_set": r.ResultSet,
    "shot_withdrawn": r.ShotWithdrawn,
    "rallied": r.Rallied,
    "rally_set": r.RallySet,
    "break_point_reached": o.BreakPointReached,
    "scenario_set": s.ScenarioSet,
    "tables_set": s.TablesSet,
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
        "redraw": redraws_and_rerolls.Redraw,
        "reroll": redraws_and_rerolls.Reroll,
        "resolve_task": tasks.ResolveTask,
        "roll_cpts": cpts.RollCpts,
        "roll_dice": turns.RollDice,
        "test_more": panzer_scare.TestMore,
    }
)


@cache
def for_kind(kind: str) -> tuple[Codec, Any]:
    """A game's codec and its blank state."""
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
    return to_json([[_COMMANDS.plain(a.command), [[x.question, x.value] for x in a.answers]] for a in attempts])


def load(
    kind: str, version: int, entries: Sequence[str], waiting: str
) -> tuple[Journal[Any], list[Attempt], list[str]]:
    """A stored game's journal, its waiting commands, and its entries as the present format spells them."""
    codec, blank = for_kind(kind)
    journal, texts = Journal(blank), list(entries)
    steps = [step for start, step in BATTLE_STEPS.items() if start >= version and kind == "battle"]
    if json.loads(entries[0])[1][0] != f"{kind}_started":
        raise ValueError("the game has no start")
    for number, data in enumerate(map(json.loads, entries)):
        for step in steps:
            data[1:] = step.outcomes(data[1:], journal.state)
        journal.add(entry := codec.entry(data))
        if not 0 <= journal.state.turn <= MAX_TURN:
            raise ValueError("no game has such a turn")
        if steps:
            texts[number] = codec.entry_text(entry)
    attempts = []
    for command, answers in json.loads(waiting):
        for step in steps:
            command, answers = step.waiting(command, answers, journal.state)
        attempts.append(Attempt(_COMMANDS.read(*command), tuple(Answer(*answer) for answer in answers)))
    return journal, attempts, texts
