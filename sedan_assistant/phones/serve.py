"""Serving a battle with no window."""

import os
import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from sedan_assistant.awake import Awake
from sedan_assistant.importing.scenarios.files import read_scenario
from sedan_assistant.phones.hosting import Hosting
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.state import State
from sedan_assistant.session.battle import BattleSession, fresh_seed
from sedan_assistant.session.update import Update
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.file_kinds import is_scenario
from sedan_assistant.storage.game import Game
from sedan_assistant.storage.phone_links import SEATS
from sedan_assistant.terminal import output, remark
from sedan_assistant.views.commands import Look
from sedan_assistant.views.seats import Players

# A job of None ends the work.
Jobs = SimpleQueue[Callable[[], None] | None]


def open_battle(folder: DataFolder, path: Path, scenario: Path | None, seed: int | None) -> BattleSession:
    if is_scenario(path):
        if scenario:
            raise Refusal(f"{path.name} is a scenario, so it cannot go with --scenario.")
        found = read_scenario(folder.tables, path)
        return BattleSession.from_scenario(folder, folder.new_game_path("battle", found.title), fresh_seed(seed), found)
    if not os.path.lexists(path):
        if scenario:
            return BattleSession.from_scenario(folder, path, fresh_seed(seed), read_scenario(folder.tables, scenario))
        return BattleSession.new(folder, path, fresh_seed(seed))
    if Game.read(path).kind != "battle":
        raise Refusal(f"{path.name} is a Dyle Plan game, which has no phone pages.")
    return BattleSession(Game.open(path, folder.backups), folder)


def serve(session: BattleSession, players: Players, address: str, port: int | None) -> None:
    jobs, first = Jobs(), session.send(Look())
    if first.problem:
        raise Refusal(f"{session.path} is not served, since it cannot be saved: {first.problem}.")
    hosting, problems = Hosting(session, jobs.put, players, address, port), [""]
    session.folder.remember_game(session.path)

    def follow(update: Update[State]) -> None:
        hosting.follow(update)
        hosting.server.changed()
        remark(update.message)
        if update.problem != problems[-1]:
            problems.append(update.problem)
            remark(f"Not saving to {session.path}: {update.problem}." if update.problem else "It is saved again.")

    hosting.room.tell = follow
    # A signal queues the end, so that the current tap is finished first.
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: jobs.put(None))
    awake = Awake()
    awake.set(session.folder.settings.stay_awake)
    try:
        if backup := session.later_backup():
            remark(
                f"A backup of this game goes further than this file does. To play on from it, serve a copy of {backup.path}."
            )
        remark(first.message, *hosting.cautions, "This is plain HTTP, for a club's own network. Ctrl+C stops it.")
        output("".join(f"{seat} {hosting.link(seat)}\n" for seat in SEATS))
        _work(jobs, session.folder)
    finally:
        hosting.stop()
        awake.set(False)


def check_saved(session: BattleSession) -> None:
    """Refuses where a closed game's file lacks some of the play, and says whether a backup has it."""
    if session.at_risk:
        backup = session.later_backup()
        kept = (
            f"A backup that goes further is kept as {backup.path}."
            if backup
            else "No backup of it could be made either."
        )
        raise Refusal(f"The last of the play is not in {session.path}: {session.current().problem}. {kept}")


def _work(jobs: Jobs, folder: DataFolder) -> None:
    while True:
        # Windows sees Ctrl+C only between waits.
        with suppress(Empty):
            if (job := jobs.get(timeout=1)) is None:
                return
            try:
                job()
            except Exception:
                remark(details := traceback.format_exc())
                folder.log_error(details)
