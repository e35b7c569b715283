"""Measures launch, memory, key presses, opening and idling, against a bare three-dock window. Linux only."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from environment import PYTHON, ROOT, install_packages, set_up

PROBE = ROOT / "scripts/benchmark_probe.py"
USUAL, SHORT, LONG = 500, 50, 5000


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


class Bench:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        for actions in (1, SHORT, USUAL, LONG):
            subprocess.run(
                [PYTHON, PROBE, "make", str(actions), folder / f"{actions}.sedan", folder / "data"], check=True
            )

    def probe(self, measure: str, actions: int = 0, count: int = 0) -> Any:
        """One new process, on a fresh copy of a game. With no actions it is the bare window."""
        with tempfile.TemporaryDirectory(dir=self._folder) as name:
            game: list[str | Path] = []
            if actions:
                copy = shutil.copy(self._folder / f"{actions}.sedan", name)
                game = [copy, shutil.copytree(self._folder / "data", Path(name, "data"))]
                os.sync()
            start = time.monotonic()
            command = [PYTHON, PROBE, measure, str(count), *game]
            done = subprocess.run(command, cwd=name, stdout=subprocess.PIPE, check=True)
        result = json.loads(done.stdout)
        return (result - start) * 1000 if measure == "launch" else result


def rows(bench: Bench, runs: int) -> Iterator[tuple[str, float, str, float, float, str]]:
    """Each is a measure, its result and unit, the must, the aim, and what it was worked out from."""
    # In turns, and each compared within its turn, since the machine's own speed drifts.
    launches = [[bench.probe("launch", actions) for actions in (0, 1, USUAL, LONG)] for _ in range(runs)]
    bare, empty, usual, long = map(median, zip(*launches, strict=True))
    ratios = [median(turn[kind] / turn[0] for turn in launches) for kind in (1, 2)]
    yield "Launch, new game, against bare", ratios[0], "×", 2.0, 1.5, f"{empty:.0f} and {bare:.0f} ms"
    yield "Launch, usual game, against bare", ratios[1], "×", 2.0, 1.5, f"{usual:.0f} ms"

    floor, plays = bench.probe("idle", 0, 1), [bench.probe("keys", USUAL, 400) for _ in range(3)]
    peak = max(play["peak"] for play in plays)
    yield (
        "Peak memory in play, against bare",
        peak / floor["peak"],
        "×",
        1.7,
        1.4,
        f"{peak:.0f} and {floor['peak']:.0f} MiB",
    )

    presses = [took for play in plays for took in play["presses"]]
    slow, least = (quantiles(times, n=100)[-1] for times in (presses, bench.probe("commits", 0, 400)))
    basis = f"median {median(presses):.1f} ms; a bare synced write {least:.1f} ms"
    yield "Key press to saved and painted, 99th percentile", slow, " ms", 16, 8, basis
    if len(calm := [took for play in plays for took in play["undisturbed"]]) < len(presses):
        basis = f"{len(calm):,} of {len(presses):,} presses"
        yield "The same, without presses that the host held up", quantiles(calm, n=100)[-1], " ms", 16, 8, basis

    pairs = [[median(bench.probe("keys", actions, 48)["presses"]) for actions in (SHORT, LONG)] for _ in range(5)]
    early, late = map(median, zip(*pairs, strict=True))
    yield "The same at 5,000 actions, against 50", late / early, "×", 1.5, 1.1, f"{late:.1f} and {early:.1f} ms"
    yield (
        "Opening 5,000 actions, beyond an empty game",
        median(turn[3] - turn[1] for turn in launches),
        " ms",
        300,
        100,
        f"{long:.0f} ms in all",
    )

    idle = bench.probe("idle", USUAL, 10)
    yield "CPU while idle", idle["cpu"], "%", 1, 0, f"{idle['wake-ups']} wake-ups in 10 s"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=25, help="launches of each kind (default: 25)")
    parser.add_argument("--folder", type=Path, default=ROOT, help="a folder on the disk to measure (default: this one)")
    options = parser.parse_args()
    set_up()
    missed = False
    with display(), tempfile.TemporaryDirectory(prefix=".benchmark-", dir=options.folder) as name:
        print("| Measure | Result | Must | Aim | Holds | From |\n|---|---|---|---|---|---|")
        for measure, result, unit, must, aim, basis in rows(Bench(Path(name).absolute()), options.runs):
            holds = (
                "aim" if result <= aim or basis.startswith("0 wake-ups") else "must" if result <= must else "NEITHER"
            )
            goal = f"{aim}{unit}" if aim else "no wake-ups"
            missed |= result > must
            print(f"| {measure} | {result:.3g}{unit} | {must}{unit} | {goal} | {holds} | {basis} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
