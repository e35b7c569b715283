"""Games made of notes alone, for tests of the files that need no rules."""

from pathlib import Path

from sedan_assistant.journal import Entry
from sedan_assistant.rules.battle.secret_outcomes import Noted
from sedan_assistant.rules.running import start_battle
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.storage.game import Game
from sedan_assistant.storage.shipped import rulebook

V1 = Path(__file__).parent.parent / "saves/v1"


def create(path, *texts):
    game = Game.create(path, "battle", start_battle(Tables(rulebook()), 1), path.parent / "backups")
    return note(game, *texts)


def reopen(path):
    return Game.open(path, path.parent / "backups")


def note(game, *texts):
    for text in texts:
        game.commit(Entry("action", (Noted(1, text),)))
    return game


def notes(game):
    return [each.text for action in game.journal.actions for each in action.outcomes if isinstance(each, Noted)]


def notes_in(path):
    return notes(Game.read(path))
