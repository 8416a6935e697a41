"""The tools that put doors, entry points, exits, pieces and markings on the floor."""

from itertools import chain

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QWidget

from designer.canvas.tool import Pointer
from designer.shell.widgets import column, framed, label
from designer.stealers.art import UNIT, line_pen, paint_area, paint_tag, rect_of
from designer.stealers.counters import counter_icon, counter_of
from designer.stealers.editing.base_tools import ClickTool, DragTool, span_rect
from designer.stealers.editing.bench import Bench
from designer.stealers.editing.controls import ARROWS, Palette, form, kinds_of, number_box, segments, switch
from designer.stealers.fittings import bays_of, paint_door, paint_exit
from designer.stealers.renderer import StealersRenderer
from engine.stealers.edits import floor, markings, pieces, ways
from engine.stealers.edits.geometry import Motion, side_toward, within
from engine.stealers.edits.selection import AreaKind, areas_in
from engine.stealers.edits.settling import Edited, Refused
from engine.stealers.edits.tiles import door_angle
from engine.stealers.ruleset import BLIP
from engine.stealers.scenario import Piece, StealersScenario
from engine.stealers.squares import CLOSED_DOOR, FLOOR, OPEN_DOOR, Facing, SideId, Square


class DoorTool(ClickTool):
    id, title, icon, key, group = "door", "Door", "mdi6.door", "D", "Ways"
    hint = "Click a square for a closed door; click again to open it, and again to take it away."

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        square = self.bench.square(pointer)
        return floor.set_door(
            scenario, square, {CLOSED_DOOR: OPEN_DOOR, OPEN_DOOR: FLOOR}.get(scenario.tile(square), CLOSED_DOOR)
        )

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def step_name(self) -> str:
        return "Set door"

    def paint_ghost(self, painter: QPainter, edited: Edited, pointer: Pointer) -> None:
        scenario, square = self.bench.scenario, self.bench.square(pointer)
        if scenario.tile(square) not in (CLOSED_DOOR, OPEN_DOOR):
            paint_door(painter, rect_of(square), "closed", self.bench.theme, door_angle(scenario, square))
        paint_area(painter, [square], self.bench.theme.accent, 0, 2)


class WayTool(ClickTool):
    group = "Ways"

    def place(self, pointer: Pointer) -> None:
        picked = self.bench.pick(pointer.point)
        if any(thing.side for thing in picked.things):
            self.bench.select(picked)
        else:
            super().place(pointer)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer and not any(thing.side for thing in self.bench.pick(self.pointer.point).things):
            super().paint(painter, exposed)


class EntryTool(WayTool):
    id, title, icon, key = "entry", "Entry point", "mdi6.location-enter", "N"
    hint = "Click the end of a corridor, or any square by a wall. Blips lurk behind it and come in there."

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        return ways.add_entry(scenario, self.bench.square(pointer), self.bench.lean(pointer))

    def paint_ghost(self, painter: QPainter, edited: Edited, pointer: Pointer) -> None:
        name = edited.scenario.entries[-1].id
        bays_of(edited.scenario)[name].paint(painter, name, self.bench.theme)
        paint_area(painter, [edited.scenario.entries[-1].at], self.bench.theme.sides[1], 0.2)


class ExitTool(WayTool):
    id, title, icon, key = "exit", "Exit", "mdi6.exit-run", "U"
    hint = "Click the end of a corridor, or any square by a wall. Marines can leave the board there."

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        return ways.add_exit(scenario, self.bench.square(pointer), self.bench.lean(pointer))

    def paint_ghost(self, painter: QPainter, edited: Edited, pointer: Pointer) -> None:
        way = edited.scenario.exits[-1]
        paint_exit(painter, way.at, way.side, self.bench.theme)
        paint_area(painter, [way.at], self.bench.theme.good, 0.2)


