"""Seconds from starting the process until the window has painted: `uv run python -m benchmarks.start_up`.

The first start, in which Python compiles and caches every module that it imports, is timed apart.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

CHILD = """
import os, sys
from PySide6.QtCore import QTimer
from designer.canvas.view import MapView
from designer.cli.main import main
from designer.canvas.thumbnails import Tile

def done(*_):
    os._exit(0)

if sys.argv[1:]:
    MapView.drawForeground = done
else:
    paint = Tile.paintEvent
    Tile.paintEvent = lambda tile, event: (paint(tile, event), QTimer.singleShot(0, done))
main(sys.argv[1:])
"""


def seconds(files: list[str], cache: str) -> tuple[float, float]:
    """On the clock, and of CPU time."""
    with tempfile.TemporaryDirectory() as home:
        settings = {"DECKPLAN_HOME": home, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        began, used = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run([sys.executable, "-c", CHILD, *files], env=os.environ | settings, check=True)
        return time.perf_counter() - began, sum(os.times()[2:4]) - used


def report(title: str, runs: list[tuple[float, float]]) -> None:
    clock, cpu = map(statistics.median, zip(*runs, strict=True))
    print(f"{title:26} {clock:.2f} s ({cpu:.2f} s of CPU)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        report("the first start", [seconds([], cache)])
        for files in ([], ["stealers/first-contact"], ["intruder/halcyon-station"]):
            report("".join(files) or "the start page", [seconds(files, cache) for _ in range(5)])
