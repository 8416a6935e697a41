"""The tools that place Marines, Stealers and blips."""

from functools import cached_property

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.base.forms.controls import NumberBox, Segments, form, note, switch
from designer.base.widgets import column, framed, label
from designer.canvas.palette import Palette, Swatch
from designer.canvas.tool import Pointer
from designer.stealers.draw.art import UNIT, rect_of
from designer.stealers.draw.counters import counter_icon, counter_of, kind_title
from designer.stealers.draw.emblems import abilities_of
from designer.stealers.draw.renderer import StealersRenderer
from designer.stealers.edit.base_tools import PlacingTool
from designer.stealers.edit.squad_forms import marking_box
from engine.core.edits import Refused
from engine.stealers.edits import pieces
from engine.stealers.edits.board import Edited
from engine.stealers.edits.geometry import Motion, side_toward
from engine.stealers.scenario.model import Marking, Piece, StealersScenario
from engine.stealers.scenario.ruleset import BLIP
from engine.stealers.scenario.squares import Facing, SideId, Square

FACING_TITLES: dict[Facing, str] = {"N": "North", "E": "East", "S": "South", "W": "West"}
FACING_ICONS = {
    title: f"mdi6.arrow-{way}-bold"
    for title, way in zip(FACING_TITLES.values(), ("up", "right", "down", "left"), strict=True)
}
_DECOY = "decoy.blip"  # no kind has a dot in its name


def kinds_of(scenario: StealersScenario, side: SideId) -> list[str]:
    return [kind for kind in scenario.rules.kinds if scenario.rules.side_of(kind) == side]


def _use(scenario: StealersScenario, kind: str) -> str:
    return ": ".join(filter(None, [kind_title(kind), ", ".join(abilities_of(scenario.rules, kind))]))


class FacingTool(PlacingTool):
    """Pieces look down the corridor, unless a facing is chosen or the mouse is dragged from their square."""

    group = "Pieces"
    side: SideId = "marines"
    facing: Facing | None = None

    def anchor(self, pointer: Pointer) -> Pointer:
        """Where the piece goes: a drag only turns it."""
        return self.start if self.is_pressed else pointer

    def stance(self, pointer: Pointer) -> tuple[Square, Facing]:
        square = self.editor.square(self.anchor(pointer))
        pull = pointer.point - rect_of(square).center()
        if (pointer.point - self.anchor(pointer).point).manhattanLength() > UNIT * 0.4:
            return square, side_toward(pull.x(), pull.y())
        return square, self.facing or pieces.natural_facing(self.editor.scenario, square, self.side)

    def turn(self, motion: Motion) -> bool:
        self.facing = motion.face(self.stance(self.pointer)[1] if self.pointer else self.facing or "N")
        self.facing_buttons.buttons[self.facing].setChecked(True)
        return True

    @cached_property
    def facing_buttons(self) -> Segments[Facing | None]:
        def choose(facing: Facing | None) -> None:
            self.facing = facing

        choices: dict[Facing | None, str] = {None: "Auto"}
        choices.update(FACING_TITLES.items())
        return Segments(choices, self.facing, choose, FACING_ICONS)

    def paint_ghost(self, painter: QPainter, scenario: StealersScenario, pointer: Pointer) -> None:
        renderer, old = StealersRenderer(scenario, self.editor.theme), set(map(id, self.editor.scenario.pieces))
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
    squad_name = ""
    marking: Marking | None = None

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        square, facing = self.stance(pointer)
        zone = next((zone.name for zone in scenario.zones if square in zone.squares), None)
        if zone and not pointer.shift:
            return pieces.add_squad_to_zone(scenario, zone, self.squad_name, self.marking)
        return pieces.add_squad(scenario, square, facing, self.squad_name, self.marking)

    def options(self) -> QWidget:
        def call(name: str) -> None:
            self.squad_name = name.strip()

        def mark(marking: Marking) -> None:
            self.marking = marking

        name = QLineEdit(self.squad_name, placeholderText="Alpha, Bravo, Charlie…", maxLength=60)
        name.textChanged.connect(call)
        marking = marking_box(self.marking, mark, self.editor.theme)
        tip = note("In a deployment zone, Shift+click puts them on fixed squares.")
        fields = form({"Call it": name, "Mark it": marking, "Facing": self.facing_buttons})
        return framed(column(label("The next squad", "heading"), fields, tip))


