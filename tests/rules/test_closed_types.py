"""A slip in a name, or a kind that is only half added, is found before a game is played."""

import shutil
import subprocess
import sys

from tests.games import copy_folder

# The class that gains a member, its module, and the modules that must then fail.
KINDS = {
    "EffectKind": ("rules/pieces/effects.py", {"rules/pieces/effects.py"}),
    "Event": ("rules/pieces/cards.py", {"rules/cards/random_events.py"}),
    "TaskKind": (
        "rules/battle/state.py",
        {"rules/cards/tasks.py", "rules/questions.py", "views/sentences.py", "views/situation.py"},
    ),
}


def test_a_new_kind_of_effect_or_task_fails_mypy_at_each_place_that_must_handle_it(tmp_path, pytestconfig):
    package = tmp_path / "sedan_assistant"
    copy_folder(pytestconfig.rootpath / package.name, package, ignore=shutil.ignore_patterns("ui", "__pycache__"))
    shutil.copy(pytestconfig.rootpath / "pyproject.toml", tmp_path)
    for name, (module, _) in KINDS.items():
        head, text = f"class {name}(StrEnum):\n", (package / module).read_text("utf-8")
        (package / module).write_text(text.replace(head, f'{head}    NEW = "new"\n'), "utf-8")
    wanted = {(module, name) for name, (_, modules) in KINDS.items() for module in modules}
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent"]
    command += sorted({f"{package.name}/{module}" for module, _ in wanted})
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    errors = [line.replace("\\", "/") for line in done.stdout.splitlines() if ": error:" in line]
    assert done.returncode == 1 and all('"assert_never"' in line for line in errors), done.stdout + done.stderr
    places = [(line.split(":")[0].removeprefix(f"{package.name}/"), line) for line in errors]
    assert {(module, name) for module, line in places for name in KINDS if f"{name}.NEW" in line} == wanted
