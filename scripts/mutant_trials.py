"""Tries mutants against the tests. pytest collects once, and each mutant runs in a fork of that process."""

import functools
import gc
import importlib
import json
import os
import resource
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FunctionType
from typing import Any

import pytest
from _pytest.runner import runtestprotocol
from environment import ROOT
from mutant_making import Mutant

MODEL = ("sedan_assistant.rules.", "sedan_assistant.dyle.")
# CPU seconds for one test, and bytes. A mutant that needs more has made an endless loop.
TIME_LIMIT = 3
MEMORY_LIMIT = 2**31


def in_a_fork(work: Callable[[], Any]) -> Any:
    """What `work` returns, or None where it ran out of time. Any other failure ends the run, and is no kill."""
    read, write = os.pipe()
    with tempfile.TemporaryDirectory() as folder:
        if not (child := os.fork()):
            try:
                os.environ["PYTEST_DEBUG_TEMPROOT"] = folder
                resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
                with os.fdopen(write, "w") as pipe:
                    json.dump(work(), pipe)
                os._exit(0)
            finally:
                sys.excepthook(*sys.exc_info())
                os._exit(1)
        os.close(write)
        with os.fdopen(read) as pipe:
            answer = pipe.read()
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status not in (0, -signal.SIGPROF):
        sys.exit("The mutant run failed, for the reason above.")
    return None if status else json.loads(answer)


def _passes(test: pytest.Item) -> bool:
    return not any(report.failed for report in runtestprotocol(test, log=False))


class Trials:
    def __init__(self, tests: list[pytest.Item]) -> None:
        self.tests = {t.nodeid: t for t in tests if not hasattr(getattr(t, "obj", None), "is_hypothesis_test")}
        values = [
            value for name, module in sys.modules.items() if name.startswith(MODEL) for value in vars(module).values()
        ]
        self.caches = {value for value in values if isinstance(value, functools._lru_cache_wrapper)}
        self.seconds: dict[str, float] = {}
        self.traced_at: dict[str, float] = {}
        self.reached_by: dict[tuple[str, int], set[str]] = defaultdict(set)
        self.kills: dict[str, Counter[str]] = defaultdict(Counter)
        # By search, since attrs hides a cached property's function from its class.
        self.functions = {(f.__module__, f.__qualname__): f for f in gc.get_objects() if type(f) is FunctionType}
        gc.freeze()

    def _empty_caches(self) -> None:
        for cache in self.caches:
            cache.cache_clear()

    def _trace(self, names: list[str]) -> dict[str, Any]:
        model = ROOT / "sedan_assistant"
        tracer = importlib.import_module("coverage").Coverage(None, include=[f"{model}/rules/*", f"{model}/dyle/*"])
        seconds = {}
        tracer.start()
        for name in names:
            self._empty_caches()
            tracer.switch_context(name)
            started = time.process_time()
            if not _passes(self.tests[name]):
                raise RuntimeError(f"{name} fails with no mutant.")
            seconds[name] = time.process_time() - started
        tracer.stop()
        lines: dict[str, dict[str, list[int]]] = {name: defaultdict(list) for name in names}
        for file in (data := tracer.get_data()).measured_files():
            module = f"{Path(file).parent.name}.{Path(file).stem}"
            for line, reaching in data.contexts_by_lineno(file).items():
                for name in filter(None, reaching):
                    lines[name][module].append(line)
        now = time.time()
        return {name: (seconds[name], now, lines[name]) for name in names}

    def trace(self, store: Path) -> None:
        """Learns which tests run which lines, and that all of them pass."""
        known = json.loads(store.read_text()) if store.exists() else {}
        if new := [name for name in self.tests if name not in known]:
            known |= in_a_fork(lambda: self._trace(new))
            store.write_text(json.dumps(known))
        for name in self.tests:
            self.seconds[name], self.traced_at[name], reached = known[name]
            for module, lines in reached.items():
                for line in lines:
                    self.reached_by[module, line].add(name)

    def reaching(self, mutant: Mutant) -> set[str]:
        return set().union(*(self.reached_by[mutant.module, line] for line in mutant.lines))

    def _likeliest_first(self, mutant: Mutant, names: set[str]) -> Iterator[str]:
        """Tests that killed its neighbours, then new tests, then quick ones that have had few of their cases tried."""
        near, far = self.kills[mutant.module + mutant.function], self.kills[mutant.module]
        cases: Counter[str] = Counter()
        ranks = []
        for name in sorted(names, key=self.seconds.__getitem__):
            cases[test := name.partition("[")[0]] += 1
            ranks.append((-near[name], -self.traced_at[name], -far[name], cases[test] * self.seconds[name], name))
        return (rank[-1] for rank in sorted(ranks))

    def _try(self, mutant: Mutant, names: set[str], seconds: float) -> tuple[str, list[str]]:
        mutant.install(self.functions[f"sedan_assistant.{mutant.module}", mutant.function])
        self._empty_caches()
        passed = []
        for name in self._likeliest_first(mutant, names):
            signal.setitimer(signal.ITIMER_PROF, TIME_LIMIT + 3 * self.seconds[name])
            if not _passes(self.tests[name]):
                return name, []
            passed.append(name)
            if time.process_time() > seconds:
                break
        return "", passed

    def run(self, mutant: Mutant, names: set[str], seconds: float) -> tuple[str, list[str]]:
        """What killed the mutant, or else the tests that it passed."""
        killer, passed = in_a_fork(lambda: self._try(mutant, names, seconds)) or ("time limit", [])
        self.kills[mutant.module + mutant.function][killer] += 1
        self.kills[mutant.module][killer] += 1
        return killer, passed
