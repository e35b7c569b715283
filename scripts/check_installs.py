"""Installs the project outside the checkout, from a wheel and from a git URL, and runs it there.

The git install is of the last commit, so commit first.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from environment import PYTHON, ROOT

_LIST_RESOURCES = """
import json
from sedan_assistant.storage.shipped import RESOURCES
print(json.dumps([str(RESOURCES), [p.relative_to(RESOURCES).as_posix() for p in RESOURCES.rglob("*")]]))
"""
# Starts the app as its command does, opens every tab and the dialogs that read resources, and quits.
_VISIT = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from sedan_assistant import cli
from sedan_assistant.ui.app import App

DIALOGS = "about", "keys", "rules", "from a scenario", "orders and secrets", "this battle", "print kit", "forces"
DIALOGS += "your rules", "odds", "report and photographs"

def visit(app):
    window = app.window
    try:
        if window.KIND == "dyle":
            for index in range(window.tabs.bar.count()):
                window.tabs.bar.setCurrentIndex(index)
                window.grab()
        else:
            for tab in window.board.view.tabs:
                window.take(tab.does)
                window.grab()
        for name in ("about", "keys", "rules") if window.KIND == "dyle" else DIALOGS:
            actions = (each for each in window.findChildren(QAction) if name in each.text().lower().replace("&", ""))
            next(actions).trigger()
        for dialog in window.dialogs.values():
            dialog.grab()
        print("visited")
    finally:
        app.qt.quit()

start = App.start
App.start = lambda app, *given: (start(app, *given), QTimer.singleShot(0, lambda: visit(app)))
sys.exit(cli.main(sys.argv[1:]))
"""


def output(*command: str | Path, folder: Path) -> str:
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen", "PYTHONPATH": ""}
    done = subprocess.run(command, cwd=folder, env=offscreen, capture_output=True, text=True, timeout=900)
    if done.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def check(source: str, folder: Path) -> None:
    venv.create(folder, with_pip=True)
    python = folder / PYTHON.relative_to(PYTHON.parent.parent)
    command = (python.with_name("sedan-assistant"), "--data-dir", "data")
    output(python, "-m", "pip", "install", "-q", "--disable-pip-version-check", source, folder=folder)

    place, installed = json.loads(output(python, "-c", _LIST_RESOURCES, folder=folder))
    if not Path(place).resolve().is_relative_to(folder.resolve()):
        sys.exit(f"{source} takes its resources from {place}, outside the install.")
    if missing := set(output("git", "ls-files", folder=ROOT / "resources").splitlines()) - set(installed):
        sys.exit(f"{source} lacks these resources: {sorted(missing)}")

    for game, *flags in (["battle.sedan"], ["dyle.sedan", "--dyle"]):
        if "visited" not in output(python, "-c", _VISIT, *command[1:], game, *flags, folder=folder):
            sys.exit(f"{source}: a window of {game} failed.")
        output(*command, "report", game, "--format", "pdf", "-o", "report.pdf", folder=folder)
    output(*command, "kit", "-o", "kit.pdf", folder=folder)
    output(*command, "tables", "export", "guns.csv", "--table", "guns", folder=folder)
    output(*command, "tables", "check", "guns.csv", folder=folder)
    print(f"{source} installs and runs.")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The wheel is built from the sdist, so that is checked too.
        output(PYTHON, "-m", "build", "--quiet", "--outdir", folder, ROOT, folder=folder)
        check(str(next(folder.glob("*.whl"))), folder / "from-wheel")
        commit = output("git", "rev-parse", "HEAD", folder=ROOT).strip()
        check(f"git+{ROOT.as_uri()}@{commit}", folder / "from-git")


if __name__ == "__main__":
    main()
