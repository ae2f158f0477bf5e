"""Running a job several times, and printing its row."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median

COMMAND = [sys.executable, "-m", "srm_drill"]
_FLOOR = [sys.executable, "-c", "import sympy, numpy, jinja2, click, typst"]
# Runs a command and prints its seconds and peak memory. A child's peak starts from its
# parent's, so it needs a parent as small as this one.
_WATCHER = """
import os, subprocess, sys, time
started = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
if hasattr(os, "wait4"):
    _, status, usage = os.wait4(child.pid, 0)
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
else:
    status, peak = child.wait(), 0
print(time.perf_counter() - started, peak)
sys.exit(bool(status))
"""


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.env = {**os.environ, "SRM_DRILL_HOME": str(scratch / "home")}
        # An installed package has its bytecode, as the libraries in F do.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self._numbers = count()

    def new_folder(self) -> Path:
        return self.scratch / f"drill-{next(self._numbers)}"

    def _process(self, command: list[str], typed: str = "") -> tuple[float, float]:
        watched = [sys.executable, "-c", _WATCHER, *command]
        done = subprocess.run(watched, input=typed, capture_output=True, text=True, env=self.env)
        if done.returncode:
            sys.exit(f"{command} failed:\n{done.stderr}")
        seconds, peak = map(float, done.stdout.split())
        return seconds, peak

    def cli(
        self,
        job: str,
        arguments: Callable[[], list[object]],
        target: str = "",
        runs: int = 5,
        typed: str = "",
    ) -> None:
        """Time a whole process. `arguments` is called, untimed, before each run."""
        floors, results = [], []
        for _ in range(runs):
            floors.append(self._process(_FLOOR)[0])
            results.append(self._process([*COMMAND, *map(str, arguments())], typed))
        seconds, peaks = zip(*results, strict=True)
        self._row(job, median(seconds), median(floors), target, f"{max(peaks):.0f}")

    def call(self, job: str, work: Callable[[], object], runs: int = 5) -> None:
        """Time a function in this process."""
        times = []
        for _ in range(runs):
            started = time.perf_counter()
            work()
            times.append(time.perf_counter() - started)
        self.report(job, median(times))

    def report(self, job: str, seconds: float, target: str = "") -> None:
        self._row(job, seconds, self._process(_FLOOR)[0], target, "")

    def _row(self, job: str, seconds: float, floor: float, target: str, peak: str) -> None:
        print(f"| {job} | {seconds:.3f} | {seconds / floor:.2f} | {target} | {peak} |", flush=True)