class FacingTool(ClickTool):
    """Pieces look down the corridor, unless a facing is chosen or the mouse is dragged from their square."""

    group = "Pieces"
    side: SideId = "marines"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.facing: Facing | None = None
        self._anchor: Pointer | None = None
        self._facing_buttons: QWidget | None = None

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        self._anchor = pointer

    def cancel(self) -> None:
        super().cancel()
        self._anchor = None

    def stance(self, pointer: Pointer) -> tuple[Square, Facing]:
        square = self.bench.square(self._anchor or pointer)
        pull = pointer.point - rect_of(square).center()
        if self._anchor and (pointer.point - self._anchor.point).manhattanLength() > UNIT * 0.4:
            return square, side_toward(pull.x(), pull.y())
        return square, self.facing or pieces.natural_facing(self.bench.scenario, square, self.side)

    def turn(self, motion: Motion) -> bool:
        self.facing = motion.face(self.stance(self.pointer)[1] if self.pointer else self.facing or "N")
        if self._facing_buttons:
            chosen = self._facing_buttons.findChild(QWidget, f"choice-{self.facing}")
            assert chosen is not None
            chosen.setProperty("checked", True)
        return True

    def facing_buttons(self) -> QWidget:
        def choose(facing: Facing | None) -> None:
            self.facing = facing

        choices: dict[Facing | None, str] = {None: "Auto"}
        choices.update(ARROWS.items())
        self._facing_buttons = segments(choices, self.facing, choose)
        return self._facing_buttons

    def paint_ghost(self, painter: QPainter, edited: Edited, pointer: Pointer) -> None:
        scenario = edited.scenario
        renderer, old = StealersRenderer(scenario, self.bench.theme), set(map(id, self.bench.scenario.pieces))
        for piece in scenario.pieces:
            if id(piece) in old:
                continue
            rect = rect_of(piece.at or self.stance(pointer)[0])
            if piece.entry:
                count = len(pieces.waiting_in(scenario, entry=piece.entry))
                rect = renderer.lurker_rect(piece.entry, count - 1, count)
            renderer.paint_piece(painter, rect, counter_of(piece, scenario.rules))


class SquadTool(FacingTool):
    id, title, icon, key = "squad", "Squad", "mdi6.account-group", "Q"
    hint = "One click places a sergeant, a flamer and three Marines. Drag to face them. In a zone, they deploy later."

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        square, facing = self.stance(pointer)
        zone = next((zone.name for zone in scenario.zones if square in zone.squares), None)
        if zone and not pointer.shift:
            return pieces.add_squad_to_zone(scenario, zone)
        return pieces.add_squad(scenario, square, facing)

    def options(self) -> QWidget:
        note = label("In a deployment zone, Shift+click puts them on fixed squares.", "muted", wrap=True)
        return framed(column(label("Squad", "heading"), form({"Facing": self.facing_buttons()}), note))


class PieceTool(FacingTool):
    side: SideId = "stealers"
    kind = BLIP
    value: int | None = None
    deploys = False

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        square, facing = self.stance(pointer)
        if scenario.rules.side_of(self.kind) != self.side:
            self.kind = next(iter(kinds_of(scenario, self.side)), self.kind)
        piece = Piece(kind=self.kind, value=self.value)
        if entry := self.bench.entry_at((self._anchor or pointer).point):
            return pieces.add_pieces(scenario, piece.replace(entry=entry.id))
        if not self.deploys:
            return pieces.add_pieces(scenario, piece.replace(at=square, facing=facing))
        zone = next((zone.name for zone in scenario.zones if square in zone.squares), None)
        if zone is None:
            raise Refused("Click in a deployment zone, or switch off “To be deployed”.")
        return pieces.add_pieces(scenario, piece.replace(zone=zone))

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def step_name(self) -> str:
        return f"Add {self.kind}"

    def options(self) -> QWidget:
        def icons() -> dict[str, QIcon]:
            scenario = self.bench.scenario
            kinds = (kind for kind in kinds_of(scenario, self.side) if kind != BLIP)
            return {kind: counter_icon({"kind": kind}, self.bench.theme, scenario.rules) for kind in kinds}

        def choose(kind: str) -> None:
            self.kind = kind

        palette = Palette(self.bench, icons, lambda: self.kind, choose)
        own = label("Kinds of your own, made on the Rules page, appear here.", "muted", wrap=True)
        return framed(
            column(
                label(self.title, "heading"),
                palette,
                form({"Facing": self.facing_buttons()}),
                *self.more_options(),
                own,
            )
        )

    def more_options(self) -> list[QWidget]:
        return []


class MarineTool(PieceTool):
    id, title, icon, key = "marine", "Marine", "mdi6.shield-account", "M"
    hint = "Click a square to place a Marine. Drag from it, or press Z, to face him."
    side, kind = "marines", "marine"

    def more_options(self) -> list[QWidget]:
        def choose(deploys: bool) -> None:
            self.deploys = deploys

        return [switch("To be deployed", "Click in a deployment zone: a player chooses his square at set-up.", choose)]


