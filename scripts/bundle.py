"""Builds a self-contained app for this system, and its archive, in dist/."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from subprocess import PIPE
from urllib.request import ProxyHandler, build_opener

from environment import PYTHON, ROOT, install_packages, set_up

SUPPORT = ROOT / "scripts/bundling"
DIST = ROOT / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
# The folder that a referee unpacks, and the command line inside it.
FOLDER, COMMAND = {
    "windows": ("Sedan Assistant", "sedan-assistant.exe"),
    "macos": ("Sedan Assistant.app", "Contents/MacOS/sedan-assistant"),
    "linux": ("sedan-assistant", "sedan-assistant"),
}[SYSTEM]


def build() -> Path:
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN"]
    places = [f"--distpath={DIST}", f"--workpath={ROOT / 'build' / SYSTEM}"]
    if subprocess.call([*command, *places, str(SUPPORT / "app.spec")]):
        sys.exit("The build failed, for the reason that PyInstaller gives above.")
    app = DIST / FOLDER
    # The spec has put those of a Mac inside the app, which is sealed by now.
    if SYSTEM != "macos":
        shutil.copytree(ROOT / "build" / SYSTEM / "app/licences", app / "licences", copy_function=shutil.copy)
    if SYSTEM == "linux":
        shutil.copytree(SUPPORT / "linux", app, dirs_exist_ok=True)
        shutil.copy(ROOT / "resources/art/icon.svg", app / "sedan-assistant.svg")
        # A Python that was built from source is mostly debugging symbols. The wheels' libraries stay as they came.
        python = [*app.glob("_internal/libpython*"), *app.glob("_internal/python3*/lib-dynload/*.so")]
        subprocess.run(["strip", "--strip-debug", *python], check=True)
    return app


def try_out(app: Path) -> str:
    """Runs the commands that need the resources, the compiled libraries and Qt. Returns the app's version."""
    with tempfile.TemporaryDirectory() as folder:

        def run(*arguments: str) -> str:
            command = [str(app / COMMAND), "--data-dir", folder, *arguments]
            done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
            if done.returncode:
                sys.exit(f"The bundle fails at `{' '.join(arguments)}`:\n{done.stderr}")
            return done.stdout

        run("kit", "-o", "kit.pdf", "--scenario", str(min((ROOT / "resources/scenarios").glob("*.toml"))))
        # Text that is not UTF-8 needs the models that chardet loads from its own files.
        Path(folder, "table.html").write_text("<table><tr><th>Type<th>Portée<tr><td>R-35<td>10</table>", "cp1252")
        run("tables", "check", "table.html")
        _fetch_a_page([str(app / COMMAND), "--data-dir", folder, "serve", str(Path(folder, "a.sedan"))])
        return run("--version").split()[-1]


def _fetch_a_page(serve: list[str]) -> None:
    with subprocess.Popen([*serve, "--host", "127.0.0.1", "--port", "0"], stdout=PIPE, stderr=PIPE) as server:
        assert server.stdout and server.stderr
        try:
            if not (first := server.stdout.readline().decode().split()):
                sys.exit(f"The bundle fails at `serve`:\n{server.stderr.read().decode(errors='replace')}")
            for part in ("", "phone.js", "events?phone=00000000"):
                with build_opener(ProxyHandler({})).open(first[1] + part, timeout=30) as answer:
                    last = answer.readline()
            if b"Turn 1" not in last:
                sys.exit("The bundle serves a page with no game on it.")
        finally:
            server.kill()


def pack(app: Path, version: str) -> Path:
    name = DIST / f"sedan-assistant-{version}-{SYSTEM}-{platform.machine().lower()}"
    if SYSTEM == "macos":
        # Python's zip would lose the links inside Qt's frameworks.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", app, f"{name}.zip"], check=True)
        return Path(f"{name}.zip")
    return Path(shutil.make_archive(str(name), "zip" if SYSTEM == "windows" else "gztar", DIST, app.name))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-set-up", action="store_true", help="use this Python, which has the `bundle` extra")
    if not parser.parse_args().no_set_up:
        set_up("bundle")
        if SYSTEM == "linux" and not shutil.which("objdump"):
            install_packages(["binutils"])
        return subprocess.call([str(PYTHON), __file__, "--no-set-up"])
    app = build()
    archive = pack(app, try_out(app))
    print(f"{os.path.relpath(archive)}: {archive.stat().st_size / 1e6:.1f} MB")
    return 0


if __name__ == "__main__":
    sys.exit(main())
