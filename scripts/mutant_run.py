"""One run over the mutants: which tests take part, what is kept for the next run, and the score."""

import argparse
import difflib
import hashlib
import json
import math
import os
import pickle
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import pytest
from environment import ROOT
from mutant_making import Mutant, mutants_of
from mutant_trials import Trials

WORK = ROOT / ".mutants"
PASS_MARK = 0.9
TESTS = [f"tests/{folder}" for folder in ("rules", "dyle", "session", "reports", "importing")]
# Statistics, long random runs and mypy.
SLOW = [
    "test_whole_games",
    "test_closed_types",
    "_fair",
    "random_positions",
    "any_style",
    "random_styles",
    "whole_history",
]
MODULES = {
    f"{package}.{path.stem}": path
    for package in ("rules", "dyle")
    for path in sorted((ROOT / "sedan_assistant" / package).glob("[a-z]*.py"))
}


def _digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]


def _mutants(module: str) -> list[Mutant]:
    store = WORK / f"{module}-{_digest([MODULES[module], ROOT / 'scripts/mutant_making.py'])}.pickle"
    if not store.exists():
        store.write_bytes(pickle.dumps(list(mutants_of(module))))
    return list(pickle.loads(store.read_bytes()))


class Run:
    """A pytest plugin that takes the place of its loop over the tests."""

    def __init__(self, modules: list[str], seconds: float) -> None:
        self.modules, self.seconds = modules, seconds
        self.dead: set[str] = set()
        self.passed: dict[str, set[str]] = defaultdict(set)
        self.unfinished: set[str] = set()

    def _note(self, key: str, killer: str, passed: list[str]) -> None:
        self.passed[key].update(passed)
        if killer:
            self.dead.add(key)

    def _try_module(self, trials: Trials, module: str) -> None:
        with (WORK / f"{module}.results").open("a+", buffering=1) as results:
            results.seek(0)
            for line in results:
                self._note(*json.loads(line))
            for mutant in _mutants(module):
                if mutant.wording or (key := mutant.key) in self.dead:
                    continue
                if untried := trials.reaching(mutant) - self.passed[key]:
                    result = trials.run(mutant, untried, self.seconds)
                    print(json.dumps([key, *result]), file=results)
                    self._note(key, *result)
                    if untried - self.passed[key]:
                        self.unfinished.add(key)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            raise session.Interrupted("The tests could not be collected.")
        trials = Trials(session.items)
        trials.trace(WORK / f"lines-{_digest(MODULES.values())}.json")
        for module in self.modules:
            self._try_module(trials, module)
            for mutant in _mutants(module):
                if not mutant.wording and mutant.key not in self.dead:
                    self._show(mutant, bool(trials.reaching(mutant)))
        return True

    def _show(self, mutant: Mutant, reached: bool) -> None:
        note = " (no test runs it)" if not reached else " (tests left to try)" if mutant.key in self.unfinished else ""
        change = list(difflib.unified_diff(mutant.original.splitlines(), mutant.source.splitlines(), n=0))[3:]
        lines = [f"  {line[0]} {line[1:].strip()}" for line in change]
        print(f"{mutant.module}:{mutant.line} {mutant.function}{note}", *lines, sep="\n", flush=True)

    def score(self) -> float:
        mutants = [mutant for module in self.modules for mutant in _mutants(module)]
        counted = [mutant.key for mutant in mutants if not mutant.wording]
        dead = sum(key in self.dead for key in counted)
        score = dead / len(counted) if counted else 1
        print(f"{dead:,} of {len(counted):,} mutants died: {score:.1%}.")
        print(f"{len(mutants) - len(counted):,} more only word a message, and were left out.")
        if unfinished := len(self.unfinished - self.dead):
            print(f"{unfinished:,} survivors have tests left to try. Run again to go on.")
        return score


def main() -> int:
    parser = argparse.ArgumentParser(
        "scripts/mutants.py", description="Tries mutants of rules/ and dyle/ against the tests."
    )
    parser.add_argument("modules", nargs="*", help="such as dyle or rules.sabotage (default: all)")
    parser.add_argument("--seconds", type=float, default=math.inf, help="CPU time for one mutant in this run")
    parser.add_argument(
        "--afresh", action="store_true", help="forget earlier runs, as after changing or removing a test"
    )
    given = parser.parse_args()
    if unknown := set(given.modules) - {*MODULES, "rules", "dyle"}:
        parser.error(f"no such module: {', '.join(sorted(unknown))}")
    modules = [name for name in MODULES if not given.modules or {name, name.partition(".")[0]} & set(given.modules)]
    if given.afresh:
        for path in [*WORK.glob("lines-*.json"), *WORK.glob("*.results")]:
            path.unlink()
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = [
        "-qq",
        "--capture=sys",
        "--assert=plain",
        "--tb=native",
        "-p",
        "no:logging",
        "-W",
        "ignore::pytest.PytestConfigWarning",
    ]
    run = Run(modules, given.seconds)
    failed = pytest.main([*TESTS, *options, "-k", f"not ({' or '.join(SLOW)})"], plugins=[run])
    return int(failed or run.score() < PASS_MARK)
