"""Measures launch, memory, inputs and idling. Every limit is a ratio within this one run. Linux only."""

import argparse
import ctypes
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from environment import PYTHON, ROOT, install_packages, set_up

PROBE = ROOT / "scripts/benchmark_probe.py"
PHONES = ROOT / "scripts/benchmark_phones.py"
# Each game's actions, its stands a side, and how many of its actions are late corrections.
EMPTY, USUAL, SHORT, LONG, LARGE = (1, 0, 0), (500, 15, 0), (50, 15, 0), (5000, 15, 100), (500, 150, 0)
# A fourth number counts the game's photographs.
PHOTOGRAPHED = (*USUAL, 60)
Game = tuple[int, ...]
# A measure, its result, the must, the aim, and what it was worked out from. Some are reported with no limits.
Row = tuple[str, float, float | None, float | None, str]


@contextmanager
def display() -> Iterator[None]:
    """The desktop's, or else a virtual one of a laptop's size."""
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        yield
        return
    if not shutil.which("Xvfb") and not install_packages(["xvfb"]):
        sys.exit("The benchmark needs a display, or Xvfb to make one.")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        try:
            yield
        finally:
            server.terminate()


def until_a_window_shows(command: list[str | Path]) -> float:
    """In milliseconds, as the X server sees it, since a bundle cannot be probed from inside."""
    x11, mapped, substructure = ctypes.CDLL("libX11.so.6"), 19, 1 << 19
    x11.XOpenDisplay.restype = x11.XDefaultRootWindow.restype = ctypes.c_void_p
    server, event = ctypes.c_void_p(x11.XOpenDisplay(None)), (ctypes.c_int * 48)()
    x11.XSelectInput(server, ctypes.c_void_p(x11.XDefaultRootWindow(server)), ctypes.c_long(substructure))
    x11.XSync(server, True)
    start = time.monotonic()
    with subprocess.Popen(command) as app:
        while not x11.XCheckTypedEvent(server, mapped, event):
            if app.poll() is not None:
                sys.exit(f"{command[0]} ended with no window.")
            select.select([x11.XConnectionNumber(server)], [], [], 0.1)
        took = (time.monotonic() - start) * 1000
        app.kill()
    x11.XCloseDisplay(server)
    return took


class Bench:
    def __init__(self, folder: Path, runs: int, bundle: Path | None) -> None:
        self._folder, self.runs, self.bundle = folder, runs, bundle

    def _file(self, game: Game) -> Path:
        """Returns the game's file, which is made when it is first needed."""
        if not (file := self._folder / f"{'-'.join(map(str, game))}.sedan").exists():
            size = "/".join(map(str, game))
            subprocess.run([PYTHON, PROBE, "make", size, file, self._folder / "data"], check=True)
        return file

    @contextmanager
    def _copy(self, game: Game) -> Iterator[tuple[Path, Path]]:
        with tempfile.TemporaryDirectory(dir=self._folder) as name:
            copy = Path(shutil.copy(self._file(game), name))
            data = shutil.copytree(self._folder / "data", Path(name, "data"), ignore=shutil.ignore_patterns("backups"))
            os.sync()
            yield copy, data

    def probe(self, measure: str, game: Game | None, count: int = 0) -> Any:
        """One new process, on a fresh copy of a game. With none it is the bare window."""
        with self._copy(game or EMPTY) as files:
            start = time.monotonic()
            command: list[str | Path] = [PYTHON, PROBE, measure, str(count), *(files if game else ())]
            done = subprocess.run(command, cwd=files[0].parent, stdout=subprocess.PIPE, check=True)
        result = json.loads(done.stdout)
        return (result - start) * 1000 if measure == "launch" else result

    def phone_taps(self, count: int) -> Any:
        with self._copy(USUAL) as files:
            return json.loads(subprocess.check_output([PYTHON, PHONES, "taps", str(count), *files]))

    def shown(self, program: Path) -> float:
        with self._copy(USUAL) as (game, data):
            return until_a_window_shows([program, game, "--data-dir", data])


def compared(
    measure: str, pairs: list[tuple[float, float]], must: float | None, aim: float | None, unit: str = "ms"
) -> Row:
    """Each pair was taken back to back, since the machine's own speed drifts."""
    ours, theirs = map(median, zip(*pairs, strict=True))
    return measure, median(a / b for a, b in pairs), must, aim, f"{ours:.1f} and {theirs:.1f} {unit}"


def launch(bench: Bench) -> Iterator[Row]:
    launches = [[bench.probe("launch", game) for game in (None, USUAL, EMPTY, LONG)] for _ in range(bench.runs)]
    yield compared("Launch, against a bare window", [(usual, bare) for bare, usual, *_ in launches], 3, 1.5)
    yield compared("Launch with 5,000 actions, against an empty game", [(b, a) for *_, a, b in launches], 2.5, 1.15)
    if bench.bundle:
        installed = PYTHON.with_name("sedan-assistant")
        pairs = [(bench.shown(bench.bundle), bench.shown(installed)) for _ in range(bench.runs)]
        yield compared("Launch of the Linux bundle, against the installed app", pairs, 1.3, 1.0)