class StealerTool(PieceTool):
    id, title, icon, key = "stealer", "Stealer", "mdi6.spider", "K"
    hint = "Click a square to place a Stealer, or a lurking area to start it there. Drag, or press Z, to face it."
    kind = "stealer"


class BlipTool(PieceTool):
    id, title, icon, key = "blip", "Blip", "mdi6.help-circle-outline", "I"
    hint = "Click a square to place a blip, or a lurking area to start it there."

    def turn(self, motion: Motion) -> bool:
        return False

    def options(self) -> QWidget:
        def choose(value: int | None) -> None:
            self.value = value

        value = number_box(self.value, 1, 9, "Drawn from the bag", choose)
        note = label("How many blips come each turn is set on the Scenario page.", "muted", wrap=True)
        return framed(column(label("Blip", "heading"), form({"Value": value}), note))


class AreaTool(DragTool):
    """A plain drag makes a new one; with Shift or Ctrl it reshapes the selected one, as it does if that is empty."""

    group, selects = "Mark", True
    kind: AreaKind

    def begin(self, pointer: Pointer) -> None:
        """The selection stays, since it says which one to reshape."""

    def _target(self, keys: Pointer) -> int | None:
        areas = areas_in(self.bench.scenario, self.kind)
        selected = [i for i, area in enumerate(areas) if (self.kind, area.name) in self.bench.selection.areas]
        if selected and not areas[selected[0]].squares:
            return selected[0]
        under = (i for i, area in enumerate(areas) if self.trail[0] in area.squares)
        return next(chain(selected, under), None) if keys.shift or keys.ctrl else None

    def edit(self, scenario: StealersScenario, keys: Pointer) -> Edited:
        squares, target = within(scenario.floor(), self.trail[0], self.trail[-1]), self._target(keys)
        if target is not None:
            add, drop = ((), squares) if keys.ctrl else (squares, ())
            return markings.reshape_area(scenario, self.kind, target, add, drop)
        if keys.ctrl or not squares:
            return Edited(scenario)
        if len(self.trail) == 1 and not keys.shift:
            under = (area.squares for area in areas_in(scenario, self.kind) if squares[0] in area.squares)
            squares = list(next(under, floor.room_at(scenario, squares[0])))
        return markings.add_area(scenario, self.kind, squares)

    def step_name(self, keys: Pointer) -> str:
        return f"{'Add' if self._target(keys) is None else 'Reshape'} {self.kind}"

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        super().paint(painter, exposed)
        if self.trail:
            painter.setPen(line_pen(painter, self.colour(), 1.5, (6, 4)))
            painter.drawRect(span_rect(self.trail[0], self.trail[-1]))
        elif self.hover is not None:
            paint_area(painter, floor.room_at(self.bench.scenario, self.hover), self.colour(), 0.1)


class RegionTool(AreaTool):
    id, title, icon, key, kind = "region", "Region", "mdi6.bullseye-arrow", "G", "region"
    hint = "Click a section, or drag over squares, to name a place for objectives. Shift adds squares; Ctrl drops them."


class ZoneTool(AreaTool):
    id, title, icon, key, kind = "zone", "Deployment zone", "mdi6.select-marker", "O", "zone"
    hint = "Click a section, or drag over squares, where Marines may deploy. Shift adds squares; Ctrl drops them."


class LabelTool(ClickTool):
    id, title, icon, key, group = "label", "Label", "mdi6.format-text", "A", "Mark"
    hint = "Click anywhere, type the words, and press Enter."
    cursor = Qt.CursorShape.IBeamCursor

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        picked = self.bench.pick(pointer.point)
        if any(thing.kind == "label" for thing in picked.things):
            return Edited(scenario, selection=picked)
        return markings.add_label(scenario, self.bench.square(pointer))

    def place(self, pointer: Pointer) -> None:
        if self.bench.apply(lambda scenario: self.edit(scenario, pointer), self.step_name(), select=True):
            self.bench.naming_asked.emit()

    def paint_ghost(self, painter: QPainter, edited: Edited, pointer: Pointer) -> None:
        if edited.scenario is not self.bench.scenario:
            theme = self.bench.theme
            paint_tag(painter, rect_of(self.bench.square(pointer)).center(), "Label", theme.muted, theme.space, 17)
