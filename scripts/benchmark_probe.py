"""One measurement for benchmark.py, taken inside the app or the bare window: MEASURE COUNT [GAME DATA_DIR].

It imports little at the top, since that would be added to both launches and flatter the ratio.
"""

import os
import sys
import time
from collections.abc import Callable

from sedan_assistant.importing.army_files import starter_forces

KEYS = "NCGFAEAA"


def make(actions: int, path: str, data: str) -> None:
    """A game as the keys above would play it, with rosters, and each Sabotage resolved."""
    from itertools import cycle
    from pathlib import Path

    from sedan_assistant.rules.attack import Attack
    from sedan_assistant.rules.cards import DECKS
    from sedan_assistant.rules.cpts import RollCpts
    from sedan_assistant.rules.decks import Draw
    from sedan_assistant.rules.forces import AddForce
    from sedan_assistant.rules.play import Command
    from sedan_assistant.rules.sides import Side
    from sedan_assistant.rules.table_edits import set_values
    from sedan_assistant.rules.tasks import ResolveTask
    from sedan_assistant.rules.turns import NextTurn
    from sedan_assistant.rules.units import Unit
    from sedan_assistant.session.battle import BattleSession
    from sedan_assistant.storage.data_folder import DataFolder

    folder = DataFolder(Path(data))
    folder.save_tables(set_values(folder.tables, dict.fromkeys(("german_cpts", "french_cpts", "aircraft_die"), "2d6")))
    battle = BattleSession.new(folder, Path(path), 1)
    attack = Attack(Unit(Side.FRENCH, type="Char B1-bis"), "Main gun die|d8", to_beat="d10")
    by_key: dict[str, Command] = {"N": NextTurn(), "C": RollCpts(), "A": attack}
    by_key |= {deck[0].upper(): Draw(deck) for deck in DECKS[:3]}
    commands = cycle(by_key[key] for key in KEYS)
    if actions > 1:
        battle.send(AddForce(starter_forces(folder.tables)[2]))
    while len(battle.journal.actions) < actions:
        battle.send(ResolveTask(battle.state.tasks[0].id) if battle.state.tasks else next(commands))
    battle.close()


def status(name: str, task: str = "") -> int:
    with open(f"/proc/self/{task}status") as file:  # noqa: PTH123
        return next(int(line.split()[1]) for line in file if line.startswith(name))


def stolen() -> str:
    """On a virtual machine: for how long, in all, the host has held the processors back."""
    with open("/proc/stat") as file:  # noqa: PTH123
        return file.readline().split()[8]


def rest(milliseconds: int) -> None:
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def launch(_: int) -> object:
    return time.monotonic()


def keys(count: int) -> object:
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from sedan_assistant.ui.battle_window import BattleWindow

    rest(1000)
    (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, BattleWindow))
    game, paints, presses, undisturbed = window.controller.session, [0], [], []
    watch_paints(window.board.log.lines[0], lambda: paints.append(0))
    # The keys come faster than a referee's, so that none may be taken for a double press.
    window.controller.clock = iter(map(float, range(10**9))).__next__
    for number in range(count):
        actions, painted, held_back = len(game.journal.actions), len(paints), stolen()
        start = time.perf_counter()
        QTest.keyClick(window.windowHandle(), Qt.Key(ord(KEYS[number % len(KEYS)])))
        while len(paints) == painted and time.perf_counter() < start + 5:
            QApplication.processEvents()
        presses.append((time.perf_counter() - start) * 1000)
        if stolen() == held_back:
            undisturbed.append(presses[-1])
        if len(paints) == painted or len(game.journal.actions) != actions + 1 or game.current().problem:
            raise RuntimeError(f"Key press {number + 1} was not saved and painted.")
        # Shorter than a flip or a roll, so most presses come while one plays.
        rest(40)
        for task in game.state.tasks:
            from sedan_assistant.rules.tasks import ResolveTask

            window.controller.send(ResolveTask(task.id))
            rest(40)
    return {"presses": presses, "undisturbed": undisturbed, "peak": status("VmHWM") / 1024}


def commits(count: int) -> object:
    """The floor under a key press, in the bare window: one synced row, and one label painted."""
    import sqlite3

    from PySide6.QtWidgets import QApplication, QLabel

    label, presses = next(each for each in QApplication.allWidgets() if isinstance(each, QLabel)), []
    database = sqlite3.connect("floor.sqlite", isolation_level=None)
    database.executescript("PRAGMA journal_mode = PERSIST; PRAGMA synchronous = EXTRA; CREATE TABLE log (line)")
    for number in range(count):
        start = time.perf_counter()
        database.execute("INSERT INTO log VALUES (?)", ["x" * 300])
        label.setText(str(number))
        label.repaint()
        presses.append((time.perf_counter() - start) * 1000)
        rest(40)
    return presses


def idle(seconds: int) -> object:
    def switches() -> int:
        tasks = os.listdir("/proc/self/task")  # noqa: PTH208
        return sum(status("voluntary_ctxt_switches", f"task/{task}/") for task in tasks)

    for wait in (2, seconds):
        cpu, before = time.process_time(), switches()
        rest(wait * 1000)
    # The timer that ends the wait is one wake-up of our own.
    used, woken = time.process_time() - cpu, switches() - before - 1
    return {"cpu": used / seconds * 100, "wake-ups": woken, "peak": status("VmHWM") / 1024}


def watch_paints(widget: object, then: Callable[[], object]) -> None:
    from PySide6.QtCore import QEvent, QObject

    class Watch(QObject):
        def eventFilter(self, watched: QObject, event: QEvent) -> bool:
            if event.type() == QEvent.Type.Paint:
                then()
            return False

    assert isinstance(widget, QObject)
    widget.installEventFilter(Watch(widget))


def bare_window() -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication, QDockWidget, QLabel, QMainWindow

    qt, window = QApplication([]), QMainWindow()
    window.setCentralWidget(QLabel("Turn 1"))
    areas = Qt.DockWidgetArea
    for area in (areas.LeftDockWidgetArea, areas.RightDockWidgetArea, areas.BottomDockWidgetArea):
        dock = QDockWidget("Dock")
        dock.setWidget(QLabel("Text"))
        window.addDockWidget(area, dock)
    window.resize(1366, 768)
    window.show()
    qt.exec()


def measure_in_place_of_exec(measure: str, count: int) -> None:
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    def run_measured(*_: object) -> None:
        painted: list[object] = []
        (window,) = (each for each in QApplication.topLevelWidgets() if each.isVisible())
        watch_paints(window, lambda: painted.append(0))
        while not painted:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        result = {"launch": launch, "keys": keys, "commits": commits, "idle": idle}[measure](count)
        import json

        print(json.dumps(result), flush=True)
        os._exit(0)

    setattr(QApplication, "exec", run_measured)  # noqa: B010


def main(measure: str, count: str, game: str = "", data: str = "") -> None:
    if measure == "make":
        make(int(count), game, data)
    elif not game:
        measure_in_place_of_exec(measure, int(count))
        bare_window()
    else:
        from sedan_assistant import cli, system_check

        # Qt is imported once the app has turned the collector off, as in a real launch.
        def then_measure(check: Callable[[], str] = system_check.window_problem) -> str:
            import gc

            problem = check()
            gc.disable()
            measure_in_place_of_exec(measure, int(count))
            return problem

        system_check.window_problem = then_measure
        cli.main([game, "--data-dir", data])


if __name__ == "__main__":
    main(*sys.argv[1:])