def inputs(bench: Bench) -> Iterator[Row]:
    plays = [(bench.probe("inputs", USUAL, 200), bench.probe("commits", None, 200)) for _ in range(5)]
    yield compared("Peak memory, against bare", [(a["peak"], b["peak"]) for a, b in plays], 2, 1.4, "MiB")
    times = [(app["times"], bare["times"]) for app, bare in plays]
    medians = [(median(app), median(bare)) for app, bare in times]
    yield compared("Key or tap to saved and painted, against the baseline: median", medians, 4, 1.5)
    ours, theirs = (quantiles(chain(*each), n=100)[-1] for each in zip(*times, strict=True))
    yield compared("The same, 99th percentile", [(ours, theirs)], None, None)


def photographs(bench: Bench) -> Iterator[Row]:
    launches = [(bench.probe("launch", PHOTOGRAPHED), bench.probe("launch", None)) for _ in range(bench.runs)]
    yield compared("Launch with 60 photographs, against a bare window", launches, 3, 1.5)
    plays = [(bench.probe("inputs", PHOTOGRAPHED, 200), bench.probe("commits", None, 200)) for _ in launches[:5]]
    medians = [(median(app["times"]), median(bare["times"])) for app, bare in plays]
    yield compared("Key or tap to saved and painted, with 60 photographs: median", medians, 4, 1.5)


def sizes(bench: Bench) -> Iterator[Row]:
    runs = [
        [median(bench.probe("inputs", game, 45)["times"]) for game in (SHORT, LONG, USUAL, LARGE)] for _ in range(3)
    ]
    yield compared("The median at 5,000 actions, against 50", [(b, a) for a, b, *_ in runs], 1.5, 1.1)
    yield compared("The median at 150 stands a side, against 15", [(b, a) for *_, a, b in runs], 1.5, 1.1)


def correction(bench: Bench) -> Iterator[Row]:
    runs = [bench.probe("first_shot", LONG, 45) for _ in range(3)]
    pairs = [(max(map(median, each["corrections"].values())), median(each["inputs"]["times"])) for each in runs]
    yield compared("Correcting the first shot of 5,000 actions, against an input there", pairs, 10, 3)


def phones(bench: Bench) -> Iterator[Row]:
    plays = [(bench.probe("inputs_with_phones", USUAL, 200), bench.probe("commits", None, 200)) for _ in range(5)]
    medians = [(median(app["times"]), median(bare["times"])) for app, bare in plays]
    yield compared("Key or tap to saved and painted, with 12 phones connected: median", medians, 4, 1.5)


def shot(bench: Bench) -> Iterator[Row]:
    taps = bench.phone_taps(60)
    yield compared("A phone's shot shown on another, against a bare echo", [(a[1], b[1]) for a, b in taps], 3, 1.3)
    yield compared("The same, only until the page changes", [(a[0], b[0]) for a, b in taps], None, None)


def idle(bench: Bench) -> Iterator[Row]:
    rested = bench.probe("idle", USUAL, 10)
    yield "Wake-ups in 10 idle seconds", rested["wake-ups"], 0, 0, f"{rested['cpu']:.2f}% of a processor"


PARTS = {each.__name__: each for each in (launch, inputs, photographs, sizes, correction, phones, shot, idle)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=25, help="launches of each kind (default: 25)")
    parser.add_argument("--folder", type=Path, default=ROOT, help="a folder on the disk to measure (default: this one)")
    parser.add_argument("--bundle", type=Path, help="the program of an unpacked Linux bundle, to compare its launch")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run (default: all)")
    options = parser.parse_args()
    set_up("test")
    if not shutil.which("chromium") and not install_packages(["chromium"]):
        sys.exit("The benchmark needs Chromium, for the phones' pages.")
    missed = False
    with display(), tempfile.TemporaryDirectory(prefix=".benchmark-", dir=options.folder) as name:
        print("| Measure | Result | Must | Aim | Holds | From |\n|---|---|---|---|---|---|")
        bench = Bench(Path(name).absolute(), options.runs, options.bundle)
        for measure, result, must, aim, basis in chain.from_iterable(PARTS[part](bench) for part in options.only):
            if must is None or aim is None:
                print(f"| {measure} | {result:.3g}× | – | – | – | {basis} |", flush=True)
                continue
            holds = "aim" if result <= aim else "must" if result <= must else "NEITHER"
            missed |= result > must
            figures = " | ".join(f"{figure:.3g}{'×' if must else ''}" for figure in (result, must, aim))
            print(f"| {measure} | {figures} | {holds} | {basis} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
