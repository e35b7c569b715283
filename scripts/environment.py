"""Sets a checkout up: Qt's system libraries, then the project in .venv. It needs only the standard library."""

import compileall
import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
LOCK = ROOT / "requirements.lock"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_MACOS = 13


def install_packages(packages: Sequence[str]) -> bool:
    """With apt, through sudo where that is needed and can ask. False where they are still missing."""
    if not packages:
        return True
    if not shutil.which("apt-get"):
        return False
    sudo = [] if os.geteuid() == 0 else ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
    if sudo and not shutil.which("sudo"):
        return False
    print("Installing system packages:", *packages, file=sys.stderr)
    subprocess.call([*sudo, "apt-get", "update", "-qq"], stdout=sys.stderr)
    install = ["apt-get", "install", "-qq", "-y", "--no-install-recommends", *packages]
    return subprocess.call([*sudo, *install], stdout=sys.stderr) == 0


def _system_packages() -> list[str]:
    sys.path.insert(0, str(ROOT))
    from sedan_assistant import system_check

    packages = system_check.missing_packages(system_check.DRAWING | system_check.X11)
    if sys.platform == "linux" and not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        packages.append("fonts-dejavu-core")
    if not PYTHON.exists() and importlib.util.find_spec("ensurepip") is None:
        packages.append("python3-venv")
    return packages


def system_problem(mac_version: str) -> str:
    """There is no Qt for an older macOS, and pip would say only that it finds none."""
    # A Python built for an old macOS calls every later one 10.16, so that number proves nothing.
    if mac_version and not mac_version.startswith("10.16") and int(mac_version.partition(".")[0]) < OLDEST_MACOS:
        return f"Sedan Assistant needs macOS {OLDEST_MACOS} or later, and this is macOS {mac_version}."
    return ""


def set_up(extra: str = "") -> None:
    """Quick where nothing has changed, and then it needs no network."""
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.exit(f"Sedan Assistant needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if problem := system_problem(platform.mac_ver()[0]):
        sys.exit(problem)
    if not install_packages(packages := _system_packages()):
        print("Missing. On Debian or Ubuntu, run: sudo apt-get install", *packages, file=sys.stderr)
    # pip compiles a wheel but not a checkout, and some systems tell Python to keep no bytecode of its own.
    compileall.compile_dir(ROOT / "sedan_assistant", quiet=2)
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + LOCK.read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'app'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing into {VENV}. This happens once, and takes a minute or two.", file=sys.stderr)
    if not PYTHON.exists() and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check", "-c", LOCK.name, "-e"]
    if subprocess.call([*pip, f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr):
        needs = f"It needs the network once, and on a Mac it needs macOS {OLDEST_MACOS} or later."
        sys.exit(f"The install failed, for the reason that pip gives above. {needs}")
    stamp.write_text(digest)
