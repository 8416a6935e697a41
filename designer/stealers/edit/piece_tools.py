"""The tools that place Marines, Stealers and blips."""

from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QWidget

from designer.base.widgets import column, framed, label
from designer.canvas.tool import Pointer
from designer.stealers.draw.art import UNIT, rect_of
from designer.stealers.draw.counters import counter_icon, counter_of
from designer.stealers.draw.renderer import StealersRenderer
from designer.stealers.edit.base_tools import ClickTool
from designer.stealers.edit.bench import Bench
from designer.stealers.edit.controls import ARROWS, Palette, form, kinds_of, number_box, segments, switch
from engine.stealers.edits import pieces
from engine.stealers.edits.finishing import Edited, Refused
from engine.stealers.edits.geometry import Motion, side_toward
from engine.stealers.scenario.model import Piece, StealersScenario
from engine.stealers.scenario.ruleset import BLIP
from engine.stealers.scenario.squares import Facing, SideId, Square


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
