"""One measurement for benchmark.py, taken inside the app or the bare window: MEASURE COUNT [GAME DATA_DIR].

It imports little at the top, since that would be added to both launches and flatter the ratio.
"""

import os
import sys
import time
from collections.abc import Callable

# A turn in small: cards and Cpts by key, a shot by taps and one from the number pad, and a Cpt spent.
TURN = ("N", "C", "G", "tapped shot", "F", "typed shot", "spend", "E", "tapped shot")
# Between two inputs, in milliseconds. It is shorter than a flip or a roll, so most inputs come while one plays.
PAUSE = 30
_ARMIES = (
    "2 x PzKpfw IV, 3 x PzKpfw III, 2 x PzKpfw II, 2 x PaK 36, 6 x infantry",
    "2 x Char B1-bis, 2 x H-39, 2 x Somua, 25 mm AT gun, 8 x infantry",
)


def make(actions: int, stands: int, corrections: int, path: str, data: str, photographs: int = 0) -> None:
    """A game as the turn above would play it, under made-up combat rules that give every shot a result.

    The corrections are spread evenly through the game, and each goes back to a shot or a card half as far into it.
    """
    from itertools import cycle
    from operator import methodcaller
    from pathlib import Path

    from attrs import evolve
    from PIL import Image

    from sedan_assistant.importing.armies.lists import lines_of, read_army
    from sedan_assistant.rules.battle.attacks import AttackRolled
    from sedan_assistant.rules.battle.outcomes import CardDrawn, Corrected
    from sedan_assistant.rules.battle.play import Command
    from sedan_assistant.rules.cards.decks import Draw
    from sedan_assistant.rules.cards.tasks import SkipTask
    from sedan_assistant.rules.combat.attack import Attack, aim_of
    from sedan_assistant.rules.combat.results import SetResult
    from sedan_assistant.rules.corrections.of_cards import TakeBackCard
    from sedan_assistant.rules.corrections.of_rolls import Reroll, StrikeOut
    from sedan_assistant.rules.cpts import RollCpts, SpendCpts
    from sedan_assistant.rules.forces.roster import AddStands
    from sedan_assistant.rules.pieces import unit_of
    from sedan_assistant.rules.pieces.cards import DECKS
    from sedan_assistant.rules.pieces.sides import SIDES
    from sedan_assistant.rules.tables import combat_edits
    from sedan_assistant.rules.tables.combat_rules import Reading, Result, ResultBand, ResultList
    from sedan_assistant.rules.tables.ranges import Band
    from sedan_assistant.rules.tables.table_edits import set_values
    from sedan_assistant.rules.turns import NextTurn
    from sedan_assistant.session.battle import BattleSession
    from sedan_assistant.storage.album import Jpeg
    from sedan_assistant.storage.data_folder import DataFolder
    from sedan_assistant.storage.pictures import as_jpeg
    from sedan_assistant.views.commands import ChangeAlbum

    folder = DataFolder(Path(data))
    tables = set_values(folder.tables, dict.fromkeys(("german_cpts", "french_cpts", "aircraft_die"), "2d6"))
    bands = ResultList(Reading.MARGIN, (ResultBand(Result(), None, 0), ResultBand(Result(marker="pinned"), 1)))
    folder.save_tables(
        combat_edits.set_unit_value(combat_edits.set_results(tables, True, bands), "defences", "AFV", "d6")
    )
    battle = BattleSession.new(folder, Path(path), 1)
    if stands:
        for side, text in zip(SIDES, _ARMIES, strict=True):
            battle.send(AddStands(side, lines_of(read_army(tables, text)) * (stands // 15)))
        german, french = (map(unit_of, cycle(battle.state.roster(side)[:6])) for side in SIDES)
        by_step: dict[str, Command] = {"N": NextTurn(), "C": RollCpts(), "spend": SpendCpts(SIDES[0])}
        by_step |= {deck[0].upper(): Draw(deck) for deck in DECKS[:3]}
        commands = (by_step.get(step) or Attack(next(german), target=next(french)) for step in cycle(TURN))

        def correction(number: int) -> Command:
            since = [each for action in played[len(played) // 2 :] for each in action.outcomes]
            card = next(each for each in since if isinstance(each, CardDrawn))
            attack = next(each for each in since if isinstance(each, AttackRolled))
            kinds = (
                SetResult(attack.id, Result() if attack.shots[0].result != Result() else Result(marker="pinned")),
                Reroll(attack.id),
                evolve(aim_of(attack), band=Band.SHORT),
                evolve(aim_of(attack), target=next(french)),
                StrikeOut(attack.id),
                TakeBackCard(card.id),
            )
            return kinds[number % len(kinds)]

        played, made = battle.journal.actions, 0
        while len(played) < actions or battle.state.tasks:
            if battle.state.tasks:
                battle.send(SkipTask(battle.state.tasks[0].id))
            elif made < corrections and len(played) >= actions * (made + 1) // (corrections + 1):
                update = battle.send(correction(made))
                if not any(isinstance(each, Corrected) for each in update.outcomes):
                    raise RuntimeError(f"Correction {made + 1} was not made. {update.message}")
                made += 1
            else:
                battle.send(next(commands))
    for _ in range(photographs):
        # Noise of this size makes a file of nearly 300 KB, and a new one each time.
        jpeg = as_jpeg(noise := Image.effect_noise((810, 600), 64), 300_000)
        battle.send(ChangeAlbum(methodcaller("adding", Jpeg(jpeg, *noise.size), battle.state.turn)))
    if len(battle.album.photographs) != photographs:
        raise RuntimeError("A photograph was not added.")
    battle.close()


def status(name: str, task: str = "") -> int:
    with open(f"/proc/self/{task}status") as file:  # noqa: PTH123
        return next(int(line.split()[1]) for line in file if line.startswith(name))


def rest(milliseconds: int) -> None:
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def launch(_: int) -> object:
    return time.monotonic()


def stopwatch(window: object) -> Callable[[Callable[[], object]], float]:
    """What it gives times an input until the window is painted, in milliseconds."""
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    paints: list[object] = []
    watch(window, QEvent.Type.UpdateRequest, lambda: paints.append(0))

    def timed(press: Callable[[], object]) -> float:
        rest(PAUSE)
        painted, start = len(paints), time.perf_counter()
        press()
        while len(paints) == painted:
            if time.perf_counter() > start + 5:
                raise RuntimeError("An input was not painted.")
            QApplication.processEvents()
        return (time.perf_counter() - start) * 1000

    return timed


def inputs(count: int) -> object:
    """Times each key or tap that saves something. The taps and digits that lead up to a shot are not timed."""
    from functools import partial

    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication, QWidget

    from sedan_assistant.rules.cards.tasks import SkipTask
    from sedan_assistant.ui.battle_window import BattleWindow
    from sedan_assistant.ui.board.blocks import RowBlock

    rest(1000)
    (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, BattleWindow))
    game, timed, times, handle = window.controller.session, stopwatch(window), [], window.windowHandle()
    # The inputs come faster than a referee's, so that none may be taken for a double press.
    window.app.clock = window.controller.clock = iter(map(float, range(10**9))).__next__
    german, french = window.board.armies.values()
    held: list[Callable[[], None]] = []

    def pressed(widget: QWidget) -> Callable[[], None]:
        """A button acts when the finger lifts, so the timing starts there."""
        place = widget.mapTo(window, widget.rect().center())
        QTest.mousePress(handle, Qt.MouseButton.LeftButton, pos=place)
        return partial(QTest.mouseRelease, handle, Qt.MouseButton.LeftButton, pos=place)

    def struck(key: Qt.Key, modifier: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier) -> Callable[[], None]:
        """A key acts when it goes down, so it is let go outside the timing."""
        held.append(partial(QTest.keyRelease, handle, key, modifier))
        return partial(QTest.keyPress, handle, key, modifier)

    def prepared(step: str, number: int) -> Callable[[], object]:
        if step == "tapped shot":
            for army in (german, french):
                pressed(army.tiles[number % 6])()
            ranges = window.board.middle.blocks[2]
            assert isinstance(ranges, RowBlock)
            return pressed(ranges.row.buttons[number % 3])
        if step == "typed shot":
            for character in f"{51 + number % 6}.{1 + number % 5}":
                QTest.keyClick(handle, Qt.Key(ord(character)), Qt.KeyboardModifier.KeypadModifier)
            return struck(Qt.Key.Key_Plus, Qt.KeyboardModifier.KeypadModifier)
        return pressed(german.cpts) if step == "spend" else struck(Qt.Key(ord(step)))

    for number in range(count):
        press = prepared(TURN[number % len(TURN)], number // len(TURN) + number)
        actions = len(game.journal.actions)
        times.append(timed(press))
        if len(game.journal.actions) != actions + 1 or game.current().problem:
            raise RuntimeError(f"Input {number + 1} was not saved.")
        while held:
            held.pop()()
        for task in game.state.tasks:
            window.controller.send(SkipTask(task.id))
    return {"times": times, "peak": status("VmHWM") / 1024}


def first_shot(count: int) -> object:
    """Times ordinary inputs, and then corrections of the game's first shot, each picked from the menu of its line."""
    from functools import partial

    from PySide6.QtWidgets import QApplication

    from sedan_assistant.rules.battle.attacks import AttackRolled
    from sedan_assistant.ui.battle_window import BattleWindow
    from sedan_assistant.views.commands import Undo
    from sedan_assistant.views.menus import log_menu

    ordinary = inputs(count)
    (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, BattleWindow))
    game, seen, timed = window.controller.session, window.controller.journal, stopwatch(window)
    first = next(each for each in game.journal.actions if any(isinstance(o, AttackRolled) for o in each.outcomes))
    line = seen.action(first)
    assert line
    offers = [each for each in log_menu(game.tables, seen, line).offers if each]
    times: dict[str, list[float]] = {"destroyed": [], "Roll the shot again": [], "Strike the shot out": []}
    for words in [*times] * 5:
        step, actions = next(each.does for each in offers if each.label.endswith(words)), len(game.journal.actions)
        assert step
        times[words].append(timed(partial(window.take, step)))
        if len(game.journal.actions) != actions + 1 or game.current().problem:
            raise RuntimeError(f"The correction “{words}” was not saved.")
        window.take(Undo())
    return {"inputs": ordinary, "corrections": times}


def inputs_with_phones(count: int) -> object:
    """Three phones at each seat, with the sides on their Shoot pages."""
    import subprocess
    from pathlib import Path

    from PySide6.QtWidgets import QApplication

    from sedan_assistant.storage.phone_links import SEATS
    from sedan_assistant.ui.battle_window import BattleWindow
    from sedan_assistant.views.seats import Players

    (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, BattleWindow))
    window.controller.phones.start("127.0.0.1")
    hosting = window.controller.phones.hosting
    assert hosting
    hosting.allow(Players.PLAY)
    listener = Path(__file__).with_name("benchmark_phones.py")
    with subprocess.Popen([sys.executable, listener, "listen", *map(hosting.link, SEATS * 3)]) as phones:
        while hosting.server.connected.total() < len(SEATS) * 3 and phones.poll() is None:
            rest(100)
        result = inputs(count)
        still = hosting.server.connected.total()
        phones.kill()
    if still < len(SEATS) * 3:
        raise RuntimeError("A phone was dropped.")
    return result


def commits(count: int) -> object:
    """The baseline, in the bare window: a key syncs one row and repaints one label."""
    import sqlite3

    from PySide6.QtCore import Qt
    from PySide6.QtGui import QShortcut
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication, QLabel, QMainWindow

    (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    label = window.centralWidget()
    assert isinstance(label, QLabel)
    database = sqlite3.connect("floor.sqlite", isolation_level=None)
    database.executescript("PRAGMA journal_mode = PERSIST; PRAGMA synchronous = EXTRA; CREATE TABLE log (line)")

    def act() -> None:
        label.setText(str(database.execute("INSERT INTO log VALUES (?)", ["x" * 300]).lastrowid))

    QShortcut(Qt.Key.Key_N, window).activated.connect(act)
    window.activateWindow()
    timed, times = stopwatch(window), []
    for _ in range(count):
        times.append(timed(lambda: QTest.keyPress(window.windowHandle(), Qt.Key.Key_N)))
        QTest.keyRelease(window.windowHandle(), Qt.Key.Key_N)
    return {"times": times, "peak": status("VmHWM") / 1024}


def idle(seconds: int) -> object:
    def switches() -> int:
        tasks = os.listdir("/proc/self/task")  # noqa: PTH208
        return sum(status("voluntary_ctxt_switches", f"task/{task}/") for task in tasks)

    for wait in (2, seconds):
        cpu, before = time.process_time(), switches()
        rest(wait * 1000)
    # The timer that ends the wait is one wake-up of our own.
    used, woken = time.process_time() - cpu, switches() - before - 1
    return {"cpu": used / seconds * 100, "wake-ups": woken}


def watch(widget: object, kind: object, then: Callable[[], object]) -> None:
    from PySide6.QtCore import QEvent, QObject

    class Watch(QObject):
        def eventFilter(self, watched: QObject, event: QEvent) -> bool:
            if event.type() == kind:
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
    from PySide6.QtCore import QEvent, QEventLoop
    from PySide6.QtWidgets import QApplication

    def run_measured(*_: object) -> None:
        painted: list[object] = []
        (window,) = (each for each in QApplication.topLevelWidgets() if each.isVisible())
        watch(window, QEvent.Type.Paint, lambda: painted.append(0))
        while not painted:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        measures = (launch, inputs, first_shot, inputs_with_phones, commits, idle)
        result = {each.__name__: each for each in measures}[measure](count)
        import json

        print(json.dumps(result), flush=True)
        os._exit(0)

    setattr(QApplication, "exec", run_measured)  # noqa: B010


def main(measure: str, count: str, game: str = "", data: str = "") -> None:
    if measure == "make":
        actions, stands, corrections, *photographs = map(int, count.split("/"))
        make(actions, stands, corrections, game, data, *photographs)
    elif not game:
        measure_in_place_of_exec(measure, int(count))
        bare_window()
    else:
        from sedan_assistant import cli, system_check

        # Qt is imported at the same point as in a real launch.
        def then_measure(check: Callable[[], str] = system_check.window_problem) -> str:
            problem = check()
            measure_in_place_of_exec(measure, int(count))
            return problem

        system_check.window_problem = then_measure
        cli.main([game, "--data-dir", data])


if __name__ == "__main__":
    main(*sys.argv[1:])
