"""Seconds from starting the process until the window has painted: `uv run python -m tests.benchmarks.start_up`."""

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
from designer.shell.start_page import Tile

def done(*_):
    os._exit(0)

if sys.argv[1:]:
    MapView.drawForeground = done
else:
    paint = Tile.paintEvent
    Tile.paintEvent = lambda tile, event: (paint(tile, event), QTimer.singleShot(0, done))
main(sys.argv[1:])
"""


def seconds(files):
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", CHILD, *files], env=os.environ | {"DECKPLAN_HOME": home}, check=True)
        return time.perf_counter() - began


if __name__ == "__main__":
    for files in ([], ["stealers/first-contact"], ["intruder/halcyon-station"]):
        print(f"{''.join(files) or 'the start page':26} {statistics.median(seconds(files) for _ in range(5)):.2f} s")
