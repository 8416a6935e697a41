"""How long a stroke or a drag takes to reach the screen on 2,000 floor squares, and the window's memory.

Run by hand: python -m benchmarks.stealers_editing
A frame is one mouse move to a new square: the edit, its preview and a whole repaint, in CPU time.
The release makes the undo step. Once the mouse has rested, the sections are found, the scenario is checked and the
inspector is filled.
"""

import statistics
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.window import design, frame_ms, open_window, peak_megabytes
from designer.design.mode import DesignMode
from designer.stealers.draw.art import rect_of
from engine.stealers.edits import entries_and_exits, floor, markings, pieces
from engine.stealers.edits.geometry import rectangle
from engine.stealers.edits.selection import Selection
from engine.stealers.scenario.model import Piece, StealersScenario
from engine.stealers.scenario.sections import sections_of


def large_board() -> StealersScenario:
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


def frames(mode: DesignMode, tool: str, squares: list[tuple[int, int]]) -> tuple[list[float], float, float]:
    mode.tool_box.choose(tool)
    QApplication.processEvents()
    port, pixels = mode.view.viewport(), [mode.view.mapFromScene(rect_of(square).center()) for square in squares]
    QTest.mousePress(port, Qt.MouseButton.LeftButton, pos=pixels[0])
    times = [frame_ms(partial(QTest.mouseMove, port, pixel)) for pixel in pixels[1:]]
    release = frame_ms(lambda: QTest.mouseRelease(port, Qt.MouseButton.LeftButton, pos=pixels[-1]))
    rest = frame_ms(mode.document.checked.emit)
    assert mode.document.undo_stack.canUndo(), f"{tool} changed nothing"
    mode.document.undo_stack.undo()
    mode.document.checked.emit()
    return times, release, rest


def main() -> None:
    board = large_board()
    print(f"{len(list(board.floor())):,} floor squares, {len(list(board.doors()))} doors, {len(board.pieces)} pieces")
    with open_window(gauge=False) as window:
        for title, scenario, zoom in (
            ("whole board in view", board, None),
            ("zoomed to 60%", board, 0.6),
            ("whole board, sections listed", board.replace(sections=sections_of(board)), None),
        ):
            mode = design(window, scenario)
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
        print(f"peak memory {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