class PieceTool(FacingTool):
    side: SideId = "stealers"
    first_kind = BLIP
    deploys = False

    @cached_property
    def palette(self) -> Palette[str]:
        return Palette(self.editor, self._swatches, self.first_kind)

    @property
    def kind(self) -> str:
        return self.palette.value

    def _swatches(self) -> dict[str, Swatch]:
        scenario, theme = self.editor.scenario, self.editor.theme
        kinds = (kind for kind in kinds_of(scenario, self.side) if not scenario.rules.is_blip(kind))
        return {
            kind: Swatch(kind_title(kind), counter_icon({"kind": kind}, theme, scenario.rules), _use(scenario, kind))
            for kind in kinds
        }

    def piece(self) -> Piece:
        return Piece(kind=self.kind)

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        square, facing = self.stance(pointer)
        piece = self.piece()
        if entry := self.editor.entry_at(self.anchor(pointer).point):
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
        facing = form({"Facing": self.facing_buttons})
        own = note("Kinds of your own, made on the Rules page, appear here.")
        return framed(column(label(self.title, "heading"), self.palette, facing, *self.more_options(), own))

    def more_options(self) -> list[QWidget]:
        return []


class MarineTool(PieceTool):
    id, title, icon, key = "marine", "Marine", "mdi6.shield-account", "M"
    hint = "Click a square to place a Marine. Drag from it, or press Z, to face him."
    side, first_kind = "marines", "marine"

    def more_options(self) -> list[QWidget]:
        def choose(deploys: bool) -> None:
            self.deploys = deploys

        tip = "Click in a deployment zone: a player chooses his square at set-up."
        return [switch("To be deployed", choose, tip=tip)]


class StealerTool(PieceTool):
    id, title, icon, key = "stealer", "Stealer", "mdi6.spider", "K"
    hint = "Click a square to place a Stealer, or a lurking area to start it there. Drag, or press Z, to face it."
    first_kind = "stealer"


class BlipTool(PieceTool):
    id, title, icon, key = "blip", "Blip", "mdi6.help-circle-outline", "I"
    hint = "Click a square to place a blip, or a lurking area to start it there."
    value: int | None = None

    def _swatches(self) -> dict[str, Swatch]:
        rules, theme = self.editor.scenario.rules, self.editor.theme
        swatches = {
            BLIP: Swatch("Blip", counter_icon({"kind": BLIP}, theme, rules), "A blip hides Stealers."),
            _DECOY: Swatch("Decoy", counter_icon({"kind": BLIP, "value": 0}, theme, rules), "A decoy blip hides none."),
        }
        for kind in filter(rules.is_blip, rules.kinds):
            use = "An ambush counter may be false."
            swatches.setdefault(kind, Swatch(kind_title(kind), counter_icon({"kind": kind}, theme, rules), use))
        return swatches

    @property
    def kind(self) -> str:
        return BLIP if self.palette.value == _DECOY else self.palette.value

    def piece(self) -> Piece:
        return Piece(kind=self.kind, value={BLIP: self.value, _DECOY: 0}.get(self.palette.value))

    def turn(self, motion: Motion) -> bool:
        return False

    def options(self) -> QWidget:
        def choose(value: int | None) -> None:
            self.value = value
            self.palette.pick(BLIP)

        value = NumberBox(self.value, 1, 9, choose, "Drawn from the bag")
        tip = note(
            "The Scenario page sets how many blips and ambush counters come each turn, and the decoys in the bag."
        )
        return framed(column(label("Blip", "heading"), self.palette, form({"Value": value}), tip))
