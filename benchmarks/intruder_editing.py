"""How long a drag takes to reach the screen on a ship of 300 rooms, and the window's memory.

Run by hand: python -m benchmarks.intruder_editing
A frame is one mouse move to a new cell: the edit, its preview and the repaint, in CPU time.
"""

import random
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import get_args

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.window import design, frame_ms, open_window, peak_megabytes
from designer.design.mode import DesignMode
from designer.intruder.draw.figures import STEP
from engine.intruder.scenario.layout import laid_out
from engine.intruder.scenario.model import Counter, Item, Link, Pool, Room, Scenario
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.terms import RoomKind

TARGET_MS, TARGET_MB = 16, 400


def large_ship(across: int = 20, down: int = 15) -> Scenario:
    chance = random.Random(1)
    kinds = [*["room", "corridor"] * 6, *get_args(RoomKind)]
    cells = [(x, y) for y in range(down) for x in range(across)]
    ids = {cell: f"r{number}" for number, cell in enumerate(cells)}
    links = [
        Link(between=(ids[x, y], ids[other]), kind="duct" if chance.random() < 0.1 else "door")
        for x, y in cells
        for other in ((x + 1, y), (x, y + 1))
        if other in ids and chance.random() < 0.8
    ]
    rooms = list(ids.values())
    return Scenario(
        rooms=[
            Room(id=ids[x, y], name=f"Deck {y} Bay {x}", kind=chance.choice(kinds), at=(2 * x, 2 * y)) for x, y in cells
        ],
        links=links,
        crew=[CrewMember(id=f"c{n}", role="command", room=room) for n, room in enumerate(chance.sample(rooms, 27))],
        items=[Item(kind="dart", room=room) for room in chance.sample(rooms, 40)],
        counters=[Counter(room=room) for room in chance.sample(rooms, 60)],
        pool=Pool(dummy=60),
    )


def drag(mode: DesignMode, tool: str, cells: list[tuple[int, int]], selected: Sequence[str] = ()) -> list[float]:
    mode.tool_box.choose(tool)
    mode.editor.select_places(selected)
    QApplication.processEvents()
    port = mode.view.viewport()
    pixels = [mode.view.mapFromScene(QPointF(2 * x, 2 * y - 0.5) * STEP) for x, y in cells]
    before = mode.document.scenario
    QTest.mousePress(port, Qt.MouseButton.LeftButton, pos=pixels[0])
    QApplication.processEvents()
    times = [frame_ms(partial(QTest.mouseMove, port, pixel)) for pixel in pixels[1:]]
    QTest.mouseRelease(port, Qt.MouseButton.LeftButton, pos=pixels[-1])
    assert mode.document.scenario != before
    mode.document.undo_stack.undo()
    return times


def measure(mode: DesignMode) -> Iterator[tuple[str, list[float]]]:
    view, margin = mode.view, [(20, y) for y in range(4, 11)]
    along = (margin + margin[::-1][1:-1]) * 3
    block = [f"r{20 * y + x}" for y in range(5, 9) for x in range(16, 20)]
    for camera in ("whole ship", "zoom 64%"):
        view.zoom_to_fit() if camera == "whole ship" else view.look_at(QPointF(38, 14) * STEP, 0.64)
        yield f"drag a room, {camera}", drag(mode, "select", [(19, 7), *along])
        yield f"drag 16 rooms, {camera}", drag(mode, "select", [(16, 7), *along], block)
        yield (
            f"add rooms, {camera}",
            drag(mode, "room", [(x, y) for x in (20, 21) for y in range(5, 10)[:: 41 - 2 * x]]),
        )
        yield f"drag a door, {camera}", drag(mode, "door", [(19, 7), *along, (17, 6)])
        yield f"pan, {camera}", [frame_ms(lambda: view.pan_by(QPoint(3, 2))) for _ in range(20)]
        yield f"zoom, {camera}", [frame_ms(lambda: view.zoom_by(1.005)) for _ in range(10)]


def main() -> bool:
    with open_window(gauge=False) as window:
        missed = False
        for name, times in measure(design(window, large_ship())):
            print(f"{name:32} median {statistics.median(times):5.1f} ms, worst {max(times):5.1f} ms")
            missed |= name.startswith(("drag", "add")) and statistics.median(times) > TARGET_MS
        megabytes = peak_megabytes()
        print(f"peak memory {megabytes:.0f} MB; the targets are {TARGET_MS} ms for a drag and {TARGET_MB} MB")
    start = time.process_time()
    laid_out(large_ship(40, 25))
    print(f"automatic layout of 1,000 rooms: {time.process_time() - start:.2f} s")
    return missed or megabytes > TARGET_MB


if __name__ == "__main__":
    sys.exit(main())
