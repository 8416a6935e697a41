"""How long a stroke or a drag takes to reach the screen on 2,000 floor squares, and the window's memory.

Run by hand: python -m benchmarks.stealers_editing
A frame is one mouse move to a new square: the edit, its preview and a whole repaint, in CPU time.
The release makes the undo step. Once the mouse has rested, the sections are found, the scenario is checked and the
inspector is filled.
"""

import os
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from designer.app.window import Window
from designer.base.context import Context
from designer.stealers.draw.art import rect_of
from engine.stealers.edits import entries_and_exits, floor, markings, pieces
from engine.stealers.edits.geometry import rectangle
from engine.stealers.edits.selection import Selection
from engine.stealers.scenario.model import Piece, StealersScenario
from engine.stealers.scenario.sections import sections_of


def large_board():
    """A lattice of corridors, with rooms, doors, entry points, regions and pieces."""
    squares = {(x, y) for x in range(85) for y in range(55) if x % 6 == 0 or y % 6 == 0}
    hubs = [(x, y) for x in range(6, 84, 6) for y in range(6, 54, 6)]
    for x, y in hubs:
        squares.update(rectangle((x - 1, y - 1), (x + 1, y + 1)))
    squares.update((x, y) for x in range(43, 48) for y in range(25, 42))
    scenario = floor.paint(StealersScenario(rows=()), squares).scenario
    for x, y in hubs:
        scenario = floor.set_door(scenario, (x - 2, y), "+").scenario
    for x in range(3, 84, 7):
        scenario = entries_and_exits.add_entry(scenario, (x, 54)).scenario
    for x, y in hubs[::20]:
        scenario = markings.add_area(scenario, "region", rectangle((x - 1, y - 1), (x + 1, y + 1))).scenario
    scenario = pieces.add_squad(pieces.add_squad(scenario, (3, 0)).scenario, (30, 0)).scenario
    return pieces.add_pieces(scenario, *(Piece(kind="stealer", at=hub) for hub in hubs[::3])).scenario


def frames(mode, tool, squares):
    mode.tool_box.choose(tool)
    QApplication.processEvents()
    port, pixels = mode.view.viewport(), [mode.view.mapFromScene(rect_of(square).center()) for square in squares]
    QTest.mousePress(port, Qt.MouseButton.LeftButton, pos=pixels[0])
    times = []
    for pixel in pixels[1:]:
        start = time.process_time()
        QTest.mouseMove(port, pixel)
        QApplication.processEvents()
        times.append((time.process_time() - start) * 1000)
    start = time.process_time()
    QTest.mouseRelease(port, Qt.MouseButton.LeftButton, pos=pixels[-1])
    QApplication.processEvents()
    release = (time.process_time() - start) * 1000
    start = time.process_time()
    mode.document.checked.emit()
    QApplication.processEvents()
    rest = (time.process_time() - start) * 1000
    assert mode.document.undo_stack.canUndo(), f"{tool} changed nothing"
    mode.document.undo_stack.undo()
    mode.document.checked.emit()
    return times, release, rest


def main():
    app = QApplication([])
    board = large_board()
    print(f"{len(list(board.floor())):,} floor squares, {len(list(board.doors()))} doors, {len(board.pieces)} pieces")
    with tempfile.TemporaryDirectory() as home:
        context = Context(Path(home))
        context.settings.setValue("gauge", False)
        window = Window(context)
        window.resize(1280, 720)
        window.show()
        for title, scenario, zoom in (
            ("whole board in view", board, None),
            ("zoomed to 60%", board, 0.6),
            ("whole board, sections listed", board.replace(sections=sections_of(board)), None),
        ):
            mode = window.open_scenario(scenario).mode
            app.processEvents()
            if zoom:
                mode.view.look_at(rect_of((8, 6)).center(), zoom)
            print(title)
            along = [(x, 3) for x in range(1, 21)]
            for name, tool, squares, selection in (
                ("brush", "brush", along, None),
                ("brush, growing the board", "brush", [(-x, 3) for x in range(12)], None),
                ("rectangle", "rectangle", [(x, x) for x in range(1, 14)], None),
                ("eraser", "erase", [(x, 12) for x in range(21) if x % 6 == 0 or x > 1], None),
                ("dragging a room", "select", [(x, 6) for x in range(6, 22)], rectangle((4, 4), (8, 8))),
                ("dragging a piece", "select", [(x, 0) for x in range(3, 22)], None),
            ):
                mode.editor.select(Selection(floor.floor_among(scenario, selection or ())))
                times, release, rest = frames(mode, tool, squares)
                median = statistics.median(times)
                figures = {"median": median, "slowest": max(times), "release": release, "at rest": rest}
                print(f"  {name:26}", ", ".join(f"{what} {ms:5.1f} ms" for what, ms in figures.items()))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"peak memory {peak:.0f} MB")
        window.shut_down()


if __name__ == "__main__":
    main()
