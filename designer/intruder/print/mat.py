"""The tracks and boxes that hold counters off the board. Each is sized for the counters as they are printed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.intruder.draw import names
from designer.intruder.print import contents
from designer.printing.blocks import Block, Column, Heading, Prose, Slice, Track
from designer.printing.page import outline
from designer.printing.text import Style, write
from engine.core.references import references
from engine.intruder.scenario import wording
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.people import capabilities

_MARGIN, _HEAD = 1.5, 5.0
# A longer game is counted with a marker for each digit.
_LONGEST_TRACK = 66


@dataclass(frozen=True)
class Boxes:
    """Titled boxes, each with room for so many counters of `side` millimetres in a row."""

    boxes: Sequence[tuple[str, int]]
    side: float

    def slices(self, column: Column) -> Iterator[Slice]:
        height, rows = self.side + _HEAD + _MARGIN, list[list[tuple[str, QRectF]]]()
        left = column.width
        for title, counters in self.boxes:
            width = min(counters * self.side + 2 * _MARGIN, column.width)
            if left + width > column.width:
                rows.append([])
                left = 0
            rows[-1].append((title, QRectF(left, 0, width, height)))
            left += width + _MARGIN

        def paint(row: list[tuple[str, QRectF]], painter: QPainter) -> None:
            for title, box in row:
                outline(painter, box, column.theme.seam, 0.25)
                head = QRectF(box.left() + _MARGIN, 0, box.width() - 2 * _MARGIN, _HEAD)
                write(painter, head, title, Style(column.size, column.theme.text, bold=True), shrink=0.6)

        yield from (Slice(height, partial(paint, row), 2) for row in rows)


class _WholeTrack(Track):
    """A track whose rows stay on one page, since a marker has to move along it."""

    def slices(self, column: Column) -> Iterator[Slice]:
        rows = list(super().slices(column))
        yield from (replace(row, keep_with_next=True) for row in rows[:-1])
        yield from rows[-1:]


def turn_places(scenario: Scenario) -> list[int]:
    """What one box stands for, on each of the turn tracks."""
    limit = scenario.turn_limit
    return [1] if limit <= _LONGEST_TRACK else [10**digit for digit in range(len(str(limit)))]


def _tracks(scenario: Scenario, side: float) -> Iterator[Block]:
    countdown, places = scenario.rules.self_destruct, turn_places(scenario)
    yield Heading("Turn")
    if len(places) == 1:
        yield _WholeTrack([(str(turn), "Start" * (turn == 1)) for turn in range(1, scenario.turn_limit + 1)], side)
    else:
        yield Prose(f"One marker on each track; the turn is their sum. The last is turn {scenario.turn_limit}.", True)
        yield from (Track([(str(digit * place), "") for digit in range(10)], side) for place in places)
    yield Heading("Life stage")
    stages = sorted(scenario.rules.stages)
    yield Track([(stage, "Start" * (int(stage) == scenario.start_stage)) for stage in stages], side)
    yield Heading("Countdown")
    boxes = [
        (str(box), "Explodes" if box == countdown.explodes_at else "Launch" * (box > countdown.launch_past))
        for box in range(countdown.explodes_at + 1)
    ]
    yield Track(boxes, side)
    yield Prose("Its marker stays off the track until the countdown is started.", note=True)


def mat_of(scenario: Scenario, side: float) -> Iterator[Block]:
    rules = scenario.rules
    yield from _tracks(scenario, side + 1)
    yield Heading("Boxes")
    boxes = [("Not-used box (face down)", 4), ("Permanent cages (stowed animals)", 4), ("Out of the game", 3)]
    boxes += [("Deck of powers", 2), ("Unknown powers (face down)", 3), ("Known powers", 6)]
    boxes += [("Dead", 3), ("Got away", 4), ("Frozen", 2), ("Killed or vented", 2)]
    if any(rules.powers[power].wounds for power in contents.powers_of(scenario)):
        boxes.append(("Wounds", 3))
    yield Boxes(boxes, side)
    if tallies := sorted({name for trigger in scenario.objectives for name in references(trigger, "counter")}):
        yield Boxes([(f"Tally “{name}”, from 0", 3) for name in tallies], side)
    yield Heading("What the crew hold")
    hands = [
        (
            f"{names.crew_mark(one.id)} · {one.name or wording.role_title(rules, one.role)}",
            max(2, capabilities(rules, one.role, one.differs).small),
        )
        for one in scenario.crew
    ]
    yield Boxes(hands, side)
